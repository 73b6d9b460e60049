"""What the PDF says, as data. The template reads it as JSON, so no text is ever markup."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

_LINES_IN_A_ROW = 12
_LETTERS_IN_A_CELL = 50

Style = Literal["", "strong", "emph", "code", "quiet", "good", "doubt", "bad", "page"]


class Run(Struct, array_like=True, frozen=True):
    """Text in one style. In the style `page`, it is the number of the page that `to` is on."""

    text: str
    style: Style = ""
    to: str = ""
    """The `anchor` of the section that it leads to."""


Text = list[Run]
Words = str | Run | Text


class Paragraph(Struct, tag="paragraph"):
    text: Text
    look: Literal["plain", "lead", "code", "quote", "caution"] = "plain"
    """A `lead` stays on the page of what follows it."""


class Labelled(Struct, tag="labelled"):
    """Blocks beside their labels: the fields of an item, or the entries of a list."""

    entries: list[tuple[Text, list["Block"]]]
    is_list: bool = False


class Grid(Struct, tag="grid"):
    header: list[Text]
    shares: list[float]
    """Of the page's width, for each column."""
    rows: list[list[Text]]
    tall: list[int] = []
    """The rows that may run on to another page."""


class Section(Struct, tag="section"):
    title: Text
    level: Literal[1, 2, 3]
    """A chapter, a part of one, or an item."""
    blocks: list["Block"]
    anchor: str = ""
    place: str = ""
    """The file and line that an item comes from."""
    is_short: bool = False
    """It is kept on one page."""


Block = Paragraph | Labelled | Grid | Section


class Dossier(Struct):
    project: Text
    footer: Text
    cover: list[Block]
    chapters: list[Section]


def runs(*parts: Words) -> Text:
    found: Text = []
    for part in parts:
        found += part if isinstance(part, list) else [Run(part) if isinstance(part, str) else part]
    return [run for run in found if run.text or run.to]


def joined(parts: Iterable[Words], between: str = "\n") -> Text:
    texts = filter(None, map(runs, parts))
    return [run for text in texts for run in (Run(between), *text)][1:]


def said(*parts: Words) -> Paragraph:
    return Paragraph(runs(*parts))


def lead(*parts: Words) -> Paragraph:
    return Paragraph(runs(*parts), "lead")


def fields(entries: Iterable[tuple[str, Words]]) -> Labelled:
    """Those with no value are left out."""
    return Labelled([(runs(label), [said(value)]) for label, value in entries if runs(value)])


def bullets(entries: Iterable[Words]) -> Labelled:
    return Labelled([(runs("•"), [said(entry)]) for entry in entries], is_list=True)


def table(columns: dict[str, int], rows: Iterable[Sequence[Words]], empty: str = "") -> Block:
    """`columns` gives each heading its weight. With no rows, it is the sentence `empty`."""
    cells = [piece for row in rows for piece in _in_pieces(list(map(runs, row)))]
    shares = [weight / sum(columns.values()) for weight in columns.values()]
    return Grid(list(map(runs, columns)), shares, cells) if cells else said(empty)


def _in_pieces(row: list[Text]) -> Iterator[list[Text]]:
    """A long list in the last cell goes on in further rows, so that every page says whose it is."""
    cuts, lines = [-1], 0
    for at, run in enumerate(row[-1]):
        lines += (run.text == "\n") + len(run.text) // _LETTERS_IN_A_CELL
        if run.text == "\n" and lines >= _LINES_IN_A_ROW:
            cuts, lines = [*cuts, at], 0
    head = row[:-1]
    for start, end in pairwise([*cuts, len(row[-1])]):
        yield [*head, row[-1][start + 1 : end]]
        head = [runs(row[0], Run(" (continued)", "quiet")), *([] for _ in row[2:])]


def chapter(title: str, *blocks: Block) -> Section:
    return Section(runs(title), 1, list(blocks))


def part(title: str, *blocks: Block) -> Section:
    return Section(runs(title), 2, list(blocks))


def page_of(identifier: str) -> Run:
    return Run("", "page", identifier)


def item_link(identifier: str) -> Run:
    return Run(identifier, to=identifier)


def item_links(identifiers: Iterable[str], between: str = ", ") -> Text:
    return joined(map(item_link, identifiers), between)


_TONES: dict[str, Style] = {
    **dict.fromkeys(("passed", "current", "holds", "compatible"), "good"),
    **dict.fromkeys(("failed", "error", "crashed", "incomplete", "breaking", "expired"), "bad"),
    **dict.fromkeys(("info", "not needed", "waived"), "quiet"),
}


def state(word: str) -> Run:
    """A result in its colour. One that is not known to be good never looks so."""
    spelled = word.replace("_", " ")
    return Run(spelled, _TONES.get(spelled, "doubt"))


def label_of(key: str) -> str:
    spelled = key.replace("_", " ").replace(".", ": ")
    return spelled[:1].upper() + spelled[1:]


def plain_of(text: Text) -> str:
    return "".join(run.text for run in text)


def sections_in(blocks: Sequence[Block]) -> Iterator[Section]:
    for block in blocks:
        if isinstance(block, Section):
            yield block
            yield from sections_in(block.blocks)
