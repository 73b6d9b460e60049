"""A project as the bytes of a file, in the format that the file's name asks for."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

from proofaudit.edits.lifecycle import timestamp
from proofaudit.exchange.exporting.reqif import write_reqif
from proofaudit.exchange.exporting.sheets import require_openpyxl, write_csv, write_xlsx
from proofaudit.exchange.exporting.table import ExportTable, contracts_table, requirements_table
from proofaudit.model.errors import ProofError
from proofaudit.model.finding import Severity
from proofaudit.project.project import Project
from proofaudit.readers.io.xml_tree import xml_safe

SUFFIXES = (".reqif", ".reqifz", ".csv", ".tsv", ".xlsx")


@dataclass(frozen=True, slots=True)
class Export:
    content: bytes
    warnings: list[str]


# Implements: SW-REQ-506
def export_project(project: Project, path: Path, *, local_plugins: bool = False) -> Export:
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES:
        raise ProofError(f"{path} must end in one of {', '.join(SUFFIXES)}")
    for fault in project.faults:
        if fault.severity is Severity.ERROR:
            raise ProofError(
                f"{fault.locations[0]}: {fault.cause}. The export would be incomplete; "
                "`proof validate` lists what to correct."
            )
    if not project.requirements:
        raise ProofError("the project has no requirements to export")
    table = requirements_table(project)
    if suffix == ".xlsx":
        require_openpyxl()
        from proofaudit.engine.audit import audit
        from proofaudit.exchange.exporting.views import findings_table, matrix_table

        views = (
            matrix_table(project),
            contracts_table(table),
            findings_table(audit(project, local_plugins=local_plugins)),
        )
        content = write_xlsx([table, *views])
    elif suffix in (".csv", ".tsv"):
        content = write_csv(table, "," if suffix == ".csv" else "\t")
    else:
        content = write_reqif(project, table, timestamp())
    return Export(_zipped(content, path) if suffix == ".reqifz" else content, _warnings(table))


def _zipped(content: bytes, path: Path) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{xml_safe(path.stem)}.reqif", content)
    return out.getvalue()


def _warnings(table: ExportTable) -> list[str]:
    return [
        f"{label} of {row[0]} has a control character, which is written as U+FFFD"
        for row in table.rows
        for label, text in zip(table.header, row, strict=True)
        if xml_safe(text) != text
    ]
