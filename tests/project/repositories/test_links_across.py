"""Links, markers and edits whose two ends lie in different repositories."""

from datetime import date, timedelta

import pytest

SIGNED = ("--by", "reviewer", "--reason", "Read both sides.")
THEIRS = "billing#SYS-REQ-001"


@pytest.fixture
def linked(shop):
    shop.web.req("SW-REQ-001", THEIRS)
    return shop


def keys(tree, check, *arguments):
    return [finding["key"] for finding in tree.check(check, *arguments)["findings"]]


# Verifies: SW-REQ-791
def test_equal_ids_do_not_collide_and_links_lead_both_ways(linked):
    linked.web.req("SYS-REQ-001")
    assert linked.web.proof("req", "show", "SW-REQ-001", "--format=json").json()["parents"] == [
        THEIRS
    ]
    shown = linked.billing.proof("req", "show", "SYS-REQ-001", "--format=json").json()
    assert shown["children"] == ["web#SW-REQ-001"]
    shown = linked.web.proof("req", "show", THEIRS, "--format=json").json()
    assert shown["path"] == "../billing/specs/system/requirements/SYS-REQ-001.req.yaml"
    assert "web#SW-REQ-001" in linked.billing.proof("graph", "--format=json").out
    assert "#" not in linked.billing.proof("req", "list").out
    assert "SW-REQ-001" not in keys(linked.web, "levels_connected")


def test_a_link_that_dangles_is_found_at_both_ends_and_nowhere_else(linked):
    linked.web.req("SW-REQ-001", "billing#SYS-REQ-01", "SYS-REQ-404")
    assert f"did you mean {THEIRS}?" in linked.web.messages("links_resolve")[0]
    [finding] = linked.billing.check("links_resolve")["findings"]
    assert (finding["key"], finding["severity"]) == ("web#SW-REQ-001->SYS-REQ-01", "error")
    assert keys(linked.mobile, "links_resolve") == []


def test_a_link_to_a_closed_item_is_found_at_both_ends(linked):
    done = linked.billing.proof("req", "retire", "SYS-REQ-001", *SIGNED)
    assert "../web/specs/software/requirements/SW-REQ-001.req.yaml:6" in done.err
    assert "Nothing live" not in done.out
    assert keys(linked.billing, "retired_cleanup") == ["web#SW-REQ-001->SYS-REQ-001"]
    assert keys(linked.web, "retired_cleanup") == [f"SW-REQ-001->{THEIRS}"]
    assert keys(linked.mobile, "retired_cleanup") == []


def test_a_cycle_through_two_repositories_is_found(linked):
    linked.billing.req("SYS-REQ-001", "web#SW-REQ-001")
    assert len(keys(linked.billing, "circular_deps_clean")) == 1
    assert keys(linked.mobile, "circular_deps_clean") == []


def test_a_changed_parent_elsewhere_makes_its_child_suspect(linked):
    assert linked.web.proof("trace", "review", "SW-REQ-001", *SIGNED).code == 0
    assert keys(linked.web, "suspect_clean") == []
    linked.billing.req("SYS-REQ-001", description="Something else.")
    assert keys(linked.web, "suspect_clean") == ["SW-REQ-001 suspect"]
    assert THEIRS in linked.web.proof("trace", "suspect", "--verbose").out


def test_coverage_rolls_up_from_children_elsewhere(linked):
    linked.billing.write("src/a.py", "# Implements: web#INT-REQ-002\ndef f(): ...\n")
    linked.billing.write("test_a.py", "# Verifies: web#INT-REQ-002\ndef test_f(): ...\n")
    assert keys(linked.billing, "coverage_met") == [
        "SYS-REQ-001:verified",
        "SYS-REQ-001:implemented",
    ]
    linked.web.write("src/b.py", "# Implements: SW-REQ-001\ndef g(): ...\n")
    assert keys(linked.billing, "coverage_met") == ["SYS-REQ-001:verified"]
    impact = linked.billing.proof("trace", "impact", "SYS-REQ-001").out
    assert "web#SW-REQ-001" in impact
    assert "code ../web/src/b.py:g" in impact
    assert "web#SW-REQ-001" in linked.billing.proof("trace", "impact", "../web/src/b.py").out
    assert "mobile#INT-REQ-001" in linked.billing.proof("trace", "impact", "openapi.yaml").out


