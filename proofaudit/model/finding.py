"""What a check can say."""

from dataclasses import dataclass
from enum import StrEnum

from proofaudit.model.location import Location


class Severity(StrEnum):
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"

    @classmethod
    def parse(cls, text: str) -> "Severity":
        word = text.strip().lower()
        return cls("warning" if word == "warn" else word)

    @property
    def rank(self) -> int:
        return ("info", "warning", "error").index(self.value)


class Stage(StrEnum):
    SPEC = "spec"
    IMPL = "impl"
    VERIFY = "verify"
    DOC = "doc"

    @property
    def heading(self) -> str:
        return {
            "spec": "SPECIFICATION",
            "impl": "IMPLEMENTATION",
            "verify": "VERIFICATION",
            "doc": "DOCUMENTATION",
        }[self.value]


@dataclass(frozen=True, slots=True)
class Table:
    """Things side by side. The first cell of a row is its label."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong, where, and what to do about it."""

    message: str
    requirements: tuple[str, ...] = ()
    locations: tuple[Location, ...] = ()
    fix: str = ""
    """What to do. Commands stand in backticks."""
    key: str = ""
    """Names the fault from run to run: no line numbers, counts or group members. The default
    is the message."""
    severity: Severity | None = None
    """Set only for a finding that is less serious than the rest of its check."""
    details: tuple[str, ...] = ()
    """Lines for `--verbose`."""
    comparison: Table | None = None
    """The members of a group side by side, for `--verbose`."""
    parts: tuple[str, ...] = ()
    """Where one finding gathers several faults, such as a file's functions: a name for each, with
    no line numbers. With `--since`, one new part makes the finding new."""
    waivable: bool = True
    """False for a file that could not be read, since it may hide any other finding."""
    one_may_stay: bool = False
    """Waiving all of `requirements` but one waives the finding, as with a set of duplicates."""


@dataclass(frozen=True, slots=True)
class BlindSpot(Finding):
    """Something that a check should have examined and could not. `fix` says how to let it."""

    required: bool = True
    """The project asked for it, so the audit is incomplete whatever the check's severity, and no
    waiver or baseline sets it aside. Otherwise it counts like any other finding."""


@dataclass(frozen=True, slots=True)
class Summary:
    """A check's one line in the report, and how many things it looked at."""

    text: str
    examined: int


@dataclass(frozen=True, slots=True)
class Notice:
    """Worth knowing, but no fault and no blind spot."""

    text: str
    verbose_only: bool = False
