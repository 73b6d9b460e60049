import os
import pty
import re
import subprocess
import sys

import click
import pytest

from proofaudit.cli.main import proof as top


@pytest.fixture
def twins(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    return tree


def command_paths(command=top, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from command_paths(command.get_command(context, name), (*path, name))


def test_every_command_has_help(proof):
    for path in command_paths():
        assert proof(*path, "--help").out.startswith(" ".join(["Usage: proof", *path]))


def test_finds_the_project_from_inside_or_by_option(twins, proof, tmp_path):
    audit = ("audit", "--format", "json")
    expected = twins.proof(*audit)
    assert proof(*audit, cwd=twins.root / "specs/interface") == expected
    assert proof("-C", twins.root, *audit, cwd=tmp_path) == expected
    assert proof(*audit, "-C", "project", cwd=tmp_path) == expected
    assert "proof init" in proof("audit", cwd=tmp_path).err
    assert "is not a folder" in proof("audit", "-C", twins.root / "typo").err


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["audti"], "did you mean audit?"),
        (["req", "supercede"], "did you mean supersede?"),
        (
            ["audit", "--check", "interface_contract_duplicate"],
            "did you mean interface_contract_duplicates?",
        ),
        (["help", "link_resolve"], "did you mean links_resolve?"),
        (["audit", "--stage", "design"], "--stage"),
        (["audit", "--verbos"], "--verbose"),
        ([], "Usage"),
    ],
)
def test_bad_usage_exits_with_3_and_a_hint(twins, arguments, hint):
    outcome = twins.proof(*arguments)
    assert outcome.code == 3
    assert hint in outcome.err


def test_a_verbose_audit_is_a_line_a_check_with_places_and_totals(twins):
    out = twins.proof("audit", "--stage", "spec", "--verbose").out
    assert out.startswith("SPECIFICATION\n  ✓ validate_passes")
    assert re.search(
        r"\n  ⚠ interface_contract_duplicates +1 duplicate interface contract group", out
    )
    assert "INT-REQ-001.req.yaml:4: warning: auth→user" in out
    assert re.findall(r"\d+ (?:error|warning)", out) == ["0 error", "3 warning"]


def on_terminal(tree, **environment):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "proofaudit", "validate"]
    subprocess.run(
        command, cwd=tree.root, stdout=theirs, env=os.environ | {"TERM": "xterm"} | environment
    )
    output = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    return output


def test_colour_only_on_a_terminal_without_no_color(twins):
    assert b"\x1b[32m" in on_terminal(twins)
    assert b"\x1b" not in on_terminal(twins, NO_COLOR="1")
    assert "\x1b" not in twins.process("validate").out


def test_a_console_that_is_not_utf8(twins):
    outcome = twins.process("audit", env={"PYTHONIOENCODING": "ascii"})
    assert (outcome.code, outcome.err) == (0, "")
    assert "auth->user" in outcome.out


# Verifies: SW-REQ-011
@pytest.mark.parametrize(
    "arguments",
    [
        ["audit", "-v"],
        ["audit", "--check", "interface_contract_duplicates"],
        ["audit", "--format", "json"],
        ["req", "list"],
        ["req", "show", "INT-REQ-001"],
    ],
)
def test_users_text_stays_text(tree, arguments):
    text = "::error::x \x1b[2J ##[group]\n::stop-commands::y\u202e"
    for number in (1, 2):
        tree.contract(f"INT-REQ-00{number}", text, description=text + str(number))
    out = tree.proof(*arguments).out
    assert "error::x" in out
    assert not re.search(r"(?m)^\s*::|##\[|[\x1b\u202e]", out)


def test_workflow_gate_has_its_own_fail_level(twins):
    assert twins.proof("workflow", "check", "--stage", "spec").out.endswith(
        "The spec stage may move on.\n"
    )
    twins.configure("workflow: {fail_level: warn}")
    blocked = twins.proof(
        "workflow", "check", "--stage", "spec", "--only", "interface_contract_duplicates"
    )
    assert blocked.code == 2
    assert blocked.out.endswith("The spec stage may not move on.\n")
    status = twins.proof("workflow", "status").out
    assert re.search(r"✗ SPECIFICATION +blocked", status)
    assert "DOCUMENTATION" in status
    assert "proof req supersede" in status.split("Next:")[1]


