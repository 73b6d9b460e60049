"""A test case of DeepEval, or a golden of a saved data set."""

import re
from dataclasses import dataclass

import msgspec

from proofaudit.citations.answers.answer import Source
from proofaudit.citations.answers.answer_format import AnswerDraft, AnswerFormat, Record

_WITH_SOURCE = re.compile(r"deepeval_source=(.*?),deepeval_context=(.*)", re.DOTALL)


@dataclass
class _Context:
    context: str
    source: str | None = None


@dataclass
class _TestCase:
    actual_output: str
    retrieval_context: list[str | _Context] | str
    input: str | None = None
    name: str | None = None


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    case = msgspec.convert(record, _TestCase)
    given = case.retrieval_context
    # A data set that is saved as JSON Lines has the list as one string.
    contexts = [_source(item) for item in (given.split("|") if isinstance(given, str) else given)]
    return AnswerDraft(case.actual_output, contexts, question=case.name or case.input)


def _source(item: str | _Context) -> Source:
    if isinstance(item, _Context):
        return Source(item.context, url=item.source)
    saved = _WITH_SOURCE.fullmatch(item)
    return Source(saved[2], url=saved[1]) if saved else Source(item)


FORMAT = AnswerFormat("DeepEval", lambda r: "actual_output" in r or "retrieval_context" in r, _read)
