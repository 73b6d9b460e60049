import sys

import pytest

CLEAN = (
    "ID,Description,Status,Parent\n"
    "SYS-1,Café opens.,Approved,\n"
    "SYS-2,Café closes.,Obsolete,\n"
    'SW-1,"Ring, twice.",In Review,"SYS-1, SYS-2"\n'
)
EXPECTED = {
    "SYS-1": {"id": "SYS-1", "status": "approved", "description": "Café opens."},
    "SYS-2": {"id": "SYS-2", "status": "retired", "description": "Café closes."},
    "SW-1": {
        "id": "SW-1",
        "status": "review",
        "description": "Ring, twice.",
        "parent": "SYS-1",
        "traces": {"satisfies": ["SYS-1", "SYS-2"]},
    },
}


def separated(mark):
    return CLEAN.replace(",", mark).replace(f"{mark} ", ", ")


AS_SAVED = {
    "clean": CLEAN,
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "separator line": "sep=;\r\n" + separated(";"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "windows-1252": CLEAN.encode("cp1252"),
    "utf-16": separated("\t").encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": "Requirements\nPrinted on Monday, page 1\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "other names": CLEAN.replace("ID,Description,Status,Parent", "req_id, TEXT ,State*,Parent(s)"),
    "spaces": CLEAN.replace(",Approved", ",  APPROVED\xa0").replace('SW-1,"', 'SW-1\u200b , "'),
    "header again": CLEAN.replace("SW-1", "ID,Description,Status,Parent\nSW-1"),
    "section and footer": CLEAN.replace("SW-1", ",Software,,\nSW-1") + "End of report\n",
    "total": CLEAN + "Total,,3,\n",
    "pasted": CLEAN.replace("é ", "e\u0301\xa0"),
    "bold": CLEAN.replace("Café opens.", "<b>Café opens.</b>&nbsp;"),
    "html": CLEAN.replace("Café opens.", "<p>Caf&eacute; <strong>opens</strong>.</p>"),
    "a row for each link": CLEAN.replace(
        '"SYS-1, SYS-2"', 'SYS-1\nSW-1,"Ring, twice.",In Review,SYS-2'
    ),
    **{
        f"ids as {cell!r}": CLEAN.replace("SYS-1, SYS-2", cell)
        for cell in (
            "SYS-1;SYS-2;",
            "SYS-1\nSYS-2",
            "sys-1 sys-2",
            "SYS-1 and SYS-2",
            "SYS-1/SYS-2",
            "[SYS-1, SYS-2]",
            "SYS-1 - Opening at 9, SYS-2: Closing",
        )
    },
}


# Verifies: SW-REQ-504
@pytest.mark.parametrize("form", AS_SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(desk, form):
    summary = desk.take(AS_SAVED[form])
    assert desk.data == EXPECTED
    assert (summary["links"]["read"], summary["links"]["written"]) == (2, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('ID,Text\nA-1,"open\nA-2,b\n', "source.csv:2: has a quote that is never closed"),
        ("ID,Text\nA-1,a\nA-2,one, two\n", "source.csv:3: has 3 cells, but the header has 2"),
        ("ID,Wording\nA-1,a\n", "not recognised: `Wording`"),
        (
            "ID,Text,Description\nA-1,a,b\n",
            "`Text` and `Description` could each be the description",
        ),
        ("ID,Text,Status,Status\nA-1,a,new,old\n", "`Status` and `Status (2)` could each be"),
        ("ID,Text\n", "holds no requirement"),
        ("", "is empty"),
        (b"ID,Text\n\0\0\0\1", "source.csv:2: has a NUL byte"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "save it as .xlsx"),
        (b"PK\x03\x04 cut", "is not a zip archive"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_its_cause(desk, content, message):
    assert message in desk.refusal(content)
    assert not desk.root.exists()


# Verifies: SW-REQ-502
def test_a_mapping_covers_what_is_not_recognised_and_is_saved(desk):
    sheet = "ID,Text,Description,Status,Secret\nA-1,short,long,Parked,x\n"
    first = desk.take(sheet, "--column", "Text=title", "--column", "secret=skip")
    assert "`Parked` is unknown" in first["notes"][0]["message"]
    assert desk.data["A-1"]["attributes"] == {"Status": "Parked"}
    assert desk.take(sheet, "--status", "parked=retired")["notes"] == []
    assert desk.data["A-1"] == {
        "id": "A-1",
        "status": "retired",
        "title": "short",
        "description": "long",
    }
    assert desk.take(sheet)["files"] == []


def test_a_fault_in_the_mapping_is_named(desk):
    assert "did you mean description?" in desk.refusal(CLEAN, "--column", "Text=descripton")
    desk.save("imported/proof.import.yaml", "statuses:\n  Parked: asleep\n")
    assert "proof.import.yaml:2: `statuses.Parked` is `asleep`" in desk.refusal(CLEAN)


# Verifies: SW-REQ-501
def test_what_is_left_out_is_given_with_its_reason(desk):
    summary = desk.take(
        "ID,Type,Text,Satisfies,Owner\n"
        "H-1,Folder,Brakes,,\n"
        'A-1,Functional,a,"A-1, H-1, A-2, A-2, A-9",team\n'
        "A-2,Functional,b,n/a,\n"
        "A-2,Functional,c,,\n"
    )
    assert [(x["line"], x["reason"]) for x in summary["items"]["left_out"]] == [
        (2, "is a heading or prose")
    ]
    assert [x["reason"] for x in summary["links"]["left_out"]] == [
        "links an item to itself",
        "ends at an item that is left out",
        "repeats another link",
        "dangles: its target does not exist",
    ]
    assert desk.data["A-1"]["attributes"] == {
        "Owner": "team",
        "Type": "Functional",
        "Unresolved Links": "A-9",
    }
    assert desk.data["A-2-dup2"]["description"] == "c"
    assert summary["kinds"] == ["repeated_id"] * 2


# Verifies: SW-REQ-505
def test_no_id_becomes_a_path_outside_the_project(desk):
    ids = [
        "../../up",
        "/etc/x",
        "a\\b",
        "C:\\x",
        "..",
        "NUL",
        "x" * 400,
        "A B",
        "A-B",
        "a-b",
        "Ü-1",
    ]
    desk.take("ID,Text\n" + "".join(f"{name},text of {name}\n" for name in ids))
    assert {r.path.rpartition("/")[0] for r in desk.project.requirements.values()} == {
        "specs/system/requirements"
    }
    kept = {d.get("attributes", {}).get("Source ID", name): d for name, d in desk.data.items()}
    assert {name: d["description"] for name, d in kept.items()} == {x: f"text of {x}" for x in ids}
    assert (kept["A-B"]["id"], kept["NUL"]["id"], kept["Ü-1"]["id"]) == ("A-B", "NUL_", "Ü-1")
    assert desk.take(None)["files"] == []


def test_a_spec_path_in_a_sheet_stays_inside_the_project(desk):
    desk.take("ID,Description,Level,Proof Spec\nA-1,a,system,../out\nA-2,b,software,.git/hooks\n")
    assert [spec.path for spec in desk.project.config.specs] == ["specs/system", "specs/software"]


def test_ids_that_look_like_numbers_stay_as_typed(desk):
    desk.take('ID,Text,Parent\n007,a,\n1.10,b,007\n1.1,c,"007,1.10"\n1e3,d,\n')
    assert set(desk.data) == {"007", "1.10", "1.1", "1e3"}
    assert desk.project.parents("1.1") == ["007", "1.10"]


@pytest.mark.parametrize(
    ("cell", "parents"),
    [
        ("1,003", ["1003"]),
        ("1.003", ["1003"]),
        ("1\xa0003", ["1003"]),
        ("1003.0", ["1003"]),
        ("1,100", ["1", "100"]),
        ("1,200", []),
    ],
)
def test_a_parent_that_a_spreadsheet_formatted_as_a_number(desk, cell, parents):
    rows = "".join(f"{name};a;\n" for name in (1, 100, 200, 1003, 1200))
    summary = desk.take(f"ID;Text;Parent\n{rows}9;b;{cell}\n")
    assert desk.project.parents("9") == parents
    assert summary["links"]["skipped"] == (not parents)


def test_contracts_without_ids_get_ids_that_last(desk):
    desk.take("Caller,Callee,Signature,Type\na,b,f(),grpc\na,b,f(),grpc\n")
    summary = desk.take("Caller,Callee,Signature,Type\nc,d,g(),http\na,b,f(),grpc\na,b,f(),grpc\n")
    assert (summary["created"], summary["updated"]) == (["INT-REQ-003"], [])
    assert desk.data["INT-REQ-002"]["description"] == "a calls b: f()"
    assert desk.data["INT-REQ-003"]["interface"]["type"] == "http"


def test_a_client_column_alone_makes_no_contract(desk):
    desk.take("ID,Text,Client,Protocol\nA-1,a,Acme,none\n")
    assert desk.data["A-1"]["attributes"] == {"Client": "Acme", "Protocol": "none"}


def test_downward_links_and_roles_in_cells(desk):
    desk.take(
        "ID,Text,Downstream,Linked Work Items\n"
        'A-1,a,A-2,\nA-2,b,,\nA-3,c,,"refines: A-1 - Top, relates to: A-2"\n'
    )
    assert desk.data["A-2"]["traces"] == {"satisfies": ["A-1"]}
    assert desk.data["A-3"]["traces"] == {"satisfies": ["A-1"], "related": ["A-2"]}


def test_new_requirements_join_the_specs_that_a_project_has(desk, make_tree):
    make_tree("imported").req("SYS-REQ-001")
    summary = desk.take(
        "ID,Text,Satisfies\nSW-REQ-001,a,SYS-REQ-001\nX-1,b,\n", "--level", "X=stakeholder"
    )
    assert [path for path in summary["files"] if not path.startswith("proof.import")] == [
        "specs/software/requirements/SW-REQ-001.req.yaml",
        "specs/stakeholder/requirements/X-1.req.yaml",
    ]
    assert (summary["links"]["written"], summary["gone"]) == (1, [])


def test_a_workbook_of_several_sheets(desk, workbook):
    def adjust(book):
        book["Old"].sheet_state = "hidden"
        book["System"]["A4"].number_format = "000"
        book["System"]["A5"].number_format = "0.00"
        book["Calls"].merge_cells("B2:B3")

    content = workbook(
        adjust,
        Changes=[["Date", "Description"], ["May", "First issue"]],
        System=[["Brakes"], [], ["ID", "Text"], [7, "one_x000D_\ntwo"], [1.1, "b"], [12.0, "c"]],
        Software=[["ID", "Text", "Parent"], ["A-1", "d", 12]],
        Calls=[["ID", "Caller", "Callee"], ["C-1", "web", "db"], ["C-2", None, "cache"]],
        Links=[["From", "To", "Type"], ["C-1", "007", "refines"]],
        Old=[["ID", "Text"], ["Z-1", "z"]],
    )
    summary = desk.take(content, name="book.xlsx")
    project = desk.project
    assert {name: r.spec.type for name, r in project.requirements.items()} == {
        **dict.fromkeys(["007", "1.10", "12"], "system"),
        **dict.fromkeys(["C-1", "C-2"], "interface"),
        "A-1": "software",
    }
    assert desk.data["007"]["description"] == "one\ntwo"
    assert desk.data["C-2"]["interface"]["caller"] == "web"
    assert (project.parents("A-1"), project.parents("C-1")) == (["12"], ["007"])
    assert [(note["path"], note["kind"]) for note in summary["notes"]] == [
        ("book.xlsx[Old]", "left_out"),
        ("book.xlsx[Changes]", "left_out"),
        ("book.xlsx[Calls]", "incomplete_contract"),
    ]


def test_sheets_that_each_count_from_one(desk, workbook):
    rows = [["ID", "Text", "Parent"], [1, "a"], [2, "b", 1]]
    desk.take(workbook(Brakes=rows, Doors=rows), name="book.xlsx")
    assert desk.project.parents("Doors-2") == ["Doors-1"]
    assert len(desk.data) == 4


def test_a_formula_with_no_saved_result_is_not_read_as_empty(desk, workbook):
    content = workbook(Sheet=[["ID", "Text", "Status"], ["A-1", "a", '="Obso"&"lete"']])
    assert "the formula in C2 has no saved result" in desk.refusal(content, name="book.xlsx")


def test_only_workbooks_need_the_extra(desk, workbook, monkeypatch):
    content = workbook(Sheet=[["ID", "Text"], ["A-1", "a"]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "needs the `exchange` extra" in desk.refusal(content, name="book.xlsx")
    desk.take(CLEAN)
    assert desk.proof("export", "out.reqif", cwd=desk.root).code == 0
    assert "needs the `exchange` extra" in desk.proof("export", "out.xlsx", cwd=desk.root).err


def test_the_summary_keeps_users_text_harmless(desk):
    out = desk.run('ID,Text,Status\nA-1,a,"\x1b[2J\n::error::x ##[y]"\n').out
    assert "is unknown" in out
    assert not any(mark in out for mark in ("\x1b", "\n::", "##["))
