"""Hands out ids that were never used."""

import os
import re
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime

from proofaudit.edits.files.plan import Plan
from proofaudit.edits.yaml.text import dump
from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.requirement import Spec, file_stem
from proofaudit.project.project import Project, fact
from proofaudit.readers.git.repository import GitError, git_refusal
from proofaudit.readers.specs.spec_files import is_requirement_path, stem_of

LAST_IDS = "proof/last-ids.yaml"
"""The last numbered id of each prefix, for files that were deleted before git saw them."""

_FORMAT_VERSION = "1"
_FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_NUMBER_FIELDS = ("seq", "num", "number")
_NUMBER = "\0"
# No 0, O, 1, I or L, which get misread.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_DATE_CODES = {"YYYY": "%Y", "YY": "%y", "MM": "%m", "DD": "%d"}


# Implements: SW-REQ-009
def new_ids(project: Project, plan: Plan, spec: Spec) -> Iterator[str]:
    """One id after another, by `id_format.pattern`."""
    if not spec.prefix:
        raise ProofError(f"the spec {spec.path} has no `prefix` in {project.config.path}")
    pattern, where = project.config.id_pattern or "{prefix}-{seq:3}", ("id_format", "pattern")
    used = {name.casefold() for name in (*ever_used(project), *_last_ids(plan).values())}
    used.update(stem_of(change.path).casefold() for change in plan.changes)
    numbers: dict[str, int] = {}
    misses = 0
    while misses < 1000:
        identifier, width = _fill(project, pattern, spec.prefix)
        if width:
            numbers[identifier] = (numbers.get(identifier) or _highest(identifier, used)) + 1
            identifier = identifier.replace(_NUMBER, str(numbers[identifier]).zfill(width))
        if file_stem(identifier) != identifier:
            raise project.config_error(where, f"gives the unusable id {identifier}")
        misses = misses + 1 if identifier.casefold() in used else 0
        if not misses:
            used.add(identifier.casefold())
            if width:
                _note_last_id(plan, spec.prefix, identifier)
            yield identifier
    raise project.config_error(where, "gives no unused id; add {seq} or {rand:4}")


def _fill(project: Project, pattern: str, prefix: str) -> tuple[str, int]:
    """The pattern with all but its number filled in, and the number's width, or 0."""
    width = 0

    def value(match: re.Match[str]) -> str:
        nonlocal width
        name, option = match[1], match[2] or ""
        size = min(int(option[:3]), 32) if option.isascii() and option.isdigit() else 0
        if name == "prefix":
            return prefix
        if name == "date":
            now = datetime.now(UTC)
            return re.sub(
                "YYYY|YY|MM|DD", lambda m: now.strftime(_DATE_CODES[m[0]]), option or "YYMMDD"
            )
        if name == "rand":
            return "".join(secrets.choice(_ALPHABET) for _ in range(size or 4))
        if name in _NUMBER_FIELDS:
            width = size or 3
            return _NUMBER
        cause = f"has the unknown field {match[0]}; use prefix, date, rand or seq"
        raise project.config_error(("id_format", "pattern"), cause)

    return _FIELD.sub(value, pattern), width


def _highest(template: str, used: set[str]) -> int:
    head, _, tail = template.casefold().partition(_NUMBER)
    shape = re.compile(f"{re.escape(head)}([0-9]{{1,18}}){re.escape(tail)}")
    return max((int(match[1]) for match in map(shape.fullmatch, used) if match), default=0)


@fact
def ever_used(project: Project) -> set[str]:
    used = {*project.requirements, *project.unreadable, *(link.target for link in project.links)}
    for requirement in project.requirements.values():
        used.update((stem_of(requirement.path), *requirement.former_ids))
    if not project.git and (refusal := git_refusal(project.root)):
        raise ProofError(f"cannot tell which ids were once used: {refusal}")
    if project.git:
        # The whole folder, since a spec may have had another path.
        query = ("--all", "--full-history", "--no-renames", "--diff-filter=A", "--name-only", "-z")
        try:
            history = project.git.run("log", *query, "--format=", "--", ".")
        except GitError as error:
            raise ProofError(f"cannot tell which ids were once used: {error}") from None
        paths = os.fsdecode(history + project.git.run("ls-files", "-z")).split("\0")
        used.update(stem_of(path) for path in paths if is_requirement_path(path))
    return used


def _last_ids(plan: Plan) -> dict[str, str]:
    if plan.read(LAST_IDS) is None:
        return {}
    data = plan.yaml(LAST_IDS).data
    if data.get("format_version") != _FORMAT_VERSION or not isinstance(data.get("last"), dict):
        raise InputError(LAST_IDS, 1, "is damaged, or was written by a newer proofaudit")
    return {prefix: str(identifier) for prefix, identifier in data["last"].items()}


def _note_last_id(plan: Plan, prefix: str, identifier: str) -> None:
    if plan.read(LAST_IDS) is None:
        plan.create(LAST_IDS, dump({"format_version": 1, "last": {prefix: identifier}}))
    else:
        plan.yaml(LAST_IDS).set(("last", prefix), identifier)
