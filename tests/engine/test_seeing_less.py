"""Under `--since`, a change cannot pass in silence by hiding evidence or by moving the bar."""

import functools
import json
import re
import shutil

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

SIGNED = ("--by", "reviewer", "--reason", "Agreed.")
RECORD = "proof/trace-reviews/SYS-REQ-001.json"
FORMATS = ("table", "json", "markdown", "github", "sarif", "gitlab", "junit", "html")
REPORT = '<testsuite><testcase classname="test_cart" name="test_total">{}</testcase></testsuite>'


@pytest.fixture
def signed(tree):
    tree.req("SYS-REQ-001")
    tree.req("SYS-REQ-002")
    tree.proof("req", "approve", "SYS-REQ-001", "SYS-REQ-002", *SIGNED)
    tree.proof("trace", "review", "--all", *SIGNED)
    tree.commit()
    return tree


def lost(tree):
    return [finding["key"] for finding in tree.check("nothing_lost", "--since=main")["findings"]]


def loosened(tree):
    report = tree.proof("audit", "--since=main", "--check=validate_passes", "--format=json")
    return [entry["text"] for entry in report.json("audit")["loosened"]]


# Verifies: SW-REQ-622
def test_a_record_or_a_part_of_one_is_missed(signed):
    assert lost(signed) == []
    record = json.loads(signed.read(RECORD))
    signed.write(RECORD, json.dumps({key: record[key] for key in record if key != "review"}))
    assert lost(signed) == [f"{RECORD} review"]
    (signed.root / RECORD).unlink()
    (approval,) = signed.root.glob("proof/approvals/SYS-REQ-001/*")
    approval.unlink()
    assert lost(signed) == [approval.relative_to(signed.root).as_posix(), RECORD]
    assert signed.proof("audit", "--since=main", "--check=approvals_current").code == 1
    signed.proof("req", "retire", "SYS-REQ-001", *SIGNED)
    assert lost(signed) == []


@pytest.mark.parametrize("text", ["", "{}", "<<<<<<< HEAD\n{}\n=======\n"])
def test_a_record_that_is_damaged_is_lost(signed, text):
    signed.write(RECORD, text)
    assert lost(signed) == [RECORD]
    assert signed.proof("audit", "--since=main").code == 1


def test_a_base_that_is_the_head_is_named_if_it_excuses_a_finding(signed):
    said = "The base is HEAD itself"
    signed.req("SYS-REQ-003", "SYS-REQ-404")
    signed.configure("audit: {base: HEAD}")
    signed.commit()
    assert said in signed.proof("audit", "--scope=baseline").out
    assert said not in signed.proof("audit", "--since=HEAD~").out


def test_any_record_with_a_format_version_counts(signed):
    signed.write("proof/novel/SYS-REQ-001.yaml", "format_version: 1\nentries: [one]\n")
    signed.write("proof/notes/todo.yaml", "entries: [one]\n")
    signed.commit()
    signed.git("rm", "-r", "proof/novel", "proof/notes")
    assert lost(signed) == ["proof/novel/SYS-REQ-001.yaml"]


def test_a_check_that_no_longer_runs_can_be_waived(signed):
    signed.write("cart.py", "# Implements: SYS-REQ-001\ndef total(): ...\n")
    signed.commit()
    signed.write("cart.py", "def total(): ...\n")
    assert lost(signed) == ["annotation_validity", "coverage_met"]
    assert signed.proof("audit", "--since=main").code == 1
    signed.proof(
        "waive", "nothing_lost", "--scope=annotation_validity", "--expires=2999-01-01", *SIGNED
    )
    assert signed.proof("audit", "--since=main").code == 0


def test_closing_the_last_contract_loses_no_check(signed):
    signed.contract("INT-REQ-001")
    signed.commit()
    signed.proof("req", "retire", "INT-REQ-001", *SIGNED)
    assert lost(signed) == []
    signed.req("INT-REQ-001")
    assert "interface_contract_near_duplicates" in lost(signed)


