"""`proof cite eval`, `compare` and `sample`: the citations of retrieval answers."""

import click

from proofaudit.citations.answers.evaluation import evaluate_answers
from proofaudit.citations.answers.records import Rows, read_answers, read_answers_or_result
from proofaudit.citations.result import EvalResult
from proofaudit.citations.runs.comparison import compare_results
from proofaudit.citations.runs.sampling import sample_citations
from proofaudit.cli.cite.judge_options import Bounded, Judging, judge_options
from proofaudit.cli.cite.output import refuse_to_replace, reports_result
from proofaudit.cli.common import console, options
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import did_you_mean
from proofaudit.reports.citations.comparison import render_comparison
from proofaudit.reports.citations.worksheet import worksheet_data, worksheet_markdown
from proofaudit.reports.escaping.plain_text import plain, to_json

_FILE = click.Path(readable=False)


@click.command()
@click.argument("answers", type=_FILE)
@options.project_options
@judge_options
@reports_result
def eval(answers: str, judging: Judging) -> EvalResult:
    """Judge the citations of retrieval answers.

    Each line of ANSWERS is a JSON object with "id", "answer", "sources" and, if you like, "tags".
    Exits with 1 if a citation needs correction, or else 3 if a row was bad or the judge failed.
    """
    return _evaluate(read_answers(_located(answers)), judging)


@click.command()
@click.argument("old", type=_FILE)
@click.argument("new", type=_FILE)
@click.option(
    "--tolerance",
    metavar="SHARE",
    type=Bounded(0, 1),
    default=0.0,
    show_default=True,
    help="How far a metric may fall: 0.02 is two points.",
)
@options.format_option("table", "json")
@options.output_option
@options.project_options
@judge_options
def compare(
    old: str, new: str, tolerance: float, output_format: str, output: str | None, judging: Judging
) -> int:
    """Set two variants or runs side by side, and exit with 1 if any metric got worse.

    OLD and NEW each hold answers, or a result saved with --eval-json.
    """
    refuse_to_replace(output, (old, new))
    inputs = [read_answers_or_result(_located(path)) for path in (old, new)]
    before, after = (_evaluate(given, judging) for given in inputs)
    comparison = compare_results(before, after, tolerance=tolerance)
    if output_format == "json":
        console.emit(to_json(comparison.to_dict()), output, utf8=True)
    else:
        console.emit(plain(render_comparison(comparison)), output)
    if before.judge_errors or after.judge_errors:
        raise ProofError("the judge failed to answer, so these rates cannot be compared")
    if comparison.is_worse:
        return 1
    if not (before.is_complete and after.is_complete):
        raise ProofError("some input was not read, so these rates may hide a fall")
    # Only the saved results of two runs may fairly differ in their questions.
    if comparison.dropped_ids and not all(isinstance(given, EvalResult) for given in inputs):
        raise ProofError(f"{new} has no row {comparison.dropped_ids[0]}, so it may hide a fall")
    return 0


@click.command()
@click.argument("answers", type=_FILE)
@click.option(
    "-n",
    "--size",
    metavar="N",
    type=click.IntRange(1),
    default=20,
    show_default=True,
    help="How many citations to draw.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed draws the same ones.")
@click.option("--risky", metavar="TAG", multiple=True, help="Draw more of this tag. May repeat.")
@options.format_option("markdown", "json")
@options.output_option
@options.project_options
@judge_options
def sample(
    answers: str,
    size: int,
    seed: int,
    risky: tuple[str, ...],
    output_format: str,
    output: str | None,
    judging: Judging,
) -> int:
    """Draw a worksheet of claims beside their spans, for a person to try to falsify.

    ANSWERS holds answers, or a result saved with --eval-json.
    """
    refuse_to_replace(output, [answers])
    result = _evaluate(read_answers_or_result(_located(answers)), judging)
    for tag in risky:
        if tag not in result.rates_by_tag:
            raise ProofError(f"no row has the tag {tag}{did_you_mean(tag, result.rates_by_tag)}")
    drawn = sample_citations(result, size, seed=seed, risky_tags=risky)
    if output_format == "json":
        console.emit(to_json(worksheet_data(drawn, seed)), output)
    else:
        console.emit(worksheet_markdown(drawn, seed), output, utf8=True)
    for unreadable in result.unreadable:
        console.warn(f"not read: {unreadable}")
    for notice in result.notices:
        console.warn(f"notice: {notice}")
    return 0 if result.is_complete else 3


def _located(path: str) -> str:
    return str(options.start_folder() / path)


def _evaluate(given: Rows | EvalResult, judging: Judging) -> EvalResult:
    if isinstance(given, EvalResult):
        return given
    answers, unreadable = given
    return evaluate_answers(
        answers,
        judging.judge,
        min_confidence=judging.min_confidence,
        require_judged=judging.require_judged,
        unreadable=unreadable,
    )
