"""`--since` and `--scope baseline`, through the real command and real git."""

import shutil

import pytest

DUPLICATES = "interface_contract_duplicates"
PLUGIN = """\
from pathlib import Path
from proofaudit.api import Finding, Severity, Stage, check
Path({trace!r}).touch()

@check(stage=Stage.SPEC, severity=Severity.ERROR)
def no_drafts(project):
    yield from (Finding(f"{{r.id}} is a draft") for r in project.live if r.status == "draft")
"""


def since(tree, check="links_resolve", revision="main", *more):
    """The exit status, whether each finding is new, and how many were fixed."""
    options = ("--check", check, "--since", revision, "--fail-level", "info", "--format", "json")
    outcome = tree.proof("audit", *options, *more)
    assert outcome.out, outcome.err
    report = outcome.json("audit")
    new = [finding["new"] for check in report["checks"] for finding in check["findings"]]
    return outcome.code, new, report["baseline"]["fixed"]


def branch(tree):
    commit = tree.commit("base")
    tree.git("switch", "--quiet", "--create", "work")
    return commit


@pytest.fixture
def old(tree):
    """One dangling link on main, and a branch with no change yet."""
    tree.req("SYS-REQ-001", "STK-REQ-404")
    branch(tree)
    return tree


# Verifies: SW-REQ-012
def test_only_new_findings_fail(old):
    assert old.proof("audit", "--check", "links_resolve").code == 1
    assert since(old) == (0, [False], 0)
    old.req("SYS-REQ-002", "STK-REQ-404")
    assert since(old) == (1, [False, True], 0)
    old.commit()
    table = old.proof("audit", "--since", "main", "--stage", "spec").out
    assert "new since main" in table
    assert ("SYS-REQ-002.req.yaml" in table, "SYS-REQ-001.req.yaml" in table) == (True, False)


def test_a_fix_is_counted_and_pays_for_nothing(old):
    old.req("SYS-REQ-001")
    assert since(old) == (0, [], 1)
    old.req("SYS-REQ-001", "STK-REQ-405")
    assert since(old) == (1, [True], 1)


def test_a_line_that_moved_is_not_new(old):
    path = old.path_of("SYS-REQ-001")
    old.write(path, "# One\n# Two\n" + old.read(path))
    assert since(old) == (0, [False], 0)


def test_the_base_is_where_the_branch_left(old):
    old.git("switch", "--quiet", "main")
    old.req("SYS-REQ-001")
    old.req("SYS-REQ-002", "STK-REQ-404")
    old.commit()
    old.git("switch", "--quiet", "work")
    old.req("SYS-REQ-002", "STK-REQ-404")
    assert since(old) == (1, [False, True], 0)


def test_scope_baseline_reads_audit_base(old):
    unset = old.proof("audit", "--scope", "baseline")
    assert (unset.code, "origin/HEAD is unknown" in unset.err) == (3, True)
    old.configure("audit: {base: main}")
    assert old.proof("audit", "--scope", "baseline").code == 0
    assert old.proof("audit", "--scope", "full").code == old.proof("audit").code == 1
    assert old.proof("audit", "--scope", "full", "--since", "main").code == 3


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        ("1234", (2, [True], 0)),
        ("124", (2, [True], 0)),
        ("123", (0, [False], 0)),
        ("23", (0, [False], 0)),
        ("1", (0, [], 1)),
    ],
)
def test_a_group_is_new_only_if_it_gained_a_member(tree, members, expected):
    for number in "123":
        tree.contract(f"INT-REQ-00{number}")
    branch(tree)
    shutil.rmtree(tree.root / "specs")
    for number in members:
        tree.contract(f"INT-REQ-00{number}")
    assert since(tree, DUPLICATES) == expected


def test_a_finding_that_gained_a_place_is_new(tree):
    tree.req("SYS-REQ-001")
    tree.write("check.py", """\
        from proofaudit.api import Finding, Location, Severity, Stage, check

        @check(stage=Stage.SPEC, severity=Severity.ERROR)
        def no_gaps(project):
            lines = enumerate(project.read_text("notes.txt").split(), 1)
            places = tuple(Location("notes.txt", n) for n, word in lines if word == "gap")
            yield Finding("there are gaps", locations=places)
        """)  # fmt: skip
    tree.configure("plugins: [check.py]")
    tree.write("notes.txt", "gap\ngap\n")
    branch(tree)
    for text, is_new in (("a\ngap\ngap\n", False), ("gap\n", False), ("gap\ngap\ngap\n", True)):
        tree.write("notes.txt", text)
        assert since(tree, "no_gaps", "main", "--local-plugins")[1] == [is_new]


def test_a_stricter_config_makes_nothing_new(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    tree.req("SYS-REQ-001", "STK-REQ-404")
    tree.configure("checks: {links_resolve: {enabled: false}}")
    branch(tree)
    tree.configure(f"checks: {{{DUPLICATES}: {{severity: error}}}}")
    assert since(tree, DUPLICATES) == since(tree) == (0, [False], 0)


def test_an_unreadable_file_is_never_known(old):
    old.write(old.path_of("SYS-REQ-002"), "id: [")
    old.commit()
    assert since(old, revision="HEAD")[0] == 1


@pytest.mark.parametrize("config", [None, "project: ["])
def test_with_no_readable_base_all_is_new(tree, config):
    tree.req("SYS-REQ-001", "STK-REQ-404")
    tree.write("proof.yaml", config) if config else (tree.root / "proof.yaml").unlink()
    branch(tree)
    tree.configure("")
    assert since(tree) == (1, [True], 0)
    assert "so every finding is new" in tree.proof("audit", "--since", "main").out


def test_the_working_tree_and_the_repository_are_untouched(old):
    old.req("SYS-REQ-002")
    old.git("add", "--all")
    old.req("SYS-REQ-002", "STK-REQ-404")
    old.write("untracked.txt", "kept")

    def state():
        files = (file for file in old.root.rglob("*") if file.is_file())
        return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}

    before = state()
    # As in a commit hook.
    hook = {"GIT_DIR": str(old.root / ".git"), "GIT_INDEX_FILE": str(old.root / ".git/index")}
    outcome = old.process("audit", "--since", "main", "--check", "links_resolve", env=hook)
    assert "1 error, 0 warnings, 0 info new since main; 1 known" in outcome.out
    assert state() == before


