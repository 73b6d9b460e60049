"""A judge's errors on a team's labels, for a terminal."""

from proofaudit.citations.runs.calibration import Calibration, MeasuredShare
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import plain_line

_ROWS = {
    "false_failures": "holds, but fails",
    "false_confirmations": "does not hold, but is confirmed",
    "false_passes": "does not hold, but does not fail",
    "unjudged": "unjudged",
}


def render_calibration(calibration: Calibration) -> str:
    settings = {"as set": calibration.errors, "as proposed": calibration.errors_with_thresholds}
    shown = {name: errors for name, errors in settings.items() if errors}
    rows = [
        [label, *(_share(getattr(errors, key)) for errors in shown.values())]
        for key, label in _ROWS.items()
    ]
    lines = [*columns([[f"judge: {calibration.judge}", *shown], *rows]), ""]
    lines.append("In brackets is the 95% interval.")
    lines += [plain_line(f"notice: {notice}") for notice in calibration.notices]
    if calibration.thresholds:
        aim = f"to keep each of the first two near {calibration.max_error:.0%} or under"
        lines.append(f"Proposed, {aim}: {calibration.thresholds}")
    return "\n".join(lines)


def _share(share: MeasuredShare) -> str:
    if share.rate is None:
        return "no labels"
    return f"{share.count} of {share.total}, {share.rate:.0%} ({share.low:.0%} to {share.high:.0%})"
