"""Git's word for a file's content is taken only where it is true: a stale id is a false pass."""

import os
import shutil
import time

import pytest

from proofaudit.model.errors import InputError
from proofaudit.readers.git.index import Index
from proofaudit.readers.git.repository import Git
from proofaudit.readers.git.workspace import Workspace
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.content_id import ContentId
from proofaudit.readers.markers.scan import read_markers

AUDIT = ("audit", "--format", "json")
CODE = "# Implements: SW-REQ-001\ndef run(): ...\n"
OTHER = CODE.replace("001", "002")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOF_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def age_index(tree, seconds=5):
    """As if git had looked at the files some time after they were written."""
    later = time.time() + seconds
    os.utime(tree.root / ".git/index", (later, later))


@pytest.fixture
def warm(tree):
    tree.req("SW-REQ-001")
    tree.write("app.py", CODE)
    tree.commit()
    age_index(tree)
    assert "SW-REQ-002" not in tree.proof(*AUDIT).out
    return tree


def vouched(tree, folder="."):
    return Index(Git.open(tree.root / folder)).vouched(["app.py"])


def edit_unseen(tree):
    """Keeps the file's size, its inode and its time of modification."""
    before = (tree.root / "app.py").stat()
    while (tree.root / "app.py").stat().st_ctime_ns == before.st_ctime_ns:
        tree.write("app.py", OTHER)
        os.utime(tree.root / "app.py", ns=(before.st_atime_ns, before.st_mtime_ns))


def assert_sees_the_edit(tree):
    age_index(tree)
    index = (tree.root / ".git/index").read_bytes()
    outcome = tree.proof(*AUDIT)
    assert "SW-REQ-002" in outcome.out
    assert outcome == tree.proof(*AUDIT, "--no-cache")
    assert (tree.root / ".git/index").read_bytes() == index


# Verifies: SW-REQ-830
def test_an_unchanged_file_has_its_blob_id(warm):
    expected = {"app.py": ContentId(warm.git("rev-parse", "HEAD:app.py"), len(CODE))}
    assert vouched(warm) == Workspace(warm.root).content_ids(["app.py"]) == expected
    shutil.rmtree(warm.root / ".git")
    assert Workspace(warm.root).content_ids(["app.py"]) == expected


def test_a_project_in_a_subfolder(warm):
    warm.write("inner/app.py", OTHER)
    warm.commit()
    age_index(warm)
    assert vouched(warm, "inner") == {"app.py": ContentId.of(OTHER.encode())}


def test_a_file_as_young_as_the_index_is_read(warm):
    stamp = (warm.root / "app.py").stat().st_ctime_ns
    os.utime(warm.root / ".git/index", ns=(stamp, stamp))
    assert vouched(warm) == {}


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_a_file_that_git_was_told_to_overlook(warm, flag):
    warm.git("update-index", flag, "app.py")
    age_index(warm)
    assert vouched(warm) == {}
    edit_unseen(warm)
    assert_sees_the_edit(warm)


@pytest.mark.parametrize(
    "setting", ["trustctime=false", "checkStat=minimal", "ignoreStat=true", "splitIndex=true"]
)
def test_settings_that_make_git_look_less(warm, setting):
    warm.git("config", *f"core.{setting}".split("="))
    warm.git("rm", "--cached", "app.py")
    warm.git("add", "app.py")
    age_index(warm)
    edit_unseen(warm)
    warm.git("status")
    assert_sees_the_edit(warm)


def test_a_file_monitor_is_neither_run_nor_believed(warm, tmp_path):
    hook = tmp_path / "monitor"
    hook.write_text(f"#!/bin/sh\ntouch {tmp_path}/ran\nprintf 'token\\0'\n")
    hook.chmod(0o755)
    warm.git("config", "core.fsmonitor", str(hook))
    warm.git("update-index", "--fsmonitor")
    warm.git("status")
    (tmp_path / "ran").unlink()
    edit_unseen(warm)
    assert_sees_the_edit(warm)
    assert not (tmp_path / "ran").exists()


