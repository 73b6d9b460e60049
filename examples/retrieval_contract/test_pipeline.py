"""Passes with `pytest`, and fails with `CHUNK_HEADER="Source: handbook" pytest`."""

from pipeline import chunk, resolve

from proofaudit.citations.contract import KnownAnswer, assert_citations_hold_answers

HANDBOOK = """\
Refunds take five working days.
They go back to the card that paid.
Gift cards are never refunded.

Parcels leave the warehouse at noon.
Delivery is free above 40 euros.
Islands take two days longer.
"""


def test_a_citation_leads_to_its_answer():
    answers = ["five working days", "the card that paid", "40 euros"]
    assert_citations_hold_answers(chunk, resolve, [KnownAnswer(HANDBOOK, text) for text in answers])
