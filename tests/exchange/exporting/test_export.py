import csv
import io
import itertools
import shutil
from pathlib import Path

import openpyxl
import pytest

from proofaudit.exchange.records.tables import guard_formula, unguard_formula
from proofaudit.project.load import load

FILES = ["out.reqif", "out.reqifz", "out.csv", "out.tsv", "out.xlsx"]
TEXTS = [
    "=1+1",
    "'=quoted",
    "- a list\n- of two\n",
    '  spaces  kept,\t"quotes"; <p>tags</p> & ünïcode 🙂',
    "<p>markup</p>",
    "007",
    "#N/A",
]


@pytest.fixture
def sample(tree):
    criteria = [
        {"id": "AC-1", "text": "Two\nlines.", "derived_reqs": ["SYS-REQ-001"], "method": "test"},
        {"id": "AC-2", "text": "Plain."},
    ]
    tree.req("STK-REQ-001", stakeholder={"persona": "driver", "acceptance_criteria": criteria})
    for number, text in enumerate(TEXTS, 1):
        tree.req(f"SYS-REQ-00{number}", "STK-REQ-001", description=text, rationale=text)
    tree.req("SW-REQ-001", parent="SYS-REQ-001", tags=["a, b", "c"])
    tree.req("SW-REQ-002", "SYS-REQ-002", "SYS-REQ-001", attributes={"Text": "x", "ASIL": "D"})
    tree.req("SW-REQ-003", status="superseded", lifecycle={"superseded_by": "SW-REQ-001"})
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    return tree


def essence(root):
    return {
        name: (
            (r.status, r.description, r.text("rationale"), r.texts("tags"), r.get("attributes")),
            (r.spec, r.get("interface"), sorted((x.field, x.target) for x in r.links)),
        )
        for name, r in load(root).requirements.items()
    }


def exported(tree, desk, name):
    outcome = tree.proof("export", desk.folder / name)
    assert outcome.code == 0, outcome.err
    return desk.folder / name


def assert_round_trip(tree, desk, name):
    before, file = tree.contents(), exported(tree, desk, name)
    summary = tree.proof("import", file, "--format", "json").json("import")
    assert tree.contents() == before
    assert (summary["notes"], summary["gone"], summary["links"]["skipped"]) == ([], [], 0)
    desk.take(None, name=name)
    assert essence(desk.root) == essence(tree.root)


# Verifies: SW-REQ-506
@pytest.mark.parametrize("name", FILES)
def test_a_round_trip_loses_nothing(sample, desk, name):
    assert_round_trip(sample, desk, name)


@pytest.mark.parametrize("name", ["out.reqif", "out.csv", "out.xlsx"])
def test_a_round_trip_of_tyk_pump(tree, desk, shared, name):
    shutil.copytree(
        shared / "corpus/tyk-pump", tree.root, dirs_exist_ok=True, copy_function=shutil.copyfile
    )
    assert_round_trip(tree, desk, name)
    assert len(list(desk.root.rglob("*.req.yaml"))) == 158


@pytest.mark.parametrize("name", ["out.reqif", "out.csv", "out.xlsx"])
def test_odd_requirements_survive_an_import_over_themselves(tree, desk, name):
    tree.req("SYS-REQ-001", "SYS-REQ-404", "SYS-REQ-001", description="bell \a\r\n", tags="one")
    tree.req("SYS-REQ-002", description=None, interface={"assumptions": ["a", "b"]})
    before = tree.contents()
    assert "has a control character" in tree.proof("export", desk.folder / name).err
    assert "2 unchanged" in tree.proof("import", desk.folder / name).out
    assert tree.contents() == before


def test_edits_of_an_export_come_back(sample, desk):
    file = exported(sample, desk, "out.csv")
    rows = list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))
    by_id = {row["ID"]: row for row in rows}
    by_id["SW-REQ-002"]["Satisfies"] = "SYS-REQ-001"
    by_id["STK-REQ-001"]["Criteria"] = "AC-1: One line. [derives: SYS-REQ-002]"
    rows.remove(by_id["INT-REQ-002"])
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out, delimiter=";").writerows([rows[0], *(row.values() for row in rows)])
    summary = sample.proof("import", file, "--format", "json").json("import")
    assert (summary["items"]["updated"], summary["gone"]) == (2, ["INT-REQ-002"])
    project = load(sample.root)
    assert project.parents("SW-REQ-002") == ["SYS-REQ-001"]
    assert project.requirements["STK-REQ-001"].get("stakeholder", "acceptance_criteria") == [
        {"id": "AC-1", "text": "One line.", "derived_reqs": ["SYS-REQ-002"], "method": "test"}
    ]


