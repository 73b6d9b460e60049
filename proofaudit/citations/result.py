"""What an evaluation of citations found, for prose and for retrieval answers alike."""

import json
import sys
from collections import Counter
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from proofaudit.model.errors import InputError

SCHEMA_VERSION = 1

# A saved NaN would be lower than no other rate, and so pass every comparison.
_Finite = Annotated[float, msgspec.Meta(ge=-sys.float_info.max, le=sys.float_info.max)]


class FailureType(StrEnum):
    INVALID_FILE = "invalid_file"
    INVALID_RANGE = "invalid_range"
    NOT_SUPPORTING = "not_supporting"
    LOW_CONFIDENCE = "low_confidence"


class SuggestedAction(StrEnum):
    FIX_REFERENCE = "fix_reference"
    EXPAND_RANGE = "expand_range"
    REWRITE_CLAIM = "rewrite_claim"


class Drift(StrEnum):
    """What git says became of the cited lines since the citation was written."""

    UNCHANGED = "unchanged"
    MOVED = "moved"
    EDITED = "edited"
    UNKNOWN = "unknown"


class Support(StrEnum):
    """Whether the span bears out the claim. Only a judge can say `supported`."""

    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    DOUBTFUL = "doubtful"
    UNJUDGED = "unjudged"


@dataclass(frozen=True, slots=True)
class Citation:
    """One reference, parsed. Each member of a list (`a.go:3,9`, `[1, 3]`) is a citation."""

    raw: str
    source: str | None = None
    """A path or a source's id, as written. None where `position` names the source."""
    start_line: int | None = None
    end_line: int | None = None
    """Lines count from 1, and a range holds both ends. None for a whole source."""
    position: int | None = None
    """The 2 of `[2]`."""

    def __str__(self) -> str:
        if self.source is None:
            return f"[{self.position}]"
        if self.start_line is None:
            return self.source
        rest = "" if self.end_line in (None, self.start_line) else f"-{self.end_line}"
        return f"{self.source}:{self.start_line}{rest}"


@dataclass(frozen=True, slots=True)
class Span:
    """Lines of a file, by its path from the root."""

    path: str
    start_line: int
    end_line: int

    def __str__(self) -> str:
        rest = "" if self.end_line == self.start_line else f"-{self.end_line}"
        return f"{self.path}:{self.start_line}{rest}"


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckedCitation:
    """A citation and what became of it, whether or not it failed."""

    file: str
    line: int
    """Where the citation stands: a line of a document, or the row of an answers file."""
    raw: str
    citation: Citation
    section: str = ""
    """The heading above it, its YAML key path, or its row's id."""
    paragraph_index: int = 0
    """Counts from 0 within the section."""
    claim_text: str = ""
    resolved: str | None = None
    """The path from the root, or the source's id. None if there is no such file or source."""
    cited_code: str | None = None
    drift: Drift = Drift.UNKNOWN
    moved_to: Span | None = None
    support: Support = Support.UNJUDGED
    confidence: _Finite | None = None
    failure_type: FailureType | None = None
    tags: tuple[str, ...] = ()
    candidates: tuple[Span, ...] = ()
    """The places that it may mean, where it takes a person to choose."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FailedCitation:
    section: str
    paragraph_index: int
    claim_text: str
    citation: Citation
    cited_code: str | None
    failure_type: FailureType
    failure_reason: str
    suggested_action: SuggestedAction
    llm_reasoning: str | None = None
    """The judge's own words, whichever judge it was. None where no judge spoke."""
    correct_citation: Citation | None = None
    file: str = ""
    line: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Shift:
    """Citations that are all wrong in the same way."""

    offset: int
    """Add this to a cited line or position to reach the evidence."""
    unit: str = "line"
    """`line`, or `position` for the numbers of sources."""
    scope: str = "overall"
    """`overall`, `source`, `tag` or `document`."""
    name: str | None = None
    """Which source, tag or document."""
    evidence: str = ""
    examined: int = 0
    agreeing: int = 0
    """How many of the citations examined fit better at the offset."""
    accuracy: _Finite | None = None
    accuracy_corrected: _Finite | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rates:
    """Shares from 0 to 1; None where there was nothing to count."""

    claims: int
    citations: int
    present: _Finite | None
    resolves: _Finite | None
    correct: _Finite | None


