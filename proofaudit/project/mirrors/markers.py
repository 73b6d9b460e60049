"""The pairs that `Mirrors: path:symbol` comments in the new code declare."""

from msgspec import Struct

from proofaudit.model.errors import ProofError
from proofaudit.model.location import Location
from proofaudit.model.mirror import Mirror
from proofaudit.project.mirrors.pairing import Pairs
from proofaudit.project.mirrors.sides import MirrorSide, PlacedPiece, side_of
from proofaudit.project.project import Project
from proofaudit.readers.mirrors.pieces import Piece


class MarkedPairs(Struct, frozen=True):
    pairs: Pairs = {}
    files: dict[str, str] = {}
    """A marker that names no symbol says which new file an old one became."""
    broken: list[tuple[Location, str, str]] = []
    """Each marker that leads nowhere, with its target and the cause."""


def marked_pairs(project: Project, mirror: Mirror) -> MarkedPairs:
    old, new = side_of(project, mirror.old), side_of(project, mirror.new)
    others = [x.old for x in project.config.mirrors if x.new == mirror.new and x.old != mirror.old]
    found = MarkedPairs()
    for path, file in new.files.items():
        for target, symbol, line in file.markers:
            files = [] if ":" in target else old.find_files(target)
            if len(files) == 1 and files[0] not in old.by_name:
                found.files[files[0]] = path
                continue
            try:
                mirrors = found.pairs.setdefault(old.one(target), [])
            except ProofError as error:
                if not any(_has(side_of(project, other), target) for other in others):
                    found.broken.append((new.locate(path, line), target, str(error)))
                continue
            subject = new.by_name.get(f"{path}:{symbol}") or whole_file(new, path)
            if subject.name not in (x.name for x in mirrors):
                mirrors.append(subject)
    return found


def whole_file(side: MirrorSide, path: str) -> PlacedPiece:
    whole = Piece((), "file", [(1, 1)], side.files[path].digest)
    return side.by_name.get(path) or PlacedPiece(path, whole)


def _has(side: MirrorSide, target: str) -> bool:
    return bool(side.find(target) or side.find_files(target))
