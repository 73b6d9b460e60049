"""The code of one side of a mirror."""

import posixpath
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

from msgspec import Struct

from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.location import Location
from proofaudit.model.mirror import Mirror
from proofaudit.model.spelling import did_you_mean, listing
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.components import code_named, components
from proofaudit.project.contracts.code.sources import production_code
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import parties
from proofaudit.readers.mirrors.layout import short_digest
from proofaudit.readers.mirrors.pieces import FilePieces, Piece, read_pieces
from proofaudit.readers.source.outline import read_outline


class PlacedPiece(Struct, frozen=True, eq=False):
    path: str
    piece: Piece

    @property
    def symbol(self) -> str:
        return ".".join(self.piece.parts)

    @property
    def name(self) -> str:
        """`path:symbol`, or the path of a whole file."""
        return f"{self.path}:{self.symbol}" if self.piece.parts else self.path

    @property
    def line(self) -> int:
        return self.piece.spans[0][0]

    @property
    def is_value(self) -> bool:
        return self.piece.kind == "variable"


class MirrorSide:
    """Paths are from the root of `home`, the project that holds the component."""

    def __init__(self, project: Project, typed: str) -> None:
        other, component = code_named(project, typed)
        self.home, self._prefix = (other.project, f"{other.way}/") if other else (project, "")
        self.component = component.name
        self.party = parties(project).name(other, component.name) if other else component.name
        """What the project that declares the mirror calls the component."""
        self.title = typed
        owners, code = components(self.home).owners, production_code(self.home)
        every = (*code.owners, *code.without_grammar)
        self.paths = [path for path in every if owners[path].name == self.component]
        read = dict(read_sources(self.home, read_pieces, self.paths, f"Reading {typed}"))
        self.files = {path: x for path, x in sorted(read.items()) if isinstance(x, FilePieces)}
        self.unreadable = [x for x in read.values() if isinstance(x, InputError)]
        self.pieces = [PlacedPiece(p, x) for p, file in self.files.items() for x in file.pieces]
        # Where a field and a method share a name, it is the method's.
        self.by_name = {x.name: x for x in sorted(self.pieces, key=lambda x: not x.is_value)}
        self._code_lines = lru_cache(16)(self._read_code_lines)

    @cached_property
    def digest(self) -> str:
        return short_digest(" ".join(sorted(file.digest for file in self.files.values())))

    def locate(self, path: str, line: int = 1) -> Location:
        """As seen from the project that declares the mirror."""
        return Location(self._prefix + path, line)

    def find(self, typed: str) -> list[PlacedPiece]:
        """What `path:symbol` may mean. The start of either half may be left out."""
        if exact := self.by_name.get(typed):
            return [exact]
        path, _, symbol = typed.replace("::", ".").rpartition(":")
        paths = self.find_files(path)
        same = [
            x for x in self._by_last_step[symbol.rpartition(".")[2]] if not path or x.path in paths
        ]
        tails = [x for x in same if f".{x.symbol}".endswith(f".{symbol}")]
        wholes = map(self.by_name.get, () if path else self.find_files(typed))
        return [x for x in tails if x.symbol == symbol and path] or tails or [*filter(None, wholes)]

    def find_files(self, typed: str) -> list[str]:
        path = posixpath.normpath(typed.rpartition("#")[2].replace("\\", "/"))
        # A repository's folder may stand before the path within it.
        known = self._by_file_name[posixpath.basename(path)]
        exact = [x for x in known if path in (x, self._prefix + x)]
        return exact or [x for x in known if x.endswith(f"/{path}")]

    def one(self, typed: str) -> PlacedPiece:
        found = self.find(typed)
        if len(found) > 1:
            raise ProofError(f"{typed} may be {listing((x.name for x in found), most=4)}")
        if not found:
            near = [
                x.name for path in self.find_files(typed.partition(":")[0]) for x in self.of(path)
            ]
            raise ProofError(f"{self.title} has no {typed}{did_you_mean(typed, near)}")
        return found[0]

    def of(self, path: str) -> list[PlacedPiece]:
        return self._by_path[path]

    def code_of(self, placed: PlacedPiece) -> tuple[str, ...]:
        """Without comments, blank lines, and the functions and types inside it."""
        parts = placed.piece.parts
        numbers = {n for first, last in placed.piece.spans for n in range(first, last + 1)}
        for inner in self.of(placed.path):
            if inner.piece.parts[:-1] == parts and inner.piece.parts and not inner.is_value:
                numbers -= {n for first, last in inner.piece.spans for n in range(first, last + 1)}
        code = self._code_lines(placed.path)
        lines = [code[n - 1] for n in sorted({placed.line, *numbers}) if n <= len(code)]
        return tuple(filter(None, textwrap.dedent("\n".join(lines)).split("\n")))

    def constants_of(self, placed: PlacedPiece) -> Iterator[PlacedPiece]:
        """Those that it names, and that they name in turn. A type's own are part of it."""
        seen, waiting = {placed}, [placed]
        while waiting:
            user = waiting.pop()
            for name in sorted(user.piece.names & self._constants.keys()):
                every = self._constants[name]
                # From another file, a name in lower case is likelier to be a local variable's.
                is_shared = len(every) == 1 and not name.islower()
                for constant in every:
                    is_own = constant.piece.parts[:-1] == placed.piece.parts
                    is_meant = is_shared or constant.path == user.path
                    # With several of one name, `Limits.MAX` says whose it is.
                    is_named = not user.piece.names.isdisjoint(constant.piece.parts[-2:-1])
                    if constant not in seen and not is_own and (is_meant or is_named):
                        seen.add(constant)
                        waiting.append(constant)
                        yield constant

    @cached_property
    def _constants(self) -> dict[str, list[PlacedPiece]]:
        found = defaultdict(list)
        for placed in self.pieces:
            parts = placed.piece.parts
            if placed.is_value and (len(parts) == 1 or placed.piece.is_constant):
                found[parts[-1]].append(placed)
        return dict(found)

    @cached_property
    def _by_last_step(self) -> defaultdict[str, list[PlacedPiece]]:
        found = defaultdict(list)
        for placed in self.by_name.values():
            found[placed.symbol.rpartition(".")[2]].append(placed)
        return found

    @cached_property
    def _by_path(self) -> defaultdict[str, list[PlacedPiece]]:
        found = defaultdict(list)
        for placed in self.pieces:
            found[placed.path].append(placed)
        return found

    @cached_property
    def _by_file_name(self) -> defaultdict[str, list[str]]:
        found = defaultdict(list)
        for path in self.files:
            found[posixpath.basename(path)].append(path)
        return found

    def _read_code_lines(self, path: str) -> tuple[str, ...]:
        return read_outline(path, self.home.read_text(path)).code_lines


def side_of(project: Project, typed: str) -> MirrorSide:
    known = _sides(project)
    if typed not in known:
        known[typed] = MirrorSide(project, typed)
    return known[typed]


def mirror_named(project: Project, name: str) -> Mirror:
    known = {mirror.name: mirror for mirror in project.config.mirrors}
    if name not in known:
        hint = did_you_mean(name, known) or (f"; it has {listing(known)}" if known else "")
        raise ProofError(f"{project.config.path} has no mirror {name} under `mirrors`{hint}")
    return known[name]


@fact
def _sides(project: Project) -> dict[str, MirrorSide]:
    return {}
