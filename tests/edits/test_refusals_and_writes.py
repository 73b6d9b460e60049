"""An edit that must be refused changes nothing, and one that is made leaves out no part."""

import errno
import itertools
import json
import os
from pathlib import Path

import pytest

from proofaudit import ProofError, load
from proofaudit.edits.files.output import write_together
from proofaudit.project.faults import JOURNAL

SIGNED = ("--by=reviewer", "--reason=Agreed.")
OLD, NEW, OTHER = "SYS-REQ-001", "SYS-REQ-900", "SYS-REQ-002"


def refusal(tree, *arguments):
    before = tree.contents()
    outcome = tree.proof(*arguments)
    assert (outcome.code, tree.contents()) == (3, before)
    return " ".join(outcome.err.split())


@pytest.fixture
def pair(tree):
    tree.req(OLD)
    tree.req(OTHER)
    return tree


@pytest.mark.parametrize(
    "command", [("req", "new", "software"), ("interface", "discover", "--write")]
)
def test_nothing_new_satisfies_a_retired_parent_even_as_its_second(pair, command):
    pair.req(OTHER, status="retired")
    pair.configure("components: {web: {paths: [web]}}")
    pair.write("web/a.py", "x = 1\n")
    said = refusal(pair, *command, f"--satisfies={OLD}", f"--satisfies={OTHER}")
    assert f"{OTHER} is retired" in said


def test_a_spec_that_does_not_exist_gets_no_requirement(pair):
    assert "names no single spec" in refusal(pair, "req", "new", "sytem")


def test_the_id_of_a_draft_that_git_never_saw_is_not_used_again(pair):
    for number in "345":
        assert pair.proof("req", "new", "system").code == 0
        (pair.root / pair.path_of(f"SYS-REQ-00{number}")).unlink()


def test_a_file_with_an_error_is_not_signed_whichever_file_is_faulty_first(pair):
    for name in OLD, OTHER:
        pair.req(name, traces={"satisfies": {"not": "a list"}})
    assert "Correct that first" in refusal(pair, "req", "approve", OTHER, *SIGNED)


def test_a_retired_item_gets_no_review_date(pair):
    pair.req(OLD, status="retired")
    assert "no next review" in refusal(pair, "req", "reschedule", OLD, "--days=9")


def test_a_source_file_that_cannot_be_read_stops_a_rename(pair):
    pair.write("big.go", b"\n" * (17 * 2**20))
    assert f"may link to {OLD}" in refusal(pair, "req", "rename", OLD, NEW)


@pytest.mark.parametrize("name", ["", "a b", "../up"])
def test_a_rename_needs_a_usable_id(pair, name):
    assert "cannot be an id" in refusal(pair, "req", "rename", OLD, name)


def test_a_rename_reaches_each_waiver_and_each_record(pair):
    for name in OTHER, OLD:
        pair.proof("waive", "quality_clean", f"--scope={name}", "--expires=2999-01-01", *SIGNED)
    pair.proof("trace", "review", "--all", *SIGNED)
    pair.write("proof/README.txt", "Records.\n")
    assert pair.proof("req", "rename", OLD, NEW).code == 0
    assert OLD not in pair.read("proof.waivers.yaml")
    assert (pair.root / f"proof/trace-reviews/{NEW}.json").exists()


def test_the_second_waiver_is_renewed_in_place(pair):
    for name, year in (OLD, 2997), (OTHER, 2998), (OTHER, 2999):
        pair.proof("waive", "quality_clean", f"--scope={name}", f"--expires={year}-01-01", *SIGNED)
    text = pair.read("proof.waivers.yaml")
    assert (text.count(OTHER), "2998" in text, "2999" in text) == (1, False, True)


def test_a_merge_carries_each_parent_over(pair):
    pair.req("SW-REQ-001", OLD, OTHER)
    pair.req("SW-REQ-002")
    pair.proof("req", "supersede", "SW-REQ-001", "--replacement=SW-REQ-002", "--merge", *SIGNED)
    assert list(load(pair.root).parents("SW-REQ-002")) == [OLD, OTHER]


def test_an_approval_that_cannot_be_read_is_not_written_over(pair):
    pair.proof("req", "approve", OLD, *SIGNED)
    (record,) = pair.root.glob("proof/approvals/*/*")
    record.write_text("{")
    assert "Nothing was written" in refusal(pair, "req", "approve", OLD, *SIGNED)


def test_one_demand_of_two_is_enough_to_bar_the_author(pair):
    pair.configure("approvals: [{approvers: 1}, {not_author: true}]")
    pair.req(OLD, history={"created_by": "reviewer"})
    assert "may not approve it" in refusal(pair, "req", "approve", OLD, *SIGNED)


def test_a_verdict_is_not_its_own_evidence(pair):
    pair.req(OLD, verification_methods=["inspection"])
    pair.write("label.txt", "Keep dry.\n")
    verify = ("req", "verify", OLD, "--verdict=pass", *SIGNED)
    pair.proof(*verify, "--evidence=label.txt")
    (record,) = (path for path in pair.contents() if path.startswith("proof/verifications/"))
    assert "is the record itself" in refusal(pair, *verify, f"--evidence={record}")


@pytest.mark.parametrize("command", [("audit", "--format=json"), ("dossier",)])
def test_output_that_cannot_be_written_is_no_success(pair, command):
    pair.write("taken", "A file, where a folder is needed.\n")
    pair.commit()
    assert "could not write" in refusal(pair, *command, "-o", "taken/out")


def test_a_requirement_that_is_a_symbolic_link_is_not_renamed(pair):
    file = pair.root / pair.path_of(OLD)
    file.symlink_to(file.rename(pair.root / "kept.yaml"))
    assert "is a symbolic link" in refusal(pair, "req", "rename", OLD, NEW)


