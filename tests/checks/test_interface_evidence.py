import hashlib

import pytest

STALE = "interface_staleness_clean"
WITNESSED = "integration_evidence_witnessed"
CODE = "# Implements: INT-REQ-001\ndef find(): ...\n"


def entry(content, at="2026-01-01T00:00:00Z", artifact="user.py"):
    digest = hashlib.sha256(content.encode()).hexdigest()
    return {"artifact": artifact, "artifact_fingerprint": f"sha256:{digest}", "reviewed_at": at}


def impact_reviews(tree, *entries, folder="proof"):
    rows = [{"requirement": "INT-REQ-001"} | x for x in entries]
    tree.write(f"{folder}/impact-reviews/main.yaml", f"reviews: {rows}")


@pytest.fixture
def implemented(tree):
    tree.contract("INT-REQ-001")
    tree.write("user.py", CODE)
    return tree


# Verifies: SW-REQ-205
@pytest.mark.parametrize("place", ["proof", ".proof", "inline"])
def test_never_reviewed_then_current_then_changed(implemented, place):
    tree = implemented
    assert tree.messages(STALE) == ["INT-REQ-001: user.py was never reviewed"]
    if place == "inline":
        tree.contract("INT-REQ-001", verification={"impact_reviews": [entry(CODE)]})
    else:
        impact_reviews(tree, entry(CODE), folder=place)
    assert tree.messages(STALE) == []
    tree.write("user.py", CODE + "# any byte\n")
    assert tree.messages(STALE) == [
        "INT-REQ-001: user.py has changed since its review of 2026-01-01"
    ]


def test_only_the_last_review_of_this_contract_counts(implemented):
    other = entry(CODE, "2027-01-01T00:00:00Z") | {"requirement": "INT-REQ-002"}
    older = entry(CODE, "2026-01-01T01:00:00+02:00")
    impact_reviews(implemented, entry("other"), older, other)
    assert "has changed" in implemented.messages(STALE)[0]


def test_deleting_the_file_is_a_change(implemented):
    impact_reviews(implemented, entry(CODE))
    (implemented.root / "user.py").unlink()
    assert "it is gone" in implemented.messages(STALE)[0]


def test_a_broken_file_of_reviews_is_no_pass(implemented):
    impact_reviews(implemented, entry(CODE))
    implemented.write("proof/impact-reviews/newer.yaml", "reviews: [")
    assert "reviews may be missing" in implemented.messages(STALE)[0]


# Verifies: SW-REQ-205
def test_a_contract_with_no_file_is_unexamined(tree):
    tree.contract("INT-REQ-002")
    assert tree.check(STALE)["status"] == "skipped"
    tree.contract("INT-REQ-001")
    tree.write("user.py", CODE)
    impact_reviews(tree, entry(CODE))
    result = tree.check(STALE)
    assert (result["examined"], "1 current, 1 unexamined" in result["summary"]) == (1, True)


def test_a_trace_review_covers_the_providing_file_and_outranks_older_reviews(implemented):
    tree = implemented
    tree.configure("components: {user: {provides: [api.yaml]}}")
    tree.write("api.yaml", "openapi: 3.0.0\npaths: {'/users/{id}': {get: {}}}\n")
    impact_reviews(tree, entry("older", "2001-01-01T00:00:00Z"))
    assert len(tree.messages(STALE)) == 2
    assert tree.proof("trace", "review", "INT-REQ-001", "--by", "a", "--reason", "b").code == 0
    assert tree.messages(STALE) == []
    tree.write("api.yaml", "openapi: 3.0.0\npaths: {'/people/{id}': {get: {}}}\n")
    (message,) = tree.messages(STALE)
    assert message.startswith("INT-REQ-001: api.yaml has changed")


# Verifies: SW-REQ-206
@pytest.mark.parametrize(
    ("one", "two", "expected"),
    [
        ("", "<skipped/>", []),
        ("", "<failure/>", ["test_two failed"]),
        ("<skipped/>", None, ["test_one was skipped", "test_two has no result"]),
    ],
)
def test_a_witness_must_pass_and_none_may_fail(tree, one, two, expected):
    tree.contract("INT-REQ-001")
    results = {"test_one": one, "test_two": two}
    tests = (f"# INT-REQ-001:integration:integration\ndef {name}(): ...\n" for name in results)
    tree.write("test_a.py", "\n".join(tests))
    assert tree.messages(WITNESSED) == []
    cases = "".join(
        f'<testcase classname="test_a" name="{name}">{body}</testcase>'
        for name, body in results.items()
        if body is not None
    )
    tree.write("report.xml", f"<testsuite>{cases}</testsuite>")
    messages = tree.messages(WITNESSED, "--test-report", "report.xml")
    assert len(messages) == len(expected)
    assert all(part in message for part, message in zip(expected, messages, strict=True))


def test_witnesses_are_asked_for_once_the_project_has_tests(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002", status="retired")
    assert tree.check(WITNESSED)["status"] == "skipped"
    tree.write("test_a.py", "def test_a(): ...\n")
    tree.write("app.py", "# INT-REQ-001:integration:integration\ndef run(): ...\n")
    assert tree.messages(WITNESSED) == ["INT-REQ-001 has no integration witness"]