def test_no_code_of_the_base_runs(tree, tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    ran.mkdir()
    tree.req("SYS-REQ-001", status="draft")
    tree.configure("plugins: [check.py]")
    tree.write("check.py", PLUGIN.format(trace=str(ran / "base")))
    tree.write(".gitattributes", "* filter=mine\n")
    branch(tree)
    tree.write("check.py", PLUGIN.format(trace=str(ran / "today")))
    hooks = tmp_path / "hooks"
    hooks.mkdir()
    for name in ("post-checkout", "post-index-change", "reference-transaction"):
        (hooks / name).write_text(f"#!/bin/sh\ntouch {ran / name}\n")
        (hooks / name).chmod(0o755)
    program = f'"touch {ran}/filter; cat"'
    settings = f'[filter "mine"]\nsmudge={program}\nclean={program}\n[core]\nhooksPath={hooks}\n'
    (tmp_path / "gitconfig").write_text(settings)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    assert since(tree, "no_drafts", "main", "--local-plugins") == (0, [False], 0)
    assert [file.name for file in ran.iterdir()] == ["today"]


def test_a_project_in_a_subfolder_with_specs_beside_it(make_tree):
    top, product = make_tree("repo"), make_tree("repo/our product [é]")
    product.req("SYS-REQ-001", "STK-REQ-404")
    top.req("SW-REQ-001", "SYS-REQ-404")
    (product.root / "specs/software").symlink_to("../../specs/software")
    branch(top)
    assert since(product) == (0, [False, False], 0)
    product.req("SYS-REQ-002", "STK-REQ-404")
    assert since(product) == (1, [False, False, True], 0)


def test_todays_specs_never_stand_in_for_the_base(tree):
    tree.req("SYS-REQ-001")
    (tree.root / "specs").rename(tree.root / "real")
    (tree.root / "specs").symlink_to(tree.root / "real")
    branch(tree)
    tree.req("SYS-REQ-001", "STK-REQ-404")
    assert since(tree) == (1, [True], 0)


def test_todays_test_report_never_stands_in_for_the_base(tree, tmp_path):
    report = tmp_path / "report.xml"
    tree.req("SW-REQ-001")
    tree.write("test_a.py", "# Verifies: SW-REQ-001\ndef test_a():\n    assert False\n")
    tree.configure(f"checks: {{test_results: {{report_path: '{report}'}}}}")
    branch(tree)
    case = '<testcase classname="test_a" name="test_a"><failure/></testcase>'
    report.write_text(f"<testsuite>{case}</testsuite>")
    assert since(tree, "tests_pass")[1] == [True]
    assert since(tree, "tests_pass", "main", "--test-report", report)[1] == [True]


def test_a_worktree(old, make_tree, tmp_path):
    old.git("worktree", "add", "--quiet", "--detach", tmp_path / "other")
    other = make_tree("other")
    other.req("SYS-REQ-002", "STK-REQ-404")
    assert since(other) == (1, [False, True], 0)


def test_a_shallow_clone_is_told_what_to_fetch(old, make_tree, tmp_path):
    old.commit()
    old.git("clone", "--quiet", "--depth=1", old.root.as_uri(), tmp_path / "clone")
    clone = make_tree("clone")
    assert since(clone, revision="HEAD") == (0, [False], 0)
    refused = clone.proof("audit", "--since", "origin/main")
    assert (refused.code, refused.out, "shallow clone" in refused.err) == (3, "", True)
    advice = refused.err.partition("history: ")[2].partition(" (")[0]
    clone.follow(f"```console\n$ {advice}\n```")
    assert since(clone, revision="origin/main") == (0, [False], 0)


def test_a_partial_clone_is_told_what_to_fetch(old, make_tree, tmp_path):
    old.req("SYS-REQ-001", "STK-REQ-404", description="Changed.")
    old.commit()
    old.git("config", "uploadpack.allowFilter", "true")
    old.git("clone", "--quiet", "--filter=blob:none", old.root.as_uri(), tmp_path / "clone")
    clone = make_tree("clone")
    refused = clone.proof("audit", "--since", "origin/main")
    assert refused.code == 3
    advice = refused.err.partition("first: ")[2].partition("\n")[0]
    clone.follow(f"```console\n$ {advice}\n```")
    assert since(clone, revision="origin/main") == (0, [False], 0)


@pytest.mark.parametrize("revision", ["mian", "", "--all"])
def test_an_unknown_revision_is_no_pass(old, revision):
    outcome = old.proof("audit", f"--since={revision}")
    assert (outcome.code, "is unknown" in outcome.err) == (3, True)


def test_outside_git(tree):
    tree.req("SYS-REQ-001")
    outcome = tree.proof("audit", "--since", "main")
    assert (outcome.code, "needs git" in outcome.err) == (3, True)
