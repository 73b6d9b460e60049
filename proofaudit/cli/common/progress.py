"""The one line on a terminal's stderr that shows long work, and leaves nothing behind."""

import shutil
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from proofaudit.reports.escaping.plain_text import plain_line

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_SILENT_SECONDS = 1.0


class _StatusLine:
    def __init__(self) -> None:
        self.drawn = ""
        self.counted = ""
        """What a job last said of itself."""
        self.changed_at = 0.0
        self.may_tick = False

    def draw(self, text: str) -> None:
        # Set first, so that no tick comes between an erasure and the text that it makes way for.
        self.changed_at = time.monotonic()
        if text != self.drawn:
            text = text[: shutil.get_terminal_size().columns - 1]
            print(f"\r{text:<{len(self.drawn)}}\r", end="", file=sys.stderr, flush=True)
            self.drawn = text


_line = _StatusLine()


class ProgressLine:
    """For work that can be counted."""

    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._first_draw = time.monotonic() + _QUIET_SECONDS

    def __call__(self, label: str, done: int, total: int) -> None:
        if not self._is_terminal:
            return
        is_same_job = _line.drawn.startswith(label)
        due = _line.changed_at + _REDRAW_SECONDS if is_same_job else self._first_draw
        _line.counted = plain_line(f"{label} {done:,}/{total:,}") if done < total else ""
        if time.monotonic() >= due if _line.counted else _line.drawn:
            _line.draw(_line.counted)


def make_way(*, for_good: bool) -> None:
    """Erases the line. A result or a question stops the clock, which would draw over it."""
    _line.may_tick &= not for_good
    _line.draw("")


# Implements: SW-REQ-817
@contextmanager
def clock() -> Iterator[None]:
    """Shows the seconds spent whenever nothing else has been shown for one."""
    if not (sys.stderr and sys.stderr.isatty() and hasattr(signal, "setitimer")):
        yield
        return
    started = _line.changed_at = time.monotonic()

    def tick(*_: object) -> None:
        now = time.monotonic()
        if _line.may_tick and now - _line.changed_at >= _SILENT_SECONDS:
            with suppress(OSError, RuntimeError):
                _line.draw(f"{_line.counted or 'Working'}, {now - started:.0f} s")

    # A timer, since a process that has threads cannot safely fork its workers.
    before = signal.signal(signal.SIGALRM, tick)
    _line.may_tick = True
    signal.setitimer(signal.ITIMER_REAL, _SILENT_SECONDS / 4, _SILENT_SECONDS / 4)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
        with suppress(OSError):
            make_way(for_good=True)
