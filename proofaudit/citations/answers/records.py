"""Answers of a retrieval system with their sources, read from JSON Lines."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from proofaudit.citations.result import EvalResult, Unreadable
from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import MIB, Decoded, decode, read_bytes, split_lines

MAX_FILE_BYTES = 256 * MIB


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    id: str
    answer: str
    sources: tuple[Source, ...]
    tags: tuple[str, ...] = ()
    file: str = ""
    line: int = 0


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
    for number, line in enumerate(split_lines(file.text), 1):
        try:
            row = line if file.is_unicode else decode(line.encode(file.encoding), path).text
            # Files that were joined keep the byte-order mark of each.
            if not (row := row.lstrip("\ufeff").strip()):
                continue
            answer = _answer(_parse(row), path, number)
            if first := answers.get(answer.id):
                raise ValueError(f"the id {answer.id!r} is already used on line {first.line}")
            answers[answer.id] = answer
        except InputError as error:
            bad.append(Unreadable(path, number, error.cause))
        except ValueError as error:
            bad.append(Unreadable(path, number, str(error)))
    if not answers and file.text.lstrip().startswith("["):
        raise InputError(path, 1, "is a JSON list; write one JSON object on each line")
    if not answers and not bad:
        raise InputError(path, None, "has no rows")
    return list(answers.values()), bad


def _parse(row: str) -> Any:
    try:
        return json.loads(row, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise ValueError(f"is not JSON: {error.msg}, at column {error.colno}") from None
    except RecursionError:
        raise ValueError("is nested too deeply") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for key, item in pairs:
        if key in value:
            raise ValueError(f"has the key {key!r} twice")
        value[key] = item
    return value


def _answer(row: Any, path: str, line: int) -> Answer:
    if not isinstance(row, dict):
        raise ValueError('is not an object with "id", "answer" and "sources"')
    for key in ("id", "answer", "sources"):
        if key not in row:
            raise ValueError(f'has no "{key}"')
    if not isinstance(row["answer"], str):
        raise ValueError('"answer" must be a string')
    if not isinstance(row["sources"], list):
        raise ValueError('"sources" must be a list')
    tags = [] if row.get("tags") is None else row["tags"]
    tags = [tags] if isinstance(tags, str) else tags
    if not isinstance(tags, list):
        raise ValueError('"tags" must be a list of strings')
    return Answer(
        _name(row["id"], '"id"'),
        row["answer"],
        tuple(_source(source, position) for position, source in enumerate(row["sources"], 1)),
        tuple(dict.fromkeys(_name(tag, "a tag") for tag in tags)),
        path,
        line,
    )


def _source(value: Any, position: int) -> Source:
    if isinstance(value, str):
        return Source(value)
    if not isinstance(value, dict) or not isinstance(value.get("text"), str):
        raise ValueError(f'source {position} must be a string, or an object with a string "text"')
    if value.get("id") is None:
        return Source(value["text"])
    return Source(value["text"], _name(value["id"], f'the "id" of source {position}'))


def _name(value: Any, what: str) -> str:
    if type(value) not in (str, int) or value == "":
        raise ValueError(f"{what} must be a whole number, or a string that is not empty")
    return str(value)
