"""A citation in prose, with all that is known of it."""

from dataclasses import dataclass, field

from proofaudit.citations.prose.history.drift import BOTH_UNCOMMITTED
from proofaudit.citations.prose.history.fate import Fate
from proofaudit.citations.prose.parsing.cited_files import (
    CitedFile,
    Missing,
)
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.prose.symbols import (
    Miss,
)
from proofaudit.citations.result import Drift, Span

NO_GIT = "this is not a git repository, or git is not installed"
NO_COMMITS = "the repository has no commits"
OUTSIDE = "they stand in documents outside the root"
_NO_HISTORY = (NO_GIT, NO_COMMITS, OUTSIDE, BOTH_UNCOMMITTED)


@dataclass(slots=True, eq=False)
class Reference:
    """A citation, the file that it names, and what became of its lines."""

    document: str
    mention: Mention
    target: CitedFile | Missing
    fate: Fate
    miss: Miss | None = None
    """Set if the symbol that its sentence names, or the code that it quotes, is not there."""
    source: CitedFile | None = field(init=False, default=None)
    """The file, if it has the cited lines."""

    def __post_init__(self) -> None:
        lines = self.mention.start_line, self.mention.end_line
        if isinstance(self.target, CitedFile) and self.target.has(*lines):
            self.source = self.target

    @property
    def corrected(self) -> Span | None:
        """What `cite fix` makes of it without asking."""
        fate, target = self.fate, self.target
        if fate.drift is Drift.MOVED:
            return fate.now
        start, end = self.mention.start_line, self.mention.end_line
        # Where history exists and cannot be read, the file may as well have lost a line.
        is_settled = fate.drift is Drift.UNCHANGED or fate.why in _NO_HISTORY
        if is_settled and isinstance(target, CitedFile) and 0 < start <= len(target.lines):
            last = target.last_meant(start, end)
            return Span(target.path, start, last) if last != end else None
        return None

    @property
    def candidates(self) -> tuple[Span, ...]:
        """What a person may choose from, where `cite fix` cannot."""
        fate = self.fate
        if self.corrected or self.mention.form == "symbol":
            return ()
        places = fate.doubt.places if fate.doubt else (fate.now,) * (fate.drift is Drift.EDITED)
        found = (*places, self.miss and self.miss.declared_at)
        return tuple(dict.fromkeys(filter(None, found)))

    @property
    def has_left(self) -> bool:
        """A range that starts where it did, and that only comments resized, has not."""
        now = self.fate.now
        if self.fate.drift is not Drift.MOVED or not now:
            return False
        start = self.source and (self.source.path, self.mention.start_line)
        return not (self.fate.comments_only and start == (now.path, now.start_line))
