"""Item types, link kinds, and the records that affect requirements."""

import pytest

SIGNED = ("--reason=It is a twin.", "--by=reviewer")


@pytest.fixture
def typed(tree):
    tree.configure(
        """\
        item_types: {hazard: {}, test_case: {coverage: false}}
        link_kinds: {mitigates: {leads: up}, refined_by: {leads: down}, verifies: {}}
        """
    )
    tree.req("STK-REQ-001", type="hazard", asil="D")
    tree.req("SYS-REQ-001", traces={"mitigates": "STK-REQ-001", "refined_by": ["SW-REQ-001"]})
    tree.req("SW-REQ-001", asil="B")
    tree.req("SW-REQ-002", type="test_case", traces={"verifies": ["SW-REQ-001"]})
    return tree


def shown(tree, *arguments):
    return tree.proof(*arguments, "--format=json").json()


def listed(tree, *filters):
    return [row["id"] for row in shown(tree, "req", "list", *filters)["requirements"]]


# Verifies: SW-REQ-760
def test_only_kinds_that_lead_up_or_down_make_parents(typed):
    below = shown(typed, "trace", "impact", "STK-REQ-001")["downstream"]["requirements"]
    assert below == ["SYS-REQ-001", "SW-REQ-001"]
    graph = shown(typed, "graph")
    assert sorted(x["kind"] for x in graph["edges"]) == ["mitigates", "refined_by", "verifies"]
    assert {x["type"] for x in graph["nodes"]} == {"hazard", "requirement", "test_case"}
    assert "SW-REQ-002   verifies    SW-REQ-001" in typed.proof("req", "show", "SW-REQ-001").out
    assert shown(typed, "trace", "coverage")["total"]["implemented"]["needed"] == 3


def test_every_kind_must_resolve_and_may_make_a_cycle(typed):
    typed.req("STK-REQ-001", "SW-REQ-001", traces={"verifies": ["SW-REQ-404"]})
    assert "SW-REQ-404 in traces.verifies" in typed.messages("links_resolve")[0]
    assert len(typed.messages("circular_deps_clean")) == 1


def test_ids_under_an_undeclared_key_are_reported_and_tickets_are_not(tree):
    tree.req("SW-REQ-001", traces={"mitigates": ["SYS-REQ-404"], "tickets": ["SHOP-12"]})
    (message,) = tree.messages("links_resolve")
    assert message.startswith("`traces.mitigates` is not followed")


def test_a_mistyped_type_is_a_fault_once_types_are_declared(typed):
    typed.req("STK-REQ-002", type="hazzard")
    assert "did you mean hazard?" in typed.messages("validate_passes")[0]
    typed.configure("")
    assert typed.messages("validate_passes") == []


def test_new_writes_a_type_and_links(typed):
    typed.proof("req", "new", "software", "--type=test_case", "--link=verifies:SYS-REQ-001")
    assert listed(typed, "--type=test_case", "--links-to=verifies:SYS-REQ-001") == ["SW-REQ-003"]
    assert typed.proof("req", "new", "software", "--link=tests:SYS-REQ-001").code == 3


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (["--type=hazard", "--type=test_case"], ["STK-REQ-001", "SW-REQ-002"]),
        (["--where=asil=b,c"], ["SW-REQ-001"]),
        (["--where=asil!=B", "--has=asil"], ["STK-REQ-001"]),
        (["--lacks=parent"], ["STK-REQ-001", "SW-REQ-002"]),
        (["--links-to=SW-REQ-001"], ["SW-REQ-002", "SYS-REQ-001"]),
        (["--linked-from=mitigates:SYS-REQ-001"], ["STK-REQ-001"]),
    ],
)
def test_list_filters(typed, filters, expected):
    assert listed(typed, *filters) == expected


@pytest.mark.parametrize("unknown", ["--where=asl=B", "--type=hazards", "--links-to=SW-REQ-9"])
def test_a_filter_that_names_nothing_is_refused(typed, unknown):
    assert typed.proof("req", "list", unknown).code == 3


@pytest.fixture
def affected(tree):
    tree.req("SW-REQ-001")
    tree.req("SW-REQ-002")
    record = "id: late\nstatus: {}\naffected_requirements: [SW-REQ-001]\nreview_date: 2020-01-31\n"
    tree.write("proof/known-issues/late.yaml", record.format("fixed"))
    tree.write("proof/risks/late.yaml", record.format("active"))
    report = "id: DEFECT-1\nimpact_analysis: {affected_requirements: [SW-REQ-001, SW-REQ-404]}\n"
    tree.write("proof/problem-reports/DEFECT-1.yaml", report)
    return tree


# Verifies: SW-REQ-762
def test_records_are_items_but_no_requirements(affected):
    links = shown(affected, "req", "show", "SW-REQ-001")["links"]
    assert [link["source"] for link in links] == ["late", "risk:late", "DEFECT-1"]
    assert shown(affected, "req", "show", "risk:late")["type"] == "risk"
    assert (len(listed(affected)), listed(affected, "--type=known_issue")) == (2, ["late"])
    assert affected.messages("review_dates_current") == [
        "the risk risk:late was due for review on 2020-01-31"
    ]
    (finding,) = affected.check("links_resolve")["findings"]
    assert (finding["severity"], finding["locations"][0]["line"]) == ("warning", 2)


@pytest.mark.parametrize(
    "text", ["id: [", "title: no id", "id: late\n", "id: x\nreview_date: soon"]
)
def test_a_record_that_cannot_be_understood_is_named(affected, text):
    affected.write("proof/risks/other.yaml", text)
    findings = affected.check("review_dates_current")["findings"]
    assert "proof/risks/other.yaml" in {x["locations"][0]["path"] for x in findings}


def test_relinking_moves_open_records_and_own_kinds_and_leaves_history(affected):
    affected.configure("link_kinds: {verifies: {}}")
    affected.req("SW-REQ-003", traces={"verifies": "SW-REQ-001"})
    supersede = ("req", "supersede", "SW-REQ-001", "--replacement=SW-REQ-002", *SIGNED)
    affected.proof(*supersede)
    assert len(affected.messages("retired_cleanup")) == 2
    affected.proof(*supersede, "--relink")
    links = shown(affected, "req", "show", "SW-REQ-002")["links"]
    assert [link["source"] for link in links] == ["SW-REQ-003", "risk:late"]
    assert affected.messages("retired_cleanup") == []


def test_a_record_is_nobodys_parent_or_child(affected):
    affected.configure("link_kinds: {mitigates: {leads: up}, affects: {leads: up}}")
    affected.req("SW-REQ-001", traces={"mitigates": "risk:late"})
    found = shown(affected, "req", "show", "SW-REQ-001")
    assert (found["parents"], found["children"], len(found["links"])) == ([], [], 4)
