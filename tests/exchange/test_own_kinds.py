"""A project's own types, fields and kinds of link travel."""

import pytest

import proofaudit

DECLARED = "item_types: {hazard: {}}\nlink_kinds: {mitigates: {leads: up}}\nfields: {asil: [A, D]}"


def essence(tree):
    items = proofaudit.load(tree.root).requirements.values()
    return {x.id: (x.type, x.text("asil"), sorted(link[1:3] for link in x.links)) for x in items}


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.reqif"])
def test_an_export_comes_back_whole(tree, make_tree, name):
    other = make_tree("other")
    for project in (tree, other):
        project.configure(DECLARED)
    tree.req("STK-REQ-001", type="hazard", asil="D")
    tree.req("SYS-REQ-001", traces={"mitigates": ["STK-REQ-001", "STK-REQ-404"]})
    before = essence(tree), tree.read(tree.path_of("SYS-REQ-001"))
    tree.proof("export", name)
    for project in (tree, other):
        assert project.proof("import", tree.root / name).code == 0
    assert essence(other) == before[0]
    assert tree.read(tree.path_of("SYS-REQ-001")) == before[1]


def test_declared_names_in_a_sheet_are_taken_and_updated(tree):
    tree.configure(DECLARED)
    sheet = "ID,Type,Text,Mitigates,Field: status\nH-1,Hazard,Hot.,,\nR-1,,It cools.,H-1,x\n"
    tree.write("in.csv", sheet)
    tree.proof("import", "in.csv")
    assert essence(tree) == {
        "H-1": ("hazard", "", []),
        "R-1": ("requirement", "", [("H-1", "mitigates")]),
    }
    assert proofaudit.load(tree.root).requirements["R-1"].status == "draft"
    tree.write("in.csv", sheet.replace(",H-1,", ",,"))
    tree.proof("import", "in.csv")
    assert essence(tree)["R-1"][2] == []
