"""A check goes on after its first finding, and after an item that it leaves aside.

Otherwise a waiver or a baseline for the first fault would let every later one pass.
"""

import os

import pytest

from proofaudit.api import UNRESOLVED_LINKS

SIGNED = ("--by", "reviewer", "--reason", "Read it.")
SW = ["SW-REQ-1", "SW-REQ-2"]
INT = ["INT-REQ-1", "INT-REQ-2"]
TOO_LARGE = b"\n" * (17 * 2**20)
ROUTES = "openapi: 3.0.3\npaths: {/a: {get: {}}}\n"


def found(tree, check_id, field="key", *arguments):
    return [finding[field] for finding in tree.check(check_id, *arguments)["findings"]]


def blamed(tree, check_id):
    return [name for names in found(tree, check_id, "requirements") for name in names]


def paths(tree, check_id, *arguments):
    return [places[0]["path"] for places in found(tree, check_id, "locations", *arguments)]


@pytest.fixture
def two(tree):
    for name in SW:
        tree.req(name)
    return tree


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("# implements ID\ndef f(): ...\n", "{}.py:f:SW-REQ-{}"),
        ("# Implements: ID\n# def f():\n#     pass\n", "{}.py::SW-REQ-{}:dead"),
    ],
)
def test_each_marker_that_makes_no_link_is_held_against_its_requirement(two, source, key):
    for name in SW:
        two.write(f"{name[-1]}.py", source.replace("ID", name))
    assert blamed(two, "annotation_validity") == SW
    assert found(two, "annotation_validity") == [key.format(n, n) for n in "12"]


def test_each_listed_link_that_leads_nowhere(tree):
    tree.req("SW-REQ-1", traces={"implemented_by_extra": ["a.py", "b.py"]})
    assert found(tree, "annotation_validity") == ["SW-REQ-1->a.py", "SW-REQ-1->b.py"]


@pytest.mark.parametrize("check_id", ["annotation_validity", "orphan_code_clean"])
def test_each_source_file_that_cannot_be_read(two, check_id):
    for path in "a.go", "b.go":
        two.write(path, TOO_LARGE)
    assert paths(two, check_id) == ["a.go", "b.go"]
    assert two.proof("audit", f"--check={check_id}").code == 3


def test_each_requirement_that_is_not_covered(two):
    two.req("SW-REQ-3")
    two.write("a.py", "# Implements: SW-REQ-1, SW-REQ-2, SW-REQ-3\ndef f(): ...\n")
    assert blamed(two, "coverage_met") == [*SW, "SW-REQ-3"]


def test_each_item_that_lacks_an_approval_and_no_other(two):
    two.configure("approvals: [{for: {level: software}, approvers: 2}]")
    two.req("SYS-REQ-1")
    assert blamed(two, "approvals_complete") == SW


def test_each_slip_in_the_policy_of_approvals(two):
    two.configure("approvals: [{for: {level: sofware, type: hazzard}, approvers: 2}]")
    assert found(two, "approvals_complete", "blind_spot") == [True, True, False]
    assert found(two, "approvals_complete", "severity")[-1] == "warning"


def test_each_approval_that_is_stale_or_unreadable(two):
    two.proof("req", "approve", *SW, *SIGNED)
    for name in SW:
        two.req(name, description="Changed.")
    assert blamed(two, "approvals_current") == SW
    for record in two.root.glob("proof/approvals/*/*"):
        record.write_text("{")
    assert blamed(two, "approvals_current") == SW


def test_each_document_that_is_absent_or_unreadable(two):
    two.configure("documentation: {sources: [docs, gone, lost]}")
    for path in "docs/a.txt", "docs/b.txt":
        two.write(path, b"\x01\x02\x03\x04\0 a.py:1")
    assert found(two, "citations_current") == [
        *("absent:gone", "absent:lost"),
        *("unreadable:docs/a.txt", "unreadable:docs/b.txt"),
    ]


def test_a_cycle_of_another_repository_hides_none_of_ours(tree, make_tree):
    other = make_tree("other")
    for project in tree, other:
        project.req("SYS-REQ-1", "SYS-REQ-2")
        project.req("SYS-REQ-2", "SYS-REQ-1")
    tree.configure("repositories: {ABC: {path: ../other}}")
    tree.req("SW-REQ-1", "ABC#SYS-REQ-1")
    assert blamed(tree, "circular_deps_clean") == ["SYS-REQ-1", "SYS-REQ-2"]


