"""Contracts and the boundaries in the code, from which the page draws its map."""

from collections import defaultdict
from typing import Any

from proofaudit.model.contracts.api_change import Compatibility
from proofaudit.model.contracts.boundary import Site
from proofaudit.model.result import AuditResult
from proofaudit.model.spelling import fold, one_line
from proofaudit.project.changes.api_changes import api_changes
from proofaudit.project.changes.staleness import Freshness, staleness
from proofaudit.project.contracts.boundaries import HOW_TO_FIND_BOUNDARIES, survey
from proofaudit.project.contracts.boundary_coverage import uses
from proofaudit.project.contracts.components import (
    all_contracts,
    bordering_contracts,
    components,
    parties,
)
from proofaudit.project.project import Project
from proofaudit.reports.verdict import counted

_MARKS = {
    "interface_changes_compatible": "breaking",
    "interface_signature_resolves": "unresolved",
    "interface_contract_duplicates": "duplicate",
    "interface_contract_near_duplicates": "duplicate",
    "interface_staleness_clean": "changed",
    "interface_contract_used": "unused",
    "integration_evidence_witnessed": "unwitnessed",
}
"""The checks whose findings have a sign of their own. Any other shows as its severity."""
_NO_PARTY = "(not named)"
_SITES_SHOWN = 3


def contracts(result: AuditResult, project: Project) -> dict[str, Any]:
    ran = {check.id for check in result.checks if not check.unfinished}
    absent = ", ".join(f"`{check}`" for check in _MARKS if check not in ran)
    named = {name for finding in result.findings for name in finding.requirements}
    shown = named.union(contract.id for contract in bordering_contracts(project))
    # These have calls, though in other repositories and none that concern this one.
    afar = {x for c in all_contracts(project) if c.id not in shown for x in parties(project, c)}
    return {
        "components": [_party(x.name) for x in components(project).all if x.name not in afar],
        "rows": [
            {
                "id": contract.id,
                "ends": list(map(_party, parties(project, contract))),
                "signature": one_line(contract.text("interface", "signature")),
            }
            for contract in all_contracts(project)
            if contract.id in shown
        ],
        "marks": _MARKS,
        "notes": [f"Not run, so their faults are not marked: {absent}."] if absent else [],
    }


def boundaries(project: Project) -> dict[str, Any]:
    found = survey(project)
    blind = [f"Uncovered calls cannot be seen: {HOW_TO_FIND_BOUNDARIES}."] * found.is_blind
    return {
        "uncovered": [
            {
                "ends": [_party(use.caller), _party(use.callee)],
                "operation": use.operation,
                "sites": [_site(project, site) for site in use.sites[:_SITES_SHOWN]],
                "more": max(0, len(use.sites) - _SITES_SHOWN),
            }
            for use in uses(project)
            if not use.contracts
        ],
        "notes": [*blind, *found.unexamined, *map(str, found.faults)],
    }


def freshness(project: Project) -> dict[str, Any]:
    found = staleness(project)
    states = {identifier: found.of(identifier) for identifier in found.artifacts}
    notes = list(map(str, found.faults))
    if blind := list(states.values()).count(Freshness.UNEXAMINED):
        notes.append(f"Staleness cannot be seen for {counted(blind, 'contract')} with no files.")
    return {"of": states, "notes": notes}


def changes(result: AuditResult, project: Project) -> dict[str, Any]:
    """By contract: each change's state, operation, words, base, and why it is accepted."""
    rows = defaultdict(list)
    revision = result.baseline.revision if result.baseline else project.config.audit_base
    found = api_changes(project, revision)
    for change in found.changes:
        for consumer in (x for x in change.consumers if x.contract):
            why = consumer.accepted if consumer.verdict is not Compatibility.COMPATIBLE else ""
            state = "accepted" if why else consumer.verdict
            row = (state, str(change.operation), str(change.change), change.since, why)
            rows[consumer.contract].append(row)
    return {"of": rows, "notes": [*found.unreadable, *found.unseen]}


def _site(project: Project, site: Site) -> str:
    place = project.locate(site.location)
    return str(place) if site.operation else f"{place} {site}"


def _party(name: str) -> tuple[str, str]:
    """A key that is the same for every spelling, and the name to show."""
    return fold(name) or _NO_PARTY, name or _NO_PARTY
