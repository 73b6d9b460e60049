"""The boundaries between components, as their code and `traces.components` show them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from proofaudit.model.contracts.boundary import Boundary, Site, Unfollowed
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.project.contracts.code.sources import (
    has_production_code,
    production_code,
    unread_code,
)
from proofaudit.project.contracts.components import components, live_contracts, parties
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import is_at_home, others, repository_at, with_code
from proofaudit.readers.io.seams import members

HOW_TO_FIND_BOUNDARIES = (
    "no component has code that can be examined; give `project.components` their `paths`, "
    "or list `traces.components` in requirements"
)


@dataclass(frozen=True, slots=True)
class Survey:
    boundaries: tuple[Boundary, ...]
    files_read: int
    faults: tuple[InputError, ...]
    """What should have been read and could not be, so that boundaries may be missing."""
    unexamined: tuple[str, ...]
    """Sentences on what is out of reach: `unfollowed` by cause, and what is out of scope."""
    unfollowed: tuple[Unfollowed, ...] = ()
    left_out: tuple[str, ...] = ()
    """The sentences of `unexamined` on what the project keeps out of scope."""
    fully_seen: frozenset[str] = frozenset()
    """The components whose code was all read and followed, so that a call not found is not made."""
    crossings: tuple[Crossing, ...] = ()
    """All that were found, with those between two other repositories."""
    unfollowed_beyond: tuple[Unfollowed, ...] = ()
    """In other repositories."""

    @property
    def is_blind(self) -> bool:
        """There was nothing to look at, so that having no boundary means nothing."""
        return not self.files_read and not self.boundaries


@fact
def survey(project: Project) -> Survey:
    code, known = production_code(project), components(project)
    sweeps = [Sweep(faults=known.faults, unfollowed=list(unread_code(project))), _traced(project)]
    if has_production_code(project):
        finders = members("proofaudit.project.contracts.finders", BoundaryFinder)
        sweeps += (finder.sweep(project) for finder in finders)
    faults = {str(fault): fault for sweep in sweeps for fault in sweep.faults}
    spots = {spot for sweep in sweeps for spot in sweep.unfollowed}
    # Of two finders that meet one fault, one may know its line.
    spots -= {replace(x, location=Location(x.location.path)) for x in spots if x.location.line > 1}
    unfollowed = sorted(
        spots,
        key=lambda spot: (spot.location.path, spot.location.line, str(spot)),
    )
    # Code of another repository that cannot be followed is for its own audit to fail on.
    beyond = [spot for spot in unfollowed if repository_at(project, spot.location.path)]
    unfollowed = [spot for spot in unfollowed if not repository_at(project, spot.location.path)]
    read = {path for sweep in sweeps for path in sweep.read}
    in_doubt = {spot.component for spot in unfollowed} | {
        known.owners[path].name for path in (*dict(code.left_out), *(code.owners.keys() - read))
    }
    seen = set() if faults else {known.owners[path].name for path in read} - in_doubt
    left_out = _sentences((f"not examined, as it {why}", path) for path, why in code.left_out)
    left_out += _sentences((f"in another repository, {x.cause}", str(x.location)) for x in beyond)
    crossings = tuple(crossing for sweep in sweeps for crossing in sweep.crossings)
    return Survey(
        _boundaries(project, crossings),
        len(read) + sum(len(production_code(x.project).owners) for x, _ in with_code(project)),
        tuple(faults.values()),
        _sentences((x.cause, str(project.locate(x.location))) for x in unfollowed) + left_out,
        tuple(unfollowed),
        left_out,
        frozenset(seen),
        crossings,
        tuple(beyond),
    )


def _sentences(places: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """One for each cause."""
    grouped: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for cause, place in places:
        grouped[cause[0].upper() + cause[1:]][place] = None
    return tuple(f"{cause}: {listing(which)}" for cause, which in grouped.items())


def _boundaries(project: Project, crossings: Iterable[Crossing]) -> tuple[Boundary, ...]:
    names: dict[tuple[str, str], tuple[str, str]] = {}
    sites: defaultdict[tuple[str, str], list[Site]] = defaultdict(list)
    for caller, callee, site in crossings:
        pair = components(project).pair(caller, callee)
        if pair[0] != pair[1] and _is_ours(project, caller, callee):
            names.setdefault(pair, (caller, callee))
            sites[pair].append(site)
    return tuple(
        Boundary(*names[pair], tuple(dict.fromkeys(sorted(sites[pair], key=_position))))
        for pair in sorted(sites)
    )


def _is_ours(project: Project, caller: str, callee: str) -> bool:
    """A call between two other repositories is not, unless the project has a contract for them."""
    if not others(project) or components(project).pair(caller, callee) in _contracted(project):
        return True
    ends = (caller, callee)
    return any(is_at_home(project, x) or not components(project).named(x) for x in ends)


@fact
def _contracted(project: Project) -> set[tuple[str, str]]:
    return {components(project).pair(*parties(project, x)) for x in live_contracts(project)}


def _traced(project: Project) -> Sweep:
    known, found = components(project), Sweep()
    for requirement in project.live:
        if not (others := requirement.texts("traces", "components")):
            continue
        place = requirement.at("traces", "components")
        if not (owner := known.name(requirement.text("component"))):
            cause = "`traces.components` needs a `component`"
            found.unfollowed.append(Unfollowed("", place, cause, requirement.id))
            continue
        # A contract that its callee owns does not say that the callee calls back.
        backwards = known.pair(*parties(project, requirement))[::-1]
        found.crossings += (
            Crossing(owner, known.name(other), Site(place, "trace", requirement.id))
            for other in others
            if known.pair(owner, other) != backwards
        )
    return found


def _position(site: Site) -> tuple[str, int, str]:
    return site.location.path, site.location.line, str(site)
