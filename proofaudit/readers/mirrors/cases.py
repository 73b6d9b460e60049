"""Files of cases: one JSON object a line, or a test report in their place."""

import json
import re
from collections import Counter
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from proofaudit.model.code import Outcome
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import shorten
from proofaudit.readers.io.jsonc import without_repeats
from proofaudit.readers.io.text import MIB, decode, split_lines
from proofaudit.readers.test_reports.report_format import ReportReading, read_report

FORMAT_VERSION = 1
MAX_CASES_BYTES = 512 * MIB
MAX_DEPTH = 200

_LONG_NUMBER = 4000
_GO_EVENT = re.compile(r'\s*\{\s*"(?:Time|Action|ImportPath)"\s*:')


class RecordedCase(NamedTuple):
    text: str
    """Its line, which takes a tenth of the memory that the values in it do."""
    line: int = 1
    exit: int = 0
    error: str = ""
    """Why it shows nothing of the program, such as a time-out."""
    input_digest: str = ""

    def output(self) -> Any:
        """JSON's values, with every number that has a fraction or an exponent as a Decimal."""
        return parse_json(self.text)["output"]


class CaseReading(Struct):
    cases: dict[str, RecordedCase] = {}
    code_digests: set[str] = set()
    """Of the side's code when it was captured."""
    report: ReportReading | None = None


def _whole(digits: str) -> int | Decimal:
    """Python refuses to read an `int` of thousands of digits."""
    return int(digits) if len(digits) < _LONG_NUMBER else Decimal(digits)


_decoder = partial(
    json.JSONDecoder,
    parse_float=Decimal,
    parse_constant=Decimal,
    object_pairs_hook=without_repeats,
)
_DECODER, _DECODER_OF_LONG_TEXT = _decoder(), _decoder(parse_int=_whole)


def parse_json(text: str) -> Any:
    """Raises ValueError for whatever could not be compared exactly."""
    try:
        value = (_DECODER if len(text) < _LONG_NUMBER else _DECODER_OF_LONG_TEXT).decode(text)
    except RecursionError:
        raise ValueError(f"it nests deeper than the limit of {MAX_DEPTH} levels") from None
    except ArithmeticError:
        raise ValueError("a number is out of range") from None
    level = [value] if text.count("[") + text.count("{") > MAX_DEPTH else []
    for _ in range(MAX_DEPTH if level else 0):
        groups = (x.values() if type(x) is dict else x for x in level if type(x) in (dict, list))
        level = [member for group in groups for member in group]
    if level:
        raise ValueError(f"it nests deeper than the limit of {MAX_DEPTH} levels")
    return value


# Implements: SW-REQ-774
def read_cases(path: str, content: bytes) -> CaseReading:
    is_named = path.lower().endswith((".jsonl", ".ndjson"))
    text = decode(content, path, legacy=not is_named).text
    start = text[:1000].lstrip()
    if _GO_EVENT.match(start) or (start and not is_named and start[0] not in "{["):
        return _from_report(path, read_report(path, content))
    if re.match(r"\[\s*(\{|$)", start):
        raise InputError(
            path, 1, "is one JSON array; write one object a line, as `jq -c '.[]'` does"
        )
    reading = CaseReading()
    for number, line in enumerate(split_lines(text), 1):
        try:
            # Files that were joined keep the byte order mark of each.
            if (entry := line.removeprefix("\ufeff")).strip():
                _add(reading, entry, number)
        except json.JSONDecodeError as error:
            cause = f"is not valid JSON at column {error.colno}: {error.msg.removesuffix(' at')}"
            raise InputError(path, number, cause) from None
        except ValueError as error:
            raise InputError(path, number, f"is not a case: {error}") from None
    return reading


def _add(reading: CaseReading, text: str, line: int) -> None:
    entry = parse_json(text)
    if not isinstance(entry, dict):
        raise ValueError("each line must be one object, with `case` and `output`")
    if (version := entry.get("format_version", FORMAT_VERSION)) != FORMAT_VERSION:
        raise ValueError(f"format version {shorten(str(version), 20)} needs a newer proofaudit")
    for key in ("case", "output"):
        if key not in entry:
            raise ValueError(f"it has no `{key}`")
    if type(entry["case"]) not in (str, int) or not (name := str(entry["case"])):
        raise ValueError("`case` must be a name or a whole number")
    if name in reading.cases:
        raise ValueError(f"`{shorten(name, 80)}` is on line {reading.cases[name].line} already")
    if type(status := entry.get("exit", 0)) is not int:
        raise ValueError("`exit` must be a whole number")
    error, digest = (str(entry.get(key) or "") for key in ("unfinished", "input_digest"))
    reading.cases[name] = RecordedCase(text, line, status, error, digest)
    if "code_digest" in entry:
        reading.code_digests.add(str(entry["code_digest"]))


def _from_report(path: str, report: ReportReading) -> CaseReading:
    """A test is a case, and its outcome the output. Of several tries, the worst counts."""
    if report.cut_short or report.unshown:
        cause = report.cut_short or "it counts more failures than it shows"
        raise InputError(path, None, f"is not the report of a whole run: {cause}")
    reading = CaseReading(report=report)
    homes = Counter(name for name, _ in {(x.name, x.classname) for x in report.cases})
    for test in report.cases:
        name = test.name if test.name and homes[test.name] == 1 else f"{test.classname}.{test.name}"
        error = "" if test.outcome is Outcome.PASSED else test.outcome.value.replace("_", " ")
        if error or name not in reading.cases:
            reading.cases[name] = RecordedCase(
                json.dumps({"output": test.outcome.value}), error=error
            )
    return reading
