"""Does the code that a document quotes stand in the lines that it cites?"""

import re
from collections.abc import Sequence

from proofaudit.citations.prose.parsing.cited_files import CitedFile
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.citations.prose.symbols import Miss, holds
from proofaudit.citations.result import Span
from proofaudit.model.spelling import shorten

# People annotate and abridge what they quote, and wrap it anew.
_REMARK = re.compile(r"(?<!\S)(?://|#(?![\w\[!])|/\*|<!--|--\s|[←⬅]|<-{2,}).*|^\s*\*(?:[\s/].*|$)")
_GAP = re.compile(r"\.\.\.|…")
_GUTTER = re.compile(r"(?m)^\s*\d++(?:[:|→]|\s\||\t)")
_WORD = re.compile(r"[^\W\d]\w+")
_SHOWN = 80
_MOST_PIECES = 200
_MOST_PLACES = 50


def quoted_pieces(quote: str) -> dict[str, str]:
    """Each stretch of quoted code without its spacing, and as it was written."""
    lines = (_REMARK.sub("", line) for line in _GUTTER.sub("", quote).split("\n"))
    pieces = (piece.strip(" \t{}()[];,") for line in lines for piece in _GAP.split(line))
    worded = [piece for piece in pieces if re.search(r"\w", piece)]
    return {_dense(piece): piece for piece in worded[:_MOST_PIECES]}


def pieces_in(pieces: dict[str, str], lines: Sequence[str]) -> set[str]:
    """`limit = 3` is not in `limit = 30`."""
    code = [_REMARK.sub("", line) for line in lines]
    text = _dense("\n".join([*code, *lines]))
    return {piece for piece in pieces if piece in text}


def is_all_quoted(quote: str, lines: Sequence[str]) -> bool:
    pieces = quoted_pieces(quote)
    return bool(pieces) and list(pieces) == list(quoted_pieces("\n".join(lines)))


# Implements: SW-REQ-723
def misquote(mention: Mention, source: CitedFile, start: int, end: int) -> Miss | None:
    pieces = quoted_pieces(mention.quote)
    reach = mention.quote.count("\n")
    words = _WORD.findall(" ".join(pieces))
    # An unmarked block that has no word of the file is about something else.
    if not pieces or not (mention.is_quote_marked or holds("\n".join(source.lines), words)):
        return None
    # A quote may show more than is cited, such as the function around one line.
    near = pieces_in(pieces, source.lines[max(0, start - 1 - reach) : end + reach])
    cited = source.lines[start - 1 : end]
    cited_pieces = quoted_pieces("\n".join(cited))
    is_touched = pieces_in(pieces, cited) or any(
        line in piece for line in cited_pieces for piece in pieces
    )
    is_above = not cited_pieces
    if len(near) == len(pieces) and (is_touched or is_above):
        return None
    anywhere = pieces_in(pieces, source.lines)
    if absent := [written for piece, written in pieces.items() if piece not in anywhere]:
        return Miss(f"the quoted code is not in {source.path}: {shorten(absent[0], _SHOWN)}", None)
    if place := _place(pieces, source, reach):
        return Miss(f"the quoted code is at {place}", place)
    outside = next((written for piece, written in pieces.items() if piece not in near), "")
    shown = shorten(outside or next(iter(pieces.values())), _SHOWN)
    return Miss(f"the quoted code is not in the cited lines: {shown}", None)


def _place(pieces: dict[str, str], source: CitedFile, reach: int) -> Span | None:
    """The one stretch of the file that holds all of a quote."""
    first = next(iter(pieces))
    starts = [at for at, line in enumerate(source.lines) if first in _dense(line)]
    found = [
        Span(source.path, at + 1, min(at + reach, len(source.lines)))
        for at in starts[:_MOST_PLACES]
        if len(pieces_in(pieces, source.lines[at : at + reach])) == len(pieces)
    ]
    return found[0] if len(found) == 1 else None


def _dense(text: str) -> str:
    return " " + " ".join(re.findall(r"\w+|[^\w\s]", text)) + " "
