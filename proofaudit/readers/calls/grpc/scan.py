"""Scans a file for calls whose receiver may be a gRPC client, and for the names that hold one."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from proofaudit.readers.calls.access_chains import (
    CALLS,
    CONSTRUCTIONS,
    arguments_of,
    chain_of,
    child,
    last_name,
    literal_name,
    text_of,
)
from proofaudit.readers.calls.dependencies import parse_handwritten
from proofaudit.readers.calls.grpc.clients import Clients
from proofaudit.readers.calls.grpc.names import constructed
from proofaudit.readers.calls.grpc.nodes import (
    ACCESSES,
    ASSIGNMENTS,
    BASE_LISTS,
    CLASSES,
    FUNCTIONS,
    MEMBERS,
    PARAMETER_LISTS,
)
from proofaudit.readers.calls.grpc.origins import (
    Class,
    EnclosingScopes,
    FunctionScope,
    either,
    origins_of,
)

if TYPE_CHECKING:
    from tree_sitter import Node

_RAW_CALL = re.compile(r"Invoke|NewStream|(?:unary|stream)_(?:unary|stream)|make\w+Request")
_WIRE_NAME = re.compile(rb"""["'`]/(?:[\w.]+\.)?(\w+)/(\w+)["'`]""")
# Functions that take a client and call none of its RPCs.
_HARMLESS = re.compile(
    r"bind|call|apply|\w+attr|isinstance|type|len|str|repr|promisify\w*|\w*[cC]lose\w*|waitFor\w+"
    r"|(?i:\w?print\w*|log|debug\w?|info\w?|warn\w*|error\w?|assert\w*|\w*n(?:ot|on)null)"
)

_ACCESS_STEPS = 8


def read_clients(path: str, content: bytes) -> Clients:
    parsed = parse_handwritten(path, content)
    return _Scan(parsed[0]).run(parsed[1]) if parsed else Clients()


class _Scan(EnclosingScopes):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.shared: defaultdict[str, set[str]] = defaultdict(set)
        self.passed: defaultdict[str, set[str]] = defaultdict(set)
        self.clients = Clients()

    # Implements: SW-REQ-201
    def run(self, root: "Node") -> Clients:
        pending = [(root, root)]
        while pending:
            node, parent = pending.pop()
            self.move_to(node)
            kind = node.type
            if kind in FUNCTIONS:
                self.enter(node, parent)
            elif kind in CALLS or kind in CONSTRUCTIONS:
                self.call(node)
            elif kind in ASSIGNMENTS or kind in MEMBERS:
                self.bind(node, parent)
            elif kind in PARAMETER_LISTS:
                self.parameters(node, parent)
            elif kind in ACCESSES:
                self.access(node, parent)
            elif kind in CLASSES and node.named_child_count:
                self.enter_class(node)
            elif kind in ("type_spec", "type_alias") and self.language == "go":
                self.go_type(node)
            elif kind == "using_directive" and (alias := child(node, "name")):
                for origin in origins_of(text_of(alias)):
                    self.share(origin, self.typed(node.named_children[-1]))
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
        self.scopes.append(FunctionScope(function.end_byte, name, {}))
        self.clients.defined.append(self.key_of(function, name))
        if receiver := child(function, "receiver"):
            self.clients.defined.append(f"{self.typed(receiver)}.{name}")
        elif self.classes:
            self.clients.defined += (f"{x}.{name}" for x in origins_of(self.classes[-1].name))

    def key_of(self, function: "Node", name: str) -> str:
        """Every Go package has a `New` of its own."""
        is_plain_go = self.language == "go" and function.type == "function_declaration"
        return f"{self.package}/{name}" if is_plain_go else name

    def enter_class(self, node: "Node") -> None:
        name = last_name(child(node, "name"))
        lists = (x for x in node.named_children if x.type in BASE_LISTS)
        bases = either("|".join(self.typed(x) for part in lists for x in part.named_children), "")
        self.clients.defined.append(name)
        self.classes.append(Class(node.end_byte, name, bases))
        for origin in origins_of(name):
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

    def parameters(self, node: "Node", parent: "Node") -> None:
        function = self.key_of(parent, self.scopes[-1].name) if self.scopes else ""
        if function in ("__init__", "constructor") and self.classes:
            function = self.classes[-1].name
        takes_arguments = (
            function and parent.type in FUNCTIONS and node == child(parent, "parameters")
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
                if not self.scopes or (origin[:1] == "=" and self.scopes[-1].name == "constructor"):
                    self.share(name, origin)

    def bind(self, node: "Node", parent: "Node") -> None:
        is_member = node.type in MEMBERS
        name_field, value_field = (MEMBERS if is_member else ASSIGNMENTS)[node.type]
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
            origin = either(kind, value) if kind.startswith("=") else either(value, kind)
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


def _line(node: "Node") -> int:
    return node.start_point[0] + 1


def _items(node: "Node", name: str) -> list["Node"]:
    found = node.children_by_field_name(name) if name else []
    return found[0].named_children if found and found[0].type == "expression_list" else found
