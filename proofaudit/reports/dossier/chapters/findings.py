"""What is open, what is waived, and what was not examined."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from proofaudit.model.result import CheckResult, ReportedFinding
from proofaudit.model.spelling import counted, listing, one_line
from proofaudit.model.waiver import Waiver
from proofaudit.project.waivers import waivers
from proofaudit.reports.dossier.document import (
    Block,
    Run,
    Section,
    Text,
    Words,
    chapter,
    item_links,
    joined,
    lead,
    part,
    runs,
    said,
    state,
    table,
)
from proofaudit.reports.dossier.edition import Edition
from proofaudit.reports.dossier.prose import message, phrase
from proofaudit.reports.placed import urgency
from proofaudit.reports.verdict import label, totals_line


def open_findings(edition: Edition) -> Section:
    failed = [check for check in edition.result.checks if check.severity]
    failed.sort(key=lambda check: min(map(urgency, check.findings)))
    total = f"{totals_line(edition.result)}." if failed else "No finding is open."
    return chapter("Open findings", said(total), *map(_of_check, failed))


def _of_check(check: CheckResult) -> Section:
    """Findings that share a fix stand in one table, below it."""
    found = sorted((finding for finding in check.findings if finding.counts), key=urgency)
    times = Counter(finding.fix for finding in found)
    by_fix: dict[str, list[list[Words]]] = {"": []}
    for x in found:
        shared, own = (x.fix, "") if times[x.fix] > 1 else ("", x.fix)
        row: list[Words] = [state(label(x)), joined([_what(x), _fix(own)]), _where(x)]
        by_fix.setdefault(shared, []).append(row)
    blocks: list[Block] = [lead(message(check.description))]
    for fix, rows in by_fix.items():
        blocks += [lead(_fix(fix))] if fix else []
        blocks += [table({"Severity": 11, "Finding": 52, "Where": 37}, rows)] if rows else []
    return part(f"{check.id}: {counted(len(found), 'finding')}", *blocks)


def _what(finding: ReportedFinding) -> Text:
    unnamed = [x for x in finding.requirements if x not in finding.message]
    return joined([item_links(unnamed), message(finding.message)], ": ")


def _fix(text: str) -> Text:
    return runs(Run("Fix: ", "quiet"), message(text)) if text else []


def _where(finding: ReportedFinding) -> Run:
    return Run(listing(map(str, finding.locations)), "quiet")


def waived(edition: Edition) -> Section:
    aside = defaultdict(list)
    for finding in edition.result.findings:
        aside[finding.waiver].append(finding)

    def row(waiver: Waiver) -> list[Words]:
        has_expired = waiver.has_expired(edition.provenance.moment.date())
        until = joined([str(waiver.expires or "no end"), state("expired") if has_expired else ""])
        effects = [runs(Run("Sets aside: ", "quiet"), _what(x)) for x in aside[waiver]]
        why = joined(
            [phrase(waiver.reason), *(effects or [runs(Run("Sets nothing aside.", "doubt"))])]
        )
        scope = "every finding" if waiver.scope == "*" else waiver.scope
        return [
            runs(waiver.check, Run("\nfor ", "quiet"), scope),
            why,
            waiver.by or "no name",
            until,
        ]

    columns = {"Check": 27, "Reason and effect": 45, "By": 15, "Until": 13}
    rows = map(row, waivers(edition.project))
    return chapter("Waivers", table(columns, rows, "The project has no waiver."))


# Implements: SW-REQ-805
def not_examined(edition: Edition) -> Section:
    result = edition.result
    blind = (
        (x.check, joined([_what(x), state("waived") if x.waiver else ""]), _where(x))
        for x in result.findings
        if x.blind_spot
    )
    idle = ((x.id, state(x.unfinished), message(x.summary)) for x in result.checks if x.unfinished)
    limits = (
        (check.id, phrase(edition.limits.get(check.id) or "Its help page does not say."))
        for check in result.checks
        if not check.unfinished
    )
    return chapter(
        "What was not examined",
        part(
            "Where a check could not look",
            table({"Check": 27, "What": 48, "Where": 25}, blind, "No check reported a blind spot."),
        ),
        part(
            "Checks that did not run",
            table({"Check": 32, "Status": 11, "Why": 57}, idle, "Every enabled check ran."),
        ),
        *_notices(edition),
        part("What the checks that ran do not check", table({"Check": 3, "Limit": 7}, limits)),
    )


def _notices(edition: Edition) -> Iterator[Block]:
    result = edition.result
    own = ((check.id, [notice.text for notice in check.notices]) for check in result.checks)
    rows = [
        (name, joined(message(one_line(text)) for text in texts))
        for name, texts in (("The whole audit", result.notices), *own)
        if texts
    ]
    if rows:
        yield part("Notices", table({"Check": 3, "What it passed over, or wants known": 7}, rows))
