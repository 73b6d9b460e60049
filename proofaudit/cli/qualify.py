"""`proof qualify`."""

import click

from proofaudit import __version__
from proofaudit.cli.common import console, options
from proofaudit.engine.discovery import discover
from proofaudit.engine.qualify.trials import run_trials
from proofaudit.reports.escaping.plain_text import to_json
from proofaudit.reports.text.validation import outcome_line, validation_data, validation_markdown


@click.command()
@click.option(
    "--check",
    "named",
    metavar="ID",
    multiple=True,
    shell_complete=options.complete_checks,
    help="Only this check. May repeat.",
)
@options.format_option("markdown", "json")
@options.output_option
@options.project_options
def qualify(named: tuple[str, ...], output_format: str, output: str | None) -> int:
    """Run the failing and the passing example of every check, and write a validation report.

    It needs no project. It exits with 1 if an example does not behave as its page says.
    """
    registry = discover()
    checks = list(map(registry.get, dict.fromkeys(named))) or registry.in_order()
    trials = run_trials(checks, console.ProgressLine())
    left_out = [name for name in registry.checks if name not in trials]
    data = validation_data(__version__, checks, trials, left_out, registry.broken)
    report = to_json(data) if output_format == "json" else validation_markdown(data)
    console.emit(report, output, utf8=True)
    console.warn(outcome_line(data))
    return 0 if data["passed"] else 1
