"""`proof import` and `proof export`."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from proofaudit.cli.common import console, options, receipt
from proofaudit.edits.create import project_folder
from proofaudit.edits.files.output import write_output
from proofaudit.edits.files.transaction import transaction
from proofaudit.exchange.exporting.exporter import export_project
from proofaudit.exchange.importing.identity import safe_name
from proofaudit.exchange.importing.importer import ImportOptions, plan_import
from proofaudit.exchange.importing.summary_text import summary_lines
from proofaudit.exchange.records.mapping import CHOICES, read_mapping
from proofaudit.readers.stored.config import find_root
from proofaudit.reports.escaping.plain_text import to_json
from proofaudit.reports.verdict import counted


def _meaning(flag: str, section: str, what: str) -> Callable[[options.F], options.F]:
    help_text = f"What {what} means: {', '.join(CHOICES[section])}."
    return click.option(flag, section, metavar="NAME=MEANING", multiple=True, help=help_text)


@click.command("import")
@click.argument("source", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--into",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The project's own folder. A project is started there if it has none.",
)
@_meaning("--column", "columns", "a column or attribute")
@_meaning("--status", "statuses", "a status")
@_meaning("--link-type", "link_types", "a type of link")
@_meaning("--item-type", "item_types", "a type of item")
@_meaning("--level", "levels", "a sheet, document, type or id prefix")
@click.option("--prefix", help="Put this before each id of the source, now and later.")
@click.option("--overwrite", is_flag=True, help="Replace local values with what the source holds.")
@options.dry_run_option
@options.format_option("table", "json")
@options.verbose_option
@options.project_options
def import_(
    source: Path,
    into: Path | None,
    prefix: str | None,
    overwrite: bool,
    dry_run: bool,
    output_format: str,
    verbose: bool,
    **meanings: tuple[str, ...],
) -> None:
    """Bring in ReqIF, CSV, TSV, XLSX or a Doorstop tree, or bring it up to date.

    Each NAME=MEANING option may repeat, and is saved in proof.import.yaml.
    """
    if prefix and safe_name(f"{prefix}1") != f"{prefix}1":
        raise click.BadParameter("use letters, digits, `-`, `_` and `.`", param_hint="--prefix")
    start = options.start_folder()
    root = Path(os.path.realpath(start / into if into else find_root(start) or start))
    with project_folder(root, dry_run=dry_run), transaction(root, dry_run=dry_run) as plan:
        mapping = read_mapping(root)
        for section, pairs in meanings.items():
            mapping.add(section, pairs)
        settings = ImportOptions(mapping, prefix, overwrite)
        summary = plan_import(source, plan, options.open_cache(root), settings)
    if output_format == "json":
        console.emit(to_json(summary.as_json(dry_run=dry_run)))
        return
    if dry_run and verbose and summary.files:
        console.say(plan.diff(), verbatim=True)
    console.say("\n".join(summary_lines(summary, dry_run=dry_run, verbose=verbose)))


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would be written; write nothing.")
@receipt.receipt_option
@options.test_report_option
@options.local_plugins_option
@options.project_options
def export(file: Path, dry_run: bool, local_plugins: bool) -> None:
    """Write the requirements and links to a .reqif, .reqifz, .csv, .tsv or .xlsx FILE.

    A workbook also has the matrix, the contracts and the findings of an audit.
    """
    project = options.open_project()
    result = export_project(project, file, local_plugins=local_plugins)
    if not dry_run:
        write_output(file, result.content)
    receipt.note_file(file, "written")
    for warning in result.warnings:
        console.notice(warning)
    what = f"{counted(len(project.requirements), 'requirement')} to {file}"
    console.say(
        f"Would write {what}. Dry run: nothing was written." if dry_run else f"Wrote {what}"
    )
