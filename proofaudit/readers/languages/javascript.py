"""JavaScript, and TypeScript with and without JSX."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from proofaudit.model.outline import Outline
from proofaudit.readers.source.declarations import (
    Declared,
    ParsedSource,
    arguments_of,
    named,
    titled,
)
from proofaudit.readers.source.kinds import SPEC_FILES
from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node

_DIRECTIVE = re.compile(r"@(?:jsx\w*|(?:jest|vitest)-environment) |<reference |webpack[A-Z]\w+:")
_TEST = re.compile(
    r"(?:t\.(?=test$))?[xf]?(it|test|specify|describe|suite|context)"
    r"((?:\.(?:only|skip|todo|concurrent|sequential|serial|parallel|failing|fails|fixme|describe"
    r"|each|for|skipIf|runIf))*)(?:[(`<]|$)"
)
_NO_TEST = re.compile(r"(?i:mock)|before|after|\.step$|\.on$")
_PENDING = re.compile("todo|fail")
_FUNCTIONS = ("arrow_function", "function_expression")
# A pattern for each word, because a search that starts with a literal is many times faster.
_TEST_SIGNS = tuple(
    word + rb"(?:\.[a-z]\w*+){0,9}+\s*+[(`<]"
    for word in (b"it", b"test", b"specify", b"describe", b"suite", b"context")
)


def _declare(role: str, node: "Node", source: ParsedSource) -> Declared | None:
    if role != "call":
        return named(role, node, source)
    function, arguments = (node.child_by_field_name(name) for name in ("function", "arguments"))
    if not function or not arguments or arguments.type != "arguments":
        return None
    callee = source.text(function)
    call = _TEST.match(callee)
    if not call and (callee in source.test_macros or _is_marked(callee, node, source)):
        call = _TEST.match("describe" if "describe" in callee.lower() else "test")
    values = arguments_of(arguments) if call else []
    if not call or not values or not (len(values) > 1 or "todo" in call[2]):
        return None
    title = next((value for value in values[:2] if "string" in value.type), None)
    # `test.skip(isWindows, () => …)` and `test(value, check)` may be no tests at all.
    if not title and values[0].type not in _FUNCTIONS and values[-1].type in _FUNCTIONS:
        title = values[0] if source.is_test_file else None
    is_suite = call[1] in ("describe", "suite", "context") or "describe" in call[2]
    if not title:
        return None
    found = titled("suite" if is_suite else "test", source.title(title), node)
    return found._replace(is_pending=_PENDING.search(call[2]) is not None)


def _is_marked(callee: str, node: "Node", source: ParsedSource) -> bool:
    """A call with a title and a body, below a `Verifies:`, is a project's own kind of test."""
    statement = node.parent if source.is_test_file else None
    if not statement or statement.type != "expression_statement" or _NO_TEST.search(callee):
        return False
    values = arguments_of(node.child_by_field_name("arguments"))
    if len(values) < 2 or "string" not in values[0].type or values[-1].type not in _FUNCTIONS:
        return False
    # Inside a test, such a call is one of its steps.
    block = statement.parent
    outer = block.parent.parent if block and block.parent else None
    if outer and outer.parent and "describe" not in source.text(outer.parent)[:30].lower():
        return False
    above = statement.prev_named_sibling
    while above and above.type == "comment":
        if b"Verifies:" in source.content[above.start_byte : above.end_byte]:
            return True
        above = above.prev_named_sibling
    return False


def _directives(outline: Outline, _: Sequence[str]) -> dict[int, str]:
    return {x.line: x.text for x in outline.comments if _DIRECTIVE.match(x.text)}


JAVASCRIPT = Language(
    "javascript",
    ".js .jsx .mjs .cjs",
    "JavaScript",
    test_files=SPEC_FILES,
    grammar="tree_sitter_javascript:language",
    has_only_slash_comments=True,
    nodes={
        "comment": "comment",
        "prefix": "decorator",
        "function": "function_declaration generator_function_declaration",
        "method": "method_definition",
        "type": "class_declaration",
        "variable": "variable_declarator",
        "assignment": "assignment_expression pair field_definition",
        "call": "call_expression",
    },
    declare=_declare,
    plain_nodes="expression_statement call_expression return_statement array",
    signs=(rb"\{", b"@", b"/[/*]", b"=>", *_TEST_SIGNS),
    directives=_directives,
    has_overloads=False,
)
TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    endings=".ts .mts .cts",
    title="TypeScript",
    grammar="tree_sitter_typescript:language_typescript",
    has_only_slash_comments=True,
    nodes={
        **JAVASCRIPT.nodes,
        "method": "method_definition method_signature abstract_method_signature",
        "type": "class_declaration abstract_class_declaration interface_declaration "
        "type_alias_declaration enum_declaration",
        "assignment": "assignment_expression pair public_field_definition",
    },
)
TSX = replace(TYPESCRIPT, name="tsx", endings=".tsx", grammar="tree_sitter_typescript:language_tsx")
