"""Between a check and the verdict, no finding is dropped or excused by something else."""

from datetime import date

import pytest

from proofaudit import load
from proofaudit.engine.release import audit_as_of

SYS = "SYS-REQ-001"


def loosened(tree):
    report = tree.proof("audit", "--since=main", "--check=validate_passes", "--format=json")
    return [entry["text"] for entry in report.json("audit")["loosened"]]


def waive(tree, *entries):
    rows = (f"{{check: {check}, scope: '*', reason: Old.{more}}}" for check, more in entries)
    tree.write("proof.waivers.yaml", f"waivers: [{', '.join(rows)}]")


def test_a_waiver_holds_for_its_own_check_and_never_for_validation(tree):
    tree.req(SYS, "STK-REQ-404")
    tree.write(tree.path_of("SYS-REQ-002"), "id: [")
    waive(tree, ("quality_clean", ""), ("validate_passes", ""))
    for check_id in "links_resolve", "validate_passes":
        assert [finding["waiver"] for finding in tree.check(check_id)["findings"]] == [None]


def test_the_severity_of_validation_cannot_be_lowered(tree):
    tree.req(SYS)
    tree.write(tree.path_of("SYS-REQ-002"), "id: [")
    tree.configure("checks: {validate_passes: {severity: info}}")
    assert [finding["severity"] for finding in tree.check("validate_passes")["findings"]] == [
        "error"
    ]


def test_only_checks_of_mirrors_run_without_requirements(tree):
    tree.write("a/x.py", "def run(): ...\n")
    tree.write("b/x.py", "def run(): ...\n")
    tree.configure("components: {a: {paths: [a]}, b: {paths: [b]}}\nmirrors: {m: {old: a, new: b}}")
    assert tree.proof("audit", "--check=mirror_complete").code == 0
    outcome = tree.proof("audit", "--check=mirror_complete", "--check=links_resolve")
    assert (outcome.code, "no requirements found" in outcome.err) == (3, True)


@pytest.mark.parametrize("check_id", ["nothing_lost", "needs_covered", "repositories_present"])
def test_a_named_check_that_does_not_apply_is_no_pass(tree, check_id):
    tree.req(SYS)
    assert tree.proof("audit", f"--check={check_id}").code == 3


def test_a_misspelt_check_is_refused_after_a_real_one(tree):
    tree.req(SYS)
    assert tree.proof("audit", "--check=links_resolve", "--check=test_pass").code == 3


def test_each_plug_in_is_loaded_and_each_broken_one_is_named(tree):
    tree.req(SYS)
    tree.configure("plugins: [a.py, b.py]")
    for path in "a.py", "b.py":
        tree.write(path, "import nowhere")
    checks = tree.proof("audit", "--local-plugins", "--format=json").json("audit")["checks"]
    assert [check["id"] for check in checks if check["status"] == "crashed"] == ["a.py", "b.py"]


def test_a_skip_does_not_wipe_out_a_finding_beside_a_waived_one(tree):
    for name in SYS, "SYS-REQ-002":
        tree.req(name, verification_methods=["guesswork"])
    entry = f"{{check: verifications_hold, scope: {SYS}, reason: Old.}}"
    tree.write("proof.waivers.yaml", f"waivers: [{entry}]")
    assert tree.check("verifications_hold")["status"] == "failed"


def test_each_rule_runs_and_names_each_of_its_slips(tree):
    tree.req(SYS)
    tree.configure("""\
        rules:
          idle: {for: {status: draft}, require: {has: component}}
          slips: {for: {level: sytem, type: hazzard}, require: {has: component}}
        """)
    assert [finding["severity"] for finding in tree.check("idle")["findings"]] == ["warning"]
    assert [finding["blind_spot"] for finding in tree.check("slips")["findings"]] == [True, True]


def test_closing_an_item_excuses_no_check_that_stopped_for_another_reason(tree):
    tree.req(SYS)
    tree.req("SYS-REQ-002")
    tree.write("cart.py", f"# Implements: {SYS}\ndef total(): ...\n")
    tree.commit()
    tree.proof("req", "retire", "SYS-REQ-002", "--by=reviewer", "--reason=Out of scope.")
    tree.write("cart.py", "def total(): ...\n")
    findings = tree.check("nothing_lost", "--since=main")["findings"]
    assert [finding["key"] for finding in findings] == ["annotation_validity", "coverage_met"]


