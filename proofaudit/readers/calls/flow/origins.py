"""Where a value comes from: through variables, fields, parameters, results and imports."""

from abc import abstractmethod

from proofaudit.readers.calls.flow.codebase import SourceUnit
from proofaudit.readers.calls.flow.context import CallSite, Definition, Found, Vantage
from proofaudit.readers.calls.flow.holes import note
from proofaudit.readers.calls.flow.names import Names, type_names
from proofaudit.readers.calls.sketch.records import (
    INDEX,
    LIST,
    MAPPING,
    Alternatives,
    CallTerm,
    CodeBinding,
    CodeScope,
    ModuleTerm,
    NameTerm,
    ScopeKind,
    ScopeTerm,
    Term,
)

NOMINAL = ("java", "c_sharp", "kotlin")
"""Languages in which a declared type says whose methods a call runs."""
_MAX_CALLS_ENTERED = 6
# Where a pattern takes an object for a text, these fields of it are that text too.
_OWN_NAME = ("name", "queue", "queuename", "href")
_LEFT_OUT = note("")
"""Unlike a variable that starts out empty, an argument that is left out stays so."""


class Origins(Names):
    @abstractmethod
    def targets(self, site: CallSite) -> list[Definition]:
        """The component's own functions and constructors that a call may run."""

    @abstractmethod
    def callers(self, scope: CodeScope, unit: SourceUnit) -> list[CallSite]:
        """The calls that may run a function or a constructor."""

    @abstractmethod
    def is_understood(self, site: CallSite) -> bool:
        """A pattern says what the call gives, so its code is not read."""

    def step(self, term: Term, at: Vantage, types: list[Found] | None = None) -> list[Found]:
        """What `term` stands for, one step back. `types` gathers declared types on the way."""
        found: list[Found] = []
        declared: list[tuple[str, Vantage]] = []
        if isinstance(term, Alternatives):
            found = [(part, at) for part in term.parts]
        elif isinstance(term, NameTerm):
            for binding, where in self.bindings(term, at):
                declared.append((binding.type, where))
                # The type says where its members are, which spares a search for callers.
                is_enough = (
                    types is not None and where.unit.language in NOMINAL and bool(binding.type)
                )
                found += self._values(binding, where, may_search=not is_enough)
            if not found and term.name == "value" and _is_constant(term.owner):
                found = [(term.owner, at)]  # Of a member of an enum.
            if not found and term.name.lower() in _OWN_NAME:
                made = (x for x in self.origins(term.owner, at) if isinstance(x[0], CallTerm))
                found = [x for x in made if all(map(self.is_understood, self.calls_behind(*x)))]
        elif isinstance(term, ModuleTerm):
            paths = self.codebase.module(term.name, at.unit) if at.unit.language != "go" else []
            for unit in self.codebase.units(paths):
                found += ((x.value, at.to(unit)) for x in unit.bindings.get((0, "default"), ()))
        elif isinstance(term, CallTerm):
            site = CallSite(at.unit.sketch.calls[term.index], at)
            if self.is_understood(site) or len(at.entered) > _MAX_CALLS_ENTERED:
                return []
            if site.call.callee.name == INDEX:
                return self.elements(site.call.callee.owner, at)
            for unit, scope in self.targets(site):
                inside = Vantage(unit, (*at.entered, (scope, site)), at.trial)
                declared.append((scope.type, inside))
                found += ((result, inside) for result in scope.results)
        if types is not None:
            types += ((NameTerm(x), where) for text, where in declared for x in type_names(text))
        return found

    def origins(self, term: Term, at: Vantage, types: list[Found] | None = None) -> list[Found]:
        """The expressions at which following it ends."""
        if not isinstance(term, NameTerm | CallTerm | Alternatives | ModuleTerm):
            return [(term, at)]
        with self.budget.visiting(term) as may:
            earlier = self.step(term, at, types) if may else []
            found = [origin for one in earlier for origin in self.origins(*one, types)]
        return [*found, (term, at)] if not found or isinstance(term, ModuleTerm) else found

    def holders(self, term: Term, at: Vantage) -> list[Found]:
        types: list[Found] = []
        found = self.origins(term, at, types)
        return [*found, *types]

    def elements(self, term: Term, at: Vantage) -> list[Found]:
        return [
            (value, where)
            for call, where in self.calls_behind(term, at)
            if call.callee.name in (LIST, MAPPING)
            for value in (*call.arguments, *call.keywords.values())
        ]

    def calls_behind(self, term: Term, at: Vantage) -> list[CallSite]:
        return [
            CallSite(where.unit.sketch.calls[origin.index], where)
            for origin, where in self.origins(term, at)
            if isinstance(origin, CallTerm)
        ]

    def _values(self, binding: CodeBinding, at: Vantage, *, may_search: bool) -> list[Found]:
        calls, scope = at.unit.sketch.calls, at.unit.sketch.scopes[binding.scope]
        for index in binding.annotations:
            if self.is_understood(CallSite(calls[index], at)):
                return [(CallTerm(index), at)]
        if binding.position is not None:
            return self._arguments(binding, scope, at, may_search)
        if binding.value is not None:
            return [(binding.value, at)]
        if (
            scope.kind != ScopeKind.CLASS
            or len(at.unit.bindings.get((binding.scope, binding.name), ())) > 1
        ):
            return [] if binding.type or scope.kind != ScopeKind.FUNCTION else [(None, at)]
        filled = self.fillers(binding.name, at, scope.name)
        return [(x.value, where) for x, where in filled] or self._injected(binding, at)

    def _arguments(
        self, parameter: CodeBinding, scope: CodeScope, at: Vantage, may_search: bool
    ) -> list[Found]:
        trial = at.trial
        sites = [site for entered, site in at.entered if entered is scope][-1:]
        if not sites and trial and id(scope) in trial.assumed:
            call, where = trial.assumed[id(scope)]
            sites = [CallSite(call, Vantage(where.unit, (), trial))]
        if not sites and trial and id(scope) in trial.open:
            trial.wanted.add(id(scope))
            return []
        if not sites and not may_search:
            return []
        sites = sites or [CallSite(x, at.to(y.unit)) for x, y in self.callers(scope, at.unit)]
        found: list[Found] = []
        position = parameter.position or 0
        for call, where in sites:
            if parameter.name in call.keywords:
                found.append((call.keywords[parameter.name], where))
            elif position < len(call.arguments):
                found.append(
                    (call.arguments[position] if position >= 0 else call.callee.owner, where)
                )
            elif parameter.value is not None or parameter.name[0] == "#":
                found.append((parameter.value or _LEFT_OUT, at))
            elif call.keywords and at.unit.language in ("python", "ruby"):
                found.append((CallTerm(where.unit.sketch.calls.index(call)), where))
            else:
                found.append(("", at))
        if not sites and parameter.value is not None:
            return [(Alternatives([None, parameter.value], is_fallback=True), at)]
        return found or self._injected(parameter, at)

    def _injected(self, binding: CodeBinding, at: Vantage) -> list[Found]:
        """What a container would give it: the result of an annotated function of its type."""
        kind = binding.type
        if (
            at.unit.language not in ("java", "kotlin")
            or kind == "String"
            or not kind.isidentifier()
        ):
            return []
        makers = [
            (scope, unit)
            for unit in self.codebase.making(kind, at.unit)
            for scope in unit.sketch.scopes
            if scope.type == kind and scope.annotations and scope.results
        ]
        makers = [x for x in makers if x[0].name == binding.name] or makers
        return [(x, at.to(u)) for s, u in makers for x in s.results] if len(makers) == 1 else []

    def scopes_behind(self, term: Term, at: Vantage) -> list[Definition]:
        return [
            (where.unit, where.unit.sketch.scopes[origin.index])
            for origin, where in self.origins(term, at)
            if isinstance(origin, ScopeTerm)
        ]


def _is_constant(term: Term) -> bool:
    """As in `Topics.PAID`."""
    owner = term.owner if isinstance(term, NameTerm) else None
    return isinstance(owner, NameTerm) and owner.name[:1].isupper()
