"""Reads the items of one Markdown or reStructuredText file.

OpenFastTrace goes line by line and knows little of either language, and so does this.
"""

import re
from dataclasses import dataclass, field

from proofaudit.model.requirement import Direction
from proofaudit.readers.io.text import decode, split_lines
from proofaudit.readers.specs.drafts import DraftLink, ItemDraft
from proofaudit.readers.specs.formats.openfasttrace.ids import ID, TYPE

_START = re.compile(rf"`?({ID})")
_ALMOST_ID = re.compile(rf"`{TYPE}~[^`\s]*`\s*")
_REFERENCE = re.compile(rf"(?<!\w){ID}(?!\w)")
_FORWARD = re.compile(rf"(?<![A-Za-z])({TYPE})\s*+-->\s*+({TYPE}(?:,\s*+{TYPE})*+)\s*+:\s*+({ID})")
_KEYWORD = re.compile(r"(Description|Rationale|Comment|Covers|Depends|Needs|Tags|Status):(.*)")
_WORDS = re.compile(r"\s*+\w++\s*+(?:,\s*+\w++\s*+)*+")
_STATUSES = ("approved", "proposed", "draft", "rejected")
_BULLET = re.compile(r"\s{0,3}[-+*](.*)")
_FENCE = re.compile(r" *+[`~]{3,30}(\w*+)\s*")
_SWITCH = re.compile(r"\boft:(on|off)\b")
_UNDERLINES = {False: re.compile(r"[=-]{3,}+\s*"), True: re.compile(r"[-=`:.'\"~^_*+#<>]{3,}+\s*")}
_TEXTS = ("description", "rationale", "comment")
LEADS = {"covers": Direction.UP, "depends": Direction.ACROSS}


@dataclass(slots=True)
class MarkupFile:
    items: list[ItemDraft] = field(default_factory=list)
    faults: list[tuple[int, str, bool]] = field(default_factory=list)
    """Each with its line, and whether it is an error."""


def parse_markup(path: str, content: bytes) -> MarkupFile:
    """A cacheable reader."""
    reader = _Reader(is_rst=path.lower().endswith(".rst"))
    lines = split_lines(decode(content, path, legacy=True).text)
    is_on = True
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=False), 1):
        switches = _SWITCH.findall(line)
        if is_on and "off" not in switches:
            reader.take(line, number, following)
        else:
            is_on = not is_on and "on" in switches
    if reader.fence and any(map(_START.match, lines[reader.fence :])):
        cause = "opens a code block that is never closed, so the items below it are not read"
        reader.found.faults.append((reader.fence, cause, True))
    for item in reader.found.items:
        item.fields = {key: x.strip() if key in _TEXTS else x for key, x in item.fields.items()}
        item.fields = {key: value for key, value in item.fields.items() if value}
    return reader.found


class _Reader:
    def __init__(self, is_rst: bool) -> None:
        self.is_rst = is_rst
        self.found = MarkupFile()
        self.item: ItemDraft | None = None
        self.part = ""
        """The keyword that the lines now belong to."""
        self.title: str | None = None
        self.fence = 0
        """The line that opened a code block."""

    def take(self, line: str, number: int, following: str) -> None:
        underline = _UNDERLINES[self.is_rst]
        fence = None if self.is_rst else _FENCE.fullmatch(line)
        if self.fence:
            self.fence = 0 if fence and not fence[1] else self.fence
        elif start := _START.match(line):
            self.item, self.part = self.begin(start[1], number), ""
            self.item.put("title", self.title or "", number)
            self.title = None
        elif (line.startswith("#") and not self.is_rst) or underline.fullmatch(following):
            self.item, self.title = None, line.lstrip("#").strip()
        elif self.item and (keyword := _KEYWORD.fullmatch(line)) and self.keyword(keyword, number):
            pass
        elif self.is_forward(line, number):
            self.item = self.title = None
        elif _ALMOST_ID.fullmatch(line) and self.title is not None:
            cause = f"{line.strip()} starts no item: an id is `type~name~revision`"
            self.found.faults.append((number, cause, True))
            self.title = None
        elif self.item:
            self.add(self.item, line, number)
        elif fence and self.title is None:
            self.fence = number
        elif line.strip() and not underline.fullmatch(line):
            self.title = None

    def begin(self, identifier: str, number: int) -> ItemDraft:
        self.found.items.append(ItemDraft(identifier, number, identifier.partition("~")[0]))
        return self.found.items[-1]

    def keyword(self, match: re.Match[str], number: int) -> bool:
        assert self.item
        key, rest = match[1].lower(), match[2].strip()
        if key == "status":
            if self.part or rest not in _STATUSES:
                return False
            self.item.put(key, rest, number)
        elif not rest:
            self.part = key
        elif key in ("needs", "tags") and _WORDS.fullmatch(rest):
            self.extend(key, rest.split(","), number)
            self.part = "tags" if key == "tags" else ""
        else:
            if key in LEADS and "~" in rest:
                self.unread(number, f"write each id below `{match[1]}:`, after a bullet")
            elif key == "needs":
                self.unread(number, "write only the types, with commas between them")
            return False
        return True

    def is_forward(self, line: str, number: int) -> bool:
        """`dsn --> impl : req~name~1` stands for an item that passes the need on."""
        is_prose = self.item and self.part in ("rationale", "comment")
        forward = _FORWARD.search(line) if "-->" in line and not is_prose else None
        if forward:
            item = self.begin(f"{forward[1]}~{forward[3].partition('~')[2]}", number)
            item.put("description", f"Forwards {forward[3]}.", number)
            item.put("needs", [x.strip() for x in forward[2].split(",")], number)
            item.links.append(DraftLink(forward[3], "covers", "a forward", number, Direction.UP))
        return bool(forward)

    def add(self, item: ItemDraft, line: str, number: int) -> None:
        bullet = _BULLET.fullmatch(line)
        if self.part in _TEXTS or (not self.part and line):
            self.part = self.part or "description"
            item.put(self.part, f"{item.fields.get(self.part, '')}{line}\n", number)
        elif self.part in LEADS:
            ids = _REFERENCE.findall(line)
            if bullet and ids:
                place = self.part.title()
                item.links.append(DraftLink(ids[-1], self.part, place, number, LEADS[self.part]))
            elif bullet and "~" in line:
                self.unread(number, "an id is `type~name~revision`")
        elif not line.strip():
            self.part = "description" if self.part == "needs" else ""
        elif bullet:
            words = re.findall(r"[^\W\d_]+", line)[-1:] if self.part == "needs" else [bullet[1]]
            self.extend(self.part, words, number)

    def extend(self, key: str, words: list[str], number: int) -> None:
        assert self.item
        self.item.put(key, [*self.item.fields.get(key, ()), *map(str.strip, words)], number)

    def unread(self, number: int, remedy: str) -> None:
        cause = f"has a line that OpenFastTrace passes over: {remedy}"
        self.found.faults.append((number, cause, False))
