"""Checks that citations are correct. Knows nothing of requirements.

Names load on first use, so that importing one part does not pay for the others.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from proofaudit.citations.answers.answer import Answer, NativeCitation, Source
    from proofaudit.citations.answers.evaluation import evaluate_answers
    from proofaudit.citations.answers.records import read_answers
    from proofaudit.citations.contract import KnownAnswer, Sighting, assert_citations_hold_answers
    from proofaudit.citations.frames import (
        ByteOffset,
        CharOffset,
        ChunkPosition,
        FrameError,
        LineNumber,
        Prefix,
        PrefixedChunkPosition,
        PrefixedLineNumber,
        SentenceIndex,
    )
    from proofaudit.citations.judges.choice import make_judge
    from proofaudit.citations.judges.judge import Judge, Pair, Ruling, Verdict
    from proofaudit.citations.prose.evaluation import evaluate_documents
    from proofaudit.citations.result import (
        CheckedCitation,
        Citation,
        Drift,
        EvalResult,
        FailedCitation,
        FailureType,
        Floor,
        Rates,
        Shift,
        Span,
        SuggestedAction,
        Support,
        UncitedClaim,
        Unreadable,
    )
    from proofaudit.citations.runs.comparison import Comparison, RateChange, compare_results

__all__ = [
    "Answer",
    "ByteOffset",
    "CharOffset",
    "CheckedCitation",
    "ChunkPosition",
    "Citation",
    "Comparison",
    "Drift",
    "EvalResult",
    "FailedCitation",
    "FailureType",
    "Floor",
    "FrameError",
    "Judge",
    "KnownAnswer",
    "LineNumber",
    "NativeCitation",
    "Pair",
    "Prefix",
    "PrefixedChunkPosition",
    "PrefixedLineNumber",
    "RateChange",
    "Rates",
    "Ruling",
    "SentenceIndex",
    "Shift",
    "Sighting",
    "Source",
    "Span",
    "SuggestedAction",
    "Support",
    "UncitedClaim",
    "Unreadable",
    "Verdict",
    "assert_citations_hold_answers",
    "compare_results",
    "evaluate_answers",
    "evaluate_documents",
    "make_judge",
    "read_answers",
]

# Searched in order, the lightest first.
_MODULES = (
    "result",
    "judges.judge",
    "judges.choice",
    "frames",
    "answers.answer",
    "answers.records",
    "contract",
    "runs.comparison",
    "answers.evaluation",
    "prose.evaluation",
)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module in _MODULES if name in __all__ else ():
            value = getattr(importlib.import_module(f"{__name__}.{module}"), name, None)
            if value is not None:
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
