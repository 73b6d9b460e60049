"""`proof graph`."""

from functools import partial

import click

from proofaudit.cli.common import console, options
from proofaudit.cli.common.notices import mention_faults
from proofaudit.reports.views import graph as graphs

_WRITERS = {"mermaid": graphs.mermaid, "dot": graphs.dot, "graphml": graphs.graphml}


@click.command()
@click.argument("identifier", metavar="[ID]", required=False, shell_complete=options.complete_ids)
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    metavar="N",
    help="Follow at most N links up and down from ID.",
)
@options.format_option(*_WRITERS, "json")
@options.output_option
@options.project_options
def graph(
    identifier: str | None, depth: int | None, output_format: str, output: str | None
) -> None:
    """Give the graph to other tools: all of it, or what lies above and below ID."""
    if depth is not None and identifier is None:
        raise click.UsageError("--depth counts from a requirement; name its ID")
    project = options.open_project()
    focus = None if identifier is None else project.item(identifier).id
    selected = graphs.select(project, focus, depth)
    write = _WRITERS.get(output_format, partial(graphs.as_json, project))
    document = write(selected)
    console.emit(document, output, utf8=True)
    mention_faults(project)
    edges, characters = graphs.MERMAID_MAX_EDGES, graphs.MERMAID_MAX_CHARACTERS
    if output_format == "mermaid" and (len(selected.edges) > edges or len(document) > characters):
        console.notice(
            f"by default Mermaid draws at most {edges} links and {characters:,} "
            "characters; name an ID, set --depth, or use --format dot"
        )
