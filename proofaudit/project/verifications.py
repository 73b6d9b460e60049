"""Verification by inspection, analysis and demonstration: what is asked for, and what holds."""

import functools
import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text
from proofaudit.model.reviews.fingerprint import fingerprint
from proofaudit.model.reviews.signoff import (
    Verification,
    VerificationMethod,
    VerificationRecord,
    VerificationState,
)
from proofaudit.project.project import Project, fact
from proofaudit.readers.io.text import MIB, is_inside, read_bytes
from proofaudit.readers.stored.signoffs import Signoffs, read_verifications

MAX_EVIDENCE_BYTES = 512 * MIB

_WORDS = {
    **{word: method for method in VerificationMethod for word in (method.value, method.value[0])},
    **dict.fromkeys(("tests", "testing"), VerificationMethod.TEST),
    "review": VerificationMethod.INSPECTION,
    "demo": VerificationMethod.DEMONSTRATION,
}
_NO_METHOD = re.compile(r"\b(?:n/a|none)\b")


class NamedMethods(NamedTuple):
    methods: tuple[VerificationMethod, ...]
    unknown: tuple[str, ...]
    keys: KeyPath


@fact
def named_methods(project: Project) -> dict[str, NamedMethods]:
    """Of the live requirements that name any."""
    return {item.id: named for item in project.live if (named := _named(item))}


@fact
def verification_records(project: Project) -> Signoffs[VerificationRecord]:
    return read_verifications(project.root, project.cache)


def verdicts_by_method(project: Project) -> dict[tuple[str, str], VerificationRecord]:
    found = verification_records(project).found
    return {(x.requirement, x.method): x for own in found.values() for x in own.values()}


# Implements: SW-REQ-766
@fact
def verifications(project: Project) -> dict[str, list[Verification]]:
    """By live requirement: each method but `test` that it names, and any other that failed."""
    named, records = named_methods(project), verification_records(project).found
    found = {}
    for item in project.live if named or records else ():
        held = {record.method: record for record in records.get(item.id, {}).values()}
        wanted = named[item.id].methods if item.id in named else ()
        failed = (method for method, record in held.items() if not record.passed)
        methods = [x for x in dict.fromkeys((*wanted, *failed)) if x is not VerificationMethod.TEST]
        if methods:
            found[item.id] = [_standing(project, item, x, held.get(x)) for x in methods]
    return found


# Implements: SW-REQ-856
@fact
def unknown_methods(project: Project) -> dict[str, tuple[str, ...]]:
    """By live requirement. Nothing can show that such a method holds."""
    return {x: named.unknown for x, named in named_methods(project).items() if named.unknown}


def needs_test(project: Project, identifier: str) -> bool:
    methods = named.methods if (named := named_methods(project).get(identifier)) else ()
    return not methods or VerificationMethod.TEST in methods


def evidence_digest(project: Project, path: str) -> str:
    """Line ends do not count in text, since git may change them. Raises InputError."""
    known = _digests(project)
    if path not in known:
        if not is_inside(project.root, path):
            raise InputError(path, None, "lies outside the project")
        content = read_bytes(project.root, path, MAX_EVIDENCE_BYTES)
        content = content if b"\0" in content else content.replace(b"\r\n", b"\n")
        known[path] = hashlib.sha256(content).hexdigest()
    return known[path]


def _standing(
    project: Project,
    item: Requirement,
    method: VerificationMethod,
    record: VerificationRecord | None,
) -> Verification:
    if record is None:
        return Verification(method, VerificationState.MISSING)
    changes = tuple(_changes(project, item, record))
    # An edit does not undo a failure; only a new verdict does.
    held = VerificationState.STALE if changes else VerificationState.PASSED
    return Verification(
        method, held if record.passed else VerificationState.FAILED, record, changes
    )


def _changes(project: Project, item: Requirement, record: VerificationRecord) -> Iterator[str]:
    if fingerprint(item.data) != record.fingerprint:
        yield "its text changed"
    for path, digest in record.evidence.items():
        try:
            if evidence_digest(project, path) != digest:
                yield f"{path} changed"
        except InputError as error:
            yield f"{path} {error.cause}"


def _named(item: Requirement) -> NamedMethods | None:
    for home, fields in (((), item.data), (("attributes",), item.data.get("attributes"))):
        if isinstance(fields, dict) and (key := _methods_key(tuple(fields))) and fields[key]:
            text = _NO_METHOD.sub("", as_text(fields[key]).lower())
            phrases = filter(None, map(str.strip, re.split(r"[,;/+&\n]|\band\b", text)))
            typed = {phrase: _method_of(phrase) for phrase in phrases}
            methods = dict.fromkeys(filter(None, typed.values()))
            unknown = tuple(phrase for phrase, method in typed.items() if not method)
            return NamedMethods(tuple(methods), unknown, (*home, key))
    return None


def _method_of(phrase: str) -> VerificationMethod | None:
    """Also of "unit test" and "inspection (visual)", but not of a phrase that names two."""
    meant = {_WORDS[word] for word in re.findall(r"\w\w+", phrase) if word in _WORDS}
    return _WORDS.get(phrase) or (meant.pop() if len(meant) == 1 else None)


# Most items of a project have the same keys.
@functools.lru_cache(maxsize=1024)
def _methods_key(keys: tuple[str, ...]) -> str | None:
    return next((x for x in keys if re.fullmatch(r"(?i)verification[ _-]?methods?", x)), None)


@fact
def _digests(project: Project) -> dict[str, str]:
    return {}
