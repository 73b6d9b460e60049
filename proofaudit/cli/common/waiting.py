"""Waiting for a library that tells of no progress."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from proofaudit.cli.common.console import ProgressLine

T = TypeVar("T")


def waiting_for(work: Callable[[], T], label: str, step: int, steps: int) -> T:
    """Shows the seconds go by. The work is on a thread of its own, so that Ctrl-C is heard."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    progress, thread, seconds = ProgressLine(), threading.Thread(target=run, daemon=True), 0
    thread.start()
    while thread.is_alive():
        progress(f"{label} ({seconds} s), steps done:", step, steps)
        thread.join(1)
        seconds += 1
    progress(label, steps, steps)
    return outcome.result()
