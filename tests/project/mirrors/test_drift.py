import json

import jsonschema
import pytest

from proofaudit.readers.mirrors.decisions import decision_path
from proofaudit.readers.yaml.schema import load_schema

ONE = "function one(a) {\n  return a * RATE\n}\n"
TWO = "function two() {\n  return 2\n}\n"


@pytest.fixture
def reviewed(rewrite):
    rewrite.write("old/rates.js", "const BASE = 1\nexport const RATE = BASE + 1\n")
    rewrite.write("old/a.js", ONE + TWO)
    rewrite.write("new/a.py", "def one(a): 1\ndef two(): 2\n")
    rewrite.review("--all")
    return rewrite


# Verifies: SW-REQ-772
def test_a_change_drifts_its_row_until_it_is_reviewed(reviewed):
    reviewed.write("old/a.js", f"// Moved.\nfunction two(){{return (2);}}\n{ONE}")
    assert reviewed.drifted() == []
    reviewed.write("old/a.js", ONE + TWO.replace("2", "3"))
    assert reviewed.drifted() == ["a.js:two"]
    assert "-  return 2\n+  return 3" in reviewed.rows()["a.js:two"]["diff"]
    assert reviewed.tree.messages("mirror_current") == [
        "old/a.js:two changed since its review; its mirror is new/a.py:two (line 2)"
    ]
    reviewed.review("two")
    assert reviewed.tree.messages("mirror_current") == []


def test_a_blank_line_in_a_string_is_a_change(reviewed):
    reviewed.write("old/a.js", "function two() {\n  return `a\nb`\n}\n")
    reviewed.review("--all")
    reviewed.write("old/a.js", "function two() {\n  return `a\n\nb`\n}\n")
    assert reviewed.drifted() == ["a.js:two"]


def test_a_constant_drifts_what_uses_it(reviewed):
    reviewed.write("old/rates.js", "const BASE = 5\nexport const RATE = BASE + 1\n")
    assert reviewed.drifted() == ["a.js:one"]
    assert "+const BASE = 5" in reviewed.rows()["a.js:one"]["diff"]


def test_a_constant_that_is_gone_drifts_what_used_it(reviewed):
    reviewed.write("old/rates.js", "export { RATE } from 'tariffs'\n")
    assert "-export const RATE = BASE + 1" in reviewed.rows()["a.js:one"]["diff"]


def test_a_constant_of_a_type_that_is_not_ported_drifts_what_uses_it(rewrite):
    code = "class A {\nstatic final int Max = %d;\nint n = %d;\nint f() { return Max + n; }\n}"
    rewrite.write("old/A.java", code % (1, 1))
    rewrite.write("new/a.py", "def f(): 1\n")
    rewrite.review("--all")
    rewrite.write("old/A.java", code % (2, 1))
    assert rewrite.drifted() == ["A.java:A.f"]


# Verifies: SW-REQ-779
def test_a_change_outside_any_row_is_reported_until_a_review(reviewed):
    reviewed.write("old/a.js", f"import x from 'x'\n{ONE}{TWO}export {{ one, two }}\n")
    assert reviewed.tree.messages("mirror_current") == []
    for statements in ("use(one)\nuse(two)\n", "use(two)\nuse(one)\n", ""):
        reviewed.write("old/a.js", ONE + TWO + statements)
        assert reviewed.drifted() == []
        assert reviewed.tree.messages("mirror_current") == [
            "code outside any function or type changed in old/a.js since its review"
        ]
        reviewed.review("--all")
        assert reviewed.tree.messages("mirror_current") == []


def test_a_script_with_no_row_is_named(reviewed):
    reviewed.write("old/nightly.js", "purge(30)\n")
    outcome = reviewed.tree.proof("audit", "--check", "mirror_complete")
    assert "m has no row for the code in old/nightly.js" in outcome.out


@pytest.mark.parametrize("separator", [",\n", ", "])
def test_a_large_table_is_watched_without_being_copied(reviewed, separator):
    table = f"export const RATE = [{separator.join(map(str, range(3000)))}]\n"
    reviewed.write("old/rates.js", table)
    reviewed.review("--all")
    assert len(reviewed.tree.read(decision_path("m", "rows", "old/a.js:one"))) < 2000
    reviewed.write("old/rates.js", table.replace("2999", "0"))
    assert reviewed.drifted() == ["a.js:one"]


