"""The output.xml of Robot Framework."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.io.xml_tree import parse_xml
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    failed_together,
    first_line,
    latest,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_OUTCOMES = {"PASS": Outcome.PASSED, "SKIP": Outcome.SKIPPED, "NOT RUN": Outcome.SKIPPED}
_OLD_DATE = re.compile(r"^(\d{4})(\d\d)(\d\d) ")


def _read(path: str, text: str) -> ReportReading:
    root = parse_xml(text, path)
    cases = [case for suite in root.findall("suite") for case in _cases(path, suite, ())]
    stamp = _OLD_DATE.sub(r"\1-\2-\3T", root.get("generated", ""))
    return ReportReading(cases, ran_by=latest([stamp]))


def _cases(path: str, suite: "Element", above: tuple[str, ...]) -> Iterator[ReportedCase]:
    titles = (*above, suite.get("name", ""))
    cases = [case for inner in suite.findall("suite") for case in _cases(path, inner, titles)]
    for test in suite.findall("test"):
        names = test.get("name", ""), ".".join(titles), titles
        cases.append(ReportedCase(*names, suite.get("source", ""), *_verdict(test), path))
    # The tests were written out before their suite's teardown ran.
    for keyword in suite.findall("kw"):
        outcome, message = _verdict(keyword)
        if keyword.get("type", "").upper() == "TEARDOWN" and outcome is Outcome.FAILED:
            cases = failed_together(cases, message)
    yield from cases


def _verdict(element: "Element") -> tuple[Outcome, str]:
    status = element.find("status")
    if status is None:
        return Outcome.NO_RESULT, "the report gives it no status"
    return _OUTCOMES.get(status.get("status", ""), Outcome.FAILED), first_line(status.text)


ROBOT = ReportFormat("Robot Framework's output.xml", _read, roots=("robot",))
