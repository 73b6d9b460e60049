"""Every command has one answer to what lies above and below an item."""

import pickle

import pytest

import proofaudit
from proofaudit.api import LinkKind


def deriving(*children):
    return {"acceptance_criteria": [{"id": "AC-1", "text": "It stops.", "derived_reqs": children}]}


@pytest.fixture
def derived(tree):
    tree.req("STK-REQ-001", stakeholder=deriving("SYS-REQ-001"))
    tree.req("SYS-REQ-001")
    tree.write("car.py", "# Implements: SYS-REQ-001\ndef stop(): ...\n")
    return tree


def test_derived_reqs_makes_a_child_everywhere(derived):
    def shown(*arguments):
        return derived.proof(*arguments, "--format=json").json()

    assert shown("req", "show", "SYS-REQ-001")["parents"] == ["STK-REQ-001"]
    assert shown("req", "show", "STK-REQ-001")["children"] == ["SYS-REQ-001"]
    assert shown("trace", "impact", "SYS-REQ-001")["upstream"] == ["STK-REQ-001"]
    assert shown("trace", "matrix")["rows"][1]["other_parents"] == ["STK-REQ-001"]
    assert shown("trace", "coverage")["requirements"][0]["implemented"] == "through_children"
    assert derived.messages("levels_connected") == []


def test_a_closed_need_derives_nothing(derived):
    derived.req("STK-REQ-001", status="retired", stakeholder=deriving("SYS-REQ-001"))
    assert proofaudit.load(derived.root).parents("SYS-REQ-001") == []


def test_a_cycle_through_derived_reqs_is_found(derived):
    derived.req("STK-REQ-001", "SYS-REQ-001", stakeholder=deriving("SYS-REQ-001"))
    (message,) = derived.messages("circular_deps_clean")
    assert message.endswith("STK-REQ-001 → SYS-REQ-001 → STK-REQ-001")


def test_json_has_typed_nodes_and_keeps_dangling_links_apart(derived):
    derived.contract("INT-REQ-001", parent="SYS-REQ-404")
    graph = derived.proof("graph", "--format=json").json("graph")
    assert {node["id"]: node["type"] for node in graph["nodes"]} == {
        "INT-REQ-001": "contract",
        "STK-REQ-001": "requirement",
        "SYS-REQ-001": "requirement",
        "code:car.py:stop": "code",
    }
    assert [edge["kind"] for edge in graph["edges"]] == ["derives", "implements"]
    assert [(x["source"], x["target"]) for x in graph["dangling"]] == [
        ("INT-REQ-001", "SYS-REQ-404")
    ]


def test_a_projects_own_link_kind_is_one_value():
    kind = LinkKind("mitigates")
    assert (kind, kind.value) == ("mitigates", "mitigates")
    assert pickle.loads(pickle.dumps(kind)) is kind


def test_a_walk_starts_from_one_id_or_from_several(derived):
    derived.req("SW-REQ-001", "SYS-REQ-001", status="retired")
    trace = proofaudit.load(derived.root).trace
    for given in (str, lambda identifier: [identifier]):
        assert trace.ancestors(given("SW-REQ-001")) == ["SYS-REQ-001", "STK-REQ-001"]
        assert trace.descendants(given("STK-REQ-001")) == ["SYS-REQ-001", "SW-REQ-001"]
        assert trace.live_descendants(given("STK-REQ-001")) == ["SYS-REQ-001"]
        assert trace.hanging_from(given("SYS-REQ-001")) == {"SYS-REQ-001", "SW-REQ-001"}
        assert trace.rolled_up(given("SYS-REQ-001")) == {"STK-REQ-001"}


def test_an_unknown_id_has_no_edges_though_its_letters_do(tree):
    tree.req("A")
    tree.req("B", "A")
    trace = proofaudit.load(tree.root).trace
    assert (len(trace.edges("A")), trace.edges("AB")) == (1, [])