def test_a_minified_file_is_one_row(reviewed):
    reviewed.write("old/bundle.js", "".join(f"function f{x}(){{return {x}}}" for x in range(400)))
    assert list(reviewed.rows()) == ["a.js:one", "a.js:two", "bundle.js"]


def test_a_review_follows_code_to_another_file_and_outlives_its_removal(reviewed):
    reviewed.write("old/a.js", ONE)
    reviewed.write("old/b.js", TWO)
    assert reviewed.rows()["b.js:two"]["reviewed"]
    reviewed.review("--all")
    reviewed.write("old/b.js", "")
    assert reviewed.drifted() == ["b.js:two"]
    reviewed.review("old/b.js:two")
    assert list(reviewed.rows()) == ["a.js:one"]


def test_a_mirror_that_is_gone_is_reported(reviewed):
    reviewed.write("new/a.py", "def one(a): 1\n")
    assert reviewed.rows()["a.js:two"]["state"] == "unported"
    assert "which is gone" in reviewed.tree.messages("mirror_current")[0]


def test_a_pair_with_no_review_is_no_pass(reviewed):
    reviewed.write("old/b.js", "function three() {}\n")
    reviewed.write("new/b.py", "def three(): 3\n")
    assert "1 pair with no review" in reviewed.tree.messages("mirror_current")[0]


# Verifies: SW-REQ-771
def test_decisions_of_two_branches_merge(reviewed):
    tree = reviewed.tree
    tree.commit()
    tree.git("switch", "-qc", "side")
    reviewed.review("old/a.js:one", "--mirror", "a.py:two", "--mirror", "a.py:one")
    tree.commit()
    tree.git("switch", "-q", "main")
    reviewed.review("old/a.js:two", "--dropped")
    tree.commit()
    tree.git("merge", "-q", "side", "-m", "merge")
    one, two = reviewed.rows().values()
    assert (one["new"], one["paired_by"]) == (["new/a.py:two", "new/a.py:one"], "decision")
    assert (two["state"], two["decision"]["by"]) == ("dropped", "tests")
    for file in tree.root.glob("proof/mirrors/m/rows/*"):
        jsonschema.validate(json.loads(file.read_text()), load_schema("mirror-decision"))


def test_a_wrong_pair_can_be_taken_back(reviewed):
    reviewed.review("old/a.js", "--unported")
    assert reviewed.pairs() == {"a.js:one": "", "a.js:two": ""}
    assert "has no mirror to review" in reviewed.review("old/a.js:one", code=3).err
    assert "has no old/a.js:six" in reviewed.review("old/a.js:six", code=3).err


def test_format_version_1_stays_readable(reviewed):
    old = {"digest": "53528abf955db3219b25f7f6", "lines": ["function two() { return 2; }"]}
    decision = {"verdict": "ported", "by": "a", "at": "2026-01-01T00:00:00Z", "reason": "b"}
    decision |= {"paired_by": "name", "new": {"new/a.py:two": ""}, "old": old}
    record = {"format_version": 1, "subject": "old/a.js:two", "decision": decision}
    reviewed.write("proof/mirrors/m/rows/old-a-js-two-38346d987e.json", json.dumps(record))
    row = reviewed.rows()["a.js:two"]
    assert (row["state"], row["decision"]["by"]) == ("ported", "a")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<<<<<<< a\n=======\n", "holds a merge conflict"),
        ('{"format_version": 2}', "from a newer proofaudit"),
        ("[]", "is damaged"),
        ('{"subject": "a", "subject": "b"}', "twice"),
    ],
)
def test_a_damaged_decision_is_no_pass_and_is_not_overwritten(reviewed, content, cause):
    reviewed.write(decision_path("m", "rows", "old/a.js:two"), content)
    assert reviewed.tree.proof("audit", "--check", "mirror_current").code == 3
    assert cause in reviewed.review("--all", code=3).err
