"""The last pass over every text: ids become links, long words may break, and no character is lost.

A character that no font has is written as its code point, and reported.
"""

import functools
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from proofaudit.reports.dossier.document import (
    Block,
    Dossier,
    Grid,
    Labelled,
    Paragraph,
    Run,
    Section,
    Text,
    plain_of,
    sections_in,
)
from proofaudit.reports.escaping.plain_text import visible

BREAK = "\x1f"
"""Where the template may break a word. Users' control characters are spelled out first."""

_LETTERS_IN_A_LINE = 84
_LINES_KEPT_TOGETHER = 30
_LONGEST_WORD = 50
_WIDEST = 1.7
_NAME = re.compile(r"\w+(?:[-.~#]\w+)*")
_JOINT = re.compile(r"(?<=[/_.,:;=|(\\-])(?=\w)|(?<=[a-z])(?=[A-Z])")


class MissingGlyph(NamedTuple):
    code_points: str
    name: str
    place: str


class _Setting(NamedTuple):
    """A text, where it comes from, and how many ordinary letters fit in a line of it."""

    text: Text
    place: str
    room: float


def characters_in(dossier: Dossier) -> set[str]:
    """Those beyond ASCII, each with the marks that it carries."""
    texts = {run.text for x in _settings(dossier) for run in x.text if not run.text.isascii()}
    return {x for text in texts for x in _clusters(visible(text)) if not x.isascii()}


# Implements: SW-REQ-803
def spell_out(dossier: Dossier, lacking: Collection[str]) -> list[MissingGlyph]:
    missing: dict[MissingGlyph, None] = {}
    for text, place, _ in _settings(dossier) if lacking else ():
        for index, run in enumerate(text):
            clusters = [] if run.text.isascii() else _clusters(run.text)
            for at, cluster in enumerate(clusters):
                if cluster in lacking:
                    points = " ".join(f"U+{ord(x):04X}" for x in cluster)
                    name = ", ".join(unicodedata.name(x, "no name") for x in cluster)
                    missing[MissingGlyph(points, name, place)] = None
                    clusters[at] = f"[{points}]"
            if clusters:
                text[index] = Run("".join(clusters), run.style, run.to)
    return list(missing)


def finish(dossier: Dossier) -> None:
    """From here on an anchor is a number, so that no id is ever a label of the template."""
    items = [section for section in sections_in(dossier.chapters) if section.anchor]
    labels = {section.anchor: f"i{number}" for number, section in enumerate(items)}
    # In running text, a word or a number is not taken for an id.
    named = {x: label for x, label in labels.items() if not (x.isalpha() or x[0].isdigit())}
    titles = {id(section.title) for section in sections_in(dossier.chapters)}
    for text, _, room in _settings(dossier):
        longest = max(4, min(_LONGEST_WORD, int(room)))
        linked = text if id(text) in titles else [x for run in text for x in _linked(run, named)]
        text[:] = [
            Run(_breakable(run.text, longest), run.style, labels.get(run.to, "")) for run in linked
        ]
    for section in items:
        texts = _within([section], "", _LETTERS_IN_A_LINE)
        section.is_short = sum(1 + _lines(x.text, x.room) for x in texts) < _LINES_KEPT_TOGETHER
        section.anchor = labels[section.anchor]


def _linked(run: Run, named: Collection[str]) -> Iterator[Run]:
    done = 0
    for found in () if run.to else _NAME.finditer(run.text):
        if found[0] in named:
            yield from [Run(run.text[done : found.start()], run.style)] * (found.start() > done)
            yield Run(found[0], run.style, found[0])
            done = found.end()
    if not done or done < len(run.text):
        yield Run(run.text[done:], run.style, run.to)


def _breakable(text: str, room: int) -> str:
    def broken(word: re.Match[str]) -> str:
        if _width(word[0]) <= room:
            return word[0]
        return BREAK.join(cut for piece in _JOINT.split(word[0]) for cut in _cuts(piece, room))

    shown = text if text.isprintable() else visible(text.replace("\r\n", "\n")).expandtabs(4)
    return _long_words(int(room / _WIDEST)).sub(broken, shown)


def _cuts(piece: str, room: int) -> list[str]:
    cuts, used = [""], 0.0
    for cluster in _clusters(piece):
        if (used := used + _width(cluster[0])) > room:
            cuts.append("")
            used = _width(cluster[0])
        cuts[-1] += cluster
    return cuts


def _width(word: str) -> float:
    """No less than it takes, in ordinary letters."""
    return sum(_WIDEST if x in "MWm@%" or x > "\xff" else 1.3 if x.isupper() else 0.9 for x in word)


@functools.cache
def _long_words(longest: int) -> re.Pattern[str]:
    # Typst knows where to break the scripts that use no spaces, and must shape them whole.
    return re.compile(rf"[!-~\u00a0-\u052f\u1e00-\u1fff\u2010-\u2027]{{{longest + 1},}}")


def _clusters(text: str) -> list[str]:
    found: list[str] = []
    for character in text:
        if found and unicodedata.category(character).startswith("M"):
            found[-1] += character
        else:
            found.append(character)
    return found


def _settings(dossier: Dossier) -> Iterator[_Setting]:
    for text in (dossier.project, dossier.footer):
        yield _Setting(text, "the title page", 24)
    yield from _within([*dossier.cover, *dossier.chapters], "the title page", _LETTERS_IN_A_LINE)


def _within(blocks: Sequence[Block], place: str, room: float, item: str = "") -> Iterator[_Setting]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield _Setting(block.text, place, room)
        elif isinstance(block, Section):
            own = f"{block.place} ({block.anchor})" if block.place else plain_of(block.title)
            yield _Setting(block.title, own, room)
            yield from _within(block.blocks, own, room, block.anchor)
        elif isinstance(block, Labelled):
            for label, entry in block.entries:
                yield _Setting(label, place, 16)
                yield from _within(entry, place, room - (3 if block.is_list else 18), item)
        else:
            yield from _cells(block, place, room, item)


def _cells(grid: Grid, place: str, room: float, item: str) -> Iterator[_Setting]:
    rooms = [share * room - 1 for share in grid.shares]
    grid.tall = [
        number
        for number, row in enumerate(grid.rows)
        if max(map(_lines, row, rooms)) > _LINES_KEPT_TOGETHER
    ]
    for row in filter(None, (grid.header, *grid.rows)):
        own = place if item else f"{place}, at {plain_of(row[0])[:80]}"
        yield from (_Setting(cell, own, fit) for cell, fit in zip(row, rooms, strict=True))


def _lines(cell: Text, room: float) -> float:
    text = plain_of(cell)
    return text.count("\n") + len(text) / max(room, 1)
