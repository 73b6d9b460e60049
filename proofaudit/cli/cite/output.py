"""How the commands that evaluate citations print their result and exit."""

import functools
import os
from collections.abc import Callable, Iterable
from typing import Any

import click

from proofaudit.citations.result import EvalResult
from proofaudit.cli.common import console, options
from proofaudit.model.errors import ProofError
from proofaudit.reports.citations.result import render_citations
from proofaudit.reports.escaping.plain_text import plain, to_json

FILE = click.Path(readable=False)


def reports_result(command: Callable[..., EvalResult]) -> Callable[..., int]:
    """Adds the output options to a command that returns a result."""

    @options.format_option("table", "json")
    @click.option("--eval-json", is_flag=True, help="The same as --format json.")
    @options.output_option
    @options.verbose_option
    @functools.wraps(command)
    def reporting(
        output_format: str, eval_json: bool, output: str | None, verbose: bool, **given: Any
    ) -> int:
        result = command(**given)
        read = {checked.file for checked in result.citations}
        refuse_to_replace(
            output, [given["answers"]] if "answers" in given else [*given["paths"], *read]
        )
        summary = render_citations(result, verbose=verbose)
        as_json = eval_json or output_format == "json"
        if as_json:
            console.emit(to_json(result.to_dict()), output, utf8=True)
        elif output:
            console.emit(plain(summary), output)
        if as_json or output != "-":
            console.warn(summary)
        return _status(result)

    return reporting


def _status(result: EvalResult) -> int:
    if not result.floors:
        return 1 if result.needs_correction else 0 if result.is_complete else 3
    # A judge's outage lowers a rate, and says nothing of the answers.
    if not result.judge_errors and not all(floor.is_met for floor in result.floors):
        return 1
    return 0 if result.is_complete else 3


def located(path: str) -> str:
    return str(options.start_folder() / path)


def refuse_to_replace(output: str | None, inputs: Iterable[str]) -> None:
    """A slip in `-o` must not cost the file that was being judged."""
    if output and os.path.isfile(output):
        for path in (options.start_folder() / name for name in inputs):
            if os.path.isfile(path) and os.path.samefile(path, output):
                raise ProofError(f"{output} is an input, so output will not replace it")
