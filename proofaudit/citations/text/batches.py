"""Cached work on many texts."""

from collections.abc import Sequence
from dataclasses import replace

from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import MIB
from proofaudit.readers.io.workers import File, Reader, T

_WORTH_PROCESSES = 4 * MIB


def read_many(cache: Cache, read: Reader[T], files: Sequence[File], label: str) -> list[T]:
    return sparing(cache, files).map(read, files, label)


def sparing(cache: Cache, files: Sequence[File]) -> Cache:
    """Slower to start processes: these readers share much of their work in one."""
    is_small = sum(len(content) for _, content in files) < _WORTH_PROCESSES
    return replace(cache, parallel=False) if is_small else cache
