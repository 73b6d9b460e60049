"""The rows for the requirements and contracts that the old side implements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold
from proofaudit.project.code.links import code_links
from proofaudit.project.components import components
from proofaudit.project.contracts.components import all_contracts, is_contract, parties
from proofaudit.project.mirrors.rows import Counterpart, LedgerRow, PortState
from proofaudit.project.mirrors.sides import MirrorSide
from proofaudit.project.project import Project
from proofaudit.readers.mirrors.decisions import MirrorDecision


def item_rows(
    project: Project,
    old: MirrorSide,
    new: MirrorSide,
    code: Sequence[LedgerRow],
    decisions: Mapping[str, MirrorDecision],
) -> Iterator[LedgerRow]:
    """Only the new side's own marker ports one, or its own contract for the same call."""
    before, after = _implemented(project, old), _implemented(project, new)
    served = {_call(project, x): x for x in _served(project, new)}
    ids = dict.fromkeys([*before, *(contract.id for contract in _served(project, old))])
    mirrors = {row.old: row.new for row in code}
    for item in (x for x in project.items.values() if x.id in ids and x.is_live):
        links = after.get(item.id, ())
        found = {x.target: Counterpart(x.target, new.locate(x.path, x.line)) for x in links}
        if is_contract(item) and (heir := served.get(_call(project, item))):
            found[heir.id] = Counterpart(heir.id, Location(heir.path))
        decision = decisions.get(item.id)
        state = PortState.PORTED if found else PortState.UNPORTED
        if decision and decision.verdict == "dropped":
            state, found = PortState.DROPPED, {}
        homes = (x.name for link in before.get(item.id, ()) for x in mirrors.get(link.target, ()))
        yield LedgerRow(
            item.id,
            "contract" if is_contract(item) else "requirement",
            Location(item.path),
            state,
            tuple(found.values()),
            "marker" if found else None,
            decision,
            candidates=tuple(dict.fromkeys(homes)) if state is PortState.UNPORTED else (),
        )


def _implemented(project: Project, side: MirrorSide) -> dict[str, list[CodeLink]]:
    """By the id that an item has in `project`, with the paths that its code has in `side.home`."""
    found: defaultdict[str, list[CodeLink]] = defaultdict(list)
    if not project.items:
        return found
    links, owner_of = code_links(project), components(side.home).owner
    for identifier in dict.fromkeys((*links.by_requirement, *links.elsewhere)):
        for link in links.of(identifier, Role.IMPLEMENTS):
            holder, path = project.holder_of(link.path)
            if holder is side.home and (owner := owner_of(path)) and owner.name == side.component:
                found[identifier].append(replace(link, path=path))
    return found


def _served(project: Project, side: MirrorSide) -> list[Requirement]:
    return [x for x in all_contracts(project) if parties(project, x)[1] == side.party]


def _call(project: Project, contract: Requirement) -> tuple[str, str]:
    return fold(parties(project, contract)[0]), fold(contract.text("interface", "signature"))
