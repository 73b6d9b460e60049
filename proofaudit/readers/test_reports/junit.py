"""The test cases of a JUnit XML report. No entity is ever resolved."""

import re
from typing import Any

from proofaudit.model.code import Outcome
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import shorten
from proofaudit.readers.io.xml_tree import scan_xml

_GROUPS = ("testsuites", "testsuite")
_COUNT = re.compile(r"[0-9]{1,9}")
_NODE_TOTAL = re.compile(r" (?:fail|cancelled) ([0-9]{1,9}) ")
_VERDICTS = {"failure": Outcome.FAILED, "error": Outcome.FAILED, "skipped": Outcome.SKIPPED}
_STATES = {
    **dict.fromkeys(("notrun", "skipped", "disabled", "suppressed", "ignored"), Outcome.SKIPPED),
    **dict.fromkeys(("failed", "failure", "fail", "error"), Outcome.FAILED),
}


# Implements: SW-REQ-104
def read_junit(path: str, text: str) -> dict[str, Any]:
    """`cases` has `[name, classname, suites, file, outcome, message]` for each case.

    `unshown` is how many more failures the totals count than the cases show. Where those totals
    are Node's, `suites` has the titles down to each suite, and whether a case in it failed.
    """
    cases: list[list[Any]] = []
    tags: list[str] = []
    suites: list[dict[str, str]] = []
    totals = _Totals()
    is_todo = False

    def start(tag: str, attributes: dict[str, str], line: int) -> None:
        nonlocal is_todo
        if not tags and tag not in _GROUPS:
            cause = f"is not a JUnit report: its root element is <{shorten(tag, 40)}>"
            raise InputError(path, line, cause)
        if tag in _GROUPS:
            totals.open(attributes)
        if tag == "testsuite":
            suites.append(attributes)
        elif tag == "testcase":
            cases.append(_case(attributes, suites))
            totals.shown += cases[-1][4] is Outcome.FAILED
            is_todo = False
        elif tag in _VERDICTS:
            totals.shown += tag != "skipped" and "testcase" in tags
            # Node's `todo` is an expected failure, and has both verdicts.
            says_todo = tag == "skipped" and attributes.get("type") == "todo"
            is_open = tags[-1] == "testcase" and not is_todo
            if is_open and (says_todo or cases[-1][4] is not Outcome.FAILED):
                message = _first_line(attributes.get("message", ""))
                # Node's runner gives "true" for a skip with no reason.
                cases[-1][4:] = [_VERDICTS[tag], "" if message == "true" else message]
                is_todo = says_todo
        tags.append(tag)

    def end(tag: str) -> None:
        tags.pop()
        if tag == "testcase":
            totals.failed += cases[-1][4] is Outcome.FAILED
        elif tag in _GROUPS:
            totals.close([x.get("name", "") for x in suites] if tag == "testsuite" else [])
        if tag == "testsuite":
            suites.pop()

    def characters(data: str) -> None:
        in_failure = tags[-2:] in (["testcase", "failure"], ["testcase", "error"])
        if in_failure and not is_todo and not cases[-1][5]:
            cases[-1][5] = _first_line(data)

    scan_xml(text, path, start, end, characters, totals.comment)
    if totals.by_node > totals.failed:
        return {"cases": cases, "unshown": totals.by_node - totals.failed, "suites": totals.suites}
    return {"cases": cases, "unshown": totals.unshown, "suites": []}


class _Totals:
    """The failures that a report says it has, beside those that it shows."""

    def __init__(self) -> None:
        self.shown = 0
        """Verdicts, of which one case may have several."""
        self.failed = 0
        self.unshown = 0
        self.by_node = 0
        self.suites: list[tuple[list[str], bool]] = []
        self._open: list[tuple[int, int, int]] = []

    def open(self, attributes: dict[str, str]) -> None:
        counts = (attributes.get(key, "") for key in ("failures", "errors"))
        claimed = sum(int(count) for count in counts if _COUNT.fullmatch(count))
        self._open.append((claimed, self.shown + self.unshown, self.failed))

    def close(self, titles: list[str]) -> None:
        claimed, known_before, failed_before = self._open.pop()
        self.unshown += max(0, claimed - (self.shown + self.unshown - known_before))
        if titles:
            self.suites.append((titles, self.failed > failed_before))

    def comment(self, text: str) -> None:
        if total := _NODE_TOTAL.fullmatch(text):
            self.by_node += int(total[1])


def _case(attributes: dict[str, str], suites: list[dict[str, str]]) -> list[Any]:
    holders = (attributes, *reversed(suites))
    file = next(filter(None, (x.get("file") or x.get("filepath") for x in holders)), "")
    states = (_STATES.get(attributes.get(key, "").lower()) for key in ("status", "result"))
    return [
        attributes.get("name", ""),
        attributes.get("classname", ""),
        [suite.get("name", "") for suite in suites],
        file,
        next(filter(None, states), Outcome.PASSED),
        "",
    ]


def _first_line(text: str) -> str:
    return shorten(text.strip().partition("\n")[0], 200)
