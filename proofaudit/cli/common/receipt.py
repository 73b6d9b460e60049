"""`--format json` for the commands that write: what they changed, and what they said of it."""

import functools
import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

import click

from proofaudit.cli.common import console
from proofaudit.reports.escaping.plain_text import to_json

if TYPE_CHECKING:
    from proofaudit.edits.files.plan import Plan

_KEY = "proof.receipt"


@dataclass
class Receipt:
    """In the shape of schemas/receipt.schema.json."""

    dry_run: bool
    files: list[dict[str, str]] = field(default_factory=list)
    diff: str = ""
    messages: list[str] = field(default_factory=list)


# Implements: SW-REQ-816
def receipt_option(command: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(command)
    def run(*arguments: Any, output_format: str, **settings: Any) -> Any:
        if output_format != "json":
            return command(*arguments, **settings)
        receipt = click.get_current_context().meta[_KEY] = Receipt(settings.get("dry_run", False))
        with redirect_stdout(io.StringIO()) as said:
            status = command(*arguments, **settings)
        receipt.messages = list(filter(None, said.getvalue().split("\n")))
        console.emit(to_json({"schema_version": 1, **asdict(receipt)}))
        return status

    return click.option(
        "--format",
        "output_format",
        type=click.Choice(("table", "json"), case_sensitive=False),
        default="table",
        help="The form of the output.  [default: table]",
    )(run)


def show_plan(plan: "Plan", dry_run: bool) -> None:
    """In the receipt, or else as the diff of a dry run."""
    if receipt := _receipt():
        for change in plan.changes:
            how = "removed" if change.new is None else "changed"
            note_file(change.path, "created" if change.old is None else how)
        receipt.diff = plan.diff() if dry_run else ""
    elif dry_run and plan.changes:
        console.say(plan.diff(), verbatim=True)


def note_file(path: object, change: str) -> None:
    if receipt := _receipt():
        receipt.files.append({"path": str(path), "change": change})


def _receipt() -> Receipt | None:
    found: Receipt | None = click.get_current_context().meta.get(_KEY)
    return found
