"""The citations of many documents, through the cache."""

from collections.abc import Sequence
from typing import Any

from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.text.batches import read_many
from proofaudit.model.errors import InputError
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import decode
from proofaudit.readers.io.workers import File


def read_mentions(files: Sequence[File], cache: Cache) -> list[list[Mention] | InputError]:
    found = read_many(cache, _read, files, "Reading citations")
    return [
        InputError(path, *value["fault"]) if "fault" in value else list(map(Mention._make, value))
        for (path, _), value in zip(files, found, strict=True)
    ]


def _read(path: str, content: bytes) -> Any:
    from proofaudit.citations.prose.parsing.parser import find_mentions

    try:
        return find_mentions(path, decode(content, path, legacy=True).text)
    except InputError as error:
        return {"fault": [error.line, error.cause]}
