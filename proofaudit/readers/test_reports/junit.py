"""JUnit XML, in the dialects of its many writers."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.errors import InputError
from proofaudit.readers.io.xml_tree import scan_xml
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    UnjudgedSuite,
    failed_together,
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
# CTest fails a test that it could not start, and writes it as skipped.
_NOT_STARTED = ("Unable to find executable", "Required Files Missing", "Fixture dependency failed")
# pytest puts a failed teardown down to the last test that ran. Only the traceback shows its scope.
_TEARDOWN = "failed on teardown with"
_SCOPE = re.compile(
    r"""^\s*@[\w.]*fixture\([^)]*scope=["'](class|module|package|session)"""
    r"|(?:def|in) (?:tearDown|teardown_)((?i:class|module))\b",
    re.MULTILINE,
)
# cargo writes a document for each test program.
_NEXT_DOCUMENT = re.compile(r"(?<=</testsuites>)(?=\s*<\?xml )")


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
        self.nameless: list[int] = []
        self._tags: list[str] = []
        self._groups: list[_Group] = []
        self._seen: Counter[str] = Counter()
        self._is_todo = False
        self._is_teardown = False
        self._traceback: list[str] = []

    def start(self, tag: str, attributes: dict[str, str], line: int) -> None:
        if tag in _GROUPS:
            self._groups.append(_Group(tag, attributes, len(self.cases), self._seen.copy()))
            self.stamps.append(attributes.get("timestamp"))
        elif tag == "testcase":
            self._add(attributes)
            if attributes.keys() <= {"time"}:
                self.nameless.append(len(self.cases) - 1)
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
        if self._traceback:
            self._fail_scope("".join(self._traceback))
            self._traceback = []
        if tag in _GROUPS:
            self._close(self._groups[-1])
            self._groups.pop()

    def text(self, data: str) -> None:
        in_failure = self._tags[-1] in ("failure", "error") and self._tags[-2] in _HOLDERS
        if in_failure and not self._is_todo and not self.cases[-1].message:
            self.cases[-1] = replace(self.cases[-1], message=first_line(data))
        if in_failure and self._is_teardown:
            self._traceback.append(data)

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
        self._is_teardown = attributes.get("message", "").startswith(_TEARDOWN)
        if attributes.get("message") in _NOT_STARTED:
            tag = "error"
        # Node's `todo` is an expected failure, and has both verdicts.
        says_todo = tag == "skipped" and attributes.get("type") == "todo"
        if not self._is_todo and (says_todo or self.cases[-1].outcome is not Outcome.FAILED):
            message = first_line(attributes.get("message"))
            # Node's runner gives "true" for a skip with no reason.
            message = "" if message == "true" else message
            self.cases[-1] = replace(self.cases[-1], outcome=_VERDICTS[tag], message=message)
            self._is_todo = says_todo

    # Implements: SW-REQ-841
    def _fail_scope(self, traceback: str) -> None:
        """Fails the tests that shared a fixture with the last one, if the fixture had a scope."""
        if not (found := _SCOPE.search(traceback)):
            return
        scope, last = (found[1] or found[2]).lower(), self.cases[-1]
        steps = last.classname.split(".")
        while scope != "class" and len(steps) > 1 and steps[-1].lstrip("_")[:1].isupper():
            steps.pop()
        steps = {"package": steps[:-1], "session": []}.get(scope, steps)
        for index in range(self._groups[-1].first_case, len(self.cases)):
            case = self.cases[index]
            if case.outcome is Outcome.PASSED and case.classname.split(".")[: len(steps)] == steps:
                [self.cases[index]] = failed_together([case], f"the teardown of its {scope}")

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
    lines = 0
    for document in _NEXT_DOCUMENT.split(text) if text.count("<?xml ") > 1 else [text]:
        try:
            scan_xml(document, path, reader.start, reader.end, reader.text, reader.comment)
        except InputError as error:
            raise InputError(path, error.line and error.line + lines, error.cause) from None
        lines += document.count("\n")
    found = reader.found
    # pytest leaves such a case for the test in which it was interrupted.
    if any(found.cases[index].outcome is Outcome.PASSED for index in reader.nameless):
        found.cut_short = "a test began, and has neither a name nor a verdict"
    found.ran_by = latest(reader.stamps)
    beyond_cases = reader.failures_by_node - sum(x.outcome is Outcome.FAILED for x in found.cases)
    if beyond_cases > 0:
        found.unshown = beyond_cases
    else:
        found.suites = []
    return found


JUNIT = ReportFormat("JUnit XML", _read, roots=_GROUPS)
