import os

import pytest

import proofaudit
from proofaudit.model.requirement import Link, LinkKind, Requirement
from proofaudit.project.changes.impact import downstream_of_each
from proofaudit.reports.views.impact import impact_text


def suspects(tree, *arguments):
    report = tree.proof("trace", "suspect", "--format", "json", *arguments).json("trace-suspect")
    return {suspect["id"]: suspect for suspect in report["suspects"]}


def causes(tree, *arguments):
    found = suspects(tree, *arguments)
    return {name: [cause["message"] for cause in s["causes"]] for name, s in found.items()}


# Verifies: SW-REQ-132, SW-REQ-133, SYS-REQ-005
def test_an_edit_makes_the_child_suspect_until_it_is_reviewed(reviewed, edit, signed):
    gate = ("audit", "--check", "suspect_clean", "--fail-level", "warn")
    assert reviewed.proof(*gate).code == 0
    edit("STK-REQ-1", "30 minutes", "5 minutes")

    assert reviewed.proof(*gate).code == 2
    found = suspects(reviewed)
    assert list(found) == ["STK-REQ-1", "SYS-REQ-1"]
    [cause] = found["SYS-REQ-1"]["causes"]
    assert cause["message"] == "parent STK-REQ-1 changed"
    assert cause["diff"] == (
        "@@ description\n-A session ends after 30 minutes.\n+A session ends after 5 minutes."
    )
    text = reviewed.proof("trace", "suspect").out.partition("\nSYS-REQ-1 ")[2]
    assert "-A session ends after 30 minutes." in text
    assert "downstream requirements: SW-REQ-1\n" in text
    assert "downstream tests: tests/test_session.py:test_expiry\n" in text

    assert "STK-REQ-1, SYS-REQ-1\n" in signed("trace", "review", "--suspect").out
    assert suspects(reviewed) == {}
    assert reviewed.proof(*gate).code == 0


def test_what_changes_no_meaning_makes_nothing_suspect(reviewed, edit):
    reviewed.write(
        reviewed.path_of("STK-REQ-1"),
        b"description: >\r\n  A session ends\r\n  after 30 minutes.\r\nstatus: review\r\n"
        b"id: 'STK-REQ-1'\r\n",
    )
    edit("src/session.py", "return 1", "return 2")
    edit("src/session.py", "# Implements", "import os\n\n# Implements")
    edit("src/session.py", "\n", "\r\n")
    edit("proof/trace-reviews/SW-REQ-1.json", "\n", "\r\n")
    os.rename(reviewed.root / "tests/test_session.py", reviewed.root / "tests/test_idle.py")
    reviewed.write("docs/guide.md", "<!-- Documents: SW-REQ-1 -->\n")
    assert causes(reviewed) == {}


def test_changed_new_and_lost_links_are_named(reviewed, edit):
    edit("src/session.py", "> 30", ">= 30")
    edit("tests/test_session.py", "test_expiry", "test_idle")
    reviewed.req("STK-REQ-2")
    edit("SYS-REQ-1", "STK-REQ-1", "STK-REQ-2")
    assert causes(reviewed) == {
        "SW-REQ-1": [
            "parent SYS-REQ-1 changed",
            "code src/session.py:expire changed",
            "test tests/test_session.py:test_expiry is gone or no longer linked",
            "test tests/test_session.py:test_idle is newly linked",
        ],
        "SYS-REQ-1": [
            "its text changed",
            "parent STK-REQ-1 is gone or no longer linked",
            "parent STK-REQ-2 is newly linked",
        ],
    }
    assert suspects(reviewed)["SW-REQ-1"]["causes"][1]["diff"] == (
        " def expire(session):\n-    return session.idle > 30\n+    return session.idle >= 30"
    )


def test_an_unreadable_parent_is_no_pass(reviewed):
    reviewed.write(reviewed.path_of("STK-REQ-1"), "id: [")
    assert causes(reviewed) == {"SYS-REQ-1": ["parent STK-REQ-1 cannot be read"]}


