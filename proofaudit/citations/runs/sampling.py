"""A seeded choice of citations for a person to try to falsify."""

import hashlib
import json
import math
from collections.abc import Collection

from proofaudit.citations.result import CheckedCitation, EvalResult, Support

_DOUBTFUL_WEIGHT = 6.0
_NAMED_TAG_WEIGHT = 4.0


# Implements: SW-REQ-324
def sample_citations(
    result: EvalResult,
    size: int,
    *,
    seed: int = 0,
    risky_tags: Collection[str] = (),
    even: bool = False,
) -> list[CheckedCitation]:
    """Up to `size` citations with a claim and a span: the unjudged first, then by doubt and risk.

    An `even` draw has no such leaning, so that it stands for all of them.
    A citation's draw depends on the seed and on itself, so the order of the rows does not matter.
    """

    def rank(checked: CheckedCitation) -> tuple[bool, float]:
        identity = [seed, checked.section, checked.claim_text, str(checked.citation)]
        digest = hashlib.sha256(json.dumps(identity).encode()).digest()
        draw = (int.from_bytes(digest[:6]) + 1) / 2**48
        weight = 1 if even else _doubt(checked) * _risk(checked, result, risky_tags)
        return even or checked.support is not Support.UNJUDGED, -math.log(draw) / weight

    readable = (c for c in result.citations if c.cited_code is not None and c.claim_text.strip())
    return sorted(readable, key=rank)[:size]


def _doubt(checked: CheckedCitation) -> float:
    if checked.support is Support.DOUBTFUL:
        return _DOUBTFUL_WEIGHT
    return 1 + 10 * (1 - (checked.confidence or 1))


def _risk(checked: CheckedCitation, result: EvalResult, risky_tags: Collection[str]) -> float:
    """From 1 for a tag whose claims are all correct, to 3 for one where none is."""
    rates = [result.rates_by_tag[tag].correct for tag in checked.tags if tag in result.rates_by_tag]
    worst = min((rate for rate in rates if rate is not None), default=1.0)
    is_named = any(tag in risky_tags for tag in checked.tags)
    return (3 - 2 * worst) * (_NAMED_TAG_WEIGHT if is_named else 1)
