"""Pairs old code with new by name and place, and abstains between several.

Each round groups what is left of both sides by a key, from the surest key to the loosest, and pairs
a group that has one of each. Files and types that share most of their pairs then count as one
place, and the rounds run again.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from proofaudit.project.mirrors.sides import PlacedPiece
from proofaudit.project.mirrors.spelling import CONSTRUCTOR, Spelled, spell, words_of

T = TypeVar("T")
Pairs = dict[PlacedPiece, list[PlacedPiece]]
_Key = Callable[[Spelled], Hashable]
_Test = Callable[[Spelled, Spelled], bool]

_PASSES = 3
_ENOUGH_WORDS = 8
_TELLING_NAME_WORDS = 3
# Shares of words in common.
_ALIKE, _RECAST, _AKIN, _LEAD = 0.6, 0.5, 0.2, 0.2
_LARGEST_GROUP = 6
_MOST_CANDIDATES = 20


class NamePairing:
    # Implements: SW-REQ-770
    def __init__(
        self,
        old: Sequence[PlacedPiece],
        new: Sequence[PlacedPiece],
        declared: Pairs,
        files: Mapping[str, str],
    ) -> None:
        """`declared` are the pairs that people made, and `files` the new file for some old ones."""
        self._old = {x.placed: x for x in spell([x for x in old if not x.is_value])}
        self._old_fields = {x.symbol for x in old if x.is_value}
        self._new = {x.placed: x for x in spell(new)}
        self.pairs: Pairs = {x: list(mirrors) for x, mirrors in declared.items()}
        self.candidates: Pairs = {}
        """For what stays unpaired, the several that it might be."""
        self._taken = {x for mirrors in declared.values() for x in mirrors}
        self._files = _files_of_one_name(self._old.values(), self._new.values()) | dict(files)
        self._old_types = {x.name for x in self._old.values() if x.is_type}
        self._new_types = {x.name for x in self._new.values() if x.is_type}
        self._owners: dict[tuple[str, str], str] = {}
        for _ in range(_PASSES):
            self._learn()
            self._run_rounds()
        self._add_constructors(declared)

    def _run_rounds(self) -> None:
        file, owner, pair = self._file, self._owner, self._round
        pair(lambda x: (file(x), owner(x), x.name))
        pair(lambda x: (x.place[-2:], owner(x), x.name))
        pair(lambda x: x.outer and (x.outer, x.owner, x.name))
        pair(lambda x: (x.place[:-1], owner(x), x.name), self._is_no_accident)
        pair(lambda x: (owner(x), x.name), self._is_no_accident)
        pair(lambda x: x.is_type and x.name, self._is_akin)
        pair(lambda x: (file(x), owner(x), x.loose), self._is_akin)
        pair(lambda x: owner(x) and (owner(x), x.loose), self._is_akin)
        self._properties()
        pair(lambda x: x.name != CONSTRUCTOR and (file(x), x.name), self._may_have_moved)
        pair(lambda x: x.loose not in ("", CONSTRUCTOR) and (file(x), x.loose), self._is_moved_copy)
        pair(lambda x: x.name != CONSTRUCTOR and x.name, self._is_moved_copy)
        # `queue_push` becomes `Queue.push`, and `Queue.Item` becomes `QueueItem`.
        pair(lambda x: x.name != CONSTRUCTOR and x.owner + x.name, self._is_joined)
        pair(lambda x: x.name if x.placed in self._old else x.owner + x.name, self._is_split_off)
        pair(lambda x: _has_telling_name(x) and x.name, self._is_lifted)
        pair(lambda x: not x.owner and x.name, self._is_recast, across_kinds=True)

    def _round(self, key: _Key, fits: _Test | None = None, *, across_kinds: bool = False) -> None:
        def full_key(x: Spelled) -> Hashable:
            return (across_kinds or x.is_type, found) if (found := key(x)) else None

        olds = _grouped((x for x in self._old.values() if x.placed not in self.pairs), full_key)
        news = _grouped((x for x in self._new.values() if x.placed not in self._taken), full_key)
        for shared in [x for x in olds if x and x in news]:
            group = olds[shared]
            # A field or constant stands in only for want of a function, and only in its place.
            others = [x for x in news[shared] if not x.placed.is_value] or [
                x for x in news[shared] if self._is_beside(group[0], x) and x.name == group[0].name
            ]
            for old, new in _matches(group, others):
                if fits is None or fits(old, new):
                    self._pair(old, new)
            for old in group if 2 < len(group) + len(others) <= _MOST_CANDIDATES else ():
                if likely := [x.placed for x in others if fits is None or fits(old, x)]:
                    self.candidates.setdefault(old.placed, likely)

    def _pair(self, old: Spelled, new: Spelled) -> None:
        self.pairs.setdefault(old.placed, []).append(new.placed)
        self._taken.add(new.placed)

    def _properties(self) -> None:
        """`getSize` and `setSize` both become the property `size`."""
        members = _grouped((x for x in self._new.values() if x.owner), lambda x: (x.owner, x.name))
        for old in self._old.values():
            if old.placed in self.pairs or not old.owner or old.is_type:
                continue
            names = [old.name[len(x) :] for x in ("get", "set", "is") if old.name.startswith(x)]
            found = [x for name in names for x in members.get((self._owner(old), name), ())]
            fields = self._old_fields
            found = [
                x for x in found if not (x.is_private or x.is_type or x.placed.symbol in fields)
            ]
            # `size` may be the field behind the property `Size`.
            found = [x for x in found if x.placed.piece.parts[-1][0].isupper()] or found
            if len(found) == 1:
                self._pair(old, found[0])

    def _file(self, x: Spelled) -> str:
        path = x.placed.path
        return self._files.get(path, "") if x.placed in self._old else path

    def _owner(self, x: Spelled) -> str:
        return (
            self._owners.get((x.placed.path, x.owner), x.owner)
            if x.placed in self._old
            else x.owner
        )

    def _is_beside(self, old: Spelled, new: Spelled) -> bool:
        return self._owner(old) == new.owner and bool(
            old.owner or self._file(old) == new.placed.path
        )

    def _is_no_accident(self, old: Spelled, new: Spelled) -> bool:
        """`parse` in another file may be any other `parse`."""
        return bool(old.owner) or self._is_akin(old, new)

    def _is_akin(self, old: Spelled, new: Spelled) -> bool:
        is_slight = min(len(old.vocabulary), len(new.vocabulary)) < _ENOUGH_WORDS
        return is_slight or old.is_type or _likeness(old, new) >= _AKIN

    def _may_have_moved(self, old: Spelled, new: Spelled) -> bool:
        """`Reader.close` is not `Writer.close` if either type has a counterpart of its own."""
        is_settled = (old.placed.path, old.owner) in self._owners or old.owner in self._new_types
        is_claimed = new.owner in self._old_types
        return not (old.owner and new.owner and (is_settled or is_claimed)) and self._is_akin(
            old, new
        )

    def _is_moved_copy(self, old: Spelled, new: Spelled) -> bool:
        is_telling = len(old.vocabulary) >= _ENOUGH_WORDS or self._file(old) == new.placed.path
        return is_telling and self._may_have_moved(old, new) and _likeness(old, new) >= _ALIKE

    def _is_joined(self, old: Spelled, new: Spelled) -> bool:
        return old.owner != new.owner and self._is_akin(old, new)

    def _is_split_off(self, old: Spelled, new: Spelled) -> bool:
        """`Parser.cacheClear` became `Cache.clear`."""
        return bool(new.owner) and self._is_joined(old, new)

    def _is_lifted(self, old: Spelled, new: Spelled) -> bool:
        """A method became a plain or an inner function, or such a function a method."""
        is_method = old.owner in self._old_types, new.owner in self._new_types
        return not all(is_method) and _likeness(old, new) >= _AKIN

    def _is_recast(self, old: Spelled, new: Spelled) -> bool:
        """A function became a class, or a class a function."""
        return old.is_type != new.is_type and _likeness(old, new) >= _RECAST

    def _learn(self) -> None:
        """Where most of a file or a type went, the rest is looked for."""
        files: defaultdict[str, Counter[str]] = defaultdict(Counter)
        owners: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for placed, mirrors in self.pairs.items():
            if (old := self._old.get(placed)) is None:
                continue
            for new in filter(None, map(self._new.get, mirrors)):
                files[placed.path][new.placed.path] += 1 + old.is_type
                if old.is_type and new.is_type:
                    owners[placed.path, old.name][new.name] += 100
                elif old.owner and new.owner:
                    owners[placed.path, old.owner][new.owner] += 1
        self._files = _majorities(files) | self._files
        self._owners = _majorities(owners)
        types = _grouped(
            (x for x in self._new.values() if x.is_type), lambda x: (x.placed.path, x.name)
        )
        for old in self._old.values():
            if old.is_type and old.placed not in self.pairs:
                name = self._owners.get((old.placed.path, old.name))
                found = types.get((self._file(old), name), [])
                if len(found) == 1:
                    self._pair(old, found[0])

    def _add_constructors(self, declared: Pairs) -> None:
        """A function that makes objects becomes a class and its constructor."""
        makers = {(x.placed.path, x.owner): x for x in self._new.values() if x.name == CONSTRUCTOR}
        for old in self._old.values():
            if old.is_type and old.placed.piece.kind != "type" and old.placed not in declared:
                for mirror in list(self.pairs.get(old.placed, ())):
                    maker = makers.get((mirror.path, self._new[mirror].name))
                    if maker and maker.placed not in self._taken:
                        self._pair(old, maker)


def _files_of_one_name(old: Iterable[Spelled], new: Iterable[Spelled]) -> dict[str, str]:
    """By their whole places, then by their folders and names, then by their names."""
    places = [{x.placed.path: x.place for x in side} for side in (old, new)]
    found: dict[str, str] = {}
    for start in (0, -2, -1):
        olds: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        news = olds.copy()
        for groups, side, done in ((olds, places[0], found), (news, places[1], {*found.values()})):
            for path in side.keys() - done:
                groups[side[path][start:]].append(path)
        for place, paths in olds.items():
            # A header and its source have one place.
            if len(news[place]) == 1 and (start == 0 or len(paths) == 1):
                found |= dict.fromkeys(paths, news[place][0])
    return found


def _matches(olds: list[Spelled], news: list[Spelled]) -> list[tuple[Spelled, Spelled]]:
    """Among namesakes, only a file's own are told apart: by their code, or else by privacy."""
    if len(olds) == len(news) == 1:
        return [(olds[0], news[0])]
    # One method in several files of one type, as for several platforms, is one thing.
    if len(olds) == 1 and len({(x.place, x.placed.symbol) for x in news}) == 1 and news[0].owner:
        return [(olds[0], new) for new in news]
    # Copies of one helper in several files became one.
    is_copied = len({(x.placed.symbol, x.placed.piece.digest) for x in olds}) == 1
    if is_copied and len(news) == 1 and _likeness(olds[0], news[0]) >= _AKIN:
        return [(old, news[0]) for old in olds]
    homes = [{x.placed.path for x in side} for side in (olds, news)]
    if max(map(len, homes)) > 1 or not news or len(olds) + len(news) > _LARGEST_GROUP:
        return []
    scores = {(old, new): _likeness(old, new) for old in olds for new in news}
    found = [
        (old, new)
        for (old, new), score in scores.items()
        if score >= _ALIKE and len(old.vocabulary) >= _ENOUGH_WORDS
        if all(score - x >= _LEAD for (a, b), x in scores.items() if (a is old) != (b is new))
    ]
    if not found and len(olds) == len(news) == 2:
        sides = [sorted(side, key=lambda x: x.is_private) for side in (olds, news)]
        if all(b.is_private and not a.is_private and a.owner == b.owner for a, b in sides):
            return list(zip(*sides, strict=True))
    return found


def _has_telling_name(x: Spelled) -> bool:
    name = x.placed.symbol.rpartition(".")[2]
    return x.name != CONSTRUCTOR and len(words_of(name)) >= _TELLING_NAME_WORDS


def _likeness(old: Spelled, new: Spelled) -> float:
    """How much of the words in their code they share."""
    first, second = old.vocabulary, new.vocabulary
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _majorities(votes: Mapping[T, Counter[str]]) -> dict[T, str]:
    return {
        key: winner
        for key, counts in votes.items()
        for winner, count in counts.most_common(1)
        if count >= 2 and 2 * count > counts.total()
    }


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)
