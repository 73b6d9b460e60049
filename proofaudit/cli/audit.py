"""`proof audit` and `proof validate`."""

import importlib
import os

import click

from proofaudit.cli.common import console, options
from proofaudit.engine.audit import VALIDATION
from proofaudit.engine.audit import audit as run_audit
from proofaudit.model.finding import Stage
from proofaudit.model.result import AuditResult
from proofaudit.project.project import Project
from proofaudit.reports.text.steps import Invocation
from proofaudit.reports.text.table import TableReport
from proofaudit.reports.verdict import totals_line, verdict_line

# Each is a module of reports/ with `render(result, project) -> str`.
_RENDERERS = {
    "json": "json_report",
    "markdown": "ci.markdown",
    "github": "ci.github",
    "sarif": "ci.sarif",
    "gitlab": "ci.gitlab",
    "junit": "ci.junit",
    "html": "html.report",
}

STAGES = click.Choice([stage.value for stage in Stage], case_sensitive=False)
format_option = options.format_option("table", *_RENDERERS)
fail_level_option = click.option(
    "--fail-level",
    type=click.Choice(["error", "warn", "warning", "info"], case_sensitive=False),
    metavar="[error|warn|info]",
    help="The least severity that fails the run, in place of proof.yaml's.",
)


@click.command()
@click.option(
    "--check",
    "checks",
    metavar="ID",
    multiple=True,
    shell_complete=options.complete_checks,
    help="Run only this check. May repeat.",
)
@click.option(
    "--stage", "stages", type=STAGES, multiple=True, help="Run only this stage. May repeat."
)
@fail_level_option
@click.option(
    "--since",
    metavar="REV",
    help="Fail only on findings that are new since the merge base with REV.",
)
@click.option(
    "--scope",
    type=click.Choice(["full", "baseline"]),
    help="`baseline` is --since with `audit.base`.",
)
@format_option
@options.output_option
@options.verbose_option
@options.test_report_option
@options.local_plugins_option
@options.project_options
def audit(
    checks: tuple[str, ...],
    stages: tuple[str, ...],
    fail_level: str | None,
    since: str | None,
    scope: str | None,
    output_format: str,
    output: str | None,
    verbose: bool,
    local_plugins: bool,
) -> int:
    """Run the checks. An audit only reads: it never writes to the project or runs its commands."""
    if since is not None and scope == "full":
        raise click.UsageError("--since and --scope full contradict each other")
    project = options.open_project(as_is=True)
    if since is None and scope == "baseline":
        since = project.config.base
    if since == "HEAD":
        since = _start_of_push() or since
    result = run_audit(
        project,
        checks=checks,
        stages=stages,
        fail_level=fail_level,
        local_plugins=local_plugins,
        since=since,
    )
    return report(result, project, output_format, output, verbose)


def _start_of_push() -> str | None:
    """In pre-commit's pre-push stage, HEAD is what is being pushed, and would excuse itself."""
    whole_history = "0" * 40 if os.environ.get("PRE_COMMIT_REMOTE_NAME") else None
    return os.environ.get("PRE_COMMIT_FROM_REF") or whole_history


@click.command()
@format_option
@options.output_option
@options.verbose_option
@options.project_options
def validate(output_format: str, output: str | None, verbose: bool) -> int:
    """Check only that every requirement file can be read as it was meant."""
    project = options.open_project(as_is=True)
    return report(run_audit(project, checks=[VALIDATION]), project, output_format, output, verbose)


def invocation(result: AuditResult, project: Project) -> Invocation:
    flags = [word for path in options.test_reports() for word in ("--test-report", path)]
    flags += ["--since", result.baseline.revision] if result.baseline else []
    flags += ["--local-plugins"] * bool(click.get_current_context().params.get("local_plugins"))
    return Invocation(options.way_to(project.root), tuple(flags))


def report(
    result: AuditResult, project: Project, output_format: str, output: str | None, verbose: bool
) -> int:
    if output_format == "table":
        table = TableReport(
            verbose, console.use_color(output), console.width(), invocation(result, project)
        )
        console.emit(table.render(result), output)
    else:
        renderer = importlib.import_module(f"proofaudit.reports.{_RENDERERS[output_format]}")
        console.emit(renderer.render(result, project), output, utf8=True)
    if console.is_file(output):
        console.warn(f"Wrote {output}\n{totals_line(result)}\n{verdict_line(result)}")
    return result.exit_code
