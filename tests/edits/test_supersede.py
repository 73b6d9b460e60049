import difflib
import re

import pytest

import proofaudit
from proofaudit.edits import lifecycle
from proofaudit.edits.files.plan import Plan

SIGNED = ("--reason", "Same call.", "--by", "reviewer")
RECORD = """\
lifecycle:
  deprecated_by: INT-REQ-001
  deprecated_at: "NOW"
  retired_by: INT-REQ-001
  retired_at: "NOW"
  superseded_by: INT-REQ-001
  change_history:
  - date: "NOW"
    from: approved
    to: deprecated
    reason: Same call.
    changed_by: reviewer
  - date: "NOW"
    from: deprecated
    to: superseded
    reason: Same call. (replaced by INT-REQ-001)
    changed_by: reviewer
"""
TWIN = """\
# Keep this.
id: INT-REQ-002
status:   'Approved'   # and this
tags:
- café
interface:
  callee:  "user"
"""


@pytest.fixture
def twins(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    return tree


def supersede(tree, *more, old="INT-REQ-002", new="INT-REQ-001"):
    return tree.proof("req", "supersede", old, "--replacement", new, *SIGNED, *more)


def data(tree, identifier):
    return proofaudit.load(tree.root).requirements[identifier].data


# Verifies: SW-REQ-006, SW-REQ-007, SYS-REQ-003
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_writes_the_record_and_no_other_byte(twins, encoding, newline):
    file = twins.write(twins.path_of("INT-REQ-002"), TWIN.replace("\n", newline).encode(encoding))
    file.chmod(0o640)
    before = twins.contents()
    assert supersede(twins).code == 0
    [now] = set(re.findall(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", file.read_text(encoding)))
    expected = TWIN.replace("'Approved'", "'superseded'") + RECORD.replace("NOW", now)
    assert twins.contents() == before | {
        twins.path_of("INT-REQ-002"): expected.replace("\n", newline).encode(encoding)
    }
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_dry_run_and_a_second_call_change_nothing(twins):
    before = twins.contents()
    assert "+status: superseded" in supersede(twins, "--dry-run").out
    assert twins.contents() == before
    supersede(twins)
    after = twins.contents()
    again = supersede(twins)
    assert (again.code, twins.contents()) == (0, after)
    assert "already superseded" in again.out


def test_an_earlier_deprecation_keeps_its_date(twins):
    twins.contract(
        "INT-REQ-002", status="deprecated", lifecycle={"deprecated_at": "2020-01-01T00:00:00Z"}
    )
    supersede(twins)
    record = data(twins, "INT-REQ-002")["lifecycle"]
    assert record["deprecated_at"] == "2020-01-01T00:00:00Z"
    assert [(e["from"], e["to"]) for e in record["change_history"]] == [
        ("deprecated", "superseded")
    ]


# Verifies: SW-REQ-006
@pytest.mark.parametrize(
    ("old", "new", "more", "cause"),
    [
        ("INT-REQ-02", "INT-REQ-001", [], "did you mean INT-REQ-002?"),
        ("INT-REQ-002", "NOPE", [], "there is no requirement NOPE"),
        ("INT-REQ-002", "INT-REQ-002", [], "cannot replace itself"),
        ("INT-REQ-002", "INT-REQ-003", [], "its own replacement is INT-REQ-001"),
        ("INT-REQ-003", "INT-REQ-002", [], "already superseded, replaced by INT-REQ-001"),
        ("INT-REQ-004", "INT-REQ-001", [], "is given twice"),
        ("INT-REQ-005", "INT-REQ-001", [], "cannot be read"),
        ("INT-REQ-002", "INT-REQ-001", ["--relink"], "may link to INT-REQ-002"),
        ("INT-REQ-002", "INT-REQ-001", ["--reason", " "], "--reason must not be empty"),
        ("INT-REQ-002", "INT-REQ-001", ["--by", ""], "--by must not be empty"),
    ],
)
def test_refusals_change_nothing(twins, old, new, more, cause):
    twins.req("INT-REQ-003", status="superseded", lifecycle={"superseded_by": "INT-REQ-001"})
    twins.write(twins.path_of("INT-REQ-004"), "id: INT-REQ-004\nstatus: draft\nstatus: draft\n")
    twins.write(twins.path_of("INT-REQ-005"), "id: [")
    before = twins.contents()
    outcome = supersede(twins, *more, old=old, new=new)
    assert (outcome.code, twins.contents()) == (3, before)
    assert cause in outcome.err


# Verifies: SW-REQ-006
def test_relink_in_a_later_call_drops_self_links_and_repeats(twins):
    twins.req("INT-REQ-001", "INT-REQ-002", parent="INT-REQ-002")
    twins.req("SW-REQ-001", "INT-REQ-002", "INT-REQ-001", parent="INT-REQ-002")
    twins.req("SW-REQ-002", traces={"satisfies": "INT-REQ-002"})
    twins.req("SW-REQ-003", "INT-REQ-002", "INT-REQ-002")
    twins.req("SW-REQ-004", "INT-REQ-002", status="retired")
    twins.req("STK-REQ-001", stakeholder={"acceptance_criteria": {"derived_reqs": ["INT-REQ-002"]}})
    assert "SW-REQ-001.req.yaml:4: SW-REQ-001 parent" in supersede(twins).out
    dropped = supersede(twins, "--relink").out.split("Dropped, as links to itself:")[1]
    assert re.findall(r": (\S+)", dropped) == ["INT-REQ-001", "INT-REQ-001"]
    links = {r.id: [link.target for link in r.links] for r in proofaudit.load(twins.root).live}
    assert links == {
        "INT-REQ-001": [],
        "STK-REQ-001": ["INT-REQ-001"],
        "SW-REQ-001": ["INT-REQ-001", "INT-REQ-001"],
        "SW-REQ-002": ["INT-REQ-001"],
        "SW-REQ-003": ["INT-REQ-001"],
    }
    assert data(twins, "SW-REQ-004")["traces"]["satisfies"] == ["INT-REQ-002"]


def test_a_supersession_with_no_replacement_can_be_completed(twins):
    twins.contract("INT-REQ-002", status="superseded")
    assert supersede(twins).code == 0
    assert data(twins, "INT-REQ-002")["lifecycle"]["superseded_by"] == "INT-REQ-001"


def test_a_chain_is_described_as_it_was_recorded(twins):
    twins.req("INT-REQ-003", status="superseded", lifecycle={"superseded_by": "INT-REQ-002"})
    supersede(twins)
    out = supersede(twins, old="INT-REQ-003").out
    assert "already superseded by INT-REQ-002, which leads to INT-REQ-001" in out


def test_relink_refuses_to_make_a_cycle(twins):
    twins.req("SW-REQ-001", "INT-REQ-002")
    twins.req("INT-REQ-001", "SW-REQ-001")
    before = twins.contents()
    outcome = supersede(twins, "--relink")
    assert (outcome.code, twins.contents()) == (3, before)
    assert "INT-REQ-001 → SW-REQ-001 → INT-REQ-001" in outcome.err


@pytest.mark.parametrize(
    "reason", ["a: b # c", "no", "1.10", "two\nlines", "\x1b[0m", "'a\"", "- x", "*a"]
)
def test_any_reason_reads_back(twins, reason):
    supersede(twins, "--reason", reason)
    assert data(twins, "INT-REQ-002")["lifecycle"]["change_history"][0]["reason"] == reason


def test_retire_records_and_lists_what_points_at_it(twins):
    twins.req("SW-REQ-001", "INT-REQ-002")
    assert "SW-REQ-001 traces.satisfies" in twins.proof("req", "retire", "INT-REQ-002", *SIGNED).out
    retired = data(twins, "INT-REQ-002")
    assert retired["status"] == retired["lifecycle"]["change_history"][0]["to"] == "retired"
    assert "already retired" in twins.proof("req", "retire", "INT-REQ-002", *SIGNED).out
    assert supersede(twins).code == 3


@pytest.mark.parametrize("name", ["tyk-pump", "jsonparser"])
def test_superseding_each_real_requirement_changes_only_the_intended_lines(shared, tmp_path, name):
    project = proofaudit.load(shared / "corpus" / name)
    signature = lifecycle.Signature("reviewer", "Same call.")
    keys = r"status|lifecycle|\w+ed_(by|at)|change_history|- date|from|to|reason"
    for index, old in enumerate(project.live):
        plan = Plan(project.root)
        lifecycle.supersede(project, plan, old.id, project.live[index - 1].id, signature)
        [change] = plan.changes
        sides = [content.decode().splitlines(keepends=True) for content in (change.old, change.new)]
        lines = list(difflib.unified_diff(*sides, n=0))[2:]
        added = [line[1:] for line in lines if line[0] == "+"]
        assert [line[1:] for line in lines if line[0] == "-"] == [f"status: {old.status}\n"]
        assert len(added) == (16 if "lifecycle" in old.data else 18)
        assert all(re.match(f" *({keys}):", line) for line in added)