def test_a_filter_is_neither_run_nor_believed(warm, tmp_path):
    warm.git("config", "filter.swap.clean", f"touch {tmp_path}/ran; sed s/002/001/")
    warm.write(".gitattributes", "app.py filter=swap\n")
    warm.write("app.py", OTHER)
    warm.commit()
    assert warm.git("show", "HEAD:app.py") == CODE.strip()
    (tmp_path / "ran").unlink()
    assert_sees_the_edit(warm)
    warm.write("app.py", OTHER)
    assert_sees_the_edit(warm)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("attribute", ["ident", "working-tree-encoding=latin1"])
def test_other_conversions(warm, attribute):
    warm.write(".gitattributes", f"app.py {attribute}\n")
    assert vouched(warm) == {}


def test_converted_line_ends_are_not_taken_for_the_blob(warm):
    warm.write("app.py", CODE.replace("\n", "\r\n").encode())
    warm.git("-c", "core.autocrlf=true", "add", "app.py")
    age_index(warm)
    assert vouched(warm)["app.py"].blob == ContentId.of(CODE.encode()).blob
    assert vouched(warm)["app.py"] != ContentId.of(CODE.encode())
    assert warm.proof(*AUDIT) == warm.proof(*AUDIT, "--no-cache") == warm.proof(*AUDIT)


def test_a_link_has_the_id_of_what_it_leads_to(warm):
    (warm.root / "link.py").symlink_to("app.py")
    warm.commit()
    age_index(warm)
    warm.write("app.py", OTHER)
    assert Workspace(warm.root).content_ids(["link.py"])["link.py"] == ContentId.of(OTHER.encode())


def test_what_is_only_staged_or_meant_to_be(warm):
    warm.git("rm", "--cached", "app.py")
    warm.write("app.py", OTHER)
    warm.git("add", "--intent-to-add", "app.py")
    assert_sees_the_edit(warm)
    blob = warm.git("rev-parse", "HEAD:app.py")
    warm.git("update-index", "--cacheinfo", f"100644,{blob},app.py")
    assert_sees_the_edit(warm)


@pytest.mark.parametrize("change", ["edit", "delete", "add", "relink"])
def test_whether_a_checkout_is_as_at_a_commit(warm, change):
    (warm.root / "link.py").symlink_to("app.py")
    commit = warm.commit()
    warm.write("untracked.py", CODE)
    assert Workspace(warm.root).is_as_at(commit)
    if change == "edit":
        edit_unseen(warm)
    elif change == "delete":
        (warm.root / "app.py").unlink()
    elif change == "add":
        warm.git("add", "untracked.py")
    else:
        (warm.root / "link.py").unlink()
        (warm.root / "link.py").symlink_to("untracked.py")
    assert not Workspace(warm.root).is_as_at(commit)


def test_a_file_that_is_gone(warm):
    (warm.root / "app.py").unlink()
    assert isinstance(Workspace(warm.root).content_ids(["app.py"])["app.py"], InputError)


def test_a_file_that_changes_after_it_was_named_spoils_no_entry(tmp_path):
    cache, groups = Cache.of(tmp_path), [(read_markers, {"app.py": ContentId.of(CODE.encode())})]
    for text, identifier in ((OTHER, "SW-REQ-002"), (CODE, "SW-REQ-001")):
        [found] = cache.attempt_by_id(groups, {"app.py": text.encode()}.__getitem__, "Reading")
        assert found.markers[0].id == identifier
    assert cache.attempt_by_id(groups, {}.__getitem__, "Reading") == [found]


# Verifies: SW-REQ-831
def test_the_cache_serves_another_checkout_and_the_base(warm, make_tree, cache):
    clone = make_tree("elsewhere")
    shutil.rmtree(clone.root)
    warm.git("clone", "--quiet", ".", str(clone.root))
    expected = clone.proof(*AUDIT, "--no-cache")
    [database] = cache.iterdir()
    before = database.read_bytes()
    assert clone.proof(*AUDIT) == expected
    assert clone.proof(*AUDIT, "--since", "HEAD").code == 0
    assert (list(cache.iterdir()), database.read_bytes()) == ([database], before)
