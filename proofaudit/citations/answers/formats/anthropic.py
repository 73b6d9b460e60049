"""A message of Anthropic's Messages API: each block of text lists the passages that it cites."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec

from proofaudit.citations.answers.answer import NativeCitation, Source
from proofaudit.citations.answers.answer_format import (
    AnswerDraft,
    AnswerFormat,
    Extent,
    Record,
    misquotation,
    objects,
)
from proofaudit.citations.frames import CharOffset
from proofaudit.citations.result import FailureType

# OpenAI has items of the type "message" too, with other blocks.
_ONLY_HERE = ("text", "tool_use")


@dataclass
class _Location:
    type: str
    cited_text: str
    document_index: int | None = None
    document_title: str | None = None
    start_char_index: int = 0
    end_char_index: int = 0
    title: str | None = None
    url: str | None = None
    source: str | None = None


@dataclass
class _Block:
    type: str
    text: str = ""
    citations: list[_Location] = field(default_factory=list)


def _recognises(record: Record) -> bool:
    blocks = objects(record.get("content"))
    if record.get("type") == "message" and any(b.get("type") in _ONLY_HERE for b in blocks):
        return True
    return any("citations" in block for block in blocks)


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    request = row.get("request")
    documents = sources or list(_documents(request if isinstance(request, dict) else row))
    draft = AnswerDraft(sources=documents)
    for block in msgspec.convert(record["content"], list[_Block]):
        # Text runs on from block to block, unless the use of a tool comes between.
        extent = draft.add(block.text if block.type == "text" else "\n\n")
        draft.citations += [_citation(extent, place, documents) for place in block.citations]
    return draft


def _citation(extent: Extent, place: _Location, documents: list[Source]) -> NativeCitation:
    index, title = place.document_index, place.document_title or place.title
    name = place.url or place.source or title or f"document {index}"
    fault = None
    if index is not None and documents and not 0 <= index < len(documents):
        reason = f"there is no document {index}: the row has {len(documents)}, counted from 0"
        fault = FailureType.INVALID_FILE, reason
    elif index is not None and documents and place.type == "char_location":
        quoted = CharOffset(place.start_char_index), CharOffset(place.end_char_index)
        if problem := misquotation(documents[index].text, quoted, place.cited_text):
            fault = FailureType.INVALID_RANGE, problem
    return NativeCitation(*extent, name, Source(place.cited_text, title=title), fault)


def _documents(request: Record) -> Iterator[Source]:
    """Those of a request, in the order of `document_index`. Only plain text has offsets."""
    blocks = [b for m in objects(request.get("messages")) for b in objects(m.get("content"))]
    for block in objects(request.get("documents")) or blocks:
        for inner in (block, *objects(block.get("content"))):
            source: Any = inner.get("source")
            if inner.get("type") == "document" and isinstance(source, dict):
                text = source.get("data", "") if source.get("type") == "text" else ""
                yield msgspec.convert({"text": text, "title": inner.get("title")}, Source)


FORMAT = AnswerFormat("Anthropic", _recognises, _read)
