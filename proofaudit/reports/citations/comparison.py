"""Two evaluations of citations side by side, for a terminal."""

from proofaudit.citations.runs.comparison import Comparison, RateChange
from proofaudit.model.spelling import counted
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import plain_line


def render_comparison(comparison: Comparison) -> str:
    rows = [["", "metric", "old", "new", "change", "chance"], *map(_row, comparison.changes)]
    worse = sum(change.is_worse for change in comparison.changes)
    beyond = f" by more than {comparison.tolerance:g}" if comparison.tolerance else ""
    count = counted(worse, "metric") if worse else "No metric"
    notices = [plain_line(f"notice: {notice}") for notice in comparison.notices]
    return "\n".join([*columns(rows), "", *notices, f"{count} got worse{beyond}."])


def _row(change: RateChange) -> list[str]:
    old, new = change.old, change.new
    return [
        "overall" if change.tag is None else f"tag {change.tag}",
        change.metric,
        *("-" if share is None else f"{share:.3f}" for share in (old, new)),
        "-" if old is None or new is None else f"{new - old:+.3f}",
        _chance(change),
        "worse" if change.is_worse else "",
    ]


def _chance(change: RateChange) -> str:
    if change.p_value is None or change.old == change.new:
        return ""
    p_value = "p < 0.001" if change.p_value < 0.001 else f"p = {change.p_value:.3f}"
    return f"{'within' if change.is_noise else 'beyond'} noise, {p_value}"
