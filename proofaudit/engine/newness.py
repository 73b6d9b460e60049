"""Tells the findings that a change brought from those that were there before."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from proofaudit.api import Check
from proofaudit.model.finding import Severity
from proofaudit.model.result import ReportedFinding


def count_fixed(findings: tuple[ReportedFinding, ...], before: tuple[ReportedFinding, ...]) -> int:
    # That the base had no base of its own to compare with is nothing that a change fixes.
    faults = (x for x in before if not (x.blind_spot and x.severity is Severity.INFO))
    return (Counter(old.key for old in faults) - Counter(new.key for new in findings)).total()


def _is_worse(finding: ReportedFinding, old: ReportedFinding) -> bool:
    # A group that names no members, as a plug-in's may, still has its places.
    names_members = len(finding.requirements) > 1 or finding.parts
    has_spread = not names_members and len(finding.locations) > len(old.locations)
    return has_spread or finding.severity.rank > old.severity.rank


def _members(finding: ReportedFinding) -> Counter[str]:
    return Counter((*finding.requirements, *finding.parts))


def marked(
    check: Check, findings: tuple[ReportedFinding, ...], before: tuple[ReportedFinding, ...]
) -> Iterator[ReportedFinding]:
    same = {finding.fingerprint: finding for finding in before}
    groups = defaultdict(list)
    for finding in before:
        if len(finding.requirements) + len(finding.parts) > 1:
            groups[finding.key].append((_members(finding), finding))
    for finding in findings:
        members = _members(finding)
        larger = (old for old_members, old in groups.get(finding.key, ()) if members < old_members)
        old = same.get(finding.fingerprint) or next(larger, None)
        if old is None or _is_worse(finding, old):
            yield replace(finding, new=True)
        elif finding.waivable and (check.waivable or finding.severity is not Severity.ERROR):
            yield replace(finding, new=False)
        else:
            # An unreadable file could hide a new finding, however long it has been unreadable.
            yield finding
