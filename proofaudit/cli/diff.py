"""`proof diff`."""

from contextlib import ExitStack

import click

from proofaudit.cli.common import console, options
from proofaudit.model.errors import ProofError
from proofaudit.project.changes.diff import compare
from proofaudit.project.project import Project
from proofaudit.project.snapshot import require_git, snapshot
from proofaudit.readers.git.repository import Git, GitError
from proofaudit.reports.escaping.plain_text import to_json
from proofaudit.reports.views.changes import Side, changes_json, changes_markdown, changes_text


@click.command()
@click.argument("first", metavar="REV")
@click.argument("second", metavar="[REV]", required=False)
@options.format_option("table", "markdown", "json")
@options.output_option
@options.verbose_option
@options.project_options
def diff(
    first: str, second: str | None, output_format: str, output: str | None, verbose: bool
) -> None:
    """Show how requirements and links changed from REV to a second REV, or to the working tree.

    As in git, A..B is A B, and A...B starts where B left A.
    """
    project = options.open_project()
    old, new = _sides(require_git(project, "proof diff"), first, second)
    with ExitStack() as stack:
        sparse = new.commit is None
        before, after = (_project_at(project, side, stack, sparse) for side in (old, new))
        changes = compare(before, after)
    if output_format == "json":
        document = to_json(changes_json(changes, old, new))
    elif output_format == "markdown":
        document = changes_markdown(changes, old, new, verbose=verbose)
    else:
        color = console.use_color(output)
        document = changes_text(changes, old, new, verbose=verbose, color=color)
    console.emit(document, output, utf8=output_format == "markdown")


def _sides(git: Git, first: str, second: str | None) -> tuple[Side, Side]:
    dots = next((dots for dots in ("...", "..") if dots in first and second is None), None)
    if dots:
        first, second = (name or "HEAD" for name in first.split(dots, 1))
    old = _side(git, first)
    new = Side("the working tree", None) if second is None else _side(git, second)
    if dots == "...":
        try:
            fork = git.run("merge-base", str(old.commit), str(new.commit)).decode().strip()
        except GitError:
            raise git.lacking(f"{first} shares no commit with {second}") from None
        old = Side(fork[:12], fork)
    return old, new


def _side(git: Git, revision: str) -> Side:
    if commit := git.resolve(revision):
        return Side(revision, commit)
    raise git.lacking(f"{revision} is unknown")


def _project_at(project: Project, side: Side, stack: ExitStack, sparse: bool) -> Project | None:
    if side.commit is None:
        return project
    try:
        found = stack.enter_context(snapshot(project, side.commit, sparse=sparse))
    except ProofError as error:
        raise ProofError(f"at {side.name}: {error}") from None
    if found is None:
        console.notice(f"at {side.name} the project did not exist in this folder")
    return found
