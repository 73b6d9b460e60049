import io

import pytest

from proofaudit.project.load import load

NAMESPACES = 'xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd" xmlns:x="http://www.w3.org/1999/xhtml"'


class Desk:
    """A folder of sources, and a project that starts out missing."""

    def __init__(self, folder, proof):
        self.folder, self.root, self.proof = folder, folder / "imported", proof

    def save(self, name, content):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())

    def run(self, content, *options, name="source.csv"):
        if content is not None:
            self.save(name, content)
        return self.proof("import", name, "--into", self.root, *options, cwd=self.folder)

    def take(self, content, *options, name="source.csv"):
        """Import, and check what holds of every import."""
        outcome = self.run(content, "--format", "json", *options, name=name)
        assert outcome.code == 0, outcome.err
        summary = outcome.json("import")
        for tally in (summary["items"], summary["links"]):
            assert tally["read"] == tally["written"] + len(tally["left_out"])
            assert tally["skipped"] == len(tally["left_out"])
        assert self.proof("validate", cwd=self.root).code == 0
        summary["kinds"] = [note["kind"] for note in summary["notes"]]
        return summary

    def refusal(self, content, *options, name="source.csv"):
        before = self.contents()
        outcome = self.run(content, *options, name=name)
        assert (outcome.code, self.contents()) == (3, before), outcome.out
        return outcome.err

    @property
    def project(self):
        return load(self.root, cache=False)

    @property
    def data(self):
        return {name: r.data for name, r in self.project.requirements.items()}

    def file(self, identifier):
        return self.root / self.project.requirements[identifier].path

    def edit(self, identifier, old, new):
        file = self.file(identifier)
        assert old in file.read_text("utf-8")
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")

    def findings(self, check):
        report = self.proof("audit", "--check", check, "--format", "json", cwd=self.root).json()
        return [x["message"] for c in report["checks"] if c["id"] == check for x in c["findings"]]

    def contents(self):
        return self.root.exists() and {
            f: f.read_bytes() for f in self.root.rglob("*") if f.is_file()
        }


@pytest.fixture
def desk(tmp_path, proof):
    return Desk(tmp_path, proof)


@pytest.fixture
def workbook():
    """XLSX bytes from rows by sheet name; `adjust` gets the workbook first."""
    import openpyxl

    def build(adjust=lambda book: None, **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        adjust(book)
        out = io.BytesIO()
        book.save(out)
        return out.getvalue()

    return build


@pytest.fixture
def reqif():
    """ReqIF text from attributes by identifier, and (source, type, target) relations."""

    def value(name, text):
        return (
            f"<ATTRIBUTE-VALUE-XHTML><DEFINITION><ATTRIBUTE-DEFINITION-XHTML-REF>a-{name}"
            "</ATTRIBUTE-DEFINITION-XHTML-REF></DEFINITION>"
            f"<THE-VALUE>\n  <x:div>{text}</x:div>\n</THE-VALUE></ATTRIBUTE-VALUE-XHTML>"
        )

    def build(objects, relations=(), link_types=("Satisfies",)):
        names = sorted({name for values in objects.values() for name in values})
        lines = [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f"<REQ-IF {NAMESPACES}><CORE-CONTENT><REQ-IF-CONTENT><SPEC-TYPES>",
            '<SPEC-OBJECT-TYPE IDENTIFIER="t" LONG-NAME="Object"><SPEC-ATTRIBUTES>',
            *(f'<ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="a-{x}" LONG-NAME="{x}"/>' for x in names),
            "</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE>",
            *(f'<SPEC-RELATION-TYPE IDENTIFIER="{x}" LONG-NAME="{x}"/>' for x in link_types),
            "</SPEC-TYPES><SPEC-OBJECTS>",
            *(
                f'<SPEC-OBJECT IDENTIFIER="{key}">'
                "<TYPE><SPEC-OBJECT-TYPE-REF>t</SPEC-OBJECT-TYPE-REF></TYPE>"
                f"<VALUES>{''.join(value(*x) for x in values.items())}</VALUES></SPEC-OBJECT>"
                for key, values in objects.items()
            ),
            "</SPEC-OBJECTS><SPEC-RELATIONS>",
            *(
                f'<SPEC-RELATION IDENTIFIER="r{number}">'
                f"<TYPE><SPEC-RELATION-TYPE-REF>{kind}</SPEC-RELATION-TYPE-REF></TYPE>"
                f"<SOURCE><SPEC-OBJECT-REF>{source}</SPEC-OBJECT-REF></SOURCE>"
                f"<TARGET><SPEC-OBJECT-REF>{target}</SPEC-OBJECT-REF></TARGET></SPEC-RELATION>"
                for number, (source, kind, target) in enumerate(relations)
            ),
            "</SPEC-RELATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>",
        ]
        return "\n".join(lines)

    return build
