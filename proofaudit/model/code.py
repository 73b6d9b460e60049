"""Links from requirements to code, tests and documents, and what became of the tests."""

from dataclasses import dataclass
from enum import StrEnum

from proofaudit.model.location import Location


class Role(StrEnum):
    IMPLEMENTS = "implements"
    VERIFIES = "verifies"
    DOCUMENTS = "documents"


@dataclass(frozen=True, slots=True)
class CodeLink:
    """A marker in a file, or an entry of a requirement's `traces.*_extra`."""

    requirement: str
    role: Role
    path: str
    line: int
    """Of the marker's id; for an entry, of its symbol."""
    column: int
    """How many characters of the line come before a marker's id."""
    symbol: str | None
    """None for a link to the whole file."""
    start_line: int
    end_line: int
    """With `start_line`, the lines of the symbol or file."""
    digest: str
    """Of the code in those lines, without comments, blank lines and line ends."""
    obligation: str = ""
    evidence: str = ""
    """With `obligation`, the last two parts of `ID:class:evidence`."""
    entry: Location | None = None
    """Where the requirement names the file; None for a marker."""
    is_foreign: bool = False
    """It is written in another tool's notation."""

    @property
    def location(self) -> Location:
        return Location(self.path, self.line)

    @property
    def target(self) -> str:
        """`path` or `path:symbol`."""
        return f"{self.path}:{self.symbol}" if self.symbol else self.path

    @property
    def is_integration_witness(self) -> bool:
        return self.role is Role.VERIFIES and self.obligation == self.evidence == "integration"


@dataclass(frozen=True, slots=True)
class StrayMarker:
    """A comment that was meant as a link and is none."""

    typed: str
    """The id as it stands."""
    role: Role
    location: Location
    symbol: str | None
    cause: str = ""
    meant: str | None = None


@dataclass(frozen=True, slots=True)
class BrokenEntry:
    """An entry of `traces.*_extra` that leads nowhere."""

    requirement: str
    target: str
    entry: Location
    cause: str


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    NO_RESULT = "no_result"


@dataclass(frozen=True, slots=True)
class ReportedCase:
    """One test as a report names it. An empty `name` stands for its whole class or package."""

    name: str
    classname: str
    suites: tuple[str, ...]
    file: str
    outcome: Outcome
    message: str
    report: str
    run: int = 0
    """Tells the suites of a report apart. Within one, cases of one name are tries of one test."""


@dataclass(frozen=True, slots=True)
class LinkResult:
    outcome: Outcome
    reason: str = ""
    """For a test that did not pass: the report's message, or why it has no result."""
    cases: tuple[ReportedCase, ...] = ()
    is_test: bool = True
    """False for a helper or a document, which can have no result."""
