"""Acceptance criteria in one cell, one a line: `AC-1: text [derives: SYS-1, SYS-2]`."""

import re
from typing import Any

_START = re.compile(r"([^\s:]+):(?: |$)")
_DERIVES = " [derives: "
_INDENT = "  "


def render_criteria(criteria: Any) -> str:
    return "\n".join(map(_render, criteria)) if isinstance(criteria, list) else ""


def parse_criteria(cell: str) -> list[dict[str, Any]]:
    blocks: list[list[str]] = []
    for line in cell.split("\n"):
        if blocks and line.startswith(_INDENT):
            blocks[-1].append(line.removeprefix(_INDENT))
        elif line.strip():
            blocks.append([line])
    return [_parse("\n".join(block)) for block in blocks]


def merge_criteria(local: Any, incoming: list[dict[str, Any]]) -> list[Any]:
    """`incoming`, with the other keys that the same criteria have here."""
    by_id = {x.get("id"): x for x in local or () if isinstance(x, dict) and x.get("id")}
    merged = []
    for criterion in incoming:
        known = by_id.get(criterion.get("id"), {})
        if _render(known) == _render(criterion):
            merged.append(known)
        else:
            emptied: dict[str, Any] = {"derived_reqs": []} if known.get("derived_reqs") else {}
            merged.append(known | emptied | criterion)
    return merged


def _render(criterion: Any) -> str:
    parts = criterion if isinstance(criterion, dict) else {"text": criterion}
    line = f"{parts['id']}: " if parts.get("id") else "- "
    line += str(parts.get("text") or "").strip().replace("\n", f"\n{_INDENT}")
    if derived := [str(x).strip() for x in parts.get("derived_reqs") or () if x]:
        line += f"{_DERIVES}{', '.join(derived)}]"
    return line


def _parse(block: str) -> dict[str, Any]:
    criterion: dict[str, Any] = {}
    text, marked, derived = block.rstrip().rpartition(_DERIVES)
    if not (marked and derived.endswith("]")):
        text, derived = block, ""
    if start := _START.match(text):
        criterion["id"] = start[1]
    criterion["text"] = (text[start.end() :] if start else text.removeprefix("- ")).strip()
    if derived:
        criterion["derived_reqs"] = derived[:-1].replace(",", " ").split()
    return criterion
