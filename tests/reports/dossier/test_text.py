"""Users' text stays text, and stays on the page."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofaudit.reports.dossier.document import Grid, Labelled, plain_of
from proofaudit.reports.dossier.prose import prose

RIGHT_MARGIN = 595.3 - 56.7


def shown(blocks):
    def one(block):
        if isinstance(block, Labelled):
            return " / ".join(f"{plain_of(x)} {shown(entry)}" for x, entry in block.entries)
        if isinstance(block, Grid):
            return " / ".join(" ¦ ".join(map(plain_of, x)) for x in (block.header, *block.rows))
        text = "".join(f"{x.style}({x.text})" if x.style else x.text for x in block.text)
        return text if block.look in ("plain", "lead") else f"{block.look}[{text}]"

    return " ¶ ".join(map(one, blocks))


# Verifies: SW-REQ-802
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("It **must** *not* run `rm`.", "It strong(must) emph(not) run code(rm)."),
        ("Both:\n\n- one\n- two\n\n3. three", "Both: ¶ • one / • two ¶ 3. three"),
        ("| a | b |\n|---|---|\n| 1 | 2 |", "a ¦ b / 1 ¦ 2"),
        ("## Scope\n> Quoted.\n```c\nx;\n```", "strong(Scope) ¶ quote[Quoted.] ¶ code[x;]"),
        ("See [it](a_b.md) &amp; a\\_b.", "See it (a_b.md) & a_b."),
        ("Use ``x`` or :code:`y`, see [LINK: A-1].", "Use code(x) or code(y), see A-1."),
        ("`The guide <a.html>`_", "The guide (a.html)"),
        (".. code-block:: c\n   :linenos:\n\n   *p = 1;\n\nNext.", "code[*p = 1;] ¶ Next."),
        ("Thus::\n\n    *a*\n\nNext.", "Thus: ¶ code[*a*] ¶ Next."),
        (".. note::\n\n   Be *quick*.", "strong(Note: ) ¶ Be emph(quick)."),
        (
            ".. list-table::\n   :header-rows: 1\n\n   * - a\n     - b\n   * - 1\n     - 2",
            "a ¦ b / 1 ¦ 2",
        ),
        ("Limits:\n- 40 °C\n+ 85 °C\n\n* 3 more", "Limits: ¶ - 40 °C ¶ + 85 °C ¶ • 3 more"),
        ("It shall\ndo:\n5. this\na) that", "It shall do:\n5. this\na) that"),
        ("#. one\n#. two", "1. one / 2. two"),
    ],
)
def test_markup_becomes_structure(typed, expected):
    assert shown(prose(typed)) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "> 5 V shall trip it.",
        ">= 5 V shall trip it.",
        "# of retries shall be 3.",
        "It shall give a*b*c and 2 * 3 * 4.",
        "It shall call __init__ on snake_case_name.",
        "It shall read *.c and *.h, src/*/x and lib/*/y, and **/*.py or **/*.go.",
        r"It shall read \\server\share\*.txt and C:\_x\.git.",
        "It shall send <id> and <b>x</b>, with List<int>[0].",
    ],
)
def test_what_only_looks_like_markup_stays(typed):
    assert shown(prose(typed)) == typed


MARKS = ["*", "**", "_", "`", "\n", "\n\n", "- ", "> ", "# ", "|", "|-|\n", "```", "   ", "[", "]"]
MARKS += ["(", ")", "!", "::", ".. note::", ".. code::", "#. ", "\\", "<!--", "---", "+--+\n"]


@given(st.lists(st.sampled_from([*MARKS, *[" word "] * 8]), max_size=25))
def test_no_word_is_lost(pieces):
    assert shown(prose("".join(pieces))).count("word") == pieces.count(" word ")


def test_nothing_is_evaluated_and_nothing_leaves_the_page(tree, dossier):
    typst = '#panic("x") $a^2$ @ref <end> // /* "q" -- ~'
    wide = "|" + "h|" * 12 + "\n|" + "-|" * 12 + "\n|" + "cell|" * 12
    tall = "|a|b|\n|-|-|\n|" + "many words " * 1500 + "last|" + "W" * 200 + "|"
    deep = "".join(f"{'  ' * level}- {'M' * 40}\n" for level in range(30))
    tree.req("STK-REQ-001", description=f"So {typst} \x1b[0m Ωж", title="W" * 150)
    tree.req("STK-REQ-002", description=f"{wide}\n\n{tall}\n\n{deep}\n```\n{'=' * 300}\n```")
    tree.req("STK-REQ-" + "W" * 90, "STK-REQ-001", **{"K" * 80: "v" * 300})
    written = dossier()
    text = written.chapter("Specification")
    assert f"So {typst} \\x1b[0m Ωж" in text
    assert (text.count("cell"), text.count("many"), text.count("last")) == (12, 1500, 1)
    assert max(right for _, _, right, _ in written.boxes()) < RIGHT_MARGIN + 2
    assert min(bottom for _, bottom, _, _ in written.boxes()) > 25


# Verifies: SW-REQ-803
def test_a_missing_glyph_is_reported_with_its_place(tree, dossier):
    tree.req("STK-REQ-001", description="Größe ≤ 5 µm → 中.")
    written = dossier()
    place = f"{tree.path_of('STK-REQ-001')}:1 (STK-REQ-001)"
    [glyph] = written.manifest["missing_glyphs"]
    assert (glyph["code_points"], glyph["place"]) == ("U+4E2D", place)
    assert f"{place}: no font has U+4E2D" in written.err
    assert "Größe ≤ 5 µm → [U+4E2D]." in written.chapter("Specification")
    assert "Missing glyphs." in written.pages[0]


def test_a_named_font_supplies_it(tree, dossier):
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    font, glyphs = FontBuilder(1000), dict.fromkeys((".notdef", "middle"), pen.glyph())
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("中"): "middle"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangle", "styleName": "Regular", "psName": "Triangle"})
    font.setupOS2()
    font.setupPost()
    font.save(tree.root / "triangle.ttf")
    tree.req("STK-REQ-001", description="It shows 中.")
    written = dossier("--font", "triangle.ttf")
    assert "It shows 中." in written.chapter("Specification")
    assert written.manifest["missing_glyphs"] == []
    assert [x["path"] for x in written.manifest["fonts"]] == ["triangle.ttf"]
    refused = tree.proof("dossier", "-o", "other", "--font", "proof.yaml")
    assert (refused.code, "is not a TrueType or OpenType font" in refused.err) == (3, True)
