"""How the commands that evaluate citations print their result and exit."""

import functools
from collections.abc import Callable
from typing import Any

import click

from proofaudit.citations.result import EvalResult
from proofaudit.cli import console, options
from proofaudit.reports.citations import render_citations


def reports_result(command: Callable[..., EvalResult]) -> Callable[..., int]:
    """Adds the output options to a command that returns a result."""

    @options.format_option("table", "json")
    @click.option("--eval-json", is_flag=True, help="The same as --format json.")
    @options.verbose_option
    @functools.wraps(command)
    def reporting(output_format: str, eval_json: bool, verbose: bool, **given: Any) -> int:
        result = command(**given)
        if eval_json or output_format == "json":
            console.say_json(result.to_dict())
        console.warn(render_citations(result, verbose=verbose))
        return 1 if result.needs_correction else 0 if result.is_complete else 3

    return reporting
