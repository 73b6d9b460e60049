"""One nasty audit, as each consumer reads it."""

import json
import re
from dataclasses import replace
from datetime import date
from urllib.parse import unquote

import jsonschema
import pytest
from junitparser import JUnitXml
from markdown_it import MarkdownIt

from proofaudit.model.finding import Notice, Severity, Stage
from proofaudit.model.location import Location
from proofaudit.model.result import AuditResult, Baseline, CheckResult, ReportedFinding, Status
from proofaudit.model.waiver import Waiver
from proofaudit.project.load import load
from proofaudit.reports.ci import github, gitlab, junit, markdown, sarif

FORMATS = [github, gitlab, junit, markdown, sarif]
NASTY = "<b>é|</b> {0} [a](1) 100%0A, ]]> @team\n::error::x\r ##[group] \x1b[2J\x00\uffff\udc80"
ODD_PATH = "specs/a b,c:%#é.yaml"
WAIVER = Waiver("faults", "*", f"later {NASTY}", Location("proof.waivers.yaml"), "lead", date.max)


def finding(key, severity=Severity.ERROR, places=None, **more):
    places = (Location(f"{key}.py", 7),) if places is None else places
    more = {"new": True} | more
    return ReportedFinding(
        "faults", severity, f"{key} {NASTY}", (), places, f"Run `a|b` {NASTY}", key, key, **more
    )


def result_of(*findings, **more):
    check = CheckResult("faults", Stage.SPEC, NASTY, findings, description="{" * 2000)
    return AuditResult(NASTY, 3, Severity.ERROR, (check,), **more)


GROUP = (Location(ODD_PATH, 3), Location("other.yaml", 4), Location("other.yaml", 9))
FAULTS = result_of(
    finding("hint", Severity.INFO),
    finding("group", Severity.WARNING, GROUP),
    finding("excused", waiver=WAIVER),
    finding("old", new=False),
    finding("nowhere", places=()),
    finding("outside", places=(Location("../../x"), Location("/tmp/x"))),
)
SAMPLE = replace(
    FAULTS,
    checks=(
        CheckResult("fine", Stage.SPEC, "all good", notices=(Notice(f"unseen {NASTY}"),)),
        *FAULTS.checks,
        CheckResult("blind", Stage.VERIFY, f"no report {NASTY}", unfinished=Status.SKIPPED),
        CheckResult("broken", Stage.DOC, f"crashed: {NASTY}", unfinished=Status.CRASHED),
    ),
    notices=(f"overall {NASTY}",),
    baseline=Baseline(NASTY, "0" * 40, 2),
)


@pytest.fixture
def project(make_tree):
    top, product = make_tree("repo"), make_tree("repo/sub")
    top.git("init", "--quiet")
    return load(product.root)


@pytest.fixture
def sarif_schema(shared):
    schema = json.loads((shared / "standards/sarif-schema-2.1.0.json").read_bytes())
    return jsonschema.Draft4Validator(schema)


def annotations(text):
    """As the runner parses them."""
    found = []
    for level, listed, message in re.findall(r"(?m)^::(\w+) (.*?)::(.*)$", text):
        properties = dict(map(unquote, pair.split("=", 1)) for pair in listed.split(","))
        found.append({"level": level, "message": unquote(message), **properties})
    return found


def cases(text):
    suites = JUnitXml.fromstring(text.encode())
    kinds = {
        case.name.split()[0]: type(case.result[0]).__name__ if case.result else "Passed"
        for suite in suites
        for case in suite
    }
    return suites, kinds


def place_of(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]["startLine"]


# Verifies: SW-REQ-402
@pytest.mark.parametrize("form", FORMATS)
def test_all_is_told_and_nothing_acts(form, project):
    text = form.render(SAMPLE, project)
    for word in ("hint", "group", "excused", "later", "no report", "broken", "unseen", "overall"):
        assert word in text
    assert not re.search(r"[\x00\x1b\r\udc80]|##\[|^\s*::error::", text, re.M)


