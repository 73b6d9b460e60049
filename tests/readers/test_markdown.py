from hypothesis import given
from hypothesis import strategies as st

from proofaudit.readers.markdown import markdown_blocks

PAGE = "## One\n\n- a\n  ```py\n  x\n  ```\n\nA | B\n-|-\n1 | 2\\|3\n\n<!-- c -->".replace(
    "\n", "\r\n"
)


def test_blocks_keep_their_place():
    blocks = markdown_blocks(PAGE)
    assert [(b.kind, b.lines.start, b.depth, b.text) for b in blocks] == [
        ("heading", 0, 2, "One"),
        ("paragraph", 2, 1, "a"),
        ("fence", 3, 1, "x\n"),
        ("row", 7, 0, "A | B"),
        ("row", 9, 0, "1 | 2|3"),
        ("comment", 11, 0, "<!-- c -->"),
    ]
    assert PAGE[blocks[2].start : blocks[2].end] == "  ```py\r\n  x\r\n  ```\r\n"
    assert (blocks[2].info, blocks[4].header, blocks[4].cells) == ("py", ("A", "B"), ("1", "2|3"))


def test_only_a_forgiving_reading_goes_on_after_an_open_fence():
    assert [b.kind for b in markdown_blocks("```\n\n# A")] == ["fence"]
    assert markdown_blocks("```\n\n# A", forgiving=True)[-1].kind == "heading"


def test_deep_nesting_hides_nothing():
    assert markdown_blocks("- " * 500 + "deep\n\nafter")[-1].text == "after"


@given(st.lists(st.sampled_from([*"\n\r >-|a\t", "```", "<!--", "- "]), max_size=30).map("".join))
def test_any_text_is_read(text):
    assert all(0 <= b.start < b.end <= len(text) for b in markdown_blocks(text, forgiving=True))
