"""Expressions such as `a.b(x).c` as lists of names, alike in every grammar.

Nothing here asks a node for its parent, which tree-sitter finds by walking down from the root.
"""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node

CALLS = {"call", "call_expression", "method_invocation", "invocation_expression"}
CONSTRUCTIONS = {"new_expression", "object_creation_expression"}
_WRAPPERS = {
    *("await", "await_expression", "try_expression", "parenthesized_expression"),
    *("non_null_expression", "unary_expression", "pointer_expression", "reference_expression"),
    *("as_expression", "literal_element", "as_pattern_target", "mut_pattern", "expression_list"),
    *("pointer_declarator", "reference_declarator", "generic_function", "generic_name"),
}
_SUBSCRIPTS = {"subscript", "subscript_expression", "index_expression"}
_SELVES = ("this", "self", "super")
_OWNERS = ("object", "operand", "value", "argument", "expression", "path", "scope", "qualifier")
_PARTS = ("attribute", "field", "property", "name")
_MAX_STEPS = 32
_MAX_TEXT = 300


class ChainStep(NamedTuple):
    name: str
    line: int
    call: "Node | None"
    """The call or construction whose last name this is."""


def chain_of(node: "Node | None", most: int = _MAX_STEPS) -> list[ChainStep]:
    """In the order of the source; of a long chain, only the end."""
    steps: list[ChainStep] = []
    call = None
    for _ in range(most):
        if node is None:
            break
        kind = node.type
        call = node if kind in CALLS or kind in CONSTRUCTIONS else call
        names: list[Node] = []
        if kind in _WRAPPERS:
            node = next((c for c in node.named_children if c.type != "mutable_specifier"), None)
        elif kind in _SUBSCRIPTS:
            index = child(node, "index") if kind == "subscript_expression" else None
            if index and (text := literal_name(index)):
                steps.append(ChainStep(text, index.start_point[0] + 1, call))
            elif not steps:
                break
            # As a receiver, an element stands for its collection.
            node, call = node.named_children[0], None
        elif kind in CONSTRUCTIONS:
            node = child(node, "constructor", "type")
        elif kind in CALLS and kind != "method_invocation":
            node = child(node, "function")
        elif node.named_child_count == 0:
            names, node = [node] if "identifier" in kind or kind in _SELVES else [], None
        elif kind == "scoped_type_identifier" and not child(node, "name"):
            names, node = node.named_children[-1:], node.named_children[0]
        elif (part := child(node, *_PARTS)) and "declarator" not in kind:
            names, node = _parts(part), child(node, *_OWNERS)
        else:
            break
        for name in reversed(names):
            steps.append(ChainStep(text_of(name), name.start_point[0] + 1, call))
            call = None
    return steps[::-1]


def _parts(node: "Node") -> list["Node"]:
    """C++ nests `a::b::c` to the right."""
    parts: list[Node] = []
    while node.type == "qualified_identifier" and (name := child(node, "name")):
        parts += filter(None, [child(node, "scope")])
        node = name
    return [*parts, node.named_children[0] if node.named_child_count else node]


def last_name(node: "Node | None") -> str:
    steps = chain_of(node)
    return steps[-1].name if steps else ""


def literal_name(node: "Node") -> str:
    """The name in a string such as `"watch"`; empty for anything else."""
    name = text_of(node)[1:-1] if "string" in node.type else ""
    return name if name.isidentifier() else ""


def arguments_of(call: "Node") -> list["Node"]:
    arguments = child(call, "arguments")
    return arguments.named_children if arguments else []


def child(node: "Node", *fields: str) -> "Node | None":
    """In the first of these fields that the node has."""
    return next((found for name in fields if (found := node.child_by_field_name(name))), None)


def text_of(node: "Node") -> str:
    """Empty for anything too long to be a name or a type."""
    is_short = node.end_byte - node.start_byte <= _MAX_TEXT
    return (node.text or b"").decode("utf-8", "replace") if is_short else ""
