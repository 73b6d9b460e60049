"""Printing. Whatever goes through `say` or `warn` is made safe first."""

import codecs
import io
import os
import shutil
import sys
from collections.abc import Callable
from typing import TextIO

import click

from proofaudit.cli.common.endings import require_text_ending
from proofaudit.cli.common.progress import ProgressLine as ProgressLine
from proofaudit.cli.common.progress import make_way
from proofaudit.model.errors import ProofError
from proofaudit.reports.escaping.plain_text import plain

_ASCII = {"→": "->", "✓": "+", "✗": "x", "⚠": "!", "−": "-", "–": "-", "—": "-", "…": "..."}
_ASCII |= {"─": "-", "│": "|", "├": "|", "└": "`", "±": "+/-"}


def prepare_streams() -> None:
    """On a console that is not UTF-8, spell out what it cannot show."""
    codecs.register_error("proof", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="proof")


def say(text: str = "", *, verbatim: bool = False) -> None:
    """`verbatim` is for a diff or a document, whose lines must stay as they are."""
    make_way(for_good=True)
    print(plain(text) if verbatim else _fitted(plain(text), sys.stdout))


def warn(text: str) -> None:
    make_way(for_good=False)
    print(_fitted(plain(text), sys.stderr), file=sys.stderr)


def can_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: str, accepted: Callable[[str], str]) -> str:
    """Asks until `accepted` raises no ProofError."""
    while True:
        if not (answer := read_line(f"{question}: ")):
            raise click.Abort
        try:
            return accepted(answer.strip())
        except ProofError as error:
            warn(str(error))


def read_line(prompt: str) -> str:
    """Empty at the end of input."""
    make_way(for_good=True)
    print(prompt, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline() if sys.stdin else ""


def notice(text: str) -> None:
    warn(f"notice: {text}")


def emit(document: str, output: str | None = None, *, utf8: bool = False) -> None:
    """Print a report that is already escaped for its format, or write it to `output`.

    `utf8` is for formats that a program reads, whatever the console's encoding.
    """
    text = document if document.endswith("\n") else document + "\n"
    make_way(for_good=True)
    if output and is_file(output):
        from proofaudit.edits.files.output import write_output

        require_text_ending(output)
        write_output(output, text.encode(errors="backslashreplace"))
    elif utf8 and hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    else:
        sys.stdout.write(_fitted(text, sys.stdout) if _is_for_people() else text)


def is_file(output: str | None) -> bool:
    """Whether `-o` names a file, and not standard output."""
    return bool(output) and output != "-"


def is_terminal(output: str | None) -> bool:
    return not is_file(output) and sys.stdout.isatty()


def use_color(output: str | None) -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and is_terminal(output)


def width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 100


def _is_for_people() -> bool:
    context = click.get_current_context(silent=True)
    return context is not None and context.params.get("output_format") == "table"


def _fitted(text: str, stream: TextIO) -> str:
    """In a pipe or a file, lines stay whole for grep."""
    if not stream.isatty():
        return text
    from proofaudit.reports.text.wrapping import wrapped

    return wrapped(text, shutil.get_terminal_size().columns)


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    characters = error.object[error.start : error.end]
    return "".join(_ASCII.get(c) or ascii(c)[1:-1] for c in characters), error.end
