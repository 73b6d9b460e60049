"""The stored form of a review record: schemas/review-record.schema.json."""

import hashlib
import json
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.model.requirement import file_stem
from proofaudit.model.reviews.review import Approval, Decision, Record, Review, Subject, Target
from proofaudit.readers.io.text import decode
from proofaudit.readers.yaml.schema import problems

FOLDER = "proof/trace-reviews"
SUFFIX = ".json"
FORMAT_VERSION = 1


def record_path(identifier: str) -> str:
    stem = file_stem(identifier)
    encoded = identifier.encode(errors="surrogatepass")
    if stem != identifier or len(encoded) > 200:
        # `A/1` and `A_1` must not share a file.
        stem = f"{stem[:50]}-{hashlib.sha256(encoded).hexdigest()[:12]}"
    return f"{FOLDER}/{stem}{SUFFIX}"


def parse_record(path: str, content: bytes) -> dict[str, Any]:
    """A cacheable reader: `record`, or `fault` with a line, a cause and whether it is newer."""
    try:
        text = decode(content, path).text
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except InputError as error:
        return {"fault": [error.line or 1, error.cause]}
    except json.JSONDecodeError as error:
        is_conflict = "\n=======" in text
        cause = "holds a merge conflict" if is_conflict else f"is not valid JSON: {error.msg}"
        return {"fault": [error.lineno, cause]}
    except (ValueError, RecursionError) as error:
        return {"fault": [1, f"is damaged: {error}"]}
    version = data.get("format_version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        return {"fault": [1, f"has format version {version}, from a newer proofaudit", True]}
    if found := problems(data, "review-record"):
        keys, cause = found[0]
        named = ".".join(map(str, keys))
        return {"fault": [1, f"is damaged: `{named}` is not valid" if keys else _whole(cause)]}
    if record_path(data["requirement"]) != path:
        return {"fault": [1, f"is the record of {data['requirement']}, under another name"]}
    return {"record": data}


def build_record(data: dict[str, Any]) -> Record:
    review = approval = None
    if part := data.get("review"):
        code = {
            Target(x["role"], x["path"], x.get("symbol", "")): x["fingerprint"]
            for x in part.get("code", ())
        }
        replaces = tuple(part.get("replaces", ()))
        subject = Subject(part["fingerprint"], part.get("parents", {}), code, replaces)
        review = Review(_decision(part), subject, part.get("files", {}))
    if part := data.get("approval"):
        approval = Approval(_decision(part), part["fingerprint"])
    return Record(data["requirement"], review, approval)


def record_bytes(record: Record) -> bytes:
    data: dict[str, Any] = {"format_version": FORMAT_VERSION, "requirement": record.requirement}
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
    if approval := record.approval:
        data["approval"] = _filled(**_stamp(approval.decision), fingerprint=approval.fingerprint)
    # A file name that is not UTF-8 comes out as a JSON escape.
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def _whole(cause: str) -> str:
    return f"is damaged: {cause}" if " has no " in cause else "is not a review record"


def _decision(part: dict[str, Any]) -> Decision:
    return Decision(part["by"], part["at"], part["reason"], part.get("commit"))


def _stamp(made: Decision) -> dict[str, Any]:
    return {"by": made.by, "at": made.at, "reason": made.reason, "commit": made.commit}


def _filled(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is given twice")
    return mapping
