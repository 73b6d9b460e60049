"""The lines of one finding in a terminal."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from proofaudit.model.result import ReportedFinding
from proofaudit.model.spelling import counted
from proofaudit.reports.columns import wrapped_columns
from proofaudit.reports.escaping.plain_text import plain, plain_line, styled
from proofaudit.reports.placed import cause_line, set_aside
from proofaudit.reports.text.folding import FoldedEntry
from proofaudit.reports.text.wrapping import with_names
from proofaudit.reports.verdict import UNSEEN, label


class FindingLines(Struct, frozen=True):
    verbose: bool
    color: bool
    width: int
    most_places: int
    causes: Mapping[str, str]
    """The text of each cause that has more than one finding, by its id."""

    def entry(self, entry: FoldedEntry, indent: str) -> Iterator[str]:
        first = entry.findings[0]
        if len(entry.findings) == 1 or not first.instance_of:
            yield from self.finding(first, indent, entry.followers_in_words)
            return
        word = f"{label(first)}, {UNSEEN}" if first.blind_spot else label(first)
        lead = f"{indent}{word}: {len(entry.findings)} {first.instance_of.many}"
        names = [finding.subject for finding in entry.findings if finding.subject]
        tail = entry.followers_in_words + aside(first)
        yield plain_line(with_names(lead, names, tail, self.width))

    def finding(self, finding: ReportedFinding, indent: str, tail: str = "") -> Iterator[str]:
        where = f"{finding.locations[0]}: " if finding.locations else ""
        text = f"{where}{label(finding)}: {finding.message}{tail}{aside(finding)}"
        yield indent + plain_line(text)
        yield from self.rest(finding, 1, indent + "  ")

    def rest(self, finding: ReportedFinding, start: int, indent: str) -> Iterator[str]:
        """Its places from `start` on, and with `verbose` its details."""
        shown = finding.locations[start : None if self.verbose else self.most_places]
        yield from (indent + plain_line(str(place)) for place in shown)
        if shown and (more := len(finding.locations) - start - len(shown)):
            yield self.dim(f"{indent}and {counted(more, 'more place')}, with --verbose")
        if not self.verbose:
            return
        for detail in finding.details:
            yield from (indent + line for line in plain(detail).split("\n"))
        if finding.comparison:
            table = wrapped_columns(finding.comparison, self.width - len(indent))
            yield from ("", *(line and indent + line for line in table), "")
        for line in cause_line(finding, self.causes):
            yield self.dim(indent + line[0].lower() + line[1:])
        yield self.dim(f"{indent}fingerprint: {finding.fingerprint}")

    def fix(self, fix: str, indent: str) -> Iterator[str]:
        if fix:
            yield indent + styled(plain_line(f"fix: {fix}"), "cyan", self.color)

    def dim(self, text: str) -> str:
        return styled(plain_line(text), "dim", self.color)


def aside(finding: ReportedFinding) -> str:
    return f" [{why}]" if (why := set_aside(finding)) else ""
