"""Method calls whose receiver may be a gRPC client, and the names that hold such clients.

An *origin* says where a value comes from: `=Cart` is a client of the service Cart, `stub` is
whatever that name holds elsewhere, `?stub` is a parameter with no type, and the empty text is
something else. Which services exist is not known here.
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
    text_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_CLIENT = re.compile(
    r"(?:New)?([A-Z]\w*?)"
    r"(?:(?:Blocking|BlockingV2|Future|Async|Coroutine)?Stub|(?:Promise|Async)?Client(?:Impl)?)"
)
_JAVA_FACTORY = re.compile(r"new\w*Stub")
_GENERIC_FACTORY = re.compile(r"create(?:Promise|Callback)?Client|getService")
# Steps of a chain that hand on the client before them.
_TRANSPARENT = re.compile(
    r"with[A-Z_]\w*|\w*_compressed|max_\w+_size|clone|unwrap|expect|map_err|lock|await|async"
    r"|as_mut|as_ref|connect|new"
)
_CALL_STYLES = frozenset({"future", "with_call", "bind", "call", "apply"})
_RAW_CALL = re.compile(r"Invoke|NewStream|(?:unary|stream)_(?:unary|stream)|make\w+Request")
_WIRE_NAME = re.compile(rb"""["'`]/(?:[\w.]+\.)?(\w+)/(\w+)["'`]""")
_CREDENTIALS = re.compile(r"cred|secure|ssl|tls", re.IGNORECASE)
_WORD = re.compile(r"\w+")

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


@dataclass(slots=True)
class _Scope:
    end: int
    name: str
    variables: dict[str, str]


def clients_in(language: str, root: "Node") -> Clients:
    return _Scan(language).run(root)


class _Scan:
    def __init__(self, language: str) -> None:
        self.language = language
        self.scopes: list[_Scope] = []
        self.shared: defaultdict[str, set[str]] = defaultdict(set)
        self.passed: defaultdict[str, set[str]] = defaultdict(set)
        self.clients = Clients()

    # Implements: SW-REQ-201
    def run(self, root: "Node") -> Clients:
        pending = [(root, root)]
        while pending:
            node, parent = pending.pop()
            while self.scopes and node.start_byte >= self.scopes[-1].end:
                self.scopes.pop()
            kind = node.type
            if kind in _FUNCTIONS:
                self.enter(node, parent)
            elif kind in CALLS or kind in CONSTRUCTIONS:
                self.call(node)
            elif kind in _ASSIGNMENTS or kind in _MEMBERS:
                self.bind(node, parent)
            elif kind in _PARAMETER_LISTS:
                self.parameters(node)
            elif kind == "return_statement" and self.scopes and node.named_child_count:
                self.share(self.scopes[-1].name, self.origin(node.named_children[0]))
            elif kind == "global_statement" and self.scopes:
                self.scopes[-1].variables |= {text_of(n): text_of(n) for n in node.named_children}
            pending += ((inner, node) for inner in reversed(node.named_children))
        self.clients.shared = {name: sorted(found) for name, found in self.shared.items()}
        self.clients.passed = {name: sorted(found) for name, found in self.passed.items()}
        return self.clients

    def enter(self, function: "Node", parent: "Node") -> None:
        named = child(function, "name", "declarator")
        if named is None and parent.type == "variable_declarator":
            named = child(parent, "name")
        name = last_name(named and (child(named, "declarator") or named))
        result = child(function, "result", "return_type", "returns", "type")
        if result and (origin := _declared(result)):
            self.share(name, origin)
        if function.type == "arrow_function":
            self.share(name, self.origin(child(function, "body")))
        self.scopes.append(_Scope(function.end_byte, name, {}))

    def parameters(self, node: "Node") -> None:
        for parameter in node.named_children:
            declared = child(parameter, "type")
            names = parameter.children_by_field_name("name") or [
                child(parameter, "pattern", "declarator")
                or (*parameter.named_children, parameter)[0]
            ]
            for name in map(last_name, names):
                origin = _declared(declared) if declared else f"?{name}"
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
        for index, target in enumerate(targets):
            chain = chain_of(target)
            if not chain:
                continue
            name = chain[-1].name
            origin = _declared(declared) if declared else ""
            if not origin and index < len(values):
                origin = self.origin(values[index])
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

    def share(self, name: str, origin: str) -> None:
        if name and origin != name:
            self.shared[name].add(origin)

    def scope_of(self, name: str) -> _Scope | None:
        return next((s for s in self.scopes[: -_MAX_SCOPES - 1 : -1] if name in s.variables), None)

    def call(self, node: "Node") -> None:
        chain = chain_of(node)
        names = [step.name for step in chain]
        if not names:
            return
        line = chain[-1].line
        if service := self.constructed(node, names):
            self.clients.made.append((service, line))
        elif _RAW_CALL.fullmatch(names[-1]):
            for argument in arguments_of(node)[:3]:
                if "string" in argument.type and (
                    wire := _WIRE_NAME.fullmatch(argument.text or b"")
                ):
                    self.clients.calls.append((f"={wire[1].decode()}", wire[2].decode(), line))
        if names[-1] == "promisify" and arguments_of(node):
            chain = chain_of(arguments_of(node)[0])
        while len(chain) > 2 and chain[-1].name in _CALL_STYLES:
            chain.pop()
        if len(chain) > 1 and node.type in CALLS and (origin := self.origin_of(chain[:-1])):
            self.clients.calls.append((origin, chain[-1].name, chain[-1].line))

    def constructed(self, node: "Node", names: list[str]) -> str:
        """The service of which a call makes a client."""
        if _GENERIC_FACTORY.fullmatch(names[-1]) and (arguments := arguments_of(node)):
            words = _WORD.findall(text_of(arguments[0]))
            return words[-1].removesuffix("Definition") if words else ""
        if node.type == "new_expression" and not _CLIENT.fullmatch(names[-1]):
            # grpc-js names a loaded client as its service, and so may any class of the project.
            second = "".join(map(text_of, arguments_of(node)[1:2]))
            return names[-1] if _CREDENTIALS.search(second) else ""
        if len(names) > 1 and names[-1] in ("new", "connect", "with_interceptor"):
            names = names[:-1]
        return _client_of(names)

    def origin(self, value: "Node | None") -> str:
        while value and value.type in ("ternary_expression", "conditional_expression"):
            value = child(value, "consequence") or value.named_children[0]
        return self.origin_of(chain_of(value))

    def origin_of(self, chain: list[Step]) -> str:
        chain = list(chain)
        while len(chain) > 1 and _TRANSPARENT.fullmatch(chain[-1].name):
            chain.pop()
        names = [step.name for step in chain]
        if not names:
            return ""
        call = chain[-1].call
        if call and (service := self.constructed(call, names)):
            return f"={service}"
        if self.language == "rust" and (service := _client_of(names)):
            return f"={service}"
        if len(names) == 1 and not call and (scope := self.scope_of(names[0])):
            return scope.variables[names[0]]
        return names[-1]


def _client_of(names: list[str]) -> str:
    """The service whose generated client has this qualified name."""
    last, before = names[-1], names[-2] if len(names) > 1 else ""
    if last in ("NewStub", "Stub", "StubInterface"):
        return before
    if _JAVA_FACTORY.fullmatch(last):
        return before.removesuffix("Grpc")
    match = _CLIENT.fullmatch(last) if last != "NewClient" else None
    return match[1] if match else ""


def _declared(node: "Node") -> str:
    """The origin of a value of this type, which may be wrapped: `Optional[CartStub]`."""
    words = _WORD.findall(text_of(node))
    services = (_client_of(words[max(0, end - 2) : end]) for end in range(len(words), 0, -1))
    return next((f"={service}" for service in services if service), "")


def _items(node: "Node", name: str) -> list["Node"]:
    found = node.children_by_field_name(name) if name else []
    return found[0].named_children if found and found[0].type == "expression_list" else found
