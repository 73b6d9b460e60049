"""Declarations, assignments, imports and exports: all that gives a name a value."""

import re
from typing import TYPE_CHECKING

from proofaudit.readers.calls.access_chains import child
from proofaudit.readers.calls.sketch.expressions import arguments, last_word
from proofaudit.readers.calls.sketch.records import (
    INDEX,
    Alternatives,
    CallTerm,
    Concatenation,
    ModuleTerm,
    NameTerm,
    ScopeTerm,
    Term,
)
from proofaudit.readers.calls.sketch.walk import SCRIPTS, Walk, child_of_type, children, handles

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARATORS = ("variable_declarator", "property_element", "const_element")
_INFERRED = ("var", "any", "object", "dynamic", "Any")
_LISTS = ("expression_list", "pattern_list", "left_assignment_list")
_MAX_TYPE = 120


def type_of(walk: Walk, node: "Node | None") -> str:
    text = walk.text(node)[:_MAX_TYPE].lstrip(": ")
    return "" if text in _INFERRED else text


def name_of(walk: Walk, node: "Node | None") -> str:
    text = walk.text(node).partition(":")[0]
    return text.lstrip(".#") if walk.language in SCRIPTS else last_word(text)


@handles(
    "variable_declaration local_variable_declaration field_declaration property_declaration "
    "constant_declaration const_declaration variable_declarator let_declaration const_item "
    "static_item var_spec const_spec field_definition public_field_definition resource "
    "enum_assignment short_var_declaration"
)
def _declaration(walk: Walk, node: "Node") -> Term:
    parts = children(node)
    walk.last(x for x in parts if x.type in ("modifiers", "attribute_list", "decorator"))
    annotations, walk.annotations = walk.annotations, []
    kind = type_of(walk, child(node, "type"))
    inner = child_of_type(node, "variable_declaration")
    if inner and walk.language == "kotlin":
        kind = type_of(walk, child_of_type(inner, "user_type"))
        pairs = [(inner, parts[-1] if parts[-1] != inner else None)]
    elif declarators := [x for x in parts if x.type in _DECLARATORS]:
        pairs = [(x.named_children[0], _initial_value(x)) for x in declarators]
    elif names := node.children_by_field_name("name") or _items(
        child(node, "pattern", "property", "left")
    ):
        values = _items(child(node, "value", "right")) or _items(_getter(node))
        pairs = list(zip(names, [*values, *[None] * len(names)], strict=False))
    else:
        return walk.last(parts)
    for target, given in pairs:
        value = walk.term(given)
        if isinstance(value, CallTerm) and given and given.type.startswith("implicit_object"):
            walk.sketch.calls[value.index].callee.name = last_word(kind.partition("<")[0])
        if target.type == "object_pattern":
            bind_pattern(walk, target, value)
        else:
            name = _christen(walk, name_of(walk, target), value)
            walk.declare(name, given or target, value, kind).annotations = annotations
    return None


def _initial_value(declarator: "Node") -> "Node | None":
    has_one = any(x.type == "=" for x in declarator.children)
    return children(declarator)[-1] if has_one else None


def _getter(node: "Node") -> "Node | None":
    """Of a C# property with `get => …`."""
    accessors = children(child(node, "accessors"))
    return child(accessors[0], "body") if accessors else None


def _items(node: "Node | None") -> list["Node"]:
    return [] if node is None else children(node) if node.type in _LISTS else [node]


def _christen(walk: Walk, name: str, value: Term) -> str:
    """A function with no name goes by the first that it is given."""
    if isinstance(value, ScopeTerm) and value.index and not walk.sketch.scopes[value.index].name:
        walk.sketch.scopes[value.index].name = name
    return name


def bind_pattern(walk: Walk, pattern: "Node", owner: Term) -> None:
    """`{a, b: c, d = 1, ...rest}`"""
    for entry in children(pattern):
        key = child(entry, "key", "left") or entry
        target = child(entry, "value") or entry
        value: Term = walk.name(walk.text(key).strip("'\""), entry, owner or "")
        if entry.type == "rest_pattern":
            value = owner
        if default := child(target, "right"):
            value = Alternatives([value, walk.term(default)], is_fallback=True)
        target = child(target, "left") or target
        if target.type == "object_pattern":
            bind_pattern(walk, target, value)
        else:
            walk.declare(name_of(walk, target), pattern, value)


