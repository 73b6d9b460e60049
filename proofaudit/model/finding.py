"""What a check can say."""

from dataclasses import KW_ONLY, dataclass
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
class Origin:
    """Names the findings that another one follows from."""

    scope: str
    """Their key, or a requirement that they name."""
    check: str = ""
    """Their check, if it is another."""
    stands: str = ""
    """Where the follower stands to them, such as `above` for "and 6 above it"."""


@dataclass(frozen=True, slots=True)
class SharedFact:
    """What many findings of a check say alike, so that they can be shown as one."""

    many: str
    """The words after their number, as in "8 contracts have no witness"."""
    subject: str = ""
    """This one's name in a list of them. The default is its first requirement, or its place."""


@dataclass(frozen=True, slots=True)
class Remedy:
    """A command that clears a finding. Findings with the same `command` make one step."""

    action: str
    """What the user does with it, in a sentence that suits one finding or many."""
    command: tuple[str, ...]
    """Its words, with no placeholder: `proof` asks for a missing `--by` or `--reason`."""
    targets: tuple[str, ...] = ()
    """The ids that this finding adds to the end of the command."""
    for_all: tuple[str, ...] = ()
    """Words that may replace a long list of targets, such as `--suspect`."""
    choices: tuple[tuple[str, ...], ...] = ()
    """In place of targets, where only a person can decide: the endings to pick one from."""

    def __post_init__(self) -> None:
        for words in self.command, self.targets, self.for_all, *self.choices:
            if not (isinstance(words, tuple) and all(isinstance(word, str) for word in words)):
                raise TypeError(f"a Remedy takes tuples of words, not {words!r}")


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
    _: KW_ONLY
    follows_from: tuple[Origin, ...] = ()
    """It goes once all of these are cleared."""
    instance_of: SharedFact | None = None
    remedy: Remedy | None = None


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
