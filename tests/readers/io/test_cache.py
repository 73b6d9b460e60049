"""The cache never changes a result."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

AUDIT = ("audit", "--format", "json")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOF_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def warm(tree, cache):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    tree.write("app.py", "# Implements: INT-REQ-001\ndef run(): ...\n")
    tree.write("docs/notes.md", "`run` is at app.py:2.\n")
    tree.commit()
    tree.proof(*AUDIT)
    return tree


def assert_same_as_uncached(tree):
    outcome = tree.proof(*AUDIT)
    assert outcome == tree.proof(*AUDIT, "--no-cache") == tree.proof(*AUDIT)
    return outcome.out


def test_no_cache_leaves_none(tree, cache):
    tree.req("SYS-REQ-001")
    tree.proof(*AUDIT, "--no-cache")
    assert not cache.exists()


# Verifies: SW-REQ-013, SYS-REQ-012
@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("specs/interface/requirements/INT-REQ-002.req.yaml", "auth", "mail"),
        ("app.py", "001", "003"),
        ("docs/notes.md", ":2", ":9"),
    ],
)
def test_an_edit_that_keeps_size_and_time_stamp(warm, path, old, new):
    before = assert_same_as_uncached(warm)
    stamp = (warm.root / path).stat()
    warm.write(path, warm.read(path).replace(old, new))
    os.utime(warm.root / path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert assert_same_as_uncached(warm) != before


def test_a_changed_option(warm):
    warm.configure("checks: {quality_clean: {require_rationale: true}}")
    assert "has no rationale" in assert_same_as_uncached(warm)


@pytest.mark.parametrize("seed", range(6))
def test_a_corrupt_database(warm, cache, seed):
    [database] = cache.iterdir()
    content, generator = bytearray(database.read_bytes()), random.Random(seed)
    used = [index for index, byte in enumerate(content) if byte]
    for index in generator.sample(used, 4**seed):
        content[index] = generator.randrange(256)
    database.write_bytes(content[: len(content) // 2] if seed == 0 else content)
    assert_same_as_uncached(warm)


def test_a_wrong_value_that_is_still_json(warm, cache):
    [database] = cache.iterdir()
    with closing(sqlite3.connect(database)) as connection:
        connection.execute(
            "UPDATE entries SET value = CAST(replace(value, 'approved', 'rejected') AS BLOB)"
        )
        connection.commit()
    assert "shared by" in assert_same_as_uncached(warm)


def test_a_cache_that_cannot_be_written(warm, cache):
    shutil.rmtree(cache)
    cache.write_text("a file in the folder's place")
    assert_same_as_uncached(warm)


def test_an_upgrade(warm, package_copy):
    environment = {"PYTHONPATH": str(package_copy.parent)}
    assert warm.process("validate", env=environment).code == 0
    reader = package_copy / "readers/specs/requirement_file.py"
    reader.write_text(
        reader.read_text("utf-8").replace("sorted(faults)", "[(1, 'a new rule')]"), "utf-8"
    )
    assert "a new rule" in warm.process("validate", env=environment).out


# Verifies: SW-REQ-013
def test_two_cold_runs_at_once_on_every_core(tree, cache):
    for number in range(150):
        tree.contract(f"INT-REQ-{number}", signature=f"Call{number // 2}", rationale="word " * 1000)
    command = [
        sys.executable,
        "-m",
        "proofaudit",
        "audit",
        "--check",
        "interface_contract_duplicates",
    ]
    runs = [subprocess.Popen(command, cwd=tree.root, stdout=subprocess.PIPE) for _ in range(2)]
    outputs = {run.communicate()[0].decode() for run in runs}
    assert outputs == {tree.process(*command[3:], "--no-cache").out, tree.process(*command[3:]).out}
    assert len(outputs) == 1
    assert "75 duplicate" in outputs.pop()


def test_a_warm_audit_loads_no_heavy_library(warm):
    warm.process(*AUDIT)
    log = warm.process(*AUDIT, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "msgspec" in loaded
    assert not loaded & {"bs4", "jinja2", "jsonschema", "networkx", "tree_sitter"}


def test_a_new_installation_of_the_same_code_shares_the_cache(warm, cache, package_copy):
    warm.process(*AUDIT)
    before = sorted(cache.iterdir())
    assert warm.process(*AUDIT, env={"PYTHONPATH": str(package_copy.parent)}).out
    assert sorted(cache.iterdir()) == before
