"""Audits the base revision with today's checks, and sets today's result against it."""

from collections.abc import Iterator
from dataclasses import replace

from proofaudit.api import Project, ProofError
from proofaudit.api.since import BaseRevision
from proofaudit.engine.loosening import loosenings
from proofaudit.engine.newness import count_fixed, marked
from proofaudit.engine.runner import Runner, is_enabled
from proofaudit.model.config import CheckSettings
from proofaudit.model.finding import Notice, Stage
from proofaudit.model.result import AuditResult, Baseline, CheckResult, ReportedFinding, Status
from proofaudit.model.spelling import counted, listing
from proofaudit.project.changes.generated import (
    GeneratedFiles,
    generated_files,
    may_generate_otherwise,
    not_lent,
    paths_in,
)
from proofaudit.project.checkout import is_named
from proofaudit.project.repositories.earlier import lost_to_base
from proofaudit.project.repositories.joined import repositories
from proofaudit.project.repositories.member import OtherRepository
from proofaudit.project.snapshot import require_git, snapshot
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.git.repository import GitError

_Results = dict[str, CheckResult]
_Pairs = list[tuple[CheckResult, CheckResult]]


# Implements: SW-REQ-012
def against_baseline(
    result: AuditResult, today: Runner, revision: str, *, excuses_old: bool = True
) -> AuditResult:
    """Whatever cannot be shown to be old counts as new."""
    project = today.project
    git = require_git(project, "--since")
    commit = git.merge_base(revision)
    generated = generated_files(project, git, result.findings)
    before: _Results = {}
    notices, gap = [], "the project did not exist"
    unpinned: list[OtherRepository] = []
    try:
        with snapshot(project, commit, lent=generated.present) as base:
            if base:
                then = Runner(_comparable(base, project), today.registry)
                before = _run(then, result)
                unpinned = [x for x in repositories(base).present.values() if x.is_as_today]
                pairs = _unexplained(_pairs(result, today, then), today, base, commit)
                result = _with_comparisons(result, today, base, pairs)
                gap = _missing_submodules(base, project) or _missing_repositories(base, project)
                if base.git and base.git.prefix != git.prefix:
                    notices.append(f"At the base the project lay in {base.git.prefix or './'}")
                if (paths := generated.present + generated.absent) and any(_old(before)):
                    is_sure = not may_generate_otherwise(base, project)
                    before = before if is_sure else _sure(before, today, commit, generated)
                    exports = not_lent(generated, base, project)
                    notices += (_on_export(path, base) for path in exports)
                    if others := [path for path in paths if path not in exports]:
                        notices.append(_on_generated(others, is_sure))
    except GitError:
        raise
    except ProofError as error:
        gap = f"the project could not be read ({error})"
    if not excuses_old:
        return result
    if gap:
        before = {}
        notices.append(f"At {commit[:12]} {gap}, so every finding is new.")

    if commit == git.head() and any(_old(before)):
        notices.append("The base is HEAD itself, so only what is not committed can be new.")

    checks, fixed = [], 0
    for check in result.checks:
        old = before.get(check.id)
        old_findings = old.findings if old and not old.unfinished else ()
        if check.findings:
            findings = marked(today.registry.checks[check.id], check.findings, old_findings)
            check = replace(check, findings=tuple(findings))
            # One that was skipped had nothing to find.
            if old and old.unfinished is Status.CRASHED:
                note = Notice(f"all count as new: the check could not run at {commit[:12]}")
                check = replace(check, notices=(*check.notices, note))
        fixed += 0 if check.unfinished else count_fixed(check.findings, old_findings)
        checks.append(check)
    notices += _on_unpinned(unpinned, checks)
    return replace(
        result,
        checks=tuple(checks),
        notices=(*result.notices, *notices),
        baseline=Baseline(revision, commit, fixed),
    )


def _comparable(base: Project, project: Project) -> Project:
    """At today's severities, so that raising one does not make old findings new.

    It has no test reports: one that its proof.yaml names may be today's, and would excuse today's
    failures. Nor has it a base of its own.
    """
    then, now, unset = base.config.checks, project.config.checks, CheckSettings()
    checks = {
        name: replace(then.get(name, unset), severity=now.get(name, unset).severity)
        for name in (*then, *now)
    }
    if results := checks.get("test_results"):
        options = {key: value for key, value in results.options.items() if key != "report_path"}
        checks["test_results"] = replace(results, options=options)
    return replace(base, config=replace(base.config, checks=checks, audit_base=None))


def _run(runner: Runner, result: AuditResult) -> _Results:
    found = (runner.result_of(check.id) for check in result.checks if not check.unfinished)
    return {check.id: check for check in found if check}


def _old(results: _Results) -> Iterator[ReportedFinding]:
    return (finding for check in results.values() for finding in check.findings)


