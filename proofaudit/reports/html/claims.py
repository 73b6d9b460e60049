"""The Markdown of a claim as runs of plain text, each with its styles."""

import functools
import re
from itertools import groupby

from markdown_it import MarkdownIt

_STYLES = ("strong", "em", "s")
# A sentence may begin or end inside bold text, and so hold only one of its two marks.
_LONE_MARK = re.compile(r"(?<!\S)\*\*(?=[A-Z])|(?<=[\w.:!?)])\*\*(?!\S)|^\*\*(?=\s|$)")


@functools.cache
def _parser() -> MarkdownIt:
    """It knows no HTML, entities or images, so those stay as they were typed."""
    return MarkdownIt("zero").enable(["emphasis", "strikethrough", "backticks", "link"])


def styled_runs(claim: str) -> list[tuple[str, ...]]:
    """Each is its text, then its styles from the outside in. A link leaves only its words."""
    pieces: list[tuple[tuple[str, ...], str]] = []
    styles: list[str] = []
    for token in _parser().parseInline(claim)[0].children or ():
        if token.markup == "__":  # As likely to be `__init__` as bold.
            pieces.append((tuple(styles), token.markup))
        elif token.tag in _STYLES:
            styles = [*styles, token.tag] if token.nesting > 0 else styles[:-1]
        elif token.type == "code_inline":
            pieces.append(((*styles, "code"), token.content))
        else:
            pieces.append((tuple(styles), _LONE_MARK.sub("", token.content)))
    runs = groupby((piece for piece in pieces if piece[1]), key=lambda piece: piece[0])
    return [("".join(text for _, text in run), *style) for style, run in runs]
