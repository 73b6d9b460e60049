"""Where the sentences of a text start and end."""

import re

_ABBREVIATIONS = """
    al approx apr aug ca capt cf co col corp dec dept dr e.g eq feb fig ft gen gov hon i.e inc jan
    jr jul jun lt ltd maj messrs mr mrs ms mt nov oct pp prof rep rev sen sep sept sgt sr st vol vs
"""
_ABBREVIATION = re.compile(
    rf"(?<![\w.])(?:(?i:{'|'.join(map(re.escape, _ABBREVIATIONS.split()))})"
    r"|[A-Z]|[cv]|(?:[A-Za-z]{1,2}\.)+[A-Za-z])$"
)
_END = re.compile(r"""(?<![.!?])[.!?]++["'”’)*_]*+(?:[ \t]++|$)|[。！？]+|\n""")
_LONGEST_ABBREVIATION = 12


def sentence_bounds(text: str) -> list[tuple[int, int]]:
    """Start and end offsets of each sentence. A line end always ends one."""
    bounds = []
    start = 0
    for end in [m.end() for m in _END.finditer(text) if _ends_sentence(text, m)] + [len(text)]:
        piece = text[start:end]
        if piece.strip():
            bounds.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return bounds


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_bounds(text)]


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    if mark[0][0] not in ".!?":
        return True
    following = text[mark.end() : mark.end() + 1]
    if mark[0].strip() != ".":
        return not following.islower()
    before = max(0, mark.start() - _LONGEST_ABBREVIATION)
    if following.isdigit() and text.endswith(("No", "no", " p"), before, mark.start()):
        return False
    if following.islower() and text.endswith("etc", before, mark.start()):
        return False
    return not _ABBREVIATION.search(text, before, mark.start())
