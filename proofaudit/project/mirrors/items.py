"""The rows for the requirements and contracts that the old side implements."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold
from proofaudit.project.code.links import code_links
from proofaudit.project.components import components
from proofaudit.project.contracts.components import is_contract, live_contracts, parties
from proofaudit.project.mirrors.rows import Counterpart, LedgerRow, PortState
from proofaudit.project.mirrors.sides import MirrorSide
from proofaudit.readers.mirrors.decisions import MirrorDecision


def item_rows(
    old: MirrorSide,
    new: MirrorSide,
    code: Sequence[LedgerRow],
    decisions: Mapping[str, MirrorDecision],
) -> Iterator[LedgerRow]:
    """Only the new side's own marker ports one, or its own contract for the same call."""
    before, after = _implemented(old), _implemented(new)
    served = {_call(new, x): x for x in _served(new)}
    ids = dict.fromkeys([*before, *(contract.id for contract in _served(old))])
    mirrors = {row.old: row.new for row in code}
    for item in (x for x in old.home.live if x.id in ids):
        links = after.get(item.id, ())
        found = {x.target: Counterpart(x.target, new.locate(x.path, x.line)) for x in links}
        if is_contract(item) and (heir := served.get(_call(old, item))):
            found[heir.id] = Counterpart(heir.id, new.locate(heir.path, 1))
        decision = decisions.get(item.id)
        state = PortState.PORTED if found else PortState.UNPORTED
        if decision and decision.verdict == "dropped":
            state, found = PortState.DROPPED, {}
        homes = (x.name for link in before.get(item.id, ()) for x in mirrors.get(link.target, ()))
        yield LedgerRow(
            item.id,
            "contract" if is_contract(item) else "requirement",
            old.locate(item.path, 1),
            state,
            tuple(found.values()),
            "marker" if found else None,
            decision,
            candidates=tuple(dict.fromkeys(homes)) if state is PortState.UNPORTED else (),
        )


def _implemented(side: MirrorSide) -> dict[str, list[CodeLink]]:
    found, owner_of = defaultdict(list), components(side.home).owner
    for link in code_links(side.home).all(Role.IMPLEMENTS) if side.home.requirements else ():
        if (owner := owner_of(link.path)) and owner.name == side.component:
            found[link.requirement].append(link)
    return found


def _served(side: MirrorSide) -> list[Requirement]:
    return [x for x in live_contracts(side.home) if parties(side.home, x)[1] == side.component]


def _call(side: MirrorSide, contract: Requirement) -> tuple[str, str]:
    return fold(parties(side.home, contract)[0]), fold(contract.text("interface", "signature"))
