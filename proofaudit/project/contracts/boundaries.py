"""The boundaries between components, as their code and `traces.components` show them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from proofaudit.model.contracts.boundary import Boundary, Site
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import listing
from proofaudit.project.contracts.components import components, parties
from proofaudit.project.project import Project, fact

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
    """Sentences on what is out of reach, such as other languages."""

    @property
    def is_blind(self) -> bool:
        """There was nothing to look at, so that having no boundary means nothing."""
        return not self.files_read and not self.boundaries


@fact
def survey(project: Project) -> Survey:
    found: list[tuple[str, str, Site]] = []
    gaps: defaultdict[str, list[str]] = defaultdict(list)
    faults: list[InputError] = []
    files_read = 0
    if any(component.paths for component in project.config.components):
        # The resolvers are slow to import, and most audits have no use for them.
        from proofaudit.project.contracts.code_boundaries import CodeScan

        scan = CodeScan(project)
        files_read = scan.run()
        found, gaps, faults = scan.sites, scan.gaps, scan.faults
    names: dict[tuple[str, str], tuple[str, str]] = {}
    sites: defaultdict[tuple[str, str], list[Site]] = defaultdict(list)
    for caller, callee, site in (*found, *_traced(project, gaps)):
        pair = components(project).pair(caller, callee)
        if pair[0] != pair[1]:
            names.setdefault(pair, (caller, callee))
            sites[pair].append(site)
    boundaries = (
        Boundary(*names[pair], tuple(dict.fromkeys(sorted(sites[pair], key=_position))))
        for pair in sorted(sites)
    )
    sentences = (f"{what}: {listing(dict.fromkeys(which))}" for what, which in gaps.items())
    distinct = {str(fault): fault for fault in faults}
    return Survey(tuple(boundaries), files_read, tuple(distinct.values()), tuple(sentences))


def _traced(project: Project, gaps: defaultdict[str, list[str]]) -> Iterator[tuple[str, str, Site]]:
    known = components(project)
    for requirement in project.live:
        if not (others := requirement.texts("traces", "components")):
            continue
        if not (owner := known.name(requirement.text("component"))):
            gaps["`traces.components` needs a `component` in"].append(requirement.id)
            continue
        # A contract that its callee owns does not say that the callee calls back.
        backwards = known.pair(*parties(project, requirement))[::-1]
        site = Site(requirement.at("traces", "components"), "trace", requirement.id)
        for other in others:
            if known.pair(owner, other) != backwards:
                yield owner, known.name(other), site


def _position(site: Site) -> tuple[str, int, str]:
    return site.location.path, site.location.line, str(site)
