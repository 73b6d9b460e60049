"""The seam for the formats of test reports."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from msgspec import Struct

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import shorten
from proofaudit.readers.io.seams import members
from proofaudit.readers.io.text import MIB, decode
from proofaudit.readers.io.xml_tree import scan_xml

MAX_REPORT_BYTES = 256 * MIB

_LAST_ZONE = timezone(timedelta(hours=-12))
_FIRST_REAL_YEAR = 2000


class UnjudgedSuite(NamedTuple):
    """One that may be a test, and has no verdict of its own."""

    titles: tuple[str, ...]
    has_failure: bool


class ReportReading(Struct):
    cases: list[ReportedCase] = []
    unshown: int = 0
    """How many more failures the totals count than the cases show."""
    suites: list[UnjudgedSuite] = []
    """Where the unshown failures may be."""
    cut_short: str = ""
    """What shows that the run did not end."""
    ran_by: float | None = None
    """The latest moment at which, by the report's own word, the run can have been."""


class ReportFormat(Struct, frozen=True):
    title: str
    read: Callable[[str, str], ReportReading]
    """Gets the path and the text, and raises InputError."""
    roots: tuple[str, ...] = ()
    """For XML, its root elements."""
    recognises: Callable[[str], object] = lambda text: False
    """For anything else, whether a text is in it."""


# Implements: SW-REQ-104
def read_report(path: str, content: bytes) -> ReportReading:
    """A cacheable reader, for a report in any format."""
    text = decode(content, path, legacy=True).text
    if not text or text.isspace():
        raise InputError(path, None, "is empty; run the tests again")
    formats = members("proofaudit.readers.test_reports", ReportFormat)
    root, line = _root_of(path, text) if text[:1000].lstrip().startswith("<") else ("", None)
    for known in formats:
        if root in known.roots if root else known.recognises(text):
            return known.read(path, text)
    titles = sorted((x.title for x in formats), key=lambda title: "JUnit" not in title)
    found = f"its root element is <{shorten(root, 40)}>, and " if root else ""
    cause = f"is not a test report: {found}the formats that are read are {', '.join(titles)}"
    raise InputError(path, line, cause)


def first_line(text: str | None) -> str:
    return shorten((text or "").strip().partition("\n")[0], 200)


def failed_together(cases: Iterable[ReportedCase], cause: str) -> list[ReportedCase]:
    """The cases of a suite that failed by itself, as in its teardown."""
    message = f"its suite failed: {cause}".removesuffix(": ")
    return [
        x if x.outcome is Outcome.FAILED else replace(x, outcome=Outcome.FAILED, message=message)
        for x in cases
    ]


def latest(stamps: Iterable[str | None]) -> float | None:
    """A time with no zone may be in any. One from a clock that was never set says nothing."""
    moments = []
    for stamp in filter(None, set(stamps)):
        with suppress(ValueError):
            moment = datetime.fromisoformat(stamp)
            if moment.year >= _FIRST_REAL_YEAR:
                moments.append(moment.replace(tzinfo=moment.tzinfo or _LAST_ZONE).timestamp())
    return max(moments, default=None)


class _Root(Exception):
    pass


def _root_of(path: str, text: str) -> tuple[str, int | None]:
    def start(tag: str, _: dict[str, str], line: int) -> None:
        raise _Root(tag, line)

    try:
        scan_xml(text, path, start, lambda tag: None, lambda text: None)
    except _Root as root:
        return root.args[0], root.args[1]
    return "", None
