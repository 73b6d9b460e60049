"""Runs a reader over many files, on every core when that pays."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

Reader = Callable[[str, bytes], Any]
File = tuple[str, bytes]

# Below this much work, starting processes costs more than it saves.
_WORTH_PROCESSES = 600_000
_COST_OF_A_FILE = 500


def read_all(read: Reader, files: Sequence[File], *, parallel: bool) -> Iterator[Any]:
    """`read(path, content)` for each file, in order."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    work = sum(len(content) + _COST_OF_A_FILE for _, content in files)
    done = 0
    if parallel and cores > 1 and len(files) > 1 and work >= _WORTH_PROCESSES:
        for result in _in_processes(read, files, min(cores, 1 + work // _WORTH_PROCESSES, 32)):
            done += 1
            yield result
    for path, content in files[done:]:
        yield read(path, content)


def _in_processes(read: Reader, files: Sequence[File], count: int) -> Iterator[Any]:
    """Stops early where processes cannot start or one dies; the caller does the rest."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    try:
        pool = ProcessPoolExecutor(count, initializer=_leave_interrupts_to_parent)
    except (OSError, NotImplementedError):
        return
    try:
        chunk = max(1, min(250, len(files) // (count * 8)))
        yield from pool.map(read, *zip(*files, strict=True), chunksize=chunk)
    except (OSError, BrokenExecutor):
        return
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
