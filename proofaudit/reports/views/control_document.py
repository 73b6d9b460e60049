"""The interface control document, as Markdown with a Mermaid diagram.

It holds no dates, line numbers or results, so it changes only when a contract does.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text
from proofaudit.model.spelling import counted, fold, listing, one_line
from proofaudit.project.contracts.components import (
    CONTRACT_DETAILS,
    components,
    live_contracts,
    parties,
)
from proofaudit.project.project import Project
from proofaudit.reports.escaping.markdown_text import cell, code, prose, table
from proofaudit.reports.escaping.plain_text import visible

_MARK = "<!-- Written by `proof interface icd`"
_MERMAID_ACTIVE = re.compile(r"[^\w ,./-]")
_IDS_ON_AN_EDGE = 3


def is_generated(content: bytes) -> bool:
    return _MARK.encode() in content[:200]


# Implements: SW-REQ-209
def render_control_document(project: Project) -> str:
    contracts = live_contracts(project)
    lines = [f"{_MARK}, format 1. Edit the contracts, not this file. -->", ""]
    lines += [f"# Interface control document: {prose(project.config.name)}", ""]
    lines += [
        f"{counted(len(contracts), 'live contract')}. An arrow points from caller to callee.",
        "",
    ]
    lines += ["```mermaid", *_diagram(project, contracts), "```", ""]
    rows = (_row(project, contract) for contract in contracts)
    lines.append(table(("Contract", "Caller", "Callee", "Signature"), rows))
    for contract in contracts:
        lines += _section(project, contract)
    return "\n".join(lines) + "\n"


def _row(project: Project, contract: Requirement) -> list[str]:
    names = (cell(_line(name)) for name in (contract.id, *parties(project, contract)))
    return [*names, code(_line(contract.text("interface", "signature")), in_cell=True)]


def _section(project: Project, contract: Requirement) -> Iterator[str]:
    caller, callee = (prose(_line(name)) for name in parties(project, contract))
    yield from ("", f"## {prose(contract.id)}: {caller} → {callee}", "")
    yield f"- **Caller:** {caller}"
    yield f"- **Callee:** {callee}"
    yield f"- **Signature:** {code(_line(contract.text('interface', 'signature')))}"
    yield f"- **Status:** {prose(contract.status)}"
    for key in CONTRACT_DETAILS:
        if value := as_text(contract.get("interface", key)).strip():
            yield f"- **{key.replace('_', ' ').capitalize()}:** {prose(_line(value))}"
    if contract.description.strip():
        yield from ("", prose(_line(contract.description)))


def _diagram(project: Project, contracts: list[Requirement]) -> Iterator[str]:
    names = {fold(component.name): component.name for component in project.config.components}
    edges: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for contract in contracts:
        caller, callee = parties(project, contract)
        if caller and callee:
            names.setdefault(fold(caller), caller)
            names.setdefault(fold(callee), callee)
            edges[fold(caller), fold(callee)].append(contract.id)
    nodes = {key: f"c{number}" for number, key in enumerate(names)}
    yield "flowchart LR"
    for key, name in names.items():
        component = components(project).named(name)
        is_external = component and component.external
        yield f"  {nodes[key]}[{_label(f'{name} (external)' if is_external else name)}]"
    for (caller, callee), ids in edges.items():
        yield f"  {nodes[caller]} -->|{_label(listing(ids, _IDS_ON_AN_EDGE))}| {nodes[callee]}"


def _label(text: str) -> str:
    return '"' + _MERMAID_ACTIVE.sub(lambda match: f"#{ord(match[0])};", visible(text)) + '"'


def _line(text: str) -> str:
    return one_line(text) or "(none)"
