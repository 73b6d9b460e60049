import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from proofaudit.model.outline import Outline
from proofaudit.readers.source.declarations import (
    Declared,
    ParsedSource,
    arguments_of,
    named,
    titled,
)
from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node

_DIRECTIVE = re.compile(r"[ \t]*//(?:go:[a-z]|export |extern | ?\+build )")
_OUTPUT = re.compile(r"(?i:(?:unordered )?output:)")


def _declare(role: str, node: "Node", source: ParsedSource) -> Declared | None:
    if role != "call":
        return named(role, node, source)
    function = node.child_by_field_name("function")
    if not function or not source.text(function).endswith(".Run"):
        return None
    values = arguments_of(node.child_by_field_name("arguments"))
    title = next((value for value in values[:2] if "string" in value.type), None)
    if title and values[-1].type == "func_literal":
        return titled("subtest", source.title(title), node)
    return None


def _directives(outline: Outline, lines: Sequence[str]) -> dict[int, str]:
    texts = {comment.line: comment.text for comment in outline.comments}
    found = {line: text for line, text in texts.items() if _DIRECTIVE.match(lines[line - 1])}
    # cgo compiles the comment above its import.
    if 'import "C"' in outline.code_lines:
        line = outline.code_lines.index('import "C"')
        while line and not outline.code_lines[line - 1] and (line in texts or lines[line - 1]):
            found[line] = texts.get(line, "")
            line -= 1
    # An example's last comment is what it must print.
    for symbol in outline.symbols:
        if symbol.kind == "test" and symbol.name.startswith("Example"):
            is_output = False
            for line in range(symbol.start_line, symbol.end_line + 1):
                is_output = is_output or _OUTPUT.match(texts.get(line, "")) is not None
                if is_output and line in texts:
                    found[line] = texts[line]
    return {line: text for line, text in found.items() if text}


GO = Language(
    "go",
    ".go",
    "Go",
    test_files=r"_test\.go$",
    grammar="tree_sitter_go:language",
    has_only_slash_comments=True,
    nodes={
        "comment": "comment",
        "function": "function_declaration",
        "method": "method_declaration",
        "type": "type_spec type_alias",
        "variable": "var_spec const_spec",
        "call": "call_expression",
    },
    declare=_declare,
    plain_nodes="block if_statement for_statement expression_statement return_statement "
    "composite_literal assignment_statement short_var_declaration parameter_list",
    signs=(b"/[/*]", rb"type\b", rb"var\b", rb"const\b", rb"\.Run\s*+\("),
    directives=_directives,
    test_name="(?!TestMain$)(?:Test|Fuzz|Benchmark|Example)(?![a-z])",
)
