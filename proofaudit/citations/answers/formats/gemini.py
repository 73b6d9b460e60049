"""A Gemini response with grounding metadata. Its offsets count bytes of UTF-8, within a part."""

from dataclasses import dataclass, field

import msgspec

from proofaudit.citations.answers.answer import Source
from proofaudit.citations.answers.answer_format import AnswerDraft, AnswerFormat, Record, objects
from proofaudit.citations.frames import ByteOffset


@dataclass
class _Segment:
    # The API leaves out a number that is 0.
    start_index: int = 0
    end_index: int = 0
    part_index: int | None = None
    text: str | None = None


@dataclass
class _Support:
    segment: _Segment
    grounding_chunk_indices: list[int] = field(default_factory=list)


@dataclass
class _Chunk:
    text: str | None = None
    title: str | None = None
    uri: str | None = None


@dataclass
class _Grounding:
    grounding_chunks: list[dict[str, _Chunk]] = field(default_factory=list)
    """Each has one key, its kind: `web`, `retrieved_context`, `maps`."""
    grounding_supports: list[_Support] = field(default_factory=list)


@dataclass
class _Part:
    text: str = ""
    thought: bool = False


@dataclass
class _Content:
    parts: list[_Part]


@dataclass
class _Candidate:
    content: _Content
    grounding_metadata: _Grounding = field(default_factory=_Grounding)


def _recognises(record: Record) -> bool:
    return bool(objects(record.get("candidates"))) or "grounding_metadata" in record


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    candidate = msgspec.convert((objects(record.get("candidates")) or [record])[0], _Candidate)
    grounding = candidate.grounding_metadata
    chunks = [next(iter(kinds.values()), _Chunk()) for kinds in grounding.grounding_chunks]
    texts = [Source(c.text, None, c.title, c.uri) if c.text else None for c in chunks]
    draft = AnswerDraft(sources=sources + [source for source in texts if source])
    parts = [draft.add("" if part.thought else part.text) for part in candidate.content.parts]
    whole = (parts[0][0], parts[-1][1]) if parts else draft.add("")
    for support in grounding.grounding_supports:
        segment = support.segment
        if segment.part_index is not None and not 0 <= segment.part_index < len(parts):
            raise ValueError(f"a segment is in part {segment.part_index}, which the answer lacks")
        part = whole if segment.part_index is None else parts[segment.part_index]
        offsets = ByteOffset(segment.start_index), ByteOffset(segment.end_index)
        extent = draft.within(part, *offsets, segment.text)
        for index in support.grounding_chunk_indices:
            if 0 <= index < len(chunks):
                name = chunks[index].uri or chunks[index].title or f"chunk {index}"
                draft.cite(extent, name, texts[index])
            else:
                missing = f"the response has no chunk {index}: it has {len(chunks)}, counted from 0"
                draft.cite(extent, f"chunk {index}", missing=missing)
    return draft


FORMAT = AnswerFormat("Gemini", _recognises, _read)