def test_an_old_export_does_not_undo_a_supersession(sample, desk):
    file = exported(sample, desk, "out.reqif")
    arguments = (
        "req supersede SYS-REQ-001 --replacement SYS-REQ-003 --relink --by reviewer --reason same"
    )
    assert sample.proof(*arguments.split()).code == 0
    before = sample.contents()
    assert "SYS-REQ-001 is superseded by SYS-REQ-003 here" in sample.proof("import", file).out
    assert sample.contents() == before


def test_another_implementation_reads_our_reqif_and_the_omg_schema_accepts_it(sample, desk):
    import reqif
    import xmlschema
    from reqif.parser import ReqIFParser

    file = exported(sample, desk, "out.reqif")
    bundle = ReqIFParser.parse(str(file))
    content = bundle.core_content.req_if_content
    assert bundle.exceptions == []
    assert (len(content.spec_objects), len(content.spec_relations)) == (13, 12)
    schema_file = Path(reqif.__file__).parent / "reqif_schema/reqif.xsd"
    schema = xmlschema.XMLSchema(str(schema_file), allow="local")
    schema.validate(str(file))
    assert not schema.is_valid(file.read_text("utf-8").replace("LAST-CHANGE", "CHANGE"))


# Verifies: SW-REQ-507
def test_the_workbook(sample, desk):
    book = openpyxl.load_workbook(exported(sample, desk, "out.xlsx"))
    assert book.sheetnames == ["Requirements", "Matrix", "Contracts", "Findings"]
    for sheet in book:
        assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("B2", sheet.dimensions)
        assert {cell.data_type for row in sheet.rows for cell in row if cell.value} == {"s"}
    assert any("=1+1" in row for row in book["Requirements"].values)
    assert [row[:3] for row in book["Contracts"].values][1:] == [
        ("INT-REQ-001", "approved", "auth"),
        ("INT-REQ-002", "approved", "auth"),
    ]
    assert any(
        row[0] == "SW-REQ-002" and "SYS-REQ-002" in str(row) for row in book["Matrix"].values
    )
    assert ("interface_contract_duplicates", "warning", "INT-REQ-001, INT-REQ-002") in [
        row[:3] for row in book["Findings"].values
    ]
    book["Contracts"]["C2"] = "billing"
    book.save(desk.folder / "out.xlsx")
    out = sample.proof("import", desk.folder / "out.xlsx").out
    assert "[Contracts]:2: differs from the Requirements sheet" in out


# Verifies: SW-REQ-507
def test_a_guarded_cell_is_no_formula_and_comes_back():
    for size in range(5):
        for cell in map("".join, itertools.product("'=+-@ \t\r\na", repeat=size)):
            assert not guard_formula(cell).lstrip().startswith(("=", "+", "-", "@"))
            assert unguard_formula(guard_formula(cell)) == cell


def test_a_dry_run_writes_no_export(tree):
    tree.req("SYS-REQ-001")
    before = tree.contents()
    out = tree.proof("export", "new/out.csv", "--dry-run").out
    assert out == "Would write 1 requirement to new/out.csv. Dry run: nothing was written.\n"
    assert tree.contents() == before
    assert tree.proof("export", "out.pdf", "--dry-run").code == 3


def test_an_export_that_would_lose_something_is_refused(tree):
    tree.req("SYS-REQ-001", description="x" * 40_000)
    assert "Description of SYS-REQ-001 is longer" in tree.proof("export", "out.xlsx").err
    assert "must end in one of" in tree.proof("export", "out.pdf").err
    tree.write(tree.path_of("SYS-REQ-002"), "id: [")
    assert "The export would be incomplete" in tree.proof("export", "out.csv").err
    assert not list(tree.root.glob("out.*"))
