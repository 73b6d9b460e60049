"""The title page, and the summary that follows the contents."""

from collections.abc import Iterator, Mapping

from proofaudit import __version__
from proofaudit.model.code import Role
from proofaudit.model.spelling import counted, listing, shorten
from proofaudit.project.changes.approval_policy import approval_flaw
from proofaudit.project.changes.approvals import approvers
from proofaudit.project.code.coverage import Covered, Group, Tally, coverage, covered_from, tally
from proofaudit.project.project import Project
from proofaudit.project.results.matrix import passing
from proofaudit.reports.dossier.document import (
    Block,
    Paragraph,
    Run,
    Section,
    Text,
    Words,
    chapter,
    fields,
    joined,
    lead,
    part,
    runs,
    said,
    state,
    table,
)
from proofaudit.reports.dossier.edition import Edition, repositories_of, test_reports_of
from proofaudit.reports.dossier.prose import message
from proofaudit.reports.verdict import outcome, totals_line, verdict_line


# Implements: SW-REQ-804
def cover(edition: Edition) -> list[Block]:
    project, result, since = edition.project, edition.result, edition.since
    commit, moment, uncommitted = edition.provenance
    whose = "of the commit" if commit and not uncommitted else "when this was written"
    closed = len(project.requirements) - len(project.live)
    reports = [name for name, _ in test_reports_of(project)]
    others = [
        f"{name} at {(state.commit or 'no commit')[:12]}{' with changes' * bool(state.uncommitted)}"
        for name, state in repositories_of(project).items()
    ]
    facts: dict[str, Words] = {
        "Commit": Run(commit, "code") if commit else "none",
        "Date": f"{moment:%Y-%m-%d %H:%M} UTC, {whose}. "
        "Waivers and review dates are judged as of that day.",
        "Also read": listing(others, 8),
        "Compared with": f"{since.revision} ({since.commit[:12]})" if since else "",
        "Requirements": f"{len(project.live):,} live, {closed:,} closed",
        "Verified and passed": _verified(project),
        "Approved": _approved(project),
        "Findings": totals_line(result),
        "Turned off": listing([x.id for x in result.checks if x.is_disabled], 6),
        "Test reports": listing(reports, 3) or "none, so no test is known to pass",
        "Written by": f"proofaudit {__version__}",
    }
    return [*_statements(edition), lead(), fields(facts.items())]


# Implements: SW-REQ-857
def _verified(project: Project) -> str:
    """An audit passes with warnings, so its verdict alone says little of this."""
    total, passed = coverage(project).total, passing(project)
    shown = tally(_by_verdicts(project) if passed is None else passed, total.requirements)
    linked = total.verified.covered - shown.covered
    rest = f"; the linked tests of {linked:,} more are not known to pass" if linked > 0 else ""
    return _share(shown) + rest


def _by_verdicts(project: Project) -> Mapping[str, Covered]:
    return covered_from(project, Role.VERIFIES, (), states_in=_by_verdicts)


def _approved(project: Project) -> str:
    items = [item for item in project.live if item.is_normative]
    sound = [item for item in items if not approval_flaw(project, item)]
    recorded = {item.id for item in sound if approvers(project, item.id)}
    typed = sum(item.status == "approved" and item.id not in recorded for item in sound)
    unchecked = (
        f"; for {typed:,} more, an approval is claimed and cannot be checked" if typed else ""
    )
    return f"{len(recorded):,} of {len(items):,} as they stand{unchecked}"


def _statements(edition: Edition) -> Iterator[Block]:
    result = edition.result
    verdict, _, rest = verdict_line(result).partition(" ")
    head = f"The audit {'is ' * (result.verdict == 'incomplete')}{verdict}"
    yield said(Run(head, "good"), f" {rest}.") if result.passed else caution(head, f"{rest}.")
    if not edition.provenance.commit:
        yield caution("No commit.", "These files are not in git, so nothing identifies them.")
    if paths := edition.provenance.uncommitted:
        named = listing((shorten(path, 80) for path in paths), 5)
        text = (
            f"This is not the commit below, from which it differs in {counted(len(paths), 'file')}"
        )
        yield caution("Uncommitted changes.", f"{text}: {named}.")
    if edition.validation and not edition.validation["passed"]:
        yield caution("The tool failed its validation.", "The last chapter says where.")


def caution(head: str, text: str) -> Block:
    return Paragraph(runs(Run(head, "bad"), f" {text}"), "caution")


def signatures() -> list[Block]:
    rows = [(f"\n{who}\n ", "", "", "") for who in ("Prepared by", "Reviewed by", "Released by")]
    return [lead("\n\n "), table({"": 2, "Name": 4, "Date": 2, "Signature": 4}, rows)]


def footer(edition: Edition) -> Text:
    commit, _, uncommitted = edition.provenance
    source = f"commit {commit[:12]}" if commit else "no commit"
    source += " with uncommitted changes" * bool(uncommitted)
    name = shorten(edition.project.config.name, 40)
    return joined((name, source, f"audit {edition.result.verdict}"), " · ")


def summary(edition: Edition) -> Section:
    covered, passed = coverage(edition.project), passing(edition.project)

    def row(group: Group) -> list[Words]:
        tests = "no report" if passed is None else _share(tally(passed, group.requirements))
        shares = map(_share, (group.implemented, group.verified))
        return [group.name or "(no level)", f"{len(group.requirements):,}", *shares, tests]

    levels = [*covered.by_level, covered.total] if covered.by_level[1:] else [covered.total]
    checks = (
        (check.id, state(outcome(check)), message(check.description), message(check.summary))
        for check in edition.result.checks
        if not check.unfinished
    )
    return chapter(
        "Summary",
        part(
            "Coverage",
            lead(
                "A live requirement is implemented if code is linked to it, or to all its "
                "children. It is verified if each method that it names holds: a test by a link "
                "to it or to all its children, and any other by a current verdict. One that names "
                "no method needs a test. A link does not show "
                "that a test ran; the last column does. Items that need neither are not counted."
            ),
            table(
                {"Level": 3, "Live": 1, "Implemented": 3, "Verified": 3, "Verified and passed": 3},
                map(row, levels),
            ),
        ),
        part(
            "The checks that ran",
            table(
                {"Check": 26, "Result": 12, "The fault it looks for": 34, "What it found": 28},
                checks,
            ),
        ),
    )


def _share(count: Tally) -> str:
    share = f"{count.covered:,} of {count.needed:,} ({count.percent:g}%)"
    return share if count.needed else "not needed"
