"""The built-in judges, by name."""

import os
from pathlib import Path

from proofaudit.citations.judges.judge import KEY_VARIABLE, Judge, Progress
from proofaudit.model.errors import ProofError
from proofaudit.readers.io.cache import Cache

JUDGE_NAMES = ("overlap", "nli", "llm")
DEFAULT_JUDGE = "overlap"


def make_judge(
    name: str = DEFAULT_JUDGE,
    *,
    model: str | None = None,
    url: str | None = None,
    timeout: float = 60.0,
    concurrency: int = 4,
    cache_dir: Path | None = None,
    progress: Progress | None = None,
    strict: bool = False,
) -> Judge:
    """A built-in judge by name. Without `cache_dir`, nothing is kept between runs.

    A `strict` judge also fails prose that shares few words with its claim, or lacks a figure.
    """
    if name == "overlap":
        from proofaudit.citations.judges.overlap import OverlapJudge

        return OverlapJudge(strict)
    cache = Cache(cache_dir / "judges.sqlite" if cache_dir else None)
    if name == "nli":
        from proofaudit.citations.judges.entailment import DEFAULT_MODEL, EntailmentModel
        from proofaudit.citations.judges.nli import NliJudge

        return NliJudge(EntailmentModel(model or DEFAULT_MODEL, cache, progress), strict)
    if name == "llm":
        from proofaudit.citations.judges.chat import ChatEndpoint
        from proofaudit.citations.judges.llm import LlmJudge

        if not url or not model:
            raise ProofError("the llm judge has no default endpoint: give it a URL and a model")
        endpoint = ChatEndpoint(url, model, key=os.environ.get(KEY_VARIABLE), timeout=timeout)
        return LlmJudge(endpoint, concurrency=concurrency, cache=cache, progress=progress)
    raise ProofError(f"there is no judge named {name!r}; choose from {', '.join(JUDGE_NAMES)}")
