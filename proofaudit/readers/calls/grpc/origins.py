"""Where the value of an expression comes from, given the functions and classes around it.

An *origin* says where a value comes from: `=Cart` is a client of the service Cart, `stub` is
whatever that name holds elsewhere, `?stub` is a parameter with no type, `?run#0` is what is passed
first to `run`, `a|b` is `a` or failing that `b`, and the empty text is something else. A type is a
name too, which holds what it embeds or extends. Which services exist is not known here.
"""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofaudit.readers.calls.access_chains import ChainStep, chain_of, child, text_of
from proofaudit.readers.calls.grpc.names import client_of, constructed, declared_client

if TYPE_CHECKING:
    from tree_sitter import Node

# Steps of a chain that hand on the client before them.
_TRANSPARENT = re.compile(
    r"with[A-Z_]\w*|\w*_compressed|max_\w+_size|clone|unwrap|expect|map_err|lock|await|async"
    r"|as_mut|as_ref|connect|new"
)
_TYPE_NAME = re.compile(r"(?:(\w+)\.)?(\w+)\W*$")
_MAX_SCOPES = 24


@dataclass(slots=True)
class FunctionScope:
    end: int
    name: str
    variables: dict[str, str]


@dataclass(slots=True)
class Class:
    end: int
    name: str
    bases: str


class EnclosingScopes:
    """The package, classes and functions around one place in a file."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.package = ""
        self.classes: list[Class] = []
        self.scopes: list[FunctionScope] = []

    def move_to(self, node: "Node") -> None:
        """Leave what ends before `node`."""
        while self.scopes and node.start_byte >= self.scopes[-1].end:
            self.scopes.pop()
        while self.classes and node.start_byte >= self.classes[-1].end:
            self.classes.pop()

    def scope_of(self, name: str) -> FunctionScope | None:
        return next((s for s in self.scopes[: -_MAX_SCOPES - 1 : -1] if name in s.variables), None)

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

    def origin(self, value: "Node | None") -> str:
        while value and value.type in ("ternary_expression", "conditional_expression"):
            value = child(value, "consequence") or value.named_children[0]
        inner = value and (child(value, "operand") if value.type == "unary_expression" else value)
        if inner and inner.type == "composite_literal" and (kind := child(inner, "type")):
            return self.typed(kind)
        return self.origin_of(chain_of(value))

    def origin_of(self, chain: list[ChainStep]) -> str:
        chain = list(chain)
        while len(chain) > 1 and _TRANSPARENT.fullmatch(chain[-1].name):
            chain.pop()
        names = [step.name for step in chain]
        if not names:
            return ""
        call = chain[-1].call
        if call and (service := constructed(call, names)):
            # `GetCartClient()` may as well be the project's own function.
            return f"={service}|{names[-1]}"
        if self.language == "rust" and (service := client_of(names)):
            return f"={service}"
        if names in (["self"], ["this"]) and self.classes:
            return self.classes[-1].name
        if names in (["super"], ["base"]) and self.classes and not self.scope_of(names[0]):
            return self.classes[-1].bases
        if len(names) == 1 and not call and (scope := self.scope_of(names[0])):
            return scope.variables[names[0]]
        return names[-1]


def origins_of(name: str) -> list[str]:
    """A class called `RetryClient` is taken elsewhere for the client of a service Retry."""
    return [name, f"={service}"] if (service := client_of([name])) else [name]


def either(first: str, second: str) -> str:
    """Only the first few, so that `x = x` with a type, over and over, does not grow."""
    return "|".join(list(dict.fromkeys(filter(None, f"{first}|{second}".split("|"))))[:6])
