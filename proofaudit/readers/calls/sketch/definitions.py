"""Functions, classes and their parameters."""

import re
from typing import TYPE_CHECKING

from proofaudit.readers.calls.access_chains import child
from proofaudit.readers.calls.sketch.assignments import bind_pattern, name_of, type_of
from proofaudit.readers.calls.sketch.expressions import arguments, last_word
from proofaudit.readers.calls.sketch.invocations import doc_annotations
from proofaudit.readers.calls.sketch.records import ScopeKind, ScopeTerm, Term
from proofaudit.readers.calls.sketch.walk import Walk, child_of_type, children, handles

if TYPE_CHECKING:
    from tree_sitter import Node

_ANNOTATED_IN = ("modifiers", "attribute_list", "decorator", "parameter_modifiers")
_PARAMETER_LISTS = (
    *("parameter_list", "formal_parameters", "function_value_parameters", "lambda_parameters"),
    *("primary_constructor", "block_parameters"),
)
_BASE_LISTS = (
    *("argument_list", "class_heritage", "base_list", "superclass", "super_interfaces"),
    *("extends_interfaces", "base_clause", "class_interface_clause", "delegation_specifiers"),
)
_BASE_GROUPS = ("type_list", "extends_clause", "implements_clause")
_NAMES = ("identifier", "variable_name", "implicit_parameter", "variable_declaration")
_BODIES = ("function_body", "class_body", "enum_class_body", "arrow_expression_clause")
_LAST_IS_RESULT = ("ruby", "rust", "kotlin")
_CONSTRUCTORS = ("__init__", "constructor", "__construct", "initialize")
_FIELD_TOO = re.compile(r"(?:^|\s)(?:private|public|protected|readonly)\s")
_GENERIC = re.compile(r"([\w.:\\]+)\s*(?:[<\[]\s*([\w.]+))?")


@handles(
    "function_definition function_declaration function_item function_expression method_definition "
    "method_declaration constructor_declaration arrow_function func_literal lambda method "
    "lambda_expression closure_expression singleton_method anonymous_function lambda_literal "
    "local_function_statement generator_function_declaration do_block secondary_constructor"
)
def _function(walk: Walk, node: "Node") -> Term:
    name = walk.text(child(node, "name"))
    _annotations(walk, node)
    if receiver := child(node, "receiver"):
        # A Go method stands outside its type.
        walk.enter(ScopeKind.CLASS, last_word(walk.text(receiver).partition("[")[0]))
    outer = walk.scope
    is_constructor = name in _CONSTRUCTORS or "constructor" in node.type
    called = walk.sketch.scopes[outer].name if is_constructor else name
    index = walk.enter(ScopeKind.FUNCTION, called)
    scope = walk.sketch.scopes[index]
    scope.type = type_of(walk, child(node, "result", "return_type", "returns", "type"))
    scope.type = scope.type or type_of(walk, child_of_type(node, "user_type"))
    block_end, walk.block_end = walk.block_end, node.end_byte
    for own in children(receiver):
        walk.declare(walk.text(child(own, "name")), own, ScopeTerm(outer))
    listed = child(node, "parameters", "parameter") or child_of_type(node, *_PARAMETER_LISTS)
    _parameters(walk, listed)
    walk.term(child_of_type(node, "constructor_initializer"))
    body = child(node, "body") or child_of_type(node, *_BODIES)
    if node.type == "lambda_literal":
        result = [None, *(walk.term(x) for x in children(node) if x != listed)][-1]
    else:
        result = walk.term(body)
    if result is not None and not is_constructor:
        scope.results.append(result)
    walk.block_end = block_end
    walk.leave()
    if name and not is_constructor:
        walk.share(name, outer, ScopeTerm(index))
    if receiver:
        walk.leave()
    return ScopeTerm(index)


@handles("block statement_block compound_statement body_statement block_body constructor_body")
def _block(walk: Walk, node: "Node") -> Term:
    if walk.language == "ruby" and node.type == "block":
        return _function(walk, node)
    block_end, walk.block_end = walk.block_end, node.end_byte
    terms = [walk.term(x) for x in node.named_children if not x.is_extra]
    walk.block_end = block_end
    return terms[-1] if terms and walk.language in _LAST_IS_RESULT else None


