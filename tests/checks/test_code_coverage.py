"""coverage_met, the orphan checks, and the views."""

import pytest


def mark(tree, implements=(), verifies=()):
    tree.write("a.py", f"# Implements: {', '.join(implements)}\ndef f(): ...\n")
    tree.write("test_a.py", f"# Verifies: {', '.join(verifies)}\ndef test_f(): ...\n")


@pytest.fixture
def levels(tree):
    tree.req("SYS-REQ-1", component="cart")
    tree.req("SW-REQ-1", "SYS-REQ-1", component="cart")
    tree.req("SW-REQ-2", "SYS-REQ-1", req_type="constraint")
    tree.req("SW-REQ-3", "SYS-REQ-1", req_type="assumption")
    tree.req("SW-REQ-4", "SYS-REQ-1", status="retired")
    mark(tree, ["SW-REQ-1"], ["SW-REQ-1"])
    return tree


# Verifies: SW-REQ-106
def test_a_parent_is_covered_through_all_its_live_children(levels):
    assert levels.messages("coverage_met") == [
        "SYS-REQ-1 is not verified, nor below it SW-REQ-2",
        "SW-REQ-2 is not verified",
    ]
    mark(levels, ["SW-REQ-1"], ["SW-REQ-1", "SW-REQ-2"])
    assert levels.messages("coverage_met") == []


def test_cycles_assumptions_and_replaced_requirements_cover_nothing(tree):
    tree.req("SW-REQ-1", "SW-REQ-2")
    tree.req("SW-REQ-2", "SW-REQ-1")
    tree.req("SW-REQ-3", "SW-REQ-4", req_type="assumption")
    tree.req("SW-REQ-4")
    tree.req("SW-REQ-5", status="superseded", lifecycle={"superseded_by": "SW-REQ-4"})
    mark(tree, ["SW-REQ-5"], ["SW-REQ-5", "SW-REQ-3"])
    assert tree.check("coverage_met")["summary"] == "0 of 3 verified, 0 of 3 implemented"


def test_with_no_links_to_code_coverage_is_skipped(tree):
    tree.req("SW-REQ-1")
    tree.write("a.md", "<!-- Documents: SW-REQ-1 -->")
    assert tree.check("coverage_met")["status"] == "skipped"


@pytest.mark.parametrize(
    ("thresholds", "count"),
    [("{software: 50, system: 0}", 0), ("{software: 50.1%}", 2), ("{software: {verified: 50}}", 1)],
)
def test_thresholds(levels, thresholds, count):
    levels.configure(f"checks: {{coverage_met: {{thresholds: {thresholds}}}}}")
    assert len(levels.messages("coverage_met")) == count


@pytest.mark.parametrize("bad", ["80", "{sofware: 80}", "{system: 101}", "{system: {tested: 1}}"])
def test_a_faulty_threshold_is_refused(levels, bad):
    levels.configure(f"checks: {{coverage_met: {{thresholds: {bad}}}}}")
    done = levels.proof("audit", "--check", "coverage_met")
    assert done.code == 3
    assert "proof.yaml:8" in done.out + done.err


def test_a_marker_takes_up_a_requirement(tree):
    tree.req("SYS-REQ-1")
    assert len(tree.messages("cross_level_complete")) == 1
    mark(tree, ["SYS-REQ-1"])
    assert tree.messages("cross_level_complete") == []


# Verifies: SW-REQ-107
def test_orphans(tree):
    tree.req("SW-REQ-1")
    tree.write("a.py", "# SW-REQ-1\nclass C:\n def m(): ...\ndef f():\n def inner(): ...\n")
    tree.write("whole.py", '"""Implements: SW-REQ-1"""\ndef g(): ...\n')
    tree.write("a.rs", "#[cfg(test)]\nmod tests {\n fn helper() {}\n #[test]\n fn works() {}\n}\n")
    tree.write(
        "a_test.go",
        'package a\nfunc TestA(t *T) {\n// SW-REQ-1\nt.Run("x", func() {})\n}\n'
        'func TestB(t *T) {\nt.Run("y", func() {})\n}\nfunc helper() {}\n',
    )
    assert tree.messages("orphan_code_clean") == ["a.py: 1 function(s) with no requirement: f"]
    assert tree.messages("orphan_tests_clean") == [
        "a.rs: 1 test(s) with no requirement: tests.works",
        "a_test.go: 1 test(s) with no requirement: TestB",
    ]
    assert "with no requirement" not in tree.proof("audit").out


# Verifies: SW-REQ-110
def test_the_matrix(levels):
    levels.req("SW-REQ-5", parent="SYS-REQ-1")
    rows = levels.proof("trace", "matrix", "--format", "json").json("trace-matrix")["rows"]
    by_id = {row["id"]: row for row in rows}
    assert by_id["SW-REQ-1"]["satisfies"] == ["SYS-REQ-1"]
    assert by_id["SW-REQ-1"]["implemented_by"] == [{"path": "a.py", "line": 1, "symbol": "f"}]
    assert by_id["SW-REQ-1"]["verified_by"] == [
        {"path": "test_a.py", "line": 1, "symbol": "test_f"}
    ]
    assert by_id["SW-REQ-4"]["status"] == "retired"
    assert by_id["SW-REQ-5"]["satisfies"] == []


def test_a_title_stays_text_in_the_matrix(levels):
    levels.write("a.test.js", "// SW-REQ-2\nit('a|b <i> [x](y) \x1b[2J', () => {});")
    markdown = levels.proof("trace", "matrix", "--format", "markdown").out
    assert r"a\|b \<i\> \[x\](y)" in markdown
    assert "| SW-REQ-1 | approved | SYS-REQ-1 | a.py:f | test_a.py:test_f |" in markdown
    assert "\x1b" not in markdown + levels.proof("trace", "matrix").out


# Verifies: SW-REQ-110
@pytest.mark.parametrize(("inner", "passed"), [("", 3), ("<skipped/>", 0), ("<failure/>", 0)])
def test_coverage_counts_passed_apart_from_linked(levels, inner, passed):
    mark(levels, ["SW-REQ-1"], ["SW-REQ-1", "SW-REQ-2"])
    case = f'<testcase classname="test_a" name="test_f">{inner}</testcase>'
    levels.write("r.xml", f"<testsuite>{case}</testsuite>")
    view = levels.proof("trace", "coverage", "--format=json", "--test-report=r.xml")
    data = view.json("trace-coverage")
    assert data["total"]["verified"] == {"covered": 3, "needed": 3, "percent": 100}
    assert data["total"]["passed"]["covered"] == passed
    assert [(x["name"], x["requirements"]) for x in data["levels"]] == [
        ("system", 1),
        ("software", 3),
    ]
    assert [(x["name"], x["requirements"]) for x in data["components"]] == [("", 2), ("cart", 2)]
