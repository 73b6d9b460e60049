"""JUnit XML, in the dialects of its many writers."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.io.xml_tree import scan_xml
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    UnjudgedSuite,
    first_line,
    latest,
)

_GROUPS = ("testsuites", "testsuite")
_HOLDERS = ("testcase", *_GROUPS)
_COUNT = re.compile(r"[0-9]{1,9}")
_NODE_TOTAL = re.compile(r" (?:fail|cancelled) ([0-9]{1,9}) ")
_VERDICTS = {"failure": Outcome.FAILED, "error": Outcome.FAILED, "skipped": Outcome.SKIPPED}
_RETRIES = ("flakyFailure", "flakyError", "rerunFailure", "rerunError")
_STATES = {
    word: outcome
    for outcome, words in (
        (Outcome.SKIPPED, "notrun skipped disabled suppressed ignored untested pending"),
        (Outcome.FAILED, "failed failure fail error aborted timeout crashed"),
    )
    for word in words.split()
}


@dataclass(slots=True)
class _Group:
    """An open suite, and how things stood when it opened."""

    tag: str
    attributes: dict[str, str]
    first_case: int
    before: Counter[str]

    def claims(self, *keys: str) -> int:
        counts = (self.attributes.get(key, "") for key in keys)
        return sum(int(count) for count in counts if _COUNT.fullmatch(count))


class _Reader:
    """Streams, because a report with its tests' output may be hundreds of megabytes."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.found = ReportReading()
        self.cases = self.found.cases
        self.stamps: list[str | None] = []
        self.failures_by_node = 0
        self._tags: list[str] = []
        self._groups: list[_Group] = []
        self._seen: Counter[str] = Counter()
        self._is_todo = False

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        if tag in _GROUPS:
            self._groups.append(_Group(tag, attributes, len(self.cases), self._seen.copy()))
            self.stamps.append(attributes.get("timestamp"))
        elif tag == "testcase":
            self._add(attributes)
        elif tag in _RETRIES:
            self._seen[Outcome.FAILED] += 1
        elif tag in _VERDICTS and self._tags[-1] == "testcase":
            self._judge(tag, attributes)
        elif tag in ("failure", "error") and self._tags[-1] in _GROUPS:
            self._add({})
            self._judge(tag, attributes)
        self._tags.append(tag)

    def end(self, tag: str) -> None:
        self._tags.pop()
        if tag in _GROUPS:
            self._close(self._groups[-1])
            self._groups.pop()

    def text(self, data: str) -> None:
        in_failure = self._tags[-1] in ("failure", "error") and self._tags[-2] in _HOLDERS
        if in_failure and not self._is_todo and not self.cases[-1].message:
            self.cases[-1] = replace(self.cases[-1], message=first_line(data))

    def comment(self, text: str) -> None:
        if total := _NODE_TOTAL.fullmatch(text):
            self.failures_by_node += int(total[1])

    def _titles(self) -> tuple[str, ...]:
        return tuple(x.attributes.get("name", "") for x in self._groups if x.tag == "testsuite")

    def _add(self, attributes: dict[str, str]) -> None:
        holders = (attributes, *(group.attributes for group in reversed(self._groups)))
        file = next(filter(None, (x.get("file") or x.get("filepath") for x in holders)), "")
        states = (_STATES.get(attributes.get(key, "").lower()) for key in ("status", "result"))
        outcome = next(filter(None, states), Outcome.PASSED)
        names = attributes.get("name", ""), attributes.get("classname", "")
        run = self._seen["suites"]
        self.cases.append(ReportedCase(*names, self._titles(), file, outcome, "", self.path, run))
        self._seen[outcome] += 1
        self._is_todo = False

    def _judge(self, tag: str, attributes: dict[str, str]) -> None:
        self._seen[_VERDICTS[tag]] += 1
        # Node's `todo` is an expected failure, and has both verdicts.
        says_todo = tag == "skipped" and attributes.get("type") == "todo"
        if not self._is_todo and (says_todo or self.cases[-1].outcome is not Outcome.FAILED):
            message = first_line(attributes.get("message"))
            # Node's runner gives "true" for a skip with no reason.
            message = "" if message == "true" else message
            self.cases[-1] = replace(self.cases[-1], outcome=_VERDICTS[tag], message=message)
            self._is_todo = says_todo

    def _close(self, group: _Group) -> None:
        """Holds the totals of a suite against what it shows."""
        cases, seen = self.cases[group.first_case :], self._seen - group.before
        unshown = max(0, group.claims("failures", "errors") - seen[Outcome.FAILED])
        self.found.unshown += unshown
        # Some runners count a skipped test, and leave out its case.
        left_out = max(0, group.claims("tests") - len(cases))
        skips = max(0, group.claims("skipped", "skip") - seen[Outcome.SKIPPED])
        self._seen.update({Outcome.FAILED: unshown, Outcome.SKIPPED: skips, "suites": 1})
        passes = [n for n, x in enumerate(cases, group.first_case) if x.outcome is Outcome.PASSED]
        for index in passes if skips > left_out else ():
            outcome, message = Outcome.SKIPPED, "the totals of its suite count it as skipped"
            if skips - left_out < len(passes):
                outcome, message = Outcome.NO_RESULT, "its suite counts a skip that may be its own"
            self.cases[index] = replace(self.cases[index], outcome=outcome, message=message)
        if group.tag == "testsuite":
            has_failure = any(case.outcome is Outcome.FAILED for case in cases)
            self.found.suites.append(UnjudgedSuite(self._titles(), has_failure))


def _read(path: str, text: str) -> ReportReading:
    reader = _Reader(path)
    scan_xml(text, path, reader.start, reader.end, reader.text, reader.comment)
    found = reader.found
    found.ran_by = latest(reader.stamps)
    beyond_cases = reader.failures_by_node - sum(x.outcome is Outcome.FAILED for x in found.cases)
    if beyond_cases > 0:
        found.unshown = beyond_cases
    else:
        found.suites = []
    return found


JUNIT = ReportFormat("JUnit XML", _read, roots=_GROUPS)
