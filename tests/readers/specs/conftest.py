"""One small project in each format: TOP, LOW below it, and a test of LOW."""

import json
import re
from dataclasses import dataclass

import pytest

REPORT = """<testsuite><testcase classname="tests.test_brake" name="test_other"/>
<testcase classname="tests.test_brake" name="test_stops">{}</testcase></testsuite>"""


@dataclass
class Sample:
    top: str
    low: str
    files: dict
    marker: str
    link: tuple
    """The file and the line where LOW names TOP."""
    back_link: tuple
    """A file, and a text in it with what makes TOP name LOW."""


SAMPLES = {
    "strictdoc": Sample(
        "SYS-1",
        "SW-1",
        {
            "docs/car.sdoc": """\
                [DOCUMENT]
                TITLE: Car

                [REQUIREMENT]
                UID: SYS-1
                STATEMENT: The car shall stop.

                [REQUIREMENT]
                UID: SW-1
                STATEMENT: Apply the brake.
                RELATIONS:
                - TYPE: Parent
                  VALUE: SYS-1
                """
        },
        "@relation(SW-1, scope=function)",
        ("docs/car.sdoc", 13),
        ("docs/car.sdoc", "shall stop.\n", "RELATIONS:\n- TYPE: Parent\n  VALUE: SW-1\n"),
    ),
    "doorstop": Sample(
        "SYS001",
        "SW001",
        {
            "reqs/.doorstop.yml": "settings: {prefix: SYS}",
            "reqs/SYS001.yml": "text: The car shall stop.\n",
            "reqs/sw/.doorstop.yml": "settings: {prefix: SW, parent: SYS}",
            "reqs/sw/SW001.yml": "text: Brake.\nref: BRAKE_TEST\nlinks:\n- SYS001: null\n",
        },
        "BRAKE_TEST",
        ("reqs/sw/SW001.yml", 4),
        ("reqs/SYS001.yml", "shall stop.\n", "links: [SW001]\n"),
    ),
    "sphinx-needs": Sample(
        "SYS_1",
        "SW_1",
        {
            "docs/conf.py": "extensions = ['sphinx_needs']",
            "docs/index.rst": """\
                .. req:: Stop
                   :id: SYS_1

                   The car shall stop.

                .. spec:: Brake
                   :id: SW_1
                   :links: SYS_1

                   Apply the brake.
                """,
        },
        "Verifies: SW_1",
        ("docs/index.rst", 8),
        ("docs/index.rst", ":id: SYS_1\n", "   :links: SW_1\n"),
    ),
    "openfasttrace": Sample(
        "req~stop~1",
        "dsn~brake~1",
        {
            "doc/spec.md": """\
                ### Stop
                `req~stop~1`

                The car shall stop.

                Needs: dsn

                ### Brake
                `dsn~brake~1`

                Apply the brake.

                Covers:
                * `req~stop~1`

                Needs: utest
                """
        },
        "[utest->dsn~brake~1]",
        ("doc/spec.md", 14),
        ("doc/spec.md", "Needs: dsn\n", "Covers:\n* `dsn~brake~1`\n"),
    ),
}


class Kept:
    """A project that another tool keeps."""

    def __init__(self, tree, name):
        self.tree, self.name, self.sample = tree, name, SAMPLES[name]
        (tree.root / "proof.yaml").unlink()
        for path, text in self.sample.files.items():
            tree.write(path, text)
        tests = f"def test_other(): ...\n\n# {self.sample.marker}\ndef test_stops(): ...\n"
        tree.write("tests/test_brake.py", tests)
        self.build()

    def start(self):
        outcome = self.tree.proof("init", "--no-components")
        assert outcome.code == 0, outcome.err
        self.tree.commit()
        return self

    def edit(self, path, old, new, build=True):
        before, found, after = self.tree.read(path).rpartition(old)
        assert found
        self.tree.write(path, (before + new + after).encode())
        if build:
            self.build()

    def build(self):
        """Exports the needs, as Sphinx would."""
        if self.name == "sphinx-needs":
            needs = {}
            pattern = r"\.\. (\w+):: (.*)\n((?: +:.*\n)+)\n +(.*)"
            for kind, title, options, text in re.findall(pattern, self.tree.read("docs/index.rst")):
                need = dict(re.findall(r":(\w+): (.*)", options))
                need |= {"links": re.findall(r"\w+", need.get("links", "")), "docname": "index"}
                needs[need["id"]] = need | {"type": kind, "title": title, "content": text}
            export = {"current_version": "1", "versions": {"1": {"needs": needs}}}
            self.tree.write("docs/needs.json", json.dumps(export, indent=1))

    def found(self, check_id, *arguments):
        """The message of each finding, after its first place."""
        findings = self.tree.check(check_id, *arguments)["findings"]
        return [
            "{path}:{line} ".format(**x["locations"][0]) + x["message"]
            for x in findings
            if x.get("new") is not False
        ]

    def shown(self, identifier):
        return self.tree.proof("req", "show", identifier, "--format=json").json("req-show")

    def code(self):
        graph = self.tree.proof("graph", "--format=json").json("graph")
        outside = {node["id"] for node in graph["nodes"] if "status" not in node}
        edges = (x for x in graph["edges"] if x["source"] in outside)
        return sorted((x["source"].partition(":")[2], x["kind"], x["target"]) for x in edges)

    def report(self, failure=""):
        return f"--test-report={self.tree.write('../junit.xml', REPORT.format(failure))}"


@pytest.fixture
def keep(tree):
    return lambda name: Kept(tree, name)


@pytest.fixture(params=SAMPLES)
def kept(request, tree):
    return Kept(tree, request.param)
