"""An audit as JSON, in the shape of schemas/audit.schema.json."""

import shlex
from dataclasses import asdict
from typing import Any

from proofaudit.model.advice import NextStep
from proofaudit.model.location import Location
from proofaudit.model.result import AuditResult, CheckResult, ReportedFinding
from proofaudit.model.waiver import Waiver
from proofaudit.project.project import Project
from proofaudit.reports.escaping.plain_text import to_json

SCHEMA_VERSION = 1


def render(result: AuditResult, project: Project) -> str:
    return to_json(audit_data(result))


def audit_data(result: AuditResult) -> dict[str, Any]:
    return {
        "schema_version": SCHEMA_VERSION,
        "project": result.project,
        "requirements": result.requirements,
        "fail_level": result.fail_level.value,
        "verdict": result.verdict,
        "exit_code": int(result.exit_code),
        "loosened": [{"text": x.text, "location": _location(x.location)} for x in result.loosened],
        "unchecked_stages": [stage.value for stage in result.unchecked_stages],
        "totals": result.totals,
        "baseline": asdict(result.baseline) if result.baseline else None,
        "notices": list(result.notices),
        "checks": list(map(_check, result.checks)),
        "causes": [
            asdict(x) | {"findings": list(x.findings), "followers": list(x.followers)}
            for x in result.causes
        ],
        "steps": list(map(step_data, result.steps)),
    }


def step_data(step: NextStep) -> dict[str, Any]:
    return {
        "action": step.action,
        "check": step.check,
        "subjects": list(step.subjects),
        "command": step.command_line,
        "arguments": list(step.command),
        "choices": list(map(shlex.join, step.choices)),
        "by_hand": step.by_hand,
        "severity": step.severity.value,
        "clears": list(step.clears),
    }


def _check(check: CheckResult) -> dict[str, Any]:
    return {
        "id": check.id,
        "stage": check.stage.value,
        "status": check.status.value,
        "summary": check.summary,
        "examined": check.examined,
        "notices": [notice.text for notice in check.notices],
        "findings": list(map(_finding, check.findings)),
    }


def _finding(finding: ReportedFinding) -> dict[str, Any]:
    table = finding.comparison
    return {
        "severity": finding.severity.value,
        "message": finding.message,
        "requirements": list(finding.requirements),
        "locations": list(map(_location, finding.locations)),
        "fix": finding.fix,
        "key": finding.key,
        "fingerprint": finding.fingerprint,
        "details": list(finding.details),
        "comparison": table and {"header": list(table.header), "rows": list(map(list, table.rows))},
        "waiver": finding.waiver and _waiver(finding.waiver),
        "new": finding.new,
        "blind_spot": finding.blind_spot,
        "leaves_incomplete": finding.leaves_incomplete,
        "cause": finding.cause,
        "follows": list(finding.follows),
    }


def _waiver(waiver: Waiver) -> dict[str, Any]:
    return {
        "scope": waiver.scope,
        "reason": waiver.reason,
        "by": waiver.by,
        "expires": waiver.expires and waiver.expires.isoformat(),
        "location": _location(waiver.location),
    }


def _location(location: Location) -> dict[str, Any]:
    return {"path": location.path, "line": location.line}
