"""What became of cited lines."""

from typing import Literal, NamedTuple

from proofaudit.citations.result import Drift, Span


class Landing(NamedTuple):
    kind: Literal["same", "comments", "edited"]
    """`comments` where only comments or spacing differ."""
    start_line: int = 0
    end_line: int = 0
    """For edited lines, a best guess; 0 if there is none."""
    was: str = ""
    """What edited lines said."""


class Doubt(NamedTuple):
    """A citation that may mean more than one place."""

    reason: str
    places: tuple[Span, ...]
    is_failure: bool
    """False where its numbers are right as they stand, on the likelier reading."""


class Fate(NamedTuple):
    drift: Drift
    now: Span | None = None
    """Where the lines are. For edited lines, a best guess."""
    comments_only: bool = False
    was: str = ""
    """What edited lines said."""
    commit: str = ""
    why: str = ""
    """The reason for an unknown drift."""
    then: Span | None = None
    """Where the lines were in `commit`."""
    doubt: Doubt | None = None
