"""Waiting for a library that tells of no progress."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from proofaudit.cli.common.console import ProgressLine

T = TypeVar("T")


def waiting_for(work: Callable[[], T], label: str, step: int, steps: int) -> T:
    """The work is on a thread of its own, so that the clock ticks and Ctrl-C is heard."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    progress, thread = ProgressLine(), threading.Thread(target=run, daemon=True)
    thread.start()
    while thread.is_alive():
        progress(label, step, steps)
        thread.join(1)
    progress(label, steps, steps)
    return outcome.result()
