"""Gathers the page's data. A part that fails becomes a stated gap, and the rest stands."""

from collections.abc import Callable
from typing import Any

from proofaudit.model.errors import ProofError
from proofaudit.model.result import AuditResult
from proofaudit.project.project import Project
from proofaudit.reports import html_citations, html_contracts, html_requirements, html_traces
from proofaudit.reports.html_findings import finding_rows
from proofaudit.reports.html_sources import Sources


# Implements: SW-REQ-423
def page_data(result: AuditResult, project: Project) -> dict[str, Any]:
    sources = Sources(project)
    data: dict[str, Any] = {
        "checks": {check.id: check.description for check in result.checks},
        "findings": finding_rows(result, sources),
        "requirements": html_requirements.rows(project),
        "gaps": {},
    }
    parts: dict[str, tuple[str, Callable[[], object]]] = {
        "commit": ("The commit", lambda: project.git and project.git.resolve("HEAD")),
        "links": ("Links to code and tests", lambda: html_traces.links(project)),
        "results": ("Test results", lambda: html_traces.results(project)),
        "coverage": ("Coverage", lambda: html_traces.covered(project)),
        "reviews": ("Reviews", lambda: html_requirements.review_records(project)),
        "contracts": ("Contracts", lambda: html_contracts.contracts(result, project)),
        "boundaries": ("Boundaries in the code", lambda: html_contracts.boundaries(project)),
        "freshness": ("Staleness of contracts", lambda: html_contracts.freshness(project)),
        "citations": ("Citations", lambda: html_citations.cited(project, sources)),
    }
    for name, (title, gather) in parts.items():
        try:
            data[name] = gather()
        except Exception as error:
            cause = error if isinstance(error, ProofError) else f"{type(error).__name__}: {error}"
            data[name] = None
            data["gaps"][name] = f"{title} could not be worked out: {cause}"
    return data | {"sources": sources.lines}
