"""The decisions that are on record for a mirror."""

import os

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.mirror import Mirror
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.project import Project
from proofaudit.readers.mirrors.decisions import FOLDER, MirrorDecision, read_decision


class MirrorRecords(Struct, frozen=True):
    decisions: dict[str, MirrorDecision]
    """By subject."""
    faults: list[InputError]


def records_of(project: Project, mirror: Mirror, topic: str) -> MirrorRecords:
    folder, found = f"{FOLDER}/{mirror.name}/{topic}", MirrorRecords({}, [])
    try:
        names = sorted(os.listdir(project.root / folder))
    except FileNotFoundError:
        return found
    except OSError as error:
        return MirrorRecords({}, [InputError(folder, None, f"cannot be read: {error.strerror}")])
    paths = [f"{folder}/{name}" for name in names if name.endswith(".json")]
    for _, stored in read_sources(project, read_decision, paths, "Reading decisions"):
        if isinstance(stored, InputError):
            found.faults.append(stored)
        else:
            found.decisions[stored.subject] = stored.decision
    return found
