"""Cached work on many texts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from proofaudit.readers.cache import Cache
from proofaudit.readers.text import MIB
from proofaudit.readers.workers import File, Reader

_WORTH_PROCESSES = 4 * MIB


def read_many(cache: Cache, read: Reader, files: Sequence[File], label: str) -> list[Any]:
    """`cache.map`, slower to start processes: these readers share much of their work in one."""
    if sum(len(content) for _, content in files) < _WORTH_PROCESSES:
        cache = replace(cache, parallel=False)
    return cache.map(read, files, label)
