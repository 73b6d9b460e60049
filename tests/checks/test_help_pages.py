"""Each built-in check has a whole help page, and its examples behave as they say."""

import pytest

from proofaudit.engine.discovery import discover
from proofaudit.engine.qualify.trials import sections

CHECKS = {
    name: c for name, c in discover().checks.items() if c.run.__module__.startswith("proofaudit.")
}
HEADINGS = [
    "Why it matters",
    "Failing example",
    "Passing example",
    "How to fix",
    "What it does not check",
]


def run(check_id, tree):
    return tree.check(check_id, *["--since=HEAD"] * CHECKS[check_id].needs_base)


@pytest.mark.parametrize("check_id", CHECKS)
def test_page_has_every_heading(check_id, proof):
    assert [heading for heading in sections(CHECKS[check_id]) if heading in HEADINGS] == HEADINGS
    assert CHECKS[check_id].help in proof("help", check_id).out


# Verifies: SW-REQ-003
@pytest.mark.parametrize("check_id", CHECKS)
def test_failing_example_fails_and_says_what_to_do(check_id, tree):
    tree.follow(sections(CHECKS[check_id])["Failing example"])
    result = run(check_id, tree)
    assert result["status"] == "failed", result["summary"]
    assert all(finding["fix"] and finding["locations"] for finding in result["findings"])


@pytest.mark.parametrize("check_id", CHECKS)
def test_passing_example_passes(check_id, tree):
    tree.follow(sections(CHECKS[check_id])["Passing example"])
    result = run(check_id, tree)
    assert result["status"] == "passed", result
    assert tree.messages("validate_passes") == []
