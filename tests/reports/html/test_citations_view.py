"""Citations in Chromium."""

import pytest

pytestmark = pytest.mark.browser


def test_a_moved_citation_has_its_claim_beside_its_lines_then_and_now(drifted, visit, expect):
    card = visit("#/citations").locator(".citation", has_text="add up")
    claim, cited = card.locator("blockquote"), card.locator(".source")
    expect(card.locator(".state")).to_have_text(["→moved"])
    expect(claim).to_have_text("Sums: prices add up, in total (sums.py:1-2).")
    expect(claim.locator("strong, em, code, mark")).to_have_text(
        ["Sums:", "add up", "total", "sums.py:1-2"]
    )
    card.get_by_text("What the cited numbers hold now").click()
    then = drifted.git("rev-parse", "HEAD~")[:9]
    expect(cited).to_contain_text(
        [f"Then, in {then} sums.py:1-2def total", "Now at sums.py:4-5def total", "import math"]
    )
    box = claim.bounding_box()
    assert box["x"] + box["width"] < cited.first.bounding_box()["x"]


# Verifies: SW-REQ-825
def test_a_move_onto_lines_that_lack_the_symbol_is_not_shown_as_a_move(drifted, visit, expect):
    page = visit("#/citations?state=wrong")
    expect(page.locator(".citation")).to_have_count(2)
    card = page.locator(".citation", has_text="The tax is in")
    expect(card.locator(".state")).to_contain_text(["wrong"])
    expect(card.locator("p.reason")).to_contain_text("the lines moved to sums.py:4-5, but rate")
    expect(card.locator(".source").last).to_contain_text("sums.py:8-9def rate")


def test_a_citation_that_moved_and_is_wrong_says_both(tree, visit, expect):
    tree.req("SW-REQ-001")
    tree.write("limits.py", "MAX_RETRIES = 3\n")
    tree.write("docs/guide.md", "`MAX_RETRIES` is 5 (limits.py:1).\n")
    tree.commit()
    tree.write("limits.py", "import os\n\nMAX_RETRIES = 3\n")
    tree.commit()
    card = visit("#/citations?state=wrong").locator(".citation")
    expect(card.locator(".state")).to_contain_text(["wrong", "moved"])
    expect(card.locator("p.reason")).to_contain_text("Moving it does not mend it")


def test_a_finding_shows_its_own_citations_and_what_was_edited(drifted, visit, expect):
    page = visit("#/citations?state=edited")
    page.get_by_role("link", name="finding", exact=True).click()
    expect(page.locator(".finding blockquote")).to_contain_text(["19%"])
    expect(page.locator(".finding pre mark")).to_have_text(["return 0.19", "return 0.21"])
    page = visit("#/findings?q=moved+to+sums.py")
    expect(page.locator(".finding blockquote")).to_contain_text(["The tax is in", "add up"])
