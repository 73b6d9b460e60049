"""The witnesses of the contracts between layers, in specs/interface. Each runs both sides."""

import codecs
import csv
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import jsonschema
import pytest

import proofaudit
from proofaudit.api import Git, trace_graph
from proofaudit.api.citations import FailureType, citations
from proofaudit.citations.judges.choice import make_judge
from proofaudit.citations.judges.judge import Pair
from proofaudit.citations.prose.fixes import plan_fixes
from proofaudit.citations.result import EvalResult
from proofaudit.model.errors import InputError, ProofError
from proofaudit.project.citations import citation_survey
from proofaudit.readers.yaml.values import load_yaml
from proofaudit.reports.citations.result import render_citations
from proofaudit.reports.html.excerpts import Excerpts

DUPLICATES = "interface_contract_duplicates"
SUPERSEDE = ("req", "supersede", "SYS-REQ-001", "--reason", "twin", "--by", "reviewer")
SHEET = "ID,Description\nSYS-1,The café shall open.\nSYS-2,It shall close.\n"
PLUGIN = '''
    from proofaudit.api import Finding, Severity, Skip, Stage, check, fact

    @fact
    def counted(project):
        print("computing")

    @check(stage=Stage.DOC, severity=Severity.INFO)
    def first(project):
        """The page of the first check."""
        counted(project)
        place = project.requirements["INT-REQ-001"].at("interface", "callee")
        yield Finding("odd callee", ("INT-REQ-001",), (place,), "Rename it.")

    @check(stage=Stage.SPEC, severity=Severity.ERROR)
    def second(project):
        counted(project)
        raise Skip("nothing to go on")
        yield
'''


