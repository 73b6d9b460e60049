"""OpenAI's responses, chat completions and thread messages.

An annotation gives the place of a citation's mark in the text, and not that of the claim.
"""

import re
from dataclasses import dataclass, field

import msgspec

from proofaudit.citations.answers.answer import Source
from proofaudit.citations.answers.answer_format import AnswerDraft, AnswerFormat, Record, objects
from proofaudit.citations.frames import CharOffset

_MARK = re.compile(r"\s*(?:\(\[.*\]\(.*\)\)|【.*】|\ue200.*\ue201|\[+\^?\d+\]+(?:\(\S*\))?)\s*")


@dataclass
class _Annotation:
    type: str
    index: int | None = None
    start_index: int | None = None
    end_index: int | None = None
    url: str | None = None
    file_id: str | None = None
    filename: str | None = None


@dataclass
class _Part:
    text: str = ""
    annotations: list[dict[str, object]] = field(default_factory=list)


@dataclass
class _Result:
    text: str = ""
    file_id: str | None = None


def _parts(record: Record) -> list[Record]:
    """Each of the three shapes, as a text with its annotations."""
    if choices := objects(record.get("choices")):
        messages = objects([choices[0].get("message")])
        return [
            {"text": message.get("content", ""), "annotations": message.get("annotations", [])}
            for message in messages
        ]
    items = [item for item in objects(record.get("output")) if item.get("type") == "message"]
    parts = [part for item in items or [record] for part in objects(item.get("content"))]
    threads = objects([part.get("text") for part in parts])
    return [part for part in parts if part.get("type") == "output_text"] or [
        {**text, "text": text["value"]} for text in threads if "value" in text
    ]


def _read(record: Record, row: Record, sources: list[Source]) -> AnswerDraft:
    searches = [i for i in objects(record.get("output")) if i.get("type") == "file_search_call"]
    results = [r for s in searches for r in msgspec.convert(s.get("results", []), list[_Result])]
    found = [Source(result.text, url=result.file_id) for result in results if result.text]
    draft = AnswerDraft(sources=sources + found)
    known = {name for source in draft.sources for name in (source.id, source.url, source.title)}
    for part in msgspec.convert(_parts(record), list[_Part]):
        extent = draft.add(part.text)
        for written in part.annotations:
            # Two of the shapes keep the details under a key named after the type.
            details = objects([written.get(str(written.get("type")))]) or [{}]
            note = msgspec.convert({**written, **details[0]}, _Annotation)
            if note.type == "file_path":
                continue
            start, end = (
                note.index if at is None else at for at in (note.start_index, note.end_index)
            )
            names = [name for name in (note.url, note.file_id, note.filename) if name]
            if start is None or end is None or not names:
                raise ValueError(f"an annotation of type {note.type} lacks its place or its source")
            first, last = draft.within(extent, CharOffset(start), CharOffset(end))
            if _MARK.fullmatch(first.select(draft.text, last)):
                # Blanks take the mark out of the claim, and move no offset.
                draft.text = (
                    draft.text[: first.number].ljust(last.number) + draft.text[last.number :]
                )
            name = next((name for name in names if name in known), names[0])
            is_unfound = note.type == "file_citation" and found and name not in known
            missing = f"the file search did not return {name}" if is_unfound else None
            draft.cite((first, last), name, missing=missing)
        draft.add("\n\n")
    # Some compatible APIs number the addresses in a list of their own.
    if record.get("citations") and not (draft.citations or sources):
        raise ValueError('the texts of its "citations" are not in the row; add them as "sources"')
    return draft


FORMAT = AnswerFormat("OpenAI", lambda record: bool(_parts(record)), _read)
