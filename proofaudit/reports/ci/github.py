"""An audit as workflow commands, which GitHub Actions shows as annotations."""

from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.result import AuditResult
from proofaudit.project.project import Project
from proofaudit.reports import placed
from proofaudit.reports.escaping.plain_text import plain, plain_line
from proofaudit.reports.verdict import totals_line, verdict_line

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "notice"}
_IN_MESSAGE = {ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n"}
_IN_PROPERTY = {ord(sign): f"%{ord(sign):02X}" for sign in "%\r\n:,"}


# Implements: SW-REQ-402
def render(result: AuditResult, project: Project) -> str:
    """A step shows ten annotations of a level, so known findings get none and skips share one."""
    remarks = placed.remarks(result)
    config = placed.config_place(project)
    # One annotation for all, so that they take no finding's turn.
    loosened = placed.loosened(result, project)
    listed = "\n".join(f"{place}: {text}" for place, text in loosened)
    lines = [_command(Severity.WARNING, "loosened", listed, loosened[0][0])] if loosened else []
    lines += [
        _command(remark.severity, remark.check, remark.text, config)
        for remark in remarks
        if remark.severity is Severity.ERROR
    ]
    members = [m for m in placed.members(result, project) if m.finding.new is not False]
    lines += [_annotation(m) for m in members if m.finding.counts and _is_loud(m)]
    if lesser := [remark.text for remark in remarks if remark.severity is not Severity.ERROR]:
        lines.append(_command(Severity.INFO, "skipped checks and notices", "\n".join(lesser)))
    lines += [_annotation(m) for m in members if not (m.finding.counts and _is_loud(m))]
    return "\n".join([*lines, plain_line(totals_line(result)), verdict_line(result)])


def _is_loud(member: placed.Member) -> bool:
    return member.finding.severity is not Severity.INFO


def _annotation(member: placed.Member) -> str:
    finding = member.finding
    severity = Severity.INFO if finding.waiver else finding.severity
    # The log shows only the message, and is all there is from the eleventh on.
    message = f"{member.place}: " + "\n".join(placed.sentences(member))
    return _command(severity, finding.check, message, member.place)


def _command(severity: Severity, title: str, message: str, place: Location | None = None) -> str:
    properties = {"file": place.path, "line": str(place.line)} if place else {}
    properties["title"] = f"proof: {title}"
    listed = ",".join(f"{k}={plain(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    return f"::{_COMMANDS[severity]} {listed}::{plain(message).translate(_IN_MESSAGE)}"
