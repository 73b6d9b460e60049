"""`proof waive`, proof.waivers.yaml and `audit_ignore`, through the real command."""

from datetime import timedelta

import pytest

from proofaudit.project.waivers import today
from proofaudit.readers.yaml.values import load_yaml

FILE = "proof.waivers.yaml"
LINKS, DUPLICATES = "links_resolve", "interface_contract_duplicates"
LATER = "2999-01-31"


@pytest.fixture
def dangling(tree):
    tree.req("SYS-REQ-001", "STK-REQ-404")
    tree.req("SYS-REQ-002", "STK-REQ-404")
    return tree


def waive(tree, scope, *more, check=LINKS, expires=LATER, reason="Comes with the import."):
    options = ("--scope", scope, "--reason", reason, "--by", "reviewer", "--expires", expires)
    return tree.proof("waive", check, *options, *more)


def write_waiver(tree, scope="*", more="", check=LINKS):
    tree.write(FILE, f"waivers:\n- {{check: {check}, scope: '{scope}', reason: Later., {more}}}\n")


def waived(tree, check=LINKS):
    return [finding["waiver"] is not None for finding in tree.check(check)["findings"]]


def entries(tree):
    return load_yaml(tree.read(FILE), FILE)["waivers"]


# Verifies: SW-REQ-010
@pytest.mark.parametrize("kind", ["requirement", "key", "fingerprint"])
def test_a_waiver_sets_aside_only_its_scope(dangling, kind):
    first = dangling.check(LINKS)["findings"][0]
    outcome = waive(dangling, first.get(kind, "SYS-REQ-001"))
    assert "sets 1 finding aside" in outcome.out
    assert waived(dangling) == [True, False]
    assert dangling.proof("audit", "--check", LINKS).code == 1
    assert dangling.messages("waivers_reviewed") == []


def test_waived_findings_stay_visible_and_counted(dangling):
    assert "sets 2 findings aside" in waive(dangling, "*").out
    assert not any(waived(dangling, "levels_connected"))
    audit = dangling.proof("audit")
    assert audit.code == 0
    assert audit.out.count(f" until {LATER}: Comes with the import.]") == 2
    assert "2 waived" in audit.out


def test_audit_ignore_waives_for_its_own_requirement(dangling):
    ignore = [{"check": LINKS, "reason": "Later."}]
    dangling.req("SYS-REQ-002", "STK-REQ-404", audit_ignore=ignore)
    assert waived(dangling) == [False, True]
    dangling.req("SYS-REQ-002", audit_ignore=ignore)
    [stale] = dangling.check("waivers_reviewed")["findings"]
    assert stale["message"] == f"the waiver of {LINKS} for SYS-REQ-002 sets no finding aside"
    assert stale["locations"] == [{"path": dangling.path_of("SYS-REQ-002"), "line": 5}]


@pytest.mark.parametrize("entry", [{"check": LINKS}, LINKS])
def test_audit_ignore_needs_a_reason(dangling, entry):
    dangling.req("SYS-REQ-002", "STK-REQ-404", audit_ignore=[entry])
    assert dangling.proof("validate").code == 1


def test_a_waiver_holds_through_its_last_day(dangling):
    write_waiver(dangling, more=f"expires: {today()}")
    assert waived(dangling) == [True, True]
    yesterday = today() - timedelta(days=1)
    write_waiver(dangling, more=f"expires: {yesterday}")
    assert waived(dangling) == [False, False]
    assert dangling.messages("waivers_reviewed") == [
        f"the waiver of {LINKS} for * expired on {yesterday}"
    ]


def test_a_group_is_waived_once_one_member_is_left(tree):
    for number in "123":
        tree.contract(f"INT-REQ-00{number}")
    outcome = waive(tree, "INT-REQ-001", check=DUPLICATES)
    assert "sets 0 findings aside" in outcome.out
    assert "also name other requirements" in outcome.out
    assert waived(tree, DUPLICATES) == [False]
    assert "sets 1 finding aside" in waive(tree, "INT-REQ-002", check=DUPLICATES).out
    assert waived(tree, DUPLICATES) == [True]
    assert tree.messages("waivers_reviewed") == []
    tree.contract("INT-REQ-004")
    assert waived(tree, DUPLICATES) == [False]


