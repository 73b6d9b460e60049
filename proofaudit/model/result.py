"""The outcome of an audit, and the rules that turn it into a verdict."""

from collections import Counter
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from proofaudit.model.advice import NextStep, RootCause
from proofaudit.model.finding import Notice, Origin, Remedy, Severity, SharedFact, Stage, Table
from proofaudit.model.location import Location
from proofaudit.model.waiver import Waiver


class ExitCode(IntEnum):
    PASSED = 0
    ERRORS = 1
    LESSER_FINDINGS = 2
    COULD_NOT_RUN = 3


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    CRASHED = "crashed"


@dataclass(frozen=True, slots=True)
class ReportedFinding:
    """A Finding with its check, severity, lines and fingerprint filled in."""

    check: str
    severity: Severity
    message: str
    requirements: tuple[str, ...]
    locations: tuple[Location, ...]
    fix: str
    key: str
    fingerprint: str
    """Unique in an audit, and the same when lines move."""
    details: tuple[str, ...] = ()
    comparison: Table | None = None
    waiver: Waiver | None = None
    new: bool | None = None
    """None unless the audit compared with a base revision."""
    parts: tuple[str, ...] = ()
    waivable: bool = True
    blind_spot: bool = False
    """It tells of something that the check could not examine."""
    follows_from: tuple[Origin, ...] = ()
    instance_of: SharedFact | None = None
    remedy: Remedy | None = None
    follows: tuple[str, ...] = ()
    """The fingerprints that `follows_from` names in this audit."""
    cause: str = ""
    """The id of its entry in `AuditResult.causes`."""

    @property
    def subject(self) -> str:
        """Its name in a list of findings that are alike."""
        named = self.instance_of.subject if self.instance_of else ""
        return named or str(next(iter((*self.requirements[:1], *self.locations[:1])), ""))

    @property
    def counts(self) -> bool:
        """Whether it bears on the verdict."""
        return self.waiver is None and self.new is not False

    @property
    def leaves_incomplete(self) -> bool:
        return self.blind_spot and not self.waivable


@dataclass(frozen=True, slots=True)
class CheckResult:
    id: str
    stage: Stage
    summary: str
    findings: tuple[ReportedFinding, ...] = ()
    examined: int = 0
    notices: tuple[Notice, ...] = ()
    unfinished: Status | None = None
    """SKIPPED or CRASHED, with the reason in `summary`."""
    description: str = ""
    """The first line of the check's help page."""
    weight: Severity = Severity.ERROR
    """The severity that the check has in this project."""
    is_disabled: bool = False
    """It was skipped because the project switched it off."""

    @property
    def status(self) -> Status:
        return self.unfinished or (Status.FAILED if self.severity else Status.PASSED)

    @property
    def severity(self) -> Severity | None:
        """That of its worst finding that counts."""
        counted = {finding.severity for finding in self.findings if finding.counts}
        return max(counted, key=lambda severity: severity.rank, default=None)


@dataclass(frozen=True, slots=True)
class Baseline:
    revision: str
    commit: str
    fixed: int


@dataclass(frozen=True, slots=True)
class Loosening:
    """A way in which the project asks less of itself than its base revision did."""

    text: str
    location: Location

    def __str__(self) -> str:
        return f"{self.location}: {self.text}"


@dataclass(frozen=True, slots=True)
class AuditResult:
    project: str
    requirements: int
    fail_level: Severity
    checks: tuple[CheckResult, ...]
    notices: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    """The checks that were asked for by id."""
    baseline: Baseline | None = None
    stages: tuple[Stage, ...] = ()
    """The stages that were asked for."""
    loosened: tuple[Loosening, ...] = ()
    causes: tuple[RootCause, ...] = ()
    steps: tuple[NextStep, ...] = ()
    """What to do, starting with what clears the most findings."""

    @property
    def blind_spots(self) -> list[ReportedFinding]:
        """What the project asked for and no check could look at."""
        return [finding for finding in self.findings if finding.leaves_incomplete]

    @property
    def unchecked_stages(self) -> list[Stage]:
        """Those that were asked for, and in which no check ran."""
        ran = {check.stage for check in self.checks if not check.unfinished}
        return [stage for stage in self.stages if stage not in ran]

    @property
    def findings(self) -> list[ReportedFinding]:
        return [finding for check in self.checks for finding in check.findings]

    @property
    def totals(self) -> dict[str, int]:
        counts = Counter(check.status.value for check in self.checks)
        for finding in self.findings:
            aside = "waived" if finding.waiver else "known"
            counts[finding.severity.value if finding.counts else aside] += 1
        names = ("error", "warning", "info", "waived", "known", "skipped", "crashed")
        return {name: counts[name] for name in names}

    # Implements: SW-REQ-004, SW-REQ-621
    @property
    def exit_code(self) -> ExitCode:
        for check in self.checks:
            if check.unfinished is Status.CRASHED or (check.unfinished and check.id in self.named):
                return ExitCode.COULD_NOT_RUN
        counted = [finding for finding in self.findings if finding.counts]
        severities = {finding.severity for finding in counted if not finding.leaves_incomplete}
        if Severity.ERROR in severities:
            return ExitCode.ERRORS
        if self.blind_spots or self.unchecked_stages:
            return ExitCode.COULD_NOT_RUN
        if any(severity.rank >= self.fail_level.rank for severity in severities):
            return ExitCode.LESSER_FINDINGS
        return ExitCode.PASSED

    @property
    def passed(self) -> bool:
        return self.exit_code is ExitCode.PASSED

    @property
    def verdict(self) -> str:
        """`passed`, `failed` or `incomplete`."""
        if self.exit_code is ExitCode.COULD_NOT_RUN:
            return "incomplete"
        return "passed" if self.passed else "failed"
