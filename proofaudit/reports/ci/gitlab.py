"""An audit as a GitLab code quality report."""

from typing import Any

from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.result import AuditResult
from proofaudit.project.project import Project
from proofaudit.reports import placed
from proofaudit.reports.escaping.plain_text import to_json, visible

_SEVERITIES = {Severity.ERROR: "critical", Severity.WARNING: "minor", Severity.INFO: "info"}


# Implements: SW-REQ-402
def render(result: AuditResult, project: Project) -> str:
    """Known findings stay: GitLab compares with the target's report, and would call them fixed."""
    config = placed.config_place(project)
    fatal: list[dict[str, Any]] = []
    lesser: list[dict[str, Any]] = []
    for remark in dict.fromkeys(placed.remarks(result)):
        is_fatal = remark.severity is Severity.ERROR
        severity = "blocker" if is_fatal else "info"
        fingerprint = placed.digest(remark.check, remark.kind, remark.text)
        entry = _entry(remark.check, remark.text, severity, config, fingerprint)
        (fatal if is_fatal else lesser).append(entry)
    loosened = [
        _entry(placed.AUDIT, text, "major", place, placed.digest("loosened", place.path, text))
        for place, text in placed.loosened(result, project)
    ]
    return to_json([*loosened, *fatal, *map(_finding, placed.members(result, project)), *lesser])


def _finding(member: placed.Member) -> dict[str, Any]:
    finding = member.finding
    message, *rest = placed.sentences(member)
    known = [f"({placed.set_aside(finding)})"] if not (finding.counts or finding.waiver) else []
    severity = "info" if finding.waiver else _SEVERITIES[finding.severity]
    severity = "blocker" if finding.leaves_incomplete else severity
    text = " — ".join([" ".join([message, *known]), *rest])
    return _entry(finding.check, text, severity, member.place, member.fingerprint)


def _entry(
    check: str, text: str, severity: str, place: Location, fingerprint: str
) -> dict[str, Any]:
    return {
        "description": visible(text.replace("\n", " ")),
        "check_name": visible(check),
        "fingerprint": fingerprint,
        "severity": severity,
        "location": {"path": visible(place.path), "lines": {"begin": place.line}},
    }
