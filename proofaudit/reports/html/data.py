"""Gathers the page's data. A part that fails becomes a stated gap, and the rest stands."""

from collections.abc import Callable
from typing import Any

from proofaudit.model.errors import ProofError
from proofaudit.model.result import AuditResult
from proofaudit.project.mirrors.ledger import ledgers
from proofaudit.project.project import Project
from proofaudit.reports.html import citations, contracts, requirements, signoffs, traces
from proofaudit.reports.html.excerpts import Excerpts
from proofaudit.reports.html.findings import finding_rows
from proofaudit.reports.html.maps import maps
from proofaudit.reports.views.mirrors import status_json

SIGNED_COMMANDS = (
    "mirror review",
    "req approve",
    "req retire",
    "req supersede",
    "req verify",
    "trace review",
    "waive",
)
"""Those that need `--by` and `--reason`, for which the page gives fields."""


# Implements: SW-REQ-423
def page_data(result: AuditResult, project: Project) -> dict[str, Any]:
    sources = Excerpts(project)
    data: dict[str, Any] = {
        "checks": {check.id: check.description for check in result.checks},
        "findings": finding_rows(result, project, sources),
        "requirements": requirements.rows(project),
        "signed": SIGNED_COMMANDS,
        "gaps": {},
    }
    parts: dict[str, tuple[str, Callable[[], object]]] = {
        "commit": ("The commit", lambda: project.git and project.git.resolve("HEAD")),
        "links": ("Links to code and tests", lambda: traces.links(project)),
        "results": ("Test results", lambda: traces.results(project)),
        "coverage": ("Coverage", lambda: traces.covered(project)),
        "reviews": ("Reviews", lambda: requirements.review_records(project)),
        "signoffs": ("Approvals and verdicts", lambda: signoffs.records(project)),
        "contracts": ("Contracts", lambda: contracts.contracts(result, project)),
        "boundaries": ("Boundaries in the code", lambda: contracts.boundaries(project)),
        "maps": ("The map", lambda: maps(data["contracts"], data["boundaries"])),
        "freshness": ("Staleness of contracts", lambda: contracts.freshness(project)),
        "changes": ("Changes to APIs", lambda: contracts.changes(result, project)),
        "mirrors": ("Mirrors", lambda: status_json(project, ledgers(project))),
        "citations": ("Citations", lambda: citations.cited(result, project, sources)),
    }
    for name, (title, gather) in parts.items():
        try:
            data[name] = gather()
        except Exception as error:
            cause = error if isinstance(error, ProofError) else f"{type(error).__name__}: {error}"
            data[name] = None
            data["gaps"][name] = f"{title} could not be worked out: {cause}"
    return data | {"sources": sources.lines}
