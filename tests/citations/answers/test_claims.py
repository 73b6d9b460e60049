import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofaudit.citations.answers.claims import split_claims


def claims(answer, ids=(), texts=()):
    return [
        " ".join([claim.text, *map(str, claim.citations)])
        for claim in split_claims(answer, ids, texts)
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
        ("Ruby came from Japan [1] in 1993 [1].", ["Ruby came from Japan in 1993. [1]"]),
        ("Take sin² of it [1].", ["Take sin² of it. [1]"]),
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
        (
            "Cats purr [1].\n\nSources:\n1. [Cats](a.html)\n2. [2] [Dogs](b.html)",
            ["Cats purr. [1]"],
        ),
        ("Use `a[1]` or my_list[2].\n```\nb[3]\n```", ["Use `a[1]` or my_list[2]."]),
        ("It rained [sic] in [2019].", ["It rained [sic] in [2019]."]),
    ],
)
def test_splitting(answer, expected):
    assert claims(answer) == expected


@pytest.mark.parametrize(
    "mark",
    """
    [[2]](https://a.test/b_(c))|[[2](https://a.test)]|[[2]]|[^2^]|[^2^][2]|\\[2\\]|【2】|【4:1†source】
    【2†source】|(Source 2)|(see doc 2)|[Source: 2]|[cite: 2]|[citation:2]|[doc2]|[ID:2]|[web:2]
    <sup>2</sup>|<sup>[2]</sup>|<sup><a href="#n">2</a></sup>|<cite>2</cite>|²|[2, p. 14]
    [S2]|[#2]|[Source ID: 2]|[source_id=2]|[Context 2]
    \ue200cite\ue202turn0file1\ue201
    """.strip()
    .replace("\n    ", "|")
    .split("|"),
)
def test_each_style_of_mark(mark):
    assert claims(f"Cats purr{mark}.") == claims(f"Cats purr.{mark}") == ["Cats purr. [2]"]


@pytest.mark.parametrize(
    ("answer", "ids", "expected"),
    [
        ("[cite_start]Cats purr [cite: 1, 3].", [], "Cats purr. [1] [3]"),
        ("Cats purr (Sources 1 and 3).", [], "Cats purr. [1] [3]"),
        ("According to Source 2, cats purr.", [], "cats purr. [2]"),
        ("Cats purr [ID:0][ID:2].", [], "Cats purr. [1] [3]"),
        ("Cats purr [ID:1].", ["0", "1"], "Cats purr. 1"),
        ("Cats purr【2†L3-L5】.", [], "Cats purr. 2:3-5"),
        ("Cats purr【4:0†faq.md】.", ["a.md", "faq.md"], "Cats purr. faq.md"),
        ("Cats purr \ue200cite\ue202faq\ue202L8-L13\ue201.", ["faq"], "Cats purr. faq:8-13"),
        ("Cats purr (source: faq.md).", ["faq.md"], "Cats purr. faq.md"),
        ("Cats purr [doc:3].", ["doc"], "Cats purr. doc:3"),
        (
            "Cats purr ([a.test](https://a.test/c)).",
            ["https://a.test/c"],
            "Cats purr. https://a.test/c",
        ),
        (
            "It is 5 m² or 10<sup>3</sup> cm<sup>2</sup>.",
            [],
            "It is 5 m² or 10<sup>3</sup> cm<sup>2</sup>.",
        ),
        ("| Pet | Sound |\n|---|---|\n| Cat | purr | [1]", [], "| Cat | purr | [1]"),
    ],
)
def test_marks_in_context(answer, ids, expected):
    assert claims(answer, ids) == [expected]


def test_a_source_can_be_cited_by_its_id_alone():
    assert claims("Cats purr [pets, old].", {"pets, old"}) == ["Cats purr. pets, old"]


@pytest.mark.parametrize(
    ("mark", "ids", "cited"),
    [
        ("[doc7] loudly", ["doc1"], "doc7"),
        ("[doc7]", [], "[7]"),
        ("[doc1, doc7]", ["doc1"], "doc1 doc7"),
        ("[faq, handbook]", ["faq"], "faq handbook"),
        ("[handbook]", ["faq"], "handbook"),
        ("[KB-12] loudly", ["kb-7"], "KB-12"),
        ("[terms.pdf] loudly", ["faq.md"], "terms.pdf"),
        ("[doc7](https://example.test)", ["doc1"], "doc7"),
        ("[doc7: 3]", ["doc1"], "doc7:3"),
        ("[Travel Policy]", ["Staff Handbook"], "Travel Policy"),
        ("[9f3a77] loudly", ["c01d42"], "9f3a77"),
        ("[2019]", ["1042"], "2019"),
        ("[Doc 7]", ["Doc 7"], "Doc 7"),
    ],
)
def test_an_id_is_a_citation_whether_or_not_a_source_has_it(mark, ids, cited):
    (claim,) = split_claims(f"Cats purr {mark}.", ids)
    assert " ".join(map(str, claim.citations)) == cited


@pytest.mark.parametrize(
    "text",
    [
        "Cats pur [sic].",
        "[The] cats purr.",
        "Cats purr [see below].",
        "Read the [guide](https://example.test).",
        "Read [terms.md](terms.md).",
        "Install proofaudit[nli].",
        "Set the key under [server].",
    ],
)
def test_other_words_in_brackets_cite_nothing(text):
    assert claims(text, ["faq.md"], ["[server]\nkey = 1"]) == [text]


@pytest.mark.parametrize(
    ("answer", "source", "expected"),
    [
        ("Scores lie in [0, 1] [1].", "The range is [0,1].", ["Scores lie in [0, 1]. [1]"]),
        ("Use the range [1, 5].", "Ratings span [1, 5].", ["Use the range [1, 5]."]),
        ("It prints [2, 3] twice [1].", "It prints [2, 3].", ["It prints [2, 3] twice. [1]"]),
        ("It reads argv[2] first [1].", "It reads argv[2].", ["It reads argv[2] first. [1]"]),
        ("We sell a range [1, 2].", "We sell a range.", ["We sell a range. [1] [2]"]),
        ("Cats purr [7][1].", "Cats purr [7].", ["Cats purr. [7] [1]"]),
        (
            "Cats purr [7, 8]. Dogs bark [1].",
            "Cats purr [7, 8].",
            ["Cats purr. [7] [8]", "Dogs bark. [1]"],
        ),
    ],
)
def test_a_value_quoted_from_a_source_is_text_but_its_reference_mark_is_not(
    answer, source, expected
):
    assert claims(answer, texts=[source]) == expected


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
