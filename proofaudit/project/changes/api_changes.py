"""Each change to an API since a base, with the consumers that it reaches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from msgspec import Struct

from proofaudit.model.contracts.api_change import ApiChange, Compatibility
from proofaudit.model.contracts.operation import Operation
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import listing
from proofaudit.project.changes.api_bases import ApiBase, base_at, base_of_review, comparer
from proofaudit.project.changes.consumers import Consumer, ConsumerFinder
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.compatibility.excerpt import unread_shapes
from proofaudit.project.compatibility.offers import Offered, covered, offers
from proofaudit.project.compatibility.walk import change
from proofaudit.project.contracts.apis import providers
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.components import (
    all_contracts,
    bordering_contracts,
    components,
    parties,
)
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import (
    is_at_home,
    origin_of,
    others,
    repositories,
    unpinned_providers,
)
from proofaudit.project.snapshot import require_git


@dataclass(frozen=True, slots=True)
class OperationChange:
    component: str
    operation: Operation
    change: ApiChange
    since: str
    consumers: tuple[Consumer, ...]
    in_doubt: tuple[str, ...] = ()
    """The contracts on its component whose signatures name no operation."""
    place: Location | None = None
    """Where it is today, if its file is still there."""

    @property
    def verdict(self) -> Compatibility:
        verdicts = (self.change.verdict, *(consumer.verdict for consumer in self.consumers))
        return min(verdicts, key=lambda verdict: verdict.rank)


class ApiChanges(Struct):
    changes: list[OperationChange] = []
    """The worst first."""
    commit: str | None = None
    compared: set[tuple[str, str]] = set()
    """Each component and operation that had a base."""
    without_base: list[str] = []
    """The contracts on an operation that has no earlier version to be compared with."""
    unreadable: dict[str, InputError] = {}
    """API files that cannot be read now."""
    unseen: dict[str, Location] = {}
    """Sentences on what else could not be compared, each with its place."""
    unpinned: set[str] = set()
    """Those of `unseen` that are about a repository whose earlier commit is not known."""


# Implements: SW-REQ-682
def api_changes(project: Project, revision: str | None, *, with_reviews: bool = True) -> ApiChanges:
    """Since the commit where HEAD left `revision`, and since each contract's last review."""
    found = ApiChanges()
    contracts = bordering_contracts(project) if components(project).all else []
    bases: list[tuple[ApiBase, Sequence[Requirement], bool]] = []
    if revision is not None:
        found.commit = require_git(project, "A comparison with a revision").merge_base(revision)
        if components(project).all:
            then = base_at(project, found.commit, revision)
            bases.append((then, [*contracts, *_left_behind(project, then)], True))
    for contract in contracts if with_reviews else ():
        if base := base_of_review(project, contract):
            bases.append((base, [contract], False))
        elif fault := _unread_review(project, contract):
            text = f"{contract.id} cannot be compared with its review: {fault}"
            found.unseen[text] = Location(fault.path, fault.line or 1)
        elif revision is None and _is_described(project, contract):
            found.without_base.append(contract.id)
    if bases and bases[0][0].unpinned:
        reviewed = {theirs[0].id for _, theirs, is_whole in bases if not is_whole}
        _note_unpinned(project, bases[0][0], contracts, reviewed, found)
    merged: dict[object, OperationChange] = {}
    finder, reached = ConsumerFinder(project), list[Offered]()
    for base, theirs, is_whole in bases:
        for entry in _changes(project, finder, base, theirs, is_whole, found, reached):
            if entry.component not in base.at_home and not _is_ours(project, entry):
                continue
            key = (entry.component, str(entry.operation), entry.operation.bases, str(entry.change))
            first = merged.setdefault(key, entry)
            consumers = {(x.contract, x.caller): x for x in (*entry.consumers, *first.consumers)}
            merged[key] = replace(first, consumers=tuple(consumers[x] for x in sorted(consumers)))
    found.changes = sorted(
        merged.values(), key=lambda x: (x.verdict.rank, x.component, str(x.operation))
    )
    _note_unread(found, reached)
    return found


# Implements: SW-REQ-863
def _note_unpinned(
    project: Project,
    base: ApiBase,
    contracts: Sequence[Requirement],
    reviewed: set[str],
    found: ApiChanges,
) -> None:
    """Whoever here uses an API that would only be compared with itself."""
    users: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for contract in (x for x in contracts if x.id not in reviewed):
        for name in base.unpinned.keys() & covered(project, contract, offers(project)):
            users[base.unpinned[name]][contract.id] = None
    pairs = {parties(project, contract) for contract in contracts}
    for x in survey(project).boundaries:
        is_ours = x.callee in base.unpinned and is_at_home(project, x.caller)
        is_call = any(site.kind in ("http", "rpc") for site in x.sites)
        if is_ours and is_call and (x.caller, x.callee) not in pairs:
            users[base.unpinned[x.callee]][f"{x.caller} (no contract)"] = None
    for name, own in sorted(users.items()):
        text = (
            f"the repository {name} is not pinned at {base.label}, "
            f"so a change to its APIs may be missed for {listing(own)}"
        )
        other = repositories(project).present.get(name)
        found.unseen[text] = other.entry if other else Location(project.config.path)
        found.unpinned.add(text)


