"""Files as people and their tools really save them."""

import json

import pytest

from proofaudit.model.errors import InputError
from proofaudit.readers.apis.proto_syntax import parse_proto
from proofaudit.readers.io.text import decode
from proofaudit.readers.markers.scan import read_markers
from proofaudit.readers.yaml.values import load_yaml

SAVED = {
    "CR alone": lambda text: text.replace("\n", "\r").encode(),
    "two marks": lambda text: f"\ufeff\ufeff{text}".encode(),
    "two marks in UTF-16": lambda text: f"\ufeff{text}".encode("utf-16"),
}
saved_oddly = pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)


@saved_oddly
def test_text_reads_clean_and_is_written_back_as_it_was(save):
    text = "// Café\nservice Cart {\n  rpc Get(A) returns (B);\n}\n"
    decoded = decode(save(text), "a.proto")
    assert decoded.text == text
    assert decoded.encode(text) == save(text)
    assert [rpc.line for rpc in parse_proto(decoded.text, "a.proto").body[-1].body] == [3]


@saved_oddly
def test_findings_stand_on_their_lines(tree, save):
    tree.write(tree.path_of("SW-REQ-1"), save("id: SW-REQ-1\nstatus: draft\nparent: SYS-REQ-9\n"))
    tree.write("a.go", save("package a\n\n// Implements: SW-REQ-8\nfunc A() {}\n"))
    tree.write("docs/a.md", save("# A\n\n```\na.go:70\n```\n\nSee a.go:4 and a.go:80.\n"))
    tree.commit()
    for check, line in (("links_resolve", 3), ("annotation_validity", 3), ("citations_current", 7)):
        [finding] = tree.check(check)["findings"]
        assert finding["locations"][0]["line"] == line


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        ("interface:\n\xa0\xa0caller: web\n\xa0\xa0callee: shop\n", 4),
        ("traces:\n  components: [a]\n\xa0 satisfies: [SYS-REQ-1]\n", 5),
        ("parent:\xa0SYS-REQ-1\ndescription: a\n", 3),
    ],
)
def test_a_no_break_space_that_changes_the_structure_is_named(tree, lines, line):
    tree.write(tree.path_of("INT-REQ-1"), f"id: INT-REQ-1\nstatus: draft\n{lines}".encode())
    finding = tree.check("validate_passes")["findings"][0]
    assert "U+00A0 only looks like a space" in finding["message"]
    assert finding["locations"][0]["line"] == line


def test_a_no_break_space_in_text_is_text():
    text = "a\xa0b: |\n  \xa0c\n'\xa0d': \xa0e\n"
    assert load_yaml(text, "f") == {"a\xa0b": "\xa0c\n", "\xa0d": "\xa0e"}
    with pytest.raises(InputError, match=r"f:2: .*a tab"):
        load_yaml("a: b\xa0c\n\td: e\n", "f")


def test_an_emoji_that_json_escaped_is_one_character():
    assert load_yaml(json.dumps({"😀": "a 😀 \ud83d"}), "f") == {"😀": "a 😀 \ufffd"}


@pytest.mark.parametrize(
    ("path", "text", "identifier", "form"),
    [
        ("a.md", "<!-- documents login -->\n", "login", "keyword"),
        ("a.sh", "#\u3000SW-1\n", "SW-1", "alone"),
        ("a.bat", "rem\tSW-1\n", "SW-1", "alone"),
        ("a.hs", "{- SW-1 -}\n", "SW-1", "alone"),
        ("a.ps1", "<# SW-1 #>\n", "SW-1", "alone"),
        ("a.c", "// - IMPLMENTS: SW-1 for now\n", "SW-1", "near"),
    ],
)
def test_the_quick_look_passes_over_no_marker(path, text, identifier, form):
    [marker] = read_markers(path, text.encode()).markers
    assert marker[:4] == (identifier, 1, text.index(identifier), form)
