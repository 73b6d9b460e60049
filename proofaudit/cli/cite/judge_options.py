"""The options that choose a judge, for every command that judges citations."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from proofaudit.citations.judges.choice import DEFAULT_JUDGE, JUDGE_NAMES, make_judge
from proofaudit.citations.judges.judge import DEFAULT_MIN_CONFIDENCE, KEY_VARIABLE, Judge
from proofaudit.citations.judges.thresholds import CalibratedJudge, Thresholds
from proofaudit.cli.common.console import ProgressLine
from proofaudit.cli.common.options import F, open_cache, start_folder

_BAR_WIDTH = 20


class Bounded(click.FloatRange):
    """Click's own range lets `nan` through, which no comparison would ever trip."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def tolerance_option(help_text: str) -> Callable[[F], F]:
    return click.option(
        "--tolerance",
        metavar="SHARE",
        type=Bounded(0, 1),
        default=0.0,
        show_default=True,
        help=help_text,
    )


@dataclass(frozen=True)
class Judging:
    name: str
    model: str | None
    url: str | None
    timeout: float
    concurrency: int
    min_confidence: float
    require_judged: bool
    strict: bool = False
    thresholds: tuple[float, float] | None = None

    @property
    def is_default(self) -> bool:
        return self.name == DEFAULT_JUDGE and not self.strict and not self.thresholds

    @functools.cached_property
    def judge(self) -> Judge:
        """Made on first use, so that bad input is refused before a model loads."""
        database = None if self.name == DEFAULT_JUDGE else open_cache(start_folder()).database
        judge = make_judge(
            self.name,
            model=self.model,
            url=self.url,
            timeout=self.timeout,
            concurrency=self.concurrency,
            cache_dir=database.parent if database else None,
            progress=functools.partial(_show_progress, ProgressLine()),
            strict=self.strict,
        )
        return CalibratedJudge(judge, Thresholds(*self.thresholds)) if self.thresholds else judge


_OPTIONS = (
    click.option(
        "--judge",
        type=click.Choice(JUDGE_NAMES),
        default=DEFAULT_JUDGE,
        show_default=True,
        help="What decides whether a span supports its claim.",
    ),
    click.option("--judge-model", metavar="NAME", help="The model; for nli, a folder will do."),
    click.option(
        "--judge-url",
        metavar="URL",
        help=f"For llm: an OpenAI-compatible endpoint. Its key is read from {KEY_VARIABLE}.",
    ),
    click.option(
        "--judge-timeout",
        metavar="SECONDS",
        type=Bounded(0, 3600, min_open=True),
        default=60.0,
        show_default=True,
        help="For llm: how long a request may take.",
    ),
    click.option(
        "--judge-concurrency",
        metavar="N",
        type=click.IntRange(1, 64),
        default=4,
        show_default=True,
        help="For llm: how many requests at once.",
    ),
    click.option(
        "--min-confidence",
        metavar="SHARE",
        type=Bounded(0, 1),
        default=DEFAULT_MIN_CONFIDENCE,
        show_default=True,
        help="A verdict that is less sure fails as low_confidence.",
    ),
    click.option("--require-judged", is_flag=True, help="Fail a citation that nothing judged."),
    click.option(
        "--strict-judge",
        is_flag=True,
        help="For overlap and nli: fail prose that shares few words, or lacks a figure.",
    ),
    click.option(
        "--thresholds",
        metavar="LOW HIGH",
        type=Bounded(0, 1),
        nargs=2,
        help="Fail a score under LOW, and confirm one from HIGH. `cite calibrate` proposes both.",
    ),
)


def judge_options(command: Callable[..., int]) -> Callable[..., int]:
    """Passes the options to `command` as one argument, `judging`."""

    @functools.wraps(command)
    def with_judging(**given: Any) -> int:
        names = ("judge", "judge_model", "judge_url", "judge_timeout", "judge_concurrency")
        rules = ("min_confidence", "require_judged", "strict_judge", "thresholds")
        judging = Judging(*map(given.pop, (*names, *rules)))
        if judging.name == "llm" and not (judging.url and judging.model):
            raise click.UsageError("--judge llm needs --judge-url and --judge-model")
        if judging.url and judging.name != "llm":
            raise click.UsageError("--judge-url needs --judge llm")
        if judging.model and judging.name == DEFAULT_JUDGE:
            raise click.UsageError("--judge-model needs --judge nli or --judge llm")
        if judging.strict and (judging.name == "llm" or judging.thresholds):
            raise click.UsageError("--strict-judge goes with neither --judge llm nor --thresholds")
        if judging.thresholds and judging.thresholds[0] > judging.thresholds[1]:
            raise click.UsageError("--thresholds takes the lower one first")
        return command(judging=judging, **given)

    for option in reversed(_OPTIONS):
        with_judging = option(with_judging)
    return with_judging


def _show_progress(line: ProgressLine, done: int, total: int) -> None:
    line(f"Judging [{'#' * (_BAR_WIDTH * done // total):<{_BAR_WIDTH}}]", done, total)