def test_a_release_keeps_the_deletions_that_it_finds(tree):
    tree.req(SYS)
    gone = tree.req("SYS-REQ-002")
    tree.commit()
    gone.unlink()
    result = audit_as_of(load(tree.root), date(2030, 1, 1))
    [check] = (check for check in result.checks if check.id == "deletion_without_retirement")
    assert check.summary.startswith("1 deleted")


THRESHOLD = "checks: {coverage_met: {thresholds: {system: %s}}}"
RULE = "rules: {owned: {for: {status: %s}, require: {has: component}}}"


@pytest.mark.parametrize(
    ("before", "after", "texts"),
    [
        ("workflow: {fail_level: info}", "", ["`workflow.fail_level` goes from info"]),
        (THRESHOLD % 80, THRESHOLD % 70, ["goes from 80 to 70"]),
        (THRESHOLD % 70, THRESHOLD % 80, []),
        (THRESHOLD % 80, THRESHOLD % "80%", []),
        (RULE % "[draft]", RULE % "[draft, review]", ["gains review"]),
        (RULE % "draft", RULE % "review", ["goes from draft to review"]),
        (
            "verification_scope: {include: [specs, docs]}",
            "verification_scope: {include: [specs]}",
            ["loses docs"],
        ),
        ("lint: {exclude: [a]}", "lint: {exclude: [a, b]}", ["gains b"]),
        ("", "components: {web: {external: true}}", []),
        ("components: {web: {paths: [a]}}", "components: {web: {paths: [a], external: true}}",
         ["`components.web.external` is set to true"]),
    ],
)  # fmt: skip
def test_what_a_change_of_a_setting_loosens(tree, before, after, texts):
    tree.req(SYS)
    tree.configure(before)
    tree.commit()
    tree.configure(after)
    entries = loosened(tree)
    assert len(entries) == len(texts)
    assert all(text in entry for text, entry in zip(texts, entries, strict=True))


def test_waivers_that_are_as_they_were_or_expired_loosen_nothing(tree):
    tree.req(SYS)
    kept = (("quality_clean", ""), ("links_resolve", ", expires: 2999-01-01"))
    waive(tree, *kept)
    tree.commit()
    waive(tree, *kept, ("tests_pass", ", expires: 2001-01-01"))
    assert loosened(tree) == []


def test_a_finding_that_rests_on_a_generated_file_without_naming_it_may_be_new(tree):
    tree.configure("components: {user: {external: true, provides: [api.yaml]}}")
    tree.contract("INT-REQ-001", signature="Stock/Count")
    tree.write(".gitignore", "api.yaml\n")
    tree.write("api.yaml", "openapi: 3.0.3\npaths: {}\n")
    tree.commit()
    tree.write("generate.py", "# It may write another file now.\n")
    [finding] = tree.check("interface_signature_resolves", "--since=main")["findings"]
    assert (finding["new"], "api.yaml" in finding["message"]) == (True, False)


def test_the_base_that_is_given_is_the_base_of_every_check(tree):
    tree.req(SYS)
    gone = tree.req("SYS-REQ-002")
    base = tree.commit()
    gone.unlink()
    tree.commit()
    assert tree.proof("audit", "--check=deletion_without_retirement", f"--since={base}").code == 1


def test_equal_findings_have_fingerprints_of_their_own(tree):
    tree.req(SYS)
    tree.write("a.py", f"# implements {SYS}\nx = 1\n\n# implements {SYS}\ny = 2\n")
    findings = tree.check("annotation_validity")["findings"]
    assert len({finding["fingerprint"] for finding in findings}) == 2


def test_a_comparing_check_that_crashes_is_reported_whatever_is_selected(tree):
    tree.req(SYS)
    tree.configure("plugins: [own.py]")
    plugin = """
        from proofaudit.api import Severity, Stage, check

        @check(stage=Stage.DOC, severity=Severity.INFO, needs_base=True)
        def compares(project, base):
            yield 1 / 0
    """
    tree.write("own.py", plugin)
    tree.commit()
    outcome = tree.proof("audit", "--local-plugins", "--since=main", "--check=quality_clean")
    assert (outcome.code, "ZeroDivisionError" in outcome.out) == (3, True)
