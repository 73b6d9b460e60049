"""Tells the findings that a change brought from those that were there before."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from proofaudit.api import Check, Project, ProofError
from proofaudit.engine.discovery import Registry
from proofaudit.engine.runner import Runner
from proofaudit.model.config import CheckSettings
from proofaudit.model.finding import Notice, Severity
from proofaudit.model.result import AuditResult, Baseline, CheckResult, ReportedFinding
from proofaudit.project.snapshot import require_git, snapshot
from proofaudit.readers.git.repository import GitError


# Implements: SW-REQ-012
def against_baseline(
    result: AuditResult, project: Project, registry: Registry, revision: str
) -> AuditResult:
    """Today's checks judge the base's files. Whatever cannot be shown to be old counts as new."""
    commit = require_git(project, "--since").merge_base(revision)
    before: dict[str, CheckResult | None] = {}
    gap = "did not exist"
    try:
        with snapshot(project, commit) as base:
            if base:
                runner = Runner(_comparable(base, project), registry)
                before = {c.id: runner.result_of(c.id) for c in result.checks if not c.unfinished}
                gap = ""
    except GitError:
        raise
    except ProofError as error:
        gap = f"could not be read ({error})"
    notices = [f"At {commit[:12]} the project {gap}, so every finding is new."] if gap else []

    checks, fixed = [], 0
    for check in result.checks:
        old = before.get(check.id)
        old_findings = old.findings if old and not old.unfinished else ()
        if check.findings:
            marked = _marked(registry.checks[check.id], check.findings, old_findings)
            check = replace(check, findings=tuple(marked))
            if old and old.unfinished:
                note = Notice(f"all count as new: the check could not run at {commit[:12]}")
                check = replace(check, notices=(*check.notices, note))
        fixed += (_keys(old_findings) - _keys(check.findings)).total()
        checks.append(check)
    return replace(
        result,
        checks=tuple(checks),
        notices=(*result.notices, *notices),
        baseline=Baseline(revision, commit, fixed),
    )


def _comparable(base: Project, project: Project) -> Project:
    """At today's severities, so that raising one does not make old findings new.

    It has no test reports: one that its proof.yaml names may be today's, and would excuse today's
    failures.
    """
    then, now, unset = base.config.checks, project.config.checks, CheckSettings()
    checks = {
        name: replace(then.get(name, unset), severity=now.get(name, unset).severity)
        for name in (*then, *now)
        if name != "test_results"
    }
    return replace(base, config=replace(base.config, checks=checks))


def _keys(findings: tuple[ReportedFinding, ...]) -> Counter[str]:
    return Counter(finding.key for finding in findings)


def _is_worse(finding: ReportedFinding, old: ReportedFinding) -> bool:
    # A group that names no members, as a plug-in's may, still has its places.
    names_members = len(finding.requirements) > 1 or finding.parts
    has_spread = not names_members and len(finding.locations) > len(old.locations)
    return has_spread or finding.severity.rank > old.severity.rank


def _members(finding: ReportedFinding) -> Counter[str]:
    return Counter((*finding.requirements, *finding.parts))


def _marked(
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
