"""Ways to write one change into YAML text, leaving every other character where it is.

Each method yields candidate texts, neatest first. `YamlEdit` keeps the first that reads back right.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from proofaudit.edits.yaml_text import Style, after_key, block_lines, indented, inline
from proofaudit.readers.yaml_positions import Node

_COLON = re.compile(r"\s*:")
_COMMA = re.compile(r"\s*,[ \t]*")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")


class Splicer:
    def __init__(self, text: str, root: Node) -> None:
        self.text = text
        self.newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
        self.style = self._detect_style(root)

    def replace(self, parent: Node, key: Node, old: Node, value: Any) -> Iterator[str]:
        """Give an entry of `parent` a new value."""
        text, end = self.text, self._end(old)
        in_flow = parent.style == "flow"
        was_block = old.style in ("|", ">") or (bool(old.children) and not old.style)
        if parent.kind == "mapping" and not in_flow and not (old.children and old.style):
            head, body = after_key(value, self.style)
            colon = _COLON.match(text, key.end)
            if colon and (body or was_block):
                # A comment on the key's line stays there.
                rest = text[colon.end() : self._line_end(colon.end())]
                comment = re.search(r"\s+#.*", rest) if was_block else None
                head += comment[0] if comment else ""
                emptied = text[: colon.end()] + head + text[end:]
                at = Splicer._line_end_in(emptied, colon.end())
                yield emptied[:at] + self._lines(body, self._column(key.start)) + emptied[at:]
        written = inline(value, in_flow=in_flow, quote=old.style)
        start = self._skip_properties(old)
        yield text[:start] + (" " if start == end else "") + written + text[end:]

    def add(self, parent: Node, value: Any, before: str | None = None) -> Iterator[str]:
        """Add the entries of `value`, a dict or a list, to a collection of the same kind."""
        text, children = self.text, parent.children
        if parent.style == "flow":
            quote = children[-1].style if children else ""
            at = self._end(children[-1]) if children else parent.end - 1
            yield (
                text[:at]
                + (", " if children else "")
                + inline(value, quote=quote)[1:-1]
                + text[at:]
            )
            return
        if parent.kind == "mapping":
            starts, ends = [key.start for key in children[::2]], children[1::2]
            names = [key.value for key in children[::2]]
            slot = names.index(before) if before in names else len(names)
        else:
            starts, ends, slot = [self._dash(c) for c in children], children, len(children)
        column = self._column(starts[0])
        for style in (self.style, replace(self.style, literal=False)):
            lines = self._lines(block_lines(value, style), column)
            if slot:
                at = self._line_end(self._end(ends[slot - 1]))
                yield text[:at] + lines + text[at:]
            # A block of text at the very end could change by gaining a line end: go above it.
            at = starts[min(slot, len(starts) - 1)] - column
            yield text[:at] + lines.removeprefix(self.newline) + self.newline + text[at:]
        at = self._line_end(self._end(ends[-1]))
        last = self._last_leaf(parent)
        if last.style in ("|", ">") and at == len(text):
            header = self._skip_properties(last) + 1
            yield text[:header] + "-" + text[header:] + lines

    def remove(self, parent: Node, key: Node, value: Node) -> Iterator[str]:
        """Take an entry out of `parent`, which keeps at least one other."""
        text, end = self.text, self._end(value)
        if parent.style == "flow":
            if comma := _COMMA.match(text, end):
                yield text[: key.start] + text[comma.end() :]
            else:
                comma_at = text.rfind(",", 0, key.start)
                yield text[:comma_at] + text[comma_at + 1 : key.start].rstrip(" ") + text[end:]
            return
        start = key.start if parent.kind == "mapping" else self._dash(key)
        line_start, line_end = start - self._column(start), self._line_end(end)
        if text[line_start:start].strip():
            # The first key of a list item: the next key moves up behind the dash.
            yield text[:start] + text[line_end:].lstrip()
        elif text[end:line_end].strip():
            yield text[:start] + text[end:].lstrip(" \t")
        elif line_end < len(text):
            yield text[:line_start] + text[text.index("\n", line_end) + 1 :]
        else:
            yield text[:line_start].removesuffix("\n").removesuffix("\r")
            yield text[:line_start]

    def _lines(self, lines: list[str], column: int) -> str:
        return "".join(self.newline + line for line in indented(lines, column))

    def _end(self, node: Node) -> int:
        """Where its last character stands; a block of text runs on over blank lines."""
        leaf = self._last_leaf(node)
        if leaf.style in ("|", ">"):
            return self._line_end(len(self.text[: leaf.end].rstrip(" \r\n")))
        return leaf.end

    @staticmethod
    def _last_leaf(node: Node) -> Node:
        while node.children and not node.style:
            node = node.children[-1]
        return node

    def _skip_properties(self, node: Node) -> int:
        """Past its anchor and tag."""
        match = _PROPERTIES.match(self.text, node.start, node.end)
        return match.end() if match else node.start

    def _dash(self, item: Node) -> int:
        return self.text.rfind("-", 0, item.start)

    def _column(self, index: int) -> int:
        return index - self.text.rfind("\n", 0, index) - 1

    def _line_end(self, index: int) -> int:
        return self._line_end_in(self.text, index)

    @staticmethod
    def _line_end_in(text: str, index: int) -> int:
        end = text.find("\n", index)
        if end < 0:
            return len(text)
        return end - 1 if text[end - 1 : end] == "\r" else end

    def _detect_style(self, root: Node) -> Style:
        found: dict[str, int] = {}
        pending = [root]
        for node in pending:
            if node.kind == "mapping" and not node.style:
                for key, value in zip(node.children[::2], node.children[1::2], strict=True):
                    if value.children and not value.style:
                        first = value.children[0]
                        start = first.start if value.kind == "mapping" else self._dash(first)
                        found.setdefault(value.kind, self._column(start) - self._column(key.start))
            pending += node.children
        indent = found.get("mapping") or found.get("sequence") or 4
        return Style(indent, found.get("sequence", indent))
