"""Values as YAML text that any YAML reader gives back unchanged."""

import json
import re
from dataclasses import dataclass
from typing import Any

_PLAIN = re.compile(r"[^\W\d][\w ./()@+=;'\",:!?%&*<>|~^$#{}\[\]-]*")
_WORDS_WITH_A_TYPE = frozenset({"true", "false", "yes", "no", "on", "off", "y", "n", "null"})
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffe\uffff]"
)


@dataclass(frozen=True, slots=True)
class Style:
    indent: int = 4
    list_indent: int = 4
    """How far a dash stands in from its key."""
    literal: bool = True
    """Write text of several lines as a `|` block."""


def dump(data: dict[str, Any]) -> bytes:
    """A whole file. Values are text, None, int, bool, and lists and dicts of those."""
    return "".join(f"{line}\n" for line in block_lines(data, Style())).encode()


def as_read(value: Any) -> Any:
    """What our reader gives for `value` once it is written."""
    if isinstance(value, dict):
        return {key: as_read(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_read(item) for item in value]
    if value is None:
        return None
    return str(value) if isinstance(value, str) else json.dumps(value)


def is_block(value: Any) -> bool:
    return isinstance(value, dict | list | tuple) and bool(value)


def inline(value: Any, *, in_flow: bool = False, quote: str = "") -> str:
    """On one line. `quote` is the quotation mark to prefer."""
    if isinstance(value, dict):
        pairs = (f"{inline(k, in_flow=True)}: {inline(v, in_flow=True)}" for k, v in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(inline(item, in_flow=True, quote=quote) for item in value) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if quote == "'" and "\n" not in value and not _UNPRINTABLE.search(value):
        return "'" + value.replace("'", "''") + "'"
    if quote not in ("'", '"') and _can_be_plain(value, in_flow):
        return str(value)
    # Half a surrogate pair, as from a terminal with another encoding, has no YAML escape.
    text = json.dumps(re.sub("[\ud800-\udfff]", "\ufffd", value), ensure_ascii=False)
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def block_lines(value: Any, style: Style) -> list[str]:
    """A mapping or list that is not empty, in block style, starting in column 0."""
    lines = []
    if isinstance(value, dict):
        for key, item in value.items():
            head, body = after_key(item, style)
            lines += [f"{inline(key)}:{head}", *body]
    else:
        for item in value:
            first, *rest = block_lines(item, style) if is_block(item) else [inline(item)]
            lines += [f"- {first}", *indented(rest, 2)]
    return lines


def after_key(value: Any, style: Style) -> tuple[str, list[str]]:
    """What follows a key's colon on its line, and the lines below, relative to the key."""
    if is_block(value):
        depth = style.indent if isinstance(value, dict) else style.list_indent
        return "", indented(block_lines(value, style), depth)
    if style.literal and isinstance(value, str) and _can_be_literal(value):
        header = " |" if value.endswith("\n") else " |-"
        return header, indented(value.removesuffix("\n").split("\n"), style.indent)
    return f" {inline(value)}", []


def indented(lines: list[str], columns: int) -> list[str]:
    return [" " * columns + line if line else line for line in lines]


def _can_be_plain(text: str, in_flow: bool) -> bool:
    return (
        bool(_PLAIN.fullmatch(text))
        and text.lower() not in _WORDS_WITH_A_TYPE
        and not text.endswith((" ", ":"))
        and ": " not in text
        and " #" not in text
        and not (in_flow and re.search(r"[,:?{}\[\]]", text))
    )


def _can_be_literal(text: str) -> bool:
    body = text.removesuffix("\n")
    return "\n" in body and body == body.strip() and not _UNPRINTABLE.search(text)
