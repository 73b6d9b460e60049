"""Who depends on an operation: contracts, call sites, owners and witnesses."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from proofaudit.model.contracts.api_change import ApiChange, Compatibility
from proofaudit.model.contracts.operation import Operation, read_signature
from proofaudit.model.contracts.operation_lists import read_operations
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold, listing, one_line
from proofaudit.project.changes.api_bases import ApiBase
from proofaudit.project.changes.reviews import review_in_force
from proofaudit.project.changes.staleness import api_drift
from proofaudit.project.changes.suspects import fingerprint_of
from proofaudit.project.compatibility.misnamed import MisnamedUse, misnamed_uses
from proofaudit.project.compatibility.offers import covered, offers
from proofaudit.project.compatibility.policy import excuse_under, terms_of, verdict_under
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.components import parties
from proofaudit.project.contracts.witnesses import witnesses
from proofaudit.project.project import Project

_Sites = dict[tuple[str, Operation], dict[str, dict[Location, None]]]
"""By provider and operation, and then by the other party."""


@dataclass(frozen=True, slots=True)
class Consumer:
    contract: str
    """Empty for a caller that has none."""
    caller: str
    """The party that does not describe the operation. For an event, it may be the subscriber."""
    verdict: Compatibility
    """Under its contract's policy."""
    sites: tuple[Location, ...] = ()
    owner: str = ""
    witnesses: tuple[str, ...] = ()
    accepted: str = ""
    """Why a break is no fault here."""
    knows_it_as: str = ""
    """Its callee, if that is no name of the provider."""

    def __str__(self) -> str:
        if not self.contract:
            return f"{self.caller} (no contract)"
        return f"{self.contract} ({self.caller})" if self.caller else self.contract

    @property
    def in_full(self) -> str:
        facts = {
            "knows the provider as": self.knows_it_as,
            "owner": self.owner,
            "calls at": listing(map(str, self.sites)),
            "witnessed by": listing(self.witnesses),
            "accepted:": self.accepted,
        }
        return "; ".join([str(self), *(f"{label} {x}" for label, x in facts.items() if x)])


class ConsumerFinder:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._sites: dict[int, _Sites] = {}
        self._misnamed: dict[tuple[int, str], dict[Operation, list[MisnamedUse]]] = {}
        self._acceptance = functools.cache(self._acceptance_of)

    def of(
        self,
        base: ApiBase,
        provider: str,
        operation: Operation,
        contracts: Sequence[Requirement],
        change: ApiChange,
        *,
        with_strangers: bool,
    ) -> tuple[Consumer, ...]:
        """`with_strangers` adds the callers that have no contract."""
        sites = self._calls(base).get((provider, operation), {})
        found = []
        for contract in contracts:
            caller, callee = parties(self._project, contract)
            other = caller if callee == provider else callee
            consumer = self._holder_of(contract, other, base, change)
            accepted = consumer.accepted or self._acceptance(contract.id)
            found.append(replace(consumer, sites=tuple(sites.get(other, ())), accepted=accepted))
        if with_strangers and change.verdict is not Compatibility.COMPATIBLE:
            found += self._by_other_names(base, provider, operation, change)
        known = {fold(consumer.caller) for consumer in found if not consumer.knows_it_as}
        strangers = (name for name in sites if with_strangers and fold(name) not in known)
        return (*found, *(Consumer("", x, change.verdict, tuple(sites[x])) for x in strangers))

    def _holder_of(
        self, contract: Requirement, caller: str, base: ApiBase, change: ApiChange
    ) -> Consumer:
        now = terms_of(contract)
        then = base.terms.get(contract.id, now)
        return Consumer(
            *(contract.id, caller, verdict_under(change, then, now)),
            owner=one_line(contract.text("interface", "owner")),
            witnesses=tuple(link.target for link in witnesses(self._project, contract)),
            accepted=excuse_under(then, now),
        )

    def _by_other_names(
        self, base: ApiBase, provider: str, operation: Operation, change: ApiChange
    ) -> Iterator[Consumer]:
        """Their reviews hold nothing of this provider, and so accept nothing."""
        if (key := (id(base), provider)) not in self._misnamed:
            self._misnamed[key] = misnamed_uses(self._project, provider, base.offers[provider])
        for use in self._misnamed[key].get(operation, ()):
            holders = [self._holder_of(x, use.caller, base, change) for x in use.contracts]
            for x in holders or [Consumer("", use.caller, change.verdict)]:
                verdict = x.verdict if use.is_sure else Compatibility.UNDECIDED
                yield replace(x, verdict=verdict, sites=tuple(use.sites), knows_it_as=use.callee)

    def called(self, base: ApiBase, provider: str) -> list[Operation]:
        return [operation for name, operation in self._calls(base) if name == provider]

    def is_vague(self, contract: Requirement) -> bool:
        """Its signature is prose, so it may be about any operation of its callee."""
        is_prose = not read_operations(contract.text("interface", "signature"))
        return is_prose and not covered(self._project, contract, offers(self._project))

    def _acceptance_of(self, identifier: str) -> str:
        """A review accepts what was there when it was made, and nothing later."""
        review = review_in_force(self._project, identifier)
        if not (review and review.interface and review.interface.accepts_breaks):
            return ""
        is_same_text = review.subject.fingerprint == fingerprint_of(self._project, identifier)
        contract = self._project.items[identifier]
        if not is_same_text or api_drift(self._project, contract, review.interface):
            return ""
        made = review.decision
        return f"{made.by} accepted it on {made.at[:10]}: {one_line(made.reason)}"

    def _calls(self, base: ApiBase) -> _Sites:
        if id(base) not in self._sites:
            found: _Sites = defaultdict(lambda: defaultdict(dict))
            for boundary in (*survey(self._project).boundaries, *base.calls):
                ends = boundary.callee, boundary.caller
                for provider, other in (x for x in (ends, ends[::-1]) if x[0] in base.offers):
                    for site in boundary.sites:
                        reading = read_signature(site.operation or "")
                        if reading and (
                            other == boundary.caller or reading.operation.kind == "event"
                        ):
                            for operation in base.offers[provider].catalog.find(reading.operation):
                                found[provider, operation][other][site.location] = None
            self._sites[id(base)] = found
        return self._sites[id(base)]
