"""A URL with holes, taken apart."""

import re
from dataclasses import dataclass

from proofaudit.readers.calls.flow.holes import HOLE, NOTE, bare, hole, known_part

_TEMPLATE_FIELD = re.compile(r"\{(\w*)[^{}/]*\}|(?<=/):([A-Za-z]\w*)")
# As in a browser, a third slash after the scheme is passed over. Joining parts gives one.
_SCHEME = re.compile(rf"(?:[\w+]|{HOLE.pattern})*://+|(?:{HOLE.pattern}(?=//\x00))?//")
_HOST_FIRST = re.compile(rf"(?:[\w.-]|{HOLE.pattern})+:(?:\d+|{HOLE.pattern})(?=/|$)")
_PORT = re.compile(rf":(?:(\d+)|{HOLE.pattern})")
_UNSAFE_IN_NAMES = str.maketrans("/?#:", "....")


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    """Empty if it is not known, or if there is none."""
    port: int | None
    has_authority: bool
    """False for a relative URL."""
    hints: tuple[str, ...]
    """The names of the variables and settings from which its start comes."""
    steps: tuple[str, ...]
    """Of its path."""
    is_rootless: bool = False
    """It starts with something unknown, which may hold the start of the path as well."""


def read_address(url: str) -> Address:
    url = re.sub("[\0\2][^\1]*\1", lambda mark: mark[0].translate(_UNSAFE_IN_NAMES), url)
    start = re.match(r"(?:[^/]*//)?[^/]*", url)
    hints = NOTE.findall(start[0] if start else "")
    text = _TEMPLATE_FIELD.sub(lambda field: hole(field[1] or field[2] or ""), bare(url).strip())
    text = re.split(r"[?#]", text, maxsplit=1)[0]
    scheme = _SCHEME.match(text)
    text = text[scheme.end() :] if scheme else text
    authority, path, is_rootless = "", text, False
    if scheme or _HOST_FIRST.match(text):
        authority, _, path = text.partition("/")
        # In `http://cart:80{path}`, the hole is no part of the host.
        if tail := re.search(rf"(?<=[^\W_]|\x01){HOLE.pattern}$", authority):
            authority, path = authority[: tail.start()], f"{hole('path')}/{path}"
    elif base := re.match(f"(?:{HOLE.pattern})+", text):
        authority, path, is_rootless = base[0], text[base.end() :], True
    port = _PORT.search(authority)
    host = _PORT.sub("", authority).rpartition("@")[2]
    if HOLE.search(host):
        hints += [*HOLE.findall(host), *filter(None, [known_part(host)])]
        first = HOLE.sub(hole(), host).partition(".")[0]
        host, is_rootless = ("", True) if HOLE.search(first) else (first, False)
    return Address(
        host.lower(),
        int(port[1][:6]) if port and port[1] else None,
        bool(authority),
        tuple(dict.fromkeys(hints)),
        tuple(filter(None, (step for step in path.split("/") if step not in (".", "..")))),
        is_rootless,
    )
