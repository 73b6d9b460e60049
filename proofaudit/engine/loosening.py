"""What a change loosens: in proof.yaml, in the waivers, and in what is scanned.

Settings are compared as plain data, so a new section needs nothing here. What is added tightens,
and what is removed or replaced loosens, unless a key on the way to it says that it excuses. Where
the direction is unknown, as inside a rule, any change is listed.
"""

import os
import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from proofaudit.api import Project, today, waivers
from proofaudit.engine.discovery import Registry
from proofaudit.engine.runner import is_enabled, severity_of
from proofaudit.model.config import FLAGS
from proofaudit.model.location import Location
from proofaudit.model.result import Loosening
from proofaudit.model.spelling import counted, listing, shorten
from proofaudit.project.code.source_files import source_scope
from proofaudit.readers.yaml.schema import load_schema

_Keys = tuple[str, ...]
_EXCUSES = re.compile(
    r"(exclude|ignore|disable)d?|(allow|accept|exempt)(ed)?|skip|except|external|aliases"
)
_HARMLESS = {"name", "id_format", "prefix", "description", "title", "reason", "fix"}
# In these sections, an entry only says what to read.
_INPUTS = {"specs", "components", "documentation", "verification_scope", "lint", "repositories"}
_INPUT_KEYS = ("path", "paths", "cases")
_PERCENTAGES = {"thresholds", "floor"}
_LEVELS = {"info": 0, "warn": 1, "warning": 1, "error": 2}
_OF_RESULTS = {"check_age": "true"}


# Implements: SW-REQ-623
def loosenings(base: Project, project: Project, registry: Registry) -> Iterator[Loosening]:
    old, new = (_settings(side, registry) for side in (base, project))
    for keys, how in _compare((), old, new):
        place = project.locate(Location(project.config.path, keys=("project", *keys)))
        yield Loosening(f"`{'.'.join(keys)}` {how}", place)
    yield from _waivers(base, project)
    unscanned = set(source_scope(base).paths).difference(source_scope(project).paths)
    if still_here := sorted(path for path in unscanned if os.path.lexists(project.root / path)):
        text = f"the scan no longer takes in {counted(len(still_here), 'file')}"
        yield Loosening(f"{text}: {listing(still_here, most=3)}", Location(project.config.path))


def _settings(project: Project, registry: Registry) -> dict[str, Any]:
    """The sections that we read, with the defaults filled in."""
    config = project.config
    ours = load_schema("config")["properties"]["project"]["properties"]
    data = {key: value for key, value in config.data.items() if key in ours}
    data["checks"] = {"test_results": {**_OF_RESULTS, **_given(project.options("test_results"))}}
    for check in registry.checks.values():
        # The options of a check that is off decide nothing.
        data["checks"][check.id] = {"enabled": "false"}
        if is_enabled(check, config):
            weight = {"enabled": "true", "severity": severity_of(check, config).value}
            data["checks"][check.id] = {**project.options(check.id), **weight}
    # Moving a pin on is an update like any other. Taking it away is not.
    data["repositories"] = {
        name: {**entry, "ref": entry.get("ref") and "pinned"}
        for name, entry in (data.get("repositories") or {}).items()
    }
    levels = {"audit": config.audit_fail_level, "workflow": config.workflow_fail_level}
    for name, level in levels.items():
        data[name] = {**(data.get(name) or {}), "fail_level": level.value}
    return data


def _given(options: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value is not None}


def _compare(keys: _Keys, old: Any, new: Any) -> Iterator[tuple[_Keys, str]]:
    if old == new or not (old or new) or (len(keys) <= 3 and _HARMLESS.intersection(keys[-1:])):
        return
    if not (_is_section(old) and _is_section(new)):
        judge = _of_list if list in (type(old), type(new)) else _of_value
        if how := judge(keys, old, new):
            yield keys, how
    elif keys[1:] and keys[0] != "checks" and not _excuses(keys) and not (old and new):
        # A whole entry, such as a spec or a component.
        if old:
            yield keys, "is removed"
        elif _is_opaque(keys) or (
            False in map(_flag, _by_name(new).values()) and keys[0] not in _INPUTS
        ):
            yield keys, "is added"
    else:
        old, new = _by_name(old), _by_name(new)
        is_switched = (_flag(old.get("enabled")) is False) != (_flag(new.get("enabled")) is False)
        for key in ["enabled"] if is_switched else dict.fromkeys([*old, *new]):
            yield from _compare((*keys, key), old.get(key), new.get(key))


