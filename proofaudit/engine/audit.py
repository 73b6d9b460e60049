"""An audit from end to end: select the checks, run them, gather the notices."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from proofaudit.api import Check, Project, ProofError, all_faults
from proofaudit.engine.discovery import Registry, discover
from proofaudit.engine.runner import Runner
from proofaudit.model.config import CheckSettings
from proofaudit.model.finding import Severity, Stage
from proofaudit.model.result import AuditResult, CheckResult, Status
from proofaudit.model.spelling import edit_distance, suggest
from proofaudit.project.load import load

VALIDATION = "validate_passes"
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
) -> AuditResult:
    """What `proof audit` does. Raises ProofError where the command would refuse to start."""
    if not isinstance(project, Project):
        project = load(project)
    if since is not None:
        # Checks that look back, such as for deleted files, must use the same base.
        project = replace(project, config=replace(project.config, audit_base=since))
    _require_requirements(project)
    try:
        level = Severity.parse(fail_level) if fail_level else project.config.audit_fail_level
        wanted_stages = set(map(Stage, [stages] if isinstance(stages, str) else stages))
    except ValueError as error:
        raise ProofError(str(error)) from None
    named = tuple(dict.fromkeys([checks] if isinstance(checks, str) else checks))
    with project.listing_files():
        registry = discover(project, local_plugins=local_plugins)
    result = AuditResult(
        project=project.config.name,
        requirements=len(project.requirements),
        fail_level=level,
        checks=tuple(_results(project, registry, named, wanted_stages)),
        notices=tuple(_notices(project, registry, local_plugins)),
        named=named,
    )
    if since is None:
        return result
    from proofaudit.engine.baseline import against_baseline

    return against_baseline(result, project, registry, since)


def _require_requirements(project: Project) -> None:
    if not project.requirements and not project.unreadable:
        folders = ", ".join(f"{spec.path}/requirements" for spec in project.config.specs)
        faults = "".join(f"\n{f.locations[0]}: {f.cause}" for f in all_faults(project)[:20])
        raise ProofError(
            f"no requirements found: there is no *.req.yaml in {folders}. "
            f"`proof req new` makes one.{faults}"
        )


def _results(
    project: Project, registry: Registry, named: tuple[str, ...], stages: set[Stage]
) -> Iterator[CheckResult]:
    for check in map(registry.get, named):
        if stages and check.stage not in stages:
            raise ProofError(f"{check.id} belongs to the {check.stage} stage, which was left out")
    runner = Runner(project, registry)
    for check in registry.in_order():
        selected = check.id in named if named else not stages or check.stage in stages
        if selected and (named or _is_enabled(project, check)):
            yield from filter(None, [runner.result_of(check.id)])
        elif selected and check.enabled:
            reason = f"disabled in {project.config.path}"
            yield CheckResult(
                check.id,
                check.stage,
                reason,
                unfinished=Status.SKIPPED,
                description=check.description,
            )
        elif check.id == VALIDATION:
            # A file that cannot be read could hide a finding of any check.
            validation = runner.result_of(check.id)
            if validation and validation.status is not Status.PASSED:
                yield validation
    for name, cause in registry.broken.items():
        yield CheckResult(name, Stage.SPEC, f"the plug-in {cause}", unfinished=Status.CRASHED)


def _is_enabled(project: Project, check: Check) -> bool:
    chosen = project.config.checks.get(check.id, CheckSettings()).enabled
    return check.always_runs or (check.enabled if chosen is None else chosen)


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
        if settings.severity and not _is_enabled(project, check) and settings.enabled is None:
            yield f"{check_id} has a severity but is off; set `enabled: true` to run it."
    if lacking:
        yield (
            f"{config.path} configures {len(lacking)} check(s) that proofaudit does not have, "
            f"so they did not run: {', '.join(sorted(lacking))}"
        )
    if config.plugins and not local_plugins:
        yield f"Plug-ins that run only with --local-plugins: {', '.join(config.plugins)}"
    if project.unreadable:
        yield f"{len(project.unreadable)} requirement file(s) could not be read; no check saw them."


def _hint(check_id: str, registry: Registry) -> str:
    likely = suggest(check_id, [*registry.checks, *_SETTINGS_ONLY])
    is_slip = likely and len(check_id) < 100 and edit_distance(check_id, likely) <= 3
    return f" (did you mean {likely}?)" if is_slip else ""
