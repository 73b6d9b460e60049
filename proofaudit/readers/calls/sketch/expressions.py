"""Names, texts, operators and collections."""

import re
from typing import TYPE_CHECKING

from proofaudit.readers.calls.access_chains import child
from proofaudit.readers.calls.sketch.records import (
    INDEX,
    LIST,
    MAPPING,
    SPREAD,
    Alternatives,
    Concatenation,
    NameTerm,
    ScopeTerm,
    Term,
)
from proofaudit.readers.calls.sketch.walk import Walk, children, handles

if TYPE_CHECKING:
    from tree_sitter import Node

_SELVES = {"self", "this", "cls", "static", "super", "base", "parent"}
_DELIMITERS = ("_start", "_end", "_brace", "_quote", "_encoding")
_KOTLIN_NAME = re.compile(r"(?<!\\)\$([A-Za-z_]\w*)")
_PAIRS = {"pair", "keyword_argument", "element_value_pair", "keyed_element", "field_initializer"}
_NAMED = {"argument", "attribute_argument", "value_argument", "array_element_initializer"}
_SHORTHANDS = {"shorthand_property_identifier", "shorthand_field_initializer"}
_SPREADS = {"spread_element", "dictionary_splat", "hash_splat_argument"}
_MAX_LITERAL = 500
_MAX_ITEMS = 2000


@handles(
    "identifier constant name variable_name type_identifier self this super base relative_scope "
    "this_expression super_expression shorthand_property_identifier global_variable "
    "package_identifier"
)
def _name(walk: Walk, node: "Node") -> Term:
    name = walk.text(node)
    if walk.language == "php":
        name = name.removeprefix("$")
    is_keyword = node.type not in ("identifier", "variable_name", "shorthand_property_identifier")
    if name in (_SELVES if is_keyword else ("self", "cls", "this")) and walk.own_class():
        return ScopeTerm(walk.own_class())
    return None if name in ("undefined", "null") else walk.name(name, node)


@handles("instance_variable class_variable")
def _field(walk: Walk, node: "Node") -> Term:
    return walk.name(walk.text(node).lstrip("@"), node, ScopeTerm(walk.own_class()))


@handles(
    "member_expression selector_expression field_access member_access_expression field_expression "
    "navigation_expression scoped_identifier scope_resolution qualified_name qualified_type "
    "nullsafe_member_access_expression class_constant_access_expression scoped_type_identifier "
    "scoped_property_access_expression conditional_access_expression method_reference"
)
def member(walk: Walk, node: "Node") -> Term:
    parts = children(node)
    if not parts:
        return None
    name = last_word(walk.text(parts[-1]).partition("<")[0])
    if len(parts) == 1 or parts[0].type == "namespace_name":
        return walk.name(name, node)
    owner = walk.term(parts[0])
    return owner if name in ("class", "java") else walk.name(name, node, owner or "")


@handles(
    "subscript subscript_expression index_expression element_access_expression element_reference "
    "array_access"
)
def _index(walk: Walk, node: "Node") -> Term:
    owner, *keys = map(walk.term, children(node))
    key = keys[-1] if keys else None
    if isinstance(key, str):
        return walk.name(key, node, owner or "")
    return walk.call(walk.name(INDEX, node, owner or ""), node, [key])


@handles(
    "string template_string string_literal interpreted_string_literal raw_string_literal "
    "verbatim_string_literal interpolated_string_expression encapsed_string bare_symbol "
    "bare_string multiline_string_literal delimited_symbol"
)
def _string(walk: Walk, node: "Node") -> Term:
    parts: list[Term] = []
    if walk.language == "kotlin":
        return _kotlin_string(walk, node)
    for piece in node.named_children:
        kind = piece.type
        if kind.endswith(("content", "fragment")) or kind == "escape_sequence":
            text = walk.text(piece)[:_MAX_LITERAL]
            parts.append(text.replace("\\/", "/").replace("\\\\", "\\"))
        elif kind in ("interpolation", "template_substitution"):
            inner = (x for x in children(piece) if not x.type.endswith(_DELIMITERS))
            parts.append(walk.term(next(inner, None)))
        elif not kind.endswith(_DELIMITERS):
            parts.append(walk.term(piece))
    return _joined(parts)


def _kotlin_string(walk: Walk, node: "Node") -> Term:
    """The grammar leaves `$name` in the text."""
    parts: list[Term] = []
    text = ""
    for piece in (*node.named_children, None):
        if piece and piece.type != "interpolation":
            text += walk.text(piece)[:_MAX_LITERAL]
            continue
        for index, part in enumerate(_KOTLIN_NAME.split(text)):
            parts.append(walk.name(part, node) if index % 2 else part.replace("\\$", "$"))
        text = ""
        if piece:
            parts.append(walk.last(piece.named_children))
    return _joined(parts)


