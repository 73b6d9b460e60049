"""The checks of rewrites go on to the second mirror, the second file and the last case."""

import json
import os
import sys

import pytest

SIGNED = ("--by", "tests", "--reason", "Read both")
CASES = "{old: old.jsonl, new: new.jsonl}"


def configure(tree, more=""):
    tree.configure(
        "components: {a: {paths: [a]}, b: {paths: [b]}, c: {paths: [c]}, d: {paths: [d]}}\n"
        f"mirrors: {{first: {{old: a, new: b}}, second: {{old: c, new: d, cases: {CASES}}}}}\n"
        + more
    )


@pytest.fixture
def both(tree):
    """The mirror `first`, which names no cases, and `second`. Each has two functions, ported."""
    configure(tree)
    for old, new in "ab", "cd":
        tree.write(f"{old}/x.js", "function run() { return 1 }\nfunction stop() { return 2 }\n")
        tree.write(f"{new}/x.py", "def run(): return 1\ndef stop(): return 2\n")
    return tree


def keys(tree, check_id):
    return [finding["key"] for finding in tree.check(check_id)["findings"]]


def capture(tree, path, names, output):
    tree.write(path, "".join(f'{{"case": "{x}", "output": {output}}}\n' for x in names))


def review(tree):
    for name in "first", "second":
        assert tree.proof("mirror", "review", name, "--all", *SIGNED).code == 0


def test_each_mirror_has_its_gaps_and_its_floor(both):
    both.write("d/x.py", "def run(): return 1\n")
    result = both.check("mirror_complete")
    assert [finding["key"] for finding in result["findings"]] == ["second:c/x.js:stop"]
    assert result["examined"] == 4
    configure(both, "checks: {mirror_complete: {floor: {first: 10, second: 60}}}")
    assert keys(both, "mirror_complete") == ["second:floor"]


@pytest.mark.parametrize("floor", ["-1", "nan", "101", "1"])
def test_a_floor_that_is_no_percentage_is_refused(both, floor):
    configure(both, f"checks: {{mirror_complete: {{floor: {floor}}}}}")
    assert "a percentage" in both.check("mirror_complete")["summary"]


def test_each_mirror_that_nobody_reviewed_is_a_warning(both):
    findings = both.check("mirror_current")["findings"]
    assert [(x["key"], x["severity"]) for x in findings] == [
        ("first:unreviewed", "warning"),
        ("second:unreviewed", "warning"),
    ]


def test_each_port_that_is_gone_and_each_marker_that_leads_nowhere(both):
    review(both)
    both.write("d/x.py", "# Mirrors: c/x.js:a\ndef a(): ...\n# Mirrors: c/x.js:b\ndef b(): ...\n")
    assert keys(both, "mirror_current") == [
        *("second:d/x.py:c/x.js:a", "second:d/x.py:c/x.js:b"),
        *("second:c/x.js:run:lost", "second:c/x.js:stop:lost"),
    ]


def test_a_second_change_to_drifted_code_is_new(both):
    def change(value):
        both.write("c/x.js", both.read("c/x.js").replace("return 1", f"return 1 + {value}"))
        return [x["new"] for x in both.check("mirror_current", "--since=HEAD")["findings"]]

    both.req("SW-REQ-1")
    review(both)
    both.commit()
    assert change(2) == [True]
    both.commit()
    assert change(3) == [True]


def test_a_change_outside_any_function_is_a_warning(both):
    review(both)
    both.write("c/x.js", both.read("c/x.js") + "run()\n")
    [finding] = both.check("mirror_current")["findings"]
    assert (finding["key"], finding["severity"]) == ("second:c/x.js:loose", "warning")


def test_each_function_and_each_file_that_changed(both):
    both.write("c/y.js", "function wait() { return 3 }\n")
    both.write("d/y.py", "def wait(): return 3\n")
    review(both)
    for path in "c/x.js", "c/y.js":
        both.write(path, both.read(path).replace("return", "return 1 +") + "run()\n")
    assert keys(both, "mirror_current") == [
        *("second:c/x.js:run", "second:c/x.js:stop", "second:c/y.js:wait"),
        *("second:c/x.js:loose", "second:c/y.js:loose"),
    ]


def newness(tree, check_id):
    return [finding["new"] for finding in tree.check(check_id, "--since=HEAD")["findings"]]


def test_a_second_change_outside_any_function_is_new(both):
    review(both)
    both.write("c/x.js", both.read("c/x.js") + "run()\n")
    both.commit()
    assert newness(both, "mirror_current") == [False]
    both.write("c/x.js", both.read("c/x.js").replace("\nrun()", "\nstop()"))
    assert newness(both, "mirror_current") == [True]


