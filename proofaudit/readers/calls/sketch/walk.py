"""The walk over a syntax tree that fills a sketch. Other modules say what each node means."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from proofaudit.readers.calls.sketch.records import (
    CallTerm,
    CodeBinding,
    CodeCall,
    CodeScope,
    NameTerm,
    ScopeKind,
    Sketch,
    Term,
)
from proofaudit.readers.source.syntax import parse

if TYPE_CHECKING:
    from tree_sitter import Node

Handler = Callable[["Walk", "Node"], Term]
HANDLERS: dict[str, Handler] = {}
"""By node type. Grammars that share a type's name mostly share its shape."""

SCRIPTS = ("javascript", "typescript", "tsx")
_ASSIGNMENT_DECLARES = ("python", "ruby", "php")
_IMPLICIT_THIS = ("java", "c_sharp", "kotlin")


def handles(node_types: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(node_types.split(), handler))
        return handler

    return register


class Walk:
    def __init__(self, language: str, source: bytes) -> None:
        self.language = language
        self.source = source
        self.sketch = Sketch([CodeScope(ScopeKind.FILE)])
        self.scope = 0
        self.block_end = len(source)
        self.annotations: list[int] = []
        """Those that wait for the next definition."""
        self.declared: dict[tuple[int, str], int] = {}
        """For a name as a scope sees it, the scope that holds it."""
        self._stand_in: Node | None = None

    def term(self, node: "Node | None") -> Term:
        if node is None:
            return None
        if handler := HANDLERS.get(node.type):
            return handler(self, node)
        return self.last(node.named_children)

    def last(self, nodes: "Iterable[Node]") -> Term:
        """Walks them all. Only a node that wraps a single one has that one's value."""
        terms = [self.term(node) for node in nodes if not node.is_extra]
        return terms[0] if len(terms) == 1 else None

    def text(self, node: "Node | None") -> str:
        if node is None:
            return ""
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def name(self, name: str, node: "Node", owner: Term = None) -> NameTerm:
        return NameTerm(name, owner, self.scope, (self._stand_in or node).start_byte)

    def call(
        self,
        callee: NameTerm,
        node: "Node",
        arguments: list[Term] | None = None,
        keywords: dict[str, Term] | None = None,
        types: list[str] | None = None,
    ) -> CallTerm:
        calls = self.sketch.calls
        if isinstance(callee.owner, CallTerm):
            calls[callee.owner.index].then = len(calls)
        line = (self._stand_in or node).start_point[0] + 1
        calls.append(CodeCall(callee, line, arguments or [], keywords or {}, types or []))
        return CallTerm(len(calls) - 1)

    def declare(self, name: str, node: "Node", value: Term, type_: str = "") -> CodeBinding:
        self.declared[self.scope, name] = self.scope
        binding = CodeBinding(name, self.scope, value, type_, node.end_byte, self.block_end)
        self.sketch.bindings.append(binding)
        return binding

    def assign(self, name: str, node: "Node", value: Term, type_: str = "") -> None:
        holder = self.declared.get((self.scope, name))
        if holder is None and self.language not in _ASSIGNMENT_DECLARES:
            outer = (self.declared.get((scope, name)) for scope in self.around())
            is_field = self.language in _IMPLICIT_THIS
            holder = next((x for x in outer if x is not None), self.own_class() if is_field else 0)
        if holder in (None, self.scope):
            self.declare(name, node, value, type_)
        else:
            self.share(name, holder or 0, value, type_)

    def share(self, name: str, scope: int, value: Term, type_: str = "") -> None:
        """A value that a field or an outer variable may have at any time."""
        self.sketch.bindings.append(CodeBinding(name, scope, value, type_))

    def around(self) -> Iterable[int]:
        scope = self.scope
        while scope:
            yield scope
            scope = self.sketch.scopes[scope].parent
        yield 0

    def own_class(self) -> int:
        """0 outside any class."""
        return next((x for x in self.around() if self.sketch.scopes[x].kind == ScopeKind.CLASS), 0)

    def enter(self, kind: ScopeKind, name: str) -> int:
        """Opens a scope, to which the waiting annotations belong."""
        scopes = self.sketch.scopes
        scopes.append(CodeScope(kind, name, self.scope, annotations=self.annotations))
        self.scope, self.annotations = len(scopes) - 1, []
        for index in scopes[-1].annotations:
            self.sketch.calls[index].marks = self.scope
        return self.scope

    def leave(self) -> None:
        self.scope, self.annotations = self.sketch.scopes[self.scope].parent, []

    def reparse(self, code: str, place: "Node") -> Term:
        """For a macro or a doc comment: the value of `code`, as if it stood at `place`."""
        source, stand_in = self.source, self._stand_in
        self.source, self._stand_in = code.encode(), stand_in or place
        statements = parse(self.language, self.source).root_node.named_children
        term = self.last(statements[-1:])
        self.source, self._stand_in = source, stand_in
        return term


def children(node: "Node | None") -> list["Node"]:
    """Without comments."""
    return [x for x in node.named_children if not x.is_extra] if node else []


def child_of_type(node: "Node", *types: str) -> "Node | None":
    return next((x for x in node.named_children if x.type in types), None)