def test_a_knot_is_ours_though_its_first_cycle_lies_in_another_repository(tree, make_tree):
    other = make_tree("other")
    other.configure("repositories: {ours: {path: ../project}}")
    for name in "ABCDE":
        other.req(name, *"ABCDE".replace(name, ""), *["ours#SW-REQ-1"] * (name == "E"))
    tree.configure("repositories: {ABC: {path: ../other}}")
    tree.req("SW-REQ-1", "ABC#D")
    assert blamed(tree, "circular_deps_clean") == [*(f"ABC#{x}" for x in "ABCDE"), "SW-REQ-1"]


def test_a_duplicate_between_two_other_repositories_is_ours_to_report(two, make_tree):
    two.configure("repositories: {a: {path: ../a}, b: {path: ../b}}")
    for name in "ab":
        make_tree(name).contract("INT-REQ-1")
    assert blamed(two, "interface_contract_duplicates") == ["a#INT-REQ-1", "b#INT-REQ-1"]


def test_each_spec_that_another_tool_keeps(tree):
    specs = "{path: reqs, format: doorstop}, {path: doc, format: openfasttrace}"
    tree.write("proof.yaml", f"project: {{specs: [{specs}]}}")
    tree.write("reqs/.doorstop.yml", "settings: {prefix: REQ}\n")
    tree.write("reqs/REQ001.yml", "text: Stop.\n")
    tree.write("doc/design.md", "### Stopping\n`dsn~stop~1`\n\nIt brakes.\n\nNeeds: impl\n")
    assert found(tree, "needs_covered") == ["dsn~stop~1:impl"]


def test_each_requirement_that_was_deleted(two):
    two.req("SYS-REQ-1")
    two.commit()
    two.git("rm", *map(two.path_of, SW))
    assert found(two, "deletion_without_retirement") == SW


def test_each_thing_that_is_loosened(two):
    two.configure("checks: {gate_not_loosened: {enabled: true}}")
    two.commit()
    two.configure("checks: {links_resolve: {severity: info}, tests_pass: {severity: info}}")
    assert len(found(two, "gate_not_loosened", "key", "--since=main")) == 3


@pytest.fixture
def contracts(tree):
    for name in INT:
        tree.contract(name, signature=f"GET /{name[-1]}")
    return tree


@pytest.mark.parametrize(
    "check_id", ["integration_evidence_witnessed", "interface_staleness_clean"]
)
def test_each_contract_that_lacks_evidence(contracts, check_id):
    contracts.write("user.py", "# Implements: INT-REQ-1, INT-REQ-2\ndef find(): ...\n")
    contracts.write("test_user.py", "def test_find(): ...\n")
    assert blamed(contracts, check_id) == INT


def test_each_contract_that_the_control_document_lacks(contracts):
    contracts.configure("checks: {interface_control_document: {path: icd.md}}")
    contracts.write("icd.md", "# Interfaces\n")
    assert blamed(contracts, "interface_control_document") == INT


def test_a_file_that_is_as_reviewed_hides_none_that_changed(tree):
    tree.contract("INT-REQ-1")
    source = "# Implements: INT-REQ-1\ndef find(): ...\n"
    for path in "a.py", "b.py":
        tree.write(path, source)
    tree.proof("trace", "review", "--all", *SIGNED)
    tree.write("b.py", source.replace("()", "(name)"))
    assert found(tree, "interface_staleness_clean") == ["b.py changed"]


def test_each_party_that_is_no_component(contracts):
    contracts.configure("components: {billing: {external: true}}")
    assert found(contracts, "interface_contract_parties") == ["auth", "user"]


def test_each_api_that_cannot_be_read_now_or_at_the_base(contracts):
    contracts.configure("components: {auth: {provides: [a.yaml]}, user: {provides: [b.yaml]}}")

    def write(text):
        for path in "a.yaml", "b.yaml":
            contracts.write(path, text)

    check_id, broken = "interface_changes_compatible", "openapi: 3.0.3\npaths: ["
    write(ROUTES)
    contracts.commit()
    write(broken)
    assert paths(contracts, check_id, "--since=HEAD") == ["a.yaml", "b.yaml"]
    assert paths(contracts, "interface_signature_resolves") == ["a.yaml", "b.yaml"]
    contracts.commit()
    write(ROUTES)
    assert found(contracts, check_id, "severity", "--since=HEAD") == ["warning", "warning"]


