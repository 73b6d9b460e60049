"""`proof waive`."""

import click

from proofaudit.cli import console, options
from proofaudit.edits.lifecycle import Signature
from proofaudit.edits.waive import waive as add_waiver
from proofaudit.engine.discovery import discover
from proofaudit.engine.runner import Runner
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import did_you_mean
from proofaudit.project.waivers import today
from proofaudit.readers.waivers import parse_date


@click.command()
@click.argument("check_id", metavar="CHECK", shell_complete=options.complete_checks)
@click.option(
    "--scope",
    required=True,
    help="A requirement id, a finding's key or fingerprint (`audit --verbose`), or '*'.",
)
@options.reason_option
@options.by_option
@click.option("--role", help="The role in which they decided.")
@click.option("--expires", metavar="YYYY-MM-DD", required=True, help="The last day that it holds.")
@options.dry_run_option
@options.test_report_option
@options.local_plugins_option
@options.project_options
def waive(
    check_id: str,
    scope: str,
    reason: str,
    by: str,
    role: str | None,
    expires: str,
    dry_run: bool,
    local_plugins: bool,
) -> None:
    """Set findings aside until a date. They stay visible and counted, but fail nothing."""
    signature, scope, last_day = Signature(by, reason), scope.strip(), parse_date(expires)
    if last_day is None or last_day < today():
        raise ProofError(f"--expires must be today or a later day, as YYYY-MM-DD, not {expires}")
    with options.editing(dry_run) as (project, plan):
        registry = discover(project, local_plugins=local_plugins)
        if not registry.get(check_id).waivable:
            raise ProofError(f"{check_id} cannot be waived: what is not read is not checked")
        result = Runner(project, registry).result_of(check_id)
        names = (
            [(f.key, f.fingerprint, "*", *f.requirements) for f in result.findings]
            if result
            else []
        )
        named = sum(scope in scopes for scopes in names)
        if not named and scope != "*" and scope not in project.requirements:
            hint = did_you_mean(scope, {name for scopes in names[:1000] for name in scopes})
            raise ProofError(f"{scope} is no requirement, and names no finding of {check_id}{hint}")
        add_waiver(project, plan, check_id, scope, signature, last_day, role)
    verb = "Would waive" if dry_run else "Waived"
    console.say(f"{verb} {check_id} for {scope} until {last_day}; it names {named} finding(s) now.")
