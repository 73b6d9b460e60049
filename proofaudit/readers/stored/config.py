"""Finds and reads proof.yaml."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from proofaudit.model.config import (
    CONFIG_NAMES,
    FLAGS,
    CheckSettings,
    Component,
    Config,
    NamedRepository,
)
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.finding import Severity
from proofaudit.model.requirement import OWN_FORMAT, Spec
from proofaudit.model.spelling import did_you_mean, normal_path
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import MIB, decode, read_bytes
from proofaudit.readers.specs.spec_format import format_names
from proofaudit.readers.stored.mirror_settings import mirror_problems, read_mirrors
from proofaudit.readers.stored.repository_settings import repository_problems
from proofaudit.readers.stored.rules import read_vocabulary, rule_problems
from proofaudit.readers.yaml.near_misses import Keys, near_misses
from proofaudit.readers.yaml.positions import Positions
from proofaudit.readers.yaml.schema import Problem, load_schema, problems, tidy
from proofaudit.readers.yaml.values import parse_yaml

MAX_CONFIG_BYTES = 1 * MIB

_SECTIONS = "specs checks audit workflow components documentation verification_scope plugins"
_SECTIONS += " mirrors repositories"
_COMPONENTS = Keys("", below={"*": Keys("paths aliases provides external")})
_KEYS = Keys(
    "project",
    misplaced={
        "under `project:`": f"{_SECTIONS} patterns lint id_format rules item_types link_kinds"
    },
    below={
        "project": Keys(
            f"{_SECTIONS} patterns id_format rules item_types link_kinds",
            misplaced={"under `audit:`": "fail_level"},
            below={
                "specs": Keys(
                    "path prefix parent_spec item_type format exclude sources",
                    misplaced={"in `parent_spec`": "parent"},
                ),
                "checks": Keys("disabled", below={"*": Keys("enabled severity report_path")}),
                "audit": Keys("fail_level base"),
                "workflow": Keys("fail_level"),
                "item_types": Keys("", below={"*": Keys("coverage")}),
                "link_kinds": Keys(
                    "", below={"*": Keys("leads", misplaced={"in `leads: up`": "upward up"})}
                ),
                "id_format": Keys("pattern"),
                "documentation": Keys("sources"),
                "components": _COMPONENTS,
                "repositories": Keys("", below={"*": Keys("", below={"components": _COMPONENTS})}),
            },
        )
    },
)


def config_name(folder: Path) -> str | None:
    return next((name for name in CONFIG_NAMES if os.path.lexists(folder / name)), None)


def find_root(start: Path | str) -> Path | None:
    """The nearest folder at or above `start` that holds a proof.yaml."""
    try:
        folder = Path(os.path.realpath(start))
    except OSError as error:
        raise ProofError(f"the current folder cannot be read: {error.strerror}") from None
    if folder.name in CONFIG_NAMES and folder.is_file():
        return folder.parent
    if not os.path.isdir(folder):
        raise ProofError(f"{start} is not a folder")
    return next((f for f in (folder, *folder.parents) if config_name(f)), None)


def read_config(root: Path, cache: Cache) -> Config:
    name = config_name(root) or CONFIG_NAMES[0]
    [parsed] = cache.map(parse_config, [(name, read_bytes(root, name, MAX_CONFIG_BYTES))])
    if parsed.faults:
        raise ProofError("\n".join(str(InputError(name, *fault)) for fault in parsed.faults))
    data = parsed.project
    section = {key: value for key, value in data.items() if isinstance(value, dict)}
    audit, scope = section.get("audit", {}), section.get("verification_scope", {})
    sources = section.get("documentation", {}).get("sources") or []
    return Config(
        path=name,
        name=data.get("name") or root.name,
        specs=tuple(map(_spec, data["specs"])),
        checks=_checks(section.get("checks", {})),
        components=_components(data),
        audit_fail_level=Severity.parse(audit.get("fail_level") or "error"),
        workflow_fail_level=Severity.parse(
            section.get("workflow", {}).get("fail_level") or "error"
        ),
        audit_base=audit.get("base"),
        id_pattern=section.get("id_format", {}).get("pattern"),
        include=_texts(scope.get("include")),
        exclude=_texts(section.get("lint", {}).get("exclude")) + _texts(scope.get("exclude")),
        documentation_sources=_texts([s if isinstance(s, str) else s.get("path") for s in sources]),
        plugins=_texts(data.get("plugins")),
        data=data,
        vocabulary=read_vocabulary(data),
        mirrors=read_mirrors(data),
        repositories=tuple(_repository(*x) for x in section.get("repositories", {}).items()),
    )


class ParsedConfig(NamedTuple):
    project: dict[str, Any]
    """Everything under `project:`; empty if there are faults."""
    faults: list[tuple[int | None, str]]


def parse_config(path: str, content: bytes) -> ParsedConfig:
    try:
        text = decode(content, path).text
        parsed = parse_yaml(text, path)
    except InputError as error:
        return ParsedConfig({}, [(error.line, error.cause)])
    data = tidy(parsed.value, load_schema("config"))
    found = problems(data, "config") or [
        *_spec_problems(data["project"]["specs"]),
        *rule_problems(data["project"]),
        *mirror_problems(data["project"]),
        *repository_problems(data["project"]),
    ]
    found += near_misses(data, _KEYS)
    faults = [(fault.line or 1, fault.cause) for fault in parsed.faults]
    if found:
        positions = Positions(text, path)
        faults += [(positions.line_of(keys), cause) for keys, cause in found]
    return ParsedConfig({} if faults else data["project"], [*sorted(faults)])


def _spec_problems(entries: list[dict[str, Any]]) -> Iterator[Problem]:
    specs = list(map(_spec, entries))
    paths = [spec.path for spec in specs]
    parents = {spec.path: spec.parent_spec for spec in specs}
    for index, spec in enumerate(specs):
        here = ("project", "specs", index)
        if spec.path.split("/")[0] in ("..", "") or spec.path[1:2] == ":" or "\0" in spec.path:
            yield (*here, "path"), f"the spec path {spec.path} must lie inside the project"
        if spec.format not in format_names():
            hint = did_you_mean(spec.format, format_names())
            yield (*here, "format"), f"`format` must be one of {', '.join(format_names())}{hint}"
        if (spec.sources or "").split("/")[0] == ".." or (spec.sources or "").startswith("/"):
            yield (*here, "sources"), f"the folder {spec.sources} must lie inside the project"
        if [(x.path, x.format) for x in specs].index((spec.path, spec.format)) != index:
            yield (*here, "path"), f"the spec path {spec.path} is listed twice"
        if spec.parent_spec and spec.parent_spec not in parents:
            hint = did_you_mean(spec.parent_spec, paths)
            yield (*here, "parent_spec"), f"{spec.parent_spec} is not the path of a spec{hint}"
        above, seen = spec.parent_spec, set()
        while above and above not in seen:
            seen.add(above)
            above = parents.get(above)
        if spec.path in seen:
            yield (*here, "parent_spec"), f"{spec.path} is its own parent spec"


def _spec(entry: dict[str, Any]) -> Spec:
    form = (entry.get("format") or OWN_FORMAT).strip().lower()
    kind = entry.get("type") or ("" if form == OWN_FORMAT else form)
    return Spec(
        path=normal_path(entry["path"]),
        prefix=entry.get("prefix") or "",
        type={"subsystem": "software", "integration": "interface"}.get(kind, kind),
        parent_spec=normal_path(entry["parent_spec"]) if entry.get("parent_spec") else None,
        format=form,
        item_type=entry.get("item_type") or "",
        exclude=_texts(entry.get("exclude")),
        sources=normal_path(entry["sources"]) if entry.get("sources") else None,
    )


def _checks(section: dict[str, Any]) -> dict[str, CheckSettings]:
    disabled = _texts(section.get("disabled"))
    entries = dict.fromkeys(disabled) | {k: v for k, v in section.items() if k != "disabled"}
    settings = {}
    for check_id, entry in entries.items():
        options = entry or {}
        settings[check_id] = CheckSettings(
            enabled=False if check_id in disabled else FLAGS.get(options.get("enabled") or ""),
            severity=Severity.parse(options["severity"]) if options.get("severity") else None,
            options=options,
        )
    return settings


def _repository(name: str, entry: dict[str, Any]) -> NamedRepository:
    ref = (entry.get("ref") or "").strip() or None
    return NamedRepository(name, normal_path(entry["path"]), ref, _components(entry))


def _components(holder: dict[str, Any]) -> tuple[Component, ...]:
    return tuple(_component(k, v or {}) for k, v in (holder.get("components") or {}).items())


def _component(name: str, entry: dict[str, Any]) -> Component:
    return Component(
        name=name,
        paths=tuple(map(normal_path, _texts(entry.get("paths")))),
        aliases=_texts(entry.get("aliases")),
        provides=tuple(map(normal_path, _texts(entry.get("provides")))),
        external=FLAGS.get(entry.get("external") or "", False),
    )


def _texts(items: list[str | None] | None) -> tuple[str, ...]:
    return tuple(item.strip() for item in items or () if item and item.strip())
