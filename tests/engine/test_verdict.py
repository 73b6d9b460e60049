import pytest

import proofaudit
from proofaudit.reports.json_report import audit_data


@pytest.fixture
def warned(tree):
    """One warning, and nothing else in the spec stage."""
    tree.req("STK-REQ-001")
    return tree


# Verifies: SW-REQ-004, SYS-REQ-002
@pytest.mark.parametrize(
    ("config", "arguments", "code"),
    [
        ("", [], 0),
        ("", ["--fail-level", "warn"], 2),
        ("", ["--fail-level", "info"], 2),
        ("audit: {fail_level: Warning}", [], 2),
        ("audit: {fail_level: warn}", ["--fail-level", "error"], 0),
        ("workflow: {fail_level: warn}", [], 0),
        ("checks: {stakeholder_acceptance_criteria: {severity: error}}", [], 1),
        (
            "checks: {stakeholder_acceptance_criteria: {severity: error}}",
            ["--fail-level", "info"],
            1,
        ),
        (
            "checks: {stakeholder_acceptance_criteria: {severity: info}}",
            ["--fail-level", "warn"],
            0,
        ),
        (
            "checks: {stakeholder_acceptance_criteria: {severity: info}}",
            ["--fail-level", "info"],
            2,
        ),
        ("checks: {disabled: stakeholder_acceptance_criteria}", ["--fail-level", "warn"], 0),
        (
            "checks: {disabled: stakeholder_acceptance_criteria}",
            ["--fail-level", "warn", "--check", "stakeholder_acceptance_criteria"],
            2,
        ),
        ("", ["--check", "retired_cleanup"], 3),
    ],
)
def test_exit_status(warned, config, arguments, code):
    warned.configure(config)
    assert warned.proof("audit", "--stage", "spec", *arguments).code == code


def test_validation_cannot_be_disabled_or_lowered(warned):
    warned.configure("checks: {validate_passes: {enabled: false, severity: info}}")
    warned.write(warned.path_of("STK-REQ-002"), "id: [")
    for arguments in ([], ["--stage", "doc"], ["--check", "quality_clean"]):
        outcome = warned.proof("audit", *arguments)
        assert outcome.code == 1
        assert "validate_passes cannot be disabled" in outcome.out
        assert "could not be read, and went unchecked" in outcome.out


# Verifies: SW-REQ-004
def test_a_skip_is_counted_and_fails_only_when_the_check_was_named(tree):
    tree.write("proof.yaml", "project: {specs: [{path: specs/system}]}")
    tree.req("SYS-REQ-001")
    whole = tree.proof("audit", "--format", "json")
    assert whole.code == 0
    assert f"{whole.json()['totals']['skipped']} skipped" in tree.proof("audit").out.split("\n")[-2]
    named = tree.proof("audit", "--check", "levels_connected")
    assert named.code == 3
    assert "SKIPPED" in named.out
    assert "INCOMPLETE" in named.out


def test_an_empty_project_is_no_pass(tree):
    outcome = tree.proof("audit")
    assert outcome.code == 3
    assert "no requirements found" in outcome.err


def test_checks_that_we_lack_are_named_in_one_notice(warned):
    warned.configure(
        "checks: {code_mcdc: {}, qualty_clean: {}, test_results: {}, old: {enabled: false}}"
    )
    [notice] = warned.proof("audit", "--format", "json").json()["notices"]
    assert notice.endswith("did not run: code_mcdc, qualty_clean (did you mean quality_clean?)")


def test_fingerprints_outlast_moved_lines(warned):
    before = warned.check("stakeholder_acceptance_criteria")["findings"][0]
    path = warned.path_of("STK-REQ-001")
    warned.write(path, "# a comment\n" + warned.read(path))
    after = warned.check("stakeholder_acceptance_criteria")["findings"][0]
    assert after["fingerprint"] == before["fingerprint"]
    assert after["locations"] != before["locations"]


def test_python_gives_what_the_command_gives_and_neither_writes(warned):
    before = warned.contents()
    result = proofaudit.audit(proofaudit.load(warned.root), fail_level="warn")
    outcome = warned.proof("audit", "--fail-level", "warn", "--format", "json")
    assert (audit_data(result), result.exit_code) == (outcome.json("audit"), outcome.code)
    assert warned.contents() == before
    with pytest.raises(proofaudit.ProofError, match="did you mean quality_clean"):
        proofaudit.audit(warned.root, checks="quality")


@pytest.mark.parametrize(
    ("setting", "notice"),
    [
        ("validate_passes: {enabled: true, severity: error}", None),
        ("validate_passes: {severity: info}", "The severity of validate_passes cannot be changed."),
        ("quality_clean: {enabled: false}", None),
        ("quality_clean: {severity: error}", None),
        ("orphan_code_clean: {}", None),
        ("orphan_code_clean: {severity: error, enabled: false}", None),
        ("orphan_code_clean: {severity: error}", "has a severity but is off"),
        ("quality_clean_v2: {}", "(did you mean quality_clean?)"),
    ],
)
def test_a_setting_gets_a_notice_only_if_it_has_no_effect(warned, setting, notice):
    warned.configure(f"checks: {{{setting}}}")
    notices = proofaudit.audit(warned.root, checks="quality_clean").notices
    assert [notice in text for text in notices] == ([True] if notice else [])


def test_only_the_chosen_checks_are_listed_and_a_disabled_one_as_skipped(warned):
    warned.configure("checks: {retired_cleanup: {enabled: false}}")
    checks = proofaudit.audit(warned.root, stages="impl").checks
    assert {check.id: check.status for check in checks} == {
        "annotation_validity": "skipped",
        "mirror_complete": "skipped",
        "mirror_current": "skipped",
        "retired_cleanup": "skipped",
        "scope_resolves": "skipped",
    }
    named = proofaudit.audit(warned.root, checks=["quality_clean"]).checks
    assert [check.id for check in named] == ["quality_clean"]


def test_a_project_of_only_unreadable_files_fails_on_them(tree):
    tree.write(tree.path_of("STK-REQ-001"), "id: [")
    assert tree.proof("validate").code == 1