def test_a_criterion_is_a_parent_of_what_it_derives(tree, edit, signed):
    criteria = [{"id": "AC-1", "text": "Within a second.", "derived_reqs": ["SYS-REQ-1"]}]
    tree.req("STK-REQ-1", stakeholder={"acceptance_criteria": criteria})
    tree.req("SYS-REQ-1")
    signed("trace", "review", "--all")
    edit("STK-REQ-1", "a second", "an hour")
    assert causes(tree)["SYS-REQ-1"] == ["parent STK-REQ-1 changed"]
    assert "git does not have the old text" in tree.proof("trace", "suspect").out


# Verifies: SW-REQ-133
def test_the_diff_starts_at_the_reviewed_text_after_commits_and_a_move(reviewed, edit):
    for old, new in (("30", "20"), ("20", "10")):
        edit("STK-REQ-1", old, new)
        reviewed.commit()
    reviewed.git("mv", reviewed.path_of("STK-REQ-1"), "specs/stakeholder")
    diff = suspects(reviewed)["SYS-REQ-1"]["causes"][0]["diff"]
    assert diff.endswith("-A session ends after 30 minutes.\n+A session ends after 10 minutes.")


def test_no_diff_is_made_up_from_text_that_was_not_reviewed(reviewed, edit, signed):
    edit("STK-REQ-1", "30", "20")
    signed("trace", "review", "--suspect")
    edit("STK-REQ-1", "20", "10")
    assert suspects(reviewed)["SYS-REQ-1"]["causes"][0]["diff"] is None


def test_a_project_in_a_subfolder_gets_its_diff(make_tree):
    repository, product = make_tree("repo"), make_tree("repo/product")
    product.req("SYS-REQ-1", description="Old.")
    product.proof("trace", "review", "--all", "--by", "reviewer", "--reason", "Read it.")
    repository.commit()
    product.req("SYS-REQ-1", description="New.")
    repository.commit()
    assert suspects(product)["SYS-REQ-1"]["causes"][0]["diff"].endswith("-Old.\n+New.")


def test_since_needs_no_records_and_honours_those_there_are(chain, edit, signed):
    base = chain.commit()
    edit("STK-REQ-1", "30", "5")
    edit("src/session.py", "30", "5")
    chain.req("SW-REQ-2", "SYS-REQ-1")
    chain.commit()
    found = suspects(chain, "--since", base)
    assert list(found) == ["STK-REQ-1", "SW-REQ-1", "SYS-REQ-1"]
    assert all("5" in suspect["causes"][0]["diff"] for suspect in found.values())
    signed("trace", "review", "--suspect", "--since", base)
    assert chain.proof("trace", "suspect", "--since", base).out.endswith("1 new: SW-REQ-2\n")
    assert suspects(chain, "--since", base) == {}
    assert chain.proof("trace", "suspect", "--since", "nowhere").code == 3


def test_a_further_change_to_an_old_suspect_is_new_to_the_gate(reviewed, edit):
    edit("src/session.py", "30", "20")
    base = reviewed.commit()
    gate = ("audit", "--check", "suspect_clean", "--fail-level", "warn", "--since", base)
    assert reviewed.proof(*gate).code == 0
    edit("src/session.py", "20", "10")
    assert reviewed.proof(*gate).code == 2


def test_no_records_is_one_line_and_some_records_are_counted(chain, signed):
    assert chain.check("suspect_clean")["status"] == "skipped"
    [line] = chain.proof("trace", "suspect").out.splitlines()
    assert "proof trace review --all" in line
    signed("trace", "review", "SW-REQ-1")
    assert chain.check("suspect_clean")["summary"] == "0 suspect, 1 current, 2 never reviewed"
    chain.configure("checks: {suspect_clean: {require_review: true}}")
    assert chain.messages("suspect_clean") == [
        "STK-REQ-1 was never reviewed",
        "SYS-REQ-1 was never reviewed",
    ]


