"""The seam for API formats."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from proofaudit.model.contracts.description import ApiDescription
from proofaudit.model.errors import InputError
from proofaudit.readers.apis.files import ApiFiles
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.seams import members


@dataclass(frozen=True, slots=True)
class ApiFormat:
    name: str
    sign: str
    """How its files are known, for the message about a file of no format."""
    recognises: Callable[[ApiFiles, str], bool]
    read: Callable[[ApiFiles, str], ApiDescription]


class _Remembered(msgspec.Struct):
    description: ApiDescription
    digests: dict[str, str]
    searches: dict[str, list[str]]


# Implements: SW-REQ-680
def read_api(files: ApiFiles, path: str, cache: Cache) -> ApiDescription:
    """The API that `path` describes, or an InputError. `files` serves this one reading."""
    name = f"{path} {files.digest(path)}"
    if stored := cache.recall(__name__, [name]).get(name):
        known = msgspec.json.decode(stored, type=_Remembered)
        if all(files.digest(x) == digest for x, digest in known.digests.items()) and all(
            files.ending_in(x) == found for x, found in known.searches.items()
        ):
            return known.description
    description = _format_of(files, path).read(files, path)
    try:
        encoded = msgspec.json.encode(_Remembered(description, files.digests, files.searches))
    except UnicodeEncodeError:
        raise InputError(path, None, "has half a surrogate pair in a name or a value") from None
    cache.remember(__name__, {name: encoded.decode()})
    return description


def _format_of(files: ApiFiles, path: str) -> ApiFormat:
    formats = members("proofaudit.readers.apis.formats", ApiFormat)
    for candidate in formats:
        if candidate.recognises(files, path):
            return candidate
    known = " or ".join(f"{x.name} ({x.sign})" for x in formats)
    raise InputError(path, None, f"is not {known}")
