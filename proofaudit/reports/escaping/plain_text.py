"""Keeps users' text from acting on a terminal or a CI runner."""

import json
import re
from typing import Any

# Control codes, and the characters that reorder or break a line unseen.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_LINE_COMMAND = re.compile(r"^([^\S\n]*):(?=:)", re.MULTILINE)
_INLINE_COMMAND = re.compile(r"##(?=\w{0,20}\[)")
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}


def visible(text: str) -> str:
    """With control characters spelled out. Line ends and tabs stay."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)


# Implements: SW-REQ-011
def plain(text: str) -> str:
    """Safe to print: no escape codes, and nothing that a CI runner would obey."""
    return _INLINE_COMMAND.sub(r"##\\", _LINE_COMMAND.sub(r"\1:\\", visible(text)))


def plain_line(text: str) -> str:
    """The same, on one line."""
    return plain(text.replace("\r\n", " ").replace("\n", " "))


def styled(text: str, style: str, color: bool) -> str:
    """`text`, which must be plain already, in a colour."""
    return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if color and text else text


def to_json(value: Any) -> str:
    """ASCII, so that any console carries it, with no `##[` for a CI runner to obey."""
    return _INLINE_COMMAND.sub(r"#\\u0023", json.dumps(value, indent=2))