def test_an_unreadable_file_cannot_be_waived(tree):
    tree.req("SYS-REQ-001")
    tree.write(tree.path_of("SYS-REQ-002"), "id: [")
    refused = waive(tree, "*", check="validate_passes")
    assert (refused.code, "cannot be waived" in refused.err) == (3, True)
    write_waiver(tree, check="validate_passes")
    assert waived(tree, "validate_passes") == [False]
    assert tree.proof("audit", "--check", LINKS).code == 1


@pytest.mark.parametrize(
    "more",
    ["expires: 2999-02-30", "expires: 31.01.2999", "expire: 2020-01-01", "until: 2020-01-01"],
)
def test_a_faulty_waiver_is_an_error_and_waives_nothing(dangling, more):
    write_waiver(dangling, more=more)
    assert waived(dangling) == [False, False]
    assert f"{FILE}:2" in dangling.proof("validate").out
    before = dangling.contents()
    assert waive(dangling, "*").code == 3
    assert dangling.contents() == before


@pytest.mark.parametrize("text", ["waivers: [", "- check: a", "waivers: 3", "waivers: [a]", "a"])
def test_a_file_of_the_wrong_shape_fails_the_audit(tree, text):
    tree.req("SYS-REQ-001")
    tree.write(FILE, text)
    outcome = tree.proof("audit")
    assert (outcome.code, FILE in outcome.out) == (1, True)


def test_a_waiver_of_an_unknown_check_is_named(dangling):
    write_waiver(dangling, check="mcdc_coverage")
    assert "mcdc_coverage" in dangling.check("waivers_reviewed")["notices"][0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"scope": "SYS-REQ-01"}, "did you mean SYS-REQ-001"),
        ({"scope": "*", "check": "links_resolv"}, "did you mean links_resolve"),
        ({"scope": "*", "expires": "2020-01-01"}, "today or a later day"),
        ({"scope": "*", "expires": "soon"}, "YYYY-MM-DD"),
        ({"scope": "*", "reason": " "}, "reason"),
    ],
)
def test_a_mistake_is_refused(dangling, arguments, cause):
    outcome = waive(dangling, **arguments)
    assert (outcome.code, cause in outcome.err) == (3, True), outcome.err
    assert not (dangling.root / FILE).exists()


def test_a_dry_run_shows_the_entry_and_writes_nothing(dangling):
    before = dangling.contents()
    assert "Comes with the import." in waive(dangling, "*", "--dry-run").out
    assert dangling.contents() == before


@pytest.mark.parametrize(
    "start",
    [
        b"# Ours",
        b"# Ours\nwaivers:\n",
        b"# Ours\nwaivers: []\n",
        b"# Ours\n---\n",
        b"\xef\xbb\xbf# Ours\r\n",
        b"\xef\xbb\xbf# Ours\r\nwaivers:\r\n  - {check: a, scope: b, reason: c}\r\n",
    ],
)
def test_the_file_keeps_its_comments_and_line_ends(dangling, start):
    dangling.write(FILE, start)
    reason = 'No: "this" # is\n- text'
    assert waive(dangling, "*", reason=reason).code == 0
    content = (dangling.root / FILE).read_bytes()
    assert content.startswith(start.partition(b"waivers")[0])
    assert content.count(b"\r\n") == (content.count(b"\n") if b"\r" in start else 0)
    assert dangling.check(LINKS)["findings"][0]["waiver"]["reason"] == reason


def test_renewing_replaces_the_decision_and_keeps_other_keys(dangling):
    write_waiver(dangling, " * ", "expires: 2020-01-01, by: lead, role: safety, ticket: T-7")
    waive(dangling, "*")
    assert entries(dangling) == [
        {
            "check": LINKS,
            "scope": "*",
            "reason": "Comes with the import.",
            "expires": LATER,
            "by": "reviewer",
            "ticket": "T-7",
            "created_at": str(today()),
        }
    ]
