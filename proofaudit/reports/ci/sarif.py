"""An audit as SARIF 2.1.0, within what GitHub code scanning takes."""

import os
import re
from itertools import islice
from typing import Any
from urllib.parse import quote

from proofaudit import __version__
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.result import AuditResult, CheckResult, ExitCode
from proofaudit.model.waiver import WAIVERS_FILE, Waiver
from proofaudit.project.project import Project
from proofaudit.reports import placed
from proofaudit.reports.escaping.plain_text import to_json, visible

MAX_RESULTS = 25_000
_MAX_DESCRIPTION = 1024
_MAX_RELATED = 20
_FINGERPRINT = "proofaudit/v1"
_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}


# Implements: SW-REQ-402
def render(result: AuditResult, project: Project) -> str:
    remarks = placed.remarks(result)
    # Few viewers show notifications, so what leaves the audit incomplete is a result as well.
    config = placed.config_place(project)
    results = [
        _remark(placed.AUDIT, "note", text, place, "loosened", place.path, text)
        for place, text in placed.loosened(result, project)
    ]
    fatal = (remark for remark in remarks if remark.severity is Severity.ERROR)
    results += [_remark(r.check, "error", r.text, config, r.kind) for r in fatal]
    members = placed.members(result, project)
    room = MAX_RESULTS - len(results)
    results += map(_result, members[:room])
    if len(members) > room:
        text = f"Results left out: {len(members) - room}. --format json has them all."
        remarks.append(placed.Remark(placed.AUDIT, "notice", Severity.WARNING, text))
    if result.baseline:
        for entry in results:
            entry.setdefault("baselineState", "new")
    rules = {check.id: _rule(check) for check in result.checks}
    if any(entry["ruleId"] == placed.AUDIT for entry in results):
        rules[placed.AUDIT] = {"id": placed.AUDIT, "shortDescription": _message("The gate itself.")}
    invocation = {
        "executionSuccessful": result.exit_code is not ExitCode.COULD_NOT_RUN,
        "exitCode": int(result.exit_code),
        "toolExecutionNotifications": list(map(_notification, remarks)),
    }
    run = {
        "tool": {
            "driver": {"name": "proofaudit", "version": __version__, "rules": [*rules.values()]}
        },
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {"verdict": result.verdict, "totals": result.totals},
    }
    return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(check: CheckResult) -> dict[str, Any]:
    description = _message(check.description or check.id)
    description["text"] = placed.clipped(description["text"], _MAX_DESCRIPTION)
    return {
        "id": check.id,
        "shortDescription": description,
        "fullDescription": description,
        "help": _message(f"Run `proof help {check.id}` for why it matters and how to fix it."),
        "properties": {"tags": [check.stage.value]},
    }


def _result(member: placed.Member) -> dict[str, Any]:
    finding = member.finding
    others = (place for index, place in enumerate(member.places) if index != member.index)
    related = enumerate(islice(others, _MAX_RELATED), 1)
    entry = {
        "ruleId": finding.check,
        # GitHub ignores suppressions, and would fail a pull request on a waived error.
        "level": "note" if finding.waiver else _LEVELS[finding.severity],
        "message": _message("\n".join(placed.sentences(member))),
        "locations": [_location(member.place)],
        "relatedLocations": [{"id": number, **_location(place)} for number, place in related],
        "partialFingerprints": {_FINGERPRINT: member.fingerprint},
        "suppressions": [_suppression(finding.waiver)] if finding.waiver else [],
        "properties": {"fingerprint": finding.fingerprint, "cause": finding.cause},
    }
    return entry | ({"baselineState": "unchanged"} if finding.new is False else {})


def _remark(rule: str, level: str, text: str, place: Location, *identity: str) -> dict[str, Any]:
    return {
        "ruleId": rule,
        "level": level,
        "message": _message(text),
        "locations": [_location(place)],
        "partialFingerprints": {_FINGERPRINT: placed.digest(rule, *identity)},
        "suppressions": [],
    }


def _notification(remark: placed.Remark) -> dict[str, Any]:
    entry = {"level": _LEVELS[remark.severity], "message": _message(remark.text)}
    return entry | (
        {"associatedRule": {"id": remark.check}} if remark.check != placed.AUDIT else {}
    )


def _suppression(waiver: Waiver) -> dict[str, str]:
    return {
        "kind": "external" if waiver.location.path == WAIVERS_FILE else "inSource",
        "status": "accepted",
        "justification": placed.clipped(visible(waiver.reason)),
    }


def _location(place: Location) -> dict[str, Any]:
    artifact = {"uri": quote(os.fsencode(place.path)), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": {"startLine": place.line}}}


def _message(text: str) -> dict[str, str]:
    """Braces would be placeholders, and `[text](target)` a link."""
    text = visible(text).replace("{", "{{").replace("}", "}}")
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}