def test_workflow_names_checks_as_audit_does(twins):
    gate = ("workflow", "check", "--stage", "spec")
    named = twins.proof(*gate, "--check", "links_resolve").out
    assert named == twins.proof(*gate, "--only", "links_resolve").out
    assert named.endswith("as far as links_resolve can tell.\n")


@pytest.mark.parametrize("group", ["req", "interface"])
@pytest.mark.parametrize("view", [["list"], ["show", "INT-REQ-001"]])
def test_views_take_an_output_file_and_mention_faults(twins, tmp_path, group, view):
    twins.write("specs/system/requirements/SYS-REQ-009.req.yaml", "id: [")
    for name, output_format in (("view.json", "json"), ("view.txt", "table")):
        written = twins.proof(group, *view, "-o", str(tmp_path / name))
        assert (written.code, written.out) == (0, "")
        assert "notice: this may be incomplete: the project has 1 fault;" in written.err
        printed = twins.proof(group, *view, "--format", output_format).out
        assert (tmp_path / name).read_text(encoding="utf-8") == printed


def test_a_component_is_named_in_any_case_or_by_an_alias(tree):
    tree.req("SYS-REQ-001", component="Web")
    tree.req("SYS-REQ-002", component="storefront")
    tree.req("SYS-REQ-003", component="cart")
    tree.configure("components: {web: {aliases: [storefront]}}")
    for name in ("WEB", "storefront"):
        listed = tree.proof("req", "list", "--component", name, "--format=json").json("req-list")
        assert [row["id"] for row in listed["requirements"]] == ["SYS-REQ-001", "SYS-REQ-002"]


def test_list_and_show(twins):
    twins.req("SW-REQ-001", "INT-REQ-001", status="retired")

    def listed(*filters):
        return [
            r["id"]
            for r in twins.proof("req", "list", "--format", "json", *filters).json("req-list")[
                "requirements"
            ]
        ]

    assert listed("--status", "live") == ["INT-REQ-001", "INT-REQ-002"]
    assert listed("--spec", "software") == listed("--status", "retired") == ["SW-REQ-001"]
    assert twins.proof("req", "show", "INT-REQ-001", "--format", "json").json("req-show")[
        "children"
    ] == ["SW-REQ-001"]
    assert "signature: GET /users/{id}" in twins.proof("req", "show", "INT-REQ-001").out


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("proof audit --check links_", "plain,links_resolve\n"),
        ("proof req show INT-REQ-002", "plain,INT-REQ-002\n"),
    ],
)
def test_shell_completion(twins, words, expected):
    assert "_PROOF_COMPLETE=bash_complete" in twins.proof("completion", "bash").out
    request = {"_PROOF_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": "3"}
    assert twins.process(env=request).out == expected


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_load_nothing_heavy(tree, option):
    outcome = tree.process(option, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert outcome.code == 0
    assert "click" in outcome.err
    assert not re.search("networkx|tree_sitter|jsonschema|ruamel", outcome.err)


@pytest.mark.parametrize(
    "path", ["proof.yaml", "specs/interface/requirements/INT-REQ-001.req.yaml", "app.py"]
)
def test_output_never_replaces_an_input(twins, path):
    twins.write("app.py", "x = 1\n")
    before = twins.contents()
    outcome = twins.proof("trace", "matrix", "-o", path)
    assert (outcome.code, twins.contents()) == (3, before)


@pytest.mark.parametrize(
    ("arguments", "start"),
    [
        (["-o", "r.sarif"], "{"),
        (["-o", "r.txt"], "✓ validate_passes"),
        (["-o", "r.json", "--format", "table"], "✓ validate_passes"),
    ],
)
def test_the_ending_of_the_output_names_its_format(twins, arguments, start):
    twins.proof("audit", *arguments)
    assert twins.read(arguments[1]).startswith(start)


def test_a_diff_shows_a_new_waiver(twins):
    twins.commit()
    twins.contract("INT-REQ-002", audit_ignore=[{"check": "quality_clean", "reason": "Later."}])
    assert "audit_ignore" in twins.proof("diff", "HEAD").out
