"""What the findings of an audit come from, and what to do about them."""

import shlex
from dataclasses import dataclass

from proofaudit.model.finding import Severity


@dataclass(frozen=True, slots=True)
class RootCause:
    """One thing to understand: a finding, or a fact that several share, and all that follows."""

    id: str
    check: str
    text: str
    findings: tuple[str, ...]
    """The fingerprints of its instances."""
    followers: tuple[str, ...] = ()
    """The fingerprints of the findings that follow from those, in any check."""


@dataclass(frozen=True, slots=True)
class NextStep:
    """One thing to do."""

    action: str
    check: str
    subjects: tuple[str, ...]
    """The ids or places to do it to."""
    command: tuple[str, ...]
    """To run in the project's folder."""
    by_hand: bool
    """It takes an edit or a choice, so `command` only lists the findings."""
    clears: tuple[str, ...]
    """The fingerprints of the findings that go with this step alone."""
    severity: Severity
    """That of the worst of them."""
    choices: tuple[tuple[str, ...], ...] = ()
    """Commands of which any one does it."""

    @property
    def command_line(self) -> str:
        """Quoted for a POSIX shell."""
        return shlex.join(self.command)
