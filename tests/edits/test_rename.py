"""`proof req rename`."""

import pytest

import proofaudit

OLD, NEW = "SYS-REQ-001", "SYS-REQ-900"
SIGNED = ("--by=reviewer", f"--reason={OLD} is right.")
EXPIRES = "--expires=2999-01-01"


@pytest.fixture
def linked(tree):
    tree.configure("link_kinds: {verifies: {}}")
    criteria = {"acceptance_criteria": [{"id": "AC-1", "text": "So.", "derived_reqs": [OLD]}]}
    tree.req("STK-REQ-001", stakeholder=criteria)
    tree.req(OLD, description="", verification_methods=["inspection"])
    tree.req("SYS-REQ-0010", status="superseded", lifecycle={"superseded_by": OLD})
    tree.req("SW-REQ-001", OLD, parent=OLD, traces={"verifies": OLD})
    tree.contract("INT-REQ-001")
    tree.write("app.py", f"# Implements: {OLD}, INT-REQ-001\r\ndef run(): ...\r\n".encode())
    tree.write("notes.md", f"We like {OLD}.\n")
    tree.write("proof/risks/r.yaml", f"id: r\naffected_requirements: [{OLD}]\n")
    tree.proof("trace", "review", "--all", *SIGNED)
    tree.proof("req", "approve", OLD, "SW-REQ-001", "STK-REQ-001", *SIGNED)
    tree.proof("req", "verify", OLD, "--verdict=pass", "--evidence=app.py", *SIGNED)
    tree.proof("waive", "quality_clean", f"--scope={OLD}:description", EXPIRES, *SIGNED)
    tree.commit()
    return tree


def summaries(tree):
    checks = tree.proof("audit", "--format=json").json()["checks"]
    return {check["id"]: (check["status"], len(check["findings"])) for check in checks}


# Verifies: SW-REQ-767
def test_the_audit_is_the_same_after_it(linked):
    before, files = summaries(linked), linked.contents()
    assert linked.proof("req", "rename", OLD, NEW, "--dry-run").code == 0
    assert linked.contents() == files
    outcome = linked.proof("req", "rename", OLD, NEW)
    assert (outcome.code, "notes.md" in outcome.err) == (0, True)
    assert summaries(linked) == before
    for name in ("suspect_clean", "approvals_current", "verifications_hold", "quality_clean"):
        assert before[name][0] == "passed"
    project = proofaudit.load(linked.root)
    assert (len(project.links_to(NEW)), project.links_to(OLD)) == (6, [])
    assert [path for path in linked.root.rglob(f"{OLD}*") if "0010" not in path.name] == []
    assert f"{OLD} is right." in linked.read(f"proof/trace-reviews/{NEW}.json")
    assert linked.proof("audit", "--since=HEAD").code == 0


def test_what_was_stale_stays_stale(linked):
    linked.req("SW-REQ-001", OLD, description="Edited.")
    linked.proof("req", "rename", OLD, NEW)
    assert [x[:10] for x in linked.messages("approvals_current")] == ["SW-REQ-001"]


@pytest.mark.parametrize("new", ["SW-REQ-001", "sw-req-001", "r", "../x", "a b", OLD])
def test_an_id_that_cannot_be_had_changes_nothing(linked, new):
    before = linked.contents()
    assert (linked.proof("req", "rename", OLD, new).code, linked.contents()) == (3, before)


def test_the_old_id_goes_to_nobody_else(tree):
    tree.req(OLD)
    tree.req("SW-REQ-001")
    tree.proof("req", "rename", OLD, "BRAKE")
    assert tree.proof("req", "rename", "SW-REQ-001", OLD).code == 3
    assert "SYS-REQ-002" in tree.proof("req", "new", "system").out
    assert tree.proof("req", "rename", "BRAKE", OLD).code == 0


def test_a_later_import_updates_the_renamed_item(tree):
    sheet = "ID,Description,Parent\nSYS-1,It opens.,\nSYS-2,It closes.,SYS-1\n"
    tree.write("in.csv", sheet)
    tree.proof("import", "in.csv")
    tree.proof("req", "rename", "SYS-1", "DOOR-1")
    tree.write("in.csv", sheet.replace("opens", "swings"))
    assert tree.proof("import", "in.csv").code == 0
    project = proofaudit.load(tree.root)
    assert list(project.requirements) == ["DOOR-1", "SYS-2"]
    assert project.requirements["DOOR-1"].description == "It swings."
    assert project.parents("SYS-2") == ["DOOR-1"]
