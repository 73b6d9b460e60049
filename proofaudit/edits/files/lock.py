"""Lets one `proof` at a time write to a project."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from proofaudit.model.errors import ProofError

MAX_WAIT_SECONDS = 30

if sys.platform == "win32":
    import hashlib
    import msvcrt
    import tempfile

    def _open(root: Path) -> int:
        name = hashlib.sha256(os.fsencode(os.path.normcase(root))).hexdigest()[:32]
        return os.open(Path(tempfile.gettempdir(), f"proof-{name}.lock"), os.O_RDWR | os.O_CREAT)

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _open(root: Path) -> int:
        # Locking the folder itself leaves no file behind, and the lock dies with the process.
        return os.open(root, os.O_RDONLY)

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(root: Path) -> Iterator[None]:
    descriptor = _open(root)
    try:
        deadline = time.monotonic() + MAX_WAIT_SECONDS
        while True:
            try:
                _take(descriptor)
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() > deadline:
                    raise ProofError(
                        "another proof is writing to this project; try again"
                    ) from None
                time.sleep(0.05)
        yield
    finally:
        os.close(descriptor)
