"""The Test Anything Protocol, with subtests, and with the names of files that `prove -v` adds."""

import re
from dataclasses import dataclass, field, replace

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.io.text import split_lines
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    failed_together,
    first_line,
)

_SIGN = re.compile(r"^(?:TAP version \d|1\.\.\d+\b|(?:not )?ok \d+(?:\s|$))", re.MULTILINE)
_POINT = re.compile(r"(not )?ok(?: +\d+)?(?: +-)?(?: +(.*))?$")
_DIRECTIVE = re.compile(r"(?<!\S)# *(?:(?i:(skip|todo))\S* *(.*)|time=.*| ?in \d+ ?m?s(?:ec)?)$")
_PLAN = re.compile(r"1\.\.(\d{1,9})\b")
_FILE = re.compile(r"(\S+\.\w+) \.{2,} *$")
_DETAIL = re.compile(r"(error|message|failureType|location): *(.*)")
_DEEPEST = 50


@dataclass(slots=True)
class _Level:
    """The test points at one indentation."""

    indent: int
    cases: list[ReportedCase] = field(default_factory=list)
    points: int = 0
    planned: int | None = None


def _read(path: str, text: str) -> ReportReading:
    found, lines = ReportReading(), split_lines(text)
    # tape names a test in a comment, and makes a point of each assertion.
    is_tape = "\n# tests " in text and "# Subtest" not in text
    levels, file, heading, index = [_Level(0)], "", "", 0
    while index < len(lines):
        line, index = lines[index].strip(), index + 1
        indent = len(lines[index - 1]) - len(lines[index - 1].lstrip())
        point, plan = _POINT.match(line), _PLAN.match(line)
        if (point or plan) and indent > levels[-1].indent and len(levels) < _DEEPEST:
            levels.append(_Level(indent))
        # `prove` ends a file with a bare `ok`.
        if point and not (file and line == "ok"):
            details, index = _details(lines, index, indent)
            inner: list[ReportedCase] = []
            while levels[-1].indent > indent:
                inner = levels.pop().cases + inner
            if levels[-1].indent < indent:
                levels.append(_Level(indent))
            name, outcome, message = _verdict(point, details)
            where = details.get("location", "").rsplit(":", 2)[0] or file
            case = ReportedCase(name, heading, (), where, outcome, message, path)
            levels[-1].cases += _with_subtests(case, inner, details)
            levels[-1].points += 1
        elif plan and not indent:
            levels[0].planned = (levels[0].planned or 0) + int(plan[1])
        elif line.lower().startswith("bail out!"):
            found.cut_short = f"it says `{first_line(line)}`"
        elif is_tape and lines[index - 1].startswith("# "):
            heading = line[2:]
        elif header := _FILE.match(line):
            file = header[1]
    found.cases = [case for level in levels for case in level.cases]
    top = levels[0]
    if top.planned is None or len(levels) > 1:
        found.cut_short = found.cut_short or "it ends without its plan"
    elif top.points < top.planned:
        found.cut_short = found.cut_short or f"it plans {top.planned} tests and has {top.points}"
    return found


def _details(lines: list[str], start: int, indent: int) -> tuple[dict[str, str], int]:
    """A few keys of the YAML block below a point, and the line after the block."""
    details: dict[str, str] = {}
    if start >= len(lines) or lines[start].strip() != "---":
        return details, start
    margin = lines[start].removesuffix(lines[start].lstrip())
    end = start + 1
    while end < len(lines) and lines[end].rstrip() != f"{margin}...":
        if lines[end].strip() and not lines[end].startswith(" " * (indent + 1)):
            return details, end
        if detail := _DETAIL.match(lines[end], len(margin)):
            is_block = detail[2].startswith(("|", ">"))
            value = "".join(lines[end + 1 : end + 2]) if is_block else detail[2]
            details[detail[1]] = value.strip().strip("'\"")
        end += 1
    return details, end + 1


def _verdict(point: re.Match[str], details: dict[str, str]) -> tuple[str, Outcome, str]:
    title = point[2] or ""
    outcome = Outcome.FAILED if point[1] else Outcome.PASSED
    message = details.get("error") or details.get("message")
    if directive := _DIRECTIVE.search(title):
        title, word = title[: directive.start()], (directive[1] or "").lower()
        if word == "todo" or (word == "skip" and not point[1]):
            outcome, message = Outcome.SKIPPED, directive[2]
    return re.sub(r"\\([\\#])", r"\1", title).strip(), outcome, first_line(message)


def _with_subtests(
    case: ReportedCase, inner: list[ReportedCase], details: dict[str, str]
) -> list[ReportedCase]:
    """A point that only sums up its subtests is no case."""
    inner = [replace(x, suites=(case.name, *x.suites)) for x in inner]
    is_explained = any(x.outcome is Outcome.FAILED for x in inner)
    is_explained = is_explained and details.get("failureType") != "hookFailed"
    if case.outcome is Outcome.FAILED and not is_explained:
        inner = failed_together(inner, case.message)
    return inner or [case]


TAP = ReportFormat("TAP", _read, recognises=_SIGN.search)
