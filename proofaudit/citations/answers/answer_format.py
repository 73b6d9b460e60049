"""The seam for the responses and records of other tools."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from proofaudit.citations.answers.answer import NativeCitation, Source
from proofaudit.citations.frames import ByteOffset, CharOffset
from proofaudit.citations.result import FailureType
from proofaudit.model.spelling import shorten
from proofaudit.readers.io.seams import members

Record = Mapping[str, Any]
"""A JSON object with its keys in snake_case, and without those whose value was null."""
Extent = tuple[CharOffset, CharOffset]

_SHOWN = 60


@dataclass(slots=True)
class AnswerDraft:
    """What a format finds in a record."""

    text: str = ""
    sources: list[Source] = field(default_factory=list)
    citations: list[NativeCitation] = field(default_factory=list)
    question: str | None = None
    """Names the row, where nothing gives it an id."""

    def add(self, text: str) -> Extent:
        """Append a part of the answer, and say where it now stands."""
        start = len(self.text)
        self.text += text
        return CharOffset(start), CharOffset(len(self.text))

    def within(
        self,
        part: Extent,
        start: CharOffset | ByteOffset,
        end: CharOffset | ByteOffset,
        quoted: str | None = None,
    ) -> Extent:
        """Offsets in a part, as offsets in the whole. They must select what the record `quoted`."""
        text = part[0].select(self.text, part[1])
        first, last = (x.to_characters(text) if type(x) is ByteOffset else x for x in (start, end))
        assert isinstance(first, CharOffset) and isinstance(last, CharOffset)
        if problem := misquotation(text, (first, last), quoted):
            raise ValueError(f"in the answer, {problem}")
        return part[0] + first.number, part[0] + last.number

    def cite(
        self, extent: Extent, name: str, evidence: Source | None = None, missing: str | None = None
    ) -> None:
        """`missing` says why the record shows that there is no such source."""
        fault = (FailureType.INVALID_FILE, missing) if missing else None
        self.citations.append(NativeCitation(*extent, name, evidence, fault))


@dataclass(frozen=True, slots=True)
class AnswerFormat:
    name: str
    recognises: Callable[[Record], bool]
    read: Callable[[Record, Record, list[Source]], AnswerDraft]
    """Gets the record, the row that is or holds it, and the row's own `sources`.

    Raises ValueError, as `msgspec.convert` does, for a record that is malformed.
    """


def answer_formats() -> list[AnswerFormat]:
    return members("proofaudit.citations.answers.formats", AnswerFormat)


def objects(value: Any) -> list[Record]:
    """The objects in a list, for a look at a record whose shape is not yet known."""
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def described(text: str, metadata: Record, id: str | None = None) -> Source:
    """A chunk, with the title and the origin that loaders leave in its metadata."""
    named = {key: value for key, value in metadata.items() if isinstance(value, str)}
    origin = named.get("source") or named.get("url") or named.get("file_name")
    return Source(text, id, named.get("title"), origin)


def misquotation(text: str, extent: Extent, quoted: str | None) -> str | None:
    """Why the offsets do not select the quoted words, if they do not."""
    try:
        selected = extent[0].select(text, extent[1])
    except IndexError as error:
        return str(error)
    if quoted is None or selected.split() == quoted.split():
        return None
    found, wanted = shorten(selected, _SHOWN), shorten(quoted, _SHOWN)
    return f"characters {extent[0].number} to {extent[1].number} are “{found}”, not “{wanted}”"
