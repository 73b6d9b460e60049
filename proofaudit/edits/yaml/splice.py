"""Ways to write one change into YAML text, leaving every other character where it is.

Each method yields candidate texts, neatest first. `YamlEdit` keeps the first that reads back right.
Comments within what is replaced or removed move to lines of their own, above it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from proofaudit.edits.yaml.text import Style, after_key, block_lines, indented, inline
from proofaudit.readers.yaml.positions import YamlNode

_COLON = re.compile(r"\s*:")
_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")
_COMMA = re.compile(r"(?:\s|#.*+)*+(,[ \t]*)")
_PROPERTIES = re.compile(r"(?:[&!]\S*+\s++(?:#.*+\s++)*+)*+")
_REST_OF_ITEM = re.compile(r"([ \t]*+,)?[ \t]*+(?:#.*)?")
_IDLE_LINES = re.compile(r"(?:\r?\n[ \t]*+(?:#[^\r\n]*+|(?=\r?\n)))*+")

Match = re.Match[str]


class Splicer:
    def __init__(self, text: str, root: YamlNode) -> None:
        self.text = text
        self.newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
        self.style = self._detect_style(root)

    def replace(self, parent: YamlNode, key: YamlNode, old: YamlNode, value: Any) -> Iterator[str]:
        """Give an entry of `parent` a new value."""
        text, end = self.text, self._end(old)
        in_flow = parent.style == "flow"
        was_block = old.style in ("|", ">") or (bool(old.children) and not old.style)
        colon = _COLON.match(text, key.end) if parent.kind == "mapping" and not in_flow else None
        if colon and not (old.children and old.style):
            line_end = self._line_end(end)
            comments = self._comments(colon.end(), line_end, old)
            tail = ""
            if comments and comments[0].end() == self._line_end(colon.end()):
                # A comment on the key's line stays there.
                first = comments.pop(0)
                tail = text[len(text[: first.start()].rstrip(" \t")) : first.end()]
            for style in (self.style, replace(self.style, literal=False)):
                head, body = after_key(value, style)
                if body or was_block:
                    lines = head + tail + self._lines(body, self._column(key.start))
                    yield self._splice(colon.end(), line_end, lines, comments)
        written = inline(value, in_flow=in_flow, quote=old.style)
        start = self._skip_properties(old) if old.anchor else old.start
        written = " " * (start == end) + written
        yield self._splice(start, end, written, self._comments(start, end, old))

    def add(self, parent: YamlNode, value: Any, before: str | None = None) -> Iterator[str]:
        """Add the entries of `value`, a dict or a list, to a collection of the same kind."""
        text, children = self.text, parent.children
        if parent.style == "flow":
            quote = children[-1].style if children else ""
            at = self._end(children[-1]) if children else parent.end - 1
            written = inline(value, quote=quote)[1:-1]
            if children:
                last = children[-2 if parent.kind == "mapping" else -1]
                pad, line_end = text[self._line_start(last.start) : last.start], self._line_end(at)
                if not pad.strip() and (rest := _REST_OF_ITEM.fullmatch(text, at, line_end)):
                    # One item a line, and a comment stays with its own.
                    item = self.newline + pad + written + "," * bool(rest[1])
                    yield self._splice(at, line_end, "," * (not rest[1]) + rest[0] + item)
            yield self._splice(at, at, ", " * bool(children) + written)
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
        if last.style in ("|", ">") and at < len(text):
            # With `|+`, the blank lines below are part of the text.
            at = self._line_end(self._line_start(last.end) - 1)
            yield text[:at] + lines + text[at:]
            yield text[:at] + lines + self.newline + text[at:].removeprefix(self.newline)
        elif last.style in ("|", ">"):
            header = self._skip_properties(last) + 1
            yield text[:header] + "-" + text[header:] + lines

    def remove(self, parent: YamlNode, key: YamlNode, value: YamlNode) -> Iterator[str]:
        """Take an entry out of `parent`, which keeps at least one other."""
        text, end = self.text, self._end(value)
        if parent.style == "flow":
            yield self._remove_in_flow(parent, key, value)
            return
        start = key.start if parent.kind == "mapping" else self._dash(key)
        line_start, line_end = self._line_start(start), self._line_end(end)
        if text[line_start:start].strip():
            # The first key of a list item: the next key moves up behind the dash.
            following = len(text) - len(text[line_end:].lstrip())
            yield self._splice(start, following, "", self._comments(start, line_end, key, value))
            return
        # A block of text above could take in the blank lines and comments below.
        idle = _IDLE_LINES.match(text, line_end)
        for stop in (line_end, idle.end() if idle else line_end):
            comments = self._comments(start, stop, key, value)
            following = text.find("\n", stop) + 1 or len(text)
            result = self._splice(line_start, following, "", comments)
            if stop == len(text):
                yield result.removesuffix("\n").removesuffix("\r")
            yield result

    def _remove_in_flow(self, parent: YamlNode, key: YamlNode, value: YamlNode) -> str:
        text, start, end = self.text, key.start, value.end
        if comma := _COMMA.match(text, end):
            end = comma.end()
        # The last item takes the comma before it along.
        above = [child.end for child in parent.children if child.end < start]
        before = None if comma else _COMMA.match(text, above[-1])
        line_start, line_end = self._line_start(start), self._line_end(end)
        if before and before.end() == start:
            start, before = before.start(1), None
        elif not text[line_start:start].strip() and _REST_OF_ITEM.fullmatch(text, end, line_end):
            start, end = line_start, text.index("\n", line_end) + 1
        result = self._splice(start, end, "", self._comments(start, end, key, value))
        return result[: before.start(1)] + result[before.start(1) + 1 :] if before else result

    def _splice(self, start: int, end: int, new: str, comments: Sequence[Match] = ()) -> str:
        text, at = self.text, self._line_start(start)
        line = text[at : self._line_end(at)]
        pad = line[: len(line) - len(line.lstrip(" "))]
        kept = "".join(pad + comment[0] + self.newline for comment in comments)
        return text[:at] + kept + text[at:start] + new + text[end:]

    def _comments(self, start: int, end: int, *nodes: YamlNode) -> list[Match]:
        """Those from `start` to `end`, where there is no text but that of `nodes`."""
        found: list[Match] = []
        pending = list(reversed(nodes))
        while pending:
            leaf = pending.pop()
            pending += reversed(leaf.children)
            if leaf.kind == "scalar":
                first = self._skip_properties(leaf)
                first = self._line_end(first) if leaf.style in ("|", ">") else first
                found += _COMMENT.finditer(self.text, start, first)
                start = max(start, self._end(leaf))
        return [*found, *_COMMENT.finditer(self.text, start, end)]

    def _lines(self, lines: list[str], column: int) -> str:
        return "".join(self.newline + line for line in indented(lines, column))

    def _end(self, node: YamlNode) -> int:
        """Where its last character stands; a block of text runs on over blank lines."""
        leaf = self._last_leaf(node)
        if leaf.style in ("|", ">"):
            return self._line_end(len(self.text[: leaf.end].rstrip(" \r\n")))
        return leaf.end

    @staticmethod
    def _last_leaf(node: YamlNode) -> YamlNode:
        while node.children and not node.style:
            node = node.children[-1]
        return node

    def _skip_properties(self, node: YamlNode) -> int:
        """Past its anchor and tag."""
        match = _PROPERTIES.match(self.text, node.start, node.end)
        return match.end() if match else node.start

    def _dash(self, item: YamlNode) -> int:
        """Only blanks and comments, which may hold dashes, stand between an item and its own."""
        end = item.start
        while True:
            start = self._line_start(end)
            line = _COMMENT.sub("", self.text[start:end]).rstrip()
            if line or not start:
                return start + len(line) - 1
            end = start - 1

    def _column(self, index: int) -> int:
        return index - self._line_start(index)

    def _line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def _line_end(self, index: int) -> int:
        end = self.text.find("\n", index)
        if end < 0:
            return len(self.text)
        return end - 1 if self.text[end - 1 : end] == "\r" else end

    def _detect_style(self, root: YamlNode) -> Style:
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
