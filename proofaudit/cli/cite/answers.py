"""`proof cite eval`, `compare` and `sample`: the citations of retrieval answers."""

import re
from collections.abc import Sequence

import click

from proofaudit.citations.answers.evaluation import evaluate_answers
from proofaudit.citations.answers.records import Rows, read_answers, read_answers_or_result
from proofaudit.citations.result import EvalResult, Floor
from proofaudit.citations.runs.comparison import compare_results
from proofaudit.citations.runs.sampling import sample_citations
from proofaudit.citations.runs.tallies import METRICS, with_floors
from proofaudit.cli.cite.judge_options import Bounded, Judging, judge_options, tolerance_option
from proofaudit.cli.cite.output import FILE, located, refuse_to_replace, reports_result
from proofaudit.cli.common import console, options
from proofaudit.model.errors import ProofError
from proofaudit.model.spelling import did_you_mean, listing
from proofaudit.reports.citations.comparison import render_comparison
from proofaudit.reports.citations.worksheet import worksheet_data, worksheet_markdown
from proofaudit.reports.escaping.plain_text import plain, to_json

_FLOOR = re.compile(rf"(?:(?P<tag>.+):)?(?P<metric>{'|'.join(METRICS)})=(?P<least>.+)")

_infer_option = click.option(
    "--infer-citations",
    is_flag=True,
    help="Judge a claim that cites nothing against the source that is most like it.",
)


def _floors(context: click.Context, option: click.Parameter, given: Sequence[str]) -> list[Floor]:
    floors = []
    for text in given:
        if not (found := _FLOOR.fullmatch(text)):
            raise click.BadParameter(f"write correct=0.8, with a rate from {listing(METRICS)}")
        least = Bounded(0, 1).convert(found["least"], option, context)
        floors.append(Floor(found["metric"], found["tag"], least))
    return floors


@click.command()
@click.argument("answers", type=FILE)
@click.option(
    "--floor",
    "floors",
    metavar="[TAG:]RATE=SHARE",
    multiple=True,
    callback=_floors,
    help="Fail if a rate is under this, and not for single citations: passes=0.9. May repeat.",
)
@_infer_option
@options.project_options
@judge_options
@reports_result
def eval(answers: str, floors: list[Floor], infer_citations: bool, judging: Judging) -> EvalResult:
    """Judge the citations of retrieval answers.

    Each line of ANSWERS is a JSON object with "id", "answer", "sources" and, if you like, "tags".
    Or it is a response of Anthropic, OpenAI, Cohere or Gemini, or a record of LangChain,
    LlamaIndex, Ragas or DeepEval.

    Exits with 1 if a citation needs correction or, with --floor, if a rate is too low. Otherwise
    it exits with 3 if something could not be read, nothing is cited, or the judge failed.
    """
    result = _evaluate(read_answers(located(answers)), judging, infer_citations)
    _require_tags([floor.tag for floor in floors if floor.tag], result)
    return with_floors(result, floors)


@click.command()
@click.argument("old", type=FILE)
@click.argument("new", type=FILE)
@tolerance_option("How far a metric may fall: 0.02 is two points.")
@click.option("--ignore-noise", is_flag=True, help="Pass a fall that chance could explain.")
@_infer_option
@options.format_option("table", "json")
@options.output_option
@options.project_options
@judge_options
def compare(
    old: str,
    new: str,
    tolerance: float,
    ignore_noise: bool,
    infer_citations: bool,
    output_format: str,
    output: str | None,
    judging: Judging,
) -> int:
    """Set two variants or runs side by side, and exit with 1 if any metric got worse.

    OLD and NEW each hold answers, or a result saved with --eval-json.
    """
    refuse_to_replace(output, (old, new))
    inputs = [read_answers_or_result(located(path)) for path in (old, new)]
    before, after = (_evaluate(given, judging, infer_citations) for given in inputs)
    comparison = compare_results(before, after, tolerance=tolerance, ignore_noise=ignore_noise)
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
@click.argument("answers", type=FILE)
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
@click.option("--even", is_flag=True, help="Draw all alike, for `cite calibrate`.")
@_infer_option
@options.format_option("markdown", "json")
@options.output_option
@options.project_options
@judge_options
def sample(
    answers: str,
    size: int,
    seed: int,
    risky: tuple[str, ...],
    even: bool,
    infer_citations: bool,
    output_format: str,
    output: str | None,
    judging: Judging,
) -> int:
    """Draw a worksheet of claims beside their spans, for a person to try to falsify.

    ANSWERS holds answers, or a result saved with --eval-json.
    """
    refuse_to_replace(output, [answers])
    if even and risky:
        raise click.UsageError("--even draws all alike, so it does not go with --risky")
    result = _evaluate(read_answers_or_result(located(answers)), judging, infer_citations)
    _require_tags(risky, result)
    drawn = sample_citations(result, size, seed=seed, risky_tags=risky, even=even)
    if output_format == "json":
        console.emit(to_json(worksheet_data(drawn, seed, even)), output)
    else:
        console.emit(worksheet_markdown(drawn, seed, even), output, utf8=True)
    for unreadable in result.unreadable:
        console.warn(f"not read: {unreadable}")
    for notice in result.notices:
        console.warn(f"notice: {notice}")
    return 0 if result.is_complete else 3


def _require_tags(tags: Sequence[str], result: EvalResult) -> None:
    for tag in tags:
        if tag not in result.rates_by_tag:
            raise ProofError(f"no row has the tag {tag}{did_you_mean(tag, result.rates_by_tag)}")


def _evaluate(given: Rows | EvalResult, judging: Judging, infer_citations: bool) -> EvalResult:
    if isinstance(given, EvalResult):
        return given
    answers, unreadable = given
    return evaluate_answers(
        answers,
        judging.judge,
        min_confidence=judging.min_confidence,
        require_judged=judging.require_judged,
        unreadable=unreadable,
        infer_citations=infer_citations,
    )
