"""An audit as Markdown, for a pull request's comment or a job's summary."""

import shlex
from collections.abc import Iterator, Mapping
from itertools import groupby

from proofaudit.model.advice import NextStep
from proofaudit.model.finding import Severity
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding, Status
from proofaudit.model.spelling import listing
from proofaudit.project.project import Project
from proofaudit.reports import placed
from proofaudit.reports.escaping import markdown_text as md
from proofaudit.reports.verdict import (
    LOOSENS,
    first_steps,
    label,
    mark,
    outcome,
    totals_line,
    verdict_line,
)

MAX_CHARACTERS = 65_000
"""A comment on GitHub holds 65,536."""
_LIST_LENGTHS = (50, 20, 10, 3, 1, 0)
_PLACES_SHOWN = 5
_STEPS_SHOWN = 5
_LONGEST_SUMMARY = 300


# Implements: SW-REQ-402
def render(result: AuditResult, project: Project) -> str:
    for length in _LIST_LENGTHS:
        page = "\n\n".join(_blocks(result, project, length))
        if len(page) <= MAX_CHARACTERS:
            break
    return page


def _blocks(result: AuditResult, project: Project, length: int) -> Iterator[str]:
    name = md.prose(placed.clipped(result.project, _LONGEST_SUMMARY))
    yield f"## {'✓' if result.passed else '✗'} Audit of {name}: {result.verdict}"
    yield f"**{md.prose(totals_line(result))}**"
    yield md.prose(verdict_line(result))
    if result.loosened:
        yield f"### ⚠ {LOOSENS}"
        yield _bullets([placed.clipped(str(entry)) for entry in result.loosened], max(length, 3))
    remarks = placed.remarks(result)
    if fatal := [remark.text for remark in remarks if remark.severity is Severity.ERROR]:
        yield "### Could not run"
        yield _bullets(fatal, length)
    if steps := first_steps(result.steps, result, _STEPS_SHOWN)[: max(length, 1)]:
        yield "### Next steps"
        yield "\n".join(f"{number}. {_step(step)}" for number, step in enumerate(steps, 1))
    causes = placed.shared_causes(result)
    failed = [(check.severity.rank, check) for check in result.checks if check.severity]
    for _, check in sorted(failed, key=lambda pair: -pair[0]):
        yield f"### {mark(check)} {md.code(check.id)}"
        yield from _findings([f for f in check.findings if f.counts], project, length, causes)
    if notices := [remark.text for remark in remarks if remark.kind == "notice"]:
        yield "### Notices"
        yield _bullets(notices, length)
    waived = [f for f in result.findings if f.waiver]
    known = [f for f in result.findings if not f.waiver and not f.counts]
    for title, findings in (("waived", waived), ("known at the base revision", known)):
        if findings:
            yield f"<details><summary>{len(findings)} {title}</summary>"
            yield from _findings(findings, project, length, {})
            yield "</details>"
    yield "### Checks"
    yield md.table(("Check", "Result", "Summary"), map(_row, result.checks))


def _step(step: NextStep) -> str:
    lead = f"**Clears {len(step.clears)}:** {md.prose_with_code(placed.clipped(step.action))}"
    commands = list(map(shlex.join, step.choices or [step.command]))
    if any(placed.clipped(command) != command for command in commands):
        return f"{lead} The command is too long for this page; `proof audit` prints it."
    verb = "See" if step.by_hand and not step.choices else "Run"
    names = md.prose(placed.clipped(listing(step.subjects, most=3)))
    subjects = f" For {names}." if verb == "See" and names else ""
    return f"{lead}{subjects} {verb} {' or '.join(map(md.code, commands))}"


def _findings(
    findings: list[ReportedFinding], project: Project, length: int, causes: Mapping[str, str]
) -> Iterator[str]:
    shown = sorted(findings, key=lambda f: (*placed.urgency(f), bool(f.follows)))[:length]
    for fix, same_fix in groupby(shown, key=lambda finding: finding.fix if finding.counts else ""):
        yield "\n".join(_finding(finding, project, causes) for finding in same_fix)
        if fix:
            yield f"**Fix:** {md.prose_with_code(placed.clipped(fix))}"
    yield from _more(len(findings) - len(shown))


def _finding(finding: ReportedFinding, project: Project, causes: Mapping[str, str]) -> str:
    places = placed.places_of(finding, project)
    where = ", ".join(md.code(str(place)) for place in places[:_PLACES_SHOWN])
    if len(places) > _PLACES_SHOWN:
        where += f" and {len(places) - _PLACES_SHOWN} more"
    check = "" if finding.counts else f" of {md.code(finding.check)}"
    message = md.prose_with_code(placed.clipped(finding.message))
    waiver = f" — {md.prose(placed.set_aside(finding))}" if finding.waiver else ""
    cause = "".join(f" — {md.prose_with_code(x)}" for x in placed.cause_line(finding, causes))
    return f"- **{label(finding)}**{check}: {message} ({where}){waiver}{cause}"


def _bullets(texts: list[str], length: int) -> str:
    listed = "\n".join(f"- {md.prose_with_code(text)}" for text in texts[:length])
    return "\n\n".join([listed, *_more(len(texts) - length)]).lstrip()


def _more(number: int) -> Iterator[str]:
    if number > 0:
        yield f"And {number} more; `proof audit --verbose` lists them."


def _row(check: CheckResult) -> tuple[str, str, str]:
    aside = (
        f", {len(check.findings)} set aside"
        if check.status is Status.PASSED and check.findings
        else ""
    )
    summary = md.prose_with_code(placed.clipped(check.summary, _LONGEST_SUMMARY), in_cell=True)
    return md.code(check.id, in_cell=True), f"{mark(check)} {outcome(check)}{aside}", summary
