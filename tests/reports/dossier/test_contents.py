"""What an assessor finds in the PDF."""

import hashlib
import io
import re

import openpyxl

from proofaudit.engine.audit import audit
from proofaudit.project.load import load
from proofaudit.reports.dossier.assembly import assemble
from proofaudit.reports.dossier.edition import Edition, provenance_of
from proofaudit.reports.dossier.typesetting import typesetter

REPORT = """\
<testsuite name="pytest" tests="2">
<testcase classname="test_brake" name="test_closes" file="test_brake.py"/>
<testcase classname="test_brake" name="test_opens" file="test_brake.py">
<failure message="it stuck"/></testcase>
</testsuite>
"""


def brakes(tree):
    tree.req("STK-REQ-001", stakeholder={"acceptance_criteria": [{"id": "AC-1", "text": "Stops."}]})
    tree.req("SYS-REQ-001", "STK-REQ-001", rationale="Unlike SW-REQ-002, it is fast.")
    tree.req("SW-REQ-001", "SYS-REQ-001")
    tree.req("SW-REQ-002", "SYS-REQ-001")
    tree.req("SW-REQ-003", status="retired")
    tree.contract("INT-REQ-001", traces={"satisfies": ["SYS-REQ-001"]})
    tree.write("brake.py", "# Implements" + ": SW-REQ-001\ndef close(): pass\n")
    tests = (("SW-REQ-001", "closes"), ("SW-REQ-002", "opens"))
    tree.write(
        "test_brake.py", "".join(f"# Verifies: {x}\ndef test_{y}(): pass\n" for x, y in tests)
    )


# Verifies: SW-REQ-800
def test_every_requirement_is_there_and_every_id_leads_to_it(tree, dossier):
    brakes(tree)
    tree.commit()
    written = dossier()
    ids = ["STK-REQ-001", "SYS-REQ-001", "SW-REQ-001", "SW-REQ-002", "SW-REQ-003", "INT-REQ-001"]
    assert re.findall(r"About (\S+)\.", written.chapter("Specification")) == ids
    page_of = {title.split()[0]: page for title, page in written.starts.items()}
    links = [(text, page) for text, page in written.links() if text in ids]
    assert all(page == page_of[text] for text, page in links)
    # All but the headings, and the names of files.
    named = re.findall(r"(?<!/)\b[A-Z]+-REQ-\d+", " ".join(written.pages))
    assert len(links) == len(named) - len(ids)
    for number, page in enumerate(written.pages, 1):
        assert page.endswith(f"Page {number} of {len(written.pages)}")
    traces = written.chapter("Traces")
    assert "SYS-REQ-001 INT-REQ-001, SW-REQ-001, SW-REQ-002" in traces
    assert f"SW-REQ-001 {page_of['SW-REQ-001'] + 1} SYS-REQ-001" in traces
    assert "brake.py close implements SW-REQ-001" in traces
    assert "auth calls user GET /users/{id} No witness" in written.chapter("Interface contracts")
    assert "SW-REQ-001 no result test_brake.py" in written.chapter("Verification")


def test_results_the_matrix_and_the_manifest(tree, dossier):
    brakes(tree)
    commit = tree.commit()
    tree.write("report.xml", REPORT)
    written = dossier("--test-report", "report.xml", "--format", "json")
    results = written.chapter("Verification")
    assert "SW-REQ-001 passed passed test_brake.py:test_closes" in results
    assert "SW-REQ-002 failed failed test_brake.py:test_opens (it stuck)" in results
    assert "SYS-REQ-001 not verified" in results
    data = written.json("dossier")
    assert (written.code, data, data["commit"], data["uncommitted"]) == (
        1,
        written.manifest,
        commit,
        [],
    )
    hashes = {name: hashlib.sha256(x).hexdigest() for name, x in written.files.items()}
    del hashes["manifest.json"]
    assert {x["path"]: x["sha256"] for x in data["files"]} == hashes
    assert data["test_reports"][0]["sha256"] == hashlib.sha256(REPORT.encode()).hexdigest()
    assert data["configuration"]["text"] == tree.read("proof.yaml")
    sheet = openpyxl.load_workbook(io.BytesIO(written.files["matrix.xlsx"]))["Matrix"]
    assert {row[0]: row[6] for row in sheet.values}["SW-REQ-002"] == "failed"


