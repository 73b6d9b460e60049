"""Which commit a citation was written against, where more than one may be it.

A plan is written first and squashed together with the work, so the commit that brought a citation
in may hold other lines at its numbers than its author saw.
"""

import posixpath
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from proofaudit.citations.prose.history.commits import History
from proofaudit.citations.prose.history.fate import Doubt, Fate
from proofaudit.citations.prose.history.origins import UNCOMMITTED, CitationOrigin, Question
from proofaudit.citations.prose.parsing.cited_files import CitedFile
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.prose.quotes import pieces_in, quoted_pieces
from proofaudit.citations.prose.symbols import Probe, holds, is_in_sight
from proofaudit.citations.result import Drift

_NOT_CODE = ("//", "#", "/*", "*", "@", "<!--")
_SHORT_COMMIT = 9

_Leaning = Literal["own", "other", ""]
_Follow = Callable[[Sequence[Question]], list[Fate]]


class _Rivals(NamedTuple):
    origin: CitationOrigin
    own: Fate
    """As of the commit that wrote the citation."""
    other: Fate
    """As of the commit that the document states, or else of the one before."""
    is_stated: bool


# Implements: SW-REQ-720
def weigh_baselines(
    questions: Sequence[Question],
    mentions: Sequence[Mention],
    fates: list[Fate],
    history: History,
    follow: _Follow,
) -> None:
    """Replaces each fate for which another baseline is right, or may be."""
    found = _find_rivals(questions, fates, history, follow)
    rivals = {index: one for index, one in found.items() if not _agree(one)}
    files = {_file(fate) for one in rivals.values() for fate in (one.own, one.other) if fate.then}
    sources = dict(zip(sorted(files), history.read(sorted(files)), strict=True))
    leanings = {}
    for index, (origin, own, other, _) in rivals.items():
        is_committed = origin.commit != UNCOMMITTED
        then = sources.get(_file(own)) if is_committed else questions[index].source
        leanings[index] = _leaning(mentions[index], then, sources.get(_file(other)))
    shown = {(_writing(rivals[index].origin), leaning) for index, leaning in leanings.items()}
    for index, one in rivals.items():
        origin, leaning = one.origin, leanings[index]
        # `cite fix` leaves the stated commit as it is, so that says nothing of new numbers.
        is_trusted = (
            one.is_stated
            and origin.commit != UNCOMMITTED
            and not origin.renumbered
            and (_writing(origin), "own") not in shown
        )
        if leaning == "other" or (is_trusted and not leaning):
            fates[index] = one.other
        elif not leaning:
            is_plan = one.is_stated or (_writing(origin), "other") in shown
            fates[index] = _in_doubt(one, is_plan)


def _writing(origin: CitationOrigin) -> tuple[str, str | None]:
    return origin.name.document, origin.commit


def _leaning(mention: Mention, own: CitedFile | None, other: CitedFile | None) -> _Leaning:
    """The version that bears out all that the other does, and more. Nearer names count first."""
    if _heads_its_symbol(mention, own):
        return "own"
    beside = mention._replace(clues=mention.names if mention.is_beside else ())
    for asked in (beside, mention):
        for_own, for_other = _evidence(asked, own), _evidence(asked, other)
        if for_own != for_other:
            return "own" if for_own > for_other else "other" if for_other > for_own else ""
    return ""


def _find_rivals(
    questions: Sequence[Question], fates: Sequence[Fate], history: History, follow: _Follow
) -> dict[int, _Rivals]:
    origins = {index: _numbered(question.origin) for index, question in enumerate(questions)}
    origins = {
        index: origin
        for index, origin in origins.items()
        if origin.commit == UNCOMMITTED
        or (origin.commit and fates[index].commit in (origin.commit, ""))
    }

    def as_of(commits: dict[int, str]) -> dict[int, Fate]:
        asked = [
            Question(origins[i]._replace(commit=c), questions[i][1]) for i, c in commits.items()
        ]
        answers = zip(commits, follow(asked), strict=True)
        return {index: fate for index, fate in answers if fate.drift is not Drift.UNKNOWN}

    known = {
        name: history.git.resolve(name) for name in {o.stated for o in origins.values()} - {""}
    }
    stated = as_of({i: commit for i, o in origins.items() if (commit := known.get(o.stated))})
    steps = history.steps({origin.commit for origin in origins.values() if origin.commit})
    parents = {}
    for index, origin in origins.items():
        fate, source = fates[index], questions[index].source
        path = fate.then.path if fate.then else source.path if source else None
        step = steps.get(origin.commit or "")
        # Whoever reworded it since saw it point where it still points.
        is_vouched = origin.reworded and fate.drift is Drift.UNCHANGED
        if step and path in step.changed and index not in stated and not is_vouched:
            parents[index] = step.parent
    earlier = as_of(parents)
    for index in _renumbered_for_their_commit(origins, earlier, history, follow):
        del earlier[index]
    return {
        index: _Rivals(origins[index], fates[index], other, index in stated)
        for index, other in (stated | earlier).items()
    }


