from dataclasses import replace
from typing import TYPE_CHECKING

from proofaudit.readers.languages.java import JAVA
from proofaudit.readers.source.declarations import (
    Declared,
    ParsedSource,
    arguments_of,
    named,
    titled,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_KOTEST = {
    **dict.fromkeys(("test", "it", "should", "expect", "scenario", "then"), "test"),
    **dict.fromkeys(("describe", "context", "feature", "given", "when"), "suite"),
}


def _declare(role: str, node: "Node", source: ParsedSource) -> Declared | None:
    if role != "spec":
        return named(role, node, source)
    callee, *rest = node.named_children
    if not rest or rest[-1].type != "annotated_lambda":
        return None
    if callee.type == "string_literal":
        return titled("test", source.title(callee), node)
    if callee.type != "call_expression" or callee.named_child_count != 2:
        return None
    function, values = callee.named_children
    word = source.text(function).strip("`")
    kind = "test" if word in source.test_macros else _KOTEST.get(word.lower().removeprefix("x"))
    titles = [title for value in arguments_of(values)[:1] for title in arguments_of(value)]
    return titled(kind, source.title(titles[-1]), node) if kind and titles else None


KOTLIN = replace(
    JAVA,
    name="kotlin",
    endings=".kt",
    title="Kotlin",
    grammar="tree_sitter_kotlin:language",
    has_only_slash_comments=True,
    nodes={
        "comment": "line_comment block_comment",
        "function": "function_declaration",
        "type": "class_declaration object_declaration",
        "variable": "property_declaration",
        "spec": "call_expression",
    },
    declare=_declare,
    base_nodes="delegation_specifiers",
)
