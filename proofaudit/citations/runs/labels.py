"""A team's own verdicts: a filled-in worksheet, in either of its forms, or JSON Lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from proofaudit.citations.answers.evidence import looks_like_code
from proofaudit.citations.answers.records import MAX_FILE_BYTES, json_rows
from proofaudit.citations.judges.judge import Pair
from proofaudit.citations.result import Unreadable
from proofaudit.readers.io.text import decode, read_bytes
from proofaudit.readers.markdown import MarkdownBlock, markdown_blocks

EVEN_DRAW = "drawn evenly"
"""How a worksheet in Markdown says that it is a fair sample."""

_TICKED = re.compile(r"\[ *[^\s\]] *\] *It (holds|does not)")
_ESCAPED = re.compile(r"\\([^\w\s]|_)")


@dataclass(frozen=True, slots=True)
class LabelledPair:
    pair: Pair
    holds: bool


@dataclass(slots=True)
class LabelSet:
    pairs: list[LabelledPair] = field(default_factory=list)
    blank: int = 0
    """How many items nobody filled in."""
    unreadable: list[Unreadable] = field(default_factory=list)
    is_weighted: bool = False
    """Some were drawn to find faults, and not to stand for the rest."""

    def read(self, path: str) -> None:
        """Add those of a file."""
        text = decode(read_bytes(".", path, MAX_FILE_BYTES), path).text
        is_json = text.lstrip().startswith(("{", "["))
        for line, item in self._json_items(text) if is_json else self._worksheet_items(text):
            try:
                self._add(item)
            except ValueError as error:
                self.unreadable.append(Unreadable(path, line, str(error)))

    def _add(self, item: Any) -> None:
        if isinstance(item, ValueError):
            raise item
        fields = item if isinstance(item, dict) else {}
        claim = fields.get("claim_text", fields.get("claim"))
        span = fields.get("cited_code", fields.get("span"))
        holds = fields.get("label") if fields.get("holds") is None else fields["holds"]
        if not isinstance(claim, str) or not isinstance(span, str):
            raise ValueError('has no claim with its span: "claim" and "span" must be strings')
        if holds is None:
            self.blank += 1
        elif holds in (0, 1):
            name = str(fields.get("citation", "")).partition(":")[0]
            self.pairs.append(
                LabelledPair(Pair(claim, span, looks_like_code(name, span)), bool(holds))
            )
        else:
            raise ValueError(f'"holds" must be true or false, not {holds!r:.40}')

    def _json_items(self, text: str) -> Iterator[tuple[int, Any]]:
        for line, row in json_rows(text):
            value: Any = ValueError("is not JSON")
            with suppress(ValueError, RecursionError):
                value = json.loads(row)
            if isinstance(value, dict) and isinstance(value.get("items"), list):
                self.is_weighted |= not value.get("is_even")
                starts = (row.count("\n", 0, m.start()) for m in re.finditer('"claim_text":', row))
                yield from ((line + next(starts, 0), item) for item in value["items"])
            else:
                yield line, value

    def _worksheet_items(self, text: str) -> Iterator[tuple[int, Any]]:
        sections: list[list[MarkdownBlock]] = [[]]
        for block in markdown_blocks(text):
            if block.kind == "heading" and block.depth == 2:
                sections.append([])
            sections[-1].append(block)
        self.is_weighted |= not any(EVEN_DRAW in block.text for block in sections[0])
        if len(sections) == 1:
            yield 1, ValueError("is neither a worksheet from `cite sample` nor JSON")
        for blocks in sections[1:]:
            yield blocks[0].lines.start + 1, _worksheet_item(blocks)


def _worksheet_item(blocks: list[MarkdownBlock]) -> dict[str, Any] | ValueError:
    item: dict[str, Any] = {}
    for block in blocks:
        if block.kind == "fence":
            item.setdefault("span", block.text.removesuffix("\n"))
        elif block.text.startswith("Claim: "):
            item.setdefault("claim", _ESCAPED.sub(r"\1", block.text.removeprefix("Claim: ")))
        elif block.text.startswith("Cites "):
            item.setdefault("citation", block.text.removeprefix("Cites ").strip("`:"))
        elif ticked := _TICKED.match(block.text):
            if "holds" in item:
                return ValueError("has both boxes ticked")
            item["holds"] = ticked[1] == "holds"
    return item
