"""What waivers, baselines and merge gates rely on in each built-in check."""

import re

import pytest

from proofaudit.engine.discovery import discover

CHECKS = {
    name: c for name, c in discover().checks.items() if c.run.__module__.startswith("proofaudit.")
}
STK, SYS, SW, INT = (f"{level}-REQ-001" for level in ("STK", "SYS", "SW", "INT"))
WORDING = [
    f"wording_{x}" for x in ("follows_ears", "has_shall", "no_tbd", "not_vague", "one_shall")
]
# The one finding of each failing example: severity, requirements, the end of its key (`{}` is
# any text), and the numbers in the summary. A key that changes voids the waivers that name it.
EXAMPLES = {
    "annotation_validity": ("error", [], "cart.py:SW-REQ-010", "1 1 1"),
    "approvals_complete": ("error", ["REQ-1"], "REQ-1", "0 1"),
    "approvals_current": ("warning", [SYS], f"{SYS} stale", "1 0"),
    "checkout_complete": ("error", [], "sparse", ""),
    "circular_deps_clean": ("error", [SYS, "SYS-REQ-002"], "cycle:refine", "1"),
    "citations_current": ("warning", [SW], ".req.yaml->shop/cart.py:{}", "1 1 1 1"),
    "coverage_met": ("warning", [SW], f"{SW}:verified", "0 1 1 1"),
    "cross_level_complete": ("info", [STK], "specs/stakeholder", "1 1"),
    "deletion_without_retirement": ("error", ["SYS-REQ-002"], "SYS-REQ-002", "1"),
    "export_current": ("error", [], "is older than docs/index.rst", "1 1"),
    "gate_not_loosened": ("error", [], "severity` goes from error to info", "1"),
    "integration_evidence_witnessed": ("warning", [INT], "has no integration witness", "1 1"),
    "interface_changes_compatible": (
        "error", [INT], "Stock/Count: response left: {} to string (breaks)", "1 0 0 1"
    ),
    "interface_contract_duplicates": (
        "warning", ["INT-REQ-015", "INT-REQ-022"], "auth→user: get /users/{id}", "1"
    ),
    "interface_contract_near_duplicates": (
        "warning", [INT, "INT-REQ-002"], "'user', 'get / users / { : : } ?')", "1"
    ),
    "interface_contract_parties": ("warning", [INT], "curier", "1"),
    "interface_contract_used": ("warning", [INT], INT, "1 1"),
    "interface_control_document": ("warning", [INT], f"the caller billing for {INT}", "1 1"),
    "interface_coverage": ("warning", [], "auth→user", "1 1 2"),
    "interface_signature_resolves": ("warning", [INT], "does not provide GET /user/{id}", "1 1"),
    "interface_staleness_clean": ("warning", [INT], "user/store.py changed", "1 0 0 0"),
    "levels_connected": ("warning", [SYS], SYS, "1 1"),
    "links_resolve": ("error", [SYS], f"{SYS}->STK-REQ-01", "1"),
    "mirror_agrees": ("error", [], "cart:case:twelve", "0 1"),
    "mirror_complete": ("error", [], "cart:js/cart.js:netPrice", "0 1"),
    "mirror_current": ("error", [], "cart:js/cart.js:netPrice", "1 1"),
    "needs_covered": ("warning", ["dsn~stop~1"], "dsn~stop~1:utest", "1 2"),
    "nothing_lost": ("error", [SYS], f"proof/approvals/{SYS}/approver-7a023df6.json", "1"),
    "orphan_code_clean": ("warning", [], "cart.py", "1 1"),
    "orphan_tests_clean": ("warning", [], "test_cart.py", "1 1"),
    "quality_clean": ("warning", [SYS], f"{SYS}:description", "1"),
    "repositories_present": ("error", [], "billing", "0 1 0"),
    "retired_cleanup": ("warning", [SYS], f"{SYS}->{STK}", "1"),
    "review_dates_current": ("warning", ["late-brake"], "late-brake", "1 1"),
    "revisions_current": ("error", ["dsn~stop~2"], "brake.py->dsn~stop~1", "1 1"),
    "scope_resolves": ("error", [], "shop/**", "1 1"),
    "spec_lint_parent_field_vs_satisfies": ("warning", [SYS], SYS, "1 1"),
    "stakeholder_acceptance_criteria": ("warning", [STK], STK, "1 1"),
    "stamps_current": ("warning", ["REQ002"], "REQ002->REQ001", "1 1"),
    "suspect_clean": ("warning", [SYS], f"{SYS} suspect", "1 0"),
    "tests_pass": ("error", [SW], f"{SW}:failed", "0 1"),
    "validate_passes": ("error", [INT], ".req.yaml: {}calee{}", "1 1"),
    "verifications_hold": ("error", [SYS], f"{SYS}:inspection:failed", "0 1"),
    "waivers_reviewed": ("warning", [], f"quality_clean:{SYS}", "1 1"),
    **dict.fromkeys(WORDING, ("warning", [SYS], SYS, "1 1")),
}  # fmt: skip