def _is_opaque(keys: _Keys) -> bool:
    """Whether an addition here may point either way: within an entry, such as a rule or a check."""
    names_input = keys[0] in _INPUTS or "test_results" in keys or keys[-1] in _INPUT_KEYS
    return len(keys) > 2 and not names_input


def _is_section(value: Any) -> bool:
    is_records = isinstance(value, list) and all(_name_of(entry) for entry in value)
    return value is None or isinstance(value, dict) or is_records


def _name_of(entry: Any) -> str | None:
    names = (entry.get(key) for key in ("id", "name", "path")) if isinstance(entry, dict) else ()
    return next((name for name in names if isinstance(name, str)), None)


def _by_name(section: Any) -> dict[str, Any]:
    if isinstance(section, list):
        return {str(_name_of(entry)): entry for entry in section}
    return section or {}


def _excuses(keys: _Keys) -> bool:
    return any(_EXCUSES.fullmatch(word) for key in keys for word in key.split("_"))


def _of_list(keys: _Keys, old: Any, new: Any) -> str | None:
    then, now = (
        [*map(_spelled, x if isinstance(x, list) else [x] if x else [])] for x in (old, new)
    )
    added, removed = [x for x in now if x not in then], [x for x in then if x not in now]
    # To include nothing is to include everything.
    if keys[-1] == "include" and not (then and now):
        return f"is narrowed to {listing(now)}" if now else None
    if _excuses(keys) or (_is_opaque(keys) and not removed):
        return f"gains {shorten(listing(added), 200)}" if added else None
    return f"loses {shorten(listing(removed), 200)}" if removed else None


def _spelled(value: Any) -> str:
    """As YAML would have it on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_spelled(x)}" for key, x in value.items()) + "}"
    return f"[{', '.join(map(_spelled, value))}]" if isinstance(value, list) else str(value)


def _of_value(keys: _Keys, old: Any, new: Any) -> str | None:
    if not new:
        is_looser = not (_excuses(keys) or _PERCENTAGES.intersection(keys) or _flag(old) is False)
        return "is removed" if is_looser else None
    then, now = _strictness(keys, old), _strictness(keys, new)
    if then is not None and now is not None:
        is_looser = now < then
    elif not old:
        is_looser = _excuses(keys) or _is_opaque(keys)
    else:
        is_looser = True
    change = f"goes from {shorten(str(old), 80)} to" if old else "is set to"
    return f"{change} {shorten(str(new), 80)}" if is_looser else None


def _strictness(keys: _Keys, value: Any) -> float | None:
    """Higher is stricter, where the value has an order. An unset one has its usual default."""
    word = str(value).strip().lower().removesuffix("%")
    if keys[-1] in ("severity", "fail_level"):
        rank = _LEVELS.get(word, 2)
        return rank if keys[-1] == "severity" else -rank
    if _PERCENTAGES.intersection(keys):
        return 100 if value is None else float(word) if re.fullmatch(r"\d+(\.\d+)?", word) else None
    if len(keys) > 3:
        return None  # A flag this deep is a value to match, and no switch.
    is_on = keys[-1] == "enabled" if value is None else _flag(value)
    return None if is_on is None else float(is_on != _excuses(keys))


def _flag(value: Any) -> bool | None:
    return FLAGS.get(str(value).strip().lower())


def _waivers(base: Project, project: Project) -> Iterator[Loosening]:
    until: dict[tuple[str, str], date] = {}
    for old in waivers(base):
        key = (old.check, old.scope)
        until[key] = max(until.get(key, date.min), old.expires or date.max)
    for waiver in waivers(project):
        key, end = (waiver.check, waiver.scope), waiver.expires or date.max
        if not waiver.has_expired(today()) and end > until.get(key, date.min):
            when = f"until {waiver.expires}" if waiver.expires else "with no end"
            verb = "is waived for longer," if key in until else "is waived"
            text = f"{waiver.check} for {waiver.scope} {verb} {when}: {shorten(waiver.reason, 200)}"
            yield Loosening(text, waiver.location)
