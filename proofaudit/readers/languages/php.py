import re
from typing import TYPE_CHECKING

from proofaudit.readers.source.declarations import (
    Declared,
    ParsedSource,
    arguments_of,
    named,
    titled,
)
from proofaudit.readers.source.kinds import CLASS_TESTS
from proofaudit.readers.source.language import Language

if TYPE_CHECKING:
    from tree_sitter import Node

_PEST = {"it": "test", "test": "test", "describe": "suite"}
_TEST_TAG = re.compile(rb"@test\b")


def _declare(role: str, node: "Node", source: ParsedSource) -> Declared | None:
    if role == "spec":
        return _pest_test(node, source)
    found = named(role, node, source)
    if found and role == "type":
        members = arguments_of(node.child_by_field_name("body"))
        traits = [x for use in members if use.type == "use_declaration" for x in use.named_children]
        return found._replace(bases=tuple(source.text(x).rpartition("\\")[2] for x in traits))
    above = node.prev_named_sibling if found and role == "method" else None
    while found and above and above.type == "comment":
        if _TEST_TAG.search(source.content, *above.byte_range):
            return found._replace(kind="test")
        above = above.prev_named_sibling
    return found


def _pest_test(node: "Node", source: ParsedSource) -> Declared | None:
    function = node.child_by_field_name("function")
    word = source.text(function) if function else ""
    kind = "test" if word in source.test_macros else _PEST.get(word)
    values = arguments_of(node.child_by_field_name("arguments")) if kind else []
    if not kind or not values or not values[0].named_children:
        return None
    title = source.title(values[0].named_children[-1])
    return titled(kind, title, node, *([f"it {title}"] if word == "it" else []))


PHP = Language(
    "php",
    ".php",
    "PHP",
    test_files=CLASS_TESTS,
    grammar="tree_sitter_php:language_php",
    nodes={
        "comment": "comment",
        "function": "function_definition",
        "method": "method_declaration",
        "type": "class_declaration interface_declaration trait_declaration enum_declaration",
        "variable": "property_declaration",
        "spec": "function_call_expression",
    },
    declare=_declare,
    base_nodes="base_clause",
    namespace=r"(?:<\?php\s+)?namespace\s+([\w\\]+)",
    test_attribute=r"[\[,\\]\s*Test\s*[\],]",
    test_name="test",
)
