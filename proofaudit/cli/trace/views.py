"""`proof trace matrix` and `proof trace coverage`."""

import click

from proofaudit.cli.common import console, options
from proofaudit.cli.common.notices import mention_faults
from proofaudit.project.code.links import code_links
from proofaudit.project.project import Project
from proofaudit.reports.escaping.plain_text import to_json
from proofaudit.reports.views import traces


@click.command()
@options.format_option("table", "json", "markdown")
@options.output_option
@options.test_report_option
@options.project_options
def matrix(output_format: str, output: str | None) -> None:
    """Show each requirement with its parents, code and tests."""
    project = options.open_project()
    if output_format == "json":
        console.emit(to_json(traces.matrix_json(project)), output)
    elif output_format == "markdown":
        console.emit(traces.matrix_markdown(project), output, utf8=True)
    else:
        console.emit(traces.matrix_table(project), output)
    _warn_of_gaps(project)


@click.command()
@options.format_option("table", "json")
@options.output_option
@options.test_report_option
@options.project_options
def coverage(output_format: str, output: str | None) -> None:
    """Show how much is implemented and verified, by level and component."""
    project = options.open_project()
    if output_format == "json":
        console.emit(to_json(traces.coverage_json(project)), output)
    else:
        console.emit(traces.coverage_table(project), output)
    _warn_of_gaps(project)


def _warn_of_gaps(project: Project) -> None:
    mention_faults(project)
    found = code_links(project)
    broken = [x for x in found.broken_entries if project.requirements[x.requirement].is_live]
    if found.unknown or found.near_misses or broken or found.unreadable:
        console.notice("some links are left out; run `proof audit --check annotation_validity`")