def test_github(project):
    text = github.render(SAMPLE, project)
    found = annotations(text)
    assert [(a["level"], a.get("file"), a.get("line")) for a in found] == [
        *[("error", "sub/proof.yaml", "1")] * 3,
        ("warning", f"sub/{ODD_PATH}", "3"),
        ("warning", "sub/other.yaml", "4"),
        ("warning", "sub/other.yaml", "9"),
        ("notice", None, None),
        ("notice", "sub/hint.py", "7"),
        ("notice", "sub/excused.py", "7"),
    ]
    assert found[0]["message"].startswith("broken crashed: <b>é|</b> {0} [a](1) 100%0A,")
    assert "blind skipped" in found[6]["message"]
    *_, totals, verdict = text.split("\n")
    assert text.count("\n") == len(found) + 1
    assert totals.endswith("1 known, 2 fixed, 1 waived") and verdict.startswith("INCOMPLETE")


def test_a_large_group_does_not_crowd_out_other_findings(project):
    many = tuple(Location("a.py", line) for line in range(1, 30))
    text = github.render(result_of(finding("many", places=many), finding("one")), project)
    assert [a["file"] for a in annotations(text)[:2]] == ["sub/a.py", "sub/one.py"]


def test_gitlab(project):
    entries = json.loads(gitlab.render(SAMPLE, project))
    assert [(e["description"].split()[0], e["severity"]) for e in entries] == [
        ("broken", "blocker"),
        ("nowhere", "critical"),
        ("outside", "critical"),
        ("group", "minor"),
        ("group", "minor"),
        ("group", "minor"),
        ("hint", "info"),
        ("old", "critical"),
        ("excused", "info"),
        ("fine:", "info"),
        ("blind", "info"),
        ("overall", "info"),
    ]
    assert entries[3]["location"] == {"path": f"sub/{ODD_PATH}", "lines": {"begin": 3}}
    assert "(known" in entries[7]["description"]
    assert len({entry["fingerprint"] for entry in entries}) == len(entries)


def test_fingerprints_last_when_lines_move_and_a_group_grows(project):
    def fingerprints(*places):
        entries = json.loads(gitlab.render(result_of(finding("group", places=places)), project))
        return {entry["fingerprint"] for entry in entries}

    before = fingerprints(Location("b", 1), Location("c", 1))
    assert before < fingerprints(Location("a", 1), Location("b", 5), Location("c", 6))


def test_junit(project):
    suites, kinds = cases(junit.render(SAMPLE, project))
    assert kinds == {
        "fine": "Passed",
        "broken": "Error",
        **dict.fromkeys(("nowhere", "outside"), "Failure"),
        **dict.fromkeys(("hint", "group", "excused", "old", "blind", "notices"), "Skipped"),
    }
    assert (suites.tests, suites.failures, suites.errors, suites.skipped) == (10, 2, 1, 6)
    group = list(list(suites)[1])[1].result[0]
    assert "<b>é|</b> {0} [a](1) 100%0A, ]]> @team ::error::x" in group.message
    assert f"\nsub/{ODD_PATH}:3\n" in group.text
    _, strict = cases(junit.render(replace(SAMPLE, fail_level=Severity.WARNING), project))
    assert (strict["group"], strict["hint"]) == ("Failure", "Skipped")


