"""What a name refers to. There is no type inference: declared types and spelling decide."""

import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator

from proofaudit.readers.calls.flow.budget import StepBudget
from proofaudit.readers.calls.flow.codebase import Codebase, SourceUnit
from proofaudit.readers.calls.flow.context import Found, Held, Vantage
from proofaudit.readers.calls.sketch.records import (
    SPREAD,
    CallTerm,
    CodeBinding,
    ModuleTerm,
    NameTerm,
    ScopeKind,
    ScopeTerm,
    Term,
)
from proofaudit.readers.calls.sketch.walk import SCRIPTS

ADDRESS_NAME = re.compile(
    r"(?i:[a-z]\w*(?:ur[il]|addr|address|host|endpoint|topic|queue|exchange|base))$|^[A-Z][A-Z_\d]{4,}$"
)
"""Names that say enough to be looked for with no knowledge of what holds them."""
_SEES_MEMBERS = ("java", "c_sharp", "kotlin", "ruby")
_TYPE_NAME = re.compile(r"\b[A-Za-z_]\w*\b(?![.:\\])")
_MAX_BASES = 5
_LEAST_STEPS = 200_000


class Names(ABC):
    def __init__(self, codebase: Codebase) -> None:
        self.codebase = codebase
        self.budget = StepBudget(_LEAST_STEPS + sum(map(len, codebase.contents.values())) // 4)

    @abstractmethod
    def holders(self, term: Term, at: Vantage) -> list[Found]:
        """The objects, classes and modules that `term` may be."""

    def bindings(self, name: NameTerm, at: Vantage) -> list[Held]:
        if name.owner is None:
            return self._lexical(name, at)
        holders = self.holders(name.owner, at)
        found = [held for holder in holders for held in self._member(name.name, *holder)]
        if not found and ADDRESS_NAME.search(name.name):
            return self.fillers(name.name, at)
        return list({id(held[0]): held for held in found}.values())

    def _lexical(self, name: NameTerm, at: Vantage) -> list[Held]:
        unit = at.unit
        for index, scope in unit.around(name.scope):
            is_class = scope.kind == ScopeKind.CLASS
            own = (
                unit.bindings.get((index, name.name))
                if index == name.scope or not is_class
                else None
            )
            if own and (found := _visible(own, name)):
                return [(binding, at) for binding in found]
            is_seen = is_class and unit.language in _SEES_MEMBERS
            if is_seen and (members := self._class_member(scope.name, name.name, at)):
                return members
        return self._re_exported(name.name, at) or self._global(name.name, at)

    def _global(self, name: str, at: Vantage) -> list[Held]:
        language, folder = at.unit.language, posixpath.dirname(at.unit.path)
        if language in (*SCRIPTS, "python") and not ADDRESS_NAME.search(name):
            return []
        return [
            (binding, at.to(unit))
            for unit in self.codebase.defining(name, at.unit)
            if unit is not at.unit and (language != "go" or posixpath.dirname(unit.path) == folder)
            # A constant of a class may be imported alone.
            for index in (
                0,
                *(x for x, _ in unit.classes if name[0].isupper() and language != "go"),
            )
            for binding in unit.bindings.get((index, name), ())
            if index == 0 or name.isupper() or isinstance(binding.value, ScopeTerm)
        ]

    def _re_exported(self, name: str, at: Vantage, depth: int = 0) -> list[Held]:
        found: list[Held] = []
        for star in at.unit.bindings.get((0, "*"), ()) if depth < _MAX_BASES else ():
            if isinstance(star.value, ModuleTerm):
                for unit in self.codebase.units(self.codebase.module(star.value.name, at.unit)):
                    own = [(x, at.to(unit)) for x in unit.bindings.get((0, name), ())]
                    found += own or self._re_exported(name, at.to(unit), depth + 1)
        return found

    def _member(self, name: str, holder: Term, at: Vantage) -> list[Held]:
        if isinstance(holder, ModuleTerm):
            return self._module_member(name, holder, at)
        if isinstance(holder, ScopeTerm):
            scope = at.unit.sketch.scopes[holder.index]
            if scope.kind == ScopeKind.CLASS:
                return self._class_member(scope.name, name, at)
            return [(x, at) for x in at.unit.bindings.get((holder.index, name), ()) if not x.end]
        if isinstance(holder, NameTerm):  # A type, or a Rust module.
            if at.unit.language == "rust" and holder.name.islower():
                return self._module_member(name, ModuleTerm(holder.name), at)
            return self._class_member(holder.name, name, at) if holder.name[:1].isupper() else []
        if not isinstance(holder, CallTerm):
            return []
        call = at.unit.sketch.calls[holder.index]
        found: list[Held] = []
        if name in call.keywords:
            found = [(CodeBinding(name, 0, call.keywords[name]), at)]
        if SPREAD in call.keywords:
            with self.budget.visiting(call) as may:
                found += self.bindings(NameTerm(name, call.keywords[SPREAD]), at) if may else []
        made, owner = call.callee.name, call.callee.owner
        if made == "new" and isinstance(owner, NameTerm):
            made = owner.name
        return found or self._class_member(made, name, at)

    def _module_member(self, name: str, module: ModuleTerm, at: Vantage) -> list[Held]:
        word = name.encode(errors="replace")
        paths = self.codebase.module(module.name, at.unit)
        if at.unit.language == "go":
            paths = [path for path in paths if word in self.codebase.contents[path]]
        found: list[Held] = []
        for unit in self.codebase.units(paths):
            own = [(x, at.to(unit)) for x in unit.bindings.get((0, name), ())]
            found += own or self._re_exported(name, at.to(unit))
        inner = ModuleTerm(f"{module.name.removesuffix('.')}.{name}")
        if at.unit.language == "python" and self.codebase.module(inner.name, at.unit):
            found.append((CodeBinding(name, 0, inner), at))
        return found

    def _class_member(self, kind: str, name: str, at: Vantage, depth: int = 0) -> list[Held]:
        """Of the class and of those that extend it; failing that, of its bases."""
        units = self.codebase.with_type(kind, at.unit, name) if kind.isidentifier() else []
        if any(scope.name == kind for _, scope in at.unit.classes) and at.unit.language != "go":
            # Another class of the same name is another class.
            units = [at.unit, *(x for x in units if all(s.name != kind for _, s in x.classes))]
        found = [
            (binding, at.to(unit))
            for unit in units
            for index, scope in unit.classes
            if scope.name == kind or (kind in scope.bases and not depth)
            for binding in unit.bindings.get((index, name), ())
        ]
        if found or depth > _MAX_BASES or not kind.isidentifier():
            return found
        return [
            held
            for unit, index in self.classes(kind, at.unit)
            for base in unit.sketch.scopes[index].bases
            if base != kind
            for held in self._class_member(base, name, at.to(unit), depth + 1)
        ]

    def classes(self, name: str, near: SourceUnit) -> list[tuple[SourceUnit, int]]:
        own = [(near, index) for index, scope in near.classes if scope.name == name]
        units = [] if own else self.codebase.declaring_type(name, near)
        return own or [(x, index) for x in units for index, s in x.classes if s.name == name]

    def fillers(self, name: str, at: Vantage, kind: str = "") -> list[Held]:
        """Values that are put in a field from outside: `a.name = …`, and `Kind(name=…)`."""
        is_telling = bool(ADDRESS_NAME.search(name))
        found: list[Held] = []
        for unit in self.codebase.filling(name, at.unit):
            calls = unit.calls.get(kind, []) if kind else unit.sketch.calls
            values = [call.keywords[name] for call in calls if name in call.keywords]
            is_beside = posixpath.dirname(unit.path) == posixpath.dirname(at.unit.path)
            if is_telling or unit is at.unit or (is_beside and unit.language == "go"):
                values += (call.arguments[0] for call in unit.calls.get(f"{name}=", ()))
            found += ((CodeBinding(name, 0, value), at.to(unit)) for value in values)
            if not kind:
                found += ((x, at.to(unit)) for x in unit.bindings.get((0, name), ()))
        return found


def type_names(declared: str) -> Iterator[str]:
    """`Lazy<net.HttpClient>` gives `Lazy` and `HttpClient`."""
    return (match[0] for match in _TYPE_NAME.finditer(declared))


def _visible(bindings: list[CodeBinding], name: NameTerm) -> list[CodeBinding]:
    """Those that may be in force where the name is used."""
    if bindings and bindings[0].scope != name.scope:
        return bindings
    found = [binding for binding in bindings if not binding.end]
    for binding in reversed(bindings):
        if binding.end and binding.start <= name.offset:
            found.append(binding)
            if name.offset <= binding.end:
                break
    return found