def test_approvals_verdicts_waivers_and_own_kinds(tree, dossier):
    tree.configure("""
        approvals: [{approvers: 3}]
        item_types: {hazard: {}}
        link_kinds: {mitigates: {leads: across}}
    """)
    tree.req("STK-REQ-001", type="hazard")
    fields = {"verification_methods": ["inspection"], "traces": {"mitigates": ["STK-REQ-001"]}}
    tree.req("SYS-REQ-001", status="review", **fields)
    tree.write("label.txt", "Hot.")
    for command in (
        "req approve SYS-REQ-001 --by architect --reason Agreed.",
        "req approve SYS-REQ-001 --by assessor --role safety --reason Covers.",
        "req verify SYS-REQ-001 --verdict pass --evidence label.txt --by qa --reason Warns.",
        "waive levels_connected --scope SYS-REQ-001 --expires 2999-01-01 --by lead --reason Later.",
    ):
        assert tree.proof(*command.split()).code == 0
    tree.write("label.txt", "Cold.")
    commit = tree.commit()
    written = dossier()
    approvals = written.chapter("Approvals")
    assert re.search(r"current architect, \S+ Agreed.* current assessor as safety", approvals)
    assert f"commit {commit[:12]} is not signed" in approvals
    assert "It still needs 1 more approver." in approvals
    assert "STK-REQ-001 approved not checkable" in approvals
    assert re.search("inspection stale label.txt changed qa .* Warns.", written.chapter("Verif"))
    assert re.search(
        r"Later. Sets aside: SYS-REQ-001.* lead 2999-01-01", written.chapter("Waivers")
    )
    for words in ("Type: hazard", "Mitigates STK-REQ-001", "Linked from (mitigates) SYS-REQ-001"):
        assert words in written.chapter("Specification")


# Verifies: SW-REQ-805
def test_what_was_not_examined(tree, dossier):
    tree.configure("documentation: {sources: [gone]}")
    tree.req("STK-REQ-001")
    written = dossier()
    assert written.code == tree.proof("audit").code == 3
    assert "The audit is INCOMPLETE" in written.pages[0] and "No commit." in written.pages[0]
    unseen = written.chapter("What was not examined")
    assert "the documentation source gone is not here" in unseen
    assert "tests_pass skipped" in unseen


# Verifies: SW-REQ-804
def test_the_title_page_states_a_failure_and_uncommitted_changes(tree, dossier):
    tree.req("STK-REQ-001")
    tree.write("gone.txt", "")
    tree.write("crlf.txt", "one\n")
    tree.commit()
    tree.write("crlf.txt", "one\r\n")
    title = dossier().pages[0]
    assert "The audit PASSED" in title and "ncommitted" not in title
    tree.req("STK-REQ-001", "STK-REQ-009")
    tree.write("new.txt", "")
    (tree.root / "gone.txt").unlink()
    written = dossier()
    assert written.code == 1 and "The audit FAILED" in written.pages[0]
    assert "Uncommitted changes." in written.pages[0]
    assert written.manifest["uncommitted"] == ["gone.txt", "new.txt", tree.path_of("STK-REQ-001")]


# Verifies: SW-REQ-806
def test_since_shows_changes_and_excuses_nothing(tree, dossier):
    tree.req("STK-REQ-001", "STK-REQ-009", description="Stop in 50 m.")
    tree.commit()
    tree.git("tag", "v1")
    tree.req("STK-REQ-001", "STK-REQ-009", description="Stop in 40 m.")
    tree.req("STK-REQ-002")
    tree.configure("checks: {quality_clean: {enabled: false}}")
    tree.commit()
    written = dossier("--since", "v1")
    changes = written.chapter("Changes since v1")
    assert "was Stop in 50 m. now Stop in 40 m." in changes
    assert "STK-REQ-002 added About STK-REQ-002." in changes
    assert "checks.quality_clean" in changes
    assert written.code == 1 and "STK-REQ-009" in written.chapter("Open findings")
    unknown = tree.proof("dossier", "-o", "other", "--since", "v9")
    assert (unknown.code, "v9 is unknown" in unknown.err) == (3, True)
    assert not (tree.root / "other").exists()


