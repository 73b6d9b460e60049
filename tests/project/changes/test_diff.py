import os

import pytest
from markdown_it import MarkdownIt


def diff(tree, *arguments):
    return tree.proof("diff", *arguments, "--format", "json").json("diff")


def kinds(report):
    return {change["id"]: change["change"] for change in report["requirements"]}


# Verifies: SW-REQ-137
def test_every_kind_of_change(chain, edit, signed):
    for number in (2, 3, 4, 5, 6):
        chain.req(f"SW-REQ-{number}")
    first = chain.commit()
    edit("STK-REQ-1", "30", "5")
    edit("src/session.py", "30", "5")
    edit("SW-REQ-6", "About SW-REQ-6.", "'About SW-REQ-6.' # only its layout")
    chain.req("SYS-REQ-2", "STK-REQ-1")
    signed("req", "supersede", "SW-REQ-2", "--replacement", "SW-REQ-1")
    signed("req", "retire", "SW-REQ-3")
    os.unlink(chain.root / chain.path_of("SW-REQ-4"))
    chain.git("mv", chain.path_of("SW-REQ-5"), "specs/software")

    report = diff(chain, first)
    assert kinds(report) == {
        "STK-REQ-1": "changed",
        "SW-REQ-2": "superseded",
        "SW-REQ-3": "retired",
        "SW-REQ-4": "deleted",
        "SW-REQ-5": "moved",
        "SYS-REQ-2": "added",
    }
    assert report["requirements"][0]["fields"] == [
        {
            "field": "description",
            "old": "A session ends after 30 minutes.",
            "new": "A session ends after 5 minutes.",
        }
    ]
    assert [tuple(link.values()) for link in report["links"]] == [
        ("changed", "SW-REQ-1", "implemented_by", "src/session.py:expire"),
        ("added", "SW-REQ-2", "replaced_by", "SW-REQ-1"),
        ("added", "SYS-REQ-2", "satisfies", "STK-REQ-1"),
    ]
    assert report["impact"]["requirements"] == ["SYS-REQ-1", "SW-REQ-1"]
    assert [test["symbol"] for test in report["impact"]["tests"]] == ["test_expiry"]

    second = chain.commit()
    edit("SYS-REQ-1", "About", "Not committed:")
    assert diff(chain, first, second)["requirements"] == report["requirements"]
    assert diff(chain, f"{first}..")["links"] == report["links"]


def test_three_dots_start_at_the_fork(chain):
    chain.commit()
    chain.git("branch", "topic")
    chain.req("SW-REQ-2")
    chain.commit()
    assert kinds(diff(chain, "main..topic")) == {"SW-REQ-2": "deleted"}
    assert chain.proof("diff", "main...topic").out.endswith(" to topic: no changes.\n")


def test_an_unreadable_file_is_not_called_deleted(chain):
    chain.commit()
    chain.write(chain.path_of("SW-REQ-1"), "id: [")
    report = diff(chain, "HEAD")
    assert (kinds(report), report["unreadable"]) == ({}, [chain.path_of("SW-REQ-1")])


def test_a_deleted_parent_has_an_impact(chain):
    chain.commit()
    os.unlink(chain.root / chain.path_of("STK-REQ-1"))
    assert diff(chain, "HEAD")["impact"]["requirements"] == ["SYS-REQ-1", "SW-REQ-1"]


def test_before_the_project_existed_all_is_added(chain):
    chain.git("init", "--quiet")
    chain.git("commit", "--allow-empty", "--message", "Start")
    assert set(kinds(diff(chain, "HEAD")).values()) == {"added"}


def test_markdown_keeps_users_text_as_text(chain, tmp_path):
    chain.commit()
    markup = "```\n<img src=x> [a](b) | **c**"
    chain.req("STK-REQ-1", description=markup, **{"<img>": "x"})
    chain.req("SW-REQ-2", "<img>|x", description=markup)
    outcome = chain.proof("diff", "HEAD", "--format", "markdown", "-o", tmp_path / "diff.md")
    assert (outcome.code, outcome.out) == (0, "")
    page = MarkdownIt().enable("table").render((tmp_path / "diff.md").read_text("utf-8"))
    assert "<td><code>&lt;img&gt;|x</code></td>" in page
    assert not any(tag in page for tag in ("<img", "<a ", "<strong"))


@pytest.mark.parametrize("revision", ["nowhere", "HEAD...nowhere", "--all"])
def test_a_bad_revision_is_refused(chain, revision):
    assert "needs git" in chain.proof("diff", "--", revision).err
    chain.commit()
    outcome = chain.proof("diff", "--", revision)
    assert (outcome.code, "is unknown" in outcome.err) == (3, True)
