"""A rewrite whose old side lies in another repository."""

import shutil

import pytest

SIGNED = ("--by", "reviewer", "--reason", "Read both sides.")
OLD = """\
// Implements: SW-REQ-001
function parseLink(text) { return text.trim(); }

// Implements: port#SW-REQ-002
function parseTitle(text) { return text; }
"""


@pytest.fixture
def sides(named_tree):
    legacy = named_tree("legacy", "components: {js: {paths: [lib]}}")
    legacy.write("lib/links.js", OLD)
    legacy.req("SW-REQ-001")
    port = named_tree("port")
    port.write("py/links.py", "# Implements: SW-REQ-001\ndef parse_link(text): ...\n")
    port.req("SW-REQ-001")
    port.req("SW-REQ-002")
    configure(port, "legacy#js")
    return legacy, port


def configure(port, old, more="", cases="null"):
    port.configure(f"""
        components: {{py: {{paths: [py]}}}}
        repositories: {{legacy: {{path: ../legacy}}, {more}}}
        mirrors: {{m: {{old: {old}, new: py, cases: {cases}}}}}
    """)


def states(port):
    rows = port.proof("mirror", "status", "--format=json").json("mirror-status")["rows"]
    return {row["old"]: row["state"] for row in rows}


# Verifies: SW-REQ-798
@pytest.mark.parametrize("old", ["legacy#js", "js"])
def test_the_ledger_reads_the_other_repository_and_keeps_equal_ids_apart(sides, old):
    _, port = sides
    configure(port, old)
    assert states(port) == {
        "lib/links.js:parseLink": "ported",
        "lib/links.js:parseTitle": "unported",
        "SW-REQ-002": "unported",
        "legacy#SW-REQ-001": "unported",
    }
    port.write("py/links.py", "# Implements: legacy#SW-REQ-001\ndef parse_link(text): ...\n")
    assert states(port)["legacy#SW-REQ-001"] == "ported"


def test_drift_leads_to_the_other_repository_and_decisions_stay_here(sides):
    legacy, port = sides
    before = legacy.contents()
    assert port.proof("mirror", "review", "m", "--all", *SIGNED).code == 0
    assert port.proof("mirror", "review", "m", "legacy#SW-REQ-001", "--dropped", *SIGNED).code == 0
    assert legacy.contents() == before
    legacy.write("lib/links.js", OLD.replace("trim", "trimEnd"))
    [finding] = port.check("mirror_current")["findings"]
    assert {"path": "../legacy/lib/links.js", "line": 2} in finding["locations"]


def test_the_old_sides_markers_do_not_count_for_coverage(sides):
    _, port = sides
    keys = [finding["key"] for finding in port.check("coverage_met")["findings"]]
    assert "SW-REQ-002:implemented" in keys


def test_cases_in_the_other_repository_are_the_same_at_the_base(sides):
    legacy, port = sides
    configure(port, "js", cases="{old: ../legacy/js.jsonl, new: py.jsonl}")
    legacy.write("js.jsonl", '{"case": "a", "output": 1}\n')
    port.write("py.jsonl", '{"case": "a", "output": 2}\n')
    port.commit()
    findings = port.check("mirror_agrees", "--since=HEAD")["findings"]
    assert [finding["new"] for finding in findings] == [False]


def test_a_side_that_is_unclear_or_absent_is_no_pass(sides, named_tree):
    legacy, port = sides
    named_tree("older", "components: {js: {paths: [lib]}}").write("lib/a.js", "")
    configure(port, "js", "older: {path: ../older}")
    assert "js may be legacy#js, older#js" in port.proof("mirror", "status").err
    configure(port, "legacy#jss")
    assert "did you mean legacy#js?" in port.proof("mirror", "status").err
    assert port.proof("audit", "--check=mirror_complete").code == 3
    shutil.rmtree(legacy.root)
    assert "Check legacy out in ../legacy" in port.proof("mirror", "status").err
