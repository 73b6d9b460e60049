"""Verification by inspection, analysis and demonstration."""

import pytest

ID = "SW-REQ-001"


def verify(tree, *more, verdict="pass"):
    signed = ("--by=inspector", "--reason=Looked at it.", "--evidence=label.txt")
    return tree.proof("req", "verify", ID, f"--verdict={verdict}", *signed, *more)


def verified(tree):
    rows = tree.proof("trace", "coverage", "--format=json").json()["requirements"]
    return [row["verified"] for row in rows]


@pytest.fixture
def labelled(tree):
    tree.req("SYS-REQ-001")
    tree.req(ID, "SYS-REQ-001", verification_methods=["inspection"])
    tree.write("label.txt", "Keep dry.\n")
    return tree


# Verifies: SW-REQ-766
def test_a_verdict_counts_in_coverage_and_the_matrix(labelled):
    assert labelled.messages("verifications_hold") == [f"{ID} has no verdict of its inspection"]
    assert verified(labelled) == ["missing", "missing"]
    verify(labelled)
    labelled.write("label.txt", b"Keep dry.\r\n")
    assert verified(labelled) == ["directly", "through_children"]
    assert labelled.messages("verifications_hold") == []
    row = labelled.proof("trace", "matrix", "--format=json").json("trace-matrix")["rows"][0]
    assert [(x["state"], x["evidence"]) for x in row["verifications"]] == [
        ("passed", ["label.txt"])
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda tree: tree.write("label.txt", "Keep wet.\n"), "label.txt changed"),
        (lambda tree: (tree.root / "label.txt").unlink(), "label.txt cannot be read"),
        (lambda tree: tree.req(ID, verification_methods="inspection"), "its text changed"),
    ],
)
def test_a_change_makes_it_stale(labelled, change, words):
    verify(labelled)
    change(labelled)
    assert words in labelled.messages("verifications_hold")[0]
    assert verified(labelled)[0] == "missing"


def test_a_failure_fails_until_a_new_verdict_whatever_else_changes(labelled):
    verify(labelled, verdict="fail")
    labelled.req(ID, "SYS-REQ-001")
    labelled.write("test_a.py", f"# Verifies: {ID}\ndef test_a():\n    assert run()\n")
    assert labelled.proof("audit", "--check=verifications_hold").code == 1
    assert verified(labelled)[0] == "missing"
    verify(labelled, "--method=inspection")
    assert verified(labelled)[0] == "directly"


def test_every_named_method_must_hold(labelled):
    labelled.req(ID, attributes={"Verification Method": "Test, Analysis and Demo"})
    assert "choose one with --method" in verify(labelled).err
    assert "does not name inspection" in verify(labelled, "--method=inspection").err
    verify(labelled, "--method=analysis")
    labelled.write("test_a.py", f"# Verifies: {ID}\ndef test_a():\n    assert run()\n")
    assert verified(labelled)[0] == "missing"
    verify(labelled, "--method=demonstration")
    assert verified(labelled)[0] == "directly"
    (labelled.root / "test_a.py").unlink()
    assert verified(labelled)[0] == "missing"


def test_what_cannot_be_understood_is_reported(labelled):
    verify(labelled)
    labelled.req("SW-REQ-002", verification_methods="inspektion")
    labelled.write(f"proof/verifications/{ID}/inspection.json", '{"format_version": 2}')
    messages = labelled.messages("verifications_hold")
    assert "from a newer proofaudit" in messages[0] and "inspektion" in messages[1]
    assert labelled.proof("audit", "--check=verifications_hold").code == verify(labelled).code == 3


@pytest.mark.parametrize("evidence", ["absent.txt", "specs", "../outside.txt"])
def test_evidence_is_a_file_of_the_project(labelled, evidence):
    labelled.write("../outside.txt", "x")
    before = labelled.contents()
    assert (verify(labelled, f"--evidence={evidence}").code, labelled.contents()) == (3, before)


# Verifies: SW-REQ-856
@pytest.mark.parametrize(
    ("methods", "state", "words"),
    [
        (["test", "inspektion"], "missing", "unknown verification method: inspektion"),
        ("simulation", "missing", "unknown verification method: simulation"),
        ("test or review", "missing", "unknown verification method: test or review"),
        ("Unit test, code review", "missing", "no verdict of its inspection"),
        ("Test (HIL)", "directly", ""),
        ("N/A", "directly", ""),
    ],
)
def test_a_test_does_not_stand_in_for_a_method_in_other_words(tree, methods, state, words):
    tree.req(ID, verification_methods=methods)
    tree.write("test_a.py", f"# Verifies: {ID}\ndef test_a():\n    assert run()\n")
    tree.req("SW-REQ-002", verification_methods="analysis")
    messages = [x for x in tree.messages("verifications_hold") if ID in x]
    assert (verified(tree)[:1], [words in x for x in messages]) == ([state], [True] * bool(words))


def test_empty_evidence_is_mentioned(labelled):
    labelled.write("label.txt", "")
    assert "this evidence is empty: label.txt" in verify(labelled).err
