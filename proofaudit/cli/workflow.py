"""`proof workflow`: the stages as gates."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import click

from proofaudit.cli.audit import STAGES, fail_level_option, format_option, invocation, report
from proofaudit.cli.common import console, options
from proofaudit.cli.common.lazy import LazyGroup
from proofaudit.engine.audit import audit
from proofaudit.engine.causes import explained
from proofaudit.model.advice import NextStep
from proofaudit.model.finding import Stage
from proofaudit.model.result import AuditResult, ExitCode, Status
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import to_json
from proofaudit.reports.json_report import step_data
from proofaudit.reports.text.steps import step_lines
from proofaudit.reports.verdict import first_steps, totals_line


@click.group(cls=LazyGroup)
def workflow() -> None:
    """Gate a stage, or see where each stands. Both go by `workflow.fail_level`."""


@workflow.command()
@click.option("--stage", type=STAGES, required=True, help="The stage to gate.")
@click.option(
    "--check",
    "--only",
    "only",
    metavar="ID",
    multiple=True,
    shell_complete=options.complete_checks,
    help="Run only this check. May repeat.",
)
@fail_level_option
@format_option
@options.output_option
@options.verbose_option
@options.test_report_option
@options.local_plugins_option
@options.project_options
def check(
    stage: str,
    only: tuple[str, ...],
    fail_level: str | None,
    output_format: str,
    output: str | None,
    verbose: bool,
    local_plugins: bool,
) -> int:
    """Say whether a stage may move on."""
    project = options.open_project(as_is=True)
    level = fail_level or project.config.workflow_fail_level
    result = audit(
        project, checks=only, stages=[stage], fail_level=level, local_plugins=local_plugins
    )
    exit_code = report(result, project, output_format, output, verbose)
    if output_format == "table":
        scope = f", as far as {', '.join(result.named)} can tell" if only and result.passed else ""
        if result.unchecked_stages:
            scope = ": none of its checks had anything to examine"
        console.say(f"The {stage} stage {'may' if result.passed else 'may not'} move on{scope}.")
    return exit_code


@workflow.command()
@options.format_option("table", "json")
@options.test_report_option
@options.local_plugins_option
@options.project_options
def status(output_format: str, local_plugins: bool) -> None:
    """Show every stage, and the next thing to do."""
    project = options.open_project(as_is=True)
    level = project.config.workflow_fail_level
    # Each as `workflow check` would gate it.
    stages = {
        stage: audit(project, stages=[stage], fail_level=level, local_plugins=local_plugins)
        for stage in Stage
    }
    checks = tuple(check for result in stages.values() for check in result.checks)
    whole = explained(replace(stages[Stage.SPEC], checks=checks))
    checked = (result for result in stages.values() if not result.unchecked_stages)
    open_work = next((result for result in checked if not result.passed), whole)
    if output_format == "json":
        console.emit(to_json(_status_data(stages, whole, open_work)))
        return
    console.say("\n".join(columns([_row(stage, result) for stage, result in stages.items()])))
    for notice in whole.notices:
        console.say(f"notice: {notice}")
    words, steps = _next(open_work)
    if steps:
        lines = step_lines(steps, invocation(open_work, project), console.width(), color=False)
        console.say("\n".join(["\nNext:", *lines]))
    else:
        console.say(f"\nNext: {words}")


def _status_data(
    stages: Mapping[Stage, AuditResult], whole: AuditResult, open_work: AuditResult
) -> dict[str, Any]:
    return {
        "schema_version": 1,
        "stages": [
            {
                "stage": stage.value,
                "state": _state(result),
                "exit_code": int(result.exit_code),
                "totals": result.totals,
            }
            for stage, result in stages.items()
        ],
        "notices": list(whole.notices),
        "next": _next(open_work)[0],
        "steps": list(map(step_data, open_work.steps)),
    }


def _state(result: AuditResult) -> str:
    if result.unchecked_stages:
        return "not checked"
    if result.blind_spots and result.exit_code is ExitCode.COULD_NOT_RUN:
        return "incomplete"
    return "may move on" if result.passed else "blocked"


def _row(stage: Stage, result: AuditResult) -> tuple[str, ...]:
    skipped = result.totals["skipped"]
    sign = "−" if result.unchecked_stages else "✓" if result.passed else "✗"
    return (
        f"{sign} {stage.heading}",
        _state(result),
        totals_line(result),
        f"{skipped} skipped" * bool(skipped),
    )


def _next(result: AuditResult) -> tuple[str, list[NextStep]]:
    """The next thing to do in words, and as steps if there are findings to clear."""
    for crashed in (check for check in result.checks if check.status is Status.CRASHED):
        return f"{crashed.id} did not finish: {crashed.summary}", []
    if steps := first_steps(result.steps, result):
        return steps[0].action, steps
    for skipped in (check for check in result.checks if check.status is Status.SKIPPED):
        return f"nothing is open, but {skipped.id} was skipped: {skipped.summary}", []
    return "nothing; every check passed.", []
