"""Method calls whose receiver may be a gRPC client, and the names that hold such clients.

An *origin* says where a value comes from: `=Cart` is a client of the service Cart, `stub` is
whatever that name holds elsewhere, `?stub` is a parameter with no type, `?run#0` is what is passed
first to `run`, `a|b` is `a` or failing that `b`, and the empty text is something else. A type is a
name too, which holds what it embeds or extends. Which services exist is not known here.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from proofaudit.readers.access_chains import (
    CALLS,
    CONSTRUCTIONS,
    Step,
    arguments_of,
    chain_of,
    child,
    last_name,
    literal_name,
    text_of,
)
from proofaudit.readers.rpc_names import client_of, constructed, declared_client

if TYPE_CHECKING:
    from tree_sitter import Node

# Steps of a chain that hand on the client before them.
_TRANSPARENT = re.compile(
    r"with[A-Z_]\w*|\w*_compressed|max_\w+_size|clone|unwrap|expect|map_err|lock|await|async"
    r"|as_mut|as_ref|connect|new"
)
_RAW_CALL = re.compile(r"Invoke|NewStream|(?:unary|stream)_(?:unary|stream)|make\w+Request")
_WIRE_NAME = re.compile(rb"""["'`]/(?:[\w.]+\.)?(\w+)/(\w+)["'`]""")
_TYPE_NAME = re.compile(r"(?:(\w+)\.)?(\w+)\W*$")
# Functions that take a client and call none of its RPCs.
_HARMLESS = re.compile(
    r"bind|call|apply|\w+attr|isinstance|type|len|str|repr|promisify\w*|\w*[cC]lose\w*|waitFor\w+"
    r"|(?i:\w?print\w*|log|debug\w?|info\w?|warn\w*|error\w?|assert\w*|\w*n(?:ot|on)null)"
)

_FUNCTIONS = {
    *("function_definition", "function_declaration", "function_item", "function_expression"),
    *("method_definition", "method_declaration", "constructor_declaration", "arrow_function"),
    *("func_literal", "lambda", "lambda_expression", "closure_expression"),
}
# Node type → the field with the name, and the field with the value. A type is always in `type`.
_ASSIGNMENTS = {
    "assignment": ("left", "right"),
    "assignment_expression": ("left", "right"),
    "assignment_statement": ("left", "right"),
    "short_var_declaration": ("left", "right"),
    "var_spec": ("name", "value"),
    "let_declaration": ("pattern", "value"),
    "variable_declarator": ("name", "value"),
    "init_declarator": ("declarator", "value"),
    "declaration": ("declarator", ""),
    "range_clause": ("left", "right"),
    "for_statement": ("left", "right"),
    "for_in_statement": ("left", "right"),
}
_MEMBERS = {
    "field_declaration": ("name", ""),
    "property_declaration": ("name", "value"),
    "field_definition": ("property", "value"),
    "public_field_definition": ("name", "value"),
    "property_signature": ("name", ""),
    "keyed_element": ("key", "value"),
    "pair": ("key", "value"),
    "field_initializer": ("field", "value"),
    "keyword_argument": ("name", "value"),
}
_PARAMETER_LISTS = {"parameters", "parameter_list", "formal_parameters", "lambda_parameters"}
_CLASSES = {"class", "class_definition", "class_declaration", "abstract_class_declaration"}
_BASE_LISTS = {"argument_list", "class_heritage", "base_list", "superclass"}
# A method that is only named counts as called: `retry(stub.Get, request)`.
_ACCESSES = {
    *("attribute", "selector_expression", "member_expression", "member_access_expression"),
    *("subscript_expression", "method_reference"),
}
_ACCESS_STEPS = 8
_MAX_SCOPES = 24


@dataclass(slots=True)
class Clients:
    calls: list[tuple[str, str, int]] = field(default_factory=list)
    """The receiver's origin, the method and its line."""
    shared: dict[str, list[str]] = field(default_factory=dict)
    """The origins of fields, globals and functions' results: names that other code can use."""
    passed: dict[str, list[str]] = field(default_factory=dict)
    """The clients in local variables, which may be passed on under the same name."""
    made: list[tuple[str, int]] = field(default_factory=list)
    """The service and line of each client that is constructed."""
    handed: list[tuple[str, str, int]] = field(default_factory=list)
    """An origin, the function given it (`a|b` if unsure, empty if none is) and the line."""
    defined: list[str] = field(default_factory=list)
    """Functions and classes, and methods also as `Type.method`."""


@dataclass(slots=True)
class _Scope:
    end: int
    name: str
    variables: dict[str, str]


@dataclass(slots=True)
class _Class:
    end: int
    name: str
    bases: str


def clients_in(language: str, root: "Node") -> Clients:
    return _Scan(language).run(root)


class _Scan:
    def __init__(self, language: str) -> None:
        self.language = language
        self.scopes: list[_Scope] = []
        self.shared: defaultdict[str, set[str]] = defaultdict(set)
        self.passed: defaultdict[str, set[str]] = defaultdict(set)
        self.clients = Clients()
        self.classes: list[_Class] = []
        self.package = ""

    # Implements: SW-REQ-201
    def run(self, root: "Node") -> Clients:
        pending = [(root, root)]
        while pending:
            node, parent = pending.pop()
            while self.scopes and node.start_byte >= self.scopes[-1].end:
                self.scopes.pop()
            while self.classes and node.start_byte >= self.classes[-1].end:
                self.classes.pop()
            kind = node.type
            if kind in _FUNCTIONS:
                self.enter(node, parent)
            elif kind in CALLS or kind in CONSTRUCTIONS:
                self.call(node)
            elif kind in _ASSIGNMENTS or kind in _MEMBERS:
                self.bind(node, parent)
            elif kind in _PARAMETER_LISTS:
                self.parameters(node, parent)
            elif kind in _ACCESSES:
                self.access(node, parent)
            elif kind in _CLASSES and node.named_child_count:
                self.enter_class(node)
            elif kind in ("type_spec", "type_alias") and self.language == "go":
                self.go_type(node)
            elif kind == "package_clause":
                self.package = text_of(node).rpartition(" ")[2]
            elif kind == "return_statement" and self.scopes and node.named_child_count:
                self.share(self.scopes[-1].name, self.origin(node.named_children[0]))
            elif kind == "global_statement" and self.scopes:
                self.scopes[-1].variables |= {text_of(n): text_of(n) for n in node.named_children}
            pending += ((inner, node) for inner in reversed(node.named_children))
        self.clients.calls = list(dict.fromkeys(self.clients.calls))
        self.clients.shared = {name: sorted(found) for name, found in self.shared.items()}
        self.clients.passed = {name: sorted(found) for name, found in self.passed.items()}
        return self.clients

    def enter(self, function: "Node", parent: "Node") -> None:
        named = child(function, "name", "declarator")
        if named is None and parent.type == "variable_declarator":
            named = child(parent, "name")
        name = last_name(named and (child(named, "declarator") or named))
        result = child(function, "result", "return_type", "returns", "type")
        if result and (origin := self.typed(result)):
            self.share(name, origin)
        if function.type == "arrow_function":
            self.share(name, self.origin(child(function, "body")))
        self.scopes.append(_Scope(function.end_byte, name, {}))
        self.clients.defined.append(self.key_of(function, name))
        if receiver := child(function, "receiver"):
            self.clients.defined.append(f"{self.typed(receiver)}.{name}")
        elif self.classes:
            self.clients.defined += (f"{x}.{name}" for x in _origins_of(self.classes[-1].name))

    def key_of(self, function: "Node", name: str) -> str:
        """Every Go package has a `New` of its own."""
        is_plain_go = self.language == "go" and function.type == "function_declaration"
        return f"{self.package}/{name}" if is_plain_go else name

    def enter_class(self, node: "Node") -> None:
        name = last_name(child(node, "name"))
        lists = (x for x in node.named_children if x.type in _BASE_LISTS)
        bases = _either("|".join(self.typed(x) for part in lists for x in part.named_children), "")
        self.clients.defined.append(name)
        self.classes.append(_Class(node.end_byte, name, bases))
        for origin in _origins_of(name):
            self.share(origin, bases)

    def go_type(self, node: "Node") -> None:
        name, body = child(node, "name"), child(node, "type")
        if name is None or body is None:
            return
        parts = [body] if body.type in ("qualified_type", "type_identifier") else []
        if body.type == "interface_type":
            parts = [x for x in body.named_children if x.type == "type_elem"]
        elif body.type == "struct_type":
            fields = (x for block in body.named_children for x in block.named_children)
            parts = [t for x in fields if not child(x, "name") and (t := child(x, "type"))]
        for part in parts:
            self.share(self.typed(name), self.typed(part))
            self.share(text_of(part).rpartition(".")[2], self.typed(part))

    def typed(self, node: "Node") -> str:
        """The origin of a value of this type. Go's types carry their package."""
        if origin := declared_client(node):
            return origin
        text = text_of(node)
        if self.language == "go" and node.type == "parameter_list" and node.named_child_count:
            text = text_of(node.named_children[0])
        match = _TYPE_NAME.search(text[-80:])
        if not match:
            return ""
        return f"{match[1] or self.package}.{match[2]}" if self.language == "go" else match[2]

    def parameters(self, node: "Node", parent: "Node") -> None:
        function = self.key_of(parent, self.scopes[-1].name) if self.scopes else ""
        if function in ("__init__", "constructor") and self.classes:
            function = self.classes[-1].name
        takes_arguments = (
            function and parent.type in _FUNCTIONS and node == child(parent, "parameters")
        )
        position = 0
        for parameter in node.named_children:
            declared = child(parameter, "type")
            names = parameter.children_by_field_name("name") or [
                child(parameter, "pattern", "declarator")
                or (*parameter.named_children, parameter)[0]
            ]
            for name in map(last_name, names):
                origin = self.typed(declared) if declared else f"?{name}"
                if takes_arguments and name not in ("self", "cls") and parameter.type != "comment":
                    origin += f"|?{function}#{position}|?{function}#{name}"
                    position += 1
                if self.scopes:
                    self.scopes[-1].variables[name] = origin
                # The parameters of a constructor or record may declare fields as well.
                if origin[:1] == "=" and (not self.scopes or self.scopes[-1].name == "constructor"):
                    self.share(name, origin)

    def bind(self, node: "Node", parent: "Node") -> None:
        is_member = node.type in _MEMBERS
        name_field, value_field = (_MEMBERS if is_member else _ASSIGNMENTS)[node.type]
        targets = _items(node, name_field) or _items(node, "declarator")
        values = _items(node, value_field)
        declared = child(node, "type")
        if node.type == "field_initializer" and self.language == "cpp":
            targets, values = node.named_children[:1], node.named_children[-1].named_children
        elif node.type in ("variable_declarator", "init_declarator"):
            declared = declared or child(parent, "type")
            values = values or node.named_children[1:][-1:]
        elif node.type == "range_clause":
            targets = targets[-1:]
        for index, target in enumerate(targets):
            chain = chain_of(target)
            value = self.origin(values[index]) if index < len(values) else ""
            if not chain:
                self.bind_unnamed(target, value)
                continue
            name = chain[-1].name
            kind = self.typed(declared) if declared else ""
            origin = _either(kind, value) if kind.startswith("=") else _either(value, kind)
            if node.type == "keyed_element" and value:
                self.share(f"{name}:", value)
            scope = self.scope_of(name)
            declares = not node.type.startswith("assignment") or (
                self.language == "python" and not (scope and scope.variables[name] == name)
            )
            if is_member or len(chain) > 1 or not self.scopes:
                # A key of a literal or a keyword says nothing about other uses of that name.
                if origin.startswith("=") or not (is_member and values and not declared):
                    self.share(name, origin)
            elif not declares and (scope is None or scope.variables[name] == name):
                self.share(name, origin)
            elif declares or origin.startswith("="):
                (self.scopes[-1] if declares or not scope else scope).variables[name] = origin
                if origin.startswith("="):
                    self.passed[name].add(origin)

    def bind_unnamed(self, target: "Node", origin: str) -> None:
        """`const {get, add: put} = client` takes methods; `clients[key] = client` hides one."""
        if origin and target.type == "object_pattern":
            for entry in target.named_children:
                key = child(entry, "key", "left") or entry
                self.clients.calls.append((origin, text_of(key).strip("'\""), _line(key)))
                if entry.type == "pair_pattern" and (alias := last_name(child(entry, "value"))):
                    self.share(alias, text_of(key))
        elif origin and target.type in (
            "subscript",
            "subscript_expression",
            "index_expression",
            "string",
            "literal_element",
        ):
            self.clients.handed.append((origin, "", _line(target)))

    def share(self, name: str, origin: str) -> None:
        if name and origin.partition("|")[0] != name:
            self.shared[name].add(origin)

    def scope_of(self, name: str) -> _Scope | None:
        return next((s for s in self.scopes[: -_MAX_SCOPES - 1 : -1] if name in s.variables), None)

    def call(self, node: "Node") -> None:
        chain = chain_of(node)
        names = [step.name for step in chain]
        if not names:
            return
        line = chain[-1].line
        if service := constructed(node, names):
            self.clients.made.append((service, line))
        elif _RAW_CALL.fullmatch(names[-1]):
            for argument in arguments_of(node)[:3]:
                if "string" in argument.type and (
                    wire := _WIRE_NAME.fullmatch(argument.text or b"")
                ):
                    self.clients.calls.append((f"={wire[1].decode()}", wire[2].decode(), line))
        elif names[-1] == "getattr":
            self.look_up(*arguments_of(node)[:2])
        elif not _HARMLESS.fullmatch(names[-1]):
            self.hand_over(names, arguments_of(node))
        if len(chain) > 1 and node.type in CALLS and (origin := self.origin_of(chain[:-1])):
            self.clients.calls.append((origin, chain[-1].name, chain[-1].line))

    def access(self, node: "Node", parent: "Node") -> None:
        if parent.type.startswith("assignment") and node == child(parent, "left"):
            return
        if node.type == "method_reference":
            chain = [step for part in node.named_children for step in chain_of(part)]
        elif parent.type in CALLS and node.type != "subscript_expression":
            return  # `call` has seen it.
        else:
            chain = chain_of(node, _ACCESS_STEPS)
        if len(chain) > 1 and (origin := self.origin_of(chain[:-1])):
            self.clients.calls.append((origin, chain[-1].name, chain[-1].line))
        elif node.type == "subscript_expression" and not chain:
            self.look_up(*node.named_children[:2])

    def look_up(self, owner: "Node | None" = None, name: "Node | None" = None) -> None:
        """A method that is picked by its name, which may be computed."""
        if name is None or not (origin := self.origin(owner)):
            return
        if method := literal_name(name):
            self.clients.calls.append((origin, method, _line(name)))
        elif name.type != "number":
            self.clients.handed.append((origin, "", _line(name)))

    def hand_over(self, names: list[str], arguments: list["Node"]) -> None:
        functions = names[-1:]
        if self.language == "go":
            functions.append("/".join([self.package, *names][-2:]))
        for position, argument in enumerate(x for x in arguments if x.type != "comment"):
            key, value = str(position), argument
            if argument.type == "keyword_argument":
                key, value = last_name(child(argument, "name")), argument.named_children[-1]
            elif argument.type == "argument" and argument.named_child_count:
                value = argument.named_children[-1]
            if origin := self.origin(value):
                for function in functions:
                    self.share(f"{function}#{key}", origin)
                self.clients.handed.append((origin, "|".join(functions), _line(argument)))

    def origin(self, value: "Node | None") -> str:
        while value and value.type in ("ternary_expression", "conditional_expression"):
            value = child(value, "consequence") or value.named_children[0]
        inner = value and (child(value, "operand") if value.type == "unary_expression" else value)
        if inner and inner.type == "composite_literal" and (kind := child(inner, "type")):
            return self.typed(kind)
        return self.origin_of(chain_of(value))

    def origin_of(self, chain: list[Step]) -> str:
        chain = list(chain)
        while len(chain) > 1 and _TRANSPARENT.fullmatch(chain[-1].name):
            chain.pop()
        names = [step.name for step in chain]
        if not names:
            return ""
        call = chain[-1].call
        if call and (service := constructed(call, names)):
            return f"={service}"
        if self.language == "rust" and (service := client_of(names)):
            return f"={service}"
        if names in (["self"], ["this"]) and self.classes:
            return self.classes[-1].name
        if names in (["super"], ["base"]) and self.classes and not self.scope_of(names[0]):
            return self.classes[-1].bases
        if len(names) == 1 and not call and (scope := self.scope_of(names[0])):
            return scope.variables[names[0]]
        return names[-1]


def _origins_of(name: str) -> list[str]:
    """A class called `RetryClient` is taken elsewhere for the client of a service Retry."""
    return [name, f"={service}"] if (service := client_of([name])) else [name]


def _either(first: str, second: str) -> str:
    """Only the first few, so that `x = x` with a type, over and over, does not grow."""
    return "|".join(list(dict.fromkeys(filter(None, f"{first}|{second}".split("|"))))[:6])


def _line(node: "Node") -> int:
    return node.start_point[0] + 1


def _items(node: "Node", name: str) -> list["Node"]:
    found = node.children_by_field_name(name) if name else []
    return found[0].named_children if found and found[0].type == "expression_list" else found
