"""The commands in the docs work as shown. `Tree.follow` says how a page is read.

Each page starts in a folder that holds only a copy of examples/.
"""

import re
import shutil
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parent.parent
PAGES = sorted([*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")])
# The examples of the checks run one by one in checks/test_help_pages.py.
RUNNABLE = [p for p in PAGES if "```console" in p.read_text("utf-8") and p.name != "checks.md"]


# Verifies: SYS-REQ-003
@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_commands_print_what_the_page_says(page, tree):
    (tree.root / "proof.yaml").unlink()
    shutil.copytree(REPOSITORY / "examples", tree.root / "examples")
    assert tree.follow(page.read_text("utf-8")) > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^(`{3,}).*?^\1$|`[^`\n]*`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_page_of_checks_is_current(proof):
    expected = proof("help", "--format", "markdown").out
    assert (REPOSITORY / "docs/checks.md").read_text("utf-8") == expected, "run `make docs`"
