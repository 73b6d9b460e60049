"""C and C++."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from proofaudit.readers.source.declarations import Declared, Source, arguments_of, named, titled
from proofaudit.readers.source.kinds import CLASS_TESTS
from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node

# GoogleTest, CppUTest, Unity, Zephyr, Boost, Check, Criterion, Catch2 and doctest.
_TEST_MACRO = re.compile(
    r"(?:TYPED_)?TEST(?:_[FP])?|ZTEST(?:_USER)?(?:_[FP])?|BOOST_\w+_TEST_CASE|START_TEST|Test"
    r"|(?:TEMPLATE_)?TEST_CASE(?:_METHOD|_FIXTURE|_TEMPLATE)?|SCENARIO(?:_METHOD)?"
)
_CALLEE = re.compile(rb"(\w++)\s*+\(")


def _declare(role: str, node: "Node", source: Source) -> Declared | None:
    if role in ("call", "function") and (call := _CALLEE.match(source.content, node.start_byte)):
        macro = call[1].decode()
        is_macro = _TEST_MACRO.fullmatch(macro) or macro in source.test_macros
        if is_macro and (test := _test(macro, node, source)):
            return test
    if role == "call" or (node.type.endswith("_specifier") and not _field(node, "body")):
        return None
    return named("function" if role == "variable" and _is_prototype(node) else role, node, source)


def _test(macro: str, node: "Node", source: Source) -> Declared | None:
    """The grammars take a macro with a body for a function, or for a call and then a block."""
    if declarator := _field(node, "declarator"):
        body, values = node, arguments_of(_field(declarator, "parameters") or declarator)
    else:
        after = node.parent.next_named_sibling if node.parent else None
        while after and after.type == "comment":
            after = after.next_named_sibling
        if not after or after.type != "compound_statement":
            return None
        body, values = after, arguments_of(_field(node, "arguments"))
    if strings := [value for value in values[:2] if "string" in value.type]:
        title = source.title(strings[0])
        aliases = [f"Scenario: {title}"] if "SCENARIO" in macro else []
        aliases += [title + " - ${type}", title + "<${type}>"] if "TEMPLATE" in macro else []
        return titled("test", title, body, *aliases)
    words = tuple(map(source.text, values[: 1 if "BOOST" in macro else 2]))
    # In C++, this is a constructor.
    if not words or (macro == "Test" and (declarator or len(words) < 2)):
        return None
    # Zephyr's runner drops the prefix.
    aliases = [words[-1].removeprefix("test_")] if macro.startswith("Z") else []
    return Declared("test", words, body.end_byte, tuple(aliases))


def _is_prototype(node: "Node") -> bool:
    declarator = _field(node, "declarator")
    while declarator and declarator.type != "function_declarator":
        declarator = _field(declarator, "declarator")
    return declarator is not None


def _field(node: "Node", name: str) -> "Node | None":
    return node.child_by_field_name(name)


C = Language(
    "c",
    ".c",
    "C or C++",
    grammar="tree_sitter_c:language",
    nodes={
        "comment": "comment",
        "function": "function_definition",
        "type": "struct_specifier union_specifier enum_specifier type_definition",
        "variable": "declaration preproc_def preproc_function_def",
        "call": "call_expression",
    },
    declare=_declare,
    test_name="test_",
)
CPP = replace(
    C,
    name="cpp",
    endings=".h .cc .cpp .cxx .hh .hpp .hxx",
    test_files=rf"(?={CLASS_TESTS}).*\.(?:cpp|cc)$",
    grammar="tree_sitter_cpp:language",
    nodes={
        **C.nodes,
        "prefix": "template_parameter_list",
        "type": C.nodes["type"] + " class_specifier alias_declaration",
        "variable": C.nodes["variable"] + " field_declaration",
    },
)