def test_callers_that_cannot_be_followed_hide_no_unused_contract(tree):
    callers = {"a": "a.hs", "b": "b.hs", "c": "c.py", "d": "d.py"}
    folders = ", ".join(f"{name}: {{paths: [{name}]}}" for name in (*callers, "user"))
    tree.configure(f"components: {{{folders}}}")
    tree.write("user/store.py", "def find(): ...\n")
    for number, (name, file) in enumerate(callers.items(), 1):
        tree.write(f"{name}/{file}", "x = 1\n")
        tree.write(f"{name}/main.py", "x = 1\n")
        call = {"caller": name, "callee": "user", "type": "function_call", "signature": "find()"}
        tree.req(f"INT-REQ-{number}", interface=call)
    assert found(tree, "interface_contract_used") == ["INT-REQ-3", "INT-REQ-4", "a", "b"]
    assert paths(tree, "interface_coverage") == ["a/a.hs", "b/b.hs"]


def test_code_that_cannot_be_followed_is_named_though_no_other_was_read(tree):
    tree.configure("components: {a: {paths: [a]}, b: {paths: [b]}}")
    tree.req("SW-REQ-1")
    for path in "a/a.hs", "b/b.hs":
        tree.write(path, "x = 1\n")
    assert paths(tree, "interface_coverage") == ["a/a.hs", "b/b.hs"]


def test_a_callee_that_cannot_be_followed_hides_no_missing_operation(tree):
    tree.configure("components: {old: {paths: [old]}, user: {provides: [api.yaml]}}")
    tree.write("api.yaml", ROUTES)
    tree.write("old/app.py", "import flask\napp = flask.Flask('a')\n@app.get('/a')\ndef a(): ...\n")
    tree.write("old/more.hs", "x = 1\n")
    tree.contract("INT-REQ-1", callee="old", signature="GET /b")
    assert tree.check("interface_signature_resolves")["status"] == "failed"
    tree.contract("INT-REQ-2", signature="GET /b")
    assert found(tree, "interface_signature_resolves", "blind_spot") == [True, False]


def test_each_folder_of_a_component_that_is_absent(contracts):
    contracts.configure("components: {auth: {paths: [gone]}, user: {paths: [lost]}}")
    assert found(contracts, "interface_coverage", "blind_spot") == [True, True]


def test_each_kind_of_link_that_is_not_followed(tree):
    tree.req("odd-id")
    tree.req("SW-REQ-1", traces={"tickets": ["T-1"], "guards": ["odd-id"], "tests": ["SW-REQ-9"]})
    tree.req("SW-REQ-2", traces={"blocks": ["SW-REQ-1"]})
    keys = ["traces.guards", "traces.tests", "traces.blocks"]
    assert found(tree, "links_resolve") == keys
    assert set(found(tree, "links_resolve", "severity")) == {"warning"}


def test_each_link_that_an_import_could_not_resolve(tree):
    tree.req("SW-REQ-1")
    tree.req("SW-REQ-2", attributes={UNRESOLVED_LINKS: ["A\nB", "C"]})
    assert found(tree, "links_resolve") == [f"SW-REQ-2->{x} (imported)" for x in "ABC"]
    assert set(found(tree, "links_resolve", "severity")) == {"warning"}


@pytest.mark.parametrize("check_id", ["quality_clean", "stakeholder_acceptance_criteria"])
def test_each_need_that_is_not_written_out(tree, check_id):
    needs = ["STK-REQ-1", "STK-REQ-2"]
    for name in needs:
        tree.req(name, description="")
    assert blamed(tree, check_id) == needs


def test_each_requirement_that_was_closed_with_no_record(two):
    two.commit()
    for name in SW:
        two.req(name, status="retired")
    assert found(two, "nothing_lost", "key", "--since=main") == [f"{x} closed" for x in SW]


def test_each_file_that_links_to_a_retired_requirement(tree):
    tree.req("SW-REQ-1", status="retired")
    for path in "a.py", "b.py":
        tree.write(path, "# Implements: SW-REQ-1\ndef f(): ...\n")
    assert paths(tree, "retired_cleanup") == ["a.py", "b.py"]


def test_a_link_to_a_live_requirement_hides_none_to_a_retired_one(tree):
    tree.req("SYS-REQ-1")
    tree.req("SYS-REQ-2", status="retired")
    tree.req("SW-REQ-1", "SYS-REQ-1", "SYS-REQ-2")
    assert found(tree, "retired_cleanup") == ["SW-REQ-1->SYS-REQ-2"]


def test_each_risk_that_cannot_be_read(two):
    risks = ["proof/risks/a.yaml", "proof/risks/b.yaml"]
    for path in risks:
        two.write(path, "id: [")
    assert paths(two, "review_dates_current") == risks


def test_each_scope_that_leads_nowhere(two):
    two.configure("verification_scope: {include: [gone/**, lost/**]}")
    assert found(two, "scope_resolves") == ["gone/**", "lost/**"]


