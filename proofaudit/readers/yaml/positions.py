"""Where each key and value of a YAML text stands, for line numbers and for edits."""

import re
from bisect import bisect_right
from typing import Literal

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath
from proofaudit.readers.yaml.events import Events, consume, line_at
from proofaudit.readers.yaml.values import MAX_DEPTH

_COLON = re.compile(r"\s*:")


class YamlNode(Struct):
    """`start` and `end` index the text. A mapping's children alternate between key and value."""

    kind: Literal["scalar", "mapping", "sequence", "alias"]
    start: int
    end: int
    value: str = ""
    style: str = ""
    """A scalar's quote or block character; `flow` for a collection in brackets."""
    anchor: str | None = None
    children: list["YamlNode"] = []

    def entry(self, key: str | int) -> "tuple[YamlNode, YamlNode] | None":
        """The key node and the value node. An item of a sequence is its own key."""
        if self.kind == "sequence" and isinstance(key, int) and key < len(self.children):
            return self.children[key], self.children[key]
        if self.kind == "mapping":
            for index in range(len(self.children) - 2, -1, -2):
                if self.children[index].value == key:
                    return self.children[index], self.children[index + 1]
        return None


class Positions:
    def __init__(self, text: str, path: str) -> None:
        self.text = text
        self.path = path
        self.root = consume(text, path, self._build)
        self._line_starts = [0]
        for line in text.split("\n"):
            self._line_starts.append(self._line_starts[-1] + len(line) + 1)

    def line_of(self, keys: KeyPath) -> int:
        """The line of `keys`, or of the nearest key above it that the text has."""
        node, index = self.root, self.root.start if self.root else 0
        for key in keys:
            entry = node.entry(key) if node else None
            if entry is None:
                break
            index, node = entry[0].start, entry[1]
        return bisect_right(self._line_starts, index)

    def _build(self, events: Events) -> YamlNode | None:
        top = YamlNode("sequence", 0, 0)
        open_nodes = [top]
        for event in events:
            kind = type(event).__name__
            start, end = event.start_mark.index, event.end_mark.index
            siblings = open_nodes[-1].children
            if kind == "ScalarEvent":
                style = event.style or ""
                if start == end and open_nodes[-1].kind == "mapping" and len(siblings) % 2:
                    # The two parsers disagree on where an absent value stands.
                    colon = _COLON.match(self.text, siblings[-1].end)
                    start = end = colon.end() if colon else siblings[-1].end
                siblings.append(YamlNode("scalar", start, end, event.value, style, event.anchor))
            elif kind == "AliasEvent":
                siblings.append(YamlNode("alias", start, end))
            elif kind in ("MappingStartEvent", "SequenceStartEvent"):
                if len(open_nodes) > MAX_DEPTH:
                    cause = f"nests deeper than the limit of {MAX_DEPTH} levels"
                    raise InputError(self.path, line_at(self.text, start), cause)
                node = YamlNode("mapping" if kind[0] == "M" else "sequence", start, end)
                node.style, node.anchor = "flow" if event.flow_style else "", event.anchor
                siblings.append(node)
                open_nodes.append(node)
            elif kind in ("MappingEndEvent", "SequenceEndEvent"):
                node = open_nodes.pop()
                # A block's end event stands at the next token, past any comments.
                node.end = end if node.style or not siblings else siblings[-1].end
        return next((n for n in top.children if n.kind != "scalar" or n.value), None)
