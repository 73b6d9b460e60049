"""Reads the declarations, the `rules` and the `approvals` of proof.yaml."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from proofaudit.model.config import FLAGS
from proofaudit.model.finding import Severity
from proofaudit.model.location import KeyPath
from proofaudit.model.requirement import Direction, LinkKind
from proofaudit.model.rules.conditions import (
    AllOf,
    AnyOf,
    ApprovalDemand,
    AtLeast,
    Condition,
    Has,
    Is,
    Linked,
    Matches,
    Not,
    Rule,
)
from proofaudit.model.rules.vocabulary import ItemType, Vocabulary
from proofaudit.model.spelling import did_you_mean
from proofaudit.readers.yaml.schema import Problem, dotted

_RULE_KEYS = ("for", "unless", "require", "severity", "description", "fix")
_DEMAND_KEYS = ("for", "approvers", "roles", "not_author")
# Whether each follows links that come in, and whether every other end must fit.
_LINK_WORDS = {
    "links_to": (False, False),
    "linked_from": (True, False),
    "links_only_to": (False, True),
    "linked_only_from": (True, True),
}


class _Mistake(Exception):
    def __init__(self, keys: KeyPath, cause: str) -> None:
        self.problem: Problem = keys, f"`{dotted(keys[1:])}` {cause}"


def read_vocabulary(project: Mapping[str, Any]) -> Vocabulary:
    def section(name: str) -> dict[str, Any]:
        return {key: value or {} for key, value in (project.get(name) or {}).items()}

    return Vocabulary(
        {k: ItemType(FLAGS.get(v.get("coverage"), True)) for k, v in section("item_types").items()},
        {
            LinkKind(k): Direction(v.get("leads") or "across")
            for k, v in section("link_kinds").items()
        },
        {name: tuple(filter(None, values)) for name, values in section("fields").items()},
    )


def read_rules(project: Mapping[str, Any]) -> tuple[Rule, ...]:
    """Of a proof.yaml that has no `rule_problems`."""
    return tuple(_rule(name, entry) for name, entry in (project.get("rules") or {}).items())


def read_approval_demands(project: Mapping[str, Any]) -> tuple[ApprovalDemand, ...]:
    return tuple(_demand(n, entry) for n, entry in enumerate(project.get("approvals") or ()))


def rule_problems(project: Mapping[str, Any]) -> Iterator[Problem]:
    for name in project.get("link_kinds") or ():
        if name in list(LinkKind) or name == "components" or name.endswith("_extra"):
            yield ("project", "link_kinds", name), f"`{name}` has its meaning already"
    types = ["requirement", "contract", *(project.get("item_types") or ())]
    for index, spec in enumerate(project["specs"]):
        if (named := spec.get("item_type")) and named not in types:
            cause = f"{named} is not in `item_types`{did_you_mean(named, types)}"
            yield ("project", "specs", index, "item_type"), cause
    for name, entry in (project.get("rules") or {}).items():
        try:
            _rule(name, entry)
        except _Mistake as mistake:
            yield mistake.problem
    try:
        read_approval_demands(project)
    except _Mistake as mistake:
        yield mistake.problem


def _demand(index: int, entry: Mapping[str, Any]) -> ApprovalDemand:
    keys = ("project", "approvals", index)
    _only(_DEMAND_KEYS, entry, keys)
    return ApprovalDemand(
        _condition(entry["for"], (*keys, "for")) if "for" in entry else AllOf(),
        int(entry.get("approvers") or 1),
        _texts(entry["roles"], (*keys, "roles")) if entry.get("roles") else (),
        FLAGS.get(entry.get("not_author") or "", False),
    )


def _only(known: tuple[str, ...], entry: Mapping[str, Any], keys: KeyPath) -> None:
    for key in entry:
        if key not in known:
            hint = did_you_mean(key, known) or f"; use {', '.join(known)}"
            raise _Mistake((*keys, key), f"is not a known key{hint}")


def _rule(name: str, entry: Mapping[str, Any]) -> Rule:
    keys = ("project", "rules", name)
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise _Mistake(keys, "is the name of a check: use letters, digits, `_` and `-`")
    _only(_RULE_KEYS, entry, keys)
    given = {k: _condition(entry[k], (*keys, k)) for k in _RULE_KEYS[:3] if k in entry}
    return Rule(
        name,
        given.get("for", AllOf()),
        given["require"],
        given.get("unless"),
        Severity.parse(entry.get("severity") or "error"),
        " ".join((entry.get("description") or "").split()),
        " ".join((entry.get("fix") or "").split()),
    )


def _condition(value: Any, keys: KeyPath) -> Condition:
    terms = [x for key, item in _mapping(value, keys) for x in _terms(key, item, (*keys, key))]
    return terms[0] if len(terms) == 1 else AllOf(tuple(terms))


def _terms(key: str, value: Any, keys: KeyPath) -> Iterator[Condition]:
    if key == "has":
        yield from map(Has, _texts(value, keys))
    elif key == "lacks":
        yield from (Not(Has(name)) for name in _texts(value, keys))
    elif key == "not_below_parents":
        yield from (AtLeast(name, None) for name in _texts(value, keys))
    elif key == "not":
        yield Not(_condition(value, keys))
    elif key == "any":
        if not value or not isinstance(value, list):
            raise _Mistake(keys, "must be a list of conditions")
        yield AnyOf(tuple(_condition(item, (*keys, n)) for n, item in enumerate(value)))
    elif key in _LINK_WORDS:
        is_incoming, is_every = _LINK_WORDS[key]
        if isinstance(value, dict) or is_every:
            for kind, other in _mapping(value, keys):
                fits = _condition(other, (*keys, kind)) if other or is_every else AllOf()
                yield Linked(kind, fits, is_incoming, is_every)
        else:
            yield from (Linked(kind, AllOf(), is_incoming) for kind in _texts(value, keys))
    elif isinstance(value, dict):
        yield from (_comparison(key, how, x, (*keys, how)) for how, x in _mapping(value, keys))
    else:
        yield Is(key, _texts(value, keys))


def _comparison(field: str, how: str, value: Any, keys: KeyPath) -> Condition:
    if how not in ("at_least", "matches"):
        hint = did_you_mean(field, [*_LINK_WORDS, "not"])
        raise _Mistake(keys, f"is no comparison: a field takes `at_least` or `matches`{hint}")
    if not value or not isinstance(value, str):
        raise _Mistake(keys, "must be text")
    if how == "at_least":
        return AtLeast(field, value.strip())
    try:
        re.compile(value)
    except (re.error, OverflowError, RecursionError) as error:
        raise _Mistake(keys, f"is no regular expression: {error}") from None
    return Matches(field, value)


def _mapping(value: Any, keys: KeyPath) -> list[tuple[str, Any]]:
    if not value or not isinstance(value, dict):
        raise _Mistake(keys, "must be a mapping that is not empty, such as {type: hazard}")
    return list(value.items())


def _texts(value: Any, keys: KeyPath) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    if not items or not all(isinstance(item, str) and item.strip() for item in items):
        raise _Mistake(keys, "must be a word or a list of words")
    return tuple(item.strip() for item in items)
