"""`proof cite calibrate` and `trend`: how far to trust a judge, and where the rates are going."""

import re
from collections.abc import Iterator, Sequence

import click

from proofaudit.citations.answers.records import read_answers_or_result
from proofaudit.citations.result import EvalResult
from proofaudit.citations.runs.calibration import DEFAULT_MAX_ERROR, calibrate_judge
from proofaudit.citations.runs.labels import LabelSet
from proofaudit.citations.runs.trend import find_trend
from proofaudit.cli.cite.judge_options import Bounded, Judging, judge_options, tolerance_option
from proofaudit.cli.cite.output import FILE, located, refuse_to_replace
from proofaudit.cli.common import console, options
from proofaudit.model.errors import InputError, ProofError
from proofaudit.reports.citations.calibration import render_calibration
from proofaudit.reports.citations.trend import render_trend, trend_page
from proofaudit.reports.escaping.plain_text import plain, to_json


@click.command()
@click.argument("labels", type=FILE, nargs=-1, required=True)
@click.option(
    "--max-error",
    metavar="SHARE",
    type=Bounded(0, 1),
    default=DEFAULT_MAX_ERROR,
    show_default=True,
    help="How many right citations may fail, and how many wrong ones be confirmed.",
)
@options.format_option("table", "json")
@options.output_option
@options.project_options
@judge_options
def calibrate(
    labels: tuple[str, ...],
    max_error: float,
    output_format: str,
    output: str | None,
    judging: Judging,
) -> int:
    """Measure a judge's errors on your own labels, and propose thresholds for it.

    LABELS are worksheets from `cite sample`, filled in, or JSON Lines with "claim", "span" and
    "holds".
    """
    refuse_to_replace(output, labels)
    given = LabelSet()
    for path in dict.fromkeys(labels):
        given.read(located(path))
    if not given.pairs:
        cause = given.unreadable[0] if given.unreadable else 'tick a box, or set "holds", for each'
        raise ProofError(f"there is no label to go by: {cause}")
    found = calibrate_judge(
        given,
        judging.judge,
        max_error=max_error,
        min_confidence=judging.min_confidence,
        require_judged=judging.require_judged,
    )
    if output_format == "json":
        console.emit(to_json(found.to_dict()), output, utf8=True)
    else:
        console.emit(plain(render_calibration(found)), output)
    return 3 if given.unreadable else 0


@click.command()
@click.argument("runs", type=FILE, nargs=-1, required=True)
@tolerance_option("How far a rate may fall each run: 0.002 is a fifth of a point.")
@options.format_option("table", "json", "html")
@options.output_option
@options.project_options
def trend(runs: tuple[str, ...], tolerance: float, output_format: str, output: str | None) -> int:
    """Show each rate over time, and exit with 1 on a steady fall.

    RUNS are results saved with --eval-json, oldest first.
    """
    refuse_to_replace(output, runs)
    if list(runs) == sorted(runs) != sorted(runs, key=_by_number):
        console.notice("the runs are taken as given, and a shell puts 10 before 2: name them 02")
    found = find_trend(_saved(runs), tolerance=tolerance)
    if output_format == "json":
        console.emit(to_json(found.to_dict()), output, utf8=True)
    elif output_format == "html":
        console.emit(trend_page(found), output, utf8=True)
        console.warn(render_trend(found))
    else:
        console.emit(plain(render_trend(found)), output)
    return 1 if found.is_falling else 3 if found.blind_spots else 0


def _saved(paths: Sequence[str]) -> Iterator[tuple[str, EvalResult]]:
    progress = console.ProgressLine()
    for done, path in enumerate(paths, 1):
        result = read_answers_or_result(located(path))
        if not isinstance(result, EvalResult):
            raise InputError(path, None, "is not a result saved with `cite eval --eval-json`")
        progress("Reading runs", done, len(paths))
        yield path, result


def _by_number(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)
