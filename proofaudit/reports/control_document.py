"""The interface control document, as Markdown with a Mermaid diagram.

It holds no dates, line numbers or results, so it changes only when a contract does.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from proofaudit.model.authored import as_text
from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold, listing, one_line
from proofaudit.project.components import components, live_contracts, parties
from proofaudit.project.project import Project
from proofaudit.reports.plain_text import visible

MARK = "<!-- Written by `proof interface icd`, format 1. Edit the contracts, not this file. -->"

_ACTIVE = re.compile(r"[\\`*\[\]<>|~&$#!@]|(?<![^\W_])_|_(?![^\W_])|:(?=//|:)|(?<=www)\.")
_STARTS_A_BLOCK = re.compile(r"^(\d*)([-+=.)])")
_MERMAID_ACTIVE = re.compile(r"[^\w ,./-]")
_DETAILS = ("type", "protocol", "version", "owner", "assumptions", "guarantees")
_IDS_ON_AN_EDGE = 3


# Implements: SW-REQ-209
def render_control_document(project: Project) -> str:
    contracts = live_contracts(project)
    lines = [MARK, "", f"# Interface control document: {_text(project.config.name)}", ""]
    lines += [f"{len(contracts)} live contract(s). An arrow points from caller to callee.", ""]
    lines += ["```mermaid", *_diagram(project, contracts), "```", ""]
    lines += ["| Contract | Caller | Callee | Signature |", "|---|---|---|---|"]
    for contract in contracts:
        signature = _code(contract.text("interface", "signature")).replace("|", "\\|")
        cells = [_text(contract.id), *map(_text, parties(project, contract)), signature]
        lines.append(f"| {' | '.join(cells)} |")
    for contract in contracts:
        lines += _section(project, contract)
    return "\n".join(lines) + "\n"


def _section(project: Project, contract: Requirement) -> Iterator[str]:
    caller, callee = map(_text, parties(project, contract))
    yield from ("", f"## {_text(contract.id)}: {caller} → {callee}", "")
    yield f"- **Caller:** {caller}"
    yield f"- **Callee:** {callee}"
    yield f"- **Signature:** {_code(contract.text('interface', 'signature'))}"
    yield f"- **Status:** {_text(contract.status)}"
    for key in (*_DETAILS, "compatibility_policy"):
        if value := as_text(contract.get("interface", key)).strip():
            yield f"- **{key.replace('_', ' ').capitalize()}:** {_text(value)}"
    if contract.description.strip():
        yield from ("", _STARTS_A_BLOCK.sub(r"\1\\\2", _text(contract.description)))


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
    return '"' + _MERMAID_ACTIVE.sub(lambda match: f"#{ord(match[0])};", _line(text)) + '"'


def _text(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", _line(text))


def _code(text: str) -> str:
    line = re.sub(r"##(?=\w{0,20}\[)", r"##\\", _line(text))
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    gap = " " if "`" in line else ""
    return f"{fence}{gap}{line}{gap}{fence}"


def _line(text: str) -> str:
    return visible(one_line(text)) or "(none)"
