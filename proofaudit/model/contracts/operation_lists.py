"""Signatures that list several operations: `GET /a, DELETE /a`, `GET|PUT /a`, `Get(A); Add(B)`."""

import re
from collections.abc import Iterator

from proofaudit.model.contracts.operation import (
    HTTP_METHODS,
    MAX_SIGNATURE,
    Reading,
    read_signature,
)

_METHOD = f"(?:{'|'.join(HTTP_METHODS).upper()})"
_SLASHED = re.compile(rf"(?<![\w/])((?:{_METHOD} ?/ ?)+{_METHOD})(?= /)")
_BULLET = re.compile(r"^[ \t]*(?:[-*]|\d+\.) ", re.MULTILINE)
_MARKS = re.compile(
    r"(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<tight>[,;|])(?!\s)|[,;|\n]"
    rf"| (?:and|or|then|[+&])(?= )|(?P<gap> )(?={_METHOD} /|rpc )"
)
_STARTS_HTTP = re.compile(rf"{_METHOD} /", re.IGNORECASE)
# After these, as in `replaces GET /old`, an operation is only mentioned.
_LEADS_ON = re.compile(r"[A-Z]?[a-z]+:?|->|=>|→|HTTPS?:?|REST:?")


def read_operations(signature: str) -> list[Reading]:
    """Each operation that a signature lists, in order; none for prose."""
    whole = read_signature(signature)
    listed = _listed(signature, whole is not None) if len(signature) <= MAX_SIGNATURE else []
    return listed if len(listed) > 1 or not whole else [whole]


def _listed(signature: str, starts_with_one: bool) -> list[Reading]:
    found: list[Reading] = []
    methods: list[str] = []
    pieces = list(filter(None, (piece.strip() for piece in _pieces(signature))))
    for index, piece in enumerate(pieces):
        last = found[-1] if found else None
        if piece.lower() in HTTP_METHODS and _shares_a_path(pieces[index + 1 :]):
            methods.append(piece)
            continue
        reading = read_signature(piece)
        if last and last.operation.kind == "http" and not last.rest and piece.startswith("/"):
            reading = reading or read_signature(f"{last.operation.method} {piece}")
        if reading and _continues(last, reading):
            shared = (read_signature(f"{x} {reading.operation.target}") for x in methods)
            found += [*filter(None, shared), reading]
            methods = []
        elif not last or (last.operation.kind == "rpc" and not starts_with_one):
            return []
    return found


def _shares_a_path(later: list[str]) -> bool:
    piece = next((x for x in later if x.lower() not in HTTP_METHODS), "")
    return bool(_STARTS_HTTP.match(piece))


def _continues(last: Reading | None, reading: Reading) -> bool:
    """Whether it is one more operation, and not the `Error` of `Get(id) -> Cart, Error`."""
    if last is None or reading.certain:
        return True
    if last.operation.kind == "http":
        return False
    if reading.rest:
        return True
    has_result = bool(last.rest) and not last.rest.endswith(")")
    return not has_result and not reading.operation.method.islower()


def _pieces(signature: str) -> Iterator[str]:
    """Cuts at the separators that stand in no brackets and in no path."""
    text = _BULLET.sub("", re.sub(r"[^\S\n]+", " ", signature.replace("`", " ")))
    text = _SLASHED.sub(lambda match: match[0].replace("/", ","), text)
    depth = start = 0
    for mark in _MARKS.finditer(text):
        if mark["open"] or mark["close"]:
            depth = max(0, depth + (1 if mark["open"] else -1))
            continue
        word = text[start : mark.start()].rpartition(" ")[2]
        in_path = mark["tight"] and word[:1] == "/" and not _STARTS_HTTP.match(text, mark.end())
        if not (depth or in_path or (mark["gap"] and _LEADS_ON.fullmatch(word))):
            yield text[start : mark.start()]
            start = mark.end()
    yield text[start:]