@handles("switch_case switch_section expression_case switch_block_statement_group then else when")
def _branch(walk: Walk, node: "Node") -> Term:
    return _block(walk, node)


@handles("return_statement return_expression return")
def _return(walk: Walk, node: "Node") -> Term:
    values = children(node)
    if values and values[0].type in ("expression_list", "argument_list"):
        values = children(values[0])
    terms = [walk.term(value) for value in values]
    walk.sketch.scopes[walk.scope].results += terms[:1]
    return None


@handles(
    "class class_definition class_declaration abstract_class_declaration interface_declaration "
    "record_declaration struct_declaration enum_declaration object_declaration trait_declaration "
    "struct_item impl_item type_spec module"
)
def _class(walk: Walk, node: "Node") -> Term:
    named = child(node, "name", "type")
    name = last_word(walk.text(named).partition("<")[0])
    _annotations(walk, node)
    index = walk.enter(ScopeKind.CLASS, name)
    _parameters(walk, child_of_type(node, *_PARAMETER_LISTS))
    for part in children(node):
        if part.type in _BASE_LISTS:
            _bases(walk, part)
        elif part != named and part.type not in (*_ANNOTATED_IN, *_PARAMETER_LISTS):
            walk.term(part)
    walk.leave()
    walk.share(name, walk.scope, ScopeTerm(index))
    return ScopeTerm(index)


def _bases(walk: Walk, node: "Node") -> None:
    """Each is an annotation too, so that a pattern can ask for `IConsumer<T>`."""
    scope = walk.sketch.scopes[walk.scope]
    for base in [node] if node.type == "extends_clause" else children(node):
        if base.type in _BASE_GROUPS and base != node:
            _bases(walk, base)
        elif match := _GENERIC.match(walk.text(base).removeprefix("extends ")):
            scope.bases.append(last_word(match[1]))
            inner = child_of_type(base, "constructor_invocation") or base
            given = arguments(walk, child_of_type(inner, "value_arguments", "argument_list"))
            types = [last_word(match[2])] if match[2] else []
            index = walk.call(walk.name(scope.bases[-1], base), base, *given, types).index
            walk.sketch.calls[index].marks = walk.scope
            scope.annotations.append(index)


def _annotations(walk: Walk, node: "Node") -> None:
    if walk.language == "php":
        doc_annotations(walk, node)
    walk.last(x for x in node.named_children if x.type in _ANNOTATED_IN)


def _parameters(walk: Walk, node: "Node | None") -> None:
    if node and node.type == "primary_constructor":
        node = child_of_type(node, "class_parameters")
    if node is None:
        return
    scope = walk.sketch.scopes[walk.scope]
    position = 0
    for parameter in [node] if node.type in _NAMES else children(node):
        text = walk.text(parameter)
        if text in ("self", "cls", "&self", "&mut self", "*") or parameter.type in _ANNOTATED_IN:
            continue
        if re.match(r"\*\w|\.\.\.|[\w ]+\.\.\.", text) or parameter.type == "array_type":
            scope.has_rest = True
        if text.startswith("this "):
            scope.is_extension, position = True, -1
        _annotations(walk, parameter)
        parts = [x for x in children(parameter) if x.type not in _ANNOTATED_IN]
        has_default = any(x.type == "=" for x in parameter.children)
        default = walk.term(child(parameter, "value") or (parts[-1] if has_default else None))
        kind = type_of(walk, child(parameter, "type") or child_of_type(parameter, "user_type"))
        targets = parameter.children_by_field_name("name") or [
            child(parameter, "pattern", "left")
            or (parameter.type != "object_pattern" and child_of_type(parameter, *_NAMES))
            or parameter
        ]
        for target in targets:
            is_pattern = target.type == "object_pattern"
            name = f"#{position}" if is_pattern else name_of(walk, target)
            binding = walk.declare(name, node, default, kind)
            binding.start, binding.position = 0, position
            binding.annotations, walk.annotations = walk.annotations, []
            if is_pattern:
                bind_pattern(walk, target, walk.name(name, target))
            elif scope.kind == ScopeKind.FUNCTION and _FIELD_TOO.search(text):
                walk.share(name, scope.parent, walk.name(name, target), kind)
            position += 1
    scope.arity = position
