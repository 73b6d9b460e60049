"""The test cases in the output of `go test -json`."""

import json
import re
from typing import Any

from proofaudit.model.code import Outcome
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import shorten

_ENDINGS = {"pass": Outcome.PASSED, "fail": Outcome.FAILED, "skip": Outcome.SKIPPED}
_LOGGED = re.compile(r"\s+\S+\.go:\d+: +\S|panic: ")
_UNBUILT = re.compile(r"FAIL\s+(\S+) \[(?:build|setup) failed\]")


# Implements: SW-REQ-104
def read_go_test(path: str, text: str) -> list[list[Any]]:
    """Cases as `read_junit` gives them. One with no name is a package in which nothing ran."""
    cases: list[list[Any]] = []
    running: dict[str, dict[str, str]] = {}
    events = 0

    def add(test: str, package: str, outcome: Outcome, message: str) -> None:
        cases.append([test, package, [], "", outcome, "" if outcome is Outcome.PASSED else message])

    for number, line in enumerate(text.split("\n"), 1):
        # With 2>&1, the compiler's and the module loader's lines stand between the events.
        if not line.startswith("{"):
            if unbuilt := _UNBUILT.match(line):
                events += 1
                add("", unbuilt[1], Outcome.FAILED, "its package did not build")
            continue
        action, package, test, output = _event(path, number, line)
        events += 1
        if action == "run":
            running.setdefault(package, {})[test] = ""
        elif action == "output":
            if test in running.get(package, ()) and _LOGGED.match(output):
                running[package][test] = shorten(output, 200)
        elif action in _ENDINGS and test:
            add(test, package, _ENDINGS[action], running.setdefault(package, {}).pop(test, ""))
        elif action in _ENDINGS:
            unfinished = running.pop(package, None)
            if action == "fail" and unfinished is None:
                add("", package, Outcome.FAILED, "its package did not build, or failed to start")
            for name, message in (unfinished or {}).items():
                # A benchmark that passes gets no event of its own.
                if name.startswith("Benchmark") or action != "fail":
                    add(
                        name, package, Outcome.NO_RESULT if action != "pass" else Outcome.PASSED, ""
                    )
                else:
                    add(
                        name,
                        package,
                        Outcome.FAILED,
                        message or "it was running when its package failed",
                    )
    if not events:
        raise InputError(path, None, "is neither JUnit XML nor the output of `go test -json`")
    for package, unfinished in running.items():
        for name in unfinished:
            add(name, package, Outcome.NO_RESULT, "the report ends before the test does")
    return cases


def _event(path: str, number: int, line: str) -> list[str]:
    try:
        event = json.loads(line)
    except (ValueError, RecursionError):
        event = {}
    fields = [event.get(key, "") for key in ("Action", "Package", "Test", "Output")]
    if not fields[0] or not all(isinstance(field, str) for field in fields):
        raise InputError(path, number, "is not an event of `go test -json`; was the run cut short?")
    return fields
