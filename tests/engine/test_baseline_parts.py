"""A finding that gathers several faults is new as soon as one of them is."""

import pytest

GO = "package a\n\n// Implements: SYS-REQ-001\nfunc Kept() {}\n"
CASES = {
    "orphan_code_clean": "\nfunc {}() {{}}\n",
    "retired_cleanup": "\n// Implements: SYS-REQ-002\nfunc {}() {{}}\n",
    "annotation_validity": "\n// Implements: SYS-REQ-999\nfunc {}() {{}}\n",
}


@pytest.mark.parametrize("check_id", CASES)
@pytest.mark.parametrize(
    ("now", "is_new"), [("AB", False), ("BA", False), ("A", False), ("AC", True)]
)
def test_one_fixed_does_not_excuse_one_added(tree, check_id, now, is_new):
    tree.req("SYS-REQ-001")
    tree.req("SYS-REQ-002", status="retired")
    tree.write("a.go", GO + "".join(map(CASES[check_id].format, "AB")))
    base = tree.commit()
    tree.write("a.go", GO + "".join(map(CASES[check_id].format, now)))
    assert [f["new"] for f in tree.check(check_id, "--since", base)["findings"]] == [is_new]


def test_a_knot_that_shrinks_to_one_cycle_is_not_new(tree):
    for identifier in "ABCDE":
        tree.req(identifier, *"ABCDE".replace(identifier, ""))
    base = tree.commit()
    for identifier, parents in zip("ABCDE", ["B", "A", "", "", ""], strict=True):
        tree.req(identifier, *parents)
    assert [f["new"] for f in tree.check("circular_deps_clean", "--since", base)["findings"]] == [
        False
    ]


def test_an_unreadable_source_file_is_never_waived_or_known(tree):
    tree.req("SYS-REQ-001")
    tree.write("big.go", b"\n" * (17 * 2**20))
    tree.write(
        "proof.waivers.yaml", "waivers: [{check: annotation_validity, scope: '*', reason: Old.}]"
    )
    [finding] = tree.check("annotation_validity", "--since", tree.commit())["findings"]
    assert (finding["waiver"], finding["new"]) == (None, None)


@pytest.mark.parametrize(
    ("entry", "waived", "valid"),
    [
        ({"reason": "Later."}, True, True),
        ({"reason": " "}, False, False),
        ({"reason": "Later.", "expires": "2999-01-01"}, True, True),
        ({"reason": "Later.", "expires": "2020-01-01"}, False, True),
        ({"reason": "Later.", "expires": "soon"}, False, False),
    ],
)
def test_audit_ignore_needs_a_reason_and_may_expire(tree, entry, waived, valid):
    tree.req("SYS-REQ-001", description="", audit_ignore=[{"check": "quality_clean", **entry}])
    assert bool(tree.check("quality_clean")["findings"][0]["waiver"]) == waived
    assert (tree.messages("validate_passes") == []) == valid


def newness(tree, check_id):
    return [finding["new"] for finding in tree.check(check_id, "--since=HEAD")["findings"]]


def test_a_further_edit_of_a_stale_contracts_file_is_new(tree):
    tree.contract("INT-REQ-001")
    tree.write("a.go", "package a\n\n// Implements: INT-REQ-001\nfunc A() {}\n")
    tree.proof("trace", "review", "--all", "--by", "reviewer", "--reason", "Fits.")
    tree.write("a.go", tree.read("a.go").replace("A()", "A(b int)"))
    tree.commit()
    assert newness(tree, "interface_staleness_clean") == [False]
    tree.write("a.go", tree.read("a.go").replace("b int", "c int"))
    assert newness(tree, "interface_staleness_clean") == [True]


def test_another_link_of_a_kind_that_is_not_followed_is_new(tree):
    tree.req("SW-REQ-1", traces={"guards": ["SW-REQ-2"]})
    tree.req("SW-REQ-2", traces={"guards": ["T-1", "SW-REQ-1"]})
    tree.commit()
    assert newness(tree, "links_resolve") == [False]
    tree.req("SW-REQ-2", traces={"guards": ["T-1", "SW-REQ-1", "SW-REQ-3"]})
    assert newness(tree, "links_resolve") == [True]


def test_another_approval_that_is_lacking_is_new(tree):
    tree.req("SW-REQ-1")
    tree.configure("approvals: [{for: {level: software}, roles: [safety]}]")
    tree.commit()
    assert newness(tree, "approvals_complete") == [False]
    tree.configure("approvals: [{for: {level: software}, roles: [safety, quality]}]")
    assert newness(tree, "approvals_complete") == [True]


def test_a_further_change_to_what_a_stale_verdict_rests_on_is_new(tree):
    tree.req("SW-REQ-1", verification_methods=["inspection"])
    tree.write("label.txt", "Keep dry.\n")
    signed = ("--by=inspector", "--reason=Looked at it.", "--evidence=label.txt")
    tree.proof("req", "verify", "SW-REQ-1", "--verdict=pass", *signed)
    tree.write("label.txt", "Keep wet.\n")
    tree.commit()
    assert newness(tree, "verifications_hold") == [False]
    tree.req("SW-REQ-1", verification_methods=["inspection"], description="Changed.")
    assert newness(tree, "verifications_hold") == [True]


def test_another_open_point_is_new(tree):
    tree.req("SW-REQ-1", description="It shall stop in TBD ms.")
    tree.commit()
    assert newness(tree, "wording_no_tbd") == [False]
    tree.req("SW-REQ-1", description="It shall stop in TBD ms, from 50 km/h (TBC).")
    assert newness(tree, "wording_no_tbd") == [True]
