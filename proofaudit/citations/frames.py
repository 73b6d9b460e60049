"""Positions that know what they count, and in which text.

A pipeline shows a model its documents with something put in front: a header line on each chunk,
a summary chunk ahead of the rest. The model counts in that *prefixed* frame, and the stored text
is in the *original* one. Each kind of position is a type here, and only `Prefix` converts them.
Lines, chunks and sentences count from 1. Offsets, as providers give them, count from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self, final, overload

from proofaudit.citations.text.sentences import split_sentences
from proofaudit.model.spelling import counted
from proofaudit.readers.io.text import split_lines


class FrameError(TypeError):
    """A position was used as one of another kind, or of another frame."""


@dataclass(frozen=True, eq=False, repr=False)
class _Position:
    number: int
    _first: ClassVar[int] = 1

    def __post_init__(self) -> None:
        _require(self.number, int)
        if self.number < self._first:
            kind = type(self).__name__
            raise ValueError(f"a {kind} counts from {self._first}, so {self.number} is none")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.number})"

    def __add__(self, steps: int) -> Self:
        _require(steps, int)
        return type(self)(self.number + steps)

    def __sub__(self, other: Self) -> int:
        _require(other, type(self))
        return self.number - other.number

    def __lt__(self, other: Self) -> bool:
        return self - other < 0

    def __le__(self, other: Self) -> bool:
        return self - other <= 0

    def __gt__(self, other: Self) -> bool:
        return self - other > 0

    def __ge__(self, other: Self) -> bool:
        return self - other >= 0

    # Hidden from mypy, which stops reporting `==` between unlike types once a class defines it.
    if not TYPE_CHECKING:

        def __eq__(self, other):
            return self - other == 0 if isinstance(other, _Position | int) else NotImplemented

        def __hash__(self):
            # Alike across kinds, so that a look-up with the wrong kind reaches `__eq__` and fails.
            return hash(self.number)


@final
class ChunkPosition(_Position):
    """Which of a document's own chunks."""

    def select(self, chunks: Sequence[str]) -> str:
        return chunks[self.number - 1]


@final
class PrefixedChunkPosition(_Position):
    """Which of the chunks that the model was shown."""


@final
class LineNumber(_Position):
    """A line of the text as it is stored."""

    def select(self, text: str, last: "LineNumber | None" = None) -> str:
        """This line of `text`, or those from it to `last`."""
        count = 1 if last is None else last - self + 1
        lines = split_lines(text)[self.number - 1 :][:count]
        if count < 1 or len(lines) < count:
            raise IndexError(
                f"the text does not have {counted(count, 'line')} from line {self.number}"
            )
        return "\n".join(lines)


@final
class PrefixedLineNumber(_Position):
    """A line of the text as the model was shown it."""


@final
class SentenceIndex(_Position):
    """Which sentence of a chunk."""

    def select(self, chunk: str) -> str:
        return split_sentences(chunk)[self.number - 1]


@final
class CharOffset(_Position):
    """How many characters (code points) of a text come before."""

    _first = 0

    def select(self, text: str, end: "CharOffset") -> str:
        """From here up to, but without, `end`."""
        if end < self or end.number > len(text):
            asked = f"characters {self.number} to {end.number}"
            raise IndexError(f"there are no {asked}: the text has {len(text)}")
        return text[self.number : end.number]


@final
class ByteOffset(_Position):
    """How many bytes of a text's UTF-8 come before."""

    _first = 0

    def to_characters(self, text: str) -> CharOffset:
        """Raises ValueError for an offset past the end, or inside a character."""
        encoded = text.encode(errors="surrogatepass")
        if self.number > len(encoded):
            raise ValueError(f"there is no byte {self.number}: the text has {len(encoded)}")
        try:
            return CharOffset(len(encoded[: self.number].decode(errors="surrogatepass")))
        except UnicodeDecodeError:
            raise ValueError(f"byte {self.number} is inside a character") from None


# Implements: SW-REQ-322
@dataclass(frozen=True, kw_only=True)
class Prefix:
    """What stands in front: `lines` ahead of a text's first, `chunks` ahead of the first chunk."""

    lines: int = 0
    chunks: int = 0

    def __post_init__(self) -> None:
        for count in (self.lines, self.chunks):
            _require(count, int)
            if count < 0:
                raise ValueError(f"a prefix cannot be {count} long")

    @classmethod
    def of(cls, header: str) -> "Prefix":
        """The prefix of `header + text`."""
        return cls(lines=header.count("\n"))

    @overload
    def to_prefixed(self, position: LineNumber) -> PrefixedLineNumber: ...
    @overload
    def to_prefixed(self, position: ChunkPosition) -> PrefixedChunkPosition: ...
    def to_prefixed(self, position: LineNumber | ChunkPosition) -> _Position:
        _require(position, LineNumber, ChunkPosition)
        if isinstance(position, LineNumber):
            return PrefixedLineNumber(position.number + self.lines)
        return PrefixedChunkPosition(position.number + self.chunks)

    @overload
    def to_original(self, position: PrefixedLineNumber) -> LineNumber: ...
    @overload
    def to_original(self, position: PrefixedChunkPosition) -> ChunkPosition: ...
    def to_original(self, position: PrefixedLineNumber | PrefixedChunkPosition) -> _Position:
        """Raises ValueError for a position inside the prefix, which has no original."""
        _require(position, PrefixedLineNumber, PrefixedChunkPosition)
        is_line = isinstance(position, PrefixedLineNumber)
        number = position.number - (self.lines if is_line else self.chunks)
        if number < 1:
            raise ValueError(f"{position} is inside the prefix")
        return LineNumber(number) if is_line else ChunkPosition(number)


def _require(value: object, *kinds: type) -> None:
    if type(value) not in kinds:
        wanted = " or ".join(kind.__name__ for kind in kinds)
        raise FrameError(f"expected {wanted}, not {value!r}; convert positions with a Prefix")
