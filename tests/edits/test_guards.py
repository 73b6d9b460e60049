"""Refusals and small promises that all writing commands share."""

import os
import re
import stat

import pytest

import proofaudit
from proofaudit.edits.files import lock
from proofaudit.edits.files.output import write_output
from proofaudit.edits.files.plan import Plan
from proofaudit.edits.files.transaction import transaction
from proofaudit.edits.yaml.edit import YamlEdit
from proofaudit.edits.yaml.text import dump
from proofaudit.model.errors import ProofError

SIGNED = ("--reason", "Same call.", "--by", "reviewer")
as_root = os.geteuid() == 0


def test_a_diff_shows_only_what_changes(tree):
    tree.write("old.txt", "a\r\n")
    tree.write("same.txt", "a\n")
    plan = Plan(tree.root)
    for path, content in {"old.txt": b"b\r\n", "same.txt": b"a\n", "new.txt": b"c\n"}.items():
        plan.write(path, content)
    assert [change.path for change in plan.changes] == ["new.txt", "old.txt"]
    assert plan.diff().split("\n") == [
        *("--- /dev/null", "+++ b/new.txt", "@@ -0,0 +1 @@", "+c"),
        *("--- a/old.txt", "+++ b/old.txt", "@@ -1 +1 @@", "-a", "+b"),
    ]


def test_a_plan_refuses_what_it_must_not_write(tree):
    plan = Plan(tree.root)
    with pytest.raises(ProofError, match="already exists"):
        plan.create("proof.yaml", b"")
    with pytest.raises(ProofError, match="belongs to git"):
        plan.write(".git/config", b"")
    with pytest.raises(ProofError, match="does not exist"):
        plan.yaml("absent.yaml")


def test_a_file_saved_meanwhile_is_kept_and_the_rest_undone(tree):
    tree.write("a.txt", "old")
    tree.write("z.txt", "old")
    before = tree.contents()
    with pytest.raises(ProofError, match="changed meanwhile"), transaction(tree.root) as plan:
        for path in ("a.txt", "b/c/new.txt", "z.txt"):
            plan.write(path, b"ours")
        tree.write("z.txt", "theirs")
    assert tree.contents() == before | {"z.txt": b"theirs"}
    assert not (tree.root / "b").exists()


@pytest.mark.skipif(as_root, reason="root may write to any file")
def test_a_read_only_file_is_not_replaced(tree):
    file = tree.write("a.txt", "old")
    file.chmod(0o444)
    with pytest.raises(ProofError, match="is read-only"), transaction(tree.root) as plan:
        plan.write("a.txt", b"new")
    assert file.read_text() == "old"


@pytest.mark.skipif(not as_root, reason="only root may give a file away")
def test_a_file_keeps_its_owner(tree):
    file = tree.write("a.txt", "old")
    os.chown(file, 1234, 5678)
    with transaction(tree.root) as plan:
        plan.write("a.txt", b"new")
    assert (file.read_text(), file.stat().st_uid, file.stat().st_gid) == ("new", 1234, 5678)


def test_a_staging_folder_that_is_a_link_is_refused(tree, tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tree.root / ".proof-edit").symlink_to(tmp_path / "elsewhere")
    outcome = tree.proof("recover")
    assert (outcome.code, "must not be a link" in outcome.err) == (3, True)


def test_a_second_writer_gives_up_in_the_end(tree, monkeypatch):
    monkeypatch.setattr(lock, "MAX_WAIT_SECONDS", 0.01)
    with lock.locked(tree.root):
        outcome = tree.proof("req", "new", "system")
    assert (outcome.code, "another proof is writing" in outcome.err) == (3, True)
    assert tree.proof("req", "new", "system").code == 0


def test_output_makes_its_folders_and_replaces_a_file_whole(tmp_path):
    file = tmp_path / "a/b/report"
    write_output(file, b"one")
    with file.open("rb") as reader:
        write_output(file, b"two")
        assert (reader.read(), file.read_bytes()) == (b"one", b"two")