def test_an_edit_that_cannot_be_staged_is_no_success(pair):
    pair.write(Path(JOURNAL).parent, "A file, where a folder is needed.\n")
    assert "could not write" in refusal(pair, "req", "retire", OLD, *SIGNED)


def test_a_relink_goes_on_past_a_file_that_names_only_the_replacement(pair):
    for path, name in {"a.py": OTHER, "b.py": OLD, "c.py": OLD}.items():
        pair.write(path, f"# Implements: {name}\ndef f(): ...\n")
    pair.proof("req", "supersede", OLD, f"--replacement={OTHER}", "--relink", *SIGNED)
    assert pair.read("a.py") == pair.read("b.py") == pair.read("c.py")


def test_a_former_id_that_another_item_has_taken_is_not_taken_back(pair):
    pair.req(OLD, lifecycle={"former_ids": [OTHER]})
    assert "is in use" in refusal(pair, "req", "rename", OLD, OTHER)


def test_a_merge_carries_a_term_of_the_contract_over(tree):
    call = {"caller": "auth", "callee": "user", "signature": "GET /users"}
    tree.req("INT-REQ-001", interface={**call, "type": "http"})
    tree.req("INT-REQ-002", interface=call)
    tree.proof("req", "supersede", "INT-REQ-001", "--replacement=INT-REQ-002", "--merge", *SIGNED)
    assert load(tree.root).requirements["INT-REQ-002"].text("interface", "type") == "http"


def test_a_drafted_contract_gets_the_spec_and_the_parent_that_were_named(pair):
    pair.configure("components: {web: {paths: [web]}, user: {paths: [user]}}")
    pair.write("user/store.py", "def find(): ...\n")
    pair.write("web/page.py", "from user.store import find\n")
    pair.proof("interface", "discover", "--write", "--spec=software", f"--satisfies={OLD}")
    assert list(load(pair.root).parents("SW-REQ-001")) == [OLD]


def test_a_waiver_keeps_the_role_of_who_decided(pair):
    options = (f"--scope={OLD}", "--expires=2999-01-01", "--role=safety")
    pair.proof("waive", "quality_clean", *options, *SIGNED)
    assert "role: safety" in pair.read("proof.waivers.yaml")


@pytest.mark.parametrize(
    "path",
    ["proof.yaml", "proof.waivers.yaml", f"specs/system/requirements/{OLD}.req.yaml", "a.py"],
)
def test_a_report_does_not_replace_a_file_that_the_audit_reads(pair, path):
    pair.write("proof.waivers.yaml", "waivers: []\n")
    pair.write("a.py", "x = 1\n")
    assert "will not replace it" in refusal(pair, "audit", "--format=json", "-o", path)


@pytest.mark.parametrize(("files", "folders"), [(["a", "../b"], []), ([], ["a", "../b"])])
def test_recovery_reads_the_whole_journal_before_it_acts(pair, files, folders):
    entries = [{"path": path, "existed": False, "new": "0"} for path in files]
    pair.write(JOURNAL, json.dumps({"format_version": 1, "files": entries, "folders": folders}))
    assert "outside the project" in refusal(pair, "recover")


def test_no_requirement_of_ours_is_put_among_those_of_another_tool(tree):
    tree.write("proof.yaml", "project: {specs: [{path: docs, prefix: REQ, format: strictdoc}]}")
    tree.write("docs/a.sdoc", "[DOCUMENT]\nTITLE: A\n\n[REQUIREMENT]\nUID: REQ-1\nSTATEMENT: So.\n")
    assert "never written here" in refusal(tree, "req", "new", "docs")


def test_nothing_is_signed_while_another_repository_is_missing(pair):
    pair.configure("repositories: {core: {path: ../absent}}")
    assert "core" in refusal(pair, "req", "approve", OLD, *SIGNED)


def test_retiring_records_its_moment(pair):
    pair.proof("req", "retire", OLD, *SIGNED)
    assert load(pair.root).requirements[OLD].text("lifecycle", "retired_at").endswith("Z")


def test_a_marker_of_another_tool_is_not_relinked(pair):
    pair.write("proof.yaml", pair.read("proof.yaml") + "    - {path: doc, format: strictdoc}\n")
    pair.write("doc/a.sdoc", "[DOCUMENT]\nTITLE: A\n\n[REQUIREMENT]\nUID: A-1\nSTATEMENT: Go.\n")
    pair.write("go.py", f"# @relation({OLD}, scope=function)\ndef go(): ...\n")
    relink = ("req", "supersede", OLD, "--replacement", OTHER, "--relink", *SIGNED)
    assert "go.py:1: this marker is another tool's" in refusal(pair, *relink)


def test_a_journal_is_not_undone_while_git_refuses_to_say_if_it_was_committed(pair, monkeypatch):
    pair.write(JOURNAL, json.dumps({"format_version": 1, "files": []}))
    pair.commit()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "may have been committed" in refusal(pair, "recover")


@pytest.mark.parametrize("failing", range(4))
def test_files_that_are_written_together_come_back_if_one_move_fails(tree, monkeypatch, failing):
    old = {"a": b"old a", "b": b"old b"}
    write_together(tree.root / "out", old)
    before, moves, replace = tree.contents(), itertools.count(), os.replace

    def unreliable(source, target):
        if next(moves) == failing:
            raise OSError(errno.EIO, "Input/output error")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unreliable)
    with pytest.raises(ProofError, match="Input/output error"):
        write_together(tree.root / "out", dict.fromkeys(old, b"new"))
    assert tree.contents() == before
