"""A LlamaIndex `Response`, with its source nodes."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from proofaudit.citations.answers.answer import Source
from proofaudit.citations.answers.answer_format import AnswerDraft, AnswerFormat, Record, described

# The citation query engine numbers its chunks. The number is no part of the evidence.
_NUMBERED = re.compile(r"Source \d+:\s")


@dataclass
class _Resource:
    text: str = ""


@dataclass
class _Node:
    text: str | None = None
    text_resource: _Resource | None = None
    id_: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Response:
    source_nodes: list[dict[str, Any]]
    response: str = ""


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    response = msgspec.convert(record, _Response)
    nodes = msgspec.convert([item.get("node", item) for item in response.source_nodes], list[_Node])
    return AnswerDraft(response.response, [_source(node) for node in nodes])


def _source(node: _Node) -> Source:
    text = node.text_resource.text if node.text_resource else node.text
    if text is None:
        raise ValueError("a source node has no text")
    source = described(text, node.metadata, node.id_)
    numbered = _NUMBERED.match(text)
    return replace(source, text=text[numbered.end() :], id=None) if numbered else source


FORMAT = AnswerFormat("LlamaIndex", lambda record: "source_nodes" in record, _read)
