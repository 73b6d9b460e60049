"""Runs a reader over many files, on every core when that pays."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Reader = Callable[[str, bytes], T]
File = tuple[str, bytes]
Job = TypeVar("Job")

# Below this much work, starting processes costs more than it saves.
_WORTH_PROCESSES = 600_000


def in_order(work: Callable[[Job], T], jobs: Sequence[Job], cost: int) -> Iterator[T]:
    """`work(job)` for each job. `cost` is about how many bytes they have to parse together."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    done = 0
    if cores > 1 and len(jobs) > 1 and cost >= _WORTH_PROCESSES:
        for result in _in_processes(work, jobs, min(cores, 1 + cost // _WORTH_PROCESSES, 32)):
            done += 1
            yield result
    yield from map(work, jobs[done:])


def _in_processes(work: Callable[[Job], T], jobs: Sequence[Job], count: int) -> Iterator[T]:
    """Stops early where processes cannot start or one dies; the caller does the rest."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(count, initializer=_leave_interrupts_to_parent)
    except (OSError, NotImplementedError):
        return
    try:
        chunk = max(1, min(50, len(jobs) // (count * 8)))
        yield from pool.map(work, jobs, chunksize=chunk)
    except (OSError, BrokenExecutor):
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
