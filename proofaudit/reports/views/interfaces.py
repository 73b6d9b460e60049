"""Contracts and boundaries, as JSON values and as lines for people."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from proofaudit.model.contracts.boundary import Site, Use
from proofaudit.model.contracts.operation import Operation
from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text
from proofaudit.model.spelling import counted, listing, one_line, shorten
from proofaudit.project.changes.staleness import staleness
from proofaudit.project.contracts.boundaries import survey
from proofaudit.project.contracts.boundary_coverage import uses
from proofaudit.project.contracts.components import CONTRACT_DETAILS, call_of, parties
from proofaudit.project.contracts.provided import operations_of, resolve
from proofaudit.project.contracts.served import served, served_in_code
from proofaudit.project.contracts.witnesses import witnesses
from proofaudit.project.project import Project
from proofaudit.project.results.link_results import link_results
from proofaudit.reports.columns import columns
from proofaudit.reports.views.places import place_json


def contract_row(project: Project, contract: Requirement) -> dict[str, Any]:
    caller, callee = parties(project, contract)
    return {
        "id": contract.id,
        "status": contract.status,
        "caller": caller,
        "callee": callee,
        "signature": one_line(contract.text("interface", "signature")),
        "type": one_line(contract.text("interface", "type")),
        "path": contract.path,
    }


def contracts_text(rows: Sequence[Mapping[str, Any]]) -> str:
    keys = ("id", "status", "caller", "callee", "signature")
    cells = [[shorten(row[key], 70) for key in keys] for row in rows]
    return "\n".join(columns([[key.upper() for key in keys], *cells]))


def contract_json(project: Project, contract: Requirement) -> dict[str, Any]:
    resolution = resolve(project, contract)
    results = link_results(project)
    return {
        "schema_version": 1,
        **contract_row(project, contract),
        "description": contract.description.strip(),
        "interface": contract.get("interface") if contract.interface else {},
        "resolution": resolution.verdict,
        "operations": [
            {"name": str(x), "path": x.path, "line": x.line}
            for x in operations_of(project, contract)
        ],
        "sites": [
            _site(project, site)
            for use in uses(project)
            if contract.id in use.contracts
            for site in use.sites
        ],
        "artifacts": [
            {"path": x.path, "state": x.freshness, "reviewed_at": x.review and x.review.at}
            for x in staleness(project).artifacts.get(contract.id, ())
        ],
        "witnesses": [
            {"path": x.path, "line": x.line, "symbol": x.symbol, "result": results.of(x).outcome}
            for x in witnesses(project, contract)
        ],
    }


def contract_text(project: Project, contract: Requirement) -> str:
    data = contract_json(project, contract)
    resolution = resolve(project, contract)
    why = f"not examined, as {resolution.reason}" if resolution.reason else ""
    sections = {
        **{
            _words(key): [one_line(as_text(data["interface"].get(key)))] for key in CONTRACT_DETAILS
        },
        "provided": [f"{x['name']} ({_place(x)})" for x in data["operations"]] or [why],
        "missing": [f"{x} (no such operation)" for x in resolution.missing],
        "used at": list(dict.fromkeys(map(_place, data["sites"]))) or ["nowhere that was found"],
        "files": [f"{x['path']} ({_words(x['state'])})" for x in data["artifacts"]] or ["none"],
        "witnesses": [f"{_place(x)} ({_words(x['result'])})" for x in data["witnesses"]]
        or ["none"],
    }
    rows = [
        ("" if index else label, value)
        for label, values in sections.items()
        for index, value in enumerate(filter(None, values))
    ]
    head = [f"{contract.id} ({contract.status}) {contract.path}", call_of(contract)]
    return "\n".join([*head, *filter(None, [one_line(data["description"])]), "", *columns(rows)])


def discovery_json(project: Project, drafted: Mapping[Use, str]) -> dict[str, Any]:
    found = survey(project)
    between: dict[tuple[str, str], list[Use]] = {}
    for use in uses(project):
        between.setdefault((use.caller, use.callee), []).append(use)
    boundaries = []
    for boundary in found.boundaries:
        parts = between[boundary.caller, boundary.callee]
        boundaries.append(
            {
                "caller": boundary.caller,
                "callee": boundary.callee,
                "covered": all(use.contracts for use in parts),
                "contracts": list(dict.fromkeys(x for use in parts for x in use.contracts)),
                "sites": [_site(project, site) for site in boundary.sites],
            }
        )
    return {
        "schema_version": 1,
        "boundaries": boundaries,
        "drafted": [
            {"id": new, "caller": use.caller, "callee": use.callee, "operation": use.operation}
            for use, new in drafted.items()
        ],
        "served": [
            {"component": name, "operation": str(x), "path": x.path, "line": x.line}
            for name, x in _served(project)
        ],
        "unfollowed": [
            {
                "component": x.component,
                **place_json(project, x.location),
                "cause": x.cause,
                "detail": x.detail,
            }
            for x in found.unfollowed
        ],
        "unexamined": list(found.unexamined),
        "faults": [{"path": x.path, "line": x.line, "cause": x.cause} for x in found.faults],
    }


def discovery_lines(project: Project, drafted: Mapping[Use, str]) -> Iterator[str]:
    rows = [("CALLER", "CALLEE", "OPERATION", "CONTRACT", "SITE")]
    for use in uses(project):
        contracts = f"{drafted[use]} (new)" if use in drafted else listing(use.contracts, 3)
        more = f" and {len(use.sites) - 1} more" if len(use.sites) > 1 else ""
        site = f"{project.locate(use.sites[0].location)}{more}"
        rows.append((use.caller, use.callee, use.operation or "-", contracts or "none", site))
    yield from columns(rows) if len(rows) > 1 else ()
    uncovered = sum(not use.contracts for use in uses(project))
    pairs = len(survey(project).boundaries)
    unfollowed = survey(project).unfollowed
    if unfollowed:
        yield from ("", "Not followed:")[len(rows) == 1 :]
        yield from (f"  {project.locate(spot.location)}: {spot}" for spot in unfollowed)
    summary = f"{counted(len(rows) - 1, 'call')} over {counted(pairs, 'pair')}"
    lost = f"; {counted(len(unfollowed), 'place')} not followed" if unfollowed else ""
    yield f"{summary}; {uncovered} with no contract{lost}"


def served_lines(project: Project) -> Iterator[str]:
    rows = [(name, str(x), f"{x.path}:{x.line}") for name, x in _served(project)]
    yield from columns([("COMPONENT", "OPERATION", "DECLARED AT"), *rows]) if rows else ()
    for name, catalog in served_in_code(project).items():
        yield from (f"{name} may serve more: {reason}" for reason in catalog.unseen)
    yield counted(len(rows), "operation")


def _served(project: Project) -> list[tuple[str, Operation]]:
    found = [
        (name, x) for name, own in served(project).items() for x in own.operations if not x.sends
    ]
    return sorted(found, key=lambda x: (x[0], x[1].path, x[1].line))


def _site(project: Project, site: Site) -> dict[str, Any]:
    return {
        **place_json(project, site.location),
        "operation": site.operation,
        "kind": site.kind,
        "detail": site.detail,
    }


def _place(entry: Mapping[str, Any]) -> str:
    return f"{entry['path']}:{entry['line']}"


def _words(name: str) -> str:
    return name.replace("_", " ")
