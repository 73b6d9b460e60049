"""What was written in the project is not lost to an export or to an unrelated source."""

import csv
import io

import pytest

from proofaudit.project.load import load


@pytest.fixture
def shop(make_tree):
    tree = make_tree("imported")
    tree.req("STK-REQ-001")
    tree.req("STK-REQ-002")
    tree.req("SYS-REQ-001", "STK-REQ-001", rationale="Why.")
    tree.req("SYS-REQ-002", "STK-REQ-001")
    return tree


def export(tree, desk, name="out.csv"):
    assert tree.proof("export", desk.folder / name).code == 0
    return (desk.folder / name).read_bytes()


def edited(content, identifier, **cells):
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    for row in rows:
        if row["ID"] == identifier:
            row.update({name.replace("_", " "): text for name, text in cells.items()})
    out = io.StringIO()
    csv.writer(out).writerows([rows[0], *(row.values() for row in rows)])
    return out.getvalue().encode()


# Verifies: SW-REQ-503
@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.reqif"])
def test_edits_made_since_an_export_stay(shop, desk, name):
    export(shop, desk, name)
    shop.req("SYS-REQ-001", description="Ours.", status="review")
    shop.req("SYS-REQ-002", "STK-REQ-001", "STK-REQ-002", rationale="Added.")
    shop.req("SYS-REQ-003")
    before = shop.contents()
    summary = desk.take(None, name=name)
    assert shop.contents() == before
    assert (summary["kinds"], summary["gone"]) == (["local_edit"] * 2, [])


def test_edits_on_both_sides_of_an_export_are_merged(shop, desk):
    sheet = edited(
        export(shop, desk), "SYS-REQ-001", Description="Theirs.", Rationale="", Satisfies=""
    )
    shop.req("SYS-REQ-001", "STK-REQ-001", "STK-REQ-002", description="Ours.", rationale="Why.")
    expected = {"id": "SYS-REQ-001", "status": "approved", "description": "Ours."}
    assert desk.take(sheet)["kinds"] == ["local_edit", "conflict"]
    assert desk.data["SYS-REQ-001"] == expected | {"traces": {"satisfies": ["STK-REQ-002"]}}
    assert desk.take(sheet)["files"] == []
    desk.take(sheet, "--overwrite")
    assert desk.data["SYS-REQ-001"]["description"] == "Theirs."
    assert desk.project.parents("SYS-REQ-001") == []


def test_exports_and_copies_of_them_come_back_in_any_order(shop, desk):
    def description_after(sheet):
        desk.take(sheet)
        return desk.data["SYS-REQ-002"]["description"]

    first = export(shop, desk)
    assert description_after(edited(first, "SYS-REQ-002", Description="B.")) == "B."
    assert description_after(edited(first, "SYS-REQ-002", Description="C.")) == "C."
    assert description_after(edited(first, "SYS-REQ-001", Rationale="Other copy.")) == "C."
    desk.edit("SYS-REQ-002", "C.", "D.")
    second = export(shop, desk)
    desk.edit("SYS-REQ-002", "D.", "E.")
    assert description_after(second) == "E."
    assert description_after(edited(export(shop, desk), "SYS-REQ-002", Description="F.")) == "F."
    assert description_after(first) == "F."


@pytest.mark.parametrize("stamp", ["", "v1 id:0 of:0 next:0", "v1 id::"])
def test_a_row_with_no_stamp_of_its_own_removes_nothing(shop, desk, stamp):
    cells = {"Description": "Theirs.", "Rationale": "", "Satisfies": "STK-REQ-002"}
    summary = desk.take(edited(export(shop, desk), "SYS-REQ-001", Proof_Stamp=stamp, **cells))
    assert summary["updated"] == [{"id": "SYS-REQ-001", "fields": ["satisfies"]}]
    assert desk.project.parents("SYS-REQ-001") == ["STK-REQ-001", "STK-REQ-002"]
    assert summary["kinds"] == ["local_edit", "conflict"]


def test_a_copy_of_a_project_follows_its_later_exports(tree, desk):
    tree.req("SYS-REQ-001", title="Old", attributes={"ASIL": "D"})
    desk.take(export(tree, desk))
    tree.req("SYS-REQ-001", description="New.")
    assert desk.take(export(tree, desk))["notes"] == []
    assert desk.data["SYS-REQ-001"] == load(tree.root).requirements["SYS-REQ-001"].data


def test_a_first_import_replaces_nothing_unless_told_to(shop, desk):
    sheet = "ID,Description\nSYS-REQ-001,totally different\n"
    refusal = desk.refusal(sheet)
    assert "SYS-REQ-001 (description)" in refusal and "--overwrite" in refusal
    summary = desk.take(sheet, "--overwrite")
    assert (summary["kinds"], summary["gone"]) == (["conflict"], [])
    assert desk.data["SYS-REQ-001"]["description"] == "totally different"
    assert desk.data["SYS-REQ-001"]["rationale"] == "Why."


def test_a_source_that_agrees_at_first_updates_in_place_later(shop, desk):
    assert desk.take("ID,Description\nSYS-REQ-001,About SYS-REQ-001.\n")["gone"] == []
    summary = desk.take("ID,Description\nSYS-REQ-001,Later.\n")
    assert summary["updated"] == [{"id": "SYS-REQ-001", "fields": ["description"]}]
    assert (summary["notes"], summary["gone"]) == ([], [])


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.reqif"])
def test_a_dangling_link_survives_an_export(tree, desk, name):
    criteria = [{"id": "AC-1", "text": "Works.", "derived_reqs": ["SYS-404"]}]
    tree.req("STK-REQ-001", stakeholder={"acceptance_criteria": criteria}, parent="STK-403")
    tree.req("SYS-REQ-001", "STK-REQ-001", "STK-404", attributes={"Unresolved Links": "STK-405"})
    export(tree, desk, name)
    desk.take(None, name=name)
    assert desk.findings("links_resolve") == tree.messages("links_resolve")
    assert len(tree.messages("links_resolve")) == 4
    tree.req("SYS-REQ-001", "STK-REQ-001")
    mended = tree.contents()
    assert tree.proof("import", desk.folder / name).code == 0
    assert tree.contents() == mended


def test_a_dangling_link_typed_into_an_export_clears_when_mended(shop, desk):
    sheet = export(shop, desk)
    desk.take(edited(sheet, "SYS-REQ-002", Parent="STK-404"))
    assert len(desk.findings("links_resolve")) == 1
    desk.take(edited(sheet, "SYS-REQ-002", Parent="STK-REQ-002"))
    assert desk.findings("links_resolve") == []
