"""Every writing command, stopped at each step that touches the disk."""

import errno
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
from itertools import count

import pytest

SIGNED = ["--reason", "Same call.", "--by", "reviewer"]
SUPERSEDE = ["req", "supersede", "INT-REQ-002", "--replacement", "INT-REQ-001", "--relink", *SIGNED]
COMMANDS = [
    SUPERSEDE,
    ["req", "retire", "INT-REQ-002", *SIGNED],
    ["req", "rename", "INT-REQ-002", "INT-REQ-900"],
    ["req", "new", "stakeholder"],
    ["req", "approve", "SW-REQ-001", *SIGNED],
    ["trace", "review", "SW-REQ-001", "INT-REQ-001", *SIGNED],
    ["interface", "discover", "--write"],
    ["interface", "icd"],
    ["cite", "fix"],
    ["import", "export.csv"],
    ["waive", "quality_clean", "--scope", "*", "--expires", "2999-01-01", *SIGNED],
]
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")


@pytest.fixture
def project(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    tree.req("SW-REQ-001", "INT-REQ-002")
    return tree


def kill():
    os.kill(os.getpid(), signal.SIGKILL)


def interrupt():
    raise KeyboardInterrupt


def fill_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def run_until(tree, arguments, step, mishap):
    """The exit status of a child that meets `mishap` at its step-th write, or None."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return None if status == 99 else status
    steps = count(1)

    def watch(event, details):
        creates = event == "open" and not isinstance(details[0], int) and details[2] & os.O_CREAT
        writes = creates or event in ("os.rename", "os.mkdir", "os.remove", "os.rmdir")
        if writes and next(steps) == step:
            mishap()

    status = 98
    try:
        sys.dont_write_bytecode = True
        sys.addaudithook(watch)
        code = tree.proof("--no-cache", *arguments).code
        status = code if next(steps) > step else 99
    finally:
        os._exit(status)


def state(tree):
    files = {p: c for p, c in tree.contents().items() if not p.startswith(".proof-edit/")}
    return {
        path: re.sub(rb"\d{4}-\d\d-\d\d(T[\d:]+Z)?", b"", content)
        for path, content in files.items()
    }


# Verifies: SW-REQ-008
@pytest.mark.parametrize("mishap", [kill, interrupt, fill_disk])
@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda words: "-".join(words[:2]))
def test_all_files_change_or_none(project, tmp_path, arguments, mishap):
    if arguments[0] == "import":
        project.write("export.csv", "ID,Description\nSYS-REQ-007,New.\n")
    if arguments[0] == "interface":
        project.configure("checks: {interface_control_document: {path: docs/icd.md}}")
        project.req("SW-REQ-002", component="mail", traces={"components": ["user"]})
    if arguments[0] == "cite":
        for name in ("docs/a.md", "docs/b.md", "code.txt"):
            project.write(name, "The cited line.\n" if name == "code.txt" else "See code.txt:1.\n")
        project.commit()
        project.write("code.txt", "Above.\nThe cited line.\n")
    pristine = shutil.copytree(project.root, tmp_path / "pristine")
    old = state(project)
    assert project.proof(*arguments).code == 0
    new = state(project)
    assert new != old
    for step in count(1):
        shutil.rmtree(project.root)
        shutil.copytree(pristine, project.root)
        status = run_until(project, arguments, step, mishap)
        if status is None:
            break
        assert status in {kill: [-9], interrupt: [130], fill_disk: [0, 3]}[mishap]
        now = state(project)
        assert all(content in (old.get(path), new.get(path)) for path, content in now.items())
        if now not in (old, new):
            assert mishap is kill
            assert "an edit was interrupted" in project.proof("validate").out
        if mishap is fill_disk:
            assert now == (old if status else new)
        assert project.proof("recover").code == 0
        assert state(project) in (old, new)
        assert not (project.root / ".proof-edit").exists()
    assert step > 5


def half_apply(project):
    old = state(project)
    for step in count(1):
        run_until(project, SUPERSEDE, step, kill)
        if state(project) != old:
            return
        project.proof("recover")


def test_the_next_command_completes_an_interrupted_one(project):
    half_apply(project)
    assert project.proof(*SUPERSEDE).code == 0
    assert project.read(project.path_of("INT-REQ-002")).count("to: superseded") == 1
    assert project.messages("retired_cleanup") == project.messages("validate_passes") == []


def test_recovery_keeps_what_somebody_edited_since(project):
    half_apply(project)
    path = project.path_of("INT-REQ-002")
    edited = project.write(path, project.read(path) + "# mine\n").read_bytes()
    untouched = project.path_of("SW-REQ-001")
    project.write(untouched, project.read(untouched) + "# mine\n")
    outcome = project.proof("recover")
    assert (outcome.code, project.contents()[path]) == (0, edited)
    assert (f"Left {path}" in outcome.out, untouched in outcome.out) == (True, False)


def test_the_next_command_names_what_it_could_not_put_back(project):
    half_apply(project)
    path = project.path_of("INT-REQ-002")
    project.write(path, project.read(path) + "# mine\n")
    outcome = project.proof("req", "new", "system")
    assert (outcome.code, f"Left {path}" in outcome.err) == (3, True)
    assert project.proof("req", "new", "system").code == 0


# Verifies: SW-REQ-626
def test_a_committed_journal_is_never_acted_on(project):
    half_apply(project)
    project.commit()
    before = project.contents()
    for arguments in (["recover"], SUPERSEDE):
        outcome = project.proof(*arguments)
        assert (outcome.code, project.contents()) == (3, before)
        assert "git rm -r .proof-edit" in outcome.err
    project.git("rm", "-r", ".proof-edit")
    assert project.proof(*SUPERSEDE).code == 0


@pytest.mark.parametrize(
    "command", ["export out.csv", "graph", "trace matrix", "interface icd", "req list"]
)
def test_nothing_shows_a_half_edited_project(project, command):
    half_apply(project)
    outcome = project.proof(*command.split())
    assert (outcome.code, outcome.out, "proof recover" in outcome.err) == (3, "", True)


def test_the_specs_may_be_a_mount_of_their_own(project, monkeypatch):
    rename = os.replace

    def within_one_mount(source, target):
        if ("/specs/" in str(source)) != ("/specs/" in str(target)):
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
        rename(source, target)

    monkeypatch.setattr(os, "replace", within_one_mount)
    old = state(project)
    for step in count(1):
        status = run_until(project, SUPERSEDE, step, kill)
        assert project.proof("recover").code == 0
        if status is None or state(project) != old:
            break
    assert state(project).keys() == old.keys()
    assert "superseded" in project.read(project.path_of("INT-REQ-002"))
    assert project.messages("retired_cleanup") == []


def test_an_edit_never_makes_a_file_too_large_to_read(project):
    path = project.path_of("SW-REQ-001")
    project.write(path, (project.read(path) + "# ").ljust(2**20 - 20, "x") + "\n")
    before = project.contents()
    outcome = project.proof("req", "retire", "SW-REQ-001", *SIGNED)
    assert (outcome.code, "limit of 1 MiB" in outcome.err, project.contents()) == (3, True, before)


def test_a_write_that_the_system_cuts_short_changes_nothing(project):
    before = project.contents()
    outcome = project.process(
        *SUPERSEDE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (outcome.code, project.contents()) == (3, before)
    assert "nothing was changed" in outcome.err


# Verifies: SW-REQ-008
def test_of_two_writers_at_once_the_second_sees_the_first(project):
    command = [sys.executable, "-m", "proofaudit", "req", "supersede", *SIGNED]
    writers = [
        subprocess.Popen(
            [*command, old, "--replacement", new],
            cwd=project.root,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        for old, new in [("INT-REQ-001", "INT-REQ-002"), ("INT-REQ-002", "INT-REQ-001")]
    ]
    assert sorted(writer.wait() for writer in writers) == [0, 3]


@pytest.mark.parametrize(("target", "code"), [("project/kept.yaml", 0), ("outside.yaml", 3)])
def test_a_symlink_is_kept_and_never_written_through_to_the_outside(
    project, tmp_path, target, code
):
    link = project.root / project.path_of("INT-REQ-002")
    link.symlink_to(link.rename(tmp_path / target))
    assert project.proof(*SUPERSEDE).code == code
    assert link.is_symlink()
    assert ("superseded" in link.read_text()) == (code == 0)


@pytest.mark.parametrize(
    ("journal", "cause"),
    [
        ("{", "is damaged"),
        ('{"format_version": 2}', "newer proofaudit"),
        (
            '{"format_version": 1, "folders": [], '
            '"files": [{"path": "../x", "existed": true, "new": null}]}',
            "outside the project",
        ),
    ],
)
def test_a_journal_that_cannot_be_trusted_is_refused(project, journal, cause):
    project.write(".proof-edit/journal.json", journal)
    before = project.contents()
    outcome = project.proof(*SUPERSEDE)
    assert (outcome.code, project.contents()) == (3, before)
    assert cause in outcome.err