# Verifies: SW-REQ-794
def test_markers_name_items_of_other_repositories(shop):
    shop.web.write("src/b.py", f"# Implements: {THEIRS}\ndef g(): ...\n")
    shop.web.write("test_b.py", f"# Verifies: INT-REQ-001#note, {THEIRS}\ndef test_g(): ...\n")
    assert keys(shop.web, "annotation_validity") == keys(shop.billing, "coverage_met") == []
    shop.web.write("src/b.py", "# Implements: billing#SYS-REQ-002, biling#SYS-REQ-001\nx = 1\n")
    assert keys(shop.web, "annotation_validity") == [
        "src/b.py:billing#SYS-REQ-002",
        "src/b.py:biling#SYS-REQ-001",
    ]
    assert keys(shop.billing, "annotation_validity") == ["../web/src/b.py:SYS-REQ-002"]
    shop.web.write("src/b.py", "# billing#12\n# Implements: issue#12\nx = 1\n")
    assert keys(shop.web, "annotation_validity") == keys(shop.billing, "annotation_validity") == []


@pytest.mark.parametrize(("case", "found"), [("", []), ("<failure/>", ["SYS-REQ-001:failed"])])
def test_a_test_elsewhere_has_the_result_of_its_own_report(shop, case, found):
    shop.web.write("test_b.py", f"# Verifies: {THEIRS}\ndef test_g(): ...\n")
    shop.billing.write("test_b.py", "# Verifies: SYS-REQ-001\ndef test_g(): ...\n")
    report = '<testsuite><testcase classname="test_b" name="test_g">{}</testcase></testsuite>'
    shop.billing.write("r.xml", report.format(""))
    assert keys(shop.billing, "tests_pass", "--test-report=r.xml") == ["SYS-REQ-001:no_result"]
    settings = "  checks: {test_results: {report_path: r.xml}}\n"
    shop.web.write("proof.yaml", shop.web.read("proof.yaml") + settings)
    shop.web.write("r.xml", report.format(case))
    assert keys(shop.billing, "tests_pass", "--test-report=r.xml") == found
    assert keys(shop.web, "tests_pass") == [f"billing#{key}" for key in found]


def test_the_hygiene_of_an_item_is_checked_only_at_home(linked):
    before = linked.billing.proof("audit", "--format=json").json()
    linked.web.req("SW-REQ-002", description="", review_date="2001-01-01")
    after = linked.billing.proof("audit", "--format=json").json()
    assert [x["findings"] for x in after["checks"]] == [x["findings"] for x in before["checks"]]


# Verifies: SW-REQ-797
@pytest.mark.parametrize(
    "command",
    [
        ("req", "retire", THEIRS, *SIGNED),
        ("req", "supersede", THEIRS, "--replacement", "SW-REQ-001", *SIGNED),
        ("req", "rename", THEIRS, "SYS-REQ-002"),
        ("req", "approve", THEIRS, *SIGNED),
        ("req", "reschedule", THEIRS, "--days", "9"),
        ("trace", "review", THEIRS, *SIGNED),
        ("req", "supersede", "SW-REQ-001", "--replacement", THEIRS, "--merge", *SIGNED),
    ],
)
def test_an_item_of_another_repository_is_never_edited(linked, command):
    linked.web.req("SW-REQ-001", THEIRS, rationale="Only here.")
    before = linked.web.contents(), linked.billing.contents()
    done = linked.web.proof(*command)
    assert (done.code, "`-C ../billing`, for SYS-REQ-001" in done.err) == (3, True), done.err
    assert (linked.web.contents(), linked.billing.contents()) == before


