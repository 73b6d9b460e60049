"""Runs one check, and turns what it says into a result."""

import hashlib
import json
import traceback
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from proofaudit.api import Check, Project, Skip
from proofaudit.api.since import BaseRevision
from proofaudit.engine.discovery import Registry
from proofaudit.engine.waiving import WaiverIndex
from proofaudit.model.config import CheckSettings, Config
from proofaudit.model.errors import ProofError
from proofaudit.model.finding import BlindSpot, Finding, Notice, Severity, Summary
from proofaudit.model.result import CheckResult, ReportedFinding, Status
from proofaudit.model.spelling import counted


def is_enabled(check: Check, config: Config) -> bool:
    chosen = config.checks.get(check.id, CheckSettings()).enabled
    return check.always_runs or (check.enabled if chosen is None else chosen)


def severity_of(check: Check, config: Config) -> Severity:
    chosen = config.checks.get(check.id, CheckSettings()).severity
    return (check.waivable and chosen) or check.severity


class Runner:
    def __init__(
        self, project: Project, registry: Registry, base: BaseRevision | None = None
    ) -> None:
        self.base = base
        self.project = project
        self.registry = registry
        self._results: dict[str, CheckResult | None] = {}

    def result_of(self, check_id: str) -> CheckResult | None:
        """Runs the check once. None if it is unknown, or is the one that asks."""
        if check_id not in self._results and check_id in self.registry.checks:
            self._results[check_id] = None
            progress, total = self.project.cache.progress, len(self.registry.checks)
            if progress:
                progress(f"Checking {check_id}", len(self._results) - 1, total)
            self._results[check_id] = self._run(self.registry.checks[check_id])
            if progress:
                progress("Checking", total, total)
        return self._results.get(check_id)

    # Implements: SW-REQ-004
    def _run(self, check: Check) -> CheckResult:
        weight = severity_of(check, self.project.config)
        result = CheckResult(
            check.id, check.stage, "", description=check.description, weight=weight
        )
        findings: list[ReportedFinding] = []
        notices: list[Notice] = []
        summary = None
        try:
            for said in self._listen(check, weight):
                if isinstance(said, ReportedFinding):
                    findings.append(said)
                elif isinstance(said, Notice):
                    notices.append(said)
                else:
                    summary = said
        except Skip as skip:
            if any(finding.counts for finding in findings):
                notices.append(Notice(str(skip)))
            else:
                result = replace(result, unfinished=Status.SKIPPED, summary=str(skip))
        except ProofError as error:
            result = replace(result, unfinished=Status.CRASHED, summary=str(error))
        except (Exception, SystemExit) as error:
            cause = f"crashed: {type(error).__name__}: {error}"
            result = replace(result, unfinished=Status.CRASHED, summary=cause)
            frame = traceback.extract_tb(error.__traceback__)[-1]
            notices.append(Notice(f"raised at {frame.filename}:{frame.lineno}", verbose_only=True))
        if not result.unfinished:
            summary = summary or Summary(
                counted(len(findings), "finding"), len(self.project.requirements)
            )
            result = replace(result, summary=summary.text, examined=summary.examined)
        return replace(result, findings=tuple(findings), notices=tuple(notices))

    def _arguments(self, check: Check) -> tuple[object, ...]:
        if not check.needs_base:
            return (self.project, self.result_of) if check.reads_results else (self.project,)
        if self.base is None:
            raise Skip("there is no base revision to compare with; give one with --since")
        return self.project, self.base

    def _listen(
        self, check: Check, severity: Severity
    ) -> Iterator[ReportedFinding | Notice | Summary]:
        waivers = WaiverIndex(self.project, check)
        seen: Counter[str] = Counter()
        for said in check.run(*self._arguments(check)):
            if isinstance(said, Finding):
                yield self._report(check, said, severity, waivers, seen)
            elif isinstance(said, Notice | Summary):
                yield said
            else:
                raise TypeError(f"a check yields Finding, Notice or Summary, not {said!r}")

    def _report(
        self,
        check: Check,
        finding: Finding,
        ceiling: Severity,
        waivers: WaiverIndex,
        seen: Counter[str],
    ) -> ReportedFinding:
        if isinstance(finding, BlindSpot) and finding.required:
            finding, ceiling = replace(finding, waivable=False, severity=None), Severity.ERROR
        key = finding.key or finding.message
        identity = json.dumps([check.id, key, sorted(finding.requirements), sorted(finding.parts)])
        seen[identity] += 1
        fingerprint = hashlib.sha256(f"{identity}{seen[identity]}".encode()).hexdigest()[:16]
        return ReportedFinding(
            check=check.id,
            severity=min(Severity(finding.severity or ceiling), ceiling, key=lambda s: s.rank),
            message=finding.message,
            requirements=tuple(finding.requirements),
            locations=tuple(map(self.project.locate, finding.locations)),
            fix=finding.fix,
            key=key,
            fingerprint=fingerprint,
            details=tuple(finding.details),
            comparison=finding.comparison,
            waiver=waivers.covering(finding, key, fingerprint) if finding.waivable else None,
            parts=tuple(finding.parts),
            waivable=finding.waivable,
            blind_spot=isinstance(finding, BlindSpot),
            follows_from=tuple(finding.follows_from),
            instance_of=finding.instance_of,
            remedy=finding.remedy,
        )
