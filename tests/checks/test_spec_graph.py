import pytest


# Verifies: SW-REQ-003
@pytest.mark.parametrize(
    "typed", ["STK-REQ-12", "stk-req-012", "STK-REQ-021", "SKT-REQ-012", "STK_REQ_012"]
)
def test_dangling_link_names_the_likely_id(tree, typed):
    tree.req("STK-REQ-012")
    tree.req("STK-REQ-345")
    tree.req("SYS-REQ-001", "STK-REQ-345", typed, parent=typed)
    [finding] = tree.check("links_resolve")["findings"]
    assert finding["message"].endswith("did you mean STK-REQ-012?")
    assert [place["line"] for place in finding["locations"]] == [4, 8]
    assert finding["severity"] == "error"


def test_criteria_and_replacements_are_links_too(tree):
    tree.req(
        "STK-REQ-001", stakeholder={"acceptance_criteria": [{"id": "AC-1", "derived_reqs": "GONE"}]}
    )
    tree.req(
        "STK-REQ-002",
        status="superseded",
        lifecycle={"superseded_by": "LOST", "retired_by": "LOST"},
    )
    assert [f["key"] for f in tree.check("links_resolve")["findings"]] == [
        "STK-REQ-001->GONE",
        "STK-REQ-002->LOST",
    ]


def test_an_unreadable_parent_is_one_fault(tree):
    tree.write(tree.path_of("STK-REQ-001"), "id: [")
    tree.req("SYS-REQ-001", "STK-REQ-001")
    assert tree.messages("links_resolve") == tree.messages("levels_connected") == []
    assert tree.proof("audit", "--check", "links_resolve").code == 1


def test_each_cycle_is_shown_once_from_its_lowest_id(tree):
    tree.req("A", "B", parent="B")
    tree.req("B", "C", "A")
    tree.req("C", "A")
    tree.req("D", "D")
    tree.req("E", "A")
    tree.req("X", status="superseded", lifecycle={"superseded_by": "Y"})
    tree.req("Y", status="superseded", lifecycle={"superseded_by": "X"})
    paths = [message.split(": ")[1] for message in tree.messages("circular_deps_clean")]
    assert paths == ["A → B → A", "A → B → C → A", "D → D", "X → Y → X"]


def test_a_replacement_may_refine_what_it_replaces(tree):
    tree.req("A", status="superseded", lifecycle={"superseded_by": "B"})
    tree.req("B", "A")
    assert tree.messages("circular_deps_clean") == []


@pytest.mark.parametrize("size", [4, 30])
def test_a_dense_knot_is_one_finding(tree, size):
    ids = [f"R-{n}" for n in range(size)]
    for identifier in ids:
        tree.req(identifier, *(other for other in ids if other != identifier))
    [finding] = tree.check("circular_deps_clean")["findings"]
    assert finding["message"].endswith(f"R-0 → R-1 → R-0, one of many among {size} requirements")
    assert finding["requirements"] == ids


def test_the_way_up_may_pass_through_other_levels_but_must_reach_the_parent_spec(tree):
    tree.req("STK-REQ-001")
    tree.req("SYS-REQ-001", "STK-REQ-001")
    tree.req("INT-REQ-001", "SYS-REQ-001")
    tree.req("SW-REQ-001", parent="INT-REQ-001")
    tree.req("SW-REQ-002", "STK-REQ-001")
    tree.req("SW-REQ-003", status="retired")
    result = tree.check("levels_connected")
    assert [f["message"] for f in result["findings"]] == [
        "SW-REQ-002 has no way up to specs/system"
    ]
    assert result["summary"] == "1 of 4 requirements does not reach its parent spec"


def test_open_ends_are_one_finding_a_level(tree):
    for number in (1, 2, 3):
        tree.req(f"STK-REQ-00{number}")
    tree.req("STK-REQ-004", req_type="Assumption")
    tree.req("SYS-REQ-001", "STK-REQ-001")
    tree.req("SYS-REQ-002", "STK-REQ-002", status="rejected")
    findings = tree.check("cross_level_complete")["findings"]
    assert [f["requirements"] for f in findings] == [
        ["STK-REQ-002", "STK-REQ-003"],
        ["SYS-REQ-001"],
    ]
    assert {f["severity"] for f in findings} == {"info"}


def test_the_fix_for_a_stale_link_follows_the_chain_and_works(tree):
    tree.req("STK-REQ-001", status="superseded", lifecycle={"superseded_by": "STK-REQ-002"})
    tree.req("STK-REQ-002", status="superseded", lifecycle={"superseded_by": "STK-REQ-003"})
    tree.req("STK-REQ-003")
    tree.req("SYS-REQ-001", "STK-REQ-001")
    tree.req("SYS-REQ-002", "STK-REQ-001", status="retired")
    [finding] = tree.check("retired_cleanup")["findings"]
    assert "STK-REQ-003" in finding["message"]
    signed = ("--by", "tests", "--reason", "It was replaced.")
    assert tree.proof(*finding["fix"].split("`")[1].split()[1:], *signed).code == 0
    assert tree.messages("retired_cleanup") == []


def test_blank_criteria_do_not_count(tree):
    tree.req("STK-REQ-001", stakeholder={"acceptance_criteria": [{"id": "AC-1", "text": " "}]})
    tree.req("STK-REQ-002", stakeholder={"acceptance_criteria": "It works."})
    tree.req("STK-REQ-003", status="retired")
    assert tree.messages("stakeholder_acceptance_criteria") == [
        "STK-REQ-001 has no acceptance criteria"
    ]


def test_rationale_is_required_only_on_request(tree):
    tree.req("SYS-REQ-001")
    assert tree.messages("quality_clean") == []
    tree.configure("checks: {quality_clean: {require_rationale: Yes}}")
    assert tree.messages("quality_clean") == ["SYS-REQ-001 has no rationale"]
    tree.configure("checks: {quality_clean: {require_rationale: always}}")
    outcome = tree.proof("audit")
    assert outcome.code == 3
    assert (
        "proof.yaml:8: `checks.quality_clean.require_rationale` must be true or false"
        in outcome.out
    )


@pytest.mark.parametrize(
    ("name", "count", "flagged"),
    [
        ("tyk-pump", 158, [f"SW-REQ-{n:03}" for n in (77, 81, 107, 108, 109)]),
        ("jsonparser", 123, []),
    ],
)
def test_public_projects_give_their_known_answers(shared, proof, name, count, flagged):
    report = proof(
        "audit", "-C", shared / "corpus" / name, "--stage", "spec", "--format", "json"
    ).json("audit")
    found = [(c["id"], *f["requirements"]) for c in report["checks"] for f in c["findings"]]
    assert report["requirements"] == count
    assert found == [("spec_lint_parent_field_vs_satisfies", identifier) for identifier in flagged]
