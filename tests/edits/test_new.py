import re

import pytest
from ruamel.yaml import YAML

import proofaudit


def new_id(tree, *arguments):
    outcome = tree.proof("req", "new", *arguments)
    assert outcome.code == 0, outcome.err
    return outcome.out.split()[1]


# Verifies: SYS-REQ-003
def test_from_nothing_to_a_valid_project(tmp_path, proof):
    assert proof("init", "fresh", cwd=tmp_path).code == 0
    root = tmp_path / "fresh"
    assert proof("init", cwd=root).code == 3
    proof("req", "new", "stakeholder", "--description", "no: really", cwd=root)
    proof("req", "new", "--satisfies", "STK-REQ-001", cwd=root)
    proof("req", "new", "--callee", "user", "--signature", "GET /a", cwd=root)
    project = proofaudit.load(root)
    assert list(project.requirements) == ["INT-REQ-001", "STK-REQ-001", "SYS-REQ-001"]
    assert project.requirements["STK-REQ-001"].description == "no: really"
    assert project.parents("SYS-REQ-001") == ["STK-REQ-001"]
    assert proof("validate", cwd=root).code == 0


@pytest.mark.parametrize("text", ["It shows:", "Null", "Two\nlines", "Two\nlines\n"])
def test_a_description_is_kept_as_it_was_given(tree, text):
    path = tree.path_of(new_id(tree, "system", "--description", text))
    assert YAML(typ="safe", pure=True).load(tree.read(path))["description"] == text


# Verifies: SW-REQ-009
def test_never_hands_out_an_id_that_was_once_used(tree):
    tree.req("SYS-REQ-001")
    tree.commit()
    tree.git("switch", "--quiet", "--create", "other")
    deleted = tree.req("SYS-REQ-007")
    tree.commit()
    deleted.unlink()
    tree.commit()
    tree.git("switch", "--quiet", "main")
    assert new_id(tree, "system") == "SYS-REQ-008"
    (tree.root / tree.path_of("SYS-REQ-008")).unlink()
    assert new_id(tree, "SYS-REQ") == "SYS-REQ-009"
    tree.req("SW-REQ-001", "SYS-REQ-020")
    tree.write(tree.path_of("SW-REQ-002"), "id: [")
    assert new_id(tree, "--spec", "specs/system") == "SYS-REQ-021"
    assert new_id(tree, "software") == "SW-REQ-003"


def test_opens_the_first_format_of_last_ids(tree):
    tree.write("proof/last-ids.yaml", "format_version: 1\nlast:\n    SYS-REQ: SYS-REQ-041\n")
    assert new_id(tree, "system") == "SYS-REQ-042"


def test_follows_the_pattern(tree):
    tree.configure('id_format: {pattern: "{prefix}-{date:YYMMDD}-{rand:4}"}')
    assert re.fullmatch(r"INT-REQ-\d{6}-[0-9A-Z]{4}", new_id(tree, "interface"))


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("{prefix}-{uuid}", "unknown field"),
        ("../{seq}", "unusable id"),
        ("{prefix}-001", "no unused id"),
    ],
)
def test_refuses_a_pattern_that_cannot_work(tree, pattern, cause):
    tree.req("SYS-REQ-001")
    tree.configure(f'id_format: {{pattern: "{pattern}"}}')
    outcome = tree.proof("req", "new", "system")
    assert outcome.code == 3
    assert "proof.yaml:8" in outcome.err
    assert cause in outcome.err