@dataclass(frozen=True, slots=True)
class UncitedClaim:
    section: str
    paragraph_index: int
    claim_text: str
    tags: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Floor:
    """The least that a rate may be, overall or under a tag, and what it was."""

    metric: str
    tag: str | None
    least: _Finite
    rate: _Finite | None = None

    @property
    def is_met(self) -> bool:
        return self.rate is not None and self.rate >= self.least


@dataclass(frozen=True, slots=True)
class Unreadable:
    """Input that could not be checked: a bad row, or a document that cannot be read."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{where}: {self.cause}"


@dataclass(frozen=True, slots=True, kw_only=True)
class EvalResult:
    failed_citations: tuple[FailedCitation, ...] = ()
    citations: tuple[CheckedCitation, ...] = ()
    shifts: tuple[Shift, ...] = ()
    rates: Rates | None = None
    rates_by_tag: dict[str, Rates] = field(default_factory=dict)
    uncited_claims: tuple[UncitedClaim, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    notices: tuple[str, ...] = ()
    """What could not be looked at, such as history in a shallow clone."""
    judge: str | None = None
    judge_errors: int = 0
    """How many claims the judge should have answered and did not."""
    floors: tuple[Floor, ...] = ()
    """If there are any, they decide the exit status, and single failures do not."""

    @property
    def needs_correction(self) -> bool:
        return bool(self.failed_citations)

    @property
    def is_perfect(self) -> bool:
        return bool(self.citations) and not self.failed_citations and self.is_complete

    @property
    def is_complete(self) -> bool:
        """All input was read, and the judge answered all that it was asked."""
        return not self.unreadable and not self.judge_errors

    @property
    def counts(self) -> dict[str, int]:
        support = Counter(checked.support for checked in self.citations)
        totals = {"citations": len(self.citations), "failed": len(self.failed_citations)}
        return totals | {kind.value: support[kind] for kind in Support}

    def to_dict(self) -> dict[str, Any]:
        """Follows schemas/citations.schema.json."""
        head = {
            "schema_version": SCHEMA_VERSION,
            "needs_correction": self.needs_correction,
            "is_perfect": self.is_perfect,
            "counts": self.counts,
        }
        # Through JSON, so that tuples are lists and enums are text.
        value: dict[str, Any] = json.loads(json.dumps(head | asdict(self)))
        return value

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), indent=2)

    @classmethod
    def from_dict(cls, value: Any, path: str = "<result>") -> "EvalResult":
        """Raises InputError, naming `path`, for anything but a saved result."""
        if not isinstance(value, dict) or not {"citations", "failed_citations"} <= value.keys():
            raise InputError(path, None, "is not a saved citation result")
        if (version := value.get("schema_version")) != SCHEMA_VERSION:
            cause = f"has schema_version {version}; this proofaudit reads {SCHEMA_VERSION}"
            raise InputError(path, None, cause)
        try:
            return msgspec.convert(value, EvalResult)
        except (msgspec.ValidationError, ValueError) as error:
            raise InputError(path, None, f"is not a saved citation result: {error}") from None

    @classmethod
    def from_json(cls, text: str, path: str = "<result>") -> "EvalResult":
        try:
            value = json.loads(text)
        except json.JSONDecodeError as error:
            raise InputError(path, error.lineno, f"is not valid JSON: {error.msg}") from None
        except (RecursionError, ValueError):
            raise InputError(path, None, "is JSON too deep or too large to read") from None
        return cls.from_dict(value, path)