@pytest.mark.parametrize("status", ["superseded", "retired", "Rejected"])
def test_a_terminal_status_needs_a_reason(signed, status):
    signed.req("SYS-REQ-002", status=status)
    assert lost(signed) == ["SYS-REQ-002 closed"]
    assert signed.proof("audit", "--since=main").code == 1
    history = [{"to": status, "reason": "Out of scope."}]
    signed.req("SYS-REQ-002", status=status, lifecycle={"change_history": history})
    assert lost(signed) == []


# Verifies: SW-REQ-623
@pytest.mark.parametrize(
    ("strict", "lax", "text"),
    [
        ("", "lint: {exclude: [gen]}", "`lint.exclude` gains gen"),
        (
            "",
            "checks: {disabled: [links_resolve]}",
            "links_resolve.enabled` goes from true to false",
        ),
        ("", "checks: {links_resolve: {severity: warn}}", "goes from error to warning"),
        ("audit: {fail_level: warn}", "", "`audit.fail_level` goes from warning to error"),
        ("audit: {base: main}", "", "`audit.base` is removed"),
        ("", "verification_scope: {include: [specs]}", "is narrowed to specs"),
        ("checks: {orphan_code_clean: {enabled: true}}", "", "goes from true to false"),
        ("checks: {suspect_clean: {require_review: true}}", "", "require_review` is removed"),
        ("checks: {test_results: {report_path: out.xml}}", "", "report_path` is removed"),
        ("", "checks: {test_results: {check_age: false}}", "goes from true to false"),
        ("", "checks: {coverage_met: {thresholds: {system: 80}}}", "system` is set to 80"),
        ("components: {web: {paths: [a]}}", "", "`components.web` is removed"),
        ("components: {web: {paths: [a, b]}}", "components: {web: {paths: [a]}}", "loses b"),
        ("documentation: {sources: [{path: a}]}", "", "is removed"),
    ],
)
def test_a_setting_is_listed_one_way_only(tree, strict, lax, text):
    tree.req("SYS-REQ-001")
    tree.configure(strict)
    tree.commit()
    tree.configure(lax)
    assert [text in entry for entry in loosened(tree)] == [True]
    tree.commit()
    tree.configure(strict)
    assert loosened(tree) == []


def test_any_change_inside_a_rule_is_listed(tree):
    tree.req("SYS-REQ-001")
    rule = "rules: {owned: {%srequire: {has: component}}}"
    tree.commit()
    tree.configure(rule % "")
    assert loosened(tree) == []
    tree.commit()
    tree.configure(rule % "for: {status: draft}, ")
    assert loosened(tree) == ["`rules.owned.for` is added"]
    tree.configure("")
    assert loosened(tree) == ["`rules.owned` is removed"]


def test_waivers_and_nested_projects_are_listed(signed):
    signed.write("shop/cart.py", "LIMIT = 5\n")
    waiver = "waivers: [{check: quality_clean, scope: '*', reason: Later., expires: %s}]"
    signed.write("proof.waivers.yaml", waiver % "2998-01-01")
    signed.commit()
    signed.write("proof.waivers.yaml", waiver % "2999-01-01")
    signed.req("SYS-REQ-002", audit_ignore=[{"check": "links_resolve", "reason": "Odd."}])
    signed.write("shop/proof.yaml", "")
    assert loosened(signed) == [
        "quality_clean for * is waived for longer, until 2999-01-01: Later.",
        "links_resolve for SYS-REQ-002 is waived with no end: Odd.",
        "the scan no longer takes in 1 file: shop/cart.py",
    ]


def test_the_change_cannot_switch_off_its_own_guard(signed):
    signed.configure("checks: {gate_not_loosened: {enabled: true}}")
    signed.commit()
    assert signed.proof("audit", "--since=main").code == 0
    signed.configure("")
    assert signed.proof("audit", "--since=main", "--stage=doc").code == 1


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_shows_what_is_loosened_and_what_was_not_seen(signed, name):
    signed.configure("lint: {exclude: [novel]}\ndocumentation: {sources: [handbook]}")
    outcome = signed.proof("audit", "--since=main", "--format", name)
    assert outcome.code == 3
    assert outcome.out.index("gains novel") < outcome.out.index("handbook is not here, so")
    assert re.search('(?i)could not look|"leaves_incomplete": true', outcome.out)


