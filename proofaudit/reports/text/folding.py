"""Which findings of a check get a line, and which are told in another's."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from proofaudit.model.finding import Severity
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding
from proofaudit.reports.placed import urgency


class FoldedEntry(Struct, frozen=True):
    """A finding, or several that share a fact, with all that is folded under them."""

    findings: tuple[ReportedFinding, ...]
    followers: tuple[ReportedFinding, ...] = ()

    @property
    def must_show(self) -> bool:
        return _stands_alone(self.findings[0]) or self.findings[0].blind_spot

    @property
    def fix(self) -> str:
        """The one that they share."""
        fixes = {finding.fix if finding.counts else "" for finding in self.findings}
        return fixes.pop() if len(fixes) == 1 else ""

    @property
    def followers_in_words(self) -> str:
        if not self.followers:
            return ""
        them = "it" if len(self.findings) == 1 else "them"
        ways = Counter(_way(follower, self.findings[0].check, them) for follower in self.followers)
        return f" (and {', '.join(f'{count} {way}' for way, count in ways.items())})"


class Folding:
    def __init__(self, result: AuditResult) -> None:
        self._findings = {finding.fingerprint: finding for finding in result.findings}
        self._causes = {cause.id: cause for cause in result.causes}

    # Implements: SW-REQ-812
    def entries(self, check: CheckResult, fewest: int) -> list[FoldedEntry]:
        """Most urgent first, then largest. A fact is one entry if it has `fewest` instances."""
        # Known findings are what `--since` is there to keep out of the way.
        listed = [f for f in check.findings if f.new is not False and not _is_folded(f)]
        by_cause: dict[str, list[ReportedFinding]] = {}
        for finding in listed:
            name = finding.fingerprint if finding.follows or not finding.cause else finding.cause
            by_cause.setdefault(name, []).append(finding)
        entries = [x for name, group in by_cause.items() for x in self._split(name, group, fewest)]
        return sorted(entries, key=_order)

    def folded_elsewhere(self, check: CheckResult) -> Counter[str]:
        """How many of its findings are told under each other check."""
        origins = (self._causes[f.cause].check for f in check.findings if _is_folded(f))
        return Counter(origin for origin in origins if origin != check.id)

    def _split(self, name: str, group: list[ReportedFinding], fewest: int) -> Iterator[FoldedEntry]:
        names = self._causes[name].followers if name in self._causes else ()
        followers = tuple(filter(_is_folded, (self._findings[x] for x in names)))
        if len(group) >= fewest and not _stands_alone(group[0]):
            yield FoldedEntry(tuple(group), followers)
            return
        under: dict[str, list[ReportedFinding]] = {f.fingerprint: [] for f in group}
        root = {fingerprint: fingerprint for fingerprint in under}
        for follower in (self._findings[x] for x in names):
            root[follower.fingerprint] = root[follower.follows[0]]
            if _is_folded(follower):
                under[root[follower.fingerprint]].append(follower)
        yield from (FoldedEntry((f,), tuple(under[f.fingerprint])) for f in group)


def _stands_alone(finding: ReportedFinding) -> bool:
    return finding.counts and (finding.severity is Severity.ERROR or finding.new is True)


def _is_folded(finding: ReportedFinding) -> bool:
    return bool(finding.follows) and not (_stands_alone(finding) or finding.blind_spot)


def _order(entry: FoldedEntry) -> tuple[int, ...]:
    return *urgency(entry.findings[0]), -len(entry.findings) - len(entry.followers)


def _way(follower: ReportedFinding, check: str, them: str) -> str:
    if follower.check != check:
        return f"of {follower.check}"
    return f"{follower.follows_from[0].stands or 'because of'} {them}"
