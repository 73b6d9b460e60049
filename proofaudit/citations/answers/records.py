"""Answers read from JSON Lines or JSON, in our own format or in another tool's."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from proofaudit.citations.answers.answer import Answer, Source
from proofaudit.citations.answers.answer_format import AnswerDraft, answer_formats, objects
from proofaudit.citations.result import EvalResult, Unreadable
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import listing, shorten
from proofaudit.readers.io.text import MIB, Decoded, decode, read_bytes, split_lines

MAX_FILE_BYTES = 256 * MIB
_ID_WIDTH = 80
_BETWEEN_ROWS = re.compile(r"[\s,]*")
_HUMP = re.compile(r"(?<=[a-z])[A-Z]")

Rows = tuple[list[Answer], list[Unreadable]]


def read_answers(path: str) -> Rows:
    """The good rows of a file, and the line and cause of each bad one."""
    return _parse_answers(_read(path), path)


def read_answers_or_result(path: str) -> Rows | EvalResult:
    """Tells the two apart by content, since either may be saved under any name."""
    file = _read(path)
    with suppress(ValueError, RecursionError):
        value = json.loads(file.text)
        if isinstance(value, dict) and "schema_version" in value and "answer" not in value:
            return EvalResult.from_dict(value, path)
    return _parse_answers(file, path)


def _read(path: str) -> Decoded:
    """Bytes that are not UTF-8 are let through here, so that they spoil their own row only."""
    return decode(read_bytes(".", path, MAX_FILE_BYTES), path, legacy=True)


# Implements: SW-REQ-320
def _parse_answers(file: Decoded, path: str) -> Rows:
    answers: dict[str, Answer] = {}
    bad = []
    for count, (number, line) in enumerate(json_rows(file.text), 1):
        try:
            text = line if file.is_unicode else decode(line.encode(file.encoding), path).text
            # Files that were joined keep the byte-order mark of each.
            row = _parse(text.lstrip("\ufeff").strip())
            answer = replace(_answer(row, count), file=path, line=number)
            if first := answers.get(answer.id):
                if _is_our_own(row):
                    raise ValueError(f"the id {answer.id!r} is already used on line {first.line}")
                answer = replace(answer, id=f"{answer.id} (row {count})")
            answers[answer.id] = answer
        except InputError as error:
            bad.append(Unreadable(path, number, error.cause))
        except ValueError as error:
            bad.append(Unreadable(path, number, str(error)))
        except RecursionError:
            bad.append(Unreadable(path, number, "is nested too deeply"))
    if not answers and not bad:
        raise InputError(path, None, "has no rows")
    return list(answers.values()), bad


def json_rows(text: str) -> Iterator[tuple[int, str]]:
    """Each row with its first line: the items of a file that is one JSON value, or else lines."""
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        yield from (row for row in enumerate(split_lines(text), 1) if row[1].strip("\ufeff \t\r"))
        return
    end = text.index("[") + 1 if isinstance(whole, list) else 0
    line, counted = 1, 0
    for _ in whole if isinstance(whole, list) else [whole]:
        start = _BETWEEN_ROWS.match(text, end).end()  # type: ignore[union-attr]
        end = json.JSONDecoder().raw_decode(text, start)[1]
        line, counted = line + text.count("\n", counted, start), start
        yield line, text[start:end]


def _parse(row: str) -> Any:
    try:
        return json.loads(row, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"is not JSON: {error.msg}, at column {error.colno}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for key, item in pairs:
        if key in value:
            raise ValueError(f"has the key {key!r} twice")
        value[key] = item
    return value


def _is_our_own(row: dict[str, Any]) -> bool:
    # LangChain's chains "with sources" have both keys too, but list the sources in a string.
    return isinstance(row.get("answer"), str) and "sources" in row and "source_documents" not in row


def _answer(row: Any, count: int) -> Answer:
    if not isinstance(row, dict):
        raise ValueError('is not an object with "id", "answer" and "sources"')
    draft = None if _is_our_own(row) else _foreign(_normal(row))
    if draft is None:
        for key in ("id", "answer", "sources"):
            if key not in row:
                names = listing(known.name for known in answer_formats())
                raise ValueError(f'has no "{key}", and is in none of these formats: {names}')
        if not isinstance(row["answer"], str):
            raise ValueError('"answer" must be a string')
        draft = AnswerDraft(row["answer"], _sources(row["sources"]))
    elif isinstance(row.get("custom_id"), str) and row["custom_id"]:
        # In the results of a batch, this is the name that stays the same from run to run.
        row = row | {"id": row["custom_id"]}
    elif type(row.get("id")) not in (str, int):
        asked = shorten(draft.question, _ID_WIDTH) if isinstance(draft.question, str) else ""
        row = row | {"id": asked or f"row {count}"}
    tags = [] if row.get("tags") is None else row["tags"]
    tags = [tags] if isinstance(tags, str) else tags
    if not isinstance(tags, list):
        raise ValueError('"tags" must be a list of strings')
    return Answer(
        _name(row["id"], '"id"'),
        draft.text,
        tuple(draft.sources),
        tuple(dict.fromkeys(_name(tag, "a tag") for tag in tags)),
        native_citations=tuple(draft.citations),
    )


# Implements: SW-REQ-742
def _foreign(row: dict[str, Any]) -> AnswerDraft | None:
    """The row is another tool's record, or holds one under any key. A batch adds a level."""
    held = objects(list(row.values()))
    for record in (row, *held, *(x for inner in held for x in objects(list(inner.values())))):
        for known in answer_formats():
            if known.recognises(record):
                given = row.get("sources", [])
                # LangChain and LlamaIndex have other uses for the key.
                is_theirs = "source_documents" in row or "source_nodes" in row
                try:
                    return known.read(record, row, [] if is_theirs else _sources(given))
                except ValueError as error:
                    raise ValueError(f"as a record of {known.name}: {error}") from None
    return None


def _normal(value: Any) -> Any:
    """A Python client saves `start_index: null` where the API or a JavaScript one has no key."""
    if isinstance(value, dict):
        return {
            _HUMP.sub(lambda hump: f"_{hump[0].lower()}", key): _normal(item)
            for key, item in value.items()
            if item is not None
        }
    return [_normal(item) for item in value] if isinstance(value, list) else value


def _sources(value: Any) -> list[Source]:
    if not isinstance(value, list):
        raise ValueError('"sources" must be a list')
    return [_source(source, position) for position, source in enumerate(value, 1)]


def _source(value: Any, position: int) -> Source:
    if isinstance(value, str):
        return Source(value)
    if not isinstance(value, dict) or not isinstance(value.get("text"), str):
        raise ValueError(f'source {position} must be a string, or an object with a string "text"')
    id = None if value.get("id") is None else _name(value["id"], f'the "id" of source {position}')
    title, url = (
        value[key] if isinstance(value.get(key), str) else None for key in ("title", "url")
    )
    return Source(value["text"], id, title, url)


def _name(value: Any, what: str) -> str:
    if type(value) not in (str, int) or value == "":
        raise ValueError(f"{what} must be a whole number, or a string that is not empty")
    return str(value)
