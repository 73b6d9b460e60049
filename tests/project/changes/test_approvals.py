"""Approvals by several people."""

import shutil
import subprocess

import pytest

import proofaudit
from proofaudit.api.reviews import reviews

ID = "SYS-REQ-001"
LEVELS = "fields: {asil: [A, D]}\n"
POLICY = LEVELS + "approvals: [{for: {asil: D}, approvers: 2, roles: [safety], not_author: true}]"


def approve(tree, person, *more):
    return tree.proof("req", "approve", ID, "--by", person, "--reason=Agreed.", *more)


def shown(tree):
    return tree.proof("req", "show", ID, "--format=json").json("req-show")


@pytest.fixture
def strict(tree):
    tree.configure(POLICY)
    tree.req(ID, status="review", asil="D", history={"created_by": "human:writer"})
    tree.req("SYS-REQ-002", status="draft", asil="A")
    return tree


@pytest.mark.parametrize("policy", ["", POLICY])
def test_two_branches_merge_and_an_edit_makes_both_stale(strict, policy):
    strict.configure(policy)
    strict.commit()
    for branch, role in (("one", "safety"), ("two", "")):
        strict.git("switch", "--quiet", "--create", branch, "main")
        approve(strict, branch, *(["--role", role] if role else []))
        strict.commit()
    strict.git("merge", "--quiet", "--no-edit", "one")
    assert {(x["by"], x["role"], x["current"]) for x in shown(strict)["approvals"]} == {
        ("one", "safety", True),
        ("two", "", True),
    }
    assert strict.check("approvals_complete")["findings"] == []
    approve(strict, "one")
    assert (shown(strict)["status"], shown(strict)["approvals_lacking"]) == ("approved", [])
    path = strict.path_of(ID)
    strict.write(path, strict.read(path).replace("About", "Not about"))
    assert [x["current"] for x in shown(strict)["approvals"]] == [False, False]
    (finding,) = strict.check("approvals_current")["findings"]
    assert "one (safety)" in finding["message"] and "two" in finding["message"]
    assert "Not about" in "\n".join(finding["details"])


# Verifies: SW-REQ-765
def test_people_and_roles_are_counted_once_and_the_author_not_at_all(strict):
    assert approve(strict, "Writer").code == 3
    assert "did you mean safety?" in approve(strict, "first", "--role=saftey").err
    approve(strict, "first")
    approve(strict, "FIRST <first@example.invalid>", "--role=safety")
    (message,) = strict.messages("approvals_complete")
    assert message.startswith(f"{ID} needs 1 more approver besides its author; it has FIRST")
    assert shown(strict)["status"] == "review"
    approve(strict, "second")
    assert (strict.messages("approvals_complete"), shown(strict)["status"]) == ([], "approved")
    strict.req(ID, asil="D", history={"created_by": "second"})
    assert "1 more approver" in strict.messages("approvals_complete")[0]


def test_with_no_named_author_git_says_who_it_is(strict):
    strict.req("SYS-REQ-003", asil="D")
    strict.req(ID, asil="D")
    assert "needs an `author`" in strict.messages("approvals_complete")[0]
    strict.commit()
    strict.git("mv", strict.path_of(ID), "specs/system/SYS-REQ-001.req.yaml")
    strict.git("commit", "--quiet", "--message=move", "--author=mover <mover@example.invalid>")
    assert approve(strict, strict.git("log", "-1", "--format=%an", "HEAD~")).code == 3
    assert approve(strict, "mover").code == 0


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        ("[{for: {asill: D}}]", "did you mean asil?"),
        ("[{aprovers: 2}]", "did you mean approvers?"),
        ("[{approvers: two}]", "a number from 1 to 99"),
    ],
)
def test_a_slip_in_the_policy_is_no_pass(strict, policy, words):
    strict.configure(f"approvals: {policy}")
    outcome = strict.proof("audit", "--check=approvals_complete")
    assert (outcome.code, words in outcome.out + outcome.err) == (3, True)


