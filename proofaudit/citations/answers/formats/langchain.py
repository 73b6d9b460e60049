"""What a LangChain retrieval chain returns, or a message with citations among its annotations."""

from dataclasses import dataclass, field
from typing import Any

import msgspec

from proofaudit.citations.answers.answer import Source
from proofaudit.citations.answers.answer_format import (
    AnswerDraft,
    AnswerFormat,
    Record,
    described,
    objects,
)
from proofaudit.citations.frames import CharOffset

_DOCUMENTS = ("context", "source_documents", "documents")


@dataclass
class _Document:
    page_content: str
    id: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Annotation:
    type: str
    start_index: int = 0
    end_index: int | None = None
    url: str | None = None
    title: str | None = None
    cited_text: str | None = None


@dataclass
class _Block:
    text: str = ""
    annotations: list[_Annotation] = field(default_factory=list)


def _fields(value: Any) -> Any:
    """`dumpd` and `message_to_dict` wrap the fields of a document or a message."""
    if not isinstance(value, dict):
        return value
    return value.get("data" if value.keys() == {"type", "data"} else "kwargs", value)


def _documents(record: Record) -> list[Any]:
    lists = ([_fields(item) for item in objects(record.get(key))] for key in _DOCUMENTS)
    return next((found for found in lists if any("page_content" in x for x in objects(found))), [])


def _recognises(record: Record) -> bool:
    message = _fields(record)
    is_message = isinstance(message, dict) and message.get("type") == "ai"
    found_nothing = "source_documents" in record or (
        record.get("context") == [] and "answer" in record
    )
    return is_message or found_nothing or bool(_documents(record))


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    documents = msgspec.convert(_documents(record), list[_Document])
    draft = AnswerDraft(
        sources=[described(d.page_content, d.metadata, d.id) for d in documents] or sources,
        question=record.get("input") or record.get("question") or record.get("query"),
    )
    answer = _fields(record.get("answer", record.get("result", record)))
    if isinstance(answer, dict) and "content" not in answer:
        raise ValueError('there is no "answer" or "result"')
    content = answer["content"] if isinstance(answer, dict) else answer
    blocks = [{"text": content}] if isinstance(content, str) else content
    for block in msgspec.convert(blocks, list[_Block]):
        part = draft.add(block.text)
        for note in block.annotations:
            if note.type != "citation":
                raise ValueError(f"an annotation is of type {note.type}; save `content_blocks`")
            end = len(block.text) if note.end_index is None else note.end_index
            extent = draft.within(part, CharOffset(note.start_index), CharOffset(end))
            quoted = Source(note.cited_text, title=note.title) if note.cited_text else None
            draft.cite(extent, note.url or note.title or "document", quoted)
    return draft


FORMAT = AnswerFormat("LangChain", _recognises, _read)
