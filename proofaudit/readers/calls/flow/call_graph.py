"""Which function a call runs, who calls a function, and what a receiver is called."""

import posixpath
import re
from collections.abc import Iterator

from proofaudit.readers.calls.flow.codebase import Codebase, SourceUnit
from proofaudit.readers.calls.flow.context import CallSite, Definition, Vantage
from proofaudit.readers.calls.flow.names import type_names
from proofaudit.readers.calls.flow.origins import NOMINAL, Origins
from proofaudit.readers.calls.identifiers import words
from proofaudit.readers.calls.sketch.records import (
    LIST,
    MAPPING,
    CallTerm,
    CodeCall,
    CodeScope,
    ModuleTerm,
    NameTerm,
    ScopeKind,
    ScopeTerm,
    Term,
)

# What these give is data, whatever they are called on.
_ENDS_A_CHAIN = re.compile(r"(?i)json|data|text|body|getBody|read|content|headers?|query|\[key\]")
_QUALIFIED = re.compile(r"[\w.]+")
_CONSTRUCTORS = ("new", "__init__", "__construct")


class CallGraph(Origins):
    def __init__(self, codebase: Codebase) -> None:
        super().__init__(codebase)
        self._labels: dict[int, set[str]] = {}
        self._targets: dict[int, list[Definition]] = {}
        self._callers: dict[int, list[CallSite]] = {}

    def targets(self, site: CallSite) -> list[Definition]:
        if id(site.call) not in self._targets:
            self._targets[id(site.call)] = []
            self._targets[id(site.call)] = list(
                self._find_targets(site.call, Vantage(site.at.unit))
            )
        return self._targets[id(site.call)]

    def _find_targets(self, call: CodeCall, at: Vantage) -> Iterator[Definition]:
        callee: Term = call.callee
        name, owner = call.callee.name, call.callee.owner
        if name in (LIST, MAPPING):
            return
        if not name or (name in _CONSTRUCTORS and at.unit.language != "rust"):
            callee = owner
            if name and isinstance(owner, CallTerm | ScopeTerm):  # `super().__init__(…)`
                bases = (x for _, scope in at.unit.around(call.callee.scope) for x in scope.bases)
                callee = NameTerm(next(bases, ""))
        found = self.scopes_behind(callee, at)
        for unit, scope in list(found):
            if scope.kind == ScopeKind.CLASS:
                scopes = unit.sketch.scopes
                found += (
                    (unit, x) for x in scopes if x.name == scope.name and scopes[x.parent] is scope
                )
        # Of overloads, those that can take the arguments.
        able = [x for x in found if x[1].has_rest or len(call.arguments) <= x[1].arity]
        yield from able or found

    def callers(self, scope: CodeScope, unit: SourceUnit) -> list[CallSite]:
        if id(scope) not in self._callers and self.budget.may_search:
            self._callers[id(scope)] = []
            with self.budget.afresh():
                self._callers[id(scope)] = list(self._find_callers(scope, unit))
        return self._callers.get(id(scope), [])

    def _find_callers(self, scope: CodeScope, home: SourceUnit) -> Iterator[CallSite]:
        holder = home.sketch.scopes[scope.parent]
        folder, stem = posixpath.split(posixpath.splitext(home.path)[0])
        stem = posixpath.basename(folder) if stem == "index" else stem
        is_constructor = scope.kind == ScopeKind.CLASS or scope.name == holder.name != ""
        is_typed = home.language in NOMINAL and not scope.is_extension
        word, names = scope.name, {scope.name, *(_CONSTRUCTORS if is_constructor else ())}
        if scope.name == "new":
            word = holder.name
        elif is_default_export(scope, home):  # Each importer gives it a name of its own.
            word, names = stem.rpartition(".")[2].rpartition("-")[2], {"", scope.name}
        for unit in self.codebase.mentioning(word, home) if word else ():
            bindings = unit.sketch.bindings if "" in names else ()
            imported = (x.name for x in bindings if isinstance(x.value, ModuleTerm))
            for name in sorted({*names, *imported}):
                for call in unit.calls.get(name, ()):
                    site = CallSite(call, Vantage(unit))
                    targets = [target for _, target in self.targets(site)]
                    if any(target is scope for target in targets) or (
                        name == scope.name != ""
                        and not (targets or is_constructor or is_typed)
                        and self._may_mean(site, holder.name or stem)
                    ):
                        yield site

    def _may_mean(self, site: CallSite, home: str) -> bool:
        """Where the receiver is not known, a telling name of the function or of it decides."""
        callee = site.call.callee
        if callee.owner is None:
            return False
        spelled = ("".join(words(label)) for label in self.labels(callee.owner, site.at))
        return len(words(callee.name)) > 1 or "".join(words(home)) in spelled

    def labels(self, term: Term, at: Vantage) -> set[str]:
        """What a value is called on its way: variables, types, makers and modules."""
        if id(term) not in self._labels:
            self._labels[id(term)] = set()
            with self.budget.afresh():
                self._add_labels(term, Vantage(at.unit), self._labels[id(term)])
        return self._labels[id(term)]

    def _add_labels(self, term: Term, at: Vantage, found: set[str]) -> None:
        with self.budget.visiting(term) as may:
            if not may:
                return
            declared, earlier = [], []
            if isinstance(term, ModuleTerm):
                found.update((term.name, f"import {term.name}"))
            elif isinstance(term, ScopeTerm):
                scope = at.unit.sketch.scopes[term.index]
                found.update((scope.name, *scope.bases))
            elif isinstance(term, NameTerm):
                found.add(term.name)
                declared = [x.type for x, _ in self.bindings(term, at) if x.type]
                owner = term.owner
                if isinstance(owner, NameTerm):
                    found.add(f"{owner.name}.{term.name}")
                elif isinstance(owner, ModuleTerm):
                    found.add(owner.name)
            elif isinstance(term, CallTerm):
                site = CallSite(at.unit.sketch.calls[term.index], at)
                callee, targets = site.call.callee, self.targets(site)
                found.update((callee.name, *(x for _, s in targets for x in s.bases)))
                declared = [scope.type for _, scope in targets if scope.type]
                if not targets and not _ENDS_A_CHAIN.fullmatch(callee.name):
                    earlier = [(callee if callee.owner is None else callee.owner, at)]
            for text in declared:
                found.update(_QUALIFIED.findall(text), type_names(text))
            for one in () if declared else earlier or self.step(term, at):
                self._add_labels(*one, found)


def is_default_export(scope: CodeScope, unit: SourceUnit) -> bool:
    exported = (x.value for x in unit.bindings.get((0, "default"), ()))
    return any(isinstance(x, ScopeTerm) and unit.sketch.scopes[x.index] is scope for x in exported)
