"""The sheets of a workbook that show results, and are never read back."""

from proofaudit.engine.audit import audit
from proofaudit.exchange.exporting.table import ExportTable
from proofaudit.project.project import Project
from proofaudit.project.results.matrix import matrix


def matrix_table(project: Project) -> ExportTable:
    header = ["ID", "Status", "Satisfies", "Implemented By", "Verified By", "Documented By"]
    rows = [
        [
            row.requirement.id,
            row.requirement.status,
            "\n".join(row.satisfies),
            *(
                "\n".join(link.target for link in links)
                for links in (row.implemented_by, row.verified_by, row.documented_by)
            ),
            row.outcome.value if row.outcome else "",
        ]
        for row in matrix(project)
    ]
    return ExportTable("Matrix", [*header, "Test Result"], rows)


def findings_table(project: Project, local_plugins: bool) -> ExportTable:
    rows = []
    for check in audit(project, local_plugins=local_plugins).checks:
        if check.unfinished:
            # Otherwise a check that could not look would read as one that passed.
            rows.append([check.id, check.unfinished.value, "", check.summary, "", "", ""])
        rows += [
            [
                check.id,
                finding.severity.value,
                ", ".join(finding.requirements),
                finding.message,
                "\n".join(map(str, finding.locations)),
                finding.fix,
                finding.waiver.reason if finding.waiver else "",
            ]
            for finding in check.findings
        ]
    header = ["Check", "Severity", "Requirements", "Message", "Where", "Fix", "Waived Because"]
    return ExportTable("Findings", header, rows)