def test_a_damaged_or_copied_record_counts_for_nothing_and_is_kept(strict):
    strict.configure("")
    approve(strict, "first")
    (record,) = (strict.root / "proof/approvals" / ID).iterdir()
    assert reviews(proofaudit.load(strict.root)).records[ID].approval.decision.by == "first"
    record.with_name("second.json").write_text(record.read_text().replace("first", "second"))
    assert "is the record that belongs at" in strict.messages("approvals_current")[0]
    assert (len(shown(strict)["approvals"]), approve(strict, "third").code) == (1, 3)


@pytest.mark.tools
@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs ssh-keygen")
def test_git_gives_its_word_on_a_signed_commit(strict, tmp_path):
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    strict.commit()
    approve(strict, "first")
    assert shown(strict)["approvals"][0]["signature"] is None
    for name, value in (("gpg.format", "ssh"), ("user.signingKey", key), ("commit.gpgSign", "1")):
        strict.git("config", name, value)
    strict.commit()
    assert "that git cannot check here" in shown(strict)["approvals"][0]["signature"]
    (tmp_path / "signers").write_text(
        f"first@example.invalid {key.with_suffix('.pub').read_text()}"
    )
    strict.git("config", "gpg.ssh.allowedSignersFile", tmp_path / "signers")
    signature = shown(strict)["approvals"][0]["signature"]
    assert signature.endswith("has a good signature (first@example.invalid)")


def test_approvals_that_were_left_out_of_a_commit_are_missed(tree):
    tree.req(ID, status="review")
    tree.proof("req", "approve", ID, "--by", "approver", "--reason", "Agreed.")
    assert tree.messages("approvals_current") == []
    for path in (tree.root / "proof/approvals" / ID).iterdir():
        path.unlink()
    (message,) = tree.messages("approvals_current")
    assert message.endswith("notes an approval, but proof/approvals/ holds none")
    tree.proof("req", "approve", ID, "--by", "approver", "--reason", "Agreed.")
    assert tree.messages("approvals_current") == []


# Verifies: SW-REQ-855
@pytest.mark.parametrize(
    ("policy", "asil", "words"),
    [
        ("approvals: [{for: {asil: D}, approvers: 2}]", "ASIL D", "whether `ASIL D` is meant"),
        ("approvals: [{for: {asil: ASIL-D}, approvers: 2}]", "D", "whether `D` is meant"),
        ("approvals: [{for: {asill: D}, approvers: 2}]", "D", "did you mean asil?"),
        (POLICY, "B(D)", "`B(D)`, which is not one of A, D"),
    ],
)
def test_another_spelling_of_a_value_does_not_escape_the_policy(tree, policy, asil, words):
    tree.configure(policy)
    tree.req(ID, status="review", asil=asil)
    before = tree.contents()
    for outcome in (approve(tree, "first"), tree.proof("audit", "--check=approvals_complete")):
        assert (outcome.code, words in outcome.out + outcome.err) == (3, True)
    assert tree.contents() == before


def test_an_item_without_the_field_is_named_and_a_flag_needs_no_list(tree):
    tree.configure("approvals: [{for: {critical: true}}]")
    tree.req(ID, critical="yes")
    tree.req("SYS-REQ-002", critical="false")
    tree.req("SYS-REQ-003")
    approve(tree, "first")
    outcome = tree.proof("audit", "--check=approvals_complete")
    assert (outcome.code, "which these lack: SYS-REQ-003" in outcome.out) == (0, True)


@pytest.mark.parametrize(
    ("policy", "needs"),
    [
        ("[{}, {approvers: 2, not_author: true}]", "2 approvers besides its author"),
        (
            "[{approvers: 3}, {not_author: true}]",
            "1 approver besides its author and 2 more approvers",
        ),
        ("[{roles: [qa]}, {approvers: 2, roles: [qa]}]", "2 approvers and approval as qa"),
    ],
)
def test_entries_that_overlap_ask_for_each_thing_once(tree, policy, needs):
    tree.configure(f"approvals: {policy}")
    tree.req(ID, author="writer")
    assert tree.messages("approvals_complete") == [f"{ID} needs {needs}"]
