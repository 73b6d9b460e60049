"""What a node declares, in the ways that many grammars share."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

COMPUTED = "${="
"""Starts the placeholder for a title that is an expression."""

_FUNCTION_VALUES = frozenset(
    {"arrow_function", "function_expression", "generator_function", "func_literal"}
)
_NAME_FIELDS = ("name", "declarator", "left", "key", "property")
_NAME_HOLDERS = ("variable_declaration", "variable_declarator", "property_element")
_WHOLE_NAMES = ("qualified_identifier", "member_expression", "scope_resolution")
_NAME_WRAPPERS = ("reference_declarator", "parenthesized_declarator")
_ESCAPE = re.compile(r"\\(['\"`\\])")
_TYPE_NAME = re.compile(r"(\w+)\s*(?:[<\[].*)?\)?\s*$", re.DOTALL)
_LONGEST_NAME = 500


class ParsedSource(NamedTuple):
    content: bytes
    is_test_file: bool
    test_macros: tuple[str, ...] = ()
    """The project's own macros, functions and annotations that declare a test."""

    def text(self, node: "Node") -> str:
        end = min(node.end_byte, node.start_byte + _LONGEST_NAME)
        return self.content[node.start_byte : end].decode("utf-8", "replace")

    def title(self, node: "Node") -> str:
        """The text of a string, or a placeholder for any other expression."""
        if "string" in node.type:
            return unquoted(self.text(node))
        return COMPUTED + " ".join(re.sub(r"[{}]", "", self.text(node)).split())[:60] + "}"


class Declared(NamedTuple):
    kind: str
    """That of a symbol, or `subtest`."""
    parts: tuple[str, ...]
    end: int
    """The byte after its last."""
    aliases: tuple[str, ...] = ()
    bases: tuple[str, ...] = ()
    is_titled: bool = False
    """Its name is free text."""
    is_pending: bool = False


def named(role: str, node: "Node", source: ParsedSource) -> Declared | None:
    """A declaration that has its name in a field."""
    names = tuple(_names(node, source))
    if not names:
        return None
    if role in ("variable", "assignment"):
        value = node.child_by_field_name("value") or node.child_by_field_name("right")
        if value and value.type in _FUNCTION_VALUES:
            role = "function"
        elif role == "assignment":
            return None
    return Declared(role, names, node.end_byte)


def titled(kind: str, title: str, node: "Node", *aliases: str) -> Declared:
    """A test or suite that has free text for a name."""
    return Declared(kind, (title,), node.end_byte, aliases, is_titled=True)


def unquoted(string: str) -> str:
    return _ESCAPE.sub(r"\1", string[1:-1])


def arguments_of(node: "Node | None") -> list["Node"]:
    return [child for child in node.named_children if "comment" not in child.type] if node else []


def _names(node: "Node", source: ParsedSource) -> Iterator[str]:
    owner = node.child_by_field_name("type" if node.type == "impl_item" else "receiver")
    if owner and (match := _TYPE_NAME.search(source.text(owner))):
        yield match[1]
    if node.type == "impl_item":
        return
    name = node
    while inner := _name_within(name):
        name = inner
    if name is node or name.type.endswith(("pattern", "pattern_list", "subscript")):
        return
    text = source.text(name).strip("'\"")
    if text.isidentifier() or text.startswith("`"):
        yield text.strip("`")
        return
    for part in re.split(r"::|\.", re.sub(r"(?<!operator)<[^<>]*>", "", text)):
        if (part and part not in ("module", "exports", "prototype", "this")) or part == text != "":
            yield part


def _name_within(node: "Node") -> "Node | None":
    if not node.child_count or node.type in _WHOLE_NAMES:
        return None
    for field in _NAME_FIELDS:
        if child := node.child_by_field_name(field):
            return child
    if node.type in _NAME_WRAPPERS:
        return next(iter(node.named_children), None)
    return next((child for child in node.named_children if child.type in _NAME_HOLDERS), None)