def test_a_requirement_that_git_ignores_is_uncommitted(tree, dossier):
    tree.req("STK-REQ-001")
    tree.req("STK-REQ-002")
    tree.write(".gitignore", "STK-REQ-002*\nbuild\n")
    tree.write("build/out.txt", "")
    large = b"large\0file"
    digest = hashlib.sha256(large).hexdigest()
    tree.write(
        "a.bin", f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize 10\n"
    )
    (tree.root / "link").symlink_to("nowhere")
    tree.commit()
    tree.write("a.bin", large)
    assert dossier().manifest["uncommitted"] == [tree.path_of("STK-REQ-002")]


def test_an_inspection_does_not_stand_in_for_a_test(tree, dossier):
    tree.req("SYS-REQ-001", verification_methods=["inspection", "test"])
    tree.req("SYS-REQ-002", verification_methods=["inspection"])
    tree.req("SW-REQ-001", "SYS-REQ-001")
    tests = (f"# Verifies: SW-REQ-001\ndef test_{number}(): pass\n" for number in range(30))
    tree.write("test_brake.py", "".join(tests))
    for name in ("SYS-REQ-001", "SYS-REQ-002"):
        options = "--method inspection --verdict pass --evidence proof.yaml --by qa --reason Read."
        assert tree.proof("req", "verify", name, *options.split()).code == 0
    written = dossier()
    assert "SYS-REQ-001 no result passed inspection" in written.chapter("Verification")
    assert "SYS-REQ-002 passed passed inspection" in written.chapter("Verification")
    traces = written.chapter("Traces")
    assert (traces.count("test_brake.py (continued)"), traces.count(" verifies ")) == (2, 30)


def test_a_validation_is_shown_and_its_failure_is_on_the_title_page(tree):
    """`--qualify` takes a minute, so the report of one check stands in for it."""
    tree.req("STK-REQ-001")
    report = tree.proof("qualify", "--check", "links_resolve", "--format", "json").json()
    project = load(tree.root)
    failed = report | {"passed": False, "not_loaded": {"mine": "cannot be imported"}}
    for data in (report, failed):
        edition = Edition(project, audit(project), provenance_of(project, ()), {}, validation=data)
        with typesetter([]) as setter:
            document, _ = assemble(edition, setter, lambda *_: None)
        assert "Failing example: expected failed, was failed" in str(document.chapters[-1])
        assert ("The tool failed its validation." in str(document.cover)) == (data is failed)


def test_since_shows_a_breaking_change_to_an_api(tree, dossier):
    tree.configure("components: {auth: {}, user: {provides: [user.proto]}}")
    api = 'syntax = "proto3"; message M {{}} service User {{ rpc Put(M) returns (M); {} }}'
    tree.write("user.proto", api.format("rpc Get(M) returns (M);"))
    tree.contract("INT-REQ-001", signature="User/Get")
    first = tree.commit()
    tree.write("user.proto", api.format(""))
    tree.commit()
    assert re.search(r"user \S*User/Get breaking", dossier("--since", first).chapter("Changes"))


def test_another_repository_is_no_change_and_its_ids_are_not_ours(tree, make_tree, dossier):
    other = make_tree("web")
    other.req("STK-REQ-001")
    other.commit()
    tree.configure("repositories: {web: {path: ../web}}")
    tree.req("STK-REQ-001")
    tree.req("SYS-REQ-001", "web#STK-REQ-001", rationale="As web#STK-REQ-001 asks.")
    tree.commit()
    written = dossier()
    assert written.manifest["uncommitted"] == []
    page = written.starts["SYS-REQ-001"]
    assert "Parents web#STK-REQ-001 Rationale As web#STK-REQ-001 asks." in written.pages[page]
    named = re.findall(r"(?<![/#])STK-REQ-001", " ".join(written.pages))
    assert [text for text, _ in written.links()].count("STK-REQ-001") == len(named) - 1


