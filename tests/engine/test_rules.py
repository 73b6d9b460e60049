"""The engine's rules, each shown with a plug-in that says what the test tells it to."""

import json

import pytest

import proofaudit

PLUGIN = """\
import json
from proofaudit.api import Finding, Location, Skip, check

@check(stage="spec", severity="error", {options})
def own(project):
    for said in json.loads(project.read_text("said.json")):
        if isinstance(said, str):
            raise Skip(said)
        places = [Location("said.json", 1 + n) for n in range(said.pop("places", 1))]
        yield Finding(said.pop("message", "seen"), locations=places, **said)
"""


@pytest.fixture
def tree(tree):
    tree.req("SYS-REQ-001")
    tree.configure("plugins: own.py")
    tree.write("own.py", PLUGIN.format(options=""))
    return tree


def say(tree, *said):
    """A dict is a finding, and text the reason for a skip."""
    tree.write("said.json", json.dumps(said))


def audit(tree, **options):
    return proofaudit.audit(tree.root, checks="own", local_plugins=True, **options)


def waive(tree, scope):
    tree.write("proof.waivers.yaml", f"waivers: [{{check: own, scope: '{scope}', reason: Later.}}]")


# Verifies: SW-REQ-004
@pytest.mark.parametrize(
    ("ceiling", "said", "severities", "code", "verdict"),
    [
        ("error", [], [], 0, "passed"),
        ("error", ["info", None, "warning"], ["info", "error", "warning"], 1, "failed"),
        ("warning", ["info", "error"], ["info", "warning"], 2, "failed"),
        ("info", ["error", None], ["info", "info"], 0, "passed"),
    ],
)
def test_the_worst_finding_decides_and_none_exceeds_its_check(
    tree, ceiling, said, severities, code, verdict
):
    tree.configure(f"plugins: own.py\nchecks: {{own: {{severity: {ceiling}}}}}")
    say(tree, *({"severity": severity} for severity in said))
    result = audit(tree, fail_level="warn")
    assert [finding.severity for finding in result.findings] == severities
    assert (result.exit_code, result.verdict, result.notices) == (code, verdict, ())


def test_totals_keep_new_waived_and_known_apart(tree):
    old = [{"message": "waived"}, {"message": "known"}, {"message": "known too"}]
    waive(tree, "waived")
    say(tree, *old)
    base = tree.commit()
    say(tree, *old, {"message": "new", "severity": "warning"})
    tree.commit()
    result = audit(tree, since=base)
    assert {name: n for name, n in result.totals.items() if n} == {
        "warning": 1,
        "waived": 1,
        "known": 2,
    }
    assert (result.exit_code, result.notices, result.checks[0].notices) == (0, (), ())


def test_a_skip_hides_no_finding(tree):
    say(tree, {}, "could not see the rest")
    result = audit(tree)
    assert result.exit_code == 1
    assert [notice.text for notice in result.checks[0].notices] == ["could not see the rest"]


def test_a_waived_finding_does_not_make_a_skip_a_pass(tree):
    say(tree, {}, "could not see the rest")
    waive(tree, "*")
    result = audit(tree)
    assert (result.checks[0].status, result.verdict) == ("skipped", "incomplete")


def test_waivers_hold_fingerprints_so_they_never_change(tree):
    say(tree, {"requirements": ["B", "A"]}, {"requirements": ["A", "B"]})
    assert [finding.fingerprint for finding in audit(tree).findings] == [
        "ddbb71a5374f5394",
        "1fe8259b33f51281",
    ]


def test_a_waiver_of_one_requirement_does_not_cover_a_pair(tree):
    say(tree, {"requirements": ["A"]}, {"requirements": ["A", "B"]})
    waive(tree, "A")
    assert [finding.counts for finding in audit(tree).findings] == [False, True]


# Verifies: SW-REQ-012
@pytest.mark.parametrize(
    ("before", "now", "new"),
    [
        ([{"severity": "warning"}], [{}], [True]),
        ([{}], [{"severity": "warning"}], [False]),
        ([{}], [{}, {}], [False, True]),
        ([{"parts": ["a", "b"]}], [{"parts": ["a", "b"]}] * 2, [False, True]),
        ([{"requirements": ["A"]}], [{}], [True]),
        ([{"requirements": ["A"]}], [{"requirements": ["A"], "places": 2}], [True]),
        ([{"requirements": ["A", "B"]}], [{"requirements": ["A", "B"], "places": 2}], [False]),
        ([{"waivable": False}], [{"waivable": False}], [None]),
    ],
    ids=["worse", "milder", "twice", "group twice", "other", "spread", "group", "unwaivable"],
)
def test_what_counts_as_new(tree, before, now, new):
    say(tree, *before)
    base = tree.commit()
    say(tree, *now)
    assert [finding.new for finding in audit(tree, since=base).findings] == new


def test_of_a_check_that_cannot_be_waived_only_errors_always_count(tree):
    tree.write("own.py", PLUGIN.format(options="waivable=False"))
    say(tree, {"message": "a"}, {"message": "b", "severity": "warning"})
    assert [f.counts for f in audit(tree, since=tree.commit()).findings] == [True, False]


def test_what_a_check_said_at_the_base_before_it_crashed_excuses_nothing(tree):
    say(tree, {}, {"no_such_field": 1})
    base = tree.commit()
    say(tree, {})
    [check] = audit(tree, since=base).checks
    assert [finding.new for finding in check.findings] == [True]
    assert "all count as new" in check.notices[0].text


def test_a_crash_says_where_it_was_raised(tree):
    say(tree, {"no_such_field": 1})
    [notice] = audit(tree).checks[0].notices
    assert (notice.text, notice.verbose_only) == (f"raised at {tree.root / 'own.py'}:10", True)


def test_python_runs_no_local_plugin_unless_asked(tree):
    with pytest.raises(proofaudit.ProofError, match="there is no check own"):
        proofaudit.audit(tree.root, checks="own")


def test_a_plugin_outside_the_project_does_not_run(tree):
    (tree.root / "own.py").symlink_to((tree.root / "own.py").rename(tree.root.parent / "own.py"))
    with pytest.raises(proofaudit.ProofError, match="outside the project"):
        audit(tree)


def test_an_installed_plugin_may_name_a_check_or_its_module(tree, tmp_path, monkeypatch):
    tree.write(tmp_path / "site/installed_checks.py", PLUGIN.format(options=""))
    tree.write(tmp_path / "site/checks-1.dist-info/METADATA", "Name: checks\nVersion: 1\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    say(tree, {})
    for target in ("installed_checks:own", "installed_checks"):
        entries = f"[proofaudit.checks]\nmine = {target}\n"
        tree.write(tmp_path / "site/checks-1.dist-info/entry_points.txt", entries)
        assert tree.messages("own") == ["seen"]


def test_a_waiver_of_the_check_that_reads_results_does_not_recurse(tree):
    tree.write("proof.waivers.yaml", "waivers: [{check: waivers_reviewed, scope: x, reason: Old.}]")
    result = tree.check("waivers_reviewed")
    assert (result["status"], "not judged" in str(result["notices"])) == ("passed", True)
