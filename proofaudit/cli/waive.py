"""`proof waive`."""

import click

from proofaudit.cli.common import console, options
from proofaudit.edits.lifecycle import Signature
from proofaudit.edits.waive import waive as add_waiver
from proofaudit.engine.discovery import discover
from proofaudit.engine.runner import Runner
from proofaudit.model.errors import ProofError
from proofaudit.model.location import Location
from proofaudit.model.result import ReportedFinding
from proofaudit.model.spelling import did_you_mean
from proofaudit.model.waiver import WAIVERS_FILE, Waiver
from proofaudit.project.waivers import today, waivers
from proofaudit.readers.stored.waivers import parse_date
from proofaudit.reports.verdict import counted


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
@options.edit_options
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
        # With no base here, such a check has no findings to hold the scope against.
        needs_base = registry.get(check_id).needs_base
        named = [] if needs_base else _named(Runner(project, registry), check_id, scope)
        add_waiver(project, plan, check_id, scope, signature, last_day, role)
        proposed = Waiver(check_id, scope, reason, Location(WAIVERS_FILE), by, last_day)
        # Only the check knows whether one member of a group may stay, so ask it again.
        waivers(project).append(proposed)
        after = _named(Runner(project, registry), check_id, scope) if named else []
    covered = sum(finding.waiver is not None for finding in after)
    verb = "Would waive" if dry_run else "Waived"
    effect = (
        "it counts under --since" if needs_base else f"it sets {counted(covered, 'finding')} aside"
    )
    console.say(f"{verb} {check_id} for {scope} until {last_day}; {effect}.")
    if left := len(named) - covered:
        console.say(
            f"Still counted: {counted(left, 'finding')} that also name other requirements. "
            "Waive those too, or give the fingerprint as the scope."
        )


def _named(runner: Runner, check_id: str, scope: str) -> list[ReportedFinding]:
    """The findings that `scope` names. One that names nothing and is no id is a slip."""
    result = runner.result_of(check_id)
    findings = result.findings if result else ()
    named = [f for f in findings if scope in (f.key, f.fingerprint, "*", *f.requirements)]
    if not named and scope != "*" and scope not in runner.project.requirements:
        likely = runner.project.likely_id(scope)
        keys = {name for f in findings[:1000] for name in (f.key, f.fingerprint)}
        hint = f"; did you mean {likely}?" if likely else did_you_mean(scope, keys)
        raise ProofError(f"{scope} is no requirement, and names no finding of {check_id}{hint}")
    return named
