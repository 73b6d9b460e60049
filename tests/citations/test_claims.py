import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofaudit.citations.claims import split_claims


def claims(answer, ids=()):
    return [
        " ".join([claim.text, *map(str, claim.citations)]) for claim in split_claims(answer, ids)
    ]


# Verifies: SW-REQ-320
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Cats purr [1]. Dogs bark [2].", ["Cats purr. [1]", "Dogs bark. [2]"]),
        ("Cats purr.[1] Dogs bark. [2]", ["Cats purr. [1]", "Dogs bark. [2]"]),
        ("cats purr [1]. dogs bark.", ["cats purr. [1]", "dogs bark."]),
        ("Cats purr [1][3].", ["Cats purr. [1] [3]"]),
        ("Cats purr [1, 3], [1].", ["Cats purr. [1] [3]"]),
        ("Cats purr [1-3].", ["Cats purr. [1] [2] [3]"]),
        ("Cats purr ([^2]).", ["Cats purr. [2]"]),
        ("Cats purr [Source 2].", ["Cats purr. [2]"]),
        ("Cats purr [a b.md:12–14, 20; c:1].", ["Cats purr. a b.md:12-14 a b.md:20 c:1"]),
        ("Cats purr [1], and dogs bark [2].", ["Cats purr [1]", "dogs bark. [2]"]),
        ("Cats purr [1], but dogs bark.", ["Cats purr [1]", "dogs bark."]),
        ("Cats purr; dogs bark [1].", ["Cats purr [1]", "dogs bark. [1]"]),
        (
            "The tower is tall and was built by hand [1].",
            ["The tower is tall [1]", "The tower was built by hand. [1]"],
        ),
        ('She said "cats purr; dogs bark" [1].', ['She said "cats purr; dogs bark". [1]']),
        ("The Eiffel Tower [1] is in Paris.", ["The Eiffel Tower is in Paris. [1]"]),
        ("According to [1], cats purr.", ["cats purr. [1]"]),
        ("Cats purr [2]. [1] says dogs bark.", ["Cats purr. [2]", "says dogs bark. [1]"]),
        ("Dr. Ito left the U.S. in May [1].", ["Dr. Ito left the U.S. in May. [1]"]),
        ("# Pets\nFacts:\n- Cats purr [1]\n- Dogs\n  bark", ["Cats purr [1]", "Dogs bark"]),
        ("Yes. Why? Cats purr [1].", ["Cats purr. [1]"]),
        ("Cats purr.\nSources: [1][2]", ["Cats purr. [1] [2]"]),
        ("Cats purr [1].\n\nReferences:\n[1] A book of cats", ["Cats purr. [1]"]),
        ("Use `a[1]` or my_list[2].\n```\nb[3]\n```", ["Use `a[1]` or my_list[2]."]),
        ("It rained [sic] in [2019].", ["It rained [sic] in [2019]."]),
    ],
)
def test_splitting(answer, expected):
    assert claims(answer) == expected


def test_a_source_can_be_cited_by_its_id_alone():
    assert claims("Cats purr [pets, old].", {"pets, old"}) == ["Cats purr. pets, old"]


def test_paragraphs_are_counted():
    found = split_claims("\n\nCats purr. Cows moo.\r\n\r\n\r\nDogs bark.")
    assert [claim.paragraph_index for claim in found] == [0, 0, 1]


PIECES = [
    "Cats",
    " purr",
    ".",
    " ",
    ", and ",
    ";",
    "?",
    ":",
    "\n",
    "\n\n",
    "(",
    ")",
    "- ",
    "# ",
    None,
]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_no_citation_is_lost(pieces):
    cited = {n for n, piece in enumerate(pieces, 1) if piece is None}
    answer = "".join(piece or f"[{n}] " for n, piece in enumerate(pieces, 1))
    assert {c.position for claim in split_claims(answer) for c in claim.citations} == cited
