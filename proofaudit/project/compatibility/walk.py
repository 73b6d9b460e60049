"""One walk over two descriptions, with a direction: a request may widen, a response may narrow.

Pairs of shapes form a graph. Each pair is compared once, however many operations reach it, and an
operation's changes are those of the pairs that it reaches.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise, permutations
from typing import NamedTuple

from msgspec import Struct

from proofaudit.model.contracts.api_change import ApiChange, Compatibility
from proofaudit.model.contracts.description import ShapeMember, ValueShape
from proofaudit.model.location import Location
from proofaudit.model.spelling import one_line
from proofaudit.project.compatibility.alternatives import Sketches, pair_alternatives
from proofaudit.project.compatibility.members import member_changes, pair_members
from proofaudit.project.compatibility.rules import RULES
from proofaudit.project.compatibility.values import (
    document_rule,
    is_anything,
    type_name,
    type_rule,
    value_changes,
)

_MAX_NESTED_TRIALS = 30
_MAX_CROSSED = 50
_SENT_AS_TEXT = ("parameter", "header")
# A wildcard often stands for JSON.
_TYPED_MEDIA = re.compile(r"(?i)json|yaml|cbor|msgpack|\*")


class _Pair(NamedTuple):
    old: int
    new: int
    accepted: bool = True
    """The provider accepts these values; otherwise it returns them."""
    is_text: bool = False
    is_alternative: bool = False
    """Whether null is allowed was compared for the whole choice."""
    is_document: bool = False
    """It is a whole body in a format such as XML, where `string` stands for any text."""


class _Step(Struct, eq=False):
    """What one pair of shapes shows by itself. Each entry has its way from there."""

    accepted: bool
    changes: list[ApiChange] = []
    below: list[tuple[str, Location | None, _Pair]] = []
    toward_changes: dict["_Step", tuple[str, Location | None]] = {}
    """Those of `below` that have changes, or lead to some."""


def change(
    rule: str, where: str, what: str, at: Location | None, accepted: bool = True
) -> ApiChange:
    effect = RULES[rule]
    verdict, converse = effect if accepted else effect[::-1]
    return ApiChange(rule, verdict, converse, where, what, at)


# Implements: SW-REQ-681
class ShapeWalk:
    def __init__(self, old: Sequence[ValueShape], new: Sequence[ValueShape]) -> None:
        self._old, self._new = Sketches(old), Sketches(new)
        self._steps: dict[_Pair, _Step] = {}
        self._explored: set[_Pair] = set()
        self._trials = 0

    def changes(self, old: int, new: int) -> list[ApiChange]:
        """Each once, by the shortest way to it."""
        self._explore(_Pair(old, new))
        top = self._steps[_Pair(old, new)]
        above, reached = {top: top}, [top]
        for step in reached:  # It grows on the way.
            for inner in step.toward_changes:
                if inner not in above:
                    above[inner] = step
                    reached.append(inner)
        found: dict[object, ApiChange] = {}
        for step in [step for step in reached if step.changes]:
            way, place = _way_to(step, above)
            for x in step.changes:
                where, at = one_line(way + x.where).replace(" .", " "), x.at or place
                # Alternatives repeat what they have in common.
                key = (x.rule, x.where, x.what, (at, at.keys) if at else where, step.accepted)
                found.setdefault(key, replace(x, where=where, at=at))
        return sorted(found.values(), key=lambda x: x.where)

    def _explore(self, top: _Pair) -> None:
        """Compares the pairs that are new below `top`, and marks the ways to their changes."""
        waiting = [top]
        leading_to: defaultdict[_Pair, list[tuple[_Pair, str, Location | None]]] = defaultdict(list)
        while waiting:
            if (pair := waiting.pop()) not in self._explored:
                self._explored.add(pair)
                for label, at, inner in self._step(pair).below:
                    leading_to[inner].append((pair, label, at))
                    waiting.append(inner)
        steps = self._steps
        changed = deque(x for x in leading_to if steps[x].changes or steps[x].toward_changes)
        while changed:
            inner = changed.popleft()
            for pair, label, at in leading_to.pop(inner, ()):
                steps[pair].toward_changes.setdefault(steps[inner], (label, at))
                changed.append(pair)

    def _reaches(self, top: _Pair, counts: Callable[[ApiChange], bool]) -> bool:
        """A trial. Where it is too deep to tell, the answer is yes."""
        if self._trials >= _MAX_NESTED_TRIALS:
            return True
        self._trials += 1
        seen, waiting, found = {top}, deque([top]), False
        while waiting and not found:
            step = self._step(waiting.popleft())
            found = any(map(counts, step.changes))
            fresh = [inner for _, _, inner in step.below if inner not in seen]
            seen.update(fresh)
            waiting += fresh
        self._trials -= 1
        return found

    def _step(self, pair: _Pair) -> _Step:
        if pair not in self._steps:
            # Stored first, so that a trial that comes back to this pair ends here.
            step = self._steps[pair] = _Step(pair.accepted)
            self._compare(pair, step)
        return self._steps[pair]

    def _compare(self, pair: _Pair, step: _Step) -> None:
        old, new = self._old.shapes[pair.old], self._new.shapes[pair.new]

        def note(rule: str, what: str) -> None:
            step.changes.append(change(rule, "", what, new.at, pair.accepted))

        if old.unread or new.unread:
            if (old.unread, old.type, old.constraints) != (new.unread, new.type, new.constraints):
                note("not-compared", f"cannot be compared: {new.unread or old.unread}")
            return
        is_open = is_anything(old) or is_anything(new)
        if old.nullable != new.nullable and not (pair.is_alternative or is_open):
            if new.nullable:
                note("now-nullable", "can now be null")
            else:
                note("no-longer-nullable", "can no longer be null")
        if pair.is_text and new.type == "array" and self._is_single(old):
            self._compare_with_list(pair, step)
            return
        if old.alternatives or new.alternatives:
            self._compare_alternatives(pair, step)
            return
        if pair.is_document and (rule := document_rule(old, new)):
            note(rule, f"type changed from {type_name(old)} to {type_name(new)}")
            return
        if rule := type_rule(old, new, pair.is_text):
            note(rule, f"type changed from {type_name(old)} to {type_name(new)}")
            if rule == "type-changed" or is_open or "nothing" in (old.type, new.type):
                return
        for rule, what in value_changes(old, new):
            note(rule, what)
        if old.members or new.members:
            self._compare_members(pair, step)

    @cached_property
    def _within_old(self) -> "ShapeWalk":
        return ShapeWalk(self._old.shapes, self._old.shapes)

    def _was_ambiguous(self, choice: _Pair, one: int) -> bool:
        """Its values fitted two alternatives before, so one more changes nothing for them."""
        then = self._old.shapes[choice.old]
        others = (_Pair(one, x, True, choice.is_text, True) for x in then.alternatives if x != one)
        return then.exclusive and not all(self._within_old._reaches(x, _may_break) for x in others)

    def _is_single(self, shape: ValueShape) -> bool:
        cases = [self._old.shapes[x] for x in shape.alternatives] or [shape]
        return all(case.type not in ("array", "object", "") for case in cases)

    def _compare_with_list(self, pair: _Pair, step: _Step) -> None:
        """In a URL or a header, one value is written like a list of one."""
        new = self._new.shapes[pair.new]
        step.changes.append(change("type-widened", "", "is now a list", new.at, pair.accepted))
        for rule, what in value_changes(ValueShape("array"), new):
            step.changes.append(change(rule, "", what, new.at, pair.accepted))
        if items := new.members.get("items"):
            step.below.append(("[]", items.at, pair._replace(new=items.shape, is_alternative=True)))

    def _compare_members(self, pair: _Pair, step: _Step) -> None:
        old, new = self._old.shapes[pair.old], self._new.shapes[pair.new]
        for then, now, rule, what in pair_members(old, new, pair.accepted):
            member = then or now
            assert member is not None
            accepted = pair.accepted != member.reverses
            found = [(rule, what)] if rule else []
            if then and now:
                found += member_changes(then, now)
                is_json = now.traits.get("style") == "content"
                is_text = pair.is_text or (member.kind in _SENT_AS_TEXT and not is_json)
                is_document = member.kind == "media type" and not _TYPED_MEDIA.search(
                    then.name + now.name
                )
                inner = _Pair(then.shape, now.shape, accepted, is_text, is_document=is_document)
                if member.kind != "condition":
                    step.below.append((_label(member, new), now.at, inner))
                elif self._reaches(inner, lambda _: True):
                    found.append(("condition-changed", "condition changed"))
            at = now.at if now else new.at
            step.changes += (change(x, _label(member, new), y, at, accepted) for x, y in found)

    def _compare_alternatives(self, pair: _Pair, step: _Step) -> None:
        old = self._old.shapes[pair.old].alternatives or (pair.old,)
        new = self._new.shapes[pair.new].alternatives or (pair.new,)

        def inner(given: int, taken: int) -> _Pair:
            then, now = (given, taken) if pair.accepted else (taken, given)
            return _Pair(then, now, pair.accepted, pair.is_text, is_alternative=True)

        def fits(given: int, taken: int) -> bool:
            return not self._reaches(inner(given, taken), _may_break)

        if pair.accepted:
            matched = pair_alternatives(old, new, self._old, self._new, fits)
        else:
            matched = pair_alternatives(new, old, self._new, self._old, fits)
        pairs = [inner(*entry) for entry in matched.items()]
        step.below += ((_bracketed(self._old.shapes[x.old].name), None, x) for x in pairs)
        at = self._new.shapes[pair.new].at
        for what in self._overlaps(pair, pairs, fits):
            step.changes.append(change("alternatives-overlap", "", what, at, pair.accepted))
        for verb, shapes in (
            ("removed", _unpaired(self._old, old, {x.old for x in pairs})),
            ("added", _unpaired(self._new, new, {x.new for x in pairs})),
        ):
            for shape in shapes:
                what = f"alternative {_alternative_name(shape)} {verb}"
                step.changes.append(change(f"alternative-{verb}", "", what, at, pair.accepted))

    def _overlaps(
        self, choice: _Pair, pairs: list[_Pair], fits: Callable[[int, int], bool]
    ) -> Iterator[str]:
        """Where the values of two alternatives cannot be told apart, their names may matter."""
        now = self._new.shapes[choice.new]
        for first, second in pairwise(sorted(pairs, key=lambda x: x.new)):
            names = [self._old.shapes[x.old].name for x in (first, second)]
            if first.new == second.new and all(names) and names[0] != names[1]:
                yield f"alternatives {names[0]} and {names[1]} are now one"
        if now.exclusive and choice.accepted:
            for added in sorted(set(now.alternatives) - {x.new for x in pairs}):
                if any(
                    fits(x.old, added) and not self._was_ambiguous(choice, x.old) for x in pairs
                ):
                    name = _alternative_name(self._new.shapes[added])
                    yield f"old values also fit the new alternative {name}, and oneOf allows one"
            then = self._old.shapes[choice.old]
            if not then.exclusive and len(pairs) <= _MAX_CROSSED:
                for one, other in permutations(pairs, 2):
                    if one.new != other.new and fits(one.old, other.new):
                        name = _alternative_name(self._old.shapes[one.old])
                        yield f"values of {name} fit two alternatives, and oneOf now allows one"
                        break


def _way_to(step: _Step, above: dict[_Step, _Step]) -> tuple[str, Location | None]:
    """In words, and the last place on it."""
    way, place = "", None
    while above[step] is not step:
        label, at = above[step].toward_changes[step]
        way, place, step = label + way, place or at, above[step]
    return way, place


def _may_break(found: ApiChange) -> bool:
    return found.verdict is not Compatibility.COMPATIBLE


def _unpaired(side: Sketches, indexes: Sequence[int], paired: set[int]) -> Iterator[ValueShape]:
    return (side.shapes[index] for index in indexes if index not in paired)


def _alternative_name(shape: ValueShape) -> str:
    if shape.type == "group":
        return shape.name or "with nothing required"
    return f"{shape.name} ({type_name(shape)})" if shape.name else type_name(shape)


def _bracketed(name: str) -> str:
    return f"<{name}>" if name else ""


def _label(member: ShapeMember, holder: ValueShape) -> str:
    if member.name[:1] in ("[", "=") and member.kind in ("subschema", "listed value"):
        return member.name
    return f" {member.name} " if holder.type == "group" else f".{member.name}"
