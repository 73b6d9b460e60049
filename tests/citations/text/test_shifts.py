import random

import pytest

from proofaudit.citations.answers.answer import Answer, Source
from proofaudit.citations.answers.evaluation import evaluate_answers
from proofaudit.citations.text.shifts import OFFSETS, ballot, find_shift

FACTS = [
    "Cats purr softly",
    "Dogs guard houses",
    "Owls hunt voles",
    "Bees gather nectar",
    "Whales sing underwater",
    "Moles dig tunnels",
    "Spiders weave webs",
    "Beavers build dams",
    "Camels cross deserts",
    "Salmon swim upstream",
    "Geese migrate south",
    "Frogs catch flies",
]


def by_position(offset, tag="all", facts=range(1, 11)):
    sources = tuple(map(Source, FACTS))
    return [Answer(f"{tag}{n}", f"{FACTS[n]} [{n + 1 + offset}].", sources, (tag,)) for n in facts]


def by_line(offset, name):
    sources = (Source("\n".join(FACTS), name),)
    return [
        Answer(f"{name}{n}", f"{FACTS[n]} [{name}:{n + 1 + offset}].", sources)
        for n in range(2, 10)
    ]


def found(answers):
    return [(s.unit, s.scope, s.name, s.offset) for s in evaluate_answers(answers).shifts]


def favouring(*offsets):
    return [{offset: float(offset == best) for offset in OFFSETS} for best in offsets]


# Verifies: SW-REQ-321
@pytest.mark.parametrize("offset", [-1, 1])
def test_a_shift_is_one_finding_with_the_accuracy_once_corrected(offset):
    result = evaluate_answers(by_position(offset))
    (shift,) = result.shifts
    assert (shift.offset, shift.scope, shift.agreeing) == (-offset, "overall", 10)
    assert (shift.accuracy, shift.accuracy_corrected) == (0, 1)
    assert "10 of 10" in shift.evidence
    assert [f.correct_citation.position for f in result.failed_citations] == list(range(2, 12))
    assert {f.suggested_action for f in result.failed_citations} == {"fix_reference"}
    assert result.rates.resolves == 1


def test_counting_from_zero_is_a_shift():
    rows = [Answer(str(n), f"{FACTS[n]} [0].", (Source(FACTS[n]),)) for n in range(5)]
    assert found(rows) == [("position", "overall", None, 1)]


def test_a_shift_under_one_tag_is_blamed_on_it_even_when_it_is_most_rows():
    rows = by_position(1, "new") + by_position(0, "old", range(3))
    assert found(rows) == [("position", "tag", "new", -1)]


def test_sources_can_be_shifted_differently():
    rows = by_line(1, "a") + by_line(-2, "b") + by_line(0, "c")
    assert found(rows) == [("line", "source", "a", -1), ("line", "source", "b", 2)]


def test_right_citations_raise_no_alarm_when_claims_cite_neighbours_together():
    sources = tuple(map(Source, FACTS))
    rows = [
        Answer(str(n), f"{FACTS[n]} and {FACTS[n + 1]} [{n + 1}][{n + 2}].", sources)
        for n in range(10)
    ]
    assert evaluate_answers(rows).is_perfect
    assert found(rows) == []


def test_shifted_code_fails_though_the_judge_abstains():
    names = [fact.split()[1] for fact in FACTS]
    code = (Source("\n".join(f"{name}(state)" for name in names), "zoo.py"),)
    rows = [
        Answer(str(n), f"Start-up finally reaches {names[n]} [zoo.py:{n + 2}].", code)
        for n in range(8)
    ]
    result = evaluate_answers(rows)
    assert [(shift.offset, shift.accuracy) for shift in result.shifts] == [(-1, None)]
    assert len(result.failed_citations) == 8


@pytest.mark.parametrize(
    "favourites", [[], [1, 1], [1] * 6 + [0] * 4, [1] * 6 + [-1] * 4, [1, 1, 1, 2, 3, -1, -2]]
)
def test_weak_evidence_is_no_shift(favourites):
    assert find_shift(favouring(*favourites)) is None


def test_searching_many_groups_takes_more_evidence():
    assert find_shift(favouring(1, 1, 1)).supporters == (0, 1, 2)
    assert find_shift(favouring(1, 1, 1), groups=20) is None


def test_scattered_citations_rarely_look_shifted():
    chance = random.Random(0)
    alarms = sum(bool(find_shift(favouring(*chance.choices(OFFSETS, k=10)))) for _ in range(2000))
    assert alarms <= 20


def test_a_term_that_every_span_has_decides_nothing():
    assert find_shift([ballot("cats purr", dict.fromkeys(OFFSETS, "cats"))] * 10) is None
