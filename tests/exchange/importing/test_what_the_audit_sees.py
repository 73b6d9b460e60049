"""An import neither hides a fault from the audit nor makes one up."""

import pytest

DUPLICATES = "interface_contract_duplicates"


@pytest.mark.parametrize("column", ["Parent", "Children"])
def test_a_dangling_link_is_a_warning_until_the_source_mends_it(desk, column):
    sheet = f"ID,Text,{column}\nA-1,a,\nA-2,b,A-9\n"
    expected = ["A-2 has a link with A-9 in its source, which leads nowhere"]
    assert desk.take(sheet)["links"]["skipped"] == 1
    gate = ("audit", "--check", "links_resolve", "--fail-level", "warn")
    assert desk.proof(*gate, cwd=desk.root).code == 2
    desk.take("ID,Text\nA-1,a\nA-2,b\n")
    assert desk.findings("links_resolve") == expected
    desk.take(sheet.replace("A-9", "A-1"))
    assert desk.proof(*gate, cwd=desk.root).code == 0


def test_a_misspelt_column_is_named_with_the_option_that_mends_it(desk):
    sheet = "ID,Caller,Calee,Signature,Stauts,Owner\nC-1,a,b,f(),New,x\nC-2,a,b,f(),New,x\n"
    callee, status, lacking = (note["message"] for note in desk.take(sheet)["notes"])
    assert "add --column Calee=callee" in callee and "add --column Stauts=status" in status
    assert lacking.startswith("contracts with no callee cannot be checked for duplicates: C-1, C-2")
    options = ("--column", "Calee=callee", "--column", "Stauts=attribute")
    assert desk.take(sheet, *options)["notes"] == []
    assert desk.findings(DUPLICATES) == ["a→b: f() shared by C-1, C-2"]


def test_ordinary_attributes_are_no_near_misses(desk):
    header = "ID,Text,Status,Test Status,Approver Signature,Client,Lines,Stage,Method,URL"
    assert desk.take(f"{header}\nA-1,a,New,x,x,x,x,x,Test,x\n")["notes"] == []
    assert len(desk.data["A-1"]["attributes"]) == 7


@pytest.mark.parametrize("names", ["Method,Endpoint", "Method,Path", "Operation,URL"])
def test_an_http_method_joins_its_path(desk, names):
    desk.take(f"Caller,Callee,{names}\na,b,GET,/u\na,b,POST,/u\na,b,get,GET /u\na,b,-,f()\n")
    signatures = [data["interface"]["signature"] for data in desk.data.values()]
    assert signatures == ["GET /u", "POST /u", "GET /u", "f()"]
    assert desk.findings(DUPLICATES) == ["a→b: GET /u shared by INT-REQ-001, INT-REQ-003"]


def test_a_method_and_a_path_alone_are_a_signature(desk):
    assert desk.take("ID,Method,Path\nC-1,put,/u\n")["kinds"] == ["incomplete_contract"]
    assert desk.data["C-1"]["interface"] == {"signature": "PUT /u"}


def test_a_method_of_verification_joins_nothing(desk):
    desk.take("ID,Caller,Callee,Signature,Method\nC-1,a,b,f(),Test\n")
    assert desk.data["C-1"]["interface"]["signature"] == "f()"


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_each_table_of_a_sheet_is_read_under_its_own_header(desk, workbook, form):
    text = (
        "ID,Description\nSYS-1,Stop.\n\nInterfaces\n"
        "Caller,ID,Callee,Signature,Status\nclient,C-1,server,rpc,Approved\n\n"
        "From,To\nC-1,SYS-1\n"
        "ID,Text\nSW-1,Go.\n"
        "ID,Wording\nX-1,Unknown.\n"
    )
    content = text if form == "csv" else workbook(All=[x.split(",") for x in text.split("\n")])
    summary = desk.take(content, name=f"source.{form}")
    assert {name: data["description"] for name, data in desk.data.items()} == {
        "SYS-1": "Stop.",
        "C-1": "client calls server: rpc",
        "SW-1": "Go.",
    }
    assert desk.project.parents("C-1") == ["SYS-1"]
    assert [(x["line"], x["message"]) for x in summary["notes"]] == [
        (12, "the table is not read: it has no column of text (rows: 2)")
    ]


def test_a_row_of_words_that_name_fields_is_no_header(desk):
    desk.take("Caller,Callee,Signature\nweb,db,f()\nclient,server,rpc\nsource,target,g()\n")
    assert [x["interface"]["caller"] for x in desk.data.values()] == ["web", "client", "source"]
