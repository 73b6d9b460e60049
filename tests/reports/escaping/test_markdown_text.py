"""Whatever users write, a Markdown parser gives it back as text."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from proofaudit.reports.escaping import markdown_text as md

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>&|~$#+-=!:. \n1a", "<b>", "&amp;", "@team", "www.x.org", "```", "    "]
texts = st.lists(st.sampled_from(PIECES), max_size=10).map("".join).filter(str.strip)


def shown(markdown):
    """The kinds of block, and the text of each stretch of inline content."""
    tokens = PARSER.parse(markdown)
    inlines = [token.children for token in tokens if token.type == "inline"]
    for child in (child for children in inlines for child in children):
        assert child.type in ("text", "code_inline") or child.content == "<br>", markdown
    content = ["".join(c.content if c.type != "html_inline" else " " for c in x) for x in inlines]
    return [t.type for t in tokens if t.nesting >= 0 and t.type != "inline"], content


# Verifies: SW-REQ-400
@given(texts)
@example("1. first")
@example("ends in #")
def test_prose_stays_text(text):
    for before, blocks in (("", ["paragraph_open"]), ("## ", ["heading_open"])):
        assert shown(before + md.prose(text)) == (blocks, [" ".join(text.split())])


@given(texts)
def test_a_cell_stays_in_its_column(text):
    _, cells = shown(md.table("abc", [(md.cell(text), md.code(text, in_cell=True), "last")]))
    assert [c.split() for c in cells[3:]] == [text.split(), text.split(), ["last"]]


@given(texts)
def test_code_spans_stay_closed(text):
    assert shown(f"a {md.code(text)} *")[1] == [f"a {text.replace(chr(10), ' ')} *"]
    blocks, [line] = shown(md.prose_with_code(text))
    assert (blocks, re.sub(r"[\s`]", "", line)) == (["paragraph_open"], re.sub(r"[\s`]", "", text))


@given(texts.filter(lambda text: "::" not in text and "##" not in text))
def test_a_fence_stays_closed(text):
    [block] = PARSER.parse(md.fence(text, "diff"))
    assert block.content == text.removesuffix("\n") + "\n"


@pytest.mark.parametrize("word", ["@team", "#12", "!7", "https://x.org", "www.x.org", ":tada:"])
def test_what_a_forge_would_link_becomes_code(word):
    assert md.prose(f"see {word} now") == f"see `{word}` now"


@pytest.mark.parametrize("escape", [md.prose, md.cell, md.code, md.fence, md.prose_with_code])
def test_nothing_is_left_for_a_terminal_or_a_runner(escape):
    assert not re.search(r"(?m)^\s*::|##\[|\x1b", escape("::error::a\n::b ##[group] \x1b[2J"))


def test_plain_words_are_left_alone():
    text = "SW-REQ-1 calls get_user (v1.2), in C#."
    assert md.prose(text) == text
    assert md.prose_with_code("Run `proof validate`.") == "Run `proof validate`."
