"""What a citation in a retrieval answer points at, and at what its neighbours do."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from proofaudit.citations.answers.records import Answer
from proofaudit.citations.result import Citation, FailureType, SuggestedAction
from proofaudit.model.spelling import listing
from proofaudit.readers.io.text import split_lines

_CODE_FILE = re.compile(
    r"\.(?:c|cc|cpp|cs|go|h|hpp|java|js|jsx|kt|php|proto|py|rb|rs|scala|sh|sql|swift|ts|tsx)$"
)
_CODE_LINE = re.compile(
    r"[{}]\s*$|[)\]];\s*$|^\s*+(?:(?:def|func|fn) [\w (*)]++|class \w+[:(]|return\b"
    r"|(?:import|package) [\w.]+;?$|(?:(?:const|let|var) )?[\w.]++ [:+]?= |[\w.]++\(.*\)$)"
)
_LINES_SNIFFED = 200
_SHARE_OF_CODE_LINES = 0.3


@dataclass(frozen=True, slots=True)
class Evidence:
    source: str
    """The source's id, or its position where it has none."""
    text: str
    is_code: bool


@dataclass(frozen=True, slots=True)
class Unresolved:
    failure_type: FailureType
    reason: str
    action: SuggestedAction = SuggestedAction.FIX_REFERENCE
    source: str | None = None


class AnswerSources:
    """The sources of one answer."""

    def __init__(self, answer: Answer) -> None:
        self.texts = [source.text for source in answer.sources]
        self._names = [source.id or str(n) for n, source in enumerate(answer.sources, 1)]
        self.ids: dict[str, list[int]] = {}
        for index, source in enumerate(answer.sources):
            if source.id is not None:
                self.ids.setdefault(source.id, []).append(index)

    @cached_property
    def _lines(self) -> list[list[str]]:
        return [split_lines(text) for text in self.texts]

    @cached_property
    def _is_code(self) -> list[bool]:
        return [_is_code(name, lines) for name, lines in zip(self._names, self._lines, strict=True)]

    def numbers_that_are_ids(self, citations: Iterable[Citation]) -> set[int]:
        """`[2]` is the second source, unless the answer shows that its numbers are ids."""
        numbers = {c.position for c in citations if c.position is not None}
        ids = {number for number in numbers if str(number) in self.ids}
        no_positions = {number for number in ids if not 1 <= number <= len(self.texts)}
        return ids if no_positions and ids == numbers else no_positions

    def ambiguity(self, citation: Citation) -> str:
        """A hint to end a failure's reason, where a position is also another source's id."""
        number = citation.position
        if number is None or self.ids.get(str(number), [number - 1]) == [number - 1]:
            return ""
        other = self.ids[str(number)][0] + 1
        return f"; [{number}] was read as a position, and the id {number} is that of source {other}"

    def resolve(self, citation: Citation) -> Evidence | Unresolved:
        index = self._find(citation)
        if isinstance(index, Unresolved):
            return index
        name, lines = self._names[index], self._lines[index]
        if citation.start_line is None or citation.end_line is None:
            return Evidence(name, self.texts[index], self._is_code[index])
        if citation.start_line > citation.end_line:
            reason = "the range ends before it starts"
        elif citation.start_line < 1:
            reason = "lines count from 1"
        elif citation.end_line > len(lines):
            reason = f"{name} has {len(lines)} line(s)"
        else:
            text = "\n".join(lines[citation.start_line - 1 : citation.end_line])
            return Evidence(name, text, self._is_code[index])
        return Unresolved(FailureType.INVALID_RANGE, reason, source=name)

    def _find(self, citation: Citation) -> int | Unresolved:
        position, name = citation.position, citation.source or ""
        if found := self.ids.get(name):
            if len(found) == 1:
                return found[0]
            return Unresolved(FailureType.INVALID_FILE, f"{len(found)} sources have the id {name}")
        if re.fullmatch("[0-9]{1,9}", name):
            position = int(name)
        if position is None:
            hint = f"; the ids are {listing(self.ids)}" if self.ids else ""
            return Unresolved(FailureType.INVALID_FILE, f"no source has the id {name}{hint}")
        if not 1 <= position <= len(self.texts):
            reason = (
                f"there is no source {position}: the answer has {len(self.texts)}, counted from 1"
            )
            return Unresolved(FailureType.INVALID_FILE, reason)
        return position - 1


def moved(citation: Citation, offset: int) -> Citation:
    """The citation of the source, or the lines, `offset` further on."""
    if citation.position is not None:
        result = replace(citation, position=citation.position + offset)
        return replace(result, raw=str(result))
    if citation.start_line is None or citation.end_line is None:
        return citation
    result = replace(
        citation, start_line=citation.start_line + offset, end_line=citation.end_line + offset
    )
    return replace(result, raw=f"[{result}]")


def _is_code(name: str, lines: list[str]) -> bool:
    if _CODE_FILE.search(name):
        return True
    sample = [line[:300] for line in lines[:_LINES_SNIFFED] if line.strip()]
    return sum(bool(_CODE_LINE.search(line)) for line in sample) > _SHARE_OF_CODE_LINES * len(
        sample
    )
