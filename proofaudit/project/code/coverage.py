"""Which live requirements are implemented and verified, themselves or through their children."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.signoff import VerificationState
from proofaudit.project.code.extra_links import holds_test
from proofaudit.project.code.links import code_links
from proofaudit.project.code.old_sides import counted_links
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import origin_of
from proofaudit.project.verifications import needs_test, unknown_methods, verifications

_NOT_NEEDED = {Role.IMPLEMENTS: ("assumption", "constraint"), Role.VERIFIES: ("assumption",)}


class Covered(StrEnum):
    DIRECTLY = "directly"
    THROUGH_CHILDREN = "through_children"
    NOT_NEEDED = "not_needed"
    MISSING = "missing"


@dataclass(frozen=True, slots=True)
class Tally:
    covered: int
    needed: int

    @property
    def percent(self) -> float:
        """Rounded down, so that a gap never shows as 100."""
        return 1000 * self.covered // self.needed / 10 if self.needed else 100.0


@dataclass(frozen=True, slots=True)
class Group:
    name: str
    requirements: tuple[str, ...]
    implemented: Tally
    verified: Tally


@dataclass(frozen=True, slots=True)
class Coverage:
    """Of live requirements only."""

    implemented: Mapping[str, Covered]
    verified: Mapping[str, Covered]
    children: Mapping[str, Sequence[str]]
    total: Group
    by_level: tuple[Group, ...]
    """Named by spec type, in the order of proof.yaml."""
    by_component: tuple[Group, ...]


# Implements: SW-REQ-106
@fact
def coverage(project: Project) -> Coverage:
    implemented, verified = (
        covered_from(project, role, {x.requirement for x in counted_links(project, role)})
        for role in (Role.IMPLEMENTS, Role.VERIFIES)
    )

    def group(name: str, ids: Sequence[str]) -> Group:
        return Group(name, tuple(ids), tally(implemented, ids), tally(verified, ids))

    def groups(name_of: Callable[[Requirement], str]) -> dict[str, Group]:
        members = defaultdict(list)
        for requirement in project.live:
            members[name_of(requirement)].append(requirement.id)
        return {name: group(name, members[name]) for name in sorted(members)}

    levels = groups(lambda requirement: requirement.spec.type)
    order = dict.fromkeys([*(spec.type for spec in project.config.specs), *levels])
    return Coverage(
        implemented,
        verified,
        {
            r.id: [x for x in project.trace.live_children(r.id) if x in verified]
            for r in project.live
        },
        group("total", list(verified)),
        tuple(levels[name] for name in order if name in levels),
        tuple(groups(lambda requirement: requirement.text("component").strip()).values()),
    )


def verified_without_tests(project: Project) -> list[str]:
    """Live requirements that only `verified_by_extra` verifies, with no test among its targets."""
    found, states = code_links(project), coverage(project).verified
    known: dict[str, bool] = {}

    def is_test(link: CodeLink) -> bool:
        if link.entry and link.target not in known:
            known[link.target] = holds_test(project, link)
        return not link.entry or link.is_foreign or known[link.target]

    return [
        identifier
        for identifier, state in states.items()
        if state is Covered.DIRECTLY
        and needs_test(project, identifier)
        and not any(map(is_test, found.of(identifier, Role.VERIFIES)))
    ]


def covered_from(
    project: Project,
    role: Role,
    linked: Collection[str],
    barred: Collection[str] = (),
    states_in: Callable[[Project], Mapping[str, Covered]] | None = None,
) -> dict[str, Covered]:
    """`states_in` gives the same for another repository, if that is not its `coverage`."""
    if role is Role.VERIFIES and (verifications(project) or unknown_methods(project)):
        linked, barred = _with_verdicts(project, linked, barred)
    states = {
        r.id: Covered.NOT_NEEDED
        if r.req_type in _NOT_NEEDED[role]
        or not r.is_normative
        or not project.config.vocabulary.needs_coverage(r.type)
        else Covered.DIRECTLY
        if r.id in linked
        else Covered.MISSING
        for r in project.live
    }
    theirs = {}
    for identifier in project.trace.live_descendants(list(states)) if project.other_items else ():
        if origin := origin_of(project, identifier):
            there, own = origin[0].project, origin[1]
            state = (states_in(there) if states_in else _states(there, role))[own]
            is_met_here = state is Covered.MISSING and identifier in linked
            theirs[identifier] = Covered.DIRECTLY if is_met_here else state
    ignored = {x for x, state in (states | theirs).items() if state is Covered.NOT_NEEDED}
    held = {x for x, state in (states | theirs).items() if state is not Covered.MISSING} - ignored
    above = project.trace.rolled_up(held - (theirs.keys() & barred), ignored, barred)
    return states | dict.fromkeys(above & states.keys(), Covered.THROUGH_CHILDREN)


def _states(project: Project, role: Role) -> Mapping[str, Covered]:
    return coverage(project).verified if role is Role.VERIFIES else coverage(project).implemented


def _with_verdicts(
    project: Project, tested: Collection[str], barred: Collection[str]
) -> tuple[set[str], set[str]]:
    """Every method that a requirement names must hold. It needs a test only if it names one."""
    verdicts = verifications(project)
    unmet = {
        x for x in verdicts if any(v.state is not VerificationState.PASSED for v in verdicts[x])
    }
    unmet.update(unknown_methods(project))
    enough = (x for x in verdicts if not needs_test(project, x))
    return {*tested, *enough} - {*barred, *unmet}, {*barred, *unmet}


def tally(states: Mapping[str, Covered], ids: Sequence[str]) -> Tally:
    needed = [states[x] for x in ids if states[x] is not Covered.NOT_NEEDED]
    return Tally(len(needed) - needed.count(Covered.MISSING), len(needed))
