"""A citation in a document, with the sentence that it stands in."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from proofaudit.citations.result import Citation

Form = Literal["path", "link", "continued", "listed"]

# A quick look that passes over times of day and checksums, which every requirement file has.
_MIGHT_CITE = re.compile(rb":(?:(?<!\d\d:)|(?<=[A-SU-Za-z_]\d\d:)|(?<=[^\dT:+ -]\d\d:))L?\d")


class Mention(NamedTuple):
    """What may be a citation. `db:5432` is one only if it turns out that `db` is a file."""

    raw: str
    form: Form
    source: str
    wide: str
    start_line: int
    end_line: int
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
    citation, all that the sentence has."""
    is_beside: bool
    head: int | None
    """Where the citation that names its file starts, if it does not name the file itself."""
    places: Sequence[Sequence[int]]
    """For each time that it is spelled, the offsets of its path, first number and last number."""

    @property
    def citation(self) -> Citation:
        return Citation(self.raw, self.source, self.start_line, self.end_line)


def might_cite(content: bytes) -> bool:
    return bool(_MIGHT_CITE.search(content)) or b"#L" in content or b"\0" in content
