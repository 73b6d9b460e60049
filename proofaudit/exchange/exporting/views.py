"""The sheets of a workbook that show results, and are never read back."""

from proofaudit.exchange.exporting.table import ExportTable
from proofaudit.model.result import AuditResult
from proofaudit.project.project import Project
from proofaudit.project.results.matrix import matrix
from proofaudit.project.verifications import verifications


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
            "\n".join(map(str, verifications(project).get(row.requirement.id, ()))),
            "\n".join(row.other_parents),
            "\n".join(project.children(row.requirement.id)),
            row.requirement.description.strip(),
        ]
        for row in matrix(project)
    ]
    header += ["Test Result", "Verdicts", "Other Parents", "Children", "Statement"]
    return ExportTable("Matrix", header, rows)


def findings_table(result: AuditResult) -> ExportTable:
    rows = []
    for check in result.checks:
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
