"""What became of cited lines."""

from typing import Literal, NamedTuple

from proofaudit.citations.result import Drift, Span


class Landing(NamedTuple):
    kind: Literal["same", "comments", "edited"]
    """`comments` where only comments or spacing differ."""
    start_line: int = 0
    end_line: int = 0
    """For edited lines, a best guess; 0 if there is none."""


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
    rival: Span | None = None
    """Other lines that it may mean, if it was renumbered before they had stopped moving."""
