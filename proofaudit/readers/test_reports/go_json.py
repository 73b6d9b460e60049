"""The output of `go test -json`. A case with no name stands for its package."""

import json
import re

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.errors import InputError
from proofaudit.readers.test_reports.report_format import (
    ReportFormat,
    ReportReading,
    first_line,
    latest,
)

_ENDINGS = {"pass": Outcome.PASSED, "fail": Outcome.FAILED, "skip": Outcome.SKIPPED}
_LOGGED = re.compile(r"\s+\S+\.go:\d+: +\S|panic: ")
_UNBUILT = re.compile(r"FAIL\s+(\S+) \[(?:build|setup) failed\]")
_SIGN = re.compile(rf'^(?:\{{[^\n]{{0,500}}"Action" ?:|{_UNBUILT.pattern})', re.MULTILINE)


def _read(path: str, text: str) -> ReportReading:
    found = ReportReading()
    running: dict[str, dict[str, str]] = {}
    worst: dict[str, Outcome] = {}
    stamps = []

    def add(test: str, package: str, outcome: Outcome, message: str) -> None:
        message = "" if outcome is Outcome.PASSED else message
        found.cases.append(ReportedCase(test, package, (), "", outcome, message, path))
        if worst.get(package) is not Outcome.FAILED:
            worst[package] = outcome

    def end_package(package: str, action: str) -> None:
        for name, message in running.pop(package, {}).items():
            # A benchmark that passes gets no event of its own.
            if name.startswith("Benchmark") or action != "fail":
                add(name, package, Outcome.PASSED if action == "pass" else Outcome.NO_RESULT, "")
            else:
                message = message or "it was running when its package failed"
                add(name, package, Outcome.FAILED, message)
        if action == "fail" and package not in worst:
            add("", package, Outcome.FAILED, "its package did not build, or failed to start")
        elif action == "fail" and worst[package] is not Outcome.FAILED:
            add("", package, Outcome.FAILED, "its package failed after its tests")
        worst.pop(package, None)

    for number, line in enumerate(text.split("\n"), 1):
        # With 2>&1, the compiler's and the module loader's lines stand between the events.
        if not line.startswith("{"):
            if unbuilt := _UNBUILT.match(line):
                add("", unbuilt[1], Outcome.FAILED, "its package did not build")
                running.pop(unbuilt[1], None)
            continue
        action, package, test, output, time = _event(path, number, line)
        if action == "start":
            running.setdefault(package, {})
        elif action == "run":
            running.setdefault(package, {})[test] = ""
        elif action == "output":
            if test in running.get(package, ()) and _LOGGED.match(output):
                running[package][test] = first_line(output)
        elif action in _ENDINGS and test:
            add(test, package, _ENDINGS[action], running.get(package, {}).pop(test, ""))
        elif action in _ENDINGS:
            end_package(package, action)
            stamps.append(time)
    for package, unfinished in running.items():
        found.cut_short = f"it ends before {next(iter(unfinished), package)} does"
        for name in unfinished:
            add(name, package, Outcome.NO_RESULT, "the report ends before the test does")
    found.ran_by = latest(stamps)
    return found


def _event(path: str, number: int, line: str) -> list[str]:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        event = {}
    fields = [event.get(key, "") for key in ("Action", "Package", "Test", "Output", "Time")]
    if not fields[0] or not all(isinstance(field, str) for field in fields):
        raise InputError(path, number, "is not an event of `go test -json`; was the run cut short?")
    return fields


GO_TEST = ReportFormat("`go test -json`", _read, recognises=_SIGN.search)
