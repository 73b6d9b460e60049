"""Cached work on many texts."""

from collections.abc import Sequence
from dataclasses import replace

from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import MIB
from proofaudit.readers.io.workers import File, Reader, T

_WORTH_PROCESSES = 4 * MIB


def read_many(cache: Cache, read: Reader[T], files: Sequence[File], label: str) -> list[T]:
    """`cache.map`, slower to start processes: these readers share much of their work in one."""
    if sum(len(content) for _, content in files) < _WORTH_PROCESSES:
        cache = replace(cache, parallel=False)
    return cache.map(read, files, label)
