"""The boundaries between components, as their code and `traces.components` show them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from proofaudit.model.contracts.boundary import Boundary, Site, Unfollowed
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import listing
from proofaudit.project.contracts.components import components, parties
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.contracts.finders.sources import production_code
from proofaudit.project.project import Project, fact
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
    fully_seen: frozenset[str] = frozenset()
    """The components whose code was all read and followed, so that a call not found is not made."""

    @property
    def is_blind(self) -> bool:
        """There was nothing to look at, so that having no boundary means nothing."""
        return not self.files_read and not self.boundaries


@fact
def survey(project: Project) -> Survey:
    code, known = production_code(project), components(project)
    sweeps = [Sweep(faults=known.faults, unfollowed=list(code.unread)), _traced(project)]
    if code.owners:
        finders = members("proofaudit.project.contracts.finders", BoundaryFinder)
        sweeps += (finder.sweep(project) for finder in finders)
    faults = {str(fault): fault for sweep in sweeps for fault in sweep.faults}
    unfollowed = sorted(
        {spot for sweep in sweeps for spot in sweep.unfollowed},
        key=lambda spot: (spot.location.path, spot.location.line, str(spot)),
    )
    read = {path for sweep in sweeps for path in sweep.read}
    in_doubt = {spot.component for spot in unfollowed} | {
        known.owners[path].name for path in (*dict(code.left_out), *(code.owners.keys() - read))
    }
    seen = set() if faults else {code.owners[path].name for path in read} - in_doubt
    gaps: defaultdict[str, list[str]] = defaultdict(list)
    for spot in unfollowed:
        gaps[spot.cause[0].upper() + spot.cause[1:]].append(str(project.locate(spot.location)))
    for path, reason in code.left_out:
        gaps[f"Not examined, as it {reason}"].append(path)
    return Survey(
        _boundaries(project, (crossing for sweep in sweeps for crossing in sweep.crossings)),
        len(read),
        tuple(faults.values()),
        tuple(f"{what}: {listing(dict.fromkeys(which))}" for what, which in gaps.items()),
        tuple(unfollowed),
        frozenset(seen),
    )


def _boundaries(project: Project, crossings: Iterable[Crossing]) -> tuple[Boundary, ...]:
    names: dict[tuple[str, str], tuple[str, str]] = {}
    sites: defaultdict[tuple[str, str], list[Site]] = defaultdict(list)
    for caller, callee, site in crossings:
        pair = components(project).pair(caller, callee)
        if pair[0] != pair[1]:
            names.setdefault(pair, (caller, callee))
            sites[pair].append(site)
    return tuple(
        Boundary(*names[pair], tuple(dict.fromkeys(sorted(sites[pair], key=_position))))
        for pair in sorted(sites)
    )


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
