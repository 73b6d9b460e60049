"""Where a check stands down or speaks more softly, and where it must not."""

import pytest

SIGNED = ("--by", "reviewer", "--reason", "Read it.")
SW, INT = "SW-REQ-1", "INT-REQ-1"


def test_a_link_from_a_document_does_not_switch_coverage_off(tree):
    tree.req(SW)
    tree.write("docs/a.md", f"<!-- Documents: {SW} -->\n# A\n")
    assert tree.check("coverage_met")["status"] == "skipped"
    tree.write("src/a.py", f"# Implements: {SW}\ndef f(): ...\n")
    assert tree.messages("coverage_met") == [f"{SW} is not verified"]


def test_a_verified_requirement_does_not_count_as_implemented(tree):
    tree.req(SW)
    tree.write("test_a.py", f"# Verifies: {SW}\ndef test_a():\n    assert run()\n")
    assert tree.messages("coverage_met") == [f"{SW} is not implemented"]


def test_needs_are_examined_wherever_their_spec_is_listed(tree):
    specs = "{path: specs/system}, {path: specs/stakeholder, type: stakeholder}"
    tree.write("proof.yaml", f"project: {{specs: [{specs}]}}")
    tree.req("STK-REQ-1")
    messages = tree.messages("stakeholder_acceptance_criteria")
    assert messages == ["STK-REQ-1 has no acceptance criteria"]


def test_coverage_applies_to_a_project_that_only_inspects(tree):
    tree.req(SW, verification_methods=["inspection"])
    assert f"{SW} is not verified" in tree.messages("coverage_met")


@pytest.mark.parametrize(
    ("check_id", "options"),
    [
        ("coverage_met", "thresholds: {software: {tested: 0}}"),
        ("coverage_met", "thresholds: {software: -1}"),
        ("coverage_met", "thresholds: {software: nan}"),
        ("wording_no_tbd", "types: [[requirement]]"),
        ("wording_not_vague", "also: [' ']"),
    ],
)
def test_an_option_that_makes_no_sense_is_named_and_no_pass(tree, check_id, options):
    tree.req(SW)
    tree.configure(f"checks: {{{check_id}: {{{options}}}}}")
    outcome = tree.proof("audit", f"--check={check_id}")
    assert outcome.code == 3
    assert "must be" in " ".join((outcome.out + outcome.err).split())


def test_wording_does_not_pass_with_nothing_to_read(tree):
    tree.req(SW)
    tree.configure("checks: {wording_no_tbd: {types: [hazard]}}")
    assert tree.check("wording_no_tbd")["status"] == "skipped"


def test_an_api_that_cannot_be_read_is_never_waived(tree):
    check_id = "interface_signature_resolves"
    tree.configure("components: {user: {provides: [api.yaml]}}")
    tree.contract(INT)
    tree.write("api.yaml", "openapi: 3.0.3\npaths: [")
    tree.write("proof.waivers.yaml", f"waivers: [{{check: {check_id}, scope: '*', reason: Old.}}]")
    assert [finding["waiver"] for finding in tree.check(check_id)["findings"]] == [None]


def test_a_deletion_shows_in_a_project_that_is_newer_than_its_base(make_tree):
    top, tree = make_tree("top"), make_tree("top/product")
    (top.root / "proof.yaml").unlink()
    top.git("init", "--quiet", "--initial-branch=main")
    top.git("commit", "--quiet", "--allow-empty", "--message=start")
    tree.configure(f"audit: {{base: '{top.git('rev-parse', 'HEAD')}'}}")
    tree.req(SW)
    gone = tree.req("SW-REQ-2")
    assert tree.check("deletion_without_retirement")["status"] == "skipped"
    top.commit()
    gone.unlink()
    assert tree.messages("deletion_without_retirement") == ["SW-REQ-2 was deleted, not retired"]


def test_a_repository_that_git_cannot_read_is_no_reason_to_skip_deletions(tree):
    tree.req(SW)
    tree.commit()
    tree.write(".git/config", "[broken")
    [finding] = tree.check("deletion_without_retirement")["findings"]
    assert (finding["key"], finding["blind_spot"]) == ("git", True)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (f"specs/software/requirements/{SW}.req.yaml", "id: SW-REQ-2\nstatus: draft\n"),
        ("proof.yaml", "project: {specs: [{path: specs/system}]}"),
    ],
)
def test_no_step_restores_a_file_that_is_still_there(tree, path, text):
    tree.req(SW)
    tree.req("SYS-REQ-1")
    tree.commit()
    tree.write(path, text)
    audit = tree.proof("audit", "--check=deletion_without_retirement", "--format=json").json()
    assert audit["exit_code"] == 1
    assert "restore" not in str([step["command"] for step in audit["steps"]])


def test_a_shallow_clone_says_that_citations_were_not_followed(tree, make_tree):
    tree.req(SW)
    tree.write("a.py", "def total(): ...\n")
    tree.write("docs/a.md", "It adds up in `total` (a.py:1).\n")
    tree.commit()
    tree.commit()
    tree.git("clone", "--quiet", "--depth=1", tree.root.as_uri(), "../shallow")
    result = make_tree("shallow").check("citations_current")
    assert [finding["key"] for finding in result["findings"]] == ["history"]


def test_a_witness_that_passes_does_not_make_up_for_one_that_fails(tree):
    tree.contract(INT)
    tests = (f"# {INT}:integration:integration\ndef test_{x}(): ...\n" for x in "abc")
    tree.write("test_a.py", "".join(tests))
    ends = {"a": "", "b": "<failure/>", "c": "<skipped/>"}
    case = '<testcase classname="test_a" name="test_{}">{}</testcase>'
    tree.write("r.xml", f"<testsuite>{''.join(case.format(*x) for x in ends.items())}</testsuite>")
    result = tree.check("integration_evidence_witnessed", "--test-report=r.xml")
    assert [x["key"] for x in result["findings"]] == [f"{INT}: its witness test_a.py:test_b failed"]
    assert result["summary"].startswith("1 of 1")


def test_a_contract_with_no_file_is_named_as_unexamined(tree):
    tree.contract(INT)
    tree.contract("INT-REQ-2", signature="GET /b")
    tree.write("user.py", f"# Implements: {INT}\ndef find(): ...\n")
    assert "no file: INT-REQ-2." in str(tree.check("interface_staleness_clean")["notices"])


def test_only_a_real_parent_or_its_own_derivation_connects_a_level(tree):
    tree.req("SW-REQ-2", derived=True)
    tree.req("SYS-REQ-1", "SW-REQ-2")
    tree.req("SYS-REQ-2", "STK-REQ-404")
    findings = tree.check("levels_connected")["findings"]
    assert [finding["key"] for finding in findings] == ["SYS-REQ-1", "SYS-REQ-2"]


def test_a_failure_in_a_report_counts_though_no_test_is_linked(tree):
    tree.req(SW)
    case = '<testcase classname="test_a" name="test_a"/>'
    tree.write("test_a.py", "def test_a(): ...\n")
    tree.write("r.xml", f"<testsuite>{case}</testsuite>")
    assert tree.check("tests_pass", "--test-report=r.xml")["status"] == "skipped"
    tree.write("r.xml", f'<testsuite failures="1">{case}</testsuite>')
    assert tree.proof("audit", "--check=tests_pass", "--test-report=r.xml").code == 1
    tree.write("r.xml", '<testsuite><testcase name="unknown"><failure/></testcase></testsuite>')
    assert tree.proof("audit", "--check=tests_pass", "--test-report=r.xml").code == 1
