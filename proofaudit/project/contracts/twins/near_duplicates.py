"""Contracts of one caller that mean the same operation."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from proofaudit.model.contracts.senses import Sense, as_seen
from proofaudit.model.contracts.signature_key import signature_key
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold, listing, one_line
from proofaudit.project.contracts.components import all_contracts, components
from proofaudit.project.contracts.provided import resolve
from proofaudit.project.contracts.twins.meanings import meanings
from proofaudit.project.project import Project, fact

_Group = list[tuple[Requirement, Sense]]


class Twins(Struct, frozen=True):
    members: tuple[Requirement, ...]
    """One for each spelling, so that exact twins count once."""
    reason: str
    key: str


@fact
def comparable_contracts(project: Project) -> list[Requirement]:
    return [
        contract
        for contract in all_contracts(project)
        if all(contract.text("interface", part).strip() for part in ("callee", "signature"))
    ]


# Implements: SW-REQ-204, SW-REQ-662
@fact
def twins(project: Project) -> list[Twins]:
    between = defaultdict(list)
    for contract in comparable_contracts(project):
        between[meanings(project).ends(contract)].append(contract)
    crowds = (some for some in between.values() if len(some) > 1 and is_ours_to_report(some))
    return [x for some in crowds for x in _among(project, some) if is_ours_to_report(x.members)]


def is_ours_to_report(members: Iterable[Requirement]) -> bool:
    """What lies wholly in one other repository is for that one's own audit."""
    repositories = {member.repository for member in members}
    return "" in repositories or len(repositories) > 1


def near_duplicates(project: Project) -> list[list[Requirement]]:
    """The members of each group of `twins`."""
    return [list(group.members) for group in twins(project)]


def near_key(project: Project, contract: Requirement) -> str:
    """The same for contracts that differ in no more than punctuation, aliases and names."""
    caller, callee, signature = (
        as_seen(contract.text("interface", x)) for x in ("caller", "callee", "signature")
    )
    resolution = resolve(project, contract)
    if [x.kind for x in resolution.operations] == ["rpc"] and not resolution.missing:
        signature = str(resolution.operations[0])
    return repr((*components(project).pair(caller, callee), signature_key(signature)))


def _among(project: Project, contracts: list[Requirement]) -> list[Twins]:
    by_key: defaultdict[str, _Group] = defaultdict(list)
    for contract in contracts:
        for ways in meanings(project).of(contract):
            for sense in ways:
                by_key[sense.key].append((contract, sense))
    shared: defaultdict[tuple[Requirement, ...], list[_Group]] = defaultdict(list)
    for group in (part for alike in by_key.values() for part in _split(alike)):
        spellings: dict[tuple[str, ...], Requirement] = {}
        for contract, _ in group:
            spellings.setdefault(_exact(contract), contract)
        if len(spellings) > 1:
            shared[tuple(spellings.values())].append(group)
    sets = defaultdict(list)
    for members in shared:
        for member in members:
            sets[member].append(set(members))
    return [
        _describe(project, members, groups)
        for members, groups in shared.items()
        if not any(set(members) < other for other in sets[members[0]])
    ]


def _split(group: _Group) -> list[_Group]:
    """By each detail on which members disagree. One that leaves it out goes with each side."""
    for name in dict.fromkeys(name for _, sense in group for name in sense.details):
        sides: defaultdict[str, list[int]] = defaultdict(list)
        for index, (_, sense) in enumerate(group):
            sides[sense.details.get(name, "")].append(index)
        silent = sides.pop("", [])
        if len(sides) > 1:
            parts = ([group[i] for i in sorted(side + silent)] for side in sides.values())
            return [piece for part in parts for piece in _split(part)]
    return [group]


def _describe(project: Project, members: tuple[Requirement, ...], groups: list[_Group]) -> Twins:
    first = groups[0][0][1]
    if first.key.startswith("provided "):
        labels = dict.fromkeys(x[0][1].label for x in groups if x[0][1].key.startswith("provided "))
        reason = f"each resolves to {listing(labels, 3)}"
    else:
        reason = f"each is a spelling of {first.label}"
    for part in "caller", "callee":
        names = {fold(x.text("interface", part)): x.text("interface", part) for x in members}
        if len(names) > 1:
            reason += f", and {' and '.join(map(one_line, names.values()))} are one {part}"
    keys = {near_key(project, member) for member in members}
    details = sorted({x for _, sense in groups[0] for x in sense.details.items() if x[1]})
    key = repr((*meanings(project).ends(members[0]), first.key, details))
    return Twins(members, reason, keys.pop() if len(keys) == 1 else key)


def _exact(contract: Requirement) -> tuple[str, ...]:
    return tuple(fold(contract.text("interface", x)) for x in ("caller", "callee", "signature"))
