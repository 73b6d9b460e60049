"""The test cases of a JUnit XML report. No entity is ever resolved."""

import re
from typing import Any
from xml.parsers import expat

from proofaudit.model.code import Outcome
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import shorten

MAX_DEPTH = 256
# Runners copy terminal colours and other control characters into reports, which XML forbids.
_FORBIDDEN = re.compile(
    r"(?:\x1b|&#27;|&#x1[bB];)\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"
    r"|&#(?:[0-8]|1[124-9]|2\d|3[01]|x0*(?:[0-8bcefBCEF]|1[0-9a-fA-F]));"
)
_VERDICTS = {"failure": Outcome.FAILED, "error": Outcome.FAILED, "skipped": Outcome.SKIPPED}
_STATES = {
    **dict.fromkeys(("notrun", "skipped", "disabled", "suppressed", "ignored"), Outcome.SKIPPED),
    **dict.fromkeys(("failed", "failure", "fail", "error"), Outcome.FAILED),
}


# Implements: SW-REQ-104
def read_junit(path: str, text: str) -> list[list[Any]]:
    """`[name, classname, suites, file, outcome, message]` for each case."""
    body = text.lstrip()
    blank_lines = text.count("\n", 0, len(text) - len(body))
    parser = expat.ParserCreate("utf-8")
    cases: list[list[Any]] = []
    tags: list[str] = []
    suites: list[dict[str, str]] = []

    def fault(cause: str) -> InputError:
        return InputError(path, parser.CurrentLineNumber + blank_lines, cause)

    def start(tag: str, attributes: dict[str, str]) -> None:
        if not tags and tag not in ("testsuites", "testsuite"):
            raise fault(f"is not a JUnit report: its root element is <{shorten(tag, 40)}>")
        if len(tags) >= MAX_DEPTH:
            raise fault(f"nests deeper than the limit of {MAX_DEPTH} levels")
        if tag == "testsuite":
            suites.append(attributes)
        elif tag == "testcase":
            cases.append(_case(attributes, suites))
        elif tag in _VERDICTS and tags[-1] == "testcase" and cases[-1][4] is not Outcome.FAILED:
            message = _first_line(attributes.get("message", ""))
            # Node's runner gives "true" for a skip with no reason.
            cases[-1][4:] = [_VERDICTS[tag], "" if message == "true" else message]
        tags.append(tag)

    def end(tag: str) -> None:
        if tags.pop() == "testsuite":
            suites.pop()

    def characters(data: str) -> None:
        if tags[-2:] in (["testcase", "failure"], ["testcase", "error"]) and not cases[-1][5]:
            cases[-1][5] = _first_line(data)

    def doctype(*_: object) -> None:
        raise fault("has a DOCTYPE; entities are never resolved, so remove it")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = characters, doctype
    try:
        parser.Parse(_FORBIDDEN.sub("", body).encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        raise fault(f"is not well-formed XML: {expat.ErrorString(error.code)}") from None
    return cases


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
