"""The stored decisions about a mirror: schemas/mirror-decision.schema.json.

Each has a file of its own, so branches that decide different things never conflict.
"""

import json
import re
from typing import Literal

import msgspec

from proofaudit.model.errors import InputError
from proofaudit.readers.mirrors.layout import short_digest
from proofaudit.readers.stored.review_records import load_record

FOLDER = "proof/mirrors"
FORMAT_VERSION = 1

PairedBy = Literal["marker", "decision", "name"]


class ReviewedCode(msgspec.Struct, frozen=True):
    digest: str
    lines: tuple[str, ...]
    """Without comments. They give the diff where git no longer has them, or never had."""
    flat_digest: str = ""


class MirrorDecision(msgspec.Struct, frozen=True, omit_defaults=True):
    verdict: Literal["ported", "unported", "dropped", "removed", "differs"]
    by: str
    at: str
    reason: str
    paired_by: PairedBy | None = None
    new: dict[str, str] = {}
    """The digest of each mirror."""
    old: ReviewedCode | None = None
    constants: dict[str, ReviewedCode] = {}
    """Those that the old code uses."""
    loose_digest: str = ""
    """Of the statements in the old code's file that are in no function or type."""
    outputs: tuple[str, ...] = ()
    """For a case, the digests of its two outputs."""


class StoredDecision(msgspec.Struct, frozen=True):
    format_version: int
    subject: str
    """A row's name, or a case's."""
    decision: MirrorDecision


def decision_path(mirror: str, topic: str, subject: str) -> str:
    """`topic` is `rows` or `cases`. The digest keeps apart names that a file system would not."""
    stem = re.sub(r"[^A-Za-z0-9_]+", "-", subject)[-80:].strip("-")
    return f"{FOLDER}/{mirror}/{topic}/{stem}-{short_digest(subject)[:10]}.json"


def read_decision(path: str, content: bytes) -> StoredDecision:
    """A cacheable reader."""
    try:
        stored = msgspec.convert(load_record(path, content, FORMAT_VERSION), StoredDecision)
    except msgspec.ValidationError as error:
        raise InputError(path, 1, f"is damaged: {error}") from None
    mirror, topic = path.split("/")[-3:-1]
    if decision_path(mirror, topic, stored.subject) != path:
        raise InputError(path, 1, f"is the decision on {stored.subject}, under another name")
    return stored


def decision_bytes(subject: str, decision: MirrorDecision) -> bytes:
    data = msgspec.to_builtins(StoredDecision(FORMAT_VERSION, subject, decision))
    return f"{json.dumps(data, indent=2, ensure_ascii=False)}\n".encode(errors="backslashreplace")
