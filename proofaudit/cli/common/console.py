"""Printing. Whatever goes through `say` or `warn` is made safe first."""

import codecs
import io
import os
import shutil
import sys
import time

from proofaudit.cli.common.endings import require_text_ending
from proofaudit.reports.escaping.plain_text import plain

_ASCII = {"→": "->", "✓": "+", "✗": "x", "⚠": "!", "−": "-", "–": "-", "—": "-", "…": "..."}
_ASCII |= {"─": "-", "│": "|", "├": "|", "└": "`", "±": "+/-"}
_QUIET_SECONDS = 0.5


def prepare_streams() -> None:
    """On a console that is not UTF-8, spell out what it cannot show."""
    codecs.register_error("proof", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="proof")


def say(text: str = "") -> None:
    print(plain(text))


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr)


def notice(text: str) -> None:
    warn(f"notice: {text}")


def emit(document: str, output: str | None = None, *, utf8: bool = False) -> None:
    """Print a report that is already escaped for its format, or write it to `output`.

    `utf8` is for formats that a program reads, whatever the console's encoding.
    """
    text = document if document.endswith("\n") else document + "\n"
    if output and is_file(output):
        from proofaudit.edits.files.output import write_output

        require_text_ending(output)
        write_output(output, text.encode(errors="backslashreplace"))
    elif utf8 and hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    else:
        sys.stdout.write(text)


def is_file(output: str | None) -> bool:
    """Whether `-o` names a file, and not standard output."""
    return bool(output) and output != "-"


def use_color(output: str | None) -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and not is_file(output) and sys.stdout.isatty()


def width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 100


class ProgressLine:
    """Shows long work on a terminal's stderr, and leaves nothing behind."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._next_draw = time.monotonic() + _QUIET_SECONDS
        self._drawn = ""

    def __call__(self, label: str, done: int, total: int) -> None:
        if done >= total:
            self._draw("")
        elif self._is_terminal and time.monotonic() >= self._next_draw:
            self._next_draw = time.monotonic() + 0.1
            self._draw(f"{label} {done:,}/{total:,}")

    def _draw(self, text: str) -> None:
        if text != self._drawn:
            print(f"\r{text:<{len(self._drawn)}}\r", end="", file=sys.stderr, flush=True)
            self._drawn = text


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    characters = error.object[error.start : error.end]
    return "".join(_ASCII.get(c) or ascii(c)[1:-1] for c in characters), error.end
