"""`proof cite check` and `proof cite fix`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from proofaudit.citations.prose.evaluation import evaluate, survey_paths
from proofaudit.citations.prose.survey import CitationSurvey
from proofaudit.citations.result import EvalResult
from proofaudit.cli.cite.judge_options import Judging, judge_options
from proofaudit.cli.cite.output import reports_result
from proofaudit.cli.common import console, options
from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError

_paths_argument = click.argument(
    "paths", metavar="[PATH]...", nargs=-1, type=click.Path(readable=False)
)
_root_option = click.option(
    "--root",
    metavar="DIR",
    type=click.Path(readable=False),
    help="Where cited paths start. By default, the nearest folder with a proof.yaml or a .git.",
)


@click.command()
@_paths_argument
@_root_option
@options.project_options
@judge_options
@reports_result
def check(paths: tuple[str, ...], root: str | None, judging: Judging) -> EvalResult:
    """Check the path:line citations in Markdown, text and requirements.

    With no PATH: a project's specs, docs/ and documentation sources, or else the whole root.
    The summary goes to stderr. Exits with 1 if a citation needs correction.
    """
    top = _find_root(paths, root)
    found = _survey(paths, top)
    judge = None if judging.is_default else judging.judge
    cache = options.open_cache(top)
    return evaluate(found, cache, judge, judging.min_confidence, judging.require_judged)


@click.command()
@_paths_argument
@_root_option
@options.dry_run_option
@options.project_options
def fix(paths: tuple[str, ...], root: str | None, dry_run: bool) -> int:
    """Rewrite the citations that certainly moved, and nothing else.

    It reads what `proof cite check` reads, and writes only under the root.
    """
    from proofaudit.citations.prose.fixes import plan_fixes
    from proofaudit.edits.files.transaction import transaction

    top = _find_root(paths, root)
    with transaction(top, dry_run=dry_run) as plan:
        found = _survey(paths, top)
        rewrites, skipped = plan_fixes(found)
        for rewrite in rewrites:
            if plan.read(rewrite.path) != rewrite.old:
                raise InputError(rewrite.path, None, "changed meanwhile; nothing was written")
            plan.write(rewrite.path, rewrite.new)
    if dry_run and rewrites:
        console.say(plan.diff())
    for rewrite in () if dry_run else rewrites:
        for move in rewrite.moves:
            console.say(f"{rewrite.path}:{move.line}: {move.raw} → {move.to}")
    for label, notes in (("notice", found.notices), ("not read", found.unreadable)):
        for note in notes:
            console.warn(f"{label}: {note}")
    for reason in skipped:
        console.warn(f"not rewritten: {reason}")
    if count := sum(len(rewrite.moves) for rewrite in rewrites):
        verb = "Would rewrite" if dry_run else "Rewrote"
        console.say(f"{verb} {count} citation(s) in {len(rewrites)} file(s).")
    else:
        console.say("Nothing to rewrite.")
    return 3 if found.unreadable else 1 if skipped else 0


def _find_root(paths: Sequence[str], given: str | None) -> Path:
    start = options.start_folder()
    if not (folder := start / (given or "")).is_dir():
        raise InputError(str(folder), None, "is not a folder")
    if given:
        return folder.resolve()
    start = start.resolve()
    first = Path(os.path.abspath(start / paths[0])) if paths else start
    for place in (first, start):
        for folder in (place, *place.parents):
            if any(os.path.exists(folder / marker) for marker in (*CONFIG_NAMES, ".git")):
                return folder.resolve()
    if first.is_relative_to(start):
        return start
    return (first if first.is_dir() else first.parent).resolve()


def _survey(paths: Sequence[str], root: Path) -> CitationSurvey:
    cache = options.open_cache(root)
    if not paths and any(os.path.exists(root / name) for name in CONFIG_NAMES):
        from proofaudit.project.citations import citation_survey
        from proofaudit.project.load import read_project

        return citation_survey(read_project(root, cache, ()))
    return survey_paths([options.start_folder() / path for path in paths] or [root], root, cache)
