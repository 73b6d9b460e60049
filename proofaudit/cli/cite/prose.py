"""`proof cite check` and `proof cite fix`."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click

from proofaudit.citations.prose.evaluation import evaluate, survey_paths
from proofaudit.citations.prose.survey import CitationSurvey
from proofaudit.citations.result import EvalResult, Unreadable
from proofaudit.cli.cite.judge_options import Judging, judge_options
from proofaudit.cli.cite.output import reports_result
from proofaudit.cli.common import console, options, receipt
from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import counted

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
@click.option("--allow-empty", is_flag=True, help="Pass a PATH in which no citation is found.")
@judge_options
@reports_result
def check(
    paths: tuple[str, ...], root: str | None, allow_empty: bool, judging: Judging
) -> EvalResult:
    """Check the path:line citations in Markdown, text and requirements.

    With no PATH: a project's specs, docs/ and documentation sources, or else the whole root.
    The summary goes to stderr. Exits with 1 if a citation needs correction, and with 3 if a PATH,
    or the whole job, has none.
    """
    top = _find_root(paths, root)
    found = _survey(paths, top)
    judge = None if judging.is_default else judging.judge
    cache = options.open_cache(top)
    result = evaluate(found, cache, judge, judging.min_confidence, judging.require_judged)
    empty = () if allow_empty else _without_citations(paths, top, found)
    return replace(result, unreadable=(*result.unreadable, *empty))


@click.command()
@_paths_argument
@_root_option
@click.option(
    "--interactive", "-i", is_flag=True, help="Show each citation that is in doubt, and ask."
)
@options.edit_options
@options.project_options
def fix(paths: tuple[str, ...], root: str | None, interactive: bool, dry_run: bool) -> int:
    """Rewrite the citations that certainly moved, and nothing else.

    It reads what `proof cite check` reads, and writes only under the root.
    """
    from proofaudit.citations.prose.fixes import plan_fixes
    from proofaudit.cli.cite.choosing import choose
    from proofaudit.edits.files.transaction import transaction

    top = _find_root(paths, root)
    # The project is not kept locked while a person thinks.
    shown = _survey(paths, top) if interactive else None
    chosen = choose(shown) if shown else {}
    with transaction(top, dry_run=dry_run) as plan:
        found = shown or _survey(paths, top)
        rewrites, skipped = plan_fixes(found, chosen)
        for rewrite in rewrites:
            if plan.read(rewrite.path) != rewrite.old:
                raise InputError(rewrite.path, None, "changed meanwhile; nothing was written")
            plan.write(rewrite.path, rewrite.new)
    receipt.show_plan(plan, dry_run)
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
        console.say(f"{verb} {counted(count, 'citation')} in {counted(len(rewrites), 'file')}.")
    else:
        console.say("Nothing to rewrite.")
    if not interactive and any(r.candidates for r in found.references):
        console.warn("`proof cite fix --interactive` lets you choose for those that are in doubt.")
    return 3 if found.unreadable else 1 if skipped else 0


# Implements: SW-REQ-725
def _without_citations(paths: Sequence[str], root: Path, found: CitationSurvey) -> list[Unreadable]:
    """A folder is one job: it may hold documents that cite nothing."""
    accounted = [*(r.document for r in found.references), *(u.file for u in found.unreadable)]
    covered = {place for path in set(accounted) for place in (Path(path), *Path(path).parents)}
    named = [os.path.relpath((options.start_folder() / path).resolve(), root) for path in paths]
    cause = "no citation was found in it. If none is expected, pass --allow-empty"
    return [
        Unreadable(Path(path).as_posix(), None, cause)
        for path in dict.fromkeys(named or ["."])
        if Path(path) not in covered
    ]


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
