"""Which citation of a document's older version became which of the newer.

Blaming the citing line would not do: mending a typo beside a stale citation would pass it off as
new. Nor would matching on the citation's text: after a fix, one citation may read as another did.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from proofaudit.citations.prose.parsing.mentions import Mention

UNCLEAR = -1
"""Stands for the older citation where there is one, but no telling which."""

_SAME_CLAIM = 0.5
_MOST_COMPARISONS = 250_000
_KEYWORDS = """
    case class const def else end func function import int let new return self string try type var
"""
_IN_ANY_CODE = frozenset(_KEYWORDS.split())


def claim_words(statement: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", statement))


def gained_words(old: str, new: str) -> set[str]:
    """What a claim says anew. Function words, keywords and other forms of old words say nothing."""
    from proofaudit.citations.text.words import identifiers, terms

    before = claim_words(old)
    gained = claim_words(new) - before
    plain = {word: keys for word in gained - _IN_ANY_CODE if (keys := {t.key for t in terms(word)})}
    known = {term.key for term in terms(" ".join(before))} if plain else set()
    named = gained.intersection(identifiers(new)) if gained else ()
    return {word for word, keys in plain.items() if keys - known}.union(named)


# Implements: SW-REQ-303
def predecessors(old: Sequence[Mention], new: Sequence[Mention]) -> dict[int, int]:
    """The index in `old` for each index in `new` that has one, renumbered or not."""
    pairs: dict[int, int] = {}
    old_claims = _grouped(range(len(old)), lambda i: old[i].statement)
    new_claims = _grouped(range(len(new)), lambda i: new[i].statement)
    same = [(old_claims.pop(s), new_claims.pop(s)) for s in list(new_claims) if s in old_claims]
    for before, after in same + _reworded(old, new, old_claims, new_claims):
        by_source = _grouped(before, lambda i: old[i].source)
        for source, members in _grouped(after, lambda i: new[i].source).items():
            pairs |= _align(old, new, by_source.get(source, []), members)
        # What is left names another file, as after a rename.
        used = {pairs.get(i) for i in after}
        left = [j for j in before if j not in used]
        if len(left) == len(unpaired := [i for i in after if i not in pairs]):
            pairs |= zip(unpaired, left, strict=True)
    # A citation that stays word for word is the same one, however the text around it changed.
    kept = {j for i, j in pairs.items() if j != UNCLEAR and _place(old[j]) == _place(new[i])}
    taken = kept | {j for i, j in pairs.items() if old[j].statement == new[i].statement}
    free = _grouped(
        (j for j in reversed(range(len(old))) if j not in taken), lambda j: _place(old[j])
    )
    for i, mention in enumerate(new):
        if i not in pairs and (candidates := free.get(_place(mention))):
            pairs[i] = candidates.pop()
    return pairs


def _place(mention: Mention) -> tuple[str, int, int]:
    return mention.source, mention.start_line, mention.end_line


def _grouped(indexes: Iterable[int], key: Callable[[int], Hashable]) -> dict[Hashable, list[int]]:
    groups = defaultdict(list)
    for index in indexes:
        groups[key(index)].append(index)
    return groups


def _reworded(
    old: Sequence[Mention],
    new: Sequence[Mention],
    old_claims: dict[Hashable, list[int]],
    new_claims: dict[Hashable, list[int]],
) -> list[tuple[list[int], list[int]]]:
    """Claims that share most of their words, the closest first."""
    if len(old_claims) * len(new_claims) > _MOST_COMPARISONS:
        return []
    before = [(claim_words(old[group[0]].statement), group) for group in old_claims.values()]
    after = [(claim_words(new[group[0]].statement), group) for group in new_claims.values()]
    scored = sorted(
        (-likeness, mine, theirs)
        for words, mine in before
        for others, theirs in after
        if (likeness := len(words & others) / (len(words | others) or 1)) >= _SAME_CLAIM
    )
    matched, used_old, used_new = [], set(), set()
    for _, mine, theirs in scored:
        if mine[0] not in used_old and theirs[0] not in used_new:
            matched.append((mine, theirs))
            used_old.add(mine[0])
            used_new.add(theirs[0])
    return matched


def _align(
    old: Sequence[Mention], new: Sequence[Mention], before: list[int], after: list[int]
) -> dict[int, int]:
    """Pairs up the citations that one claim makes of one file."""
    was, now = [_place(old[i]) for i in before], [_place(new[i]) for i in after]
    if (kept := _subsequence(was, now)) is not None:
        return {after[at]: before[index] for index, at in enumerate(kept)}
    if (kept := _subsequence(now, was)) is not None:
        return {after[index]: before[at] for index, at in enumerate(kept)}
    if len(was) == len(now) and sorted(was) != sorted(now):
        return dict(zip(after, before, strict=True))
    known = set(was)
    return {
        after[index]: before[index] if was[index : index + 1] == [place] else UNCLEAR
        for index, place in enumerate(now)
        if place in known
    }


def _subsequence(part: Sequence[Hashable], whole: Sequence[Hashable]) -> list[int] | None:
    """Where each of `part` stands in `whole`, if they all do, in order."""
    rest = enumerate(whole)
    places = [next((at for at, other in rest if other == item), None) for item in part]
    return None if None in places else [at for at in places if at is not None]
