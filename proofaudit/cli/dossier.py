"""`proof dossier`."""

import importlib.util
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from proofaudit import __version__
from proofaudit.cli.common import console, options
from proofaudit.cli.common.waiting import waiting_for
from proofaudit.edits.files.output import write_together
from proofaudit.engine.discovery import Registry, discover
from proofaudit.engine.loosening import loosenings
from proofaudit.engine.qualify.trials import run_trials, sections
from proofaudit.engine.release import audit_as_of
from proofaudit.exchange.exporting.sheets import with_date, write_xlsx
from proofaudit.exchange.exporting.views import findings_table, matrix_table
from proofaudit.model.errors import MissingExtraError, ProofError
from proofaudit.model.spelling import agreeing, listing
from proofaudit.project.changes.api_changes import api_changes
from proofaudit.project.changes.diff import compare
from proofaudit.project.project import Project
from proofaudit.project.snapshot import require_git, snapshot
from proofaudit.project.verifications import verdicts_by_method
from proofaudit.project.waivers import as_of, today, waivers
from proofaudit.reports.dossier import manifest
from proofaudit.reports.dossier.edition import EarlierRelease, Edition, provenance_of
from proofaudit.reports.dossier.lettering import MissingGlyph
from proofaudit.reports.escaping.plain_text import to_json
from proofaudit.reports.html.report import render
from proofaudit.reports.text.validation import outcome_line, validation_data
from proofaudit.reports.verdict import totals_line, verdict_line

if TYPE_CHECKING:
    from proofaudit.reports.dossier.typesetting import Typesetter

_PLACES_SHOWN = 10


@click.command()
@click.option(
    "-o",
    "--output",
    "folder",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    help="The folder to write to. Other files in it are left alone.",
)
@click.option(
    "--since", metavar="REV", help="Add what changed or was lost since REV. It excuses no finding."
)
@click.option(
    "--font",
    "fonts",
    metavar="FILE",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A font for characters that the built-in ones lack. May repeat.",
)
@click.option("--qualify", is_flag=True, help="Validate this installation, and add the results.")
@options.format_option("table", "json")
@options.test_report_option
@options.local_plugins_option
@options.project_options
def dossier(
    folder: Path,
    since: str | None,
    fonts: tuple[Path, ...],
    qualify: bool,
    output_format: str,
    local_plugins: bool,
) -> int:
    """Write a PDF, the matrix, the HTML page and a manifest, for an assessor.

    The same commit gives the same bytes. The exit status is that of the audit.
    """
    if not all(map(importlib.util.find_spec, ("typst", "openpyxl"))):
        raise MissingExtraError("dossier", "Writing a dossier")
    from proofaudit.reports.dossier.typesetting import typesetter

    _require_free(folder)
    with typesetter(fonts) as setter:
        edition = _audited(options.open_project(), since, local_plugins)
        edition = replace(
            edition, fonts=setter.digests, validation=_validated() if qualify else None
        )
        files, missing = _files(edition, setter)
    data = manifest.manifest(edition, files, missing)
    _require_free(folder)
    write_together(folder, files | {manifest.MANIFEST: f"{to_json(data)}\n".encode()})
    _mention(edition, missing)
    if output_format == "json":
        console.emit(to_json(data))
    else:
        console.say(f"Wrote {', '.join(files)} and {manifest.MANIFEST} to {folder}")
        console.say(f"{totals_line(edition.result)}\n{verdict_line(edition.result)}")
    return edition.result.exit_code or int(data["tool"]["validated"] is False)


# Implements: SW-REQ-807
def _require_free(folder: Path) -> None:
    ours = manifest.written_files(folder)
    for name in manifest.FILES:
        if name not in ours and os.path.lexists(folder / name):
            raise ProofError(
                f"{folder / name} is not as a dossier left it, so it will not be replaced. "
                "Move it away, or name another folder."
            )


