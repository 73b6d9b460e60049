"""The citation marks of a retrieval answer: `[2]`, `[1][3]`, `[1, 3]`, `[doc:12-14]`."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from proofaudit.citations.result import Citation

# Code between backticks is matched so that it is passed over: `items[0]` cites nothing.
_BRACKETS = re.compile(
    r"`[^`\n]*+`|[\[【]\^?(?P<body>[^\[\]【】\n]{1,500}+)[\]】](?:\([^()\s]*+\))?"
)
_RANGE = r"L?(?P<first>[0-9]{1,9})(?: ?[-–—] ?L?(?P<last>[0-9]{1,9}))?"
_NUMBERS = re.compile(rf"(?i:(?:source|doc|document) )?{_RANGE}")
_LINES = re.compile(rf"(?P<source>.+):(?P<gap> ?){_RANGE}")
_SUBSCRIPTED = re.compile(r"(?:\w_\w+|\b[a-z]+[A-Z]\w*)$")
_YEARS = range(1500, 2100)
_LONGEST_RUN = 50


@dataclass(frozen=True, slots=True)
class Marker:
    start: int
    end: int
    citations: tuple[Citation, ...]


def find_markers(text: str, source_ids: Container[str] = ()) -> Iterator[Marker]:
    for match in _BRACKETS.finditer(text):
        body = match["body"]
        if body is None:
            continue
        before = text[max(0, match.start() - 40) : match.start()]
        is_index = _SUBSCRIPTED.search(before) and body.isdigit()
        if not is_index and (citations := _citations(match[0], body.strip(), source_ids)):
            yield Marker(match.start(), match.end(), tuple(citations))


def _citations(raw: str, body: str, source_ids: Container[str]) -> list[Citation]:
    """Every member of a list, or none if any is not a citation."""
    found: list[Citation] = []
    source = None
    whole = _LINES.fullmatch(body)
    is_one = body in source_ids or (whole and whole["source"] in source_ids)
    for member in [body] if is_one else filter(None, map(str.strip, re.split("[,;]", body))):
        if numbers := _NUMBERS.fullmatch(member):
            first, last = _ends(numbers)
            if source is not None:
                found.append(Citation(raw, source, first, last))
            elif first in _YEARS:
                if member not in source_ids:
                    return []
                found.append(Citation(raw, member))
            else:
                run = range(first, last + 1) if 0 <= last - first < _LONGEST_RUN else (first, last)
                found += [Citation(raw, position=position) for position in run]
        elif member in source_ids:
            found.append(Citation(raw, member))
        elif (lines := _LINES.fullmatch(member)) and (
            not lines["gap"] or lines["source"] in source_ids
        ):
            source = lines["source"]
            found.append(Citation(raw, source, *_ends(lines)))
        else:
            return []
    return found


def _ends(match: re.Match[str]) -> tuple[int, int]:
    return int(match["first"]), int(match["last"] or match["first"])
