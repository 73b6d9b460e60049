import random
import re
import shutil
import unicodedata
from itertools import combinations

import pytest

CHECK = "interface_contract_duplicates"


# Verifies: SW-REQ-002, SYS-REQ-002
def test_prints_the_group_then_the_files_and_the_fix(tree):
    tree.contract("INT-REQ-022", " AUTH ", "User", "get \t /users/{id}\n")
    tree.contract("INT-REQ-015")
    outcome = tree.proof("audit", "--check", CHECK)
    assert outcome.code == 0
    assert outcome.out.split("\n")[:6] == [
        "[SPECIFICATION] interface_contract_duplicates",
        "1 duplicate interface contract group(s)",
        "auth→user: GET /users/{id} shared by INT-REQ-015, INT-REQ-022",
        "WARNING",
        "  specs/interface/requirements/INT-REQ-015.req.yaml:4",
        "  specs/interface/requirements/INT-REQ-022.req.yaml:4",
    ]
    assert "proof req supersede DUP --replacement KEEP" in outcome.out


def test_different_callers_are_a_multi_consumer_surface(tree):
    tree.contract("INT-REQ-001", "auth")
    tree.contract("INT-REQ-002", "billing")
    tree.contract("INT-REQ-003", None)
    result = tree.check(CHECK)
    assert (result["status"], result["summary"], result["examined"]) == (
        "passed",
        "0 duplicate interface contracts",
        3,
    )


@pytest.mark.parametrize(
    ("status", "groups"),
    [
        ("draft", 1),
        ("review", 1),
        ("deprecated", 1),
        ("nonsense", 1),
        ("Retired", 0),
        ("superseded", 0),
        ("rejected", 0),
    ],
)
def test_only_terminal_statuses_are_left_out(tree, status, groups):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002", status=status)
    assert len(tree.messages(CHECK)) == groups


def test_absent_null_and_blank_callers_share_a_bucket(tree):
    tree.req("INT-REQ-001", interface={"callee": "user", "signature": "Get"})
    tree.contract("INT-REQ-002", None, signature="Get")
    tree.contract("INT-REQ-003", " \u00a0", signature="Get")
    tree.contract("INT-REQ-004", "(no caller)", signature="Get")
    assert tree.messages(CHECK) == [
        "(no caller)→user: Get shared by INT-REQ-001, INT-REQ-002, INT-REQ-003"
    ]


def test_lowest_id_is_by_number_and_any_spec_takes_part(tree):
    tree.contract("SW-REQ-10", "STRASSE")
    tree.contract("SW-REQ-9", "Straße")
    assert tree.messages(CHECK) == ["Straße→user: GET /users/{id} shared by SW-REQ-9, SW-REQ-10"]


def test_parts_do_not_run_into_each_other(tree):
    tree.contract("INT-REQ-001", "a", "b c", "d")
    tree.contract("INT-REQ-002", "a b", "c", "d")
    assert tree.messages(CHECK) == []


def test_verbose_compares_members_and_lists_what_was_not_grouped(tree):
    tree.contract("INT-REQ-001", rationale="Only user reads accounts.", priority="shall")
    tree.contract("INT-REQ-002", priority="shall")
    tree.contract("INT-REQ-003", callee=" ")
    tree.contract("INT-REQ-004", callee=None, signature="")
    tree.req("INT-REQ-005")
    tree.req("SW-REQ-001", "INT-REQ-002")
    tree.write("client.go", "package auth\n\n// Implements: INT-REQ-002\nfunc Fetch() {}\n")
    result = tree.check(CHECK)
    rows = {row[0]: row[1:] for row in result["findings"][0]["comparison"]["rows"]}
    assert rows["authored"] == ["6 fields, 11 words", "5 fields, 7 words"]
    assert rows["cited by"] == ["nothing", "SW-REQ-001, client.go:3"]
    assert rows["rationale"] == ["Only user reads accounts.", ""]
    assert "priority" not in rows
    assert [re.split(r" ?\(", notice)[0] for notice in result["notices"]] == [
        "3 contracts lack a callee or signature; see --verbose",
        "not grouped: INT-REQ-003 has no callee",
        "not grouped: INT-REQ-004 has no callee and no signature",
        "not grouped: INT-REQ-005 has no interface block",
    ]
    assert "not grouped" not in tree.proof("audit", "--check", CHECK).out
    verbose = tree.proof("audit", "--check", CHECK, "--verbose").out
    assert "not grouped" in verbose
    assert "Only user reads accounts." in verbose


@pytest.mark.parametrize("setting", [f"disabled: [{CHECK}]", f"{CHECK}: {{enabled: false}}"])
def test_cannot_be_disabled(tree, setting):
    tree.configure(f"checks: {{{setting}}}")
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    out = tree.proof("audit").out
    assert "shared by INT-REQ-001, INT-REQ-002" in out
    assert f"notice: {CHECK} cannot be disabled" in out


# Verifies: SW-REQ-002
@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_comparing_every_pair(tree, seed):
    choose = random.Random(seed).choice
    words = [
        "auth",
        " Auth\n",
        "STRASSE",
        "straße",
        "ΣΟΦΟΣ",
        "σοφος",
        "a  b",
        "A\u2003B",
        "é",
        "E\u0301",
        "",
        None,
    ]
    statuses = ["draft", "approved", "deprecated", "retired", "superseded", "rejected"]
    contracts = {
        f"INT-REQ-{n:03}": (
            choose(statuses),
            choose(words),
            choose(words[-5:]),
            choose([*words[:4], ""]),
        )
        for n in range(120)
    }
    for identifier, (status, *parts) in contracts.items():
        tree.contract(identifier, *parts, status=status)

    def words_of(part):
        return unicodedata.normalize("NFC", part or "").casefold().split()

    def same_call(one, other):
        live = one[0] in statuses[:3] and other[0] in statuses[:3]
        equal = all(words_of(a) == words_of(b) for a, b in zip(one[1:], other[1:], strict=True))
        return live and equal and words_of(one[2]) and words_of(one[3])

    expected = [
        (a, b) for a, b in combinations(contracts, 2) if same_call(contracts[a], contracts[b])
    ]
    groups = [finding["requirements"] for finding in tree.check(CHECK)["findings"]]
    assert expected
    assert sorted(pair for group in groups for pair in combinations(group, 2)) == expected


def test_finds_a_respelled_copy_of_a_real_contract(shared, tmp_path, proof):
    root = shutil.copytree(
        shared / "corpus/tyk-pump", tmp_path / "copy", copy_function=shutil.copyfile
    )
    folder = root / "specs/interface/requirements"
    folder.chmod(0o755)
    text = (
        (folder / "INT-REQ-001.req.yaml")
        .read_text("utf-8")
        .replace("id: INT-REQ-001", "id: INT-REQ-009")
    )
    text = text.replace("caller: tyk-gateway", "caller: TYK-Gateway").replace(
        "signature: Redis LIST", "signature: redis   list"
    )
    (folder / "INT-REQ-009.req.yaml").write_text(text, "utf-8")
    [check] = proof("audit", "-C", root, "--check", CHECK, "--format", "json").json()["checks"]
    assert [finding["requirements"] for finding in check["findings"]] == [
        ["INT-REQ-001", "INT-REQ-009"]
    ]


@pytest.mark.parametrize("call", [{"caller": "au\u200bth"}, {"signature": "GET /us\u00aders/{id}"}])
def test_an_invisible_character_makes_a_near_duplicate(tree, call):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002", **call)
    assert tree.messages(CHECK) == []
    assert len(tree.messages("interface_contract_near_duplicates")) == 1
