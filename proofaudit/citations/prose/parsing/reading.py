"""The citations of many documents, through the cache."""

from collections.abc import Sequence

from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.text.batches import sparing
from proofaudit.model.errors import InputError
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import decode
from proofaudit.readers.io.workers import File


def read_mentions(files: Sequence[File], cache: Cache) -> list[list[Mention] | InputError]:
    return sparing(cache, files).attempt(_read, files, "Reading citations")


def _read(path: str, content: bytes) -> list[Mention]:
    from proofaudit.citations.prose.parsing.parser import find_mentions

    return find_mentions(path, decode(content, path, legacy=True).text)