def record(tree, identifier, verdict, reason):
    options = f"--verdict {verdict} --evidence label.txt --by qa --reason {reason}"
    assert tree.proof("req", "verify", identifier, *options.split()).code == 0


# Verifies: SW-REQ-858
def test_since_fails_on_what_was_lost_and_shows_a_failure_that_was_replaced(tree, dossier):
    tree.write("label.txt", "Hot.")
    tree.req("STK-REQ-003")
    for name in ("STK-REQ-001", "STK-REQ-002"):
        tree.req(name, verification_methods="inspection")
        record(tree, name, "fail", "Faded.")
    first = tree.commit()
    (tree.root / "proof/verifications/STK-REQ-001/inspection.json").unlink()
    (tree.root / tree.path_of("STK-REQ-003")).unlink()
    record(tree, "STK-REQ-002", "pass", "Legible.")
    tree.commit()
    written = dossier("--since", first, to="release")
    assert written.code == 1 and "The audit FAILED" in written.pages[0]
    for words in ("the record of STK-REQ-001 is gone", "deletion_without_retirement: 1 finding"):
        assert words in written.chapter("Open findings")
    for name, now in (("STK-REQ-001", "none"), ("STK-REQ-002", r"passed qa, \S+ Legible.")):
        assert re.search(rf"{name} inspection failed qa, \S+ Faded. {now}", written.chapter("Chan"))
    assert dossier("--since", first, to="release").files == written.files


# Verifies: SW-REQ-857
def test_a_pass_does_not_hide_how_little_is_verified_and_approved(tree, dossier):
    tree.configure("checks: {quality_clean: {enabled: false}}")
    tree.write("label.txt", "Hot.")
    tree.write(".gitignore", "label.txt\n")
    for number in "123":
        tree.req(f"STK-REQ-00{number}", verification_methods="inspection")
    tree.proof("req", "approve", "STK-REQ-001", "STK-REQ-002", "--by=lead", "--reason=Agreed.")
    record(tree, "STK-REQ-001", "pass", "Legible.")
    tree.req("STK-REQ-002", description="It shall do less.")
    tree.req("STK-REQ-004")
    tree.write("test_a.py", "# Verifies" + ": STK-REQ-004\ndef test_a():\n    assert run()\n")
    tree.commit()
    written = dossier()
    for words in (
        "The audit PASSED",
        "Verified and passed 1 of 4 (25%); the linked tests of 1 more are not known to pass",
        "Approved 1 of 4 as they stand; for 2 more, an approval is claimed and cannot be checked",
        "Turned off quality_clean",
    ):
        assert words in written.pages[0]
    entries = written.chapter("Specification").split("Source")
    assert ["but it has changed since" in x for x in entries[:3]] == [False, True, False]
    assert written.manifest["uncommitted"] == ["label.txt"]


def test_a_report_that_cannot_be_read_gives_its_place_and_no_dossier(tree):
    tree.req("STK-REQ-001")
    tree.write("report.xml", "<testsuite")
    outcome = tree.proof("dossier", "-o", "out", "--test-report", "report.xml")
    assert (outcome.code, "report.xml:1: is not well-formed" in outcome.err) == (3, True)
    assert not (tree.root / "out").exists()


def test_a_failed_validation_fails_a_dossier_whose_audit_passed(tree, package_copy):
    """A copy with two checks, one of them broken, is quick to validate."""
    for file in (package_copy / "checks").glob("[a-z]*.py"):
        if file.stem not in ("links_resolve", "validate_passes"):
            file.unlink()
    check = package_copy / "checks/links_resolve.py"
    check.write_text(check.read_text("utf-8").replace("project.trace.dangling:", "():"), "utf-8")
    tree.req("STK-REQ-001")
    options = ("-o", "../out", "--qualify", "--format=json")
    outcome = tree.process("dossier", *options, env={"PYTHONPATH": str(package_copy.parent)})
    data = outcome.json("dossier")
    assert (outcome.code, data["audit"]["exit_code"], data["tool"]["validated"]) == (1, 0, False)
    assert "FAILED: links_resolve." in outcome.err
