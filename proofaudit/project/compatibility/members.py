"""Pairs the members of two shapes, and says what became of the others."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from proofaudit.model.contracts.description import ShapeMember, ValueShape
from proofaudit.project.compatibility.values import Found, described, is_reserved

_ANNOTATIONS = ("deprecated", "presence")
_STABILITIES = ("draft", "alpha", "beta", "stable")
_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_POSITION = re.compile(r"\[\d+\]")


class Pairing(NamedTuple):
    """A member then and now, or a change that leaves nothing to compare below it."""

    old: ShapeMember | None
    new: ShapeMember | None
    rule: str = ""
    what: str = ""


def pair_members(old: ValueShape, new: ValueShape, accepted: bool) -> Iterator[Pairing]:
    other_way = "response" if accepted else "request"
    then = {key: x for key, x in old.members.items() if x.only != other_way}
    now = {key: x for key, x in new.members.items() if x.only != other_way}
    added = {key: member for key, member in now.items() if key not in then}
    renumbered = {x.name: key for key, x in added.items() if x.kind.startswith("numbered")}
    for key, member in then.items():
        if key in now and _have_swapped(member, now[key], old, new):
            yield Pairing(member, now[key], "encoding-changed", f"its place is now {now[key].name}")
        elif key in now:
            yield Pairing(member, now[key])
        elif rest := _rest_of_list(key, new):
            yield Pairing(member, rest)
        elif heir := renumbered.pop(member.name, None):
            what = described("number", key, heir)
            yield Pairing(member, added.pop(heir), "number-changed", what)
        elif heir := next((x for x in member.covered_by if x in now), None):
            added.pop(heir, None)
            yield _rekeyed(member, now[heir], "key-widened")
        elif heir := next((x for x in added if key in added[x].covered_by), None):
            yield _rekeyed(member, added.pop(heir), "key-narrowed")
        else:
            yield _removed(key, member, new)
    for key, member in added.items():
        rest = _rest_of_list(key, old)
        yield Pairing(replace(rest, name=key), member) if rest else _added(key, member, old)


def member_changes(old: ShapeMember, new: ShapeMember) -> Found:
    if old.required != new.required:
        word = "required" if new.required else "optional"
        yield f"now-{word}", f"is now {word}"
    if old.traits == new.traits:
        return
    is_renamed = old.traits.get("name") != new.traits.get("name")
    for trait in sorted({*old.traits, *new.traits}):
        then, now = old.traits.get(trait, ""), new.traits.get(trait, "")
        if then == now or (trait == "JSON name" and is_renamed):
            continue
        # An enum's value may gain an alias.
        if trait in _ANNOTATIONS or (trait == "name" and set(then.split()) < set(now.split())):
            rule = "annotation-changed"
        elif trait in ("sunset", "stability"):
            rule = "annotation-changed" if _is_kept(trait, then, now, new) else "promise-weakened"
        elif trait == "default":
            rule = "default-changed" if then and not old.required else "default-added"
        else:
            rule = "encoding-changed"
        yield rule, described(trait, then, now)


# Implements: SW-REQ-862
def _is_kept(promise: str, then: str, now: str, member: ShapeMember) -> bool:
    """Consumers have at least as long as they were told. What cannot be read promises nothing."""
    if promise == "stability":
        levels = [x.lower() or "stable" for x in (then, now)]
        before, after = (_STABILITIES.index(x) if x in _STABILITIES else -1 for x in levels)
        return after >= before
    if not now:
        return "deprecated" not in member.traits
    first, second = _DAY.match(then), _DAY.match(now)
    return bool(second and (not first or second[0] >= first[0]))


def _have_swapped(then: ShapeMember, now: ShapeMember, old: ValueShape, new: ValueShape) -> bool:
    """A path's parameters may be renamed, but two that keep their names must keep their order."""
    if then.kind != "parameter" or then.name == now.name:
        return False
    before, after = ({x.name for x in side.members.values()} for side in (old, new))
    return then.name in after and now.name in before


def _rest_of_list(key: str, holder: ValueShape) -> ShapeMember | None:
    """A position in a list that has no schema of its own has that of the other items."""
    rest = holder.members.get("items") or holder.members.get("additionalItems")
    return rest if _POSITION.fullmatch(key) else None


def _rekeyed(old: ShapeMember, new: ShapeMember, rule: str) -> Pairing:
    # Whatever a provider answers with, a consumer has to treat it as an error.
    rule = "error-status-removed" if old.kind == "error status" else rule
    return Pairing(old, new, rule, f"{old.kind} changed from {old.name} to {new.name}")


def _removed(key: str, member: ShapeMember, holder: ValueShape) -> Pairing:
    rule, what = f"{member.kind.replace(' ', '-')}-removed", f"{_noun(member)} removed"
    is_closed = "additionalProperties" in holder.constraints
    if member.kind.startswith("numbered") and not member.required:
        names = set(member.traits["name"].split())
        if is_reserved(holder, int(key), int(key)) and names <= set(holder.reserved_names):
            rule, what = rule.replace("removed", "reserved"), f"{what} and reserved"
    elif member.kind == "field" and is_closed and key not in holder.members:
        rule, what = "field-forbidden", f"{what}, and no other fields are allowed"
    elif key == "additionalProperties" and is_closed:
        rule = "constraint-tightened"
    return Pairing(member, None, rule, what)


def _added(key: str, member: ShapeMember, holder: ValueShape) -> Pairing:
    required = "required " if member.required else ""
    rule = f"{required}{member.kind} added".replace(" ", "-")
    what = f"{required}{_noun(member)} added"
    if member.kind.startswith("numbered"):
        if is_reserved(holder, int(key), int(key)) or member.name in holder.reserved_names:
            rule, what = "reservation-used", f"{what} with a reserved number or name"
    elif key == "additionalProperties" and key in holder.constraints:
        rule = "object-opened"
    return Pairing(None, member, rule, what)


def _noun(member: ShapeMember) -> str:
    nouns = {"side": "message", "subschema": "schema"}
    return nouns.get(member.kind) or member.kind.removeprefix("numbered ")
