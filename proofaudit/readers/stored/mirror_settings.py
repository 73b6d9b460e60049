"""Reads `project.mirrors` of proof.yaml."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from proofaudit.model.mirror import CaseFiles, Mirror
from proofaudit.model.spelling import did_you_mean, fold, normal_path
from proofaudit.readers.yaml.schema import Problem, dotted

_KEYS = ("old", "new", "cases", "description")
_CASE_KEYS = ("old", "new", "ignore_paths", "ignore_patterns", "tolerance", "relative_tolerance")


def read_mirrors(project: dict[str, Any]) -> tuple[Mirror, ...]:
    return tuple(
        Mirror(name, entry["old"].strip(), entry["new"].strip(), _case_files(entry.get("cases")))
        for name, entry in (project.get("mirrors") or {}).items()
    )


def mirror_problems(project: dict[str, Any]) -> Iterator[Problem]:
    """What the schema cannot tell."""
    entries = project.get("components") or {}
    components = {
        fold(spelling): name
        for name, entry in entries.items()
        for spelling in (name, *filter(None, (entry or {}).get("aliases") or ()))
    }
    for name, entry in (project.get("mirrors") or {}).items():
        here, cases = ("project", "mirrors", name), entry.get("cases") or {}
        if not re.fullmatch(r"\w[\w.-]{0,99}", name):
            yield here, f"a mirror's name has letters, digits, `_`, `-` and `.`, unlike `{name}`"
        for keys, given, known in ((here, entry, _KEYS), ((*here, "cases"), cases, _CASE_KEYS)):
            for key in (key for key in given if key not in known):
                hint = did_you_mean(key, known) or f"; the keys are {', '.join(known)}"
                yield (*keys, key), f"`{dotted((*keys, key))}` is not a known key{hint}"
        for side in ("old", "new"):
            typed = entry[side].strip()
            if fold(typed) not in components and not project.get("repositories"):
                yield (*here, side), f"{typed} is not a component{did_you_mean(typed, entries)}"
        if len({components.get(fold(entry[x]), entry[x]) for x in ("old", "new")}) == 1:
            yield here, f"the two sides of {name} are the same component"
        if cases:
            yield from _case_problems((*here, "cases"), cases)


def _case_problems(here: tuple[str, ...], cases: dict[str, Any]) -> Iterator[Problem]:
    if normal_path(cases["old"]) == normal_path(cases["new"]):
        yield here, "the two sides have the same file of cases, which would always agree"
    for index, path in enumerate(cases.get("ignore_paths") or ()):
        if set(_steps(path)) <= {"*", "**"}:
            yield (*here, "ignore_paths", index), f"the path `{path}` leaves out the whole output"
    for index, pattern in enumerate(cases.get("ignore_patterns") or ()):
        try:
            if re.fullmatch(pattern, ""):
                yield (*here, "ignore_patterns", index), f"`{pattern}` matches even empty text"
        except (re.error, OverflowError, RecursionError) as error:
            yield (*here, "ignore_patterns", index), f"`{pattern}` is not a pattern: {error}"


def _case_files(cases: dict[str, Any] | None) -> CaseFiles | None:
    if not cases:
        return None
    return CaseFiles(
        normal_path(cases["old"]),
        normal_path(cases["new"]),
        tuple(map(_steps, cases.get("ignore_paths") or ())),
        tuple(cases.get("ignore_patterns") or ()),
        Decimal(cases.get("tolerance") or 0),
        Decimal(cases.get("relative_tolerance") or 0),
    )


def _steps(path: str) -> tuple[str, ...]:
    """Of `items.*.id`, `$.items[*].id` or `/items/*/id`."""
    if path.startswith("/"):
        return tuple(x.replace("~1", "/").replace("~0", "~") for x in path.split("/") if x)
    return tuple(re.findall(r"[^.\[\]]+", re.sub(r"^\$(?!\w)", "", path).replace("..", ".**.")))