def example(tree, check_id, kind="Failing"):
    tree.follow(re.search(rf"(?ms)^## {kind} example$(.*?)^## ", CHECKS[check_id].help)[1])


@pytest.mark.parametrize("check_id", CHECKS)
def test_severity_requirements_key_and_counts(tree, check_id):
    severity, requirements, key, numbers = EXAMPLES[check_id]
    example(tree, check_id)
    result = tree.check(check_id, *["--since=HEAD"] * CHECKS[check_id].needs_base)
    [finding] = result["findings"]
    assert (finding["severity"], finding["requirements"]) == (severity, requirements)
    assert re.search(".+".join(map(re.escape, key.split("{}"))) + "$", finding["key"])
    assert re.findall(r"\d+", result["summary"]) == numbers.split()
    assert "finding(s)" not in result["summary"]


def test_a_check_with_nothing_to_look_at_is_skipped(tree):
    tree.write("proof.yaml", "project: {specs: [{path: specs/system}]}")
    tree.req(SYS)
    named = [f"--check={name}" for name in CHECKS]
    checks = tree.proof("audit", "--format=json", *named).json()["checks"]
    assert {check["id"] for check in checks if check["status"] != "skipped"} == {
        *WORDING,
        "checkout_complete",
        "circular_deps_clean",
        "citations_current",
        "interface_contract_duplicates",
        "links_resolve",
        "quality_clean",
        "retired_cleanup",
        "spec_lint_parent_field_vs_satisfies",
        "validate_passes",
        "waivers_reviewed",
    }


def waive_all(tree, check_id):
    tree.write("proof.waivers.yaml", f"waivers: [{{check: {check_id}, scope: '*', reason: Old.}}]")


@pytest.mark.parametrize(
    ("check_id", "path"),
    [
        ("approvals_current", f"proof/trace-reviews/{INT}.json"),
        ("suspect_clean", f"proof/trace-reviews/{INT}.json"),
        ("citations_current", "docs/data.txt"),
        ("interface_control_document", "docs/icd.md/folder"),
    ],
)
def test_an_unreadable_file_is_never_waived(tree, check_id, path):
    tree.configure("checks: {interface_control_document: {path: docs/icd.md}}")
    tree.contract(INT)
    tree.write(path, b"\x01\x02\x03\x04\0 a.py:1")
    waive_all(tree, check_id)
    [finding] = tree.check(check_id)["findings"]
    assert finding["waiver"] is None


@pytest.mark.parametrize("check_id", ["approvals_current", "suspect_clean"])
def test_a_further_edit_is_new(tree, check_id):
    example(tree, check_id)
    base = tree.commit()
    assert [f["new"] for f in tree.check(check_id, "--since", base)["findings"]] == [False]
    path = tree.path_of(SYS)
    tree.write(path, tree.read(path).replace("description: ", "description: Now "))
    assert [f["new"] for f in tree.check(check_id, "--since", base)["findings"]] == [True]


