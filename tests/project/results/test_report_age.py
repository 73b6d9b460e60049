"""Reports that verify nothing: those that are absent, empty, cut short or too old."""

import os
import time
from datetime import UTC, datetime

import pytest

DAY = 24 * 3600
NOW = time.time()
CODE = "# Implements: SW-REQ-1\ndef hold():\n    return True\n"


def date(tree, days_ago, *paths):
    for path in paths or tree.contents():
        os.utime(tree.root / path, (NOW - days_ago * DAY,) * 2)


def report(tree, days_ago):
    stamp = datetime.fromtimestamp(NOW - days_ago * DAY, UTC).isoformat()
    case = '<testcase classname="test_brake" name="test_hold"/>'
    tree.write("r.xml", f'<testsuite timestamp="{stamp}">{case}</testsuite>')
    date(tree, days_ago, "r.xml")


@pytest.fixture
def commit(tree, monkeypatch):
    def days_ago(days):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(NOW - days * DAY)} +0000")
        tree.commit()

    return days_ago


@pytest.fixture
def tested(tree, commit):
    """Committed nine days ago, and tested five days ago."""
    tree.req("SW-REQ-1")
    tree.write("brake.py", CODE)
    tree.write("test_brake.py", "# Verifies: SW-REQ-1\ndef test_hold(): ...\n")
    tree.write(".gitignore", "r.xml")
    date(tree, 9)
    commit(9)
    report(tree, 5)
    return tree


def findings(tree):
    return [x["message"] for x in tree.check("tests_pass", "--test-report=r.xml")["findings"]]


def too_old(path):
    return [f"r.xml is older than {path}, so it does not verify SW-REQ-1"]


# Verifies: SW-REQ-602
@pytest.mark.parametrize("path", ["brake.py", "test_brake.py"])
@pytest.mark.parametrize("then", ["nothing", "commit", "fresh checkout", "no git"])
def test_a_change_after_the_run_voids_its_pass(tested, commit, path, then):
    tested.write(path, tested.read(path) + "x = 1\n")
    if then in ("commit", "fresh checkout"):
        commit(2)
    if then == "fresh checkout":
        date(tested, 0)
    if then == "no git":
        (tested.root / ".git").rename(tested.root.with_name("git"))
    assert findings(tested) == too_old(path)
    assert (
        "no_result" in tested.proof("trace", "matrix", "--test-report=r.xml", "--format=json").out
    )
    tested.configure("checks: {test_results: {check_age: false}}")
    assert findings(tested) == []


@pytest.mark.parametrize("has_git", [True, False])
def test_a_fresh_checkout_of_the_same_commit_keeps_its_report(tested, has_git):
    date(tested, 0)
    date(tested, 5, "r.xml")
    if not has_git:
        (tested.root / ".git").rename(tested.root.with_name("git"))
    assert findings(tested) == []


def test_comments_line_ends_and_other_files_age_nothing(tested, commit):
    tested.write("brake.py", f"# Holds.\n{CODE}".replace("\n", "\r\n").encode())
    tested.write("lamp.py", "x = 1")
    assert findings(tested) == []
    commit(1)
    assert findings(tested) == []


def test_a_commit_of_what_was_tested_ages_nothing(tested, commit):
    tested.write("brake.py", CODE + "x = 1\n")
    date(tested, 6, "brake.py")
    commit(4)
    assert findings(tested) == []


def test_a_committed_report_is_as_old_as_its_commit(tested, commit):
    tested.write(".gitignore", "")
    tested.write("brake.py", CODE + "x = 1\n")
    commit(4.99)
    date(tested, 0)
    assert findings(tested) == []
    tested.write("brake.py", CODE + "x = 2\n")
    commit(4.98)
    assert findings(tested) == too_old("brake.py")


def test_a_switch_to_an_older_branch_voids_a_report_that_was_made_here(tested, commit):
    tested.write("brake.py", CODE + "x = 1\n")
    commit(8)
    report(tested, 0)
    os.utime(tested.root / "r.xml")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 60} +0000")
        tested.git("switch", "--detach", "HEAD~")
    os.utime(tested.root / "brake.py", (time.time() + 60,) * 2)
    assert findings(tested) == too_old("brake.py")


