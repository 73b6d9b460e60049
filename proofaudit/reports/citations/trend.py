"""Rates over a series of runs, for a terminal and as a page of plots."""

import math
from collections.abc import Iterator
from html import escape
from itertools import groupby

from proofaudit.citations.runs.trend import RateSeries, Trend
from proofaudit.model.spelling import counted
from proofaudit.reports.columns import columns
from proofaudit.reports.escaping.plain_text import plain_line, visible

_RUNS_SHOWN = 10
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 290, 10, 140
_STYLE = """
:root { color-scheme: light dark; --line: #2563b0; --fall: #c2321f; --faint: #8884 }
@media (prefers-color-scheme: dark) { :root { --line: #7db3f5; --fall: #ff8a75 } }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
h2, li, p { overflow-wrap: anywhere }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr)); gap: 1rem }
figure { margin: 0; align-self: end; --ink: var(--line) }
.falling { --ink: var(--fall) } .falling figcaption, p.falling { color: var(--fall) }
text { font-size: 11px; fill: currentColor } line { stroke: var(--faint) }
polygon { fill: var(--ink); opacity: .15 } circle { fill: var(--ink) }
polyline { fill: none; stroke: var(--ink); stroke-width: 1.5 } .fit { stroke-dasharray: 4 3 }
"""


def render_trend(trend: Trend) -> str:
    shown = range(len(trend.runs))[-_RUNS_SHOWN:]
    rows = [["", "metric", *(f"run {run + 1}" for run in shown), "a run"]]
    for series in trend.series:
        rates = {point.run: f"{point.rate:.3f}" for point in series.points}
        slope = "-" if series.slope is None else f"{round(series.slope, 4) + 0:+.4f}"
        cells = [_scope(series.tag), series.metric, *(rates.get(run, "-") for run in shown), slope]
        rows.append([*cells, "falling" * series.is_falling])
    notices = [f"notice: {cause}" for cause in trend.blind_spots]
    return "\n".join([*columns(rows), "", *map(plain_line, [*notices, *_verdicts(trend)])])


def trend_page(trend: Trend) -> str:
    """One file, with no script."""
    kind = ' class="falling"' * trend.is_falling
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Citation trend</title>',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<style>{_STYLE}</style><h1>Citation trend</h1>",
        *(f"<p{kind}><strong>{_text(line)}</strong></p>" for line in _verdicts(trend)),
        *(f"<p>Notice: {_text(cause)}.</p>" for cause in trend.blind_spots),
        "<p>The band is each rate's 95% interval, and the dashed line its slope, in points. "
        "Each plot has a scale of its own.</p>",
    ]
    for tag, group in groupby(trend.series, lambda series: series.tag):
        figures = "".join(_figure(series, trend) for series in group)
        parts.append(f"<h2>{_text(_scope(tag))}</h2><section>{figures}</section>")
    runs = "".join(f"<li>{_text(name)}</li>" for name in trend.runs)
    return "\n".join([*parts, f"<h2>runs</h2><ol>{runs}</ol></html>"])


def _verdicts(trend: Trend) -> Iterator[str]:
    for series in trend.series:
        if series.is_falling and series.slope:
            fall = f"{-100 * series.slope:.1f} points a run since run {series.since + 1}"
            name = f"{_scope(series.tag)}: {series.metric}"
            yield f"{name} falls by {fall} (p = {series.p_value:.1g})."
    if not trend.is_falling:
        yield f"No steady fall in {counted(len(trend.runs), 'run')}."


def _figure(series: RateSeries, trend: Trend) -> str:
    points, last = series.points, len(trend.runs) - 1
    # In whole tenths, so that a flat rate does not look steep.
    top = max(1, math.ceil(10 * max(point.high for point in points))) / 10
    bottom = min(top - 0.1, math.floor(10 * min(point.low for point in points)) / 10)

    def x(run: int) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * run / last, 1)

    def y(rate: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (rate - bottom) / (top - bottom), 1)

    def path(places: list[tuple[int, float]]) -> str:
        return " ".join(f"{x(run)},{y(rate)}" for run, rate in places)

    marks = [
        f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y(rate)}" y2="{y(rate)}"/>'
        f'<text x="{_LEFT - 6}" y="{y(rate) + 4}" text-anchor="end">{rate:.0%}</text>'
        for rate in (bottom, (bottom + top) / 2, top)
    ]
    marks += [
        f'<text x="{x(run)}" y="{_BOTTOM + 16}" text-anchor="{side}">run {run + 1}</text>'
        for run, side in ((0, "start"), (last, "end"))
    ]
    band = [(p.run, p.high) for p in points] + [(p.run, p.low) for p in reversed(points)]
    marks.append(f'<polygon points="{path(band)}"/>')
    marks.append(f'<polyline points="{path([(p.run, p.rate) for p in points])}"/>')
    caption = f"<strong>{series.metric}</strong> {points[-1].rate:.1%}"
    if series.slope is not None:
        fitted = [point for point in points if point.run >= series.since]
        start = sum(point.rate - series.slope * point.run for point in fitted) / len(fitted)
        ends = [(p.run, start + series.slope * p.run) for p in (fitted[0], fitted[-1])]
        marks.append(f'<polyline class="fit" points="{path(ends)}"/>')
        caption += f", {round(100 * series.slope, 1) + 0:+.1f} a run"
    marks += [
        f'<circle cx="{x(p.run)}" cy="{y(p.rate)}" r="3">'
        f"<title>{_text(trend.runs[p.run])}: {p.rate:.1%} of {p.total}</title></circle>"
        for p in points
    ]
    kind, note = (' class="falling"', ": falling") if series.is_falling else ("", "")
    return (
        f"<figure{kind}><figcaption>{caption}{note}</figcaption>"
        f'<svg viewBox="0 0 300 162" role="img" aria-label="{series.metric} by run">'
        f"{''.join(marks)}</svg></figure>"
    )


def _scope(tag: str | None) -> str:
    return "overall" if tag is None else f"tag {tag}"


def _text(text: str) -> str:
    return escape(visible(text))
