"""Contracts that are the same in all but spelling."""

import re
from collections import defaultdict
from collections.abc import Iterator

from proofaudit.model.contracts.signature_key import signature_key
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold
from proofaudit.project.contracts.components import components, live_contracts
from proofaudit.project.contracts.provided import resolve
from proofaudit.project.project import Project, fact

# Soft hyphens and zero-width marks, which come along with pasted text.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")


@fact
def comparable_contracts(project: Project) -> list[Requirement]:
    return [
        contract
        for contract in live_contracts(project)
        if all(contract.text("interface", part).strip() for part in ("callee", "signature"))
    ]


# Implements: SW-REQ-204
@fact
def near_duplicates(project: Project) -> list[list[Requirement]]:
    """Groups with one member for each spelling, so that exact twins count once."""
    pair = components(project).pair
    between = defaultdict(list)
    for contract in comparable_contracts(project):
        between[pair(*_as_seen(contract)[:2])].append(contract)
    buckets = defaultdict(list)
    for contracts in between.values():
        for contract in contracts if len(contracts) > 1 else ():
            buckets[near_key(project, contract)].append(contract)
    groups = []
    for bucket in buckets.values():
        for of_a_type in _split(bucket, "type"):
            for members in _split(of_a_type, "version"):
                spellings: dict[tuple[str, ...], Requirement] = {}
                for member in members:
                    spellings.setdefault(_exact(member), member)
                groups += [list(spellings.values())] if len(spellings) > 1 else []
    return groups


def near_key(project: Project, contract: Requirement) -> str:
    """The same for every spelling of a call."""
    signature = _INVISIBLE.sub("", contract.text("interface", "signature"))
    resolution = resolve(project, contract)
    if [x.kind for x in resolution.operations] == ["rpc"] and not resolution.missing:
        # An RPC cannot be overloaded, so its package and its messages add nothing to its name.
        signature = str(resolution.operations[0])
    return repr((*components(project).pair(*_as_seen(contract)[:2]), signature_key(signature)))


def _exact(contract: Requirement) -> tuple[str, ...]:
    return tuple(fold(contract.text("interface", x)) for x in ("caller", "callee", "signature"))


def _as_seen(contract: Requirement) -> tuple[str, ...]:
    return tuple(_INVISIBLE.sub("", part) for part in _exact(contract))


def _split(contracts: list[Requirement], key: str) -> Iterator[list[Requirement]]:
    """By the value of a key. One that leaves it out joins the others if they all agree."""
    groups = defaultdict(list)
    for contract in contracts:
        value = fold(contract.text("interface", key))
        groups[value.removeprefix("v") if key == "version" else value].append(contract)
    return iter(groups.values() if len(groups.keys() - {""}) > 1 else [contracts])