# Verifies: SW-REQ-132
@pytest.mark.parametrize(("old", "new"), [("SW-REQ-1", "SW-REQ-2"), ("SYS-REQ-1", "SYS-REQ-2")])
@pytest.mark.parametrize("new_is_reviewed", [True, False])
def test_relinking_makes_the_replacement_suspect(chain, signed, old, new, new_is_reviewed):
    chain.req(new)
    signed("trace", "review", old, *[new] * new_is_reviewed)
    signed("req", "supersede", old, "--replacement", new)
    assert causes(chain) == {}
    signed("req", "supersede", old, "--replacement", new, "--relink")
    assert f"it took the place of {old}" in causes(chain)[new]
    signed("trace", "review", new)
    assert causes(chain) == {}


def test_users_text_does_not_reach_the_terminal_as_codes(reviewed):
    reviewed.req("STK-REQ-1", description="\x1b[2J\n::error::x ##[error]")
    for command in (("trace", "suspect"), ("trace", "impact", "STK-REQ-1"), ("diff", "HEAD")):
        out = reviewed.proof(*command).out
        assert "\\x1b[2J" in out and "\x1b" not in out and "##[" not in out and "\n::" not in out


# Verifies: SW-REQ-135
def test_impact_is_a_tree_that_survives_a_cycle(chain):
    chain.req("SW-REQ-2", "SYS-REQ-1", "SW-REQ-1")
    chain.req("SW-REQ-3", "SYS-REQ-1", status="retired")
    chain.req("SYS-REQ-1", "STK-REQ-1", "SW-REQ-2")
    assert chain.proof("trace", "impact", "SYS-REQ-1").out == (
        "SYS-REQ-1  About SYS-REQ-1.\n"
        "├─ SW-REQ-1  About SW-REQ-1.\n"
        "│  ├─ code src/session.py:expire\n"
        "│  ├─ test tests/test_session.py:test_expiry\n"
        "│  └─ SW-REQ-2  About SW-REQ-2.\n"
        "│     └─ SYS-REQ-1 (shown elsewhere)\n"
        "└─ SW-REQ-2 (shown elsewhere)\n"
        "\nDownstream: requirements 2, code 1, tests 1\n"
        "Upstream: STK-REQ-1, SW-REQ-2, SW-REQ-1\n"
    )


@pytest.mark.parametrize(
    ("target", "linked"),
    [
        ("src/session.py", ["SW-REQ-1"]),
        ("./src/", ["SW-REQ-1"]),
        ("src/session.py:expire", ["SW-REQ-1"]),
        ("src/session.py:other", []),
        ("specs/system/requirements/SYS-REQ-1.req.yaml", ["SYS-REQ-1"]),
    ],
)
def test_impact_of_a_path(chain, target, linked):
    report = chain.proof("trace", "impact", target, "--format", "json").json("trace-impact")
    assert report["requirements"] == linked


@pytest.mark.parametrize("target", ["SYS-REQ-01", "src/gone.py", "src/session.py:gone", "..", ""])
def test_impact_refuses_what_is_not_there(chain, target):
    assert chain.proof("trace", "impact", target).code == 3


# Verifies: SW-REQ-135
def test_output_for_a_deep_chain_grows_with_its_length(tree):
    tree.req("R0")
    project = proofaudit.load(tree.root)
    ids = [f"R{number}" for number in range(3000)]
    spec = project.config.specs[0]
    project.requirements = {x: Requirement(x, x, 1, spec, "draft", (), {}, b"") for x in ids}
    pairs = zip(ids[1:], ids, strict=False)
    project.links = tuple(Link(child, up, LinkKind.PARENT, child, ()) for child, up in pairs)
    assert len(impact_text(project, ["R0"], True)) < 100 * len(ids)
    found = list(downstream_of_each(project, ids, budget=5000))
    assert found[0].is_complete and len(found[0].requirements) == 2999
    assert (found[10].requirements, found[10].is_complete) == (("R11",), False)
    assert sum(len(each.requirements) for each in found) < 4 * len(ids)
