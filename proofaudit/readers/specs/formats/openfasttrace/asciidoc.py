"""Reads the items of one AsciiDoc file, as OpenFastTrace's plugin for it marks them."""

import re
from collections.abc import Iterator

from proofaudit.readers.io.text import decode, split_lines
from proofaudit.readers.specs.drafts import DraftLink, ItemDraft
from proofaudit.readers.specs.formats.openfasttrace.ids import ID
from proofaudit.readers.specs.formats.openfasttrace.markup import LEADS, MarkupFile

_MARK = re.compile(r"\[(?=.*\bspecitem\b).*\]")
_ATTRIBUTE = re.compile(r"""oft-(\w+) *= *(?:"([^"]*)"|'([^']*)'|([^,\]]*))""")
_VERBATIM = re.compile(r"-{4,}|\.{4,}|/{4,}|\+{4,}|```")
_DELIMITER = re.compile(r"--|([-.=*_+])\1{3,}")
_HEADING = re.compile(r"[=#]{1,6} +(.*)")
_PREAMBLE = re.compile(r"\[.*\]|\.[^\s.].*|//.*")
_ROLE = re.compile(r"\[\.(description|rationale|comment)\]")


# Implements: SW-REQ-847
def parse_asciidoc(path: str, content: bytes) -> MarkupFile:
    """A cacheable reader."""
    lines = [x.rstrip() for x in split_lines(decode(content, path, legacy=True).text)]
    found = MarkupFile()
    outside = dict(_outside_listings(lines, found))
    for index in (index for index, line in outside.items() if _MARK.fullmatch(line)):
        given = {name: "".join(value) for name, *value in _ATTRIBUTE.findall(lines[index])}
        identifier, covers = given.get("sid", "").strip(), given.get("covers", "").strip()
        if "skipped" in given and not identifier:
            identifier = f"{given['skipped']}~{covers.partition('~')[2]}"
        if not re.fullmatch(ID, identifier):
            cause = "marks an item with no `oft-sid` of the form `type~name~revision`"
            found.faults.append((index + 1, cause, True))
            continue
        item = ItemDraft(identifier, index + 1, identifier.partition("~")[0])
        _take_texts(item, lines, outside)
        if "title" in given:
            item.fields["title"] = given["title"]
        if "skipped" in given:
            item.put("description", f"Forwards {covers}.", item.line)
        _take_lists(item, given, found)
        found.items.append(item)
    return found


def _outside_listings(lines: list[str], found: MarkupFile) -> Iterator[tuple[int, str]]:
    """Each with its index."""
    closing, opened = "", 0
    for index, line in enumerate(lines):
        if closing:
            closing = "" if line == closing else closing
        elif _VERBATIM.fullmatch(line) or line.startswith("```"):
            closing, opened = "```" if line[0] == "`" else line, index
        else:
            yield index, line
    if closing and any(map(_MARK.fullmatch, lines[opened:])):
        cause = "opens a block that is never closed, so the items below it are not read"
        found.faults.append((opened + 1, cause, True))


def _take_lists(item: ItemDraft, given: dict[str, str], found: MarkupFile) -> None:
    for name, value in given.items():
        entries = [x.strip() for x in value.split(",") if x.strip()]
        if name in ("needs", "tags"):
            item.put(name, entries, item.line)
        for target in entries if name in LEADS else ():
            if re.fullmatch(ID, target):
                item.links.append(DraftLink(target, name, f"oft-{name}", item.line, LEADS[name]))
            else:
                cause = f"names {target}, and an id is `type~name~revision`"
                found.faults.append((item.line, cause, True))


def _take_texts(item: ItemDraft, lines: list[str], outside: dict[int, str]) -> None:
    """The item is the section, the delimited block or the paragraph below its mark."""
    below = range(item.line, len(lines))
    start = next((x for x in below if lines[x] and not _PREAMBLE.fullmatch(lines[x])), None)
    if start is None:
        return
    first, rest = lines[start], range(start + 1, len(lines))
    titles = [x[1:] for x in lines[item.line : start] if x.startswith(".")]
    if heading := _HEADING.fullmatch(first):
        titles.append(heading[1])
        ends = (x for x in rest if any(y.fullmatch(outside.get(x, "")) for y in (_HEADING, _MARK)))
    elif _DELIMITER.fullmatch(first):
        ends = (x for x in rest if lines[x] == first)
    else:
        start, ends = start - 1, (x for x in rest if not lines[x])
    texts: dict[str, list[str]] = {}
    part, closing = "description", ""
    for index in range(start + 1, next(ends, len(lines))):
        line, is_markup = lines[index], index in outside
        if is_markup and (role := _ROLE.fullmatch(line)):
            part, closing = role[1], ""
        elif part != "description" and part not in texts and _DELIMITER.fullmatch(line):
            texts[part], closing = [], line
        elif part != "description" and line == closing:
            part = "description"
        elif not (is_markup and _PREAMBLE.fullmatch(line)):
            texts.setdefault(part, []).append(line)
            item.lines.setdefault(part, index + 1)
    item.fields |= {key: "\n".join(text).strip() for key, text in texts.items()}
    item.fields["title"] = titles[-1] if titles else ""
