"""An audit from end to end: select the checks, run them, gather the notices."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from proofaudit.api import Project, ProofError, all_faults
from proofaudit.api.checkout import checkout_gaps
from proofaudit.engine.causes import explained
from proofaudit.engine.discovery import Registry, discover
from proofaudit.engine.runner import Runner, is_enabled
from proofaudit.model.finding import Severity, Stage
from proofaudit.model.result import AuditResult, CheckResult, Status
from proofaudit.model.spelling import counted, edit_distance, suggest
from proofaudit.project.load import load
from proofaudit.readers.git.repository import is_null_commit

VALIDATION = "validate_passes"
_REPOSITORIES = "repositories_present"
# What is unread or absent could hide a finding of any check, so these show under any selection.
_GROUNDWORK = (VALIDATION, "checkout_complete", _REPOSITORIES)
# Under `checks:`, but settings for other checks rather than a check.
_SETTINGS_ONLY = frozenset({"test_results"})


def audit(
    project: Project | Path | str = ".",
    *,
    checks: Iterable[str] = (),
    stages: Iterable[Stage | str] = (),
    fail_level: Severity | str | None = None,
    local_plugins: bool = False,
    since: str | None = None,
    excuses_old: bool = True,
) -> AuditResult:
    """What `proof audit` does. Raises ProofError where the command would refuse to start.

    Without `excuses_old`, `since` only adds the checks that compare, and every finding counts.
    """
    if not isinstance(project, Project):
        project = load(project)
    is_first_push = since is not None and is_null_commit(since)
    if since not in (None, project.config.audit_base) and not is_first_push:
        # Checks that look back, such as for deleted files, must use the same base.
        project = replace(project, config=replace(project.config, audit_base=since))
    named = tuple(dict.fromkeys([checks] if isinstance(checks, str) else checks))
    # A team that only keeps the ledger of a rewrite has no requirements.
    if not (project.config.mirrors and named and all(x.startswith("mirror_") for x in named)):
        _require_requirements(project)
    try:
        level = Severity.parse(fail_level) if fail_level else project.config.audit_fail_level
        wanted_stages = set(map(Stage, [stages] if isinstance(stages, str) else stages))
    except ValueError as error:
        raise ProofError(str(error)) from None
    with project.listing_files():
        registry = discover(project, local_plugins=local_plugins)
    runner = Runner(project, registry)
    result = AuditResult(
        project=project.config.name,
        requirements=len(project.requirements),
        fail_level=level,
        checks=tuple(_results(runner, named, wanted_stages)),
        notices=tuple(_notices(project, registry, local_plugins)),
        named=named,
        stages=tuple(stage for stage in Stage if stage in wanted_stages and not named),
    )
    if since is None:
        return explained(result)
    if is_first_push:
        notice = "The all-zero hash of a first push names no base, so every finding is new."
        return explained(replace(result, notices=(*result.notices, notice)))
    from proofaudit.engine.baseline import against_baseline

    return explained(against_baseline(result, runner, since, excuses_old=excuses_old))


def _require_requirements(project: Project) -> None:
    if not (project.requirements or project.unreadable or project.config.repositories):
        folders = ", ".join(f"{spec.path}/requirements" for spec in project.config.specs)
        faults = "".join(f"\n{f.locations[0]}: {f.cause}" for f in all_faults(project)[:20])
        if project.config.foreign_specs:
            raise ProofError(f"no requirements found{faults}")
        gaps = "".join(f"\n{gap.message}. {gap.fix}" for gap in checkout_gaps(project))
        raise ProofError(
            f"no requirements found: there is no *.req.yaml in {folders}. "
            f"`proof req new` makes one.{faults}{gaps}"
        )


def _results(runner: Runner, named: tuple[str, ...], stages: set[Stage]) -> Iterator[CheckResult]:
    config, registry = runner.project.config, runner.registry
    for check in map(registry.get, named):
        if stages and check.stage not in stages:
            raise ProofError(f"{check.id} belongs to the {check.stage} stage, which was left out")
    groundwork = (_REPOSITORIES,) if named == (VALIDATION,) else _GROUNDWORK
    for check in registry.in_order():
        selected = check.id in named if named else not stages or check.stage in stages
        # The comparison with the base adds those that need one.
        is_left_out = check.needs_base or (check.only_where and not check.only_where(config))
        if is_left_out and check.id not in named:
            continue
        if selected and (named or is_enabled(check, config)):
            yield from filter(None, [runner.result_of(check.id)])
        elif selected and check.enabled:
            yield CheckResult(
                check.id,
                check.stage,
                f"disabled in {config.path}",
                unfinished=Status.SKIPPED,
                description=check.description,
                is_disabled=True,
            )
        elif check.id in groundwork and is_enabled(check, config):
            result = runner.result_of(check.id)
            if result and (result.unfinished or result.severity not in (None, Severity.INFO)):
                yield result
    for name, cause in registry.broken.items():
        yield CheckResult(name, Stage.SPEC, f"the plug-in {cause}", unfinished=Status.CRASHED)


def _notices(project: Project, registry: Registry, local_plugins: bool) -> Iterator[str]:
    config = project.config
    lacking = []
    for check_id, settings in config.checks.items():
        check = registry.checks.get(check_id)
        if check is None:
            if check_id not in _SETTINGS_ONLY and settings.enabled is not False:
                lacking.append(check_id + _hint(check_id, registry))
            continue
        if check.always_runs and settings.enabled is False:
            yield f"{check_id} cannot be disabled; it always runs."
        if not check.waivable and settings.severity not in (None, check.severity):
            yield f"The severity of {check_id} cannot be changed."
        if settings.severity and not is_enabled(check, config) and settings.enabled is None:
            yield f"{check_id} has a severity but is off; set `enabled: true` to run it."
    if lacking:
        yield (
            f"proofaudit lacks {counted(len(lacking), 'check')} that {config.path} configures, "
            f"which did not run: {', '.join(sorted(lacking))}"
        )
    if config.plugins and not local_plugins:
        yield f"Plug-ins that run only with --local-plugins: {', '.join(config.plugins)}"
    if project.unreadable:
        files = counted(len(project.unreadable), "requirement file")
        yield f"{files} could not be read, and went unchecked."


def _hint(check_id: str, registry: Registry) -> str:
    likely = suggest(check_id, [*registry.checks, *_SETTINGS_ONLY])
    is_slip = likely and len(check_id) < 100 and edit_distance(check_id, likely) <= 3
    return f" (did you mean {likely}?)" if is_slip else ""
