"""The interface contracts, with the state of their reviews and the tests that witness them."""

from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import one_line
from proofaudit.project.changes.staleness import staleness
from proofaudit.project.contracts.components import live_contracts, parties
from proofaudit.project.contracts.witnesses import witnesses
from proofaudit.project.project import Project
from proofaudit.reports.dossier.document import (
    Run,
    Section,
    Words,
    chapter,
    item_link,
    joined,
    lead,
    page_of,
    runs,
    said,
    state,
    table,
)
from proofaudit.reports.dossier.edition import Edition
from proofaudit.reports.dossier.prose import message

_TITLE = "Interface contracts"


def contracts(edition: Edition) -> Section:
    rows = [_row(edition.project, contract) for contract in live_contracts(edition.project)]
    if not rows:
        return chapter(_TITLE, said("The project has no live contract."))
    note = (
        "The terms of each contract are on its page. A witness is a test that runs both sides. "
        "The last column says whether its code is as it was when the contract was last reviewed; "
        "it is unexamined if no file is linked to the contract."
    )
    columns = {"Contract": 18, "Page": 6, "Parties": 19, "Signature and witnesses": 44, "Code": 14}
    return chapter(_TITLE, lead(note), table(columns, rows))


def _row(project: Project, contract: Requirement) -> list[Words]:
    caller, callee = parties(project, contract)
    typed = one_line(contract.text("interface", "signature"))
    signature = message(typed) if "`" in typed else runs(Run(typed, "code"))
    tests = [runs(Run("Witness: ", "quiet"), x.target) for x in witnesses(project, contract)]
    return [
        item_link(contract.id),
        page_of(contract.id),
        runs(caller or "(none)", Run("\ncalls\n", "quiet"), callee or "(none)"),
        joined([signature, *(tests or [runs(Run("No witness", "doubt"))])]),
        state(staleness(project).of(contract.id)),
    ]
