"""The commands in the docs work as shown. `Tree.follow` says how a page is read.

Each page starts in a folder that holds only a copy of examples/.
"""

import json
import re
import shutil
from functools import cache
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


def unfenced(page):
    return re.sub(r"(?ms)^(`{3,}).*?^\1$", "", page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each link that stays in the repository."""
    prose = re.sub(r"`[^`\n]*`", "", unfenced(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        yield (page.parent / path).resolve() if path else page, anchor


@cache
def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", unfenced(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def first_column(name, heading):
    """What stands in backticks in the first column of the tables under a heading."""
    section = unfenced(REPOSITORY / name).split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return set(re.findall(r"`(.*?)`", " ".join(re.findall(r"(?m)^\|(.*?)\|", section))))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    to_headings = [(path, x) for path, x in links(page) if x and path.suffix == ".md"]
    assert [f"{path.name}#{x}" for path, x in to_headings if x not in anchors(path)] == []


def test_the_readme_reaches_every_page_of_the_manual():
    reached = {path for path, _ in links(REPOSITORY / "README.md")}
    assert [x.name for x in REPOSITORY.glob("docs/*.md") if x.resolve() not in reached] == []


def test_the_manual_lists_every_command(proof):
    def commands(*group):
        listing = proof(*group, "--help").out.partition("\nCommands:\n")[2]
        names = re.findall(r"(?m)^  (\S+)", listing)
        return {x for name in names for x in commands(*group, name)} or {" ".join(group)}

    listed = first_column("docs/getting-started.md", "Commands")
    assert {command.partition(" [")[0] for command in listed} == commands()


def test_the_manual_lists_every_key_of_the_configuration():
    schema = json.loads((REPOSITORY / "schemas/config.schema.json").read_text("utf-8"))
    project = schema["properties"]["project"]["properties"]
    listed = {key.partition(".")[0] for key in first_column("docs/configuration.md", "Keys")}
    assert listed == {*project, *project["specs"]["items"]["properties"]}


def test_the_page_of_checks_is_current(proof):
    expected = proof("help", "--format", "markdown").out
    assert (REPOSITORY / "docs/checks.md").read_text("utf-8") == expected, "run `make docs`"
