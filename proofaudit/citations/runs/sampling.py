"""A seeded choice of citations for a person to try to falsify."""

import hashlib
import json
import math
from collections.abc import Collection

from proofaudit.citations.result import CheckedCitation, EvalResult, Support

_DOUBT_WEIGHT = {Support.DOUBTFUL: 6.0, Support.UNJUDGED: 4.0}
_NAMED_TAG_WEIGHT = 4.0


# Implements: SW-REQ-324
def sample_citations(
    result: EvalResult, size: int, *, seed: int = 0, risky_tags: Collection[str] = ()
) -> list[CheckedCitation]:
    """Up to `size` citations that resolve, weighted to doubtful verdicts and risky tags.

    A citation's draw depends on the seed and on itself, so the order of the rows does not matter.
    """

    def rank(checked: CheckedCitation) -> float:
        identity = [seed, checked.section, checked.claim_text, str(checked.citation)]
        digest = hashlib.sha256(json.dumps(identity).encode()).digest()
        draw = (int.from_bytes(digest[:6]) + 1) / 2**48
        return -math.log(draw) / (_doubt(checked) * _risk(checked, result, risky_tags))

    return sorted((c for c in result.citations if c.cited_code is not None), key=rank)[:size]


def _doubt(checked: CheckedCitation) -> float:
    return _DOUBT_WEIGHT.get(checked.support) or 1 + 10 * (1 - (checked.confidence or 1))


def _risk(checked: CheckedCitation, result: EvalResult, risky_tags: Collection[str]) -> float:
    """From 1 for a tag whose claims are all correct, to 3 for one where none is."""
    rates = [result.rates_by_tag[tag].correct for tag in checked.tags if tag in result.rates_by_tag]
    worst = min((rate for rate in rates if rate is not None), default=1.0)
    is_named = any(tag in risky_tags for tag in checked.tags)
    return (3 - 2 * worst) * (_NAMED_TAG_WEIGHT if is_named else 1)