@pytest.mark.parametrize(
    ("check_id", "marker"), [("orphan_tests_clean", ""), ("tests_pass", f"# Verifies: {SW}\n")]
)
def test_a_mended_test_does_not_excuse_another(tree, check_id, marker):
    tree.req(SW)
    cases = (f'<testcase classname="test_a" name="test_{x}"><failure/></testcase>' for x in "ab")
    tree.write("r.xml", f"<testsuite>{''.join(cases)}</testsuite>")
    fingerprints = set()
    for name in "ab":
        tree.write("test_a.py", f"{marker}def test_{name}(): ...\n")
        [finding] = tree.check(check_id, "--test-report=r.xml")["findings"]
        fingerprints.add(finding["fingerprint"])
    assert len(fingerprints) == 2


def test_a_failure_with_no_known_test_does_not_excuse_another(tree):
    tree.req(SW)
    fingerprints = set()
    for name in "ab":
        case = f'<testcase classname="{name}" name="total"><failure/></testcase>'
        tree.write("r.xml", f"<testsuite>{case}</testsuite>")
        [finding] = tree.check("tests_pass", "--test-report=r.xml")["findings"]
        fingerprints.add(finding["fingerprint"])
    assert len(fingerprints) == 2


def test_a_waiver_in_use_hides_no_stale_one_below_it(tree):
    tree.req(SYS, description="")
    checks = ("quality_clean", "tests_pass", "links_resolve")
    entries = ", ".join(f"{{check: {name}, scope: '*', reason: Old.}}" for name in checks)
    tree.write("proof.waivers.yaml", f"waivers: [{entries}]")
    result = tree.check("waivers_reviewed")
    assert [finding["key"] for finding in result["findings"]] == ["links_resolve:*"]
    assert "tests_pass" in str(result["notices"])


def test_a_required_review_is_missed_before_any_is_made(tree):
    tree.configure("checks: {suspect_clean: {require_review: true}}")
    tree.req(SYS)
    result = tree.check("suspect_clean")
    assert ([f["requirements"] for f in result["findings"]], result["notices"]) == ([[SYS]], [])


def test_a_link_to_a_retired_requirement_is_to_be_removed(tree):
    tree.req(SYS, status="retired", traces={"implemented_by_extra": ["a.py"]})
    tree.write("a.py", "def f(): ...\n")
    assert tree.messages("retired_cleanup") == []
    tree.write("a.py", f"# Implements: {SYS}\ndef f(): ...\n")
    [finding] = tree.check("retired_cleanup")["findings"]
    assert (finding["key"], finding["requirements"]) == (f"a.py->{SYS}", [SYS])
    assert finding["fix"].startswith("Remove the link")


@pytest.mark.parametrize(
    ("check_id", "path"), [("orphan_code_clean", "big.go"), ("orphan_tests_clean", "big_test.go")]
)
def test_an_orphan_check_names_what_it_could_not_read(tree, check_id, path):
    example(tree, check_id)
    tree.write(path, b"\n" * (17 * 2**20))
    [unseen] = (x for x in tree.check(check_id)["findings"] if x["blind_spot"])
    assert unseen["key"] == f"unreadable:{path}"


def test_a_witness_that_nobody_saw_pass_gets_a_notice(tree):
    example(tree, "integration_evidence_witnessed")
    assert "No test report" in str(tree.check("integration_evidence_witnessed")["notices"])


def test_a_level_that_meets_its_threshold_does_not_excuse_the_next(tree):
    tree.configure("checks: {coverage_met: {thresholds: {system: 0, software: 100}}}")
    tree.req(SYS)
    tree.req(SW)
    tree.write("a.py", f"# Implements: {SW}\ndef f(): ...\n")
    assert [f["key"] for f in tree.check("coverage_met")["findings"]] == [f"{SW}:verified"]


def test_a_waiver_that_covers_half_a_cycle_is_stale(tree):
    example(tree, "circular_deps_clean")
    entry = f"{{check: circular_deps_clean, scope: {SYS}, reason: Old.}}"
    tree.write("proof.waivers.yaml", f"waivers: [{entry}]")
    assert "sets no finding aside" in tree.messages("waivers_reviewed")[0]


def test_waiving_one_of_two_near_duplicates_is_enough(tree):
    check_id = "interface_contract_near_duplicates"
    example(tree, check_id)
    tree.write(
        "proof.waivers.yaml", f"waivers: [{{check: {check_id}, scope: {INT}, reason: Old.}}]"
    )
    assert tree.check(check_id)["status"] == "passed"
