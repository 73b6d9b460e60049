"""An audit shows causes, and ends with steps that work."""

import json
import re
import shlex

import pytest

from proofaudit.reports.text.wrapping import wrapped

ORIGINS = """
from proofaudit.api import *

@check(stage=Stage.SPEC, severity=Severity.WARNING)
def chained(project):
    "Findings that name each other."
    for key, origins in {rows}:
        yield Finding(f"fault {{key}}", key=key, follows_from=tuple(map(Origin, origins)))
"""


@pytest.fixture
def gaps(tree):
    """One gap in the code under two parents, and seven items that are overdue."""
    tree.req("STK-REQ-001", stakeholder={"acceptance_criteria": [{"id": "A", "text": "It works."}]})
    tree.req("SYS-REQ-001", "STK-REQ-001")
    tree.req("SW-REQ-001", "SYS-REQ-001")
    for number in range(2, 9):
        tree.req(f"SW-REQ-00{number}", "SYS-REQ-001", review_date="2001-01-01")
    done = ", ".join(f"SW-REQ-00{number}" for number in range(2, 9))
    tree.write("a.py", f"# Implements: {done}\ndef run(): ...\n")
    tree.write("test_a.py", f"# Verifies: SW-REQ-001, {done}\ndef test_run(): ...\n")
    return tree


def audit(tree, *arguments):
    return tree.proof("audit", "--format", "json", *arguments).json("audit")


def findings(report):
    return {f["fingerprint"]: f for check in report["checks"] for f in check["findings"]}


# Verifies: SW-REQ-812
def test_a_gap_is_told_once_and_a_shared_fact_is_one_entry(gaps):
    out = gaps.proof("audit").out
    assert "SW-REQ-001 is not implemented (and 2 above it)" in out
    assert "SYS-REQ-001 is not" not in out
    assert "warning: 7 items are overdue for review: SW-REQ-002, SW-REQ-003" in out
    assert re.search(r"^✓ \d+ other checks passed and \d+ do not apply; see --verbose$", out, re.M)
    assert "0 errors, 10 warnings" in out


# Verifies: SW-REQ-810
def test_json_keeps_every_finding_and_names_its_cause(gaps):
    report = audit(gaps)
    by_key = {f["key"]: f for f in findings(report).values()}
    leaf, middle, top = (by_key[f"{x}-REQ-001:implemented"] for x in ("SW", "SYS", "STK"))
    assert (top["follows"], middle["follows"]) == ([middle["fingerprint"]], [leaf["fingerprint"]])
    assert top["cause"] == middle["cause"] == leaf["cause"]
    told = [name for x in report["causes"] for name in x["findings"] + x["followers"]]
    assert sorted(told) == sorted(findings(report))


@pytest.mark.parametrize("form", ["markdown", "github", "sarif", "gitlab", "junit", "table"])
def test_other_formats_keep_the_followers_and_name_the_cause(gaps, form):
    out = gaps.proof("audit", "--format", form, "--verbose").out.replace("\\-", "-")
    assert "STK-REQ-001 is not implemented" in out
    assert len(re.findall("[Cc]ause: SW-REQ-001 is not implemented", out)) >= 2
    assert len(re.findall("[Cc]ause: 7 items are overdue", out)) >= 7


# Verifies: SW-REQ-811, SW-REQ-815
@pytest.mark.parametrize("elsewhere", [False, True])
def test_the_first_step_can_be_pasted_and_clears_what_it_says(gaps, proof, tmp_path, elsewhere):
    before = audit(gaps)
    assert [len(step["clears"]) for step in before["steps"]] == [7, 3]
    cwd = tmp_path if elsewhere else gaps.root
    command = re.search("run: proof (.*)", proof("-C", gaps.root, "audit", cwd=cwd).out)[1]
    assert proof(*shlex.split(command), cwd=cwd).code == 0
    cleared = findings(before).keys() - findings(audit(gaps)).keys()
    assert cleared == set(before["steps"][0]["clears"])


def test_a_step_leaves_out_what_is_waived(gaps):
    signed = ("--by", "tests", "--reason", "It waits for the release.", "--expires", "2999-01-01")
    assert gaps.proof("waive", "review_dates_current", "--scope", "SW-REQ-008", *signed).code == 0
    command = audit(gaps)["steps"][0]["arguments"]
    assert command[5:] == [f"SW-REQ-00{number}" for number in range(2, 8)]


def test_errors_and_blind_spots_are_never_folded(gaps):
    report = "  test_results: {report_path: absent.xml}"
    gaps.configure(f"checks:\n  coverage_met: {{severity: error}}\n{report}")
    [unseen] = [f for f in findings(audit(gaps)).values() if f["blind_spot"]]
    out = gaps.proof("audit").out
    assert all(f"error: {x}-REQ-001 is not implemented" in out for x in ("SW", "SYS", "STK"))
    assert unseen["message"] in out


def test_a_long_audit_is_cut_to_a_screen_and_says_how_much_is_left(gaps):
    for number in range(1, 25):
        gaps.contract(f"INT-REQ-{number:03}", signature=f"GET /part{number // 2}")
    out = gaps.proof("audit").out
    assert len(wrapped(out, 100).splitlines()) <= 40
    rest = re.search(r"and (\d+) more: proof audit --check interface_contract_duplicates", out)
    assert out.count(" shared by ") + int(rest[1]) == 11


def test_a_check_that_is_switched_off_keeps_its_line(gaps):
    gaps.configure("checks:\n  coverage_met: {enabled: false}")
    assert "coverage_met  skipped: disabled in proof.yaml" in gaps.proof("audit").out


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        ([("a", ""), ("b", "a"), ("c", "b")], "a"),
        ([("a", "b"), ("b", "a")], "ab"),
        ([("a", "a")], "a"),
        ([("a", ""), ("b", "az")], "ab"),
    ],
    ids=["chain", "circle", "itself", "absent origin"],
)
def test_a_finding_folds_only_under_what_is_there(tree, rows, shown):
    tree.req("STK-REQ-001")
    tree.write("chained.py", ORIGINS.format(rows=json.dumps(rows)))
    tree.configure("plugins: [chained.py]")
    out = tree.proof("audit", "--local-plugins").out
    assert "".join(re.findall(r"warning: fault (\w)", out)) == shown


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [([], "give ids"), (["SW-REQ-002", "--overdue"], "give ids"), (["SW-REQ-099"], "SW-REQ-099")],
)
def test_reschedule_refuses_and_writes_nothing(gaps, arguments, complaint):
    before = gaps.contents()
    outcome = gaps.proof("req", "reschedule", "--days", "1", *arguments)
    assert (outcome.code, gaps.contents()) == (3, before)
    assert complaint in outcome.err


def test_reschedule_says_when_it_makes_an_approval_stale(gaps):
    gaps.proof("req", "approve", "SW-REQ-002", "--by", "tests", "--reason", "It was agreed.")
    outcome = gaps.proof("req", "reschedule", "--days", "1", "--overdue")
    assert "approved or reviewed in SW-REQ-002, so" in outcome.err
    assert len(gaps.messages("approvals_current")) == 1