def test_sarif(project):
    [run] = json.loads(sarif.render(SAMPLE, project))["runs"]
    results = run["results"]
    assert [(r["message"]["text"].split()[0], r["level"], r["baselineState"]) for r in results] == [
        *[(name, "error", "new") for name in ("broken", "nowhere", "outside")],
        *[("group", "warning", "new")] * 3,
        ("hint", "note", "new"),
        ("old", "error", "unchanged"),
        ("excused", "note", "new"),
    ]
    assert [bool(r["suppressions"]) for r in results] == [False] * 8 + [True]
    assert r"{{0}} \[a\](1)" in results[3]["message"]["text"]
    odd = ("sub/specs/a%20b%2Cc%3A%25%23%C3%A9.yaml", 3)
    assert place_of(results[3]["locations"][0]) == odd
    assert list(map(place_of, results[4]["relatedLocations"])) == [odd, ("sub/other.yaml", 9)]
    rules = {rule["id"]: rule for rule in run["tool"]["driver"]["rules"]}
    assert {r["ruleId"] for r in results} <= set(rules)
    assert len(rules["faults"]["fullDescription"]["text"]) <= 1024
    [invocation] = run["invocations"]
    assert invocation["executionSuccessful"] is False
    assert len(invocation["toolExecutionNotifications"]) == 4


def test_sarif_is_valid(project, sarif_schema):
    for result in (SAMPLE, result_of()):
        sarif_schema.validate(json.loads(sarif.render(result, project)))


def test_sarif_keeps_the_most_urgent_within_the_limit(project, monkeypatch):
    monkeypatch.setattr(sarif, "MAX_RESULTS", 3)
    [run] = json.loads(sarif.render(SAMPLE, project))["runs"]
    assert [r["level"] for r in run["results"]] == ["error"] * 3
    last = run["invocations"][0]["toolExecutionNotifications"][-1]
    assert last["message"]["text"].startswith("Results left out: 6.")


def test_markdown(project):
    page = MarkdownIt("commonmark").enable("table").render(markdown.render(SAMPLE, project))
    assert not re.search(r"<(b|a|img|em)\b", page)
    assert page.count("<td>") == 3 * len(SAMPLE.checks)
    assert re.match(r"<h2>✗ Audit of &lt;b&gt;.*: incomplete</h2>", page)
    shown, waived, known = page.split("<details>")
    assert ("excused" in shown, "old.py" in shown) == (False, False)
    assert "waived by lead until 9999-12-31: later" in waived
    assert "<code>sub/old.py:7</code>" in known
    for outcome in ("✓ passed", "✗ error", "− skipped", "✗ crashed"):
        assert f"<td>{outcome}</td>" in page


def test_markdown_fits_in_a_comment(project):
    [check] = result_of(*(finding(f"{n}" + "*" * 900) for n in range(500))).checks
    page = markdown.render(replace(SAMPLE, checks=(check,) * 8), project)
    assert len(page) <= 65_536
    assert page.count("- **error**") + sum(map(int, re.findall(r"And (\d+) more", page))) == 4000


def test_a_check_that_was_asked_for_and_skipped_is_an_error(tree):
    tree.req("SYS-REQ-001")

    def report(form):
        outcome = tree.proof("audit", "--check", "tests_pass", "--format", form)
        assert outcome.code == 3
        return outcome.out

    assert annotations(report("github"))[0]["level"] == "error"
    assert json.loads(report("gitlab"))[0]["severity"] == "blocker"
    assert cases(report("junit"))[1] == {"tests_pass": "Error"}
    assert json.loads(report("sarif"))["runs"][0]["results"][0]["level"] == "error"
    assert "Could not run" in report("markdown")


# Verifies: SW-REQ-401
@pytest.mark.parametrize("has_git", [True, False])
def test_paths_start_at_the_top_of_the_repository(make_tree, monkeypatch, tmp_path, has_git):
    top, product = make_tree("repo"), make_tree("repo/our product")
    product.req("SYS-REQ-001", "STK-REQ-404")
    top.commit()
    if not has_git:
        monkeypatch.setenv("PATH", str(tmp_path))
    options = ("--check", "links_resolve", "--format", "sarif", "-o", tmp_path / "out.sarif")
    assert product.proof("audit", *options).code == 1
    [result] = json.loads((tmp_path / "out.sarif").read_bytes())["runs"][0]["results"]
    uri, line = place_of(result["locations"][0])
    assert uri.startswith("our%20product/")
    assert "STK-REQ-404" in top.read(unquote(uri)).split("\n")[line - 1]
