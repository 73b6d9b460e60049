"""What holds for every command."""

import ast
import re

import click
import pytest

from proofaudit.cli.main import proof as top

SIGNED = ("--by", "tests", "--reason", "It was agreed.")
# These print a script and a document.
NO_REPORT = {"completion", "interface icd"}


def commands(command=top, path=()):
    if not isinstance(command, click.Group):
        yield " ".join(path), command
        return
    context = click.Context(command)
    for name in command.list_commands(context):
        yield from commands(command.get_command(context, name), (*path, name))


@pytest.fixture
def twins(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    return tree


# Verifies: SW-REQ-816
def test_every_command_that_reports_offers_json():
    lacking = {
        name
        for name, command in commands()
        if not any("--format" in x.opts and "json" in x.type.choices for x in command.params)
    }
    assert lacking == NO_REPORT, "use options.format_option, or options.edit_options for an edit"


def test_no_message_leaves_the_plural_to_the_reader(repository):
    found = [
        node.value
        for file in (repository / "proofaudit").rglob("*.py")
        if "(s)" in (source := file.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and re.search(r"[a-z]{3}\(s\)", str(node.value))
    ]
    # Scripts look for this line as it was released.
    assert found == [" duplicate interface contract group(s)"], "use `counted`"


@pytest.mark.parametrize(
    "command",
    [
        ("req", "new", "system", "--description", "The shop shall open."),
        ("req", "supersede", "INT-REQ-002", "--replacement", "INT-REQ-001", *SIGNED),
        ("req", "retire", "INT-REQ-002", *SIGNED),
        ("req", "rename", "INT-REQ-002", "INT-REQ-003"),
        ("req", "approve", "INT-REQ-002", *SIGNED),
        ("req", "reschedule", "INT-REQ-002", "--days", "1"),
        ("trace", "review", "INT-REQ-002", *SIGNED),
        ("export", "out.csv"),
    ],
    ids=lambda command: " ".join(command[:2]),
)
def test_a_receipt_names_the_files_that_changed(twins, command):
    before = twins.contents()
    planned = twins.proof(*command, "--dry-run", "--format", "json").json("receipt")
    assert (planned["dry_run"], twins.contents()) == (True, before)
    assert ("+++ " in planned["diff"]) == (command[0] != "export")
    done = twins.proof(*command, "--format", "json").json("receipt")
    changed = {path for path, _ in before.items() ^ twins.contents().items()}
    assert {file["path"] for file in done["files"]} == changed != set()
    assert (done["files"], done["dry_run"]) == (planned["files"], False)
    assert done["messages"]


def test_a_refused_edit_gives_no_receipt(twins):
    outcome = twins.proof("req", "reschedule", "INT-REQ-009", "--days", "1", "--format", "json")
    assert (outcome.code, outcome.out) == (3, "")


def test_workflow_status_as_json_agrees_with_each_gate(twins):
    twins.configure("workflow: {fail_level: warn}")
    status = twins.proof("workflow", "status", "--format", "json").json("workflow-status")
    for row in status["stages"]:
        assert row["exit_code"] == twins.proof("workflow", "check", "--stage", row["stage"]).code
    assert status["stages"][0]["state"] == "blocked"
    assert "interface_contract_duplicates" in [step["check"] for step in status["steps"]]


def test_help_as_json(proof):
    every = proof("help", "--format", "json").json("help")["checks"]
    [one] = proof("help", "links_resolve", "--format", "json").json("help")["checks"]
    assert one in every
    assert one["help"].strip() in proof("help", "links_resolve").out
