"""`proof help`."""

import click

from proofaudit.cli.common import console, options
from proofaudit.engine.discovery import discover
from proofaudit.model.errors import ProofError
from proofaudit.reports.escaping.plain_text import to_json
from proofaudit.reports.text.check_pages import (
    check_list,
    check_page,
    checks_data,
    checks_manual,
    refilled,
)


@click.command("help")
@click.argument("topic", metavar="[CHECK]", required=False, shell_complete=options.complete_checks)
@options.format_option("table", "markdown", "json")
@options.local_plugins_option
@options.project_options
@click.pass_context
def help_(ctx: click.Context, topic: str | None, output_format: str, local_plugins: bool) -> None:
    """List the checks, or explain one. As Markdown, the list holds every page."""
    registry = discover()
    if local_plugins or (output_format != "markdown" and topic not in registry.checks):
        try:
            registry = discover(options.open_project(), local_plugins=local_plugins)
        except ProofError:
            # A project only adds its rules: help must work outside one, and in a broken one.
            if local_plugins:
                raise
    top = ctx.find_root()
    commands = top.command.list_commands(top) if isinstance(top.command, click.Group) else []
    if output_format == "json":
        console.emit(to_json(checks_data([registry.get(topic)] if topic else registry.in_order())))
    elif topic is None:
        render = checks_manual if output_format == "markdown" else check_list
        console.say(render(registry.in_order()), verbatim=output_format == "markdown")
    elif topic in commands and topic not in registry.checks:
        top.command.main([topic, "--help"], "proof", standalone_mode=False)
    else:
        page = check_page(registry.get(topic))
        is_read_here = output_format == "table" and console.is_terminal(None)
        console.say(refilled(page, console.width()) if is_read_here else page, verbatim=True)
    for name, cause in registry.broken.items():
        console.notice(f"the plug-in {name} {cause}")
