"""Runs a reader over many files, on every core when that pays."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Reader = Callable[[str, bytes], T]
File = tuple[str, bytes]
RunReader = Callable[[Sequence[File]], bytes]

# Below this much work, starting processes costs more than it saves.
_WORTH_PROCESSES = 600_000
_COST_OF_A_FILE = 500


def read_all(read: RunReader, runs: Sequence[Sequence[File]], *, parallel: bool) -> Iterator[bytes]:
    """`read(run)` for each run of files, in order."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    work = sum(len(content) + _COST_OF_A_FILE for run in runs for _, content in run)
    done = 0
    if parallel and cores > 1 and len(runs) > 1 and work >= _WORTH_PROCESSES:
        for result in _in_processes(read, runs, min(cores, 1 + work // _WORTH_PROCESSES, 32)):
            done += 1
            yield result
    yield from map(read, runs[done:])


def _in_processes(read: RunReader, runs: Sequence[Sequence[File]], count: int) -> Iterator[bytes]:
    """Stops early where processes cannot start or one dies; the caller does the rest."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(count, initializer=_leave_interrupts_to_parent)
    except (OSError, NotImplementedError):
        return
    try:
        chunk = max(1, min(50, len(runs) // (count * 8)))
        yield from pool.map(read, runs, chunksize=chunk)
    except (OSError, BrokenExecutor):
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
