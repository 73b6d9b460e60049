"""The stored form of a review record: schemas/review-record.schema.json."""

import hashlib
import json
from typing import Any

import msgspec

from proofaudit.model.contracts.description import ApiDescription
from proofaudit.model.errors import InputError
from proofaudit.model.requirement import file_stem
from proofaudit.model.reviews.fingerprint import digest_of
from proofaudit.model.reviews.review import (
    Approval,
    BadRecord,
    ContractTerms,
    Decision,
    Record,
    Review,
    ReviewedInterface,
    Subject,
    Target,
)
from proofaudit.readers.io.jsonc import without_repeats
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.schema import problems

FOLDER = "proof/trace-reviews"
SUFFIX = ".json"
FORMAT_VERSION = 2
"""It added `review.interface` and `approved_text`. A record with neither stays at version 1."""

_FROM_NEWER = "from a newer proofaudit"
_NO_SHAPES = '"shapes": []'


class _Stamp(msgspec.Struct, kw_only=True):
    by: str
    at: str
    reason: str
    commit: str | None = None
    fingerprint: str

    @property
    def decision(self) -> Decision:
        return Decision(self.by, self.at, self.reason, self.commit)


class _StoredCode(msgspec.Struct):
    role: str
    path: str
    fingerprint: str
    symbol: str = ""


class _StoredInterface(msgspec.Struct):
    version: str = ""
    compatibility_policy: str = ""
    accepts_breaks: bool = False
    apis: dict[str, ApiDescription] = msgspec.field(default_factory=dict)


class _StoredReview(_Stamp, kw_only=True):
    parents: dict[str, str] = msgspec.field(default_factory=dict)
    code: tuple[_StoredCode, ...] = ()
    replaces: tuple[str, ...] = ()
    files: dict[str, str] = msgspec.field(default_factory=dict)
    interface: _StoredInterface | None = None


class StoredRecord(msgspec.Struct):
    requirement: str
    review: _StoredReview | None = None
    approval: _Stamp | None = None
    approved_text: str = ""
    fault: BadRecord | None = None
    """If it is set, the rest is empty."""


def record_path(identifier: str) -> str:
    return f"{FOLDER}/{record_stem(identifier)}{SUFFIX}"


def record_stem(identifier: str) -> str:
    stem = file_stem(identifier)
    encoded = identifier.encode(errors="surrogatepass")
    if stem != identifier or len(encoded) > 200:
        # `A/1` and `A_1` must not share a file.
        stem = f"{stem[:50]}-{hashlib.sha256(encoded).hexdigest()[:12]}"
    return stem


def load_record(path: str, content: bytes, newest_version: int) -> Any:
    """The JSON of any stored record, or an InputError."""
    text = decode(content, path).text
    try:
        data = json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        is_conflict = "\n=======" in text
        cause = "holds a merge conflict" if is_conflict else f"is not valid JSON: {error.msg}"
        raise InputError(path, error.lineno, cause) from None
    except (ValueError, RecursionError) as error:
        raise InputError(path, 1, f"is damaged: {error}") from None
    version = data.get("format_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > newest_version:
        raise InputError(path, 1, f"has format version {version}, {_FROM_NEWER}")
    return data


def bad_record(error: InputError) -> BadRecord:
    return BadRecord(error.path, error.line or 1, error.cause, error.cause.endswith(_FROM_NEWER))


def parse_record(path: str, content: bytes) -> StoredRecord:
    def bad(cause: str) -> StoredRecord:
        return StoredRecord("", fault=BadRecord(path, 1, cause))

    try:
        data = load_record(path, content, FORMAT_VERSION)
    except InputError as error:
        return StoredRecord("", fault=bad_record(error))
    if found := problems(data, "review-record"):
        keys, cause = found[0]
        named = ".".join(map(str, keys))
        return bad(f"is damaged: `{named}` is not valid" if keys else _whole(cause))
    if record_path(data["requirement"]) != path:
        return bad(f"is the record of {data['requirement']}, under another name")
    held = data.get("review", {}).get("interface")
    if held and held["fingerprint"] != digest_of(held.get("apis", {})):
        return bad("is damaged: `review.interface.apis` does not have its fingerprint")
    try:
        return msgspec.convert(data, StoredRecord)
    except msgspec.ValidationError as error:
        return bad(f"is damaged: {error}")


def build_record(stored: StoredRecord) -> Record:
    review = approval = interface = None
    if part := stored.review:
        code = {Target(x.role, x.path, x.symbol): x.fingerprint for x in part.code}
        subject = Subject(part.fingerprint, part.parents, code, part.replaces)
        if held := part.interface:
            terms = ContractTerms(held.version, held.compatibility_policy)
            interface = ReviewedInterface(terms, held.apis, held.accepts_breaks)
        review = Review(part.decision, subject, part.files, interface)
    if stamp := stored.approval:
        approval = Approval(stamp.decision, stamp.fingerprint)
    return Record(stored.requirement, review, approval, stored.approved_text)


def record_bytes(record: Record) -> bytes:
    data: dict[str, Any] = {"format_version": 1, "requirement": record.requirement}
    if record.approved_text:
        data |= {"format_version": FORMAT_VERSION, "approved_text": record.approved_text}
    tables: list[list[Any]] = []
    if review := record.review:
        subject = review.subject
        code = sorted(subject.code.items())
        data["review"] = _filled(
            **_stamp(review.decision),
            fingerprint=subject.fingerprint,
            parents=dict(sorted(subject.parents.items())),
            code=[_filled(**target._asdict(), fingerprint=digest) for target, digest in code],
            replaces=subject.replaces,
            files=dict(sorted(review.files.items())),
        )
        if review.interface:
            data["format_version"] = FORMAT_VERSION
            data["review"]["interface"], tables = _without_shapes(review.interface)
    if approval := record.approval:
        data["approval"] = _filled(**_stamp(approval.decision), fingerprint=approval.fingerprint)
    text, *others = json.dumps(data, indent=2, ensure_ascii=False).split(_NO_SHAPES)
    # One shape a line keeps a record short, and its diff readable.
    for shapes, rest in zip(tables, others, strict=True):
        lines = ",".join(f"\n{' ' * 12}{json.dumps(x, ensure_ascii=False)}" for x in shapes)
        text += f"{_NO_SHAPES[:-1]}{lines}\n{' ' * 10}]{rest}"
    # A file name that is not UTF-8 comes out as a JSON escape.
    return f"{text}\n".encode(errors="backslashreplace")


def _without_shapes(interface: ReviewedInterface) -> tuple[dict[str, Any], list[list[Any]]]:
    """Its stored form with each table of shapes left empty, and those tables."""
    apis = msgspec.to_builtins(dict(sorted(interface.apis.items())))
    stored = _filled(
        version=interface.terms.version,
        compatibility_policy=interface.terms.policy,
        accepts_breaks=interface.accepts_breaks,
        fingerprint=digest_of(apis),
        apis={name: api | {"shapes": []} for name, api in apis.items()},
    )
    return stored, [api["shapes"] for api in apis.values()]


def _whole(cause: str) -> str:
    return f"is damaged: {cause}" if " has no " in cause else "is not a review record"


def _stamp(made: Decision) -> dict[str, Any]:
    return {"by": made.by, "at": made.at, "reason": made.reason, "commit": made.commit}


def _filled(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
