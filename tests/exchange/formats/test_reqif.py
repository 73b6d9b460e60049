import io
import re
import zipfile

import pytest

from proofaudit.exchange.formats import archive
from proofaudit.exchange.records.rich_text import without_markup

OBJECTS = {
    "h": {"ReqIF.ChapterName": "Brakes"},
    "o1": {"ReqIF.ForeignID": "SYS-1", "ReqIF.Text": "Café", "ASIL": "D"},
    "o2": {"ReqIF.ForeignID": "SW-1", "ReqIF.Text": "b", "ReqIF.ChapterName": "Title"},
}
LINKS = [("o2", "Satisfies", "o1")]


def zipped(**files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in files.items():
            file.writestr(name, content)
    return out.getvalue()


AS_SAVED = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    "windows-1252": lambda text: text.replace("UTF-8", "windows-1252").encode("cp1252"),
    "blank line first": lambda text: "\r\n" + text,
    "prefixed": lambda text: re.sub(r"<(/?)(?=[A-Z])", r"<\1r:", text).replace(
        "xmlns=", "xmlns:r="
    ),
    "padded references": lambda text: text.replace("-REF>", "-REF>\n  "),
    "archive": lambda text: zipped(**{"../../a.reqif": text, "logo.png": "x"}),
}


# Verifies: SW-REQ-500
@pytest.mark.parametrize("form", AS_SAVED)
def test_reqif_reads_the_same_however_it_was_saved(desk, reqif, form):
    summary = desk.take(AS_SAVED[form](reqif(OBJECTS, LINKS)), name="a.reqif")
    assert summary["items"]["left_out"][0]["what"] == "Brakes"
    assert desk.data["SYS-1"]["description"] == "Café"
    assert desk.data["SYS-1"]["attributes"]["ASIL"] == "D"
    assert desk.data["SW-1"]["title"] == "Title"
    assert desk.project.parents("SW-1") == ["SYS-1"]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<p>One\n   <b>two</b>,</p> <p>three<br/>four</p>", "One two,\nthree\nfour"),
        ("Do:<ol><li><p>a</p><ul><li>b</li></ul></li><li>c</li></ol>", "Do:\n1. a\n  - b\n2. c"),
        ("<table><tr><th>a</th></tr><tr><td><p>1</p></td><td>2</td></tr></table>", "a\n1 | 2"),
        ("<table><tr><td>a</td><td></td></tr><tr><td>b</td><td>c</td></tr></table>", "a |\nb | c"),
        ("10<sup>3</sup> &lt; x&#160;m", "10^3 < x m"),
        ("shall <del>not</del> stop", "shall [struck out: not] stop"),
        ('see <a href="https://example.com/a">this</a>', "see this (https://example.com/a)"),
        ('<object data="plan.png"></object>', "[attachment: plan.png]"),
        ("a<pre>if x:\n  y</pre>", "a\nif x:\n  y"),
    ],
)  # fmt: skip
def test_rich_text_keeps_its_meaning(desk, reqif, markup, text):
    desk.take(reqif({"o": {"ReqIF.Text": markup}}), name="a.reqif")
    assert desk.data["o"]["description"] == text
    assert without_markup(f"<div>{markup}</div>") == text


@pytest.mark.parametrize("text", ["List<b> and a < b", "sends <id>7</id>", "ends with </p> in it"])
def test_text_about_markup_is_not_markup(text):
    assert without_markup(text) == text


def test_a_placeholder_inside_markup_stays():
    assert without_markup("<p>GET /users/<userId></p>") == "GET /users/<userId>"


