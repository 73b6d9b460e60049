"""What a citation in a retrieval answer points at, and at what its neighbours do."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from proofaudit.citations.answers.answer import Answer, NativeCitation, Source
from proofaudit.citations.answers.answer_format import Extent
from proofaudit.citations.result import Citation, FailureType, SuggestedAction
from proofaudit.model.spelling import counted, listing
from proofaudit.readers.io.text import split_lines

_CODE_FILE = re.compile(
    r"\.(?:c|cc|cpp|cs|go|h|hpp|java|js|jsx|kt|php|proto|py|rb|rs|scala|sh|sql|swift|ts|tsx)$"
)
_CODE_LINE = re.compile(
    r"[{}]\s*$|[)\]];\s*$|^\s*+(?:(?:def|func|fn) [\w (*)]++|class \w+[:(]|return\b"
    r"|(?:import|package) [\w.]+;?$|(?:(?:const|let|var) )?[\w.]++ [:+]?= |[\w.]++\(.*\)$)"
)
_TRACKING = re.compile(r"[?&]utm_source=[^&#]*$")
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


@dataclass(frozen=True, slots=True)
class Unseen:
    """A source that a response names, and whose text the row does not have."""

    source: str


Target = Evidence | Unresolved | Unseen


class AnswerSources:
    """The sources of one answer."""

    def __init__(self, answer: Answer) -> None:
        self._sources = answer.sources
        self.texts = [source.text for source in answer.sources]
        self._names = [source.id or str(n) for n, source in enumerate(answer.sources, 1)]
        self.ids: dict[str, list[int]] = {}
        self.aliases: dict[str, list[int]] = {}
        for index, source in enumerate(answer.sources):
            if source.id is not None:
                self.ids.setdefault(source.id, []).append(index)
            for alias in {source.title, source.url}:
                if alias and not alias.isdigit():
                    self.aliases.setdefault(alias, []).append(index)
        self._native_targets: dict[str, Target] = {}
        self.native: list[tuple[Extent, Citation]] = [
            ((cited.start, cited.end), self._named(cited)) for cited in answer.native_citations
        ]

    def _named(self, cited: NativeCitation) -> Citation:
        """Two passages of one document get two names."""
        target: Target
        if cited.fault:
            target = Unresolved(*cited.fault)
        elif cited.evidence:
            target = _evidence(cited.name, [cited.evidence])
        else:
            names = (cited.name, _TRACKING.sub("", cited.name))
            found = next(filter(None, map((self.aliases | self.ids).get, names)), None)
            target = self._whole(cited.name, found) if found else Unseen(cited.name)
        labels = (cited.name if n == 1 else f"{cited.name} #{n}" for n in count(1))
        label = next(x for x in labels if self._native_targets.setdefault(x, target) == target)
        return Citation(label, label)

    def _whole(self, name: str, indexes: Sequence[int]) -> Evidence:
        return _evidence(name, [self._sources[index] for index in indexes])

    @cached_property
    def _each(self) -> list[Evidence]:
        return [self._whole(name, [index]) for index, name in enumerate(self._names)]

    @cached_property
    def _lines(self) -> list[list[str]]:
        return [split_lines(text) for text in self.texts]

    def citation_of(self, position: int, like: Citation) -> Citation:
        """By its id, if it has one and `like` is not by position."""
        name = self._names[position - 1]
        if like.position is None and len(self.ids.get(name, ())) == 1:
            return Citation(f"[{name}]", name)
        return Citation(f"[{position}]", position=position)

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

    def resolve(self, citation: Citation) -> Target:
        if citation.start_line is None and (name := citation.source):
            if name in self._native_targets:
                return self._native_targets[name]
            if name in self.aliases and name not in self.ids:
                return self._whole(name, self.aliases[name])
        index = self._find(citation)
        if isinstance(index, Unresolved):
            return index
        name, lines = self._names[index], self._lines[index]
        if citation.start_line is None or citation.end_line is None:
            return self._each[index]
        if citation.start_line > citation.end_line:
            reason = "the range ends before it starts"
        elif citation.start_line < 1:
            reason = "lines count from 1"
        elif citation.end_line > len(lines):
            reason = f"{name} has {counted(len(lines), 'line')}"
        else:
            text = "\n".join(lines[citation.start_line - 1 : citation.end_line])
            return replace(self._each[index], text=_titled(self._sources[index].title, text))
        return Unresolved(FailureType.INVALID_RANGE, reason, source=name)

    def _find(self, citation: Citation) -> int | Unresolved:
        position, name = citation.position, citation.source or ""
        if found := self.ids.get(name) or self.aliases.get(name):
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


def _evidence(name: str, chunks: Sequence[Source]) -> Evidence:
    text = "\n".join(chunk.text for chunk in chunks)
    is_code = looks_like_code(name, text) or bool(_CODE_FILE.search(chunks[0].url or ""))
    return Evidence(name, _titled(chunks[0].title, text), is_code)


def _titled(title: str | None, text: str) -> str:
    """A title says what a text is about, and so is no evidence without one."""
    return f"{title}\n{text}" if title and text.strip() else text


def looks_like_code(name: str, text: str) -> bool:
    if _CODE_FILE.search(name):
        return True
    sample = [
        line[:300] for line in text.split("\n", _LINES_SNIFFED)[:_LINES_SNIFFED] if line.strip()
    ]
    code_lines = sum(bool(_CODE_LINE.search(line.rstrip())) for line in sample)
    return code_lines > _SHARE_OF_CODE_LINES * len(sample)
