"""A citation in a document, with the sentence that it stands in."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from proofaudit.citations.result import Citation

Form = Literal["path", "link", "continued", "listed", "worded", "symbol", "stray"]
"""`worded` has its path apart from its lines. `stray` looks like a citation, and names no file."""

# After a colon. It passes over times of day and checksums, which every requirement file has.
_LINE_NUMBER = rb"(?:(?<!\d\d:)|(?<=[A-SU-Za-z_]\d\d:)|(?<=[^\dT:+ -]\d\d:))L?\d"
# Quick looks, each with a byte that it needs: one byte is found many times faster than a pattern.
_MIGHT_CITE = [
    (b":", re.compile(rb":(?=[L\d:/])(?:" + _LINE_NUMBER + rb"|:\w|(?<=file:)//)")),
    (b"L", re.compile(rb"L(?<=[#\s(|`\xa0]L)\d")),  # A0 ends a dagger.
    (b"i", re.compile(rb"ines?[\s*:`~]{1,6}L?\d")),
    (b"|", re.compile(rb"\|[ `*]*\d")),
    (b"`", re.compile(rb"```\w* ?\d+:\d")),
]


class MentionOffsets(NamedTuple):
    """The offsets of the parts of one written citation. A part that it lacks is empty."""

    path_start: int
    path_end: int
    first_start: int
    first_end: int
    last_start: int
    last_end: int

    def after(self, offset: int) -> "MentionOffsets":
        return MentionOffsets._make(offset + index for index in self)


class Mention(NamedTuple):
    """What may be a citation. `db:5432` is one only if it turns out that `db` is a file."""

    raw: str
    start: int
    """The offset of `raw`."""
    form: Form
    source: str
    wide: str
    start_line: int
    end_line: int
    """Both 0 for `path::symbol`, until the symbol is found."""
    line: int
    section: str
    paragraph_index: int
    claim: str
    statement: str
    """The claim less its citations."""
    sentence: int
    """The same for the citations of one claim."""
    names: Sequence[str]
    """The names from code that stand right beside it. If none do, and it is its sentence's only
    citation, all that the sentence has. For `path::symbol`, the steps of the symbol."""
    is_beside: bool
    head: int | None
    """Where the citation that names its file starts, if it does not name the file itself."""
    places: Sequence[MentionOffsets]
    """One for each time that it is spelled."""
    clues: Sequence[str] = ()
    """Names and bits of code that the sentence ties to it, more loosely than `names`."""
    owners: Sequence[str] = ()
    """For a bare `:120`, what was named between the file and it, the nearest first."""
    quote: str = ""
    """The code block that is quoted under it."""
    is_quote_marked: bool = False
    """The block has a language or a head, or a colon leads into it."""
    baseline: str = ""
    """The commit that its document says that it describes."""

    @property
    def citation(self) -> Citation:
        if self.form == "symbol":
            return Citation(self.raw, self.source)
        return Citation(self.raw, self.source, self.start_line, self.end_line)


def might_cite(content: bytes) -> bool:
    for byte, pattern in _MIGHT_CITE:
        if byte in content and pattern.search(content):
            return True
    return b"\0" in content


def without_strays(mentions: Sequence[Mention]) -> list[Mention]:
    return [mention for mention in mentions if mention.form != "stray"]
