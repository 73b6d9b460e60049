"""Which nodes of each grammar declare something, and what they are called."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_SCRIPT = {
    "comment": "comment",
    "prefix": "decorator",
    "function": "function_declaration generator_function_declaration",
    "method": "method_definition",
    "type": "class_declaration",
    "variable": "variable_declarator",
    "assignment": "assignment_expression pair field_definition",
    "call": "call_expression",
}
_TYPESCRIPT = _SCRIPT | {
    "method": "method_definition method_signature abstract_method_signature",
    "type": "class_declaration abstract_class_declaration interface_declaration "
    "type_alias_declaration enum_declaration",
    "assignment": "assignment_expression pair public_field_definition",
}
_C = {
    "comment": "comment",
    "function": "function_definition",
    "type": "struct_specifier union_specifier enum_specifier type_definition",
    "variable": "declaration preproc_def preproc_function_def",
}
NODE_TYPES: dict[str, dict[str, str]] = {
    "python": {
        "comment": "comment",
        "prefix": "decorator",
        "function": "function_definition",
        "type": "class_definition",
        "variable": "assignment",
    },
    "go": {
        "comment": "comment",
        "function": "function_declaration",
        "method": "method_declaration",
        "type": "type_spec type_alias",
        "variable": "var_spec const_spec",
        "call": "call_expression",
    },
    "javascript": _SCRIPT,
    "typescript": _TYPESCRIPT,
    "tsx": _TYPESCRIPT,
    "java": {
        "comment": "line_comment block_comment",
        "method": "method_declaration constructor_declaration",
        "type": "class_declaration interface_declaration enum_declaration record_declaration "
        "annotation_type_declaration",
        "variable": "field_declaration constant_declaration",
    },
    "rust": {
        "comment": "line_comment block_comment",
        "prefix": "attribute_item",
        "function": "function_item function_signature_item macro_definition",
        "type": "struct_item enum_item union_item trait_item type_item impl_item",
        "module": "mod_item",
        "variable": "const_item static_item",
    },
    "c": _C,
    "cpp": _C
    | {
        "prefix": "template_parameter_list",
        "type": _C["type"] + " class_specifier alias_declaration",
        "variable": _C["variable"] + " field_declaration",
        "call": "call_expression",
    },
    "c_sharp": {
        "comment": "comment documentation_comment",
        "function": "local_function_statement",
        "method": "method_declaration constructor_declaration",
        "type": "class_declaration interface_declaration struct_declaration enum_declaration "
        "record_declaration delegate_declaration",
        "variable": "field_declaration property_declaration",
    },
}
"""For each language, the node types that play each role."""

# A pattern for each word, because a search that starts with a literal is many times faster.
_TEST_CALLS = tuple(
    word + rb"(?:\.[a-z]\w*+){0,9}+\s*+[(`<]"
    for word in (rb"\.Run", b"it", b"test", b"specify", b"describe", b"suite", b"context")
)
_SCRIPT_SIGNS = (
    "expression_statement call_expression return_statement array",
    (rb"\{", b"@", b"/[/*]", b"=>", *_TEST_CALLS),
)
SIGNS: dict[str, tuple[str, tuple[bytes, ...]]] = {
    "python": ("call string list dictionary return_statement assert_statement", (b"#",)),
    "go": (
        "block if_statement for_statement expression_statement return_statement composite_literal "
        "assignment_statement short_var_declaration parameter_list",
        (b"/[/*]", rb"type\b", rb"var\b", rb"const\b", *_TEST_CALLS),
    ),
    "javascript": _SCRIPT_SIGNS,
    "typescript": _SCRIPT_SIGNS,
    "tsx": _SCRIPT_SIGNS,
}
"""Node types that hold no comment and declare nothing, unless their text has one of the signs."""

_FUNCTION_VALUES = frozenset(
    {"arrow_function", "function_expression", "generator_function", "func_literal"}
)
_NAME_FIELDS = ("name", "declarator", "left", "key", "property")
_NAME_HOLDERS = ("variable_declaration", "variable_declarator")
_NAME_WRAPPERS = ("reference_declarator", "parenthesized_declarator")
_TEST_MACROS = re.compile(r"(?:TYPED_)?TEST(?:_[FP])?|BOOST_\w+_TEST_CASE")
_TITLED_MACROS = frozenset({"TEST_CASE", "SCENARIO", "TEST_CASE_METHOD"})
_SCRIPT_TEST = re.compile(
    r"(?:t\.(?=test$))?[xf]?(it|test|specify|describe|suite|context)"
    r"((?:\.(?:only|skip|todo|concurrent|sequential|serial|parallel|failing|fails|fixme|describe"
    r"|each|for|skipIf|runIf))*)(?:[(`<]|$)"
)
_ESCAPE = re.compile(r"\\(['\"`\\])")
_TYPE_NAME = re.compile(r"(\w+)\s*(?:[<\[].*)?\)?\s*$", re.DOTALL)
_LONGEST_NAME = 500


def declared(role: str, node: "Node", source: bytes) -> tuple[str, tuple[str, ...], int] | None:
    """The kind, name and last byte of what `node` declares, if it declares anything."""
    if role == "call":
        return _test_call(node, source)
    names = tuple(_names(node, source))
    if not names or (node.type.endswith("_specifier") and not node.child_by_field_name("body")):
        return None
    if role in ("variable", "assignment"):
        value = node.child_by_field_name("value") or node.child_by_field_name("right")
        if (value and value.type in _FUNCTION_VALUES) or _is_prototype(node):
            role = "function"
        elif role == "assignment":
            return None
    elif node.type == "function_definition" and _TEST_MACROS.fullmatch(names[0]):
        declarator = node.child_by_field_name("declarator")
        if declarator and (arguments := declarator.child_by_field_name("parameters")):
            words = tuple(_text(child, source) for child in arguments.named_children)
            return "test", words[: 1 if "BOOST" in names[0] else 2] or names, node.end_byte
    return role, names, node.end_byte


def _names(node: "Node", source: bytes) -> Iterator[str]:
    owner = node.child_by_field_name("type" if node.type == "impl_item" else "receiver")
    if owner and (match := _TYPE_NAME.search(_text(owner, source))):
        yield match[1]
    if node.type == "impl_item":
        return
    name = node
    while inner := _name_within(name):
        name = inner
    if name is node or name.type.endswith(("pattern", "pattern_list", "subscript")):
        return
    text = _text(name, source).strip("'\"")
    for part in re.split(r"::|\.", re.sub(r"(?<!operator)<[^<>]*>", "", text)):
        if (part and part not in ("module", "exports", "prototype", "this")) or part == text != "":
            yield part


def _name_within(node: "Node") -> "Node | None":
    if node.type in ("qualified_identifier", "member_expression"):
        return None
    for field in _NAME_FIELDS:
        if child := node.child_by_field_name(field):
            return child
    if node.type in _NAME_WRAPPERS:
        return next(iter(node.named_children), None)
    return next((child for child in node.named_children if child.type in _NAME_HOLDERS), None)


def _is_prototype(node: "Node") -> bool:
    declarator = node.child_by_field_name("declarator")
    while declarator and declarator.type != "function_declarator":
        declarator = declarator.child_by_field_name("declarator")
    return declarator is not None


def _test_call(node: "Node", source: bytes) -> tuple[str, tuple[str, ...], int] | None:
    """`it("…", …)`, `describe("…", …)`, Go's `t.Run("…", …)` and Catch2's `TEST_CASE("…")`."""
    function, arguments = (node.child_by_field_name(name) for name in ("function", "arguments"))
    if not function or not arguments:
        return None
    callee = _text(function, source)
    script = _SCRIPT_TEST.match(callee)
    if not (script or callee.endswith(".Run") or callee in _TITLED_MACROS):
        return None
    values = [child for child in arguments.named_children if child.type != "comment"]
    titles = [value for value in values[:2] if "string" in value.type]
    if not titles:
        return None
    title = (_ESCAPE.sub(r"\1", _text(titles[0], source)[1:-1]),)
    if callee in _TITLED_MACROS:
        body = node.parent.next_named_sibling if node.parent else None
        return "test", title, (body or node).end_byte
    if script and arguments.type == "arguments" and (len(values) > 1 or "todo" in script[2]):
        is_suite = script[1] in ("describe", "suite", "context") or "describe" in script[2]
        return "suite" if is_suite else "test", title, node.end_byte
    if not script and values[-1].type == "func_literal":
        return "subtest", title, node.end_byte
    return None


def _text(node: "Node", source: bytes) -> str:
    end = min(node.end_byte, node.start_byte + _LONGEST_NAME)
    return source[node.start_byte : end].decode("utf-8", "replace")
