"""Links to code, test results and coverage, as the page holds them."""

from typing import Any

from proofaudit.model.code import Role
from proofaudit.project.code.coverage import Group, Tally, coverage, tally
from proofaudit.project.code.links import code_links, one_for_each_target
from proofaudit.project.project import Project
from proofaudit.project.results.link_results import link_results
from proofaudit.project.results.matrix import matrix, passing
from proofaudit.reports.placed import clipped


def links(project: Project) -> dict[str, Any]:
    """By id and role: path, line and symbol."""
    found = code_links(project)
    return {
        identifier: {
            role: [
                (x.path, x.line, x.symbol) for x in one_for_each_target(found.of(identifier, role))
            ]
            for role in Role
        }
        for identifier in sorted(found.by_requirement)
    }


def results(project: Project) -> dict[str, Any]:
    """Apart from `links`, so that a broken test report costs only the results."""
    found = link_results(project)
    by_requirement = {
        row.requirement.id: {
            "outcome": row.outcome,
            "tests": {
                link.target: (found.of(link).outcome, clipped(found.of(link).reason))
                for link in row.verified_by
            },
        }
        for row in (matrix(project) if found.reports else ())
        if row.verified_by
    }
    passed, groups = passing(project), _groups(project)
    return {
        "reports": len(found.reports),
        "of": by_requirement,
        "passing": passed
        and {
            kind: [_share(tally(passed, group.requirements)) for group in members]
            for kind, members in groups.items()
        },
    }


def covered(project: Project) -> dict[str, Any]:
    found = coverage(project)
    tables = {kind: list(map(_group, members)) for kind, members in _groups(project).items()}
    return tables | {"of": {x: (found.implemented[x], found.verified[x]) for x in found.verified}}


def _groups(project: Project) -> dict[str, tuple[Group, ...]]:
    found = coverage(project)
    return {"total": (found.total,), "level": found.by_level, "component": found.by_component}


def _group(group: Group) -> dict[str, Any]:
    return {
        "name": group.name,
        "live": len(group.requirements),
        "implemented": _share(group.implemented),
        "verified": _share(group.verified),
    }


def _share(count: Tally) -> dict[str, float]:
    return {"covered": count.covered, "needed": count.needed, "percent": count.percent}
