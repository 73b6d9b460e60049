"""The matrix and coverage as text, Markdown and JSON."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from proofaudit.model.code import CodeLink, Outcome
from proofaudit.model.spelling import one_line
from proofaudit.project.code.coverage import Covered, Group, Tally, coverage, tally
from proofaudit.project.project import Project
from proofaudit.project.results.link_results import link_results
from proofaudit.project.results.matrix import Row, matrix, passing
from proofaudit.project.verifications import verifications
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping import markdown_text as md
from proofaudit.reports.escaping.plain_text import plain
from proofaudit.reports.views.signoffs import verification_json


def matrix_json(project: Project) -> dict[str, Any]:
    results = link_results(project)

    def place(link: CodeLink) -> dict[str, Any]:
        return {"path": link.path, "line": link.line, "symbol": link.symbol}

    def test(link: CodeLink) -> dict[str, Any]:
        return place(link) | ({"result": results.of(link).outcome} if results.reports else {})

    rows = [
        {
            "id": row.requirement.id,
            "status": row.requirement.status,
            "level": row.requirement.spec.type,
            "component": row.requirement.text("component"),
            "satisfies": row.satisfies,
            "other_parents": row.other_parents,
            "implemented_by": list(map(place, row.implemented_by)),
            "verified_by": list(map(test, row.verified_by)),
            "documented_by": list(map(place, row.documented_by)),
            "result": row.outcome,
            "verifications": list(
                map(verification_json, verifications(project).get(row.requirement.id, ()))
            ),
        }
        for row in matrix(project)
    ]
    return {"schema_version": 1, "test_reports": results.reports, "rows": rows}


def matrix_table(project: Project) -> str:
    """A requirement's links stand one below another, so that long names stay whole."""
    lines = []
    for row in matrix(project):
        head = [row.requirement.id, row.requirement.status, _words(row.outcome)]
        cells = zip(
            ("satisfies", "implemented by", "verified by"), _cells(project, row), strict=True
        )
        entries = [
            pair
            for label, items in cells
            if items
            for pair in zip_longest([label], items, fillvalue="")
        ]
        lines += columns([head])
        lines += (f"  {line}" for line in columns([(f"{label:<14}", x) for label, x in entries]))
    return "\n".join(lines) or "There are no requirements."


def matrix_markdown(project: Project) -> str:
    header = ["Requirement", "Status", "Satisfies", "Implemented by", "Verified by"]
    rows = []
    for row in matrix(project):
        cells = [[row.requirement.id], [row.requirement.status], *_cells(project, row)]
        rows.append([md.cell("\n".join(map(one_line, cell))) for cell in cells])
    return plain(f"# Traceability matrix\n\n{md.table(header, rows)}")


def _cells(project: Project, row: Row) -> list[Sequence[str]]:
    results = link_results(project)
    tests = [
        f"{link.target} ({_words(results.of(link).outcome)})" if results.reports else link.target
        for link in row.verified_by
    ]
    tests += map(str, verifications(project).get(row.requirement.id, ()))
    above = [*row.satisfies, *(f"{x} (parent)" for x in row.other_parents)]
    return [above, [link.target for link in row.implemented_by], tests]


def _words(outcome: Outcome | None) -> str:
    return (outcome or "").replace("_", " ")


def coverage_json(project: Project) -> dict[str, Any]:
    covered, passed = coverage(project), passing(project)

    def numbers(count: Tally | None) -> dict[str, Any] | None:
        if count is None:
            return None
        return {"covered": count.covered, "needed": count.needed, "percent": count.percent}

    def group(members: Group) -> dict[str, Any]:
        tallies = zip(
            ("implemented", "verified", "passed"), _tallies(project, members), strict=True
        )
        head = {"name": members.name, "requirements": len(members.requirements)}
        return head | {aspect: numbers(count) for aspect, count in tallies}

    return {
        "schema_version": 1,
        "total": group(covered.total),
        "levels": list(map(group, covered.by_level)),
        "components": list(map(group, covered.by_component)),
        "requirements": [
            {
                "id": identifier,
                "implemented": covered.implemented[identifier],
                "verified": covered.verified[identifier],
                "passed": passed[identifier] if passed else None,
            }
            for identifier in covered.total.requirements
        ],
    }


def coverage_table(project: Project) -> str:
    covered = coverage(project)
    aspects = ["IMPLEMENTED", "VERIFIED"] + ["PASSED"] * (passing(project) is not None)

    def line(members: Group) -> list[str]:
        counts = filter(None, _tallies(project, members))
        shares = (f"{x.covered}/{x.needed} {x.percent:g}%" if x.needed else "-" for x in counts)
        return [members.name or "(none)", str(len(members.requirements)), *shares]

    rows = [["LEVEL", "LIVE", *aspects], *map(line, (*covered.by_level, covered.total))]
    if any(members.name for members in covered.by_component):
        rows += [[], ["COMPONENT", "LIVE", *aspects], *map(line, covered.by_component)]
    lines = columns(rows)
    if Covered.MISSING in (*covered.implemented.values(), *covered.verified.values()):
        lines += ["", "`proof audit --check coverage_met --verbose` names the gaps."]
    return "\n".join(lines)


def _tallies(project: Project, members: Group) -> tuple[Tally, Tally, Tally | None]:
    passed = passing(project)
    return (
        members.implemented,
        members.verified,
        None if passed is None else tally(passed, members.requirements),
    )
