"""`proof mirror`."""

import os
import signal
from pathlib import Path

import click

from proofaudit.cli.common import console, options, receipt
from proofaudit.edits.capture import Capture, cases_bytes, input_files, refuse_to_replace_other_file
from proofaudit.edits.files.output import write_output
from proofaudit.edits.lifecycle import Signature
from proofaudit.edits.mirrors import MirrorEdit
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import counted, listing
from proofaudit.project.mirrors.ledger import ledger_of
from proofaudit.project.mirrors.rows import PortState
from proofaudit.project.mirrors.sides import mirror_named, side_of
from proofaudit.readers.mirrors.decisions import FOLDER
from proofaudit.readers.stored.config import find_root
from proofaudit.reports.escaping.plain_text import plain_line, to_json
from proofaudit.reports.views.mirrors import status_json, status_text

_COULD_NOT_LOOK = 3


@click.group()
@options.project_options
def mirror() -> None:
    """Keep the ledger of a rewrite."""


@mirror.command()
@click.argument("name", required=False)
@click.option(
    "--state",
    "states",
    multiple=True,
    type=click.Choice([state.value for state in PortState]),
    help="Only the rows in this state. May repeat.",
)
@options.format_option("table", "json")
@options.output_option
@options.project_options
def status(
    name: str | None, states: tuple[str, ...], output_format: str, output: str | None
) -> int:
    """Show what is ported, what is not, and what changed since."""
    project = options.open_project()
    mirrors = [mirror_named(project, name)] if name else project.config.mirrors
    if not mirrors:
        example = "`mirrors: {NAME: {old: COMPONENT, new: COMPONENT}}`"
        raise ProofError(f"{project.config.path} has no mirror; add {example} under `project:`")
    ledgers = [ledger_of(project, each) for each in mirrors]
    if output_format == "json":
        console.emit(to_json(status_json(project, ledgers, states)), output)
    else:
        console.emit(
            "\n\n".join("\n".join(status_text(project, x, states)) for x in ledgers), output
        )
    spots = [spot for ledger in ledgers for spot in ledger.blind_spots()]
    for spot in spots:
        console.notice(spot.message)
    for place, _, cause in (broken for ledger in ledgers for broken in ledger.broken_markers):
        console.notice(f"{place}: {cause}")
    return _COULD_NOT_LOOK if any(spot.required for spot in spots) else 0


@mirror.command()
@click.argument("name")
@click.argument("rows", metavar="[ROW]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every pair with no current review.")
@click.option(
    "--mirror", "targets", metavar="PATH:SYMBOL", multiple=True, help="Its mirror. May repeat."
)
@click.option("--dropped", is_flag=True, help="The rows are left out on purpose.")
@click.option("--unported", is_flag=True, help="The rows are not ported, whatever has their name.")
@click.option(
    "--differs", "cases", metavar="CASE", multiple=True, help="It differs on purpose. May repeat."
)
@options.reason_option
@options.by_option
@options.edit_options
@options.project_options
def review(
    name: str,
    rows: tuple[str, ...],
    everything: bool,
    targets: tuple[str, ...],
    dropped: bool,
    unported: bool,
    cases: tuple[str, ...],
    reason: str,
    by: str,
    dry_run: bool,
) -> None:
    """Record that ports are right as both sides stand, or another decision.

    A ROW is `path:symbol` or an id, or a file or folder for all of its rows.
    """
    if bool(rows) + everything + bool(cases) != 1:
        raise click.UsageError("give rows, or --all, or --differs")
    if bool(targets) + dropped + unported > bool(rows):
        raise click.UsageError("--mirror, --dropped and --unported each need rows, and do not mix")
    signature = Signature(by, reason)
    with options.editing(dry_run) as (project, plan):
        edit = MirrorEdit(project, plan, mirror_named(project, name), signature)
        if cases:
            done, verdict = edit.accept(cases), "differing on purpose"
        elif dropped or unported:
            verdict = "dropped" if dropped else "unported"
            done = edit.set_aside(rows, verdict)
        else:
            done, verdict = edit.pair(rows, targets) if targets else edit.review(rows), "reviewed"
    what = f"{counted(len(done), 'case' if cases else 'row')} as {verdict}"
    verb = "Would record" if dry_run else "Recorded"
    console.say(f"{verb} {what} in {FOLDER}/{name}/." if done else "No pair needs a review.")


@mirror.command(context_settings={"allow_interspersed_args": False})
@click.option(
    "--inputs",
    required=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Each file below DIR is one case.",
)
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="The file of cases to write.",
)
@click.option(
    "--timeout",
    metavar="SECONDS",
    default=30.0,
    type=click.FloatRange(0, 86_400, min_open=True),
    help="For each case.  [default: 30]",
)
@click.option(
    "-j", "--jobs", metavar="N", type=click.IntRange(1, 256), help="At once.  [default: the cores]"
)
@click.option("--text", "as_text", is_flag=True, help="Keep output as text even if it is JSON.")
@click.argument("command", nargs=-1, required=True)
@receipt.receipt_option
@options.project_options
def capture(
    inputs: Path,
    output: Path,
    timeout: float,
    jobs: int | None,
    as_text: bool,
    command: tuple[str, ...],
) -> int:
    """Run COMMAND on each input, and keep its output and exit status.

    The input comes on standard input. Exits with 1 if a case did not finish.
    """
    refuse_to_replace_other_file(output)
    files, digest = input_files(inputs, output), _digest_of_side(output)
    run = Capture(command, timeout, as_text)
    # The programs have their own sessions, so they would outlive a job that is cancelled.
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        cases = run.run(files, jobs or os.cpu_count() or 1, console.ProgressLine())
    finally:
        signal.signal(signal.SIGTERM, before)
    write_output(output, cases_bytes(cases, digest))
    receipt.note_file(output, "written")
    console.say(plain_line(f"Captured {counted(len(cases), 'case')} in {output}."))
    if failed := [case for case in cases if case.exit and not case.unfinished]:
        first = f"{failed[0].name} with {failed[0].exit}: {failed[0].complaint}".removesuffix(": ")
        console.notice(f"{counted(len(failed), 'case')} exited with an error, such as {first}")
    if unfinished := [f"{case.name} {case.unfinished}" for case in cases if case.unfinished]:
        console.notice(listing(unfinished, most=3))
    return int(bool(unfinished))


def _digest_of_side(output: Path) -> str | None:
    """Of the code whose file of cases this is, if proof.yaml says so."""
    if not find_root(options.start_folder()):
        return None
    project = options.open_project()
    for each in project.config.mirrors:
        sides = ((each.cases.old, each.old), (each.cases.new, each.new)) if each.cases else ()
        for path, component in sides:
            if (project.root / path).resolve() == output.resolve():
                return side_of(project, component).digest
    return None
