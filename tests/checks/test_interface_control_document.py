import pytest

CHECK = "interface_control_document"
SETTINGS = """
    components: {user: {aliases: [people_db]}}
    checks: {interface_control_document: {path: icd.md}}
"""


# Verifies: SW-REQ-207
def test_an_incomplete_contract_is_reported_without_a_document(tree):
    tree.contract("INT-REQ-001", caller=" ", signature="")
    tree.req("INT-REQ-002")
    tree.req("INT-REQ-003", status="rejected")
    assert tree.messages(CHECK) == [
        "INT-REQ-001 names no caller and no signature",
        "INT-REQ-002 names no caller and no callee and no signature",
    ]


# Verifies: SW-REQ-207
@pytest.mark.parametrize(
    ("document", "fault"),
    [
        ("## INT-REQ-001\n\n### Who\n\nAuth calls\npeople\\_db.", None),
        ("## auth->user\n\n- INT-REQ-001: profiles", None),
        ("## Login\n<!-- Documents: INT-REQ-001 -->\n\nauth asks user.", None),
        ("| Id | Caller | Callee |\r\n|-|-|-|\r\n| INT-REQ-001 | `auth` | user |\r\n", None),
        ("INT-REQ-0011: auth, user", "does not mention INT-REQ-001"),
        ("- INT-REQ-001: auth, GET /user\n- INT-REQ-002: user", "not name the callee user"),
        ("INT-REQ-001: oauth and user-admin", "the caller auth or the callee user"),
        ("## INT-REQ-001\n\nauth\n\n## Others\n\nuser", "not name the callee user"),
        ("| Id | Caller | Callee |\n|-|-|-|\n| INT-REQ-001 | user | auth |", "the caller auth or"),
        ("# INT-REQ-001\n**Caller**: web\n\nIt was auth. user", "not name the caller auth"),
    ],
)
def test_a_document_written_by_hand(tree, document, fault):
    tree.configure(SETTINGS)
    tree.contract("INT-REQ-001", signature="GET /user")
    tree.write("icd.md", document)
    messages = tree.messages(CHECK)
    assert [fault in message for message in messages] == [True] if fault else messages == []


# Verifies: SW-REQ-207, SW-REQ-209
def test_the_generated_document_passes_until_a_party_changes(tree):
    tree.configure(SETTINGS)
    tree.contract("INT-REQ-001", description="Neither billing nor auth may cache it.")
    assert tree.messages(CHECK) == ["icd.md cannot be read: No such file or directory"]
    assert tree.proof("interface", "icd").out == "Wrote icd.md\n"
    assert tree.messages(CHECK) == []
    assert tree.proof("interface", "icd").out == "Already current: icd.md\n"
    tree.contract("INT-REQ-001", caller="billing")
    assert tree.messages(CHECK) == ["icd.md does not name the caller billing for INT-REQ-001"]


# Verifies: SW-REQ-209
def test_text_stays_text_in_the_generated_document(tree):
    tree.configure(SETTINGS)
    caller = 'a|b "<img src=x>" *c* &amp; [d](e)'
    tree.contract("INT-REQ-001", caller, "end", "f(`a|b`)\n# x", description="# <script>\x1b")
    tree.proof("interface", "icd")
    document = tree.read("icd.md")
    prose, diagram, rest = document.split("```")
    assert '["a#124;b #34;#60;img' in diagram
    assert "\x1b" not in document
    assert [line for line in (prose + rest).split("\n") if line.startswith("# ")] == [
        "# Interface control document: sample"
    ]
    assert "<" not in rest.replace("\\<", "")
    assert tree.messages(CHECK) == []


def test_a_document_written_by_hand_is_replaced_only_by_force(tree):
    tree.configure(SETTINGS)
    tree.contract("INT-REQ-001")
    tree.write("icd.md", "Years of work.")
    assert tree.proof("interface", "icd").code == 3
    assert tree.proof("interface", "icd", "--force", "--dry-run").code == 0
    assert tree.read("icd.md") == "Years of work."
    assert tree.proof("interface", "icd", "--force").code == 0
    assert tree.read("icd.md") == tree.proof("interface", "icd", "-o", "-").out


def test_a_contract_may_mention_another_with_other_parties(tree):
    tree.configure(SETTINGS)
    tree.contract("INT-REQ-001", signature="Rows; see INT-REQ-002", description="As INT-REQ-002.")
    tree.contract("INT-REQ-002", "web", "cart")
    tree.proof("interface", "icd")
    assert tree.messages(CHECK) == []
