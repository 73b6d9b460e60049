"""Does a cited span support its claim? The protocol that every judge follows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

DEFAULT_MIN_CONFIDENCE = 0.7
# A name of its own, so that a key meant for one service is never sent to another.
KEY_VARIABLE = "PROOF_LLM_API_KEY"

# Called with how many pairs are done, and how many there are.
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Pair:
    """A claim, without its citation marks, and the text that it cites."""

    claim: str
    span: str
    is_code: bool = False


class Ruling(StrEnum):
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    # The judge read the pair, but it is of a kind that this judge cannot decide.
    UNJUDGED = "unjudged"
    # The judge should have answered and did not: an outage, or a malformed reply.
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Verdict:
    """A judge's answer. `confidence`, from 0 to 1, is in that answer, whichever way it went."""

    support: Ruling
    confidence: float = 0.0
    reasoning: str = ""
    score: float | None = field(default=None, compare=False)
    """How far the span bears out the claim, from 0 to 1, if a threshold on it gave the answer."""

    def __post_init__(self) -> None:
        # A user's judge may give the plain word, or the result's enum of the same name.
        object.__setattr__(self, "support", Ruling(self.support))
        if not 0 <= self.confidence <= 1:
            raise ValueError(f"a confidence is from 0 to 1, not {self.confidence}")

    @property
    def is_judged(self) -> bool:
        return self.support in (Ruling.SUPPORTED, Ruling.UNSUPPORTED)

    @property
    def is_error(self) -> bool:
        return self.support is Ruling.ERROR

    def refutes(self, min_confidence: float = DEFAULT_MIN_CONFIDENCE) -> bool:
        return self.support is Ruling.UNSUPPORTED and self.confidence >= min_confidence

    def confirms(self, min_confidence: float = DEFAULT_MIN_CONFIDENCE) -> bool:
        return self.support is Ruling.SUPPORTED and self.confidence >= min_confidence


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """One verdict for each pair, in order."""
        ...


# Implements: SW-REQ-741
def understands_code(judge: Judge) -> bool:
    """A judge that sees only the words of code declares `understands_code = False`."""
    return bool(getattr(judge, "understands_code", True))