def test_output_goes_into_a_pipe_and_does_not_replace_it(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_output(pipe, b"report")
        assert (reader.read(), stat.S_ISFIFO(pipe.stat().st_mode)) == (b"report", True)


def test_init_puts_no_second_configuration_beside_the_first(tree):
    (tree.root / "proof.yaml").rename(tree.root / "proof.yml")
    assert (tree.proof("init").code, list(tree.contents())) == (3, ["proof.yml"])


@pytest.mark.parametrize(
    ("status", "more", "cause"),
    [
        ("rejected", [], "is already rejected"),
        ("approved", ["--reason", "caf\udce9"], "is not valid text"),
    ],
)
def test_retire_refuses(tree, status, more, cause):
    tree.req("SYS-REQ-001", status=status)
    before = tree.contents()
    outcome = tree.proof("req", "retire", "SYS-REQ-001", *SIGNED, *more)
    assert (outcome.code, cause in outcome.err, tree.contents()) == (3, True, before)


def test_approve_goes_on_past_one_that_is_approved(tree):
    tree.req("SYS-REQ-001")
    tree.req("SYS-REQ-002", status="draft")
    head = tree.commit()
    tree.proof("req", "approve", "SYS-REQ-001", *SIGNED)
    tree.proof("req", "approve", "SYS-REQ-001", "SYS-REQ-002", *SIGNED)
    assert proofaudit.load(tree.root).requirements["SYS-REQ-002"].status == "approved"
    (record,) = (tree.root / "proof/approvals/SYS-REQ-002").iterdir()
    assert head in record.read_text()


def test_review_all_renews_only_what_changed(tree):
    tree.req("SYS-REQ-001")
    tree.req("SYS-REQ-002")
    tree.proof("trace", "review", "--all", *SIGNED)
    tree.req("SYS-REQ-002", description="Other.")
    tree.proof("trace", "review", "--all", "--by", "reviewer", "--reason", "Again.")
    again = [path for path, content in tree.contents().items() if b"Again." in content]
    assert again == ["proof/trace-reviews/SYS-REQ-002.json"]


@pytest.mark.parametrize(
    ("before", "keys", "value", "after"),
    [
        ("a: 1\n", ("b",), None, "a: 1\nb: null\n"),
        ("{}\n", ("b",), "v", "{b: v}\n"),
        ('a: "x"\n', ("a",), "v", 'a: "v"\n'),
        ("a: 'x'\n", ("a",), "\x1b", 'a: "\\u001b"\n'),
        ("a: x\n", ("a",), "p, q", "a: p, q\n"),
        ("a: 1\n", ("b",), "p, q", "a: 1\nb: p, q\n"),
        ("a: ['x']\n", ("a",), ["x", "y"], "a: ['x', 'y']\n"),
        ("a: [x, x, z]\n", ("a",), ["x", "z"], "a: [x, z]\n"),
        ("a:\n- x # why\n- y\n", ("a",), ["v", "y"], "a:\n- v # why\n- y\n"),
        ("a: [x, y]\n", ("a", 0), "v", "a: [v, y]\n"),
        ("a: x\n", ("a",), {"k": "v"}, "a:\n    k: v\n"),
        ("a: x\n", ("a",), ("p", "q"), "a:\n    - p\n    - q\n"),
        ("a: [x]\n", ("a",), "v", "a: v\n"),
        ("a: []\n", ("a", 0), "v", "a:\n    - v\n"),
        ("a:\n- k: p\n  m: q\n", ("a", 0), {"m": "q"}, "a:\n- m: q\n"),
        ("a: |\n  t", ("b",), "v", "b: v\na: |\n  t"),
        ("a:\n- |\n  t", ("a",), ["t", "v"], "a:\n- |-\n  t\n- v"),
        ("a:\n  k:\n  - x\n", ("b",), ["v"], "a:\n  k:\n  - x\nb:\n- v\n"),
    ],
)
def test_a_value_of_any_shape_is_written_in_the_files_style(before, keys, value, after):
    edit = YamlEdit(before.encode(), "f.yaml")
    edit.set(keys, value)
    assert edit.content.decode() == after


@pytest.mark.parametrize("text", ["a #b", "a: b", " a\nb", "a\nb\n\n", "a\n\x1b", "a\n\nb\n"])
def test_text_that_looks_like_yaml_reads_back_from_a_new_file(text):
    assert YamlEdit(dump({"k": text}), "f.yaml").data == {"k": text}


def test_approve_restores_a_status_that_was_set_back(tree):
    tree.req("SYS-REQ-001")
    tree.proof("req", "approve", "SYS-REQ-001", *SIGNED)
    tree.req("SYS-REQ-001", status="review")
    tree.proof("req", "approve", "SYS-REQ-001", *SIGNED)
    assert proofaudit.load(tree.root).requirements["SYS-REQ-001"].status == "approved"


@pytest.mark.parametrize("text", ["format_version: 2\nlast: {}", "format_version: 1\nlast: x"])
def test_last_ids_that_cannot_be_trusted_are_refused(tree, text):
    tree.write("proof/last-ids.yaml", text)
    outcome = tree.proof("req", "new", "system")
    assert (outcome.code, "last-ids.yaml:1: is damaged" in outcome.err) == (3, True)


def test_a_new_id_follows_the_options_of_its_pattern(tree):
    tree.configure('id_format: {pattern: "{prefix}-{date:YYYY}-{seq:5}"}')
    assert re.search(r"SYS-REQ-\d{4}-00001 ", tree.proof("req", "new", "system").out)