def test_each_review_that_cannot_be_read_and_source_that_may_hold_new_links(two):
    records = [f"proof/trace-reviews/{name}.json" for name in SW]
    for path in records:
        two.write(path, "{")
    two.write("a.go", TOO_LARGE)
    assert paths(two, "suspect_clean") == [*records, "a.go"]
    assert two.proof("audit", "--check=suspect_clean").code == 3


def test_each_requirement_that_is_suspect(two):
    two.proof("trace", "review", *SW, *SIGNED)
    for name in SW:
        two.req(name, description="Changed.")
    assert blamed(two, "suspect_clean") == SW


def test_each_failed_test_of_an_item_in_another_repository(tree, make_tree):
    other = make_tree("other")
    tree.req("SYS-REQ-1")
    tree.configure("repositories: {core: {path: ../other}}")
    for name in SW:
        other.req(name)
    tests = (f"# Verifies: core#SW-REQ-{n}\ndef test_{n}(): ...\n" for n in "12")
    tree.write("test_a.py", "".join(tests))
    cases = (f'<testcase classname="test_a" name="test_{n}"><failure/></testcase>' for n in "12")
    tree.write("r.xml", f"<testsuite>{''.join(cases)}</testsuite>")
    keys = [f"core#{name}:failed" for name in SW]
    assert found(tree, "tests_pass", "key", "--test-report=r.xml") == keys


@pytest.fixture
def tested(tree):
    tree.req("SW-REQ-1")
    tree.write("test_a.py", "# Verifies: SW-REQ-1\ndef test_a(): ...\n")
    tree.configure("checks: {test_results: {report_path: [a.out, b.out]}}")
    return tree


def suite(*cases, failures=0):
    body = (f'<testcase classname="{x}" name="{x}">{end}</testcase>' for x, end in cases)
    return f'<testsuite failures="{failures}">{"".join(body)}</testsuite>'


@pytest.mark.parametrize(
    ("report", "fault"),
    [
        (None, ":absent"),
        (suite(), ":empty"),
        ("TAP version 13\n1..2\nok 1 - test_a\n", ":cut"),
        (suite(("test_a", ""), failures=1), ""),
        (suite(("test_a", ""), ("unknown", "<failure/>")), ":unplaced"),
    ],
)
def test_each_report_that_is_at_fault(tested, report, fault):
    for path in ("a.out", "b.out") if report else ():
        tested.write(path, report)
    assert found(tested, "tests_pass")[:2] == [f"a.out{fault}", f"b.out{fault}"]


def test_each_report_that_is_too_old_after_one_that_is_not(tested):
    tested.configure("checks: {test_results: {report_path: '*.xml'}}")
    os.utime(tested.root / "proof.yaml", (0, 0))  # Or all would look freshly copied.
    for name in "abc":
        tested.write(f"test_{name}.py", f"# Verifies: SW-REQ-1\ndef test_{name}(): ...\n")
    for name, holds in {"a": "a", "b": "b", "c": "c", "d": "c"}.items():
        report = tested.write(f"{name}.xml", suite((f"test_{holds}", "")))
        if name != "a":
            os.utime(report, (10**9, 10**9))
    assert found(tested, "tests_pass") == ["b.xml:old", "c.xml:old", "d.xml:old"]


def test_each_verdict_that_is_missing_or_unreadable(tree):
    tree.write("label.txt", "Keep dry.\n")
    for name in SW:
        tree.req(name, verification_methods=["inspection", "guesswork"])
    assert blamed(tree, "verifications_hold") == SW * 2
    assert set(found(tree, "verifications_hold", "severity")) == {"warning"}
    for name in SW:
        tree.proof("req", "verify", name, "--verdict=pass", "--evidence=label.txt", *SIGNED)
    for record in tree.root.glob("proof/verifications/*/*"):
        record.write_text("{")
    assert found(tree, "verifications_hold", "blind_spot").count(True) == 2


def test_a_method_that_holds_hides_none_that_does_not(tree):
    tree.req("SW-REQ-1", verification_methods=["inspection", "analysis", "demonstration"])
    tree.write("label.txt", "Keep dry.\n")
    verify = ("req", "verify", "SW-REQ-1", "--evidence=label.txt", *SIGNED)
    for method, verdict in {"inspection": "pass", "analysis": "fail"}.items():
        tree.proof(*verify, f"--method={method}", f"--verdict={verdict}")
    keys = ["SW-REQ-1:analysis:failed", "SW-REQ-1:demonstration:missing"]
    assert found(tree, "verifications_hold") == keys
