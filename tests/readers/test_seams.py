"""What docs/architecture.md promises: one more of a seam takes one more file."""

import json
import subprocess
import sys

import pytest

REQUIREMENT_FORMAT = """
from proofaudit.model.requirement import Direction
from proofaudit.readers.specs.drafts import DraftLink, ItemDraft, as_requirement
from proofaudit.readers.specs.spec_format import SpecFormat, SpecReading

def _read(tree, specs):
    reading = SpecReading()
    for path, spec in tree.owners(specs).items():
        if path.endswith(".rows"):
            reading.documents.add(path)
            for line, row in enumerate(tree.text(path).splitlines(), 1):
                identifier, text, *parents = row.split("|")
                draft = ItemDraft(identifier, line, "requirement", {"description": text})
                draft.links += (DraftLink(x, "satisfies", "", line, Direction.UP) for x in parents)
                reading.items.append(as_requirement(draft, path, spec, reading))
    return reading

ROWS = SpecFormat("Rows", _read, endings=(".rows",))
"""

# Java with comments of another kind, which spares the test a grammar of its own.
LANGUAGE = """
import re
from proofaudit.readers.source.language import Language

DIALECT = Language(
    "dialect",
    ".dialect",
    "Dialect",
    grammar="tree_sitter_java:language",
    prepare=lambda source: re.sub(rb"(?m)^(--|;;|%%|\\(\\*|\\{-|RE)", b"//", source.content),
    nodes={"comment": "line_comment", "function": "method_declaration"},
)
"""

REPORT_FORMAT = """
from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.test_reports.report_format import ReportFormat, ReportReading

def _read(path, text):
    rows = enumerate(text.split()[1:])
    cases = [ReportedCase(x, "", (), "", Outcome.FAILED, "", path, n) for n, x in rows]
    return ReportReading(cases)

FAILURES = ReportFormat("Failures", _read, recognises=lambda text: text.startswith("FAILURES"))
"""

WITH_MORE_FILES = """
import importlib, sys
for seam in ("specs.formats", "languages", "test_reports"):
    importlib.import_module(f"proofaudit.readers.{seam}").__path__.append(f"{sys.argv[1]}/{seam}")
from proofaudit.cli.main import run
sys.exit(run(["--no-cache", *sys.argv[2:]]))
"""


@pytest.fixture
def extended(tree, tmp_path_factory):
    added = tmp_path_factory.mktemp("seams")
    for path, source in {
        "specs.formats/rows.py": REQUIREMENT_FORMAT,
        "languages/dialect.py": LANGUAGE,
        "test_reports/failures.py": REPORT_FORMAT,
    }.items():
        (added / path).parent.mkdir()
        (added / path).write_text(source)
    tree.write("proof.yaml", "project: {name: till, specs: [{path: docs, format: rows}]}\n")
    tree.write("docs/till.rows", "R-1|A buyer can pay.\nR-2|The till shall charge.|R-1\n")

    def run(*arguments):
        command = [sys.executable, "-c", WITH_MORE_FILES, added, *arguments]
        return subprocess.run(command, cwd=tree.root, capture_output=True, text=True, timeout=120)

    return run


# Verifies: SW-REQ-865
def test_one_file_each_adds_a_format_a_language_and_a_report(tree, extended):
    comments = ["-- {}", ";; {}", "%% {}", "(* {} *)", "{{- {} -}}", "REM {}"]
    methods = (
        f"{x.format('Implements: R-2')}\nvoid pay{n}() {{}}\n" for n, x in enumerate(comments)
    )
    tree.write("till.dialect", "class Till {\n" + "".join(methods) + "}\n")
    tree.write("test_till.py", "# Verifies: R-2\ndef test_pay(): pass\n")
    tree.write("report.txt", "FAILURES test_pay")
    edges = json.loads(extended("graph", "--format=json").stdout)["edges"]
    assert {(x["source"], x["target"]) for x in edges} == {
        ("R-2", "R-1"),
        ("test:test_till.py:test_pay", "R-2"),
        *((f"code:till.dialect:pay{n}", "R-2") for n in range(len(comments))),
    }
    audit = extended("audit", "--check", "tests_pass", "--test-report", "report.txt")
    assert (audit.returncode, "test_pay" in audit.stdout) == (1, True)


def test_a_format_need_not_say_how_its_items_are_closed(extended):
    refused = extended("req", "retire", "R-2", "--by", "tests", "--reason", "Gone.")
    assert "At docs/till.rows:2, close it yourself." in refused.stderr
