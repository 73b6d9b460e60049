"""Reads one requirement file."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from proofaudit.model.errors import InputError
from proofaudit.model.location import KeyPath
from proofaudit.model.requirement import Link, LinkKind, Requirement, Spec
from proofaudit.readers.io.text import MIB, decode
from proofaudit.readers.yaml.events import line_at
from proofaudit.readers.yaml.near_misses import Keys, near_misses
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.schema import load_schema, problems, tidy
from proofaudit.readers.yaml.values import parse_yaml

MAX_REQUIREMENT_BYTES = 1 * MIB

_TRACES = "satisfies implemented_by_extra verified_by_extra documented_by_extra"
_KEYS = Keys(
    "id status description parent traces interface stakeholder lifecycle req_type audit_ignore",
    misplaced={
        "under `interface:`": "caller callee signature",
        "under `traces:`": _TRACES,
        "under `stakeholder:`": "acceptance_criteria",
        "under `lifecycle:`": "superseded_by",
    },
    below={
        "interface": Keys("caller callee signature"),
        "traces": Keys(f"{_TRACES} components", misplaced={"at the top level": "parent interface"}),
        "stakeholder": Keys(
            "acceptance_criteria", below={"acceptance_criteria": Keys("derived_reqs")}
        ),
        "lifecycle": Keys("superseded_by", misplaced={"at the top level": "interface"}),
    },
)
_ID_KEY = re.compile(r"^id *:", re.MULTILINE)


class ParsedRequirement(NamedTuple):
    data: dict[str, Any] | None
    """The file's keys; None if it is unreadable."""
    line: int
    """Of its id."""
    faults: list[tuple[int, str]]
    """Each with its line."""


def parse_requirement(path: str, content: bytes) -> ParsedRequirement:
    try:
        text = decode(content, path).text
        parsed = parse_yaml(text, path)
    except InputError as error:
        return ParsedRequirement(None, 1, [(error.line or 1, error.cause)])
    data = tidy(parsed.value, load_schema("requirement"))
    if isinstance(data, dict) and isinstance(data.get("id"), str):
        data["id"] = data["id"].strip()
    faults = [(fault.line or 1, fault.cause) for fault in parsed.faults]
    found = [*problems(data, "requirement"), *near_misses(data, _KEYS)]
    id_key = _ID_KEY.search(text)
    line = line_at(text, id_key.start()) if id_key else 1
    if found or not id_key:
        positions = Positions(text, path)
        line = positions.line_of(("id",))
        faults += [(positions.line_of(keys), cause) for keys, cause in found]
    return ParsedRequirement(data if isinstance(data, dict) else None, line, sorted(faults))


def build_requirement(
    data: dict[str, Any], path: str, line: int, spec: Spec, content: bytes
) -> Requirement:
    identifier, status = data["id"], data.get("status")
    links = []
    for kind, keys, target in _named_ids(data):
        if isinstance(target, str) and (named := target.strip()):
            links.append(Link(identifier, named, kind, path, keys))
    status = status if isinstance(status, str) else ""
    return Requirement(identifier, path, line, spec, status, tuple(links), data, content)


def _named_ids(data: dict[str, Any]) -> Iterator[tuple[LinkKind, KeyPath, Any]]:
    if "parent" in data:
        yield LinkKind.PARENT, ("parent",), data["parent"]
    for index, target in enumerate(_get(data.get("traces"), "satisfies") or ()):
        yield LinkKind.SATISFIES, ("traces", "satisfies", index), target
    if need := data.get("stakeholder"):
        for number, criterion in enumerate(_get(need, "acceptance_criteria") or ()):
            for index, target in enumerate(_get(criterion, "derived_reqs") or ()):
                keys = ("stakeholder", "acceptance_criteria", number, "derived_reqs", index)
                yield LinkKind.DERIVES, keys, target
    if lifecycle := data.get("lifecycle"):
        for key in ("superseded_by", "retired_by", "deprecated_by"):
            yield LinkKind.REPLACED_BY, ("lifecycle", key), _get(lifecycle, key)


def _get(mapping: Any, key: str) -> Any:
    return mapping.get(key) if isinstance(mapping, dict) else None
