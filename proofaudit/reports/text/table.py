"""An audit for a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from proofaudit.model.finding import Stage
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding, Status
from proofaudit.reports.columns import wrapped_columns
from proofaudit.reports.escaping.plain_text import plain, plain_line, styled
from proofaudit.reports.placed import set_aside
from proofaudit.reports.verdict import (
    LOOSENS,
    counted,
    label,
    mark,
    outcome,
    totals_line,
    verdict_line,
)

_FINDINGS_SHOWN = 10
_LOCATIONS_SHOWN = 5
_COLORS = {"✓": "green", "⚠": "yellow", "✗": "red", "−": "dim"}


@dataclass(frozen=True, slots=True)
class TableReport:
    verbose: bool = False
    color: bool = False
    width: int = 100

    def render(self, result: AuditResult) -> str:
        lines: list[str] = []
        if result.loosened:
            lines.append(styled(f"{LOOSENS}:", "yellow", self.color))
            lines += [*(f"  {plain_line(str(entry))}" for entry in result.loosened), ""]
        if result.named:
            for check in result.checks:
                lines += [*self._one_check(check), ""]
        else:
            for stage in Stage:
                if checks := [check for check in result.checks if check.stage is stage]:
                    lines += [*self._stage(stage, checks), ""]
        if result.notices:
            lines += [*(self._dim(f"notice: {notice}") for notice in result.notices), ""]
        verdict = styled(verdict_line(result), "green" if result.passed else "red", self.color)
        return "\n".join([*lines, plain_line(totals_line(result)), verdict])

    def _one_check(self, check: CheckResult) -> Iterator[str]:
        yield styled(plain_line(f"[{check.stage.heading}] {check.id}"), "bold", self.color)
        yield plain_line(check.summary)
        yield from (plain_line(f.message + _aside(f)) for f in check.findings)
        word = outcome(check)
        yield styled(word.upper(), _COLORS[mark(check)], self.color)
        for fix, same_fix in groupby(check.findings, key=lambda finding: finding.fix):
            for finding in same_fix:
                if len(check.findings) > 1:
                    yield from self._finding(finding, "  ")
                else:
                    yield from self._places(finding, 0, "  ")
                    yield from self._details(finding, "  ")
            yield from self._fix(fix, "  ")
        yield from self._notices(check, "  ")

    def _stage(self, stage: Stage, checks: list[CheckResult]) -> Iterator[str]:
        yield styled(stage.heading, "bold", self.color)
        width = max(len(check.id) for check in checks)
        for check in checks:
            sign = styled(mark(check), _COLORS[mark(check)], self.color)
            skipped = "skipped: " if check.status is Status.SKIPPED else ""
            yield f"  {sign} " + plain_line(f"{check.id:<{width}}  {skipped}{check.summary}")
            # Known findings are what `--since` is there to keep out of the way.
            listed = [f for f in check.findings if self.verbose or f.new is not False]
            listed.sort(key=lambda finding: (not finding.counts, -finding.severity.rank))
            shown = listed if self.verbose else listed[:_FINDINGS_SHOWN]
            for fix, same_fix in groupby(shown, key=lambda f: f.fix if f.counts else ""):
                for finding in same_fix:
                    yield from self._finding(finding, " " * 6)
                yield from self._fix(fix, " " * 6)
            if more := len(listed) - len(shown):
                yield self._dim(f"      and {more} more: proof audit --check {check.id}")
            yield from self._notices(check, " " * 6)

    def _finding(self, finding: ReportedFinding, indent: str) -> Iterator[str]:
        where = f"{finding.locations[0]}: " if finding.locations else ""
        yield indent + plain_line(f"{where}{label(finding)}: {finding.message}{_aside(finding)}")
        yield from self._places(finding, 1, indent + "  ")
        yield from self._details(finding, indent + "  ")

    def _places(self, finding: ReportedFinding, start: int, indent: str) -> Iterator[str]:
        shown = finding.locations[start : None if self.verbose else _LOCATIONS_SHOWN]
        yield from (indent + plain_line(str(place)) for place in shown)
        if (more := len(finding.locations) - start - len(shown)) > 0:
            yield self._dim(f"{indent}and {counted(more, 'more place')}, with --verbose")

    def _details(self, finding: ReportedFinding, indent: str) -> Iterator[str]:
        if not self.verbose:
            return
        for detail in finding.details:
            yield from (indent + line for line in plain(detail).split("\n"))
        if finding.comparison:
            table = wrapped_columns(finding.comparison, self.width - len(indent))
            yield from ("", *(line and indent + line for line in table), "")
        yield self._dim(f"{indent}fingerprint: {finding.fingerprint}")

    def _fix(self, fix: str, indent: str) -> Iterator[str]:
        if fix:
            yield indent + styled(plain_line(f"fix: {fix}"), "cyan", self.color)

    def _notices(self, check: CheckResult, indent: str) -> Iterator[str]:
        for notice in check.notices:
            if self.verbose or not notice.verbose_only:
                yield self._dim(f"{indent}notice: {notice.text}")
        if self.verbose and not check.unfinished:
            yield self._dim(f"{indent}examined: {check.examined}")

    def _dim(self, text: str) -> str:
        return styled(plain_line(text), "dim", self.color)


def _aside(finding: ReportedFinding) -> str:
    return f" [{why}]" if (why := set_aside(finding)) else ""
