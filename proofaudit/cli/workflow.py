"""`proof workflow`: the stages as gates."""

from dataclasses import replace

import click

from proofaudit.cli.audit import STAGES, fail_level_option, format_option, report
from proofaudit.cli.common import console, options
from proofaudit.cli.common.lazy import LazyGroup
from proofaudit.engine.audit import audit
from proofaudit.model.finding import Stage
from proofaudit.model.result import AuditResult, ExitCode, Status
from proofaudit.reports.columns import columns
from proofaudit.reports.verdict import totals_line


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
@options.test_report_option
@options.local_plugins_option
@options.project_options
def status(local_plugins: bool) -> None:
    """Show every stage, and the next thing to do."""
    project = options.open_project(as_is=True)
    level = project.config.workflow_fail_level
    # Each as `workflow check` would gate it.
    stages = {
        stage: audit(project, stages=[stage], fail_level=level, local_plugins=local_plugins)
        for stage in Stage
    }
    checks = tuple(check for result in stages.values() for check in result.checks)
    whole = replace(stages[Stage.SPEC], checks=checks)
    console.say("\n".join(columns([_row(stage, result) for stage, result in stages.items()])))
    for notice in whole.notices:
        console.say(f"notice: {notice}")
    checked = (result for result in stages.values() if not result.unchecked_stages)
    blocked = next((result for result in checked if not result.passed), None)
    console.say(f"\nNext: {_next_step(blocked or whole)}")


def _row(stage: Stage, result: AuditResult) -> tuple[str, ...]:
    skipped = result.totals["skipped"]
    sign, state = ("✓", "may move on") if result.passed else ("✗", "blocked")
    if result.blind_spots and result.exit_code is ExitCode.COULD_NOT_RUN:
        state = "incomplete"
    if result.unchecked_stages:
        sign, state = "−", "not checked"
    return (
        f"{sign} {stage.heading}",
        state,
        totals_line(result),
        f"{skipped} skipped" * bool(skipped),
    )


def _next_step(result: AuditResult) -> str:
    for crashed in (check for check in result.checks if check.status is Status.CRASHED):
        return f"{crashed.id} did not finish: {crashed.summary}"
    if findings := [finding for finding in result.findings if finding.counts]:
        worst = max(findings, key=lambda finding: finding.severity.rank)
        where = f"{worst.locations[0]}: " if worst.locations else ""
        return (
            f"{where}{worst.message}\n  fix: {worst.fix}\n  see: proof audit --check {worst.check}"
        )
    for skipped in (check for check in result.checks if check.status is Status.SKIPPED):
        return f"nothing is open, but {skipped.id} was skipped: {skipped.summary}"
    return "nothing; every check passed."
