"""Which files hold prose that may cite."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from proofaudit.model.errors import InputError
from proofaudit.readers.git.listing import list_files
from proofaudit.readers.git.repository import Git
from proofaudit.readers.source.kinds import is_prose_path


def is_document(path: str) -> bool:
    return path.endswith((".req.yaml", ".req.yml")) or is_prose_path(path)


def documents_at(root: Path, places: Iterable[Path], files: Sequence[str]) -> list[str]:
    """The path from `root` of each file in `places`, and of each document in each folder.

    `files` lists the root. A place outside it is listed here, and its paths start with `../`.
    """
    top = os.path.realpath(root)
    found: set[str] = set()
    for place in places:
        real = os.path.realpath(place)
        path = Path(os.path.relpath(real, top)).as_posix()
        if not os.path.exists(real):
            raise InputError(str(place), None, "no such file or folder")
        if not os.path.isdir(real):
            found.add(path)
            continue
        prefix = "" if path == "." else f"{path}/"
        inside = [file for file in files if file.startswith(prefix)]
        if not inside:
            inside = [prefix + file for file in list_files(Path(real), Git.open(Path(real)))]
        found.update(filter(is_document, inside))
    return sorted(found)
