"""The interface control document, held against the contracts."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from proofaudit.model.requirement import Requirement
from proofaudit.model.spelling import fold
from proofaudit.project.contracts.components import components, live_contracts
from proofaudit.project.project import Project
from proofaudit.readers.imports.source_tree import join
from proofaudit.readers.io.text import is_inside

if TYPE_CHECKING:
    from proofaudit.readers.stored.control_document import ContractPassage

_CHECK = "interface_control_document"


@dataclass(frozen=True, slots=True)
class Omission:
    contract: Requirement
    line: int | None
    """None if the document does not mention the contract."""
    roles: tuple[str, ...] = ()
    """Those of `caller` and `callee` that it does not name."""


def document_path(project: Project) -> str | None:
    typed = project.options(_CHECK).get("path")
    if typed is None:
        return None
    path = join(typed.strip().replace("\\", "/")) if isinstance(typed, str) else ""
    if not path or not is_inside(project.root, path):
        raise project.config_error(("checks", _CHECK, "path"), "must name a file in the project")
    return path


# Implements: SW-REQ-207
def omissions(project: Project, path: str) -> list[Omission]:
    from proofaudit.readers.stored.control_document import passages_by_id

    contracts = live_contracts(project)
    passages = passages_by_id(project.read_text(path), {contract.id for contract in contracts})
    found = []
    for contract in contracts:
        mentions = passages.get(contract.id, [])
        # Where the document says who is who, a passing mention does not make up for a wrong name.
        labelled = [passage for passage in mentions if passage.roles]
        gaps = [
            Omission(contract, p.line, _unnamed(project, contract, p)) for p in labelled or mentions
        ]
        pick = max if labelled else min
        omission = pick(gaps, key=lambda gap: len(gap.roles), default=Omission(contract, None))
        if omission.roles or omission.line is None:
            found.append(omission)
    return found


def _unnamed(
    project: Project, contract: Requirement, passage: "ContractPassage"
) -> tuple[str, ...]:
    text = fold(" ".join(passage.lines)).replace(fold(contract.id), " ")
    # `GET /user` does not name the component `user`.
    if signature := fold(contract.text("interface", "signature")):
        text = text.replace(signature, " ")
    missing = []
    for role in ("caller", "callee"):
        if party := contract.text("interface", role).strip():
            component = components(project).named(party)
            names = (component.name, *component.aliases) if component else (party,)
            said = fold(passage.roles[role]) if role in passage.roles else text
            if not any(
                _has_word(said.replace("`", ""), fold(name).replace("`", "")) for name in names
            ):
                missing.append(role)
    return tuple(missing)


def _has_word(text: str, word: str) -> bool:
    start = text.find(word) if word else -1
    while start >= 0:
        end = start + len(word)
        before, after = text[max(0, start - 2) : start], text[end : end + 2]
        if not re.search(r"\w-?$", before) and not re.match(r"-?\w", after):
            return True
        start = text.find(word, end)
    return False