def test_another_pair_with_no_review_is_new(both):
    both.commit()
    for path in "c/x.js", "d/x.py":
        both.write(path, both.read(path).replace("stop", "halt"))
    assert newness(both, "mirror_current") == [False, True]


def test_another_case_that_is_lacking_and_another_output_are_new(both):
    capture(both, "old.jsonl", "ab", 1)
    capture(both, "new.jsonl", "a", 2)
    both.commit()
    assert newness(both, "mirror_agrees") == [False, False]
    capture(both, "old.jsonl", "abc", 1)
    capture(both, "new.jsonl", "a", 3)
    assert newness(both, "mirror_agrees") == [True, True]


def test_a_mirror_with_no_cases_hides_no_fault_in_the_cases_of_the_next(both):
    assert keys(both, "mirror_agrees") == ["second:old.jsonl", "second:new.jsonl"]
    capture(both, "old.jsonl", "ab", 1)
    capture(both, "new.jsonl", "bc", 1)
    assert keys(both, "mirror_agrees") == ["second:old.jsonl:lacking", "second:new.jsonl:lacking"]


def test_with_no_cases_at_all_nothing_agrees(rewrite):
    assert rewrite.tree.check("mirror_agrees")["status"] == "skipped"


def test_an_empty_capture_is_never_waived(both):
    both.write("proof.waivers.yaml", "waivers: [{check: mirror_agrees, scope: '*', reason: Old.}]")
    for path in "old.jsonl", "new.jsonl":
        both.write(path, "")
    assert [x["waiver"] for x in both.check("mirror_agrees")["findings"]] == [None, None]


def test_differences_past_the_first_thousand_are_one_more_finding(both):
    capture(both, "old.jsonl", range(1002), 1)
    capture(both, "new.jsonl", range(1002), 2)
    outcome = both.proof("audit", "--check=mirror_agrees", "--format=json")
    [result] = outcome.json()["checks"]
    assert "differ in 2 more cases" in result["findings"][1000]["message"]
    assert result["findings"][1000]["key"] == "second:more"
    capture(both, "new.jsonl", range(1002), 3)
    [again] = both.proof("audit", "--check=mirror_agrees", "--format=json").json()["checks"]
    assert again["findings"][1000]["fingerprint"] != result["findings"][1000]["fingerprint"]


def decide(tree, *arguments):
    return tree.proof("mirror", "review", "second", *arguments, *SIGNED)


def test_each_row_and_each_case_that_is_named_is_decided(both):
    both.write("d/x.py", "def everything(): ...\n")
    assert decide(both, "c/x.js:run", "c/x.js:stop", "--mirror=d/x.py:everything").code == 0
    assert keys(both, "mirror_complete") == []
    capture(both, "old.jsonl", "ab", 1)
    capture(both, "new.jsonl", "ab", 2)
    assert decide(both, "--differs=a", "--differs=b").code == 0
    assert keys(both, "mirror_agrees") == []


def test_a_row_with_no_port_is_not_reviewed_beside_one_that_has(both):
    both.write("d/x.py", "def run(): return 1\n")
    assert "has no mirror to review" in decide(both, "c/x.js:run", "c/x.js:stop").err
    assert not (both.root / "proof").exists()


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("{", "new.jsonl:1"),
        ('{"case": "b", "output": 2}', "lacks the case a"),
        ('{"case": "a", "output": 2, "code_digest": "0"}', "capture it again first"),
    ],
)
def test_no_difference_is_accepted_from_a_capture_at_fault(both, new, cause):
    capture(both, "old.jsonl", "a", 1)
    both.write("new.jsonl", new)
    outcome = decide(both, "--differs", "a")
    assert (outcome.code, cause in outcome.err) == (3, True)


def run_capture(tree, script, *options):
    arguments = ("--inputs=in", "-o", "old.jsonl", *options, "--", sys.executable, "-Sc", script)
    return tree.proof("mirror", "capture", *arguments)


def test_a_capture_records_that_a_case_did_not_end(both):
    both.write("in/a", "")
    run_capture(both, "import time; time.sleep(60)", "--timeout=0.1")
    assert json.loads(both.read("old.jsonl"))["unfinished"] == "timed out after 0.1 s"


def test_a_capture_needs_inputs_and_takes_only_regular_files(both):
    both.write("in/.hidden/a", "")
    assert "holds no input files" in run_capture(both, "").err
    os.symlink("nowhere", both.root / "in/link")
    assert "is not a regular file" in run_capture(both, "").err


def test_a_review_of_what_was_removed_settles_it(both):
    review(both)
    both.write("c/x.js", "function run() { return 1 }\n")
    assert keys(both, "mirror_current") == ["second:c/x.js:stop"]
    assert "is gone from the old code" in decide(both, "c/x.js:stop", "--mirror=d/x.py:run").err
    assert decide(both, "c/x.js:stop").code == 0
    assert keys(both, "mirror_current") == []