def _numbered(origin: CitationOrigin) -> CitationOrigin:
    """The citation that first had these numbers: mending a path keeps them."""
    before = origin.replaced
    lines = origin.start_line, origin.end_line
    return before if before and (before.start_line, before.end_line) == lines else origin


def _renumbered_for_their_commit(
    origins: dict[int, CitationOrigin], earlier: dict[int, Fate], history: History, follow: _Follow
) -> list[int]:
    """New numbers go with the commit that wrote them, unless they are a fix for the one before."""
    renumbered = {i: before for i in earlier if (before := origins[i].renumbered)}
    files = sorted({_file(earlier[index]) for index in renumbered})
    sources = dict(zip(files, history.read(files), strict=True))
    asked = [Question(before, sources[_file(earlier[i])]) for i, before in renumbered.items()]
    return [
        index
        for index, fate in zip(renumbered, follow(asked), strict=True)
        if fate.drift is not Drift.MOVED
        or fate.now != earlier[index].then
        or renumbered[index].name.source != origins[index].name.source
    ]


def _agree(rivals: _Rivals) -> bool:
    _, own, other, is_stated = rivals
    if own.drift is Drift.UNKNOWN or (is_stated and own.drift is not other.drift):
        return False
    if own.now and other.now and own.drift is Drift.UNCHANGED:
        return own.now.start_line == other.now.start_line  # Nothing would be rewritten.
    return own.now == other.now


def _file(fate: Fate) -> tuple[str, str]:
    return fate.commit, fate.then.path if fate.then else ""


def _evidence(mention: Mention, source: CitedFile | None) -> set[tuple[str, str]]:
    """What the cited lines of one version show of the sentence's names and quoted code."""
    start, end = mention.start_line, mention.end_line
    if not source or not source.has(start, start):
        return set()
    lines = source.lines[start - 1 : end]
    code = [line for line in lines if line.strip() and not line.lstrip().startswith(_NOT_CODE)]
    pieces = quoted_pieces("\n".join([mention.quote, *(c for c in mention.clues if " " in c)]))
    found = {("quoted", piece) for piece in pieces_in(pieces, lines)}
    # A file is full of its own name.
    own_name = posixpath.basename(source.path).partition(".")[0]
    for name in mention.clues:
        if " " in name or name == own_name:
            continue
        tests = {
            "near": is_in_sight(Probe(mention._replace(names=[name]), source, start, end)),
            "within": holds("\n".join(code), [name]),
            "first": holds("".join(code[:1]), [name]),
        }
        found |= {(test, name) for test, is_met in tests.items() if is_met}
    return found


def _heads_its_symbol(mention: Mention, source: CitedFile | None) -> bool:
    """One line of the comment on the named symbol is a right citation, whatever else would be."""
    line = mention.start_line
    if not (source and mention.is_beside and line == mention.end_line and source.has(line, line)):
        return False
    is_comment = source.lines[line - 1].startswith(("//", "#"))
    return is_comment and is_in_sight(Probe(mention, source, line, line))


def _in_doubt(rivals: _Rivals, is_plan: bool) -> Fate:
    origin, own, other, is_stated = rivals
    if origin.commit == UNCOMMITTED:
        if other.drift is Drift.UNCHANGED:
            return other
        # A choice would not last: once committed, the new numbers would be read as of that commit.
        reason = (
            f"as of commit {other.commit[:_SHORT_COMMIT]}, which the document states, it means "
            f"{other.now or 'lines that are gone'}. Commit the document, or state the right commit"
        )
        return Fate(Drift.UNKNOWN, doubt=Doubt(reason, (), is_failure=True))
    places = tuple(dict.fromkeys(fate.now for fate in (own, other) if fate.now))
    if own.drift is other.drift is Drift.EDITED:
        return own._replace(doubt=Doubt("", places, is_failure=True))
    commit = (origin.commit or "")[:_SHORT_COMMIT]
    rest = f"as of {other.commit[:_SHORT_COMMIT]}" if is_stated else "before that"
    reason = (
        f"commit {commit} wrote the citation and changed the cited file. "
        f"As of that commit it means {_meaning(own)}, and {rest} {_meaning(other)}"
    )
    # To describe code in the commit that changes it is ordinary, and no reason to fail.
    is_failure = own.drift is not Drift.UNCHANGED or is_plan
    if own.drift is Drift.EDITED:
        return own._replace(doubt=Doubt(reason, places, is_failure))
    return Fate(Drift.UNKNOWN, doubt=Doubt(reason, places, is_failure))


def _meaning(fate: Fate) -> str:
    if not (place := fate.now):
        return "lines that are not there"
    return f"edited lines near {place}" if fate.drift is Drift.EDITED else str(place)
