"""A single-turn sample of Ragas."""

from dataclasses import dataclass, field
from itertools import zip_longest

import msgspec

from proofaudit.citations.answers.answer import Source
from proofaudit.citations.answers.answer_format import AnswerDraft, AnswerFormat, Record

# The columns had other names before version 0.2.
_RENAMED = {"question": "user_input", "answer": "response", "contexts": "retrieved_contexts"}


@dataclass
class _Sample:
    response: str
    retrieved_contexts: list[str]
    retrieved_context_ids: list[str | int] = field(default_factory=list)
    user_input: str | None = None


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    sample = msgspec.convert({_RENAMED.get(key, key): record[key] for key in record}, _Sample)
    texts, ids = sample.retrieved_contexts, map(str, sample.retrieved_context_ids)
    contexts = [Source(text, id) for text, id in zip_longest(texts, ids) if text is not None]
    return AnswerDraft(sample.response, contexts, question=sample.user_input)


FORMAT = AnswerFormat("Ragas", lambda r: "retrieved_contexts" in r or "contexts" in r, _read)
