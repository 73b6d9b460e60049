import hashlib
import json

import jsonschema
import pytest

from proofaudit.readers.yaml.schema import load_schema

RECORD = "proof/trace-reviews/SYS-REQ-1.json"
PROOFS_OWN = """\
id: SYS-REQ-1
status: review   # keep this comment
description: Old.
traces:
    reviewed_fingerprint: sha256:37fb
verification:
    review:
        status: approved
        fingerprint: sha256:c03f
"""


def test_a_record_fits_its_schema_and_holds_a_contracts_files(tree, signed):
    tree.contract("INT-REQ-1")
    source = tree.write("user/api.py", b"# Implements: INT-REQ-1\r\ndef get(): ...\r\n")
    tree.commit()
    signed("trace", "review", "INT-REQ-1")
    record = json.loads(tree.read("proof/trace-reviews/INT-REQ-1.json"))
    jsonschema.Draft7Validator(load_schema("review-record")).validate(record)
    assert record["review"]["files"] == {
        "user/api.py": hashlib.sha256(source.read_bytes()).hexdigest()
    }
    assert (record["review"]["by"], record["review"]["reason"]) == ("reviewer", "Read it.")


# Verifies: SW-REQ-131
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "is not valid JSON"),
        (lambda text: "[" * 100_000, "is damaged"),
        (lambda text: "[]", "is not a review record"),
        (lambda text: f"<<<<<<< a\n{text}=======\n{text}>>>>>>> b\n", "holds a merge conflict"),
        (lambda text: text.replace('version": 1', 'version": 99'), "from a newer proofaudit"),
        (lambda text: text.replace('version": 1', 'version": true'), "`format_version`"),
        (lambda text: text.replace('"parents"', '"parent"'), "`review` is not valid"),
        (lambda text: text.replace('"by"', '"at": "", "by"'), "a key is given twice"),
        (lambda text: text.replace("SYS-REQ-1", "SW-REQ-1"), "is the record of SW-REQ-1"),
    ],
)
def test_a_bad_record_is_a_finding_and_is_never_overwritten(chain, signed, damage, cause):
    signed("trace", "review", "SYS-REQ-1")
    chain.write(RECORD, damage(chain.read(RECORD)).encode())
    before = chain.contents()
    for check in ("suspect_clean", "approvals_current"):
        [message] = chain.messages(check)
        assert cause in message
    assert cause in chain.proof("trace", "suspect").out
    for command in (("trace", "review", "--all"), ("req", "approve", "SYS-REQ-1")):
        assert cause in signed(*command, code=3).err
    assert chain.contents() == before


def test_a_file_in_place_of_the_folder_is_a_finding(chain):
    chain.write("proof/trace-reviews", "")
    assert chain.messages("suspect_clean") == [
        "proof/trace-reviews cannot be read: Not a directory"
    ]


def test_ids_that_share_a_file_stem_get_records_of_their_own(tree, signed):
    for number, identifier in enumerate(["A/1", "A_1", "../../x", "é" * 150]):
        tree.write(f"specs/system/{number}.req.yaml", f"id: {identifier}\nstatus: draft\n")
    signed("trace", "review", "--all")
    assert len(list((tree.root / "proof/trace-reviews").iterdir())) == 4
    assert tree.check("suspect_clean")["summary"] == "0 suspect, 4 current"


def test_review_writes_nothing_unless_it_must(chain, signed):
    chain.req("SW-REQ-2", status="retired")
    before = chain.contents()
    assert RECORD in signed("trace", "review", "--all", "--dry-run").out
    for wrong in ([], ["SW-REQ-1", "--all"], ["SW-REQ-1", "SW-REQ-9"], ["SW-REQ-1", "SW-REQ-2"]):
        signed("trace", "review", *wrong, code=3)
    assert chain.contents() == before
    signed("trace", "review", "--all")
    assert signed("trace", "review", "--all").out == "Every review is current.\n"


def test_reviews_on_two_branches_merge(reviewed, edit, signed):
    reviewed.git("switch", "--create", "topic")
    edit("src/session.py", "30", "5")
    signed("trace", "review", "--suspect")
    reviewed.commit()
    reviewed.git("switch", "main")
    edit("STK-REQ-1", "30", "5")
    signed("trace", "review", "--suspect")
    reviewed.commit()
    reviewed.git("merge", "--no-edit", "topic")
    assert reviewed.check("suspect_clean")["summary"] == "0 suspect, 3 current"


# Verifies: SW-REQ-134
def test_an_approval_goes_stale_and_leaves_proofs_fingerprints_alone(tree, edit, signed):
    path = tree.path_of("SYS-REQ-1")
    tree.write(path, PROOFS_OWN)
    tree.req("SYS-REQ-2")
    assert "1 approval not checkable" in tree.check("approvals_current")["summary"]
    signed("trace", "review", "SYS-REQ-1")
    signed("req", "approve", "SYS-REQ-1")
    assert tree.read(path).startswith(PROOFS_OWN.replace("status: review", "status: approved"))
    assert "status: approved   # keep this comment\n" in tree.read(path)
    assert tree.check("approvals_current")["summary"] == "0 stale, 1 current, 1 not checkable"
    assert tree.messages("suspect_clean") == []
    assert "already approved" in signed("req", "approve", "SYS-REQ-1").out

    edit("SYS-REQ-1", "Old.", "New.")
    signed("trace", "review", "SYS-REQ-1")
    [message] = tree.messages("approvals_current")
    assert message.startswith("SYS-REQ-1 changed after reviewer approved it on ")
    signed("req", "approve", "SYS-REQ-1")
    assert tree.messages("approvals_current") == []


def test_a_closed_requirement_cannot_be_approved(tree, signed):
    tree.req("SYS-REQ-1", status="retired")
    assert "is retired" in signed("req", "approve", "SYS-REQ-1", code=3).err