def _replace(path, old, new):
    return lambda tree: tree.write(path, tree.read(path).replace(old, new))


FAULTS = {
    "edited approval": _replace("specs/software/requirements/SW-REQ-001.req.yaml", "About", "Not"),
    "dangling link": _replace("specs/software/requirements/SW-REQ-002.req.yaml", "-001", "-404"),
    "unknown marker": _replace("shop/cart.py", "SW-REQ-002", "SW-REQ-404"),
    "changed code": _replace("shop/cart.py", "sum(", "max("),
    "wrong citation": _replace("handbook/prices.md", ":2-3", ":92-93"),
    "failed test": lambda tree: tree.write("report.xml", REPORT.format("<failure/>")),
    "deletion": lambda tree: (tree.root / tree.path_of("SW-REQ-002")).unlink(),
}


def _whole_project(tree):
    tree.configure("""\
        documentation: {sources: [handbook]}
        verification_scope: {include: ["shop/**"]}
        audit: {fail_level: warn}
        checks: {test_results: {report_path: report.xml}}
        """)
    tree.req("STK-REQ-001", stakeholder={"acceptance_criteria": [{"id": "AC-1", "text": "Sums."}]})
    tree.req("SYS-REQ-001", "STK-REQ-001")
    tree.req("SW-REQ-001", "SYS-REQ-001")
    tree.req("SW-REQ-002", "SYS-REQ-001")
    code = "# Implements: SW-REQ-001, SW-REQ-002\ndef total(p):\n    return sum(p)\n"
    tree.write("shop/cart.py", code)
    tree.write("shop/test_cart.py", "# Verifies: SW-REQ-001, SW-REQ-002\ndef test_total(): ...\n")
    tree.write("handbook/prices.md", "The sum is in `total` (shop/cart.py:2-3).\n")
    tree.write("handbook/index.md", "It starts at `total` (shop/cart.py:2).\n")
    tree.proof("req", "approve", "SW-REQ-001", "SW-REQ-002", *SIGNED)
    tree.proof("trace", "review", "--all", *SIGNED)
    tree.write("report.xml", REPORT.format(""))
    tree.commit()


def _audit(tree):
    outcome = tree.proof("audit", "--since=main", "--format=json")
    report = outcome.json() if outcome.out else {"checks": [], "notices": [], "loosened": []}
    notices = [text for check in report["checks"] for text in check["notices"]]
    return outcome.code, {*notices, *report["notices"], *map(str, report["loosened"])}


# Verifies: SW-REQ-622
def test_taking_any_one_input_away_never_passes_without_a_word(tree, make_tree):
    _whole_project(tree)
    code, usual = _audit(tree)
    assert code == 0
    inputs = sorted({*tree.contents(), ".git", "proof", "shop", "handbook", "specs/software"})

    def broken(fault):
        copy = make_tree("copy")
        shutil.rmtree(copy.root)
        shutil.copytree(tree.root, copy.root)
        FAULTS[fault](copy)
        return copy

    fails = functools.cache(lambda fault: _audit(broken(fault))[0] in (1, 2))

    @settings(max_examples=12)
    @example("failed test", "report.xml")
    @example("edited approval", "proof/trace-reviews/SW-REQ-001.json")
    @given(st.sampled_from(sorted(FAULTS)), st.sampled_from(inputs))
    def holds(fault, path):
        assert fails(fault)
        copy = broken(fault)
        victim = copy.root / path
        shutil.rmtree(victim) if victim.is_dir() else victim.unlink(missing_ok=True)
        code, said = _audit(copy)
        assert code != 0 or said - usual

    holds()
