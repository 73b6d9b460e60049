"""A worksheet of claims beside their spans."""

from collections.abc import Sequence
from typing import Any

from proofaudit.citations.result import CheckedCitation
from proofaudit.citations.runs.labels import EVEN_DRAW
from proofaudit.reports.escaping.markdown_text import code, fence, prose

SCHEMA_VERSION = 1


def worksheet_markdown(drawn: Sequence[CheckedCitation], seed: int, even: bool) -> str:
    blocks = [
        "# Citation worksheet",
        f"{len(drawn)} {EVEN_DRAW if even else 'drawn'} with seed {seed}. Read only the span, and "
        "try to show that it does not support the claim. Put an x in one box of each, and "
        "`proof cite calibrate` can measure the judge against your answers.",
    ]
    for number, checked in enumerate(drawn, 1):
        confidence = "" if checked.confidence is None else f" ({checked.confidence:.2f})"
        tags = f" Tags: {prose(', '.join(checked.tags))}." if checked.tags else ""
        blocks += [
            f"## {number}. {prose(checked.section or checked.file)}",
            f"Claim: {prose(checked.claim_text)}",
            f"Cites {code(str(checked.citation))}:",
            fence(checked.cited_code or ""),
            f"The judge said: {checked.support}{confidence}.{tags}",
            "- [ ] It holds\n- [ ] It does not, because:",
        ]
    return "\n\n".join(blocks)


def worksheet_data(drawn: Sequence[CheckedCitation], seed: int, even: bool) -> dict[str, Any]:
    """Follows schemas/citation-sample.schema.json."""
    items = [
        {
            "file": checked.file,
            "line": checked.line,
            "section": checked.section,
            "tags": checked.tags,
            "claim_text": checked.claim_text,
            "citation": str(checked.citation),
            "cited_code": checked.cited_code,
            "support": checked.support,
            "confidence": checked.confidence,
            "holds": None,
        }
        for checked in drawn
    ]
    return {"schema_version": SCHEMA_VERSION, "seed": seed, "is_even": even, "items": items}
