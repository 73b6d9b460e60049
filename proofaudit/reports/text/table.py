"""An audit for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec import Struct

from proofaudit.model.advice import NextStep
from proofaudit.model.finding import Stage
from proofaudit.model.result import AuditResult, CheckResult, Status
from proofaudit.model.spelling import counted
from proofaudit.reports.escaping.plain_text import plain_line, styled
from proofaudit.reports.placed import shared_causes, urgency
from proofaudit.reports.text.findings import FindingLines, aside
from proofaudit.reports.text.folding import Folding
from proofaudit.reports.text.steps import Invocation, step_lines
from proofaudit.reports.text.wrapping import cut_to_fit, wrapped
from proofaudit.reports.verdict import (
    LOOSENS,
    first_steps,
    mark,
    outcome,
    totals_line,
    verdict_line,
)

_SCREEN = 40
_COLORS = {"✓": "green", "⚠": "yellow", "✗": "red", "−": "dim"}
_INDENT = " " * 4


class Density(Struct, frozen=True):
    """How much is told of what may be folded."""

    fewest_gathered: int = 3
    most_entries: int = 10
    most_places: int = 5
    whole_notices: bool = True
    all_fixes: bool = True
    """Otherwise only what cannot be folded has its fix, and the rest leave it to the steps."""


# The first that fits a screen is used, or else the last.
_DENSITIES = (
    Density(),
    Density(2, 3, 1, whole_notices=False),
    Density(2, 2, 1, whole_notices=False, all_fixes=False),
)


@dataclass(frozen=True, slots=True)
class TableReport:
    verbose: bool = False
    color: bool = False
    width: int = 100
    invocation: Invocation = field(default_factory=Invocation)

    def render(self, result: AuditResult) -> str:
        if result.named or self.verbose:
            return self._page(result, Density())
        for density in _DENSITIES:
            page = self._page(result, density)
            if page.count("\n") < _SCREEN and wrapped(page, self.width).count("\n") < _SCREEN:
                break
        return page

    def _page(self, result: AuditResult, density: Density) -> str:
        causes = shared_causes(result)
        draw = FindingLines(self.verbose, self.color, self.width, density.most_places, causes)
        blocks: list[list[str]] = []
        if result.loosened:
            title = styled(f"{LOOSENS}:", "yellow", self.color)
            blocks.append([title, *(f"  {plain_line(str(entry))}" for entry in result.loosened)])
        if result.named:
            blocks += (list(self._one_check(check, draw)) for check in result.checks)
        elif self.verbose:
            blocks += (list(self._stage(stage, result, draw)) for stage in Stage)
        else:
            blocks.append(list(self._overview(result, draw, density)))
        notices = [self._notice(text, "", draw, density) for text in result.notices]
        blocks.append([*(blocks.pop() if blocks and not result.named else ()), *notices])
        blocks.append(list(self._steps(result)))
        verdict = styled(verdict_line(result), "green" if result.passed else "red", self.color)
        blocks.append([plain_line(totals_line(result)), verdict])
        return "\n\n".join("\n".join(block) for block in blocks if block)

    def _one_check(self, check: CheckResult, draw: FindingLines) -> Iterator[str]:
        yield styled(plain_line(f"[{check.stage.heading}] {check.id}"), "bold", self.color)
        yield plain_line(check.summary)
        yield from (plain_line(f.message + aside(f)) for f in check.findings)
        yield styled(outcome(check).upper(), _COLORS[mark(check)], self.color)
        for fix, same_fix in groupby(check.findings, key=lambda finding: finding.fix):
            for finding in same_fix:
                is_alone = len(check.findings) == 1
                yield from draw.rest(finding, 0, "  ") if is_alone else draw.finding(finding, "  ")
            yield from draw.fix(fix, "  ")
        yield from self._notices(check, "  ", draw, Density())

    def _stage(self, stage: Stage, result: AuditResult, draw: FindingLines) -> Iterator[str]:
        """Every check, with every finding."""
        if checks := [check for check in result.checks if check.stage is stage]:
            yield styled(stage.heading, "bold", self.color)
        width = max((len(check.id) for check in checks), default=0)
        for check in checks:
            yield "  " + self._heading(check, width)
            listed = sorted(check.findings, key=urgency)
            for fix, same_fix in groupby(listed, key=lambda f: f.fix if f.counts else ""):
                for finding in same_fix:
                    yield from draw.finding(finding, " " * 6)
                yield from draw.fix(fix, " " * 6)
            yield from self._notices(check, " " * 6, draw, Density())

    # Implements: SW-REQ-812
    def _overview(self, result: AuditResult, draw: FindingLines, density: Density) -> Iterator[str]:
        folding, quiet = Folding(result), []
        for check in result.checks:
            lines = list(self._folded(check, folding, draw, density))
            lines += self._notices(check, _INDENT, draw, density)
            if lines or _needs_a_line(check, result):
                yield from (self._heading(check), *lines)
            else:
                quiet.append(check)
        if quiet:
            yield self._quiet_line(quiet, is_all=len(quiet) == len(result.checks))

    def _folded(
        self, check: CheckResult, folding: Folding, draw: FindingLines, density: Density
    ) -> Iterator[str]:
        entries = folding.entries(check, density.fewest_gathered)
        # A line that says "and 1 more" could as well say which.
        most = density.most_entries + (len(entries) == density.most_entries + 1)
        shown = [entry for at, entry in enumerate(entries) if at < most or entry.must_show]
        left = [entry for entry in entries[most:] if not entry.must_show]
        fixes = groupby(shown, key=lambda x: x.fix if density.all_fixes or x.must_show else "")
        for fix, same_fix in fixes:
            for entry in same_fix:
                yield from draw.entry(entry, _INDENT)
            yield from draw.fix(fix, _INDENT)
        if more := sum(len(entry.findings) + len(entry.followers) for entry in left):
            command = self.invocation.line(["proof", "audit", "--check", check.id])
            yield draw.dim(f"{_INDENT}and {more} more: {command}")
        for origin, count in folding.folded_elsewhere(check).items():
            yield draw.dim(f"{_INDENT}{counted(count, 'finding')} because of {origin}")

    def _heading(self, check: CheckResult, width: int = 0) -> str:
        sign = styled(mark(check), _COLORS[mark(check)], self.color)
        skipped = "skipped: " if check.status is Status.SKIPPED else ""
        return f"{sign} " + plain_line(f"{check.id:<{width}}  {skipped}{check.summary}")

    def _quiet_line(self, checks: Sequence[CheckResult], is_all: bool) -> str:
        skipped = sum(check.status is Status.SKIPPED for check in checks)
        passed, noun = len(checks) - skipped, "check" if is_all else "other check"
        parts = [f"{counted(passed, noun)} passed"] if passed else []
        if skipped:
            subject = skipped if passed else counted(skipped, noun)
            parts.append(f"{subject} {'does' if skipped == 1 else 'do'} not apply")
        sign = "✓" if passed else "−"
        return f"{styled(sign, _COLORS[sign], self.color)} {' and '.join(parts)}; see --verbose"

    def _notices(
        self, check: CheckResult, indent: str, draw: FindingLines, density: Density
    ) -> Iterator[str]:
        for notice in check.notices:
            if self.verbose or not notice.verbose_only:
                yield self._notice(notice.text, indent, draw, density)
        if self.verbose and not check.unfinished:
            yield draw.dim(f"{indent}examined: {check.examined}")

    def _notice(self, text: str, indent: str, draw: FindingLines, density: Density) -> str:
        line = plain_line(f"{indent}notice: {text}")
        return draw.dim(line if density.whole_notices else cut_to_fit(line, self.width))

    def _steps(self, result: AuditResult) -> Iterator[str]:
        steps: Sequence[NextStep] = result.steps
        if result.named:
            # The rest would only point at the list above.
            steps = [step for step in steps if step.choices or not step.by_hand]
        shown = steps if self.verbose else first_steps(steps, result)
        if not shown:
            return
        some = f" ({len(shown)} of {len(steps)}; see --verbose)" if len(shown) < len(steps) else ""
        yield styled("Next steps, by the findings that each clears", "bold", self.color) + some
        yield from step_lines(shown, self.invocation, self.width, self.color)


def _needs_a_line(check: CheckResult, result: AuditResult) -> bool:
    """A check that was switched off may well apply, and a skip is why a stage went unchecked."""
    if check.status is Status.SKIPPED:
        return check.is_disabled or check.stage in result.unchecked_stages
    return check.status is not Status.PASSED
