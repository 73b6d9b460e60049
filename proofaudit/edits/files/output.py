"""Writes output files whole or not at all."""

import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import ProofError
from proofaudit.model.waiver import WAIVERS_FILE
from proofaudit.readers.source.syntax import language_of
from proofaudit.readers.specs.spec_files import is_requirement_path


def write_output(path: Path | str, content: bytes) -> None:
    """For a report or an export, which may lie outside any project."""
    target = Path(os.path.realpath(path))
    if os.path.isfile(target) and _is_authored(target):
        raise ProofError(f"{path} is a file that proof reads, so output will not replace it")
    draft = target.with_name(f".proof-{os.getpid()}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe, such as /dev/stdout, cannot be replaced.
            Path(path).write_bytes(content)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.unlink(missing_ok=True)
            write_new(draft, content, like=target)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ProofError(f"could not write {path}: {error.strerror}") from None


def write_together(folder: Path, files: Mapping[str, bytes]) -> None:
    """All of the files, or else the folder is left as it was."""
    made = [place for place in (folder, *folder.parents) if not os.path.lexists(place)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".proof-", dir=folder) as drafts:
            for name, content in files.items():
                write_new(Path(drafts, name), content, like=folder / name)
            _swap_in(Path(drafts), folder, list(files))
    except OSError as error:
        raise ProofError(f"could not write to {folder}: {error.strerror}") from None
    finally:
        with suppress(OSError):
            for place in made:
                place.rmdir()  # Only if it is still empty.


def _swap_in(drafts: Path, folder: Path, names: list[str]) -> None:
    moves = [(folder / x, drafts / f"{x}.old") for x in names if os.path.lexists(folder / x)]
    done = []
    try:
        for source, target in (*moves, *((drafts / name, folder / name) for name in names)):
            done.append((source, target))
            os.replace(source, target)
    except BaseException:
        for source, target in reversed(done):
            if not os.path.lexists(source):
                os.replace(target, source)
        raise


def _is_authored(file: Path) -> bool:
    is_setting = file.name in (*CONFIG_NAMES, WAIVERS_FILE)
    return is_setting or is_requirement_path(file.name) or bool(language_of(file.name))


def write_new(path: Path, content: bytes, like: Path | None = None, *, sync: bool = True) -> None:
    """Create a file and see it onto the disk, with the mode and owner of `like` if that exists."""
    with open(path, "xb") as file:
        file.write(content)
        file.flush()
        if sync:
            os.fsync(file.fileno())
    if like and like.exists():
        if sys.platform != "win32":
            with suppress(OSError):
                os.chown(path, like.stat().st_uid, like.stat().st_gid)
        shutil.copymode(like, path)


def move(source: Path, target: Path) -> None:
    """Replace `target` in one step, also where it lies on another mount."""
    try:
        os.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        draft = draft_of(target)
        draft.unlink(missing_ok=True)
        write_new(draft, source.read_bytes(), like=source)
        os.replace(draft, target)
        source.unlink()


def draft_of(target: Path) -> Path:
    """What `move` leaves behind if it is killed."""
    return target.with_name(".proof-edit.tmp")


def sync_folder(folder: Path) -> None:
    # Not every system can sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