def test_an_edit_stops_at_a_repository_inside_the_project(named_tree):
    home = named_tree("home", "repositories: {part: {path: part}}")
    part = named_tree("home/part")
    home.req("SYS-REQ-001")
    part.req("SW-REQ-001", "home#SYS-REQ-001")
    part.write("a.py", "# Implements: home#SYS-REQ-001\nx = 1\n")
    before = part.contents()
    done = home.proof("req", "rename", "SYS-REQ-001", "SYS-REQ-002")
    assert (done.code, part.contents()) == (0, before)
    assert "part/a.py:1" in done.err
    settings = "checks: {interface_control_document: {path: part/icd.md}}"
    home.configure(f"repositories: {{part: {{path: part}}}}\n{settings}")
    home.contract("INT-REQ-001")
    done = home.proof("interface", "icd")
    assert (done.code, "`-C part`" in done.err, part.contents()) == (3, True, before)


def test_markers_are_relinked_to_a_replacement_elsewhere(shop):
    shop.web.req("SYS-REQ-007")
    shop.web.write("src/b.py", "# Implements: SYS-REQ-007, INT-REQ-001\nx = 1\n")
    closing = ("req", "supersede", "SYS-REQ-007", "--replacement", THEIRS, "--relink")
    assert shop.web.proof(*closing, *SIGNED).code == 0
    assert shop.web.read("src/b.py").startswith(f"# Implements: {THEIRS}, INT-REQ-001\n")


def test_a_waiver_may_name_a_contract_elsewhere(shop):
    check = "interface_changes_compatible"
    (shop.mobile.root / "src/app.js").write_text("")
    (shop.mobile.root / shop.mobile.path_of("INT-REQ-001")).unlink()
    shop.billing.write("proof.yaml", shop.billing.read("proof.yaml") + "  audit: {base: main}\n")
    shop.drop_total()
    assert shop.billing.proof("audit", "--check", check).code == 1
    done = shop.billing.proof(
        "waive",
        check,
        "--scope=web#INT-REQ-001",
        f"--expires={date.today() + timedelta(30)}",
        *SIGNED,
    )
    assert done.code == 0, done.err
    assert shop.billing.proof("audit", "--check", check).code == 0


def test_a_new_requirement_may_satisfy_one_elsewhere(shop):
    assert (
        shop.web.proof("req", "new", "software", "--description", "It.", "--satisfies", THEIRS).code
        == 0
    )
    assert "web#SW-REQ-001" in shop.billing.proof("req", "show", "SYS-REQ-001").out


def test_every_view_takes_items_and_code_of_other_repositories(linked):
    web, billing = linked.web, linked.billing
    web.write("src/b.py", f"# Implements: {THEIRS}, SW-REQ-001\ndef g(): ...\n")
    web.write("test_b.py", f"# Verifies: {THEIRS}, SW-REQ-001\ndef test_g(): ...\n")
    web.write("r.xml", '<testsuite><testcase classname="test_b" name="test_g"/></testsuite>')
    billing.write("r.xml", '<testsuite><testcase classname="test_c" name="test_h"/></testsuite>')
    billing.contract("INT-REQ-001", "web", "billing", "GET /rates")
    for tree in web, billing:
        tree.commit()
        assert tree.proof("trace", "review", "--all", *SIGNED).code == 0
        tree.commit()
    linked.drop_total()
    web.write("src/b.py", web.read("src/b.py").replace("...", "return 1"))
    billing.req("SYS-REQ-001", description="Something else.")
    for tree, other in (web, "billing"), (billing, "web"):
        for command in (
            "audit --format=html --test-report=r.xml",
            "audit --since=HEAD --verbose --test-report=r.xml",
            "graph",
            "trace matrix --format=json",
            "trace suspect --verbose --since=HEAD",
            "interface changes HEAD --format=markdown",
            "interface icd",
            "interface discover",
            "interface list",
            f"interface show {other}#INT-REQ-001",
            "diff HEAD",
            "export out.xlsx",
            "export out.reqif",
            "workflow check --stage=verify",
        ):
            done = tree.proof(*command.split())
            assert done.code in (0, 1, 2), (command, done.err, done.out)
            assert "crashed:" not in done.out, command
        assert f"{other}#" in tree.proof("audit", "--format=html").out