def _pairs(result: AuditResult, today: Runner, then: Runner) -> _Pairs:
    """Of the selected checks; of all, if only those that compare were named."""
    plain = [c for c in today.registry.in_order() if not (c.needs_base or c.reads_results)]
    selected = {check.id for check in result.checks}
    takes_all = result.named and all(today.registry.checks[x].needs_base for x in result.named)
    pairs = (
        (then.result_of(check.id), today.result_of(check.id))
        for check in plain
        if takes_all or check.id in selected
        if check.id in result.named or is_enabled(check, today.project.config)
    )
    return [(old, new) for old, new in pairs if old and new]


def _unexplained(pairs: _Pairs, today: Runner, base: Project, commit: str) -> _Pairs:
    """Without the checks that have nothing to run on only because their last item was closed."""
    project = today.project
    stopped = {new.id for old, new in pairs if new.status is Status.SKIPPED and not old.unfinished}
    were_live = (
        project.items.get(x) for x, old in base.own_items.items() if stopped and old.is_live
    )
    if not (closed := [item.path for item in were_live if item and not item.is_live]):
        return pairs
    with snapshot(project, commit, updated=closed) as closing:
        runner = Runner(_comparable(closing or base, project), today.registry)
        results = filter(None, map(runner.result_of, stopped))
        explained = {check.id for check in results if check.status is Status.SKIPPED}
    return [(old, new) for old, new in pairs if new.id not in explained]


def _with_comparisons(
    result: AuditResult, today: Runner, base: Project, pairs: _Pairs
) -> AuditResult:
    """Adds what the change loosens, and the checks that need a base. Either side may enable one."""
    project, registry = today.project, today.registry
    comparing = {check.id: check for check in registry.in_order() if check.needs_base}
    kept = [check for check in result.checks if check.id not in comparing]
    loosened = tuple(loosenings(base, project, registry))
    runner = Runner(project, registry, BaseRevision(base, tuple(pairs), loosened))
    for check in comparing.values():
        is_on = any(is_enabled(check, side.config) for side in (base, project))
        found = runner.result_of(check.id) if is_on or check.id in result.named else None
        in_stage = not result.named and check.stage in (result.stages or Stage)
        if found and (in_stage or check.id in result.named or found.unfinished or found.findings):
            kept.append(found)
    order = list(Stage)
    kept.sort(key=lambda check: order.index(check.stage))
    return replace(result, checks=tuple(kept), loosened=loosened)


def _missing_submodules(base: Project, project: Project) -> str:
    """What the base lacks would be blamed on it, and excuse the same finding today."""
    today, is_excluded = project.checkout, glob_matcher(base.config.exclude)
    missing = [
        path
        for path in base.checkout.absent_submodules
        if path not in today.absent_submodules
        if is_named(base, path) or (path in today.submodules and not is_excluded(f"{path}/"))
    ]
    return f"the files of the submodule {listing(missing)} are not in this clone" * bool(missing)


def _missing_repositories(base: Project, project: Project) -> str:
    lost = lost_to_base(base, project)
    return f"the repository {listing(lost)} was at a commit that is not here" * bool(lost)


# Implements: SW-REQ-864
def _on_unpinned(unpinned: list[OtherRepository], checks: list[CheckResult]) -> Iterator[str]:
    """A change there causes the same finding at the base, where it only seems to be old."""
    known = [x for check in checks for x in check.findings if x.new is False] if unpinned else []
    names, count = set[str](), 0
    for finding in known:
        text = " ".join((finding.message, *finding.requirements))
        paths = [place.path for place in finding.locations]
        met = {x.name for x in unpinned if f"{x.name}#" in text or any(map(x.own_path, paths))}
        names, count = names | met, count + bool(met)
    if names:
        yield (
            f"The base saw {listing(sorted(names))} as of today, for want of a pin, so a change "
            f"there may have caused {counted(count, 'known finding')}. Audit with no --since too."
        )


def _sure(before: _Results, today: Runner, commit: str, generated: GeneratedFiles) -> _Results:
    """Only the old findings that are the same with today's generated files and with none."""
    same = {(finding.fingerprint, finding.message) for finding in _old(before)}
    if generated.present:
        with snapshot(today.project, commit) as bare:
            runner = Runner(_comparable(bare or today.project, today.project), today.registry)
            results = filter(None, map(runner.result_of, before))
            same &= {(f.fingerprint, f.message) for check in results for f in check.findings}
    doubtful = {*generated.present, *generated.absent}

    def is_sure(finding: ReportedFinding) -> bool:
        is_same = (finding.fingerprint, finding.message) in same
        return is_same and doubtful.isdisjoint(paths_in(finding))

    return {
        name: replace(check, findings=tuple(filter(is_sure, check.findings)))
        for name, check in before.items()
    }


def _on_export(path: str, base: Project) -> str:
    if (base.root / path).exists():
        return f"Git ignores {path}, so what it held at the base was worked out from its sources."
    return f"Git ignores {path}, and only a build could tell what it held, so its items are new."


def _on_generated(paths: list[str], is_sure: bool) -> str:
    lead = f"Git ignores {listing(paths, most=3)}"
    if is_sure:
        return f"{lead}. No source changed, so the base was taken to generate the same."
    return f"{lead}, and source changed, so a finding that rests on what is ignored counts as new."