def _audited(project: Project, since: str | None, local_plugins: bool) -> Edition:
    if since is not None:
        require_git(project, "--since").merge_base(since)
        project = replace(project, config=replace(project.config, audit_base=since))
    # An earlier dossier is no part of what this one tells of.
    outputs = set(manifest.earlier_dossiers(project.root, project.checkout.files))
    project.checkout.files[:] = [x for x in project.checkout.files if x not in outputs]
    project.workspace.files = project.checkout.own(project.checkout.files)
    provenance = provenance_of(project, outputs)
    result = audit_as_of(
        project, provenance.moment.date(), since=since, local_plugins=local_plugins
    )
    registry = discover(project, local_plugins=local_plugins)
    limits = {x.id: sections(x).get("What it does not check", "") for x in registry.in_order()}
    edition = Edition(project, result, provenance, limits)
    return edition if since is None else _compared(edition, since, registry)


def _compared(edition: Edition, revision: str, registry: Registry) -> Edition:
    project = edition.project
    commit = str(require_git(project, "--since").resolve(revision))
    with snapshot(project, commit) as base, as_of(edition.provenance.moment.date()):
        loosened = tuple(loosenings(base, project, registry)) if base else ()
        changes = compare(base, project)
        verdicts = verdicts_by_method(base) if base else {}
    apis = api_changes(project, revision, with_reviews=False)
    since = EarlierRelease(revision, commit, changes, apis, verdicts)
    return replace(edition, since=since, result=replace(edition.result, loosened=loosened))


def _validated() -> dict[str, Any]:
    registry = discover()
    trials = run_trials(registry.in_order(), console.ProgressLine())
    return validation_data(__version__, registry.in_order(), trials, [], registry.broken)


# Implements: SW-REQ-801
def _files(edition: Edition, setter: "Typesetter") -> tuple[dict[str, bytes], list[MissingGlyph]]:
    from proofaudit.reports.dossier.assembly import assemble

    project, result, moment = edition.project, edition.result, edition.provenance.moment
    document, missing = assemble(edition, setter, console.ProgressLine())
    stamp, sheets = int(moment.timestamp()), [matrix_table(project), findings_table(result)]
    page = render(result, project).encode(errors="backslashreplace")
    book = waiting_for(lambda: write_xlsx(sheets, read_back=False), "Writing the matrix", 1, 4)
    places = waiting_for(lambda: setter.places(document), "Laying out pages", 2, 4)
    pdf = waiting_for(lambda: setter.pdf(document, places, stamp), "Writing the PDF", 3, 4)
    files = {manifest.PDF: pdf, manifest.MATRIX: with_date(book, moment), manifest.PAGE: page}
    return files, missing


def _mention(edition: Edition, missing: list[MissingGlyph]) -> None:
    if not edition.provenance.commit:
        console.notice("the project has no commit, and the title page says so")
    if paths := edition.provenance.uncommitted:
        console.notice(f"the title page tells of uncommitted changes: {listing(paths, 3)}")
    if lapsed := _lapsed_since(edition):
        count = agreeing(lapsed, "waiver", "or review date", "or review dates")
        console.notice(
            f"{count} ran out after the day of the commit, as of "
            "which the dossier judges them; today's `proof audit` reports more"
        )
    places: dict[str, list[str]] = {}
    for glyph in missing:
        places.setdefault(glyph.place, []).append(f"{glyph.code_points} ({glyph.name})")
    for place, glyphs in list(places.items())[:_PLACES_SHOWN]:
        console.notice(f"{place}: no font has {listing(glyphs, 3)}")
    if missing:
        console.notice(
            f"{manifest.MANIFEST} lists every missing glyph; add a font with --font FILE"
        )
    if edition.validation:
        console.warn(f"Validation of the tool: {outcome_line(edition.validation)}")


def _lapsed_since(edition: Edition) -> int:
    project, then = edition.project, edition.provenance.moment.date()
    due = (x.text("review_date").strip()[:10] for x in project.own_items.values() if x.is_live)
    days = [*due, *(str(waiver.expires) for waiver in waivers(project) if waiver.expires)]
    return sum(str(then) <= day < str(today()) for day in days)