@handles(
    "assignment assignment_expression assignment_statement augmented_assignment "
    "augmented_assignment_expression operator_assignment compound_assignment_expr"
)
def _assignment(walk: Walk, node: "Node") -> Term:
    operator = walk.text(child(node, "operator"))
    values = [walk.term(x) for x in _items(child(node, "right"))]
    kind = type_of(walk, child(node, "type"))
    for left, value in zip(_items(child(node, "left")), values or [None], strict=False):
        target = walk.term(left)
        if not isinstance(target, NameTerm):
            continue
        if operator in ("+=", ".="):
            value = Concatenation([target, value])
        name = _christen(walk, target.name, value)
        owner = target.owner
        if owner is None:
            walk.assign(name, node, value, kind)
        elif isinstance(owner, ScopeTerm):
            walk.share(name, owner.index, value, kind)
        elif isinstance(owner, NameTerm) and (owner.name, name) == ("module", "exports"):
            walk.share("default", 0, value)
        elif isinstance(owner, NameTerm) and owner.name == "exports":
            walk.share(name, 0, value)
        if owner is not None:
            walk.call(walk.name(f"{name}=", node, owner), node, [value])
    return values[0] if values and walk.language != "python" else None


@handles("as_pattern")
def _with(walk: Walk, node: "Node") -> Term:
    walk.declare(walk.text(child(node, "alias")), node, walk.term(node.named_child(0)))
    return None


@handles("for_in_statement for_statement enhanced_for_statement foreach_statement range_clause")
def _loop(walk: Walk, node: "Node") -> Term:
    """The variable stands for any element."""
    over, targets = child(node, "right", "value"), _items(child(node, "left", "name"))
    if over and targets:
        element = walk.call(walk.name(INDEX, over, walk.term(over) or ""), over)
        walk.declare(name_of(walk, targets[-1]), over, element)
    walk.last(x for x in node.named_children if not (targets and x == over))
    return None


@handles("global_statement global_declaration")
def _global(walk: Walk, node: "Node") -> Term:
    if walk.language == "c_sharp":  # A statement at the top level.
        return walk.last(node.named_children)
    walk.declared |= {(walk.scope, name_of(walk, name)): 0 for name in children(node)}
    return None


@handles("enum_constant")
def _enum_constant(walk: Walk, node: "Node") -> Term:
    values, _ = arguments(walk, child(node, "arguments"))
    name = walk.text(child(node, "name"))
    walk.share(name, walk.scope, values[0] if values else name)
    return None


@handles("import_statement import_from_statement")
def _import(walk: Walk, node: "Node") -> Term:
    if walk.language == "python":
        origin = child(node, "module_name")
        for entry in node.children_by_field_name("name"):
            name, alias = walk.text(child(entry, "name") or entry), walk.text(child(entry, "alias"))
            name = name if alias or origin else name.partition(".")[0]
            whole = ModuleTerm(walk.text(origin) or name)
            walk.share(alias or name, walk.scope, walk.name(name, node, whole) if origin else whole)
        if child_of_type(node, "wildcard_import"):
            walk.share("*", 0, ModuleTerm(walk.text(origin)))
        return None
    required = child_of_type(node, "import_require_clause")
    module = ModuleTerm(walk.text(child(required or node, "source")).strip("'\""))
    if required:
        walk.share(walk.text(required.named_child(0)), 0, module)
    for part in children(child_of_type(node, "import_clause")):
        if part.type == "named_imports":
            _specifiers(walk, part, module)
        else:
            walk.share(walk.text(part).rpartition(" ")[2], 0, module)
    return None


def _specifiers(walk: Walk, node: "Node | None", module: ModuleTerm | None) -> None:
    for entry in children(node):
        name, alias = walk.text(child(entry, "name")), walk.text(child(entry, "alias"))
        if module or alias:
            walk.share(alias or name, 0, walk.name(name, entry, module))


@handles("export_statement")
def _export(walk: Walk, node: "Node") -> Term:
    source = child(node, "source")
    module = ModuleTerm(walk.text(source).strip("'\"")) if source else None
    if clause := child_of_type(node, "export_clause"):
        _specifiers(walk, clause, module)
    elif module:
        walk.share("*", 0, module)
    else:
        terms = [walk.term(part) for part in children(node)]
        if terms and any(part.type == "default" for part in node.children):
            walk.share("default", 0, terms[-1])
    return None


@handles("import_spec")
def _go_import(walk: Walk, node: "Node") -> Term:
    path = walk.text(child(node, "path")).strip('"`')
    name = re.sub(r"[/.]v\d+$|[-.]go$", "", path).rpartition("/")[2].removeprefix("go-")
    walk.share(walk.text(child(node, "name")) or name, 0, ModuleTerm(path))
    return None


@handles(
    "import_declaration using_directive use_declaration namespace_use_declaration import "
    "package_declaration type_arguments type_argument_list type_parameters type_annotation "
    "type_alias_declaration jsx_text jsx_closing_element regex comment"
)
def _nothing(walk: Walk, node: "Node") -> Term:
    return walk.last(node.named_children) if walk.language == "go" else None
