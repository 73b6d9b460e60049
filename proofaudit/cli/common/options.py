"""Options that commands share, and the project that they name."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from proofaudit.cli.common.console import ProgressLine, ask, can_ask, notice
from proofaudit.cli.common.endings import format_for
from proofaudit.cli.common.receipt import receipt_option, show_plan
from proofaudit.model.errors import ProofError
from proofaudit.model.placeholder import require_real

if TYPE_CHECKING:
    from proofaudit.edits.files.plan import Plan
    from proofaudit.project.project import Project
    from proofaudit.readers.io.cache import Cache

F = TypeVar("F", bound=Callable[..., Any])


def _remember(ctx: click.Context, option: click.Parameter, value: Any) -> None:
    if value:
        ctx.meta[f"proof.{option.name}"] = value


def _setting(name: str) -> Any:
    return click.get_current_context().meta.get(f"proof.{name}")


def _shared(*names: str, **settings: Any) -> Callable[[F], F]:
    """An option that `open_project` reads, so that the command need not take it."""
    return click.option(*names, callback=_remember, expose_value=False, **settings)


def project_options(command: F) -> F:
    """`-C` and `--no-cache`, which work before and after the command's name."""
    command = _shared("--no-cache", is_flag=True, help="Neither read nor write the cache.")(command)
    help_text = "Run on the project that holds DIR."
    return _shared(
        "-C", "directory", metavar="DIR", type=click.Path(file_okay=True), help=help_text
    )(command)


def test_report_option(command: F) -> F:
    help_text = "A test report, such as JUnit XML, or a glob. May repeat."
    return _shared(
        "--test-report", metavar="PATH", multiple=True, type=click.Path(), help=help_text
    )(command)


def format_option(*formats: str) -> Callable[[F], F]:
    """`--format`, passed as `output_format`. The default is what `-o` names, or else the first."""

    def choose(ctx: click.Context, option: click.Parameter, value: str | None) -> str:
        return value or format_for(ctx.params.get("output"), formats)

    choice = click.Choice(formats, case_sensitive=False)
    help_text = f"The form of the output.  [default: {formats[0]}]"
    return click.option("--format", "output_format", type=choice, callback=choose, help=help_text)


def output_file_option(help_text: str) -> Callable[[F], F]:
    file = click.Path(dir_okay=False, readable=False)
    return click.option("-o", "--output", metavar="FILE", type=file, help=help_text)


def output_option(command: F) -> F:
    help_text = "Write to FILE, by default in the format that its ending names."
    return output_file_option(help_text)(command)


# Implements: SW-REQ-814
def recorded_option(
    name: str,
    help_text: str,
    *,
    required: bool = True,
    unless: Callable[[click.Context], bool] = lambda ctx: False,
) -> Callable[[F], F]:
    """An author or a reason, which is no placeholder. A terminal is asked for a missing one,
    `unless` nothing will be recorded.
    """

    def real(ctx: click.Context, option: click.Parameter, value: str | None) -> str | None:
        if ctx.resilient_parsing or (value is None and not required):
            return value
        if value is not None:
            return require_real(name, value)
        if unless(ctx):
            return None
        if not can_ask():
            raise click.MissingParameter(
                f"{help_text} There is no terminal to ask at.", ctx, option
            )
        return ask(f"{help_text.removesuffix('.')} ({name})", partial(require_real, name))

    asked = " Asked for at a terminal, and required elsewhere." if required else ""
    return click.option(name, callback=real, help=help_text + asked)


verbose_option = click.option("-v", "--verbose", is_flag=True, help="Show all, with details.")
dry_run_option = click.option("--dry-run", is_flag=True, help="Show the changes; write nothing.")
reason_option = recorded_option("--reason", "Why, for the record.")
by_option = recorded_option("--by", "Who decided, for the record.")
local_plugins_option = click.option(
    "--local-plugins", is_flag=True, help="Run the plug-in files that proof.yaml names."
)


def edit_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """`--dry-run` and `--format`, for a command that edits the project."""
    return dry_run_option(receipt_option(command))


def start_folder() -> Path:
    return Path(_setting("directory") or ".")


def way_to(root: Path) -> str:
    """The shorter of the relative and the absolute path."""
    with suppress(OSError, ValueError):
        return min(os.path.relpath(root), str(root), key=len)
    return str(root)


def test_reports() -> tuple[str, ...]:
    return tuple(_setting("test_report") or ())


def open_cache(root: Path) -> "Cache":
    from proofaudit.readers.io.cache import Cache

    database = None if _setting("no_cache") else Cache.of(root).database
    return Cache(database, parallel=True, progress=ProgressLine())


def open_project(*, as_is: bool = False) -> "Project":
    """Refuses a half-edited project, and mentions what the checkout lacks.

    `as_is` does neither, for an audit, which reports both itself.
    """
    from proofaudit.project.checkout import absent_files
    from proofaudit.project.faults import INTERRUPTED, is_half_edited
    from proofaudit.project.load import project_root, read_project

    root = project_root(start_folder())
    if not as_is and is_half_edited(root):
        raise ProofError(f"{INTERRUPTED}. Run `proof recover`.")
    project = read_project(root, open_cache(root), test_reports())
    # Whatever needs the list of files will meet the same error, and report it.
    with suppress(ProofError):
        for gap in () if as_is else absent_files(project):
            if gap.required:
                notice(gap.message)
    return project


@contextmanager
def editing(dry_run: bool = False, *, show_diff: bool = True) -> Iterator[tuple["Project", "Plan"]]:
    """The project, loaded under the write lock, and a plan that is applied when the block ends."""
    from proofaudit.edits.files.transaction import transaction
    from proofaudit.project.load import project_root

    with transaction(project_root(start_folder()), dry_run=dry_run) as plan:
        project = open_project()
        yield project, plan
        if project.surroundings:
            from proofaudit.project.repositories.joined import require_own

            require_own(project, (change.path for change in plan.changes))
    if show_diff:
        show_plan(plan, dry_run)


def complete_checks(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    from proofaudit.engine.discovery import discover

    return _starting_with(typed, discover().checks)


def complete_ids(ctx: click.Context, option: click.Parameter, typed: str) -> list[str]:
    with suppress(ProofError), ctx.scope(cleanup=False):
        return _starting_with(typed, open_project(as_is=True).requirements)
    return []


def _starting_with(typed: str, names: Iterable[str]) -> list[str]:
    return [name for name in names if name.startswith(typed) and name.isprintable()]
