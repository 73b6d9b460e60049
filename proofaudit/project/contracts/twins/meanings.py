"""Whom and what a contract is about, however it is spelled."""

import functools
import re
from collections import defaultdict
from dataclasses import replace

from proofaudit.model.contracts.operation import ANY_METHOD, Operation, method_key
from proofaudit.model.contracts.senses import Sense, as_seen, senses
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold, one_line
from proofaudit.project.contracts.catalog import Catalog
from proofaudit.project.contracts.components import components
from proofaudit.project.contracts.provided import (
    ResolutionState,
    catalog_for,
    operations_of,
    resolve,
)
from proofaudit.project.contracts.served import served
from proofaudit.project.project import Project, fact

_TYPE_FAMILIES = {
    "rpc": "rpc|proto",
    "event": "event|messag|queue|topic|kafka|amqp|pub.?sub|async",
    "http": r"http|rest|^api$|openapi",
    "function": "func|method|import|librar|in.process",
}


def type_family(contract: Requirement) -> str:
    """`http` for `REST` and `https` too, and so on; any other `interface.type` is its own."""
    typed = fold(contract.text("interface", "type"))
    return next((name for name, words in _TYPE_FAMILIES.items() if re.search(words, typed)), typed)


class CallMeanings:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._components = components(project)
        self._alike: defaultdict[str, set[str]] = defaultdict(set)
        for component in self._components.all:
            for name in (component.name, *component.aliases):
                self._alike[_bare(name)].add(component.name)
        self.party = functools.cache(self._party)
        self._index = functools.cache(_loose_index)

    def _party(self, text: str) -> str:
        """The component that is meant, as `user` is by `UserService`; or else a key."""
        if named := self._components.named(as_seen(text)):
            return named.name
        alike = self._alike.get(_bare(text), ())
        return next(iter(alike)) if len(alike) == 1 else _bare(text)

    def ends(self, contract: Requirement) -> tuple[str, str]:
        caller, callee = (self.party(contract.text("interface", x)) for x in ("caller", "callee"))
        return caller, callee

    def of(self, contract: Requirement) -> list[list[Sense]]:
        """For each operation, the ways to take it: as provided, or failing that, as written."""
        callee, family = self.ends(contract)[1], type_family(contract)
        written = senses(contract.text("interface", "signature"), callee)
        version = re.sub(r"^v|(?:\.0)+$", "", fold(contract.text("interface", "version")))
        found = []
        as_meant = replace(contract, data={"interface": {"callee": callee}})
        if catalog := catalog_for(self._project, as_meant):
            exact = operations_of(self._project, contract)
            is_resolved = resolve(self._project, contract).verdict is ResolutionState.RESOLVED
            details = {"version": version, "api": written[0][0].details.get("api", "")}
            index = {} if family == "function" else self._index(catalog, callee)
            loose = [] if is_resolved else [(ways, _look_up(ways, index)) for ways in written]
            operations = [*exact, *(x for _, meant in loose for x in meant)]
            found = [[_provided(x, details)] for x in operations]
            # Prose that names an RPC has nothing more to say.
            written = [ways for ways, meant in loose if not meant and (len(loose) > 1 or not exact)]
        details = {"version": version, "type": family}
        for ways in written:
            routes = [] if family == "function" else self._routes_in_code(callee, ways)
            known = {"version": version, "api": ways[0].details.get("api", "")}
            spelled = [replace(x, details={**x.details, **details}) for x in ways]
            found.append([*spelled, *(_provided(x, known) for x in routes)])
        return found

    def _routes_in_code(self, callee: str, ways: list[Sense]) -> list[Operation]:
        """Code may hide some routes, so one that is found adds to the spelling and leaves it."""
        is_path = any(way.key.startswith("path ") for way in ways)
        catalog = served(self._project).get(callee) if is_path else None
        found = _look_up(ways, self._index(catalog, callee)) if catalog else []
        return [x for x in dict.fromkeys(found) if x.in_code and x.method != ANY_METHOD]


@fact
def meanings(project: Project) -> CallMeanings:
    return CallMeanings(project)


def call_differences(project: Project, old_id: str, new_id: str) -> list[str]:
    """The ways in which a replacement does not describe the call that it replaces."""
    old, new = project.items[old_id], project.items[new_id]
    if not old.interface:
        return []
    if not new.interface:
        return ["it has no `interface:` block"]
    known = meanings(project)
    ends = zip(("caller", "callee"), known.ends(old), known.ends(new), strict=True)
    parts = [part for part, before, after in ends if before and before != after]
    kept = [sense for ways in known.of(new) for sense in ways]
    lost = (not any(a.agrees_with(b) for a in ways for b in kept) for ways in known.of(old))
    if old.interface.signature.strip() and any(lost):
        parts += (x for x in ("signature", "version", "type") if _text(old, x) != _text(new, x))
    return [f"its {x} is {_text(new, x)}, not {_text(old, x)}" for x in parts]


def _text(contract: Requirement, part: str) -> str:
    text = one_line(contract.text("interface", part))
    return f"`{text}`" if text else "blank"


def _bare(name: str) -> str:
    letters = re.sub(r"[\s_.-]", "", fold(as_seen(name)))
    return re.sub(r"(?<=.)(?:service|svc)$", "", letters)


_Index = dict[str, list[tuple[Sense, Operation]]]


def _loose_index(catalog: Catalog, callee: str) -> _Index:
    def spellings(operation: Operation, bases: tuple[str, ...]) -> list[Sense]:
        spelled = (replace(operation, target=base + operation.target) for base in bases)
        return [sense for each in spelled for sense in senses(str(each))[0]]

    own: _Index = defaultdict(list)
    roundabout: _Index = defaultdict(list)
    for operation in catalog.operations:
        names = spellings(operation, ("", *operation.bases))
        names += (sense for alias in operation.aliases for sense in senses(f"event {alias}")[0])
        if operation.identifier and not operation.rpc:
            names.append(Sense(f"name {method_key(operation.identifier)}", ""))
        # A gateway puts a prefix before a path, and generated C# a suffix after a name.
        gateways = ("/api", f"/{callee}", f"/api/{callee}") if operation.kind == "http" else ()
        others = spellings(operation, gateways) + [replace(x, key=f"{x.key}async") for x in names]
        for index, found in (own, names), (roundabout, others):
            for sense in found:
                index[sense.key].append((sense, operation))
    return {**roundabout, **own}


def _look_up(ways: list[Sense], index: _Index) -> list[Operation]:
    return [x for way in ways for sense, x in index.get(way.key, ()) if way.agrees_with(sense)]


def _provided(operation: Operation, details: dict[str, str]) -> Sense:
    name = operation.rpc or str(operation)
    label = f"{name} ({operation.path}:{operation.line})"
    return Sense(f"provided {operation.path} {name}", label, details)