def _joined(parts: list[Term]) -> Term:
    texts = [part for part in parts if isinstance(part, str)]
    return "".join(texts) if len(texts) == len(parts) else Concatenation(parts)


@handles("simple_symbol hash_key_symbol character_literal")
def _symbol(walk: Walk, node: "Node") -> Term:
    return walk.text(node).strip(":'")


@handles("concatenated_string chained_string")
def _adjacent(walk: Walk, node: "Node") -> Term:
    return _joined([walk.term(part) for part in children(node)])


@handles("binary_expression binary_operator boolean_operator binary")
def _binary(walk: Walk, node: "Node") -> Term:
    operator = _operator(node)
    rights = []
    left: Node | None = node
    # A long sum nests to the left, further than Python may recurse.
    while left and left.type == node.type and _operator(left) == operator:
        rights.append(left.child_by_field_name("right"))
        left = left.child_by_field_name("left")
    parts = [walk.term(part) for part in (left, *reversed(rights))]
    if operator in ("+", "."):
        return _joined(parts)
    if operator in ("||", "or", "??", "?:"):
        return Alternatives(parts, is_fallback=True)
    if operator in ("%", "/") and walk.language in ("python", "ruby") and parts[0]:
        return walk.call(walk.name(operator, node, parts[0]), node, parts[1:])
    return None


def _operator(node: "Node") -> str:
    operator = node.child_by_field_name("operator")
    return operator.type if operator else ""


@handles("ternary_expression conditional_expression conditional if_expression")
def _choice(walk: Walk, node: "Node") -> Term:
    parts = [walk.term(part) for part in children(node)]
    if walk.language == "php" and len(parts) == 2:
        return Alternatives(parts, is_fallback=True)
    return Alternatives(parts[::2] if walk.language == "python" else parts[1:])


@handles("as_expression satisfies_expression type_assertion_expression generic_type generic_name")
def _first(walk: Walk, node: "Node") -> Term:
    return walk.term(node.named_child(0))


@handles("cast_expression type_cast_expression reference_expression type_assertion")
def _cast(walk: Walk, node: "Node") -> Term:
    return walk.term(child(node, "value") or node.named_children[-1])


@handles(
    "list tuple set array array_expression array_initializer element_value_array_initializer "
    "collection_expression collection_literal symbol_array string_array dictionary object hash "
    "array_creation_expression initializer_expression literal_value"
)
def _collection(walk: Walk, node: "Node") -> Term:
    if not node.named_child_count and node.type in ("object", "set"):
        return None
    if node.type == "array_creation_expression" and walk.language != "php":
        return walk.term(node.named_children[-1])
    items, keywords = arguments(walk, node)
    name = MAPPING if keywords else LIST
    return walk.call(walk.name(name, node), node, items[:_MAX_ITEMS], keywords)


def arguments(walk: Walk, node: "Node | None") -> tuple[list[Term], dict[str, Term]]:
    """The children of a list of arguments or of a collection: those with no key, and the rest."""
    items: list[Term] = []
    keywords: dict[str, Term] = {}
    for item in children(node):
        kind = item.type
        if kind in _PAIRS or kind in _NAMED or kind == "assignment_expression":
            parts = children(item)
            value = walk.term(parts[-1]) if parts else None
            if len(parts) < 2:
                items.append(value)
                continue
            keywords[_key(walk, parts[0])] = value
            if isinstance(value, ScopeTerm) and not walk.sketch.scopes[value.index].name:
                walk.sketch.scopes[value.index].name = _key(walk, parts[0])
        elif kind in _SHORTHANDS:
            keywords[walk.text(item)] = walk.name(walk.text(item), item)
        elif kind in _SPREADS and node and node.type not in ("array", "arguments"):
            earlier = [keywords[SPREAD]] if SPREAD in keywords else []
            keywords[SPREAD] = Alternatives([*earlier, walk.term(item)])
        elif kind == "method_definition":
            keywords[walk.text(child(item, "name"))] = walk.term(item)
            del walk.sketch.bindings[-1]  # It is the object's alone.
        else:
            items.append(walk.term(item))
    return items, keywords


def _key(walk: Walk, node: "Node") -> str:
    key = walk.term(node)
    if isinstance(key, NameTerm):
        return key.name
    return key if isinstance(key, str) else walk.text(node)[:_MAX_LITERAL]


def last_word(text: str) -> str:
    """`a.b`, `a::b`, `A\\b`, `$b` and `#b` all give `b`."""
    return text if text.isidentifier() else (re.findall(r"\w+", text[-200:]) or [""])[-1]