def _left_behind(project: Project, base: ApiBase) -> list[Requirement]:
    """Other repositories' contracts on a component that the project has dropped or renamed."""
    gone = {name for name in base.at_home if not is_at_home(project, name)}
    known = set(bordering_contracts(project))
    theirs = (x for x in all_contracts(project) if x not in known) if gone else ()
    return [x for x in theirs if gone.intersection(parties(project, x))]


def _is_ours(project: Project, entry: OperationChange) -> bool:
    """Of the changes to another repository's API, only those that reach someone here are."""
    is_theirs = others(project) and components(project).named(entry.component)
    if not is_theirs or is_at_home(project, entry.component):
        return True
    return bool(entry.consumers or entry.in_doubt)


def _unread_review(project: Project, contract: Requirement) -> InputError | None:
    """Of a contract in another repository. The project's own records have their own checks."""
    origin = origin_of(project, contract.id)
    bad = origin and reviews(origin[0].project).fault_of(origin[1])
    return origin[0].fault(InputError(bad.path, bad.line, bad.cause)) if origin and bad else None


def _is_described(project: Project, contract: Requirement) -> bool:
    provided = {provider.name for provider in providers(project)}
    is_near = not provided.isdisjoint(parties(project, contract))
    return is_near and bool(covered(project, contract, offers(project)))


def _changes(
    project: Project,
    finder: ConsumerFinder,
    base: ApiBase,
    contracts: Sequence[Requirement],
    is_whole: bool,
    found: ApiChanges,
    reached: list[Offered],
) -> Iterator[OperationChange]:
    """With `is_whole`, the base has all operations, and not only those of `contracts`."""
    on: defaultdict[tuple[str, Operation], list[Requirement]] = defaultdict(list)
    in_doubt: defaultdict[str, list[str]] = defaultdict(list)
    for contract in contracts:
        then = covered(project, contract, base.offers)
        for name, operations in then.items():
            for offered in operations:
                on[name, offered.operation].append(contract)
        if is_whole and not then and finder.is_vague(contract):
            in_doubt[parties(project, contract)[1]].append(contract.id)
    for name, offer in base.offers.items():
        # An earlier commit beside today's checkout would have every break, and excuse it as known.
        if name in unpinned_providers(project):
            continue
        now, compare = offers(project).get(name), comparer(project, name)
        for fault in offer.faults:
            text = f"{name} cannot be compared with {base.label}: {fault}"
            found.unseen[text] = Location(project.config.path)
        if now and now.faults:
            found.unreadable |= {str(fault): fault for fault in now.faults}
            continue
        named = [operation for provider, operation in on if provider == name]
        if is_whole and not all(map(compare.heir, offer.offered.values())):
            named += finder.called(base, name)
        # Consumers may use one method of a route for any, or one topic of many.
        for operation in dict.fromkeys((*(offer.offered if is_whole else ()), *named)):
            old = offer.narrowed_to(operation)
            theirs = on.get((name, operation), [])
            found.compared.add((name, str(operation)))
            heir = compare.heir(old)
            reached += [heir] if heir and theirs else []
            gone = change("operation-undescribed", "", f"{name} no longer lists any API", None)
            for x in compare.changes(old) if now or not old.api else [gone]:
                consumers = finder.of(base, name, operation, theirs, x, with_strangers=is_whole)
                doubted = tuple(in_doubt[name]) if x.verdict is not Compatibility.COMPATIBLE else ()
                place = x.at or _place_of(project, heir or old)
                yield OperationChange(name, operation, x, base.label, consumers, doubted, place)
    for name, now in offers(project).items() if is_whole else ():
        before = base.offers[name].offered.values() if name in base.offers else ()
        for operation, x in comparer(project, name).additions(before, now.offered.values()):
            yield OperationChange(name, operation, x, base.label, (), place=x.at)


def _place_of(project: Project, offered: Offered) -> Location | None:
    path, line = offered.operation.path, offered.operation.line
    is_current = any(offered.operation in offer.offered for offer in offers(project).values())
    return Location(path, line if is_current else 1) if (project.root / path).is_file() else None


def _note_unread(found: ApiChanges, reached: list[Offered]) -> None:
    for api in {id(x.api): x.api for x in reached if x.api}.values():
        for shape in unread_shapes(api, (x.shape for x in reached if x.api is api)):
            place = shape.at or Location(api.endpoints[0].operation.path)
            found.unseen[f"a change in {place.path} may be missed: {shape.unread}"] = place
