"""Calls, constructions and annotations."""

import re
from typing import TYPE_CHECKING

from proofaudit.readers.calls.access_chains import child
from proofaudit.readers.calls.sketch.expressions import arguments, last_word, member
from proofaudit.readers.calls.sketch.records import (
    LIST,
    CallTerm,
    ModuleTerm,
    NameTerm,
    ScopeTerm,
    Term,
)
from proofaudit.readers.calls.sketch.walk import SCRIPTS, Walk, child_of_type, children, handles

if TYPE_CHECKING:
    from tree_sitter import Node

_ARGUMENT_LISTS = (
    *("arguments", "argument_list", "value_arguments"),
    *("annotation_argument_list", "attribute_argument_list"),
)
_TYPE_LISTS = ("type_arguments", "type_argument_list")
_APPENDS = ("append", "Append", "push_str")
_MACROS = ("format", "concat", "vec", "env", "option_env", "routes")
_DOC_ANNOTATION = re.compile(r'@([A-Z][\w\\]*)(\((?:"[^"]*"|[^()"])*\))')


@handles(
    "call call_expression method_invocation invocation_expression function_call_expression "
    "member_call_expression nullsafe_member_call_expression scoped_call_expression"
)
def _call(walk: Walk, node: "Node") -> Term:
    if name := child(node, "name", "method"):
        receiver = child(node, "object", "receiver", "scope")
        owner = (walk.term(receiver) or "") if receiver else None
        callee: Term = walk.name(walk.text(name), node, owner)
        function = name
    else:
        function = node.named_children[0]
        generic = function.type == "generic_function"
        callee = walk.term(function.named_children[0] if generic else function)
    items, keywords = arguments(walk, child_of_type(node, *_ARGUMENT_LISTS))
    if block := child_of_type(node, "block", "do_block", "annotated_lambda"):
        if isinstance(callee, CallTerm):  # Kotlin's `f(a) { … }`
            walk.sketch.calls[callee.index].arguments.append(walk.term(block))
            return callee
        items.append(walk.term(block))
    if isinstance(callee, ScopeTerm) and function.type in ("super", "this"):
        callee = _base_of(walk, node)
    if not isinstance(callee, NameTerm):
        callee = walk.name("", node, callee)
    if walk.language in SCRIPTS and walk.text(function) in ("require", "import"):
        return ModuleTerm(items[0]) if items and isinstance(items[0], str) else None
    last = (child(function, "name") if walk.language == "c_sharp" else None) or function
    types = _types(walk, node) or _types(walk, last)
    # A call in a chain stands on the line of its name.
    place = function.named_children[-1] if function.named_child_count else function
    term = walk.call(callee, place, items, keywords, types)
    if callee.name in _APPENDS and walk.language in ("java", "kotlin", "c_sharp", "rust"):
        builder = callee.owner
        while isinstance(builder, CallTerm):
            builder = walk.sketch.calls[builder.index].callee.owner
        if isinstance(builder, NameTerm) and builder.owner is None:
            walk.declare(builder.name, node, term)
    return term


def _types(walk: Walk, node: "Node") -> list[str]:
    listed = child_of_type(node, *_TYPE_LISTS)
    return [last_word(walk.text(x).partition("<")[0]) for x in children(listed)]


def _base_of(walk: Walk, node: "Node") -> NameTerm:
    return walk.name(next(iter(walk.sketch.scopes[walk.own_class()].bases), ""), node)


@handles("explicit_constructor_invocation constructor_initializer")
def _base_constructor(walk: Walk, node: "Node") -> Term:
    listed = arguments(walk, child_of_type(node, *_ARGUMENT_LISTS))
    return walk.call(_base_of(walk, node), node, *listed)


@handles(
    "new_expression object_creation_expression implicit_object_creation_expression "
    "composite_literal struct_expression constructor_invocation"
)
def construction(walk: Walk, node: "Node") -> CallTerm:
    """Fields that are set along with it count as keywords."""
    parts = children(node)
    is_implicit = node.type.startswith("implicit") or not parts
    kind = None if is_implicit else child(node, "type", "constructor") or parts[0]
    callee = walk.term(kind)
    if kind and kind.type in ("slice_type", "array_type", "map_type"):
        callee = walk.name(LIST, node)
    items: list[Term] = []
    keywords: dict[str, Term] = {}
    for part in parts:
        if part.type in (*_ARGUMENT_LISTS, "literal_value") or "initializer" in part.type:
            more, named = arguments(walk, part)
            items, keywords = items + more, keywords | named
        elif part != kind:
            walk.term(part)
    callee = callee if isinstance(callee, NameTerm) else walk.name("new", node)
    term = walk.call(callee, node, items, keywords, _types(walk, kind) if kind else [])
    walk.sketch.calls[term.index].is_new = True
    return term


@handles("user_type")
def _kotlin_type(walk: Walk, node: "Node") -> Term:
    return walk.name(last_word(walk.text(node).partition("<")[0]), node)


@handles("macro_invocation")
def _macro(walk: Walk, node: "Node") -> Term:
    name = last_word(walk.text(child(node, "macro")))
    if name not in _MACROS:
        return None
    return walk.reparse(f"{name}({walk.text(node.named_children[-1])[1:-1]});", node)


@handles("decorator")
def _decorator(walk: Walk, node: "Node") -> Term:
    _annotate(walk, node, walk.last(node.named_children))
    return None


@handles("annotation marker_annotation attribute")
def _annotation(walk: Walk, node: "Node") -> Term:
    if walk.language == "python":  # Where `attribute` is `a.b`.
        return member(walk, node)
    if walk.language == "rust":
        name = last_word(walk.text(node.named_child(0)))
        tokens = walk.text(child(node, "arguments"))
        _annotate(walk, node, walk.reparse(f"{name}{tokens};", node) if '"' in tokens else None)
    elif walk.language == "kotlin":
        _annotate(walk, node, walk.term(node.named_children[-1]))
    else:
        _annotate(walk, node, construction(walk, node))
    return None


@handles("annotated_expression")
def _misread_annotation(walk: Walk, node: "Node") -> Term:
    """The Kotlin grammar may take `@A("b")` for an annotated `("b")`."""
    term = [walk.term(part) for part in children(node)][-1]
    if walk.annotations and node.named_children[-1].type == "parenthesized_expression":
        walk.sketch.calls[walk.annotations[-1]].arguments.append(term)
    return None


def doc_annotations(walk: Walk, node: "Node") -> None:
    """PHP's older annotations stand in the comment before a definition."""
    comment = node.prev_named_sibling
    if comment is None or comment.type != "comment":
        return
    for name, listed in _DOC_ANNOTATION.findall(re.sub(r"\n\s*\*", " ", walk.text(comment))):
        pieces = re.split(r'("[^"]*")', listed)
        pieces[::2] = (x.translate(str.maketrans("={}", ":[]")) for x in pieces[::2])
        _annotate(walk, node, walk.reparse(f"<?php {name}{''.join(pieces)};", node))


def _annotate(walk: Walk, node: "Node", term: Term) -> None:
    if isinstance(term, NameTerm):
        term = walk.call(term, node)
    if isinstance(term, CallTerm):
        walk.annotations.append(term.index)
