"""The validation report of `proof qualify`, as JSON and as Markdown."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from proofaudit.api import Check
from proofaudit.engine.qualify.installation import installation, libraries
from proofaudit.engine.qualify.trials import Trial, sections
from proofaudit.model.spelling import one_line
from proofaudit.reports.escaping import markdown_text as md
from proofaudit.reports.escaping.plain_text import plain

METHOD = (
    "Each check has one example that it must report and one that it must accept; `proof help "
    "CHECK` shows them. Each example was written to an empty folder and audited by this "
    "installation, in a process of its own. A result holds if both the check's status and the "
    "exit status are as expected. This shows that the checks work here on these examples. It "
    "does not show that they find every fault, and it is not a certification."
)


def validation_data(
    version: str,
    checks: Sequence[Check],
    trials: Mapping[str, Sequence[Trial]],
    left_out: Sequence[str],
    broken: Mapping[str, str],
) -> dict[str, Any]:
    rows = [
        {
            "id": check.id,
            "purpose": check.description,
            "does_not_check": sections(check).get("What it does not check", "").strip(),
            "holds": all(trial.holds for trial in trials[check.id]),
            "results": [asdict(trial) | {"holds": trial.holds} for trial in trials[check.id]],
        }
        for check in checks
    ]
    return {
        "schema_version": 1,
        "passed": not broken and all(row["holds"] for row in rows),
        "at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "installation": installation(version),
        "libraries": libraries(),
        "checks": rows,
        "left_out": list(left_out),
        "not_loaded": dict(broken),
    }


def outcome_line(data: Mapping[str, Any]) -> str:
    failed = [*(x["id"] for x in data["checks"] if not x["holds"]), *data["not_loaded"]]
    held = f"{sum(x['holds'] for x in data['checks'])} of {len(data['checks'])}"
    text = f"Checks that behave as documented: {held}."
    return f"PASSED. {text}" if data["passed"] else f"FAILED: {', '.join(failed)}. {text}"


def validation_markdown(data: Mapping[str, Any]) -> str:
    def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
        return md.table(header, [[md.cell(one_line(str(x))) for x in row] for row in rows])

    parts = ["# Validation report of proofaudit", md.cell(outcome_line(data))]
    if data["left_out"]:
        parts.append(f"Left out of this run: {md.cell(', '.join(data['left_out']))}.")
    parts += (md.cell(f"{name} {cause}") for name, cause in data["not_loaded"].items())
    about = {"run at": data["at"], **data["installation"], **data["libraries"]}
    parts += ["## Installation", table(["Part", "Version"], list(about.items()))]
    parts += ["## Method", METHOD, "## Results"]
    for check in data["checks"]:
        rows = [
            [
                *(result[key] for key in ("example", "expected", "status")),
                "" if result["exit_code"] is None else result["exit_code"],
                result["said"],
                "holds" if result["holds"] else "DOES NOT HOLD",
            ]
            for result in check["results"]
        ]
        parts += [
            f"### `{check['id']}`",
            f"**What it finds.** {check['purpose']}",
            f"**What it does not check.** {check['does_not_check'] or 'Its page does not say.'}",
            table(["Example", "Expected", "Status", "Exit status", "It said", "Result"], rows),
        ]
    return plain("\n\n".join(parts))
