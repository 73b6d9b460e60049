"""The parts of a call that a pattern can name: `$0`, `$url`, `$1.method`, `$RECEIVER`."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

from proofaudit.readers.calls.flow.call_graph import CallGraph
from proofaudit.readers.calls.flow.context import CallSite, Found, Vantage
from proofaudit.readers.calls.flow.holes import (
    hole,
    shown,
)
from proofaudit.readers.calls.patterns.pattern import NAMED_PARTS
from proofaudit.readers.calls.sketch.records import (
    MAPPING,
    CallTerm,
    CodeCall,
    Concatenation,
    NameTerm,
    ScopeKind,
    ScopeTerm,
    Term,
)


class Selectors(CallGraph):
    @abstractmethod
    def texts(self, term: Term, at: Vantage) -> list[str]: ...

    def select(self, selector: str, site: CallSite) -> list[Found] | None:
        """The expressions that a selector names. None if they cannot be seen."""
        first, *rest = selector.split(".")
        found = self._part(first, site)
        for step in rest:
            inner = [self._within(step, *one) for one in found]
            found = [x for some in inner for x in some or ()]
            if not found and None in inner:
                return None
        return found

    def _part(self, name: str, site: CallSite) -> list[Found]:
        call, at = site
        around = [scope for _, scope in at.unit.around(call.marks or call.callee.scope)]
        terms: Sequence[Term]
        match name:
            case _ if name.isdecimal():
                terms = call.arguments[int(name) :][:1]
            case _ if name.endswith("()"):
                return [(CallTerm(i), at) for i, x in _chain(site) if x.callee.name == name[:-2]]
            case "ALL" | "REST" | "LAST":
                terms = call.arguments[{"ALL": 0, "REST": 1, "LAST": -1}[name] :]
            case "JOINED":
                terms = [Concatenation([x for one in call.arguments for x in ("/", one)][1:])]
            case "CALL":
                terms = [call.callee.name]
            case "CHAIN":
                terms = [x.callee.name for _, x in _chain(site)]
            case "CALLS":
                terms = [call.callee.name, *(x.callee.name for _, x in _chain(site))]
            case "SIBLINGS":
                terms = [at.unit.sketch.calls[i].callee.name for i in around[0].annotations]
            case "KEY" | "KEYS":
                terms = list(call.keywords)[: 1 if name == "KEY" else None]
            case "HINT":
                terms = [hole(shown(x)) for one in call.arguments[:1] for x in self.texts(one, at)]
            case "TYPES":
                terms = call.types
            case "RECEIVER":
                terms = [] if call.callee.owner is None else [call.callee.owner]
            case "TYPE":
                terms = call.types[:1]
            case "CLASS" | "FUNCTION":
                terms = [x.name for x in around if x.kind == ScopeKind[name]][:1]
            case "ANNOTATIONS":
                terms = [at.unit.sketch.calls[i].callee.name for x in around for i in x.annotations]
            case "BASE":
                bases = [base for scope in around for base in scope.bases]
                calls = enumerate(at.unit.sketch.calls)
                terms = [CallTerm(i) for i, x in calls if x.callee.name in bases and x.arguments]
            case "FILE":
                terms = [at.unit.path]
            case _:
                terms = [call.keywords[name]] if name in call.keywords else []
        return [(term, at) for term in terms]

    def _within(self, step: str, term: Term, at: Vantage) -> list[Found] | None:
        if step in ("RECEIVER", "NAME") and isinstance(term, NameTerm):
            return [(term.name if step == "NAME" else term.owner, at)]
        found: list[Found] = []
        is_hidden, is_key = False, step.isidentifier() and step not in NAMED_PARTS
        for origin, where in self.origins(term, at):
            sketch = where.unit.sketch
            if isinstance(origin, ScopeTerm):  # What a function that configures something sets.
                found += (
                    (x, where) for x in sketch.scopes[origin.index].results if step == "RESULT"
                )
                sets = where.unit.calls.get(f"{step}=", ())
                found += ((x.arguments[0], where) for x in sets if x.callee.scope == origin.index)
            elif isinstance(origin, CallTerm):
                site = CallSite(sketch.calls[origin.index], where)
                if step.endswith("()") and site.call.callee.name == step[:-2]:
                    found.append((origin, where))
                elif site.call.callee.name == MAPPING and is_key:
                    held = self.bindings(NameTerm(step, origin), where)
                    found += ((x.value, place) for x, place in held)
                else:
                    found += self._part(step, site)
            elif not isinstance(origin, str | Concatenation):
                is_hidden = is_key
        if isinstance(term, NameTerm):  # `options.method = …`
            for call in at.unit.calls.get(f"{step}=", ()):
                owner = call.callee.owner
                if isinstance(owner, NameTerm) and (owner.name, owner.scope) == (
                    term.name,
                    term.scope,
                ):
                    found.append((call.arguments[0], at))
        return None if is_hidden and not found else found


def _chain(site: CallSite) -> Iterator[tuple[int, CodeCall]]:
    """The calls before it in `a().b().c()`, nearest first, and then those after it."""
    calls, call = site.at.unit.sketch.calls, site.call
    while isinstance(owner := call.callee.owner, CallTerm):
        yield owner.index, (call := calls[owner.index])
    call = site.call
    while (index := call.then) is not None:
        yield index, (call := calls[index])
