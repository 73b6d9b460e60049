"""Does a cited span support its claim? The protocol that every judge follows."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from proofaudit.model.errors import ProofError
from proofaudit.readers.cache import Cache

JUDGE_NAMES = ("overlap", "nli", "llm")
DEFAULT_JUDGE = "overlap"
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


class Support(StrEnum):
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    # The judge read the pair, but it is of a kind that this judge cannot decide.
    UNJUDGED = "unjudged"
    # The judge should have answered and did not: an outage, or a malformed reply.
    ERROR = "error"


@dataclass(frozen=True, slots=True)
class Verdict:
    """A judge's answer. `confidence`, from 0 to 1, is in that answer, whichever way it went."""

    support: Support
    confidence: float = 0.0
    reasoning: str = ""

    def __post_init__(self) -> None:
        # A user's judge may give the plain word, or the result's enum of the same name.
        object.__setattr__(self, "support", Support(self.support))
        if not 0 <= self.confidence <= 1:
            raise ValueError(f"a confidence is from 0 to 1, not {self.confidence}")

    @property
    def is_judged(self) -> bool:
        return self.support in (Support.SUPPORTED, Support.UNSUPPORTED)

    @property
    def is_error(self) -> bool:
        return self.support is Support.ERROR

    def refutes(self, min_confidence: float = DEFAULT_MIN_CONFIDENCE) -> bool:
        return self.support is Support.UNSUPPORTED and self.confidence >= min_confidence

    def confirms(self, min_confidence: float = DEFAULT_MIN_CONFIDENCE) -> bool:
        return self.support is Support.SUPPORTED and self.confidence >= min_confidence


class Judge(Protocol):
    @property
    def name(self) -> str: ...

    def judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """One verdict for each pair, in order."""
        ...


def make_judge(
    name: str = DEFAULT_JUDGE,
    *,
    model: str | None = None,
    url: str | None = None,
    timeout: float = 60.0,
    concurrency: int = 4,
    cache_dir: Path | None = None,
    progress: Progress | None = None,
) -> Judge:
    """A built-in judge by name. Without `cache_dir`, nothing is kept between runs."""
    if name == "overlap":
        from proofaudit.citations.overlap import OverlapJudge

        return OverlapJudge()
    cache = Cache(cache_dir / "judges.sqlite" if cache_dir else None)
    if name == "nli":
        from proofaudit.citations.entailment import DEFAULT_MODEL, EntailmentModel
        from proofaudit.citations.nli import NliJudge

        return NliJudge(EntailmentModel(model or DEFAULT_MODEL, cache, progress))
    if name == "llm":
        from proofaudit.citations.chat import ChatEndpoint
        from proofaudit.citations.llm import LlmJudge

        if not url or not model:
            raise ProofError("the llm judge has no default endpoint: give it a URL and a model")
        endpoint = ChatEndpoint(url, model, key=os.environ.get(KEY_VARIABLE), timeout=timeout)
        return LlmJudge(endpoint, concurrency=concurrency, cache=cache, progress=progress)
    raise ProofError(f"there is no judge named {name!r}; choose from {', '.join(JUDGE_NAMES)}")
