"""Reads one Doorstop item."""

import posixpath
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import decode, split_lines
from proofaudit.readers.yaml.positions import Positions, YamlNode
from proofaudit.readers.yaml.values import NULLS, load_yaml

_ITEM_KEYS = frozenset({"text", "header", "active", "normative", "level", "links", "ref"})
_TRUE, _FALSE = ("true", "yes", "on", "enabled", "1"), ("false", "no", "off", "disabled", "0", "")
_HEADING = re.compile(r"#[ \t]+(.*)\n*")
_INTEGER = re.compile(r"[-+]?(?:0|[1-9][0-9]{0,99})")
_FLOAT = re.compile(r"[-+]?[0-9]+\.[0-9]*")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class StampedLink(NamedTuple):
    uid: str
    stamp: str
    line: int


class FileReference(NamedTuple):
    path: str
    keyword: str
    sha: str
    line: int


@dataclass(slots=True)
class DoorstopItem:
    path: str
    values: dict[str, Any]
    """Every key as it was typed."""
    lines: dict[str, int]
    text: str = ""
    header: str = ""
    ref: str = ""
    stamp: str = ""
    is_active: bool = True
    is_normative: bool = True
    is_derived: bool = False
    links: list[StampedLink] = field(default_factory=list)
    references: list[FileReference] = field(default_factory=list)
    stamp_forms: dict[str, str] = field(default_factory=dict)
    """For each key, what goes into a stamp if the document has it reviewed."""

    @property
    def uid(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path))[0]


def parse_item(path: str, content: bytes) -> DoorstopItem | None:
    """A cacheable reader. None for a file with none of an item's keys."""
    text = decode(content, path).text
    body: dict[str, tuple[str, int]] = {}
    if path.lower().endswith(".md"):
        text, body = _split_markdown(text)
    values = load_yaml(text, path) or {}
    if not isinstance(values, dict) or not (body or _ITEM_KEYS & values.keys()):
        return None
    positions = Positions(text, path)
    lines = {key: positions.line_of((key,)) for key in values}
    item = DoorstopItem(path, values, lines)
    for key, (value, line) in body.items():
        values[key], lines[key] = value, line

    def scalar(key: str, default: str = "") -> str:
        value = values.get(key, default) or ""
        if not isinstance(value, str):
            raise InputError(path, lines[key], f"`{key}` must be text")
        return value

    def flag(key: str, default: str) -> bool:
        word = scalar(key, default).strip().lower()
        # A slip read as false would take the item out of the audit.
        if word not in (*_TRUE, *_FALSE):
            raise InputError(path, lines[key], f"`{key}` must be true or false")
        return word in _TRUE

    item.text, item.header = _trimmed(scalar("text")), _trimmed(scalar("header"))
    item.ref, item.stamp = scalar("ref").strip(), _stamp(scalar("reviewed"))
    item.is_active, item.is_normative = flag("active", "true"), flag("normative", "true")
    item.is_derived = flag("derived", "false")
    for index, entry in enumerate(_listed(values.get("links"))):
        item.links.append(_link(entry, path, positions.line_of(("links", index))))
    for index, entry in enumerate(_listed(values.get("references"))):
        item.references.append(_reference(entry, path, positions.line_of(("references", index))))
    for key in values.keys() - {"text", "links", "reviewed"}:
        if positions.root and (pair := positions.root.entry(key)):
            item.stamp_forms[key] = _stamp_form(pair[1])
    return item


def _split_markdown(text: str) -> tuple[str, dict[str, tuple[str, int]]]:
    """The front matter, on its own lines, and the header and text with theirs."""
    lines = split_lines(text)
    fences = [index for index, line in enumerate(lines) if re.fullmatch(r"-{3,}\s*", line)]
    if len(fences) < 2 or any(line.strip() for line in lines[: fences[0]]):
        return "", {}
    below = "\n".join(lines[fences[1] + 1 :])
    line = fences[1] + 2 + below[: len(below) - len(below.lstrip())].count("\n")
    body = {"text": (below.strip(), line)}
    if heading := _HEADING.match(below.strip()):
        rest = re.sub(r"\A\s*\n", "", below.strip()[heading.end() :])
        body = {"header": (heading[1], line), "text": (rest, line + heading[0].count("\n"))}
    return "\n".join([""] * (fences[0] + 1) + lines[fences[0] + 1 : fences[1]]) + "\n", body


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip("\n").split("\n"))


def _stamp(typed: str) -> str:
    """Empty where there is none to compare: Doorstop then writes one."""
    return "" if typed.strip().lower() in (*_TRUE, *_FALSE) else typed.strip()


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _link(entry: Any, path: str, line: int) -> StampedLink:
    if isinstance(entry, str):
        entry = dict([entry.rsplit(":", 1)]) if ":" in entry else {entry: None}
    if isinstance(entry, dict) and len(entry) == 1:
        [(uid, stamp)] = entry.items()
        if isinstance(stamp, str | None):
            return StampedLink(uid.strip(), _stamp(stamp or ""), line)
    raise InputError(path, line, "a link must be one UID, or `UID: stamp`")


def _reference(entry: Any, path: str, line: int) -> FileReference:
    parts = [entry.get(key) or "" for key in ("path", "keyword", "sha") if isinstance(entry, dict)]
    if not (parts and parts[0] and all(isinstance(part, str) for part in parts)):
        raise InputError(path, line, "a reference must have a `path`")
    return FileReference(parts[0].strip(), parts[1], parts[2], line)


def _stamp_form(node: YamlNode) -> str:
    """Doorstop digests each value with the Python type that YAML 1.1 gives it."""
    if node.kind == "sequence":
        return "\\L" + "".join(map(_stamp_form, node.children))
    if node.kind == "mapping":
        pairs = zip(node.children[::2], node.children[1::2], strict=True)
        return "\\D" + "".join(_stamp_form(x) for _, x in sorted(pairs, key=lambda p: p[0].value))
    kind, text = ("str", node.value) if node.style else _typed(node.value)
    return f"\\T<class '{kind}'>\\V" + text.replace("\\", "\\\\")


def _typed(plain: str) -> tuple[str, str]:
    if plain in NULLS:
        return "NoneType", "None"
    if plain.lower() in ("true", "yes", "on", "false", "no", "off"):
        return "bool", str(plain.lower() in _TRUE)
    if _INTEGER.fullmatch(plain):
        return "int", str(int(plain))
    if _FLOAT.fullmatch(plain):
        return "float", str(float(plain))
    return "datetime.date" if _DATE.fullmatch(plain) else "str", plain
