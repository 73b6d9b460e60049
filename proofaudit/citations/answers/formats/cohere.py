"""A response of Cohere's Chat API, version 1 or 2: citations give characters of the answer."""

import json
from dataclasses import dataclass, field
from typing import Any

import msgspec

from proofaudit.citations.answers.answer import Source
from proofaudit.citations.answers.answer_format import AnswerDraft, AnswerFormat, Record, objects
from proofaudit.citations.frames import CharOffset

_NOT_EVIDENCE = ("id", "title", "url")


@dataclass
class _Cited:
    id: str = ""
    document: dict[str, Any] = field(default_factory=dict)
    tool_output: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Citation:
    start: int
    end: int
    text: str | None = None
    type: str = "TEXT_CONTENT"
    content_index: int | None = None
    sources: list[_Cited] = field(default_factory=list)
    document_ids: list[str] = field(default_factory=list)


@dataclass
class _Part:
    text: str = ""


@dataclass
class _Message:
    text: str = ""
    content: list[_Part] = field(default_factory=list)
    citations: list[_Citation] = field(default_factory=list)
    documents: list[dict[str, Any]] = field(default_factory=list)


def _recognises(record: Record) -> bool:
    message = record.get("message", record)
    if not isinstance(message, dict):
        return False
    is_response = "generation_id" in record or ("finish_reason" in record and message is not record)
    return is_response or any("start" in item for item in objects(message.get("citations")))


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    message = msgspec.convert(record.get("message", record), _Message)
    documents = [_source(fields, fields.get("id")) for fields in message.documents]
    draft = AnswerDraft(sources=sources or documents)
    parts = [draft.add(part.text) for part in message.content or [_Part(message.text)]]
    by_id = {source.id: source for source in documents}
    # The others cite for the model's plan or its thinking, which are not the answer.
    for citation in (c for c in message.citations if c.type == "TEXT_CONTENT"):
        part = parts[0][0], parts[-1][1]
        if (index := citation.content_index) is not None and 0 <= index < len(parts):
            part = parts[index]
        extent = draft.within(
            part, CharOffset(citation.start), CharOffset(citation.end), citation.text
        )
        for cited in citation.sources:
            fields = cited.document or cited.tool_output
            draft.cite(extent, cited.id or "document", _source(fields) if fields else None)
        for name in citation.document_ids:
            missing = f"no document has the id {name}" if by_id and name not in by_id else None
            draft.cite(extent, name, by_id.get(name), missing)
    return draft


def _source(fields: Record, id: object = None) -> Source:
    """A document has whatever fields its author chose, and the model is shown them all."""
    shown = {
        key: value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        for key, value in fields.items()
    }
    text = "\n".join(
        value if key in ("text", "snippet", "content") else f"{key}: {value}"
        for key, value in shown.items()
        if key not in _NOT_EVIDENCE
    )
    return Source(text, None if id is None else str(id), shown.get("title"), shown.get("url"))


FORMAT = AnswerFormat("Cohere", _recognises, _read)
