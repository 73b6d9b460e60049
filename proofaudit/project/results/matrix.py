"""The traceability matrix: each requirement with its parents, code, tests and their results."""

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from proofaudit.model.code import CodeLink, Outcome, Role
from proofaudit.model.requirement import LinkKind, Requirement
from proofaudit.project.code.coverage import Covered, covered_from
from proofaudit.project.code.links import code_links, one_for_each_target
from proofaudit.project.code.old_sides import counted_links
from proofaudit.project.project import Project, fact
from proofaudit.project.results.link_results import link_results


class Row(Struct, frozen=True):
    requirement: Requirement
    satisfies: tuple[str, ...]
    """As `traces.satisfies` names them; `parent` is not included."""
    implemented_by: tuple[CodeLink, ...]
    verified_by: tuple[CodeLink, ...]
    documented_by: tuple[CodeLink, ...]
    outcome: Outcome | None
    """The worst of its own tests; None with no tests or no report."""
    other_parents: tuple[str, ...]
    """Those that are its parents in some other way than `traces.satisfies`."""


# Implements: SW-REQ-110
@fact
def matrix(project: Project) -> tuple[Row, ...]:
    """A row for every requirement, terminal ones too, with one link for each symbol or file."""
    links, results = code_links(project), link_results(project)
    rows = []
    for identifier, requirement in project.requirements.items():
        code, tests, documents = (
            tuple(one_for_each_target(links.of(identifier, role)))
            for role in (Role.IMPLEMENTS, Role.VERIFIES, Role.DOCUMENTS)
        )
        above = dict.fromkeys(x.target for x in requirement.links if x.kind is LinkKind.SATISFIES)
        outcome = results.outcome(tests) if results.reports else None
        others = tuple(x for x in project.parents(identifier) if x not in above)
        rows.append(Row(requirement, tuple(above), code, tests, documents, outcome, others))
    return tuple(rows)


@fact
def passing(project: Project) -> dict[str, Covered] | None:
    """Like `Coverage.verified`, but every test must have passed. None with no report."""
    if not link_results(project).reports:
        return None
    tests = defaultdict(list)
    for link in counted_links(project, Role.VERIFIES):
        tests[link.requirement].append(link)
    outcome_of = link_results(project).outcome
    outcomes = {x: outcome for x in tests if (outcome := outcome_of(one_for_each_target(tests[x])))}
    passed = {identifier for identifier, outcome in outcomes.items() if outcome is Outcome.PASSED}
    return covered_from(project, Role.VERIFIES, passed, outcomes.keys() - passed, _passing_there)


def _passing_there(other: Project) -> Mapping[str, Covered]:
    """With no report, no test of another repository is known to pass."""
    return passing(other) or covered_from(other, Role.VERIFIES, ())
