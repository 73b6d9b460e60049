"""An answer of a retrieval system, with its sources."""

from dataclasses import dataclass

from proofaudit.citations.frames import CharOffset
from proofaudit.citations.result import FailureType


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    id: str | None = None
    title: str | None = None
    """It is evidence of what the text is about, and a citation may name it."""
    url: str | None = None
    """Or a path. Unlike an id, it may be that of several chunks of one document."""


@dataclass(frozen=True, slots=True)
class NativeCitation:
    """A citation that stands beside the answer's text, for its characters `start` to `end`."""

    start: CharOffset
    end: CharOffset
    name: str
    evidence: Source | None = None
    """None where the response only names it. It is then looked for among the answer's sources."""
    fault: tuple[FailureType, str] | None = None
    """Why it leads nowhere."""


@dataclass(frozen=True, slots=True)
class Answer:
    id: str
    answer: str
    sources: tuple[Source, ...]
    tags: tuple[str, ...] = ()
    file: str = ""
    line: int = 0
    native_citations: tuple[NativeCitation, ...] = ()
