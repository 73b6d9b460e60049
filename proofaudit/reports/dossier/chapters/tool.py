"""What wrote the dossier, from which inputs, and the evidence that the tool works."""

from collections.abc import Iterator, Mapping
from typing import Any

from proofaudit import __version__
from proofaudit.engine.qualify.installation import digest_of_files
from proofaudit.reports.dossier.document import (
    Block,
    Paragraph,
    Run,
    Section,
    chapter,
    fields,
    joined,
    part,
    runs,
    said,
    state,
    table,
)
from proofaudit.reports.dossier.edition import Edition, configuration_of, test_reports_of
from proofaudit.reports.dossier.prose import message
from proofaudit.reports.text.validation import METHOD, outcome_line

_NOT_VALIDATED = (
    "proofaudit is not certified, and it was not validated for this dossier. `proof qualify` "
    "writes a validation report, which is of the same tool if it shows the hash above."
)


def tool(edition: Edition) -> Section:
    config = edition.project.config.path
    text, digest = configuration_of(edition.project)
    inputs = [
        (f"proofaudit {__version__}", digest_of_files()),
        (config, digest),
        *test_reports_of(edition.project),
        *edition.fonts,
    ]
    evidence = _validation(edition.validation) if edition.validation else []
    return chapter(
        "The tool and its inputs",
        table({"What": 28, "SHA-256": 72}, ((name, Run(x, "code")) for name, x in inputs)),
        part("Validation of the tool", *(list(evidence) or [said(message(_NOT_VALIDATED))])),
        part(f"The configuration, {config}", Paragraph(runs(text.rstrip()), "code")),
    )


def _validation(data: Mapping[str, Any]) -> Iterator[Block]:
    yield said(Run(outcome_line(data), "good" if data["passed"] else "bad"))
    yield said(message(METHOD))
    yield fields({**data["installation"], **data["libraries"]}.items())
    rows = (
        (
            check["id"],
            state("holds" if check["holds"] else "failed"),
            joined(
                f"{x['example']}: expected {x['expected']}, was {x['status']}"
                + ("" if x["exit_code"] is None else f", exit status {x['exit_code']}")
                for x in check["results"]
            ),
        )
        for check in data["checks"]
    )
    yield table({"Check": 36, "Result": 10, "Examples": 54}, rows)
