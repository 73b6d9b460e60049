"""A command that proof suggests works as it is printed."""

import re
import shlex
import shutil

import pytest


def paste(tree, command):
    return tree.proof(*shlex.split(command)[1:])


def after_init(tree):
    (tree.root / "proof.yaml").unlink()
    last = tree.proof("init").out.splitlines()[-1]
    return [paste(tree, command) for command in re.findall("`(.*?)`", last)]


def test_what_init_suggests_leads_to_an_audit_that_asks_for_the_text(tree):
    created, audit = after_init(tree)
    assert (created.code, audit.code) == (0, 0)
    assert "STK-REQ-001 has no description" in audit.out


def test_among_services_init_suggests_their_contracts(tree, repository):
    shutil.copytree(repository / "examples/services", tree.root, dirs_exist_ok=True)
    drafted, audit = after_init(tree)
    assert ("INT-REQ-001 (new)" in drafted.out, audit.code) == (True, 0)


@pytest.mark.parametrize(
    ("text", "is_empty"),
    [("…", True), ("...", True), ("<TBD>", True), ("todo.", True), ("TODO lists sync.", False)],
)
def test_a_stand_in_is_no_description(tree, text, is_empty):
    tree.req("STK-REQ-001", description=text)
    assert tree.messages("quality_clean") == ["STK-REQ-001 has no description"] * is_empty


# Verifies: SW-REQ-867
def test_a_step_about_one_item_names_it_in_its_command(tree):
    def actions():
        steps = tree.proof("audit", "--local-plugins", "--format=json").json("audit")["steps"]
        return [step["action"] for step in steps if step["check"] == "asks"]

    tree.write(
        "asks.py",
        """
        from proofaudit.api import Finding, Severity, Stage, check

        @check(stage=Stage.SPEC, severity=Severity.WARNING)
        def asks(project):
            "Wants each retired."
            for item in project.live:
                yield Finding("old", (item.id,), fix="Note its ID, and run `proof req retire ID`.")
        """,
    )
    tree.configure("plugins: [asks.py]")
    tree.req("STK-REQ-001")
    assert actions() == ["Note its ID, and run `proof req retire STK-REQ-001`."]
    tree.req("STK-REQ-002")
    assert actions() == ["Note its ID, and run `proof req retire ID`."]


# Verifies: SW-REQ-868
def test_the_step_that_only_moves_links_needs_no_name(tree):
    tree.req("SYS-REQ-001")
    tree.req("SYS-REQ-002")
    tree.req("SW-REQ-001", "SYS-REQ-001")
    supersede = "proof req supersede SYS-REQ-001 --replacement SYS-REQ-002"
    assert paste(tree, supersede).code == 3
    assert paste(tree, f"{supersede} --by tests --reason Clearer").code == 0
    (step,) = tree.proof("audit", "--check=retired_cleanup", "--format=json").json()["steps"]
    assert paste(tree, step["command"]).code == 0
    assert tree.messages("retired_cleanup") == []
