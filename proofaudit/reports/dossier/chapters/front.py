"""The title page, and the summary that follows the contents."""

from collections.abc import Iterator

from proofaudit import __version__
from proofaudit.model.spelling import counted, listing, shorten
from proofaudit.project.code.coverage import Group, Tally, coverage, tally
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
        "Findings": totals_line(result),
        "Test reports": listing(reports, 3) or "none, so no test is known to pass",
        "Written by": f"proofaudit {__version__}",
    }
    return [*_statements(edition), lead(), fields(facts.items())]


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
                "A live requirement is implemented if code is linked to it, and verified if a "
                "test is linked to it or it has a current verdict for each other method that it "
                "names. Both also hold if they hold for all its children. A link does not show "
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