@pytest.fixture
def twins(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    return tree


@pytest.fixture
def plugged(twins):
    twins.configure("plugins: [own.py]")
    twins.write("own.py", PLUGIN)
    return twins


@pytest.fixture
def family(tree):
    tree.req("SYS-REQ-001")
    tree.req("SYS-REQ-002")
    tree.req("SW-REQ-001", "SYS-REQ-001")
    tree.req("SW-REQ-002", parent="SYS-REQ-001")
    return tree


@pytest.fixture
def cited(tree):
    tree.req("SYS-REQ-001")
    tree.write("app.py", "one = 1\f\u2028\ntwo = 2\n".encode())
    tree.write("docs/guide.md", "It is set at app.py:2.\n\nAnd again at app.py:3.\n")
    return tree


def audit(tree, *checks, **settings):
    project = proofaudit.load(tree.root)
    return proofaudit.audit(project, checks=checks, local_plugins=True, **settings)


# INT-REQ-001:integration:integration
# INT-REQ-004:integration:integration
def test_a_broken_file_is_a_placed_fault_beside_the_readable_ones(twins):
    path = twins.path_of("INT-REQ-002")
    twins.write(path, b"id: INT-REQ-002\nstatus: draft\ndescription: caf\xff\x81\n")
    project = proofaudit.load(twins.root)
    (fault,) = project.faults
    assert (str(fault.locations[0]), "UTF-8" in fault.cause) == (f"{path}:3", True)
    assert list(project.requirements) == ["INT-REQ-001"]


# INT-REQ-002:integration:integration
def test_the_citations_library_refuses_with_the_shared_error():
    with pytest.raises(ProofError, match=r"^saved\.json") as raised:
        EvalResult.from_json("{", "saved.json")
    assert isinstance(raised.value, InputError)


# INT-REQ-003:integration:integration
# INT-REQ-006:integration:integration
# INT-REQ-009:integration:integration
def test_a_check_gets_the_citation_that_is_past_the_last_line_feed(cited):
    failed = citations(proofaudit.load(cited.root / "docs")).failed_citations
    assert [(x.file, x.line, x.failure_type) for x in failed] == [
        ("docs/guide.md", 3, FailureType.INVALID_RANGE)
    ]


# INT-REQ-005:integration:integration
@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_project_gets_a_file_but_does_not_wait_for_a_pipe(twins):
    os.mkfifo(twins.root / "pipe")
    project = proofaudit.load(twins.root)
    assert project.read_text("proof.yaml") == twins.read("proof.yaml")
    with pytest.raises(InputError, match="is not a regular file"):
        project.read_text("pipe")


# INT-REQ-007:integration:integration
# INT-REQ-010:integration:integration
def test_a_declared_check_reports_its_finding_at_a_line(plugged):
    result = plugged.proof("audit", "--local-plugins", "--check", "first").out
    lines = plugged.read(plugged.path_of("INT-REQ-001")).split("\n")
    line = 1 + next(index for index, text in enumerate(lines) if "callee" in text)
    for part in ("[DOCUMENTATION] first", "odd callee", "INFO", "Rename it.", f".req.yaml:{line}"):
        assert part in result


# INT-REQ-008:integration:integration
def test_a_fact_is_computed_once_and_only_if_asked_for(plugged, capsys):
    audit(plugged, DUPLICATES)
    assert capsys.readouterr().out == ""
    audit(plugged, "first", "second")
    assert capsys.readouterr().out == "computing\n"


# INT-REQ-011:integration:integration
def test_a_skip_is_no_pass(plugged):
    result = audit(plugged, "second")
    skipped = next(check for check in result.checks if check.id == "second")
    assert (skipped.status, skipped.summary) == ("skipped", "nothing to go on")
    assert not result.passed


# INT-REQ-012:integration:integration
def test_results_and_the_fail_level_make_the_verdict(twins):
    assert audit(twins, DUPLICATES).exit_code == 0
    assert audit(twins, DUPLICATES, fail_level="warn").exit_code == 2
    twins.configure(f"checks: {{{DUPLICATES}: {{severity: error}}}}")
    assert audit(twins, DUPLICATES).exit_code == 1


# INT-REQ-013:integration:integration
def test_a_base_revision_is_audited_beside_the_working_tree(twins):
    twins.commit()
    twins.contract("INT-REQ-003", callee="mail")
    twins.contract("INT-REQ-004", callee="mail")
    before = twins.contents(), twins.git("ls-files", "--stage")
    assert [x.new for x in audit(twins, DUPLICATES, since="HEAD").findings] == [False, True]
    assert (twins.contents(), twins.git("ls-files", "--stage")) == before


# INT-REQ-014:integration:integration
def test_a_plugin_that_links_out_of_the_project_is_not_loaded(plugged, tmp_path):
    (plugged.root / "own.py").unlink()
    (tmp_path / "outside.py").write_text("print('loaded')")
    (plugged.root / "own.py").symlink_to(tmp_path / "outside.py")
    outcome = plugged.proof("audit", "--local-plugins")
    assert (outcome.code, "loaded\n" in outcome.out) == (3, False)


# INT-REQ-015:integration:integration
# INT-REQ-028:integration:integration
def test_a_refusal_is_one_message_and_no_change(family):
    before = family.contents()
    outcome = family.proof(*SUPERSEDE, "--replacement", "SYS-REQ-001")
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (3, "", 1)
    assert outcome.err.startswith("proof: error: ")
    assert family.contents() == before


# INT-REQ-016:integration:integration
# INT-REQ-033:integration:integration
def test_relinking_changes_every_file_or_none(family):
    relink = (*SUPERSEDE, "--replacement", "SYS-REQ-002", "--relink")
    before = family.contents()
    assert family.proof(*relink, "--dry-run").code == 0
    assert family.proof(*SUPERSEDE, "--replacement", "SW-REQ-001", "--reason", " ").code == 3
    assert family.contents() == before
    assert family.proof(*relink).code == 0
    project = proofaudit.load(family.root)
    assert project.children("SYS-REQ-002") == ["SW-REQ-001", "SW-REQ-002"]
    assert project.requirements["SYS-REQ-001"].status == "superseded"


# INT-REQ-017:integration:integration
def test_an_edit_keeps_the_encoding_and_line_ends(family):
    text = "id: SYS-REQ-001\r\nstatus: approved\r\n"
    file = family.write(
        family.path_of("SYS-REQ-001"), codecs.BOM_UTF16_LE + text.encode("utf-16-le")
    )
    family.proof(*SUPERSEDE, "--replacement", "SYS-REQ-002")
    after = file.read_bytes().decode("utf-16-le")
    assert after.startswith("\ufeffid: SYS-REQ-001\r\nstatus: superseded\r\n")
    assert after.count("\n") == after.count("\r\n")


# INT-REQ-018:integration:integration
# INT-REQ-032:integration:integration
def test_reports_show_the_finding_that_python_gets(twins):
    (finding,) = audit(twins, DUPLICATES).findings
    (shown,) = twins.check(DUPLICATES)["findings"]
    for key in ("severity", "message", "fix", "fingerprint"):
        assert shown[key] == getattr(finding, key)
    table = twins.proof("audit", "--check", DUPLICATES).out
    assert all(str(part) in table for part in (finding.message, *finding.locations))


# INT-REQ-019:integration:integration
def test_the_matrix_has_a_row_for_each_requirement(family):
    family.write("app.py", "# Implements: SW-REQ-001\ndef run(): ...\n")
    family.write("test_app.py", "# Verifies: SW-REQ-001\ndef test_run(): ...\n")
    rows = {x["id"]: x for x in family.proof("trace", "matrix", "--format=json").json()["rows"]}
    row = rows["SW-REQ-001"]
    symbols = [link["symbol"] for link in row["implemented_by"] + row["verified_by"]]
    assert (len(rows), row["satisfies"], symbols) == (4, ["SYS-REQ-001"], ["run", "test_run"])


# INT-REQ-020:integration:integration
def test_a_docstring_is_the_help_page(plugged):
    assert "The page of the first check." in plugged.proof("help", "first", "--local-plugins").out
    assert "Two live contracts describe the same" in plugged.proof("help", DUPLICATES).out


# INT-REQ-021:integration:integration
def test_a_saved_citation_result_reads_like_a_fresh_one(cited):
    fresh = citations(proofaudit.load(cited.root))
    saved = EvalResult.from_json(fresh.to_json())
    assert "app.py:3" in render_citations(saved)
    assert render_citations(saved, verbose=True) == render_citations(fresh, verbose=True)


# INT-REQ-022:integration:integration
def test_an_export_keeps_scalars_as_typed(tree):
    tree.write(tree.path_of("SYS-1"), "id: SYS-1\nstatus: draft\ndescription: 1.10\ncomponent: no")
    tree.proof("export", "out.csv")
    assert {"1.10", "no"} <= set(list(csv.reader(tree.read("out.csv").splitlines()))[1])


# INT-REQ-023:integration:integration
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_sheet_reads_the_same_in_each_encoding(tree, encoding):
    tree.write("in.csv", SHEET.encode(encoding))
    tree.proof("import", "in.csv")
    assert proofaudit.load(tree.root).requirements["SYS-1"].description == "The café shall open."


# INT-REQ-024:integration:integration
# INT-REQ-025:integration:integration
def test_an_import_writes_only_when_applied_and_only_once(tree):
    tree.write("in.csv", SHEET)
    before = tree.contents()
    assert (tree.proof("import", "in.csv", "--dry-run").code, tree.contents()) == (0, before)
    tree.proof("import", "in.csv")
    imported = tree.contents()
    assert imported != before
    assert (tree.proof("import", "in.csv").code, tree.contents()) == (0, imported)


# INT-REQ-026:integration:integration
def test_a_workbook_holds_the_findings_of_the_audit(twins):
    import openpyxl

    twins.proof("export", "out.xlsx")
    sheet = openpyxl.load_workbook(twins.root / "out.xlsx")["Findings"]
    messages = {finding.message for finding in audit(twins).findings}
    assert messages and messages <= {cell for row in sheet.values for cell in row}


# INT-REQ-027:integration:integration
def test_the_summary_of_an_import_spells_out_escape_codes(tree):
    tree.write("in.csv", "ID,Description,Ow\x1b[2Jner\nSYS-1,It shall open.,me\n")
    assert "Ow\\x1b[2Jner" in tree.proof("import", "in.csv").out


# INT-REQ-029:integration:integration
def test_a_command_acts_on_the_project_above_the_working_folder(tree, proof):
    folder = tree.write("deep/er/in.csv", SHEET).parent
    assert proof("import", "in.csv", cwd=folder).code == 0
    assert list(proofaudit.load(tree.root).requirements) == ["SYS-1", "SYS-2"]
    assert os.listdir(folder) == ["in.csv"]


# INT-REQ-030:integration:integration
def test_the_cache_changes_no_result(twins):
    cold, warm, none = (
        twins.proof("audit", "--format=json", *flags).json() for flags in ((), (), ("--no-cache",))
    )
    assert cold == warm == none
    assert cold["requirements"] == 2


# INT-REQ-031:integration:integration
def test_the_library_plans_a_fix_and_the_command_writes_it(tree):
    tree.req("SYS-REQ-001")
    tree.write("app.py", "def start():\n    return open_the_shop()\n")
    tree.write("docs/guide.md", "It opens at app.py:2.\n")
    tree.commit()
    tree.write("app.py", "import os\n\ndef start():\n    return open_the_shop()\n")
    (rewrite,) = plan_fixes(citation_survey(proofaudit.load(tree.root))).rewrites
    assert tree.read("docs/guide.md") == "It opens at app.py:2.\n"
    tree.proof("cite", "fix")
    assert tree.read("docs/guide.md") == rewrite.new.decode() == "It opens at app.py:4.\n"


# INT-REQ-034:integration:integration
def test_printed_text_is_obeyed_by_nothing(tree):
    tree.contract("INT-REQ-001", description="::error::\x1b[2J")
    shown = tree.proof("interface", "show", "INT-REQ-001").out
    assert "\n:\\:error::\\x1b[2J\n" in shown


# INT-REQ-035:integration:integration
def test_an_import_accounts_for_every_item(tree):
    tree.write("in.csv", SHEET + ",A row with no id.\n")
    items = tree.proof("import", "in.csv", "--format=json").json()["items"]
    assert items["read"] == items["written"] + items["skipped"] == 3
    assert len(proofaudit.load(tree.root).requirements) == items["written"]


# INT-REQ-036:integration:integration
def test_the_judge_needs_no_more_of_an_endpoint_than_is_described(repository):
    """The other side is a server on loopback that offers only what the description does."""
    text = (repository / "specs/interface/chat-endpoint.openapi.yaml").read_text()
    api = load_yaml(text, "api")
    operations = {api["servers"][0]["url"] + path: item for path, item in api["paths"].items()}

    class Described(BaseHTTPRequestHandler):
        def do_POST(self):
            operation, kind = operations[self.path]["post"], self.headers["Content-Type"]
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            jsonschema.validate(request, operation["requestBody"]["content"][kind]["schema"])
            self.send_response(200)
            self.end_headers()
            reply = operation["responses"]["200"]["content"][kind]["example"]
            self.wfile.write(json.dumps(reply).encode())

    with HTTPServer(("127.0.0.1", 0), Described) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        judge = make_judge("llm", url=f"http://127.0.0.1:{server.server_port}/v1", model="m")
        (verdict,) = judge.judge([Pair("Cats purr.", "A cat purrs.")])
        server.shutdown()
    assert (verdict.confirms(), verdict.reasoning) == (True, "It says so.")


# INT-REQ-037:integration:integration
def test_an_excerpt_shows_the_line_that_is_meant(cited):
    sources = Excerpts(proofaudit.load(cited.root))
    sources.excerpt("app.py", 2, 2, context=0)
    assert sources.lines == {"app.py": {2: "two = 2"}}


# INT-REQ-038:integration:integration
# INT-REQ-039:integration:integration
def test_each_way_to_name_a_parent_gives_a_child(family):
    criteria = {"acceptance_criteria": [{"id": "AC-1", "derived_reqs": ["SW-REQ-001"]}]}
    family.req("SYS-REQ-002", stakeholder=criteria)
    project = proofaudit.load(family.root)
    assert project.parents("SW-REQ-001") == ["SYS-REQ-001", "SYS-REQ-002"]
    assert project.children("SYS-REQ-001") == ["SW-REQ-001", "SW-REQ-002"]


# INT-REQ-040:integration:integration
# INT-REQ-041:integration:integration
def test_checks_and_reports_get_the_same_edges(family):
    family.write("app.py", "# Implements: SW-REQ-001\ndef run(): ...\n")
    expected = {
        ("SW-REQ-001", "SYS-REQ-001", "satisfies"),
        ("code:app.py:run", "SW-REQ-001", "implements"),
    }
    edges = trace_graph(proofaudit.load(family.root)).edges("SW-REQ-001")
    assert {(x.source.id, x.target.id, x.kind) for x in edges} == expected
    shown = family.proof("graph", "SW-REQ-001", "--format=json").json("graph")["edges"]
    assert {(x["source"], x["target"], x["kind"]) for x in shown} == expected


# INT-REQ-042:integration:integration
def test_a_check_gets_a_commit_or_none_from_git(family):
    commit = family.commit()
    git = proofaudit.load(family.root).git
    assert isinstance(git, Git)
    assert (git.resolve("main"), git.resolve("absent")) == (commit, None)


# INT-REQ-043:integration:integration
def test_a_validation_report_shows_what_the_engine_found(proof):
    (check,) = proof("qualify", "--check=quality_clean", "--format=json").json("qualify")["checks"]
    results = [(result["status"], result["holds"]) for result in check["results"]]
    assert results == [("failed", True), ("passed", True)]