def test_a_current_report_makes_up_for_an_old_one(tested):
    tested.write("brake.py", CODE + "x = 1\n")
    tested.write(
        "new.xml", '<testsuite><testcase classname="test_brake" name="test_hold"/></testsuite>'
    )
    assert tested.messages("tests_pass", "--test-report=*.xml") == []


# Verifies: SW-REQ-601
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "there is no test report at r.xml"),
        ('<testsuite tests="0"/>', "r.xml shows that no test ran"),
        ('{"Action":"run","Package":"m","Test":"TestA"}', "it ends before TestA does"),
        ('{"Action":"start","Package":"m"}', "it ends before m does"),
    ],
)
def test_a_report_that_shows_nothing_leaves_the_audit_incomplete(tested, content, cause):
    tested.configure("checks: {test_results: {report_path: r.xml}}")
    (tested.root / "r.xml").unlink()
    if content:
        tested.write("r.xml", content)
    done = tested.proof("audit", "--check", "tests_pass")
    assert done.code == 3
    assert cause in done.out


def test_an_empty_report_beside_a_full_one_is_no_fault(tested):
    tested.write("outer.xml", '<testsuite tests="0"/>')
    assert tested.messages("tests_pass", "--test-report=r.xml", "--test-report=outer.xml") == []


def later(tree, monkeypatch, *commands):
    """Runs git a minute after a report that was made here and now."""
    report(tree, 0)
    os.utime(tree.root / "r.xml")
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 60} +0000")
    for command in commands:
        tree.git(*command.split())
    os.utime(tree.root / "brake.py", (time.time() + 60,) * 2)


# Verifies: SW-REQ-840
@pytest.mark.parametrize("commands", [["stash"], ["commit -am Mend", "reset --hard HEAD~"]])
def test_an_edit_that_was_tested_and_put_aside_voids_the_pass(tested, monkeypatch, commands):
    tested.write("brake.py", CODE + "x = 1\n")
    later(tested, monkeypatch, *commands)
    assert findings(tested) == too_old("brake.py")


def test_a_visit_to_another_branch_ages_nothing(tested, commit, monkeypatch):
    tested.write("brake.py", CODE + "x = 1\n")
    commit(8)
    later(tested, monkeypatch, "switch --detach HEAD~", "switch main")
    assert findings(tested) == []


def test_a_file_that_is_moved_in_with_its_old_time_is_new(tested):
    tested.write("backup", CODE + "x = 1\n")
    date(tested, 9, "backup")
    report(tested, 0)
    os.utime(tested.root / "r.xml")
    time.sleep(1.1)  # A file's time of change cannot be set.
    (tested.root / "backup").replace(tested.root / "brake.py")
    assert findings(tested) == too_old("brake.py")


@pytest.mark.parametrize("is_committed", [False, True])
@pytest.mark.parametrize("path", ["brake.py", "lamp.py"])
def test_a_merge_after_the_run_brings_changes_from_before_it(
    tested, commit, monkeypatch, path, is_committed
):
    tested.git("switch", "--create", "change")
    tested.write(path, CODE.replace("Implements", "Implements" * (path == "brake.py")) + "x = 1\n")
    commit(7)
    tested.git("switch", "main")
    tested.write("horn.py", "x = 1\n")
    if is_committed:
        tested.git("add", "--force", "r.xml")
    commit(5 if is_committed else 6)
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(NOW - DAY)} +0000")
    tested.git("merge", "--no-edit", "change")
    date(tested, 0)
    assert findings(tested) == (too_old(path) if path == "brake.py" else [])


def test_to_enable_the_check_is_to_ask_for_a_report(tested):
    assert tested.proof("audit").code == 0
    tested.configure("checks: {tests_pass: {enabled: true}}")
    done = tested.proof("audit")
    assert (done.code, "no test report is named" in done.out) == (3, True)
    assert tested.proof("audit", "--test-report=r.xml").code == 0