def test_types_of_relation(desk, reqif):
    objects = {key: {"ReqIF.Text": key} for key in "abcde"}
    links = [("a", "Satisfied By", "b"), ("c", "Conflicts", "a"), ("d", "x", "a"), ("e", "x", "zz")]
    text = reqif(objects, links, ("Satisfied By", "Conflicts"))
    summary = desk.take(text, name="a.reqif")
    assert summary["kinds"] == ["undefined_type", "unknown_link_type"]
    assert summary["links"]["left_out"][0]["what"] == "e → zz"
    assert desk.project.children("a") == ["b", "d"]
    assert desk.data["c"]["traces"] == {"related": ["a"]}
    desk.take(text, "--link-type", "x=skip", name="a.reqif")
    assert desk.project.children("a") == ["b"]


def test_objects_are_known_by_id_when_a_tool_renumbers_them(desk, reqif):
    desk.take(reqif(OBJECTS, LINKS), name="a.reqif")
    swapped = {"o1": OBJECTS["o2"], "o2": OBJECTS["o1"]}
    summary = desk.take(reqif(swapped, [("o1", "Satisfies", "o2")]), name="b.reqif")
    assert (summary["items"]["unchanged"], summary["gone"]) == (2, [])


def test_a_relation_may_end_in_an_earlier_import(desk, reqif):
    desk.take(reqif({"o1": OBJECTS["o1"]}), name="system.reqif")
    desk.take(reqif({"o2": OBJECTS["o2"]}, LINKS), name="software.reqif")
    assert desk.project.parents("SW-1") == ["SYS-1"]


def test_a_doors_id_is_the_prefix_of_its_module_and_a_number(desk, reqif):
    module = (
        '<SPECIFICATION IDENTIFIER="m"><VALUES><ATTRIBUTE-VALUE-STRING THE-VALUE="BRK-">'
        "<DEFINITION><REF>a-ReqIF.Prefix</REF></DEFINITION></ATTRIBUTE-VALUE-STRING></VALUES>"
        "<SPEC-HIERARCHY><OBJECT><REF>o</REF></OBJECT></SPEC-HIERARCHY></SPECIFICATION>"
    )
    seven = {"ReqIF.ForeignID": "7", "ReqIF.Text": "a"}
    text = reqif({"o": seven, "p": seven | {"ReqIF.Prefix": "DOOR-"}})
    desk.take(text.replace("</REQ-IF-CONTENT>", f"{module}</REQ-IF-CONTENT>"), name="a.reqif")
    assert list(desk.data) == ["BRK-7", "DOOR-7"]


def test_an_object_that_doors_deleted_is_retired(desk, reqif):
    desk.take(reqif({"o": {"ReqIF.Text": "a", "ReqIF.ForeignDeleted": "true"}}), name="a.reqif")
    assert desk.data["o"]["status"] == "retired"


def test_no_entity_is_resolved(desk, reqif, workbook):
    desk.save("private.txt", "private")
    doctype = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(desk.folder / "private.txt").as_uri()}">]>'
    text = reqif({"o": {"ReqIF.Text": "&e;"}}).replace("\n", f"\n{doctype}", 1)
    assert "a.reqif:2: has a DOCTYPE" in desk.refusal(text, name="a.reqif")
    book = io.BytesIO(workbook(Sheet=[["ID", "Text"], ["A-1", "a"]]))
    with zipfile.ZipFile(book, "a") as file:
        file.writestr("xl/worksheets/sheet9.xml", f"{doctype}<x>&e;</x>")
    assert "has a DOCTYPE" in desk.refusal(book.getvalue(), name="a.xlsx")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("<REQ-IF>\n<a></REQ-IF>", "a.reqif:2: is not well-formed XML: mismatched tag"),
        (b"<REQ-IF>caf\xe9</REQ-IF>", "it is not UTF-8"),
        ("<RIF/>", "its root element is `RIF`"),
        ("<REQ-IF/>", "holds no requirement"),
        ("<a>" * 300, "nests deeper than the limit"),
        (zipped(a="x"), "holds no .reqif file"),
        (zipped(**{"a.reqif": " " * (3 << 20)}), "unpacks to more than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_a_broken_file_is_refused_with_its_cause(desk, monkeypatch, content, message):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 2 << 20)
    assert message in desk.refusal(content, name="a.reqif")
