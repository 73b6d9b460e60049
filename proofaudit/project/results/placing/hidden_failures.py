"""Failures that a report counts in its totals and shows in no case."""

from collections.abc import Mapping
from dataclasses import replace

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.readers.source.symbol_table import FileSymbols
from proofaudit.readers.test_reports.report_format import ReportReading


def with_hidden_failures(
    report: str, reading: ReportReading, files: Mapping[str, FileSymbols]
) -> tuple[list[ReportedCase], int]:
    """The cases, with those that failed or may have marked so, and how many stay unplaced.

    Node writes a test that has subtests as a suite, with no verdict. Its totals count such a test
    but no `describe`, and only the source tells the two apart.
    """
    if not reading.suites:
        return reading.cases, reading.unshown
    declared = [symbol for file in files.values() for symbol in file.symbols]
    groups = {x.parts for x in declared if x.kind == "suite"}
    groups -= {x.parts for x in declared if x.kind == "test"}
    parents = [suite for suite in reading.suites if suite.titles not in groups]
    suspects = [suite.titles for suite in parents if not suite.has_failure]
    hidden = reading.unshown - (len(parents) - len(suspects))
    if hidden <= 0:
        return reading.cases, 0
    outcome, message = Outcome.FAILED, f"the totals of {report} count it as failed"
    if hidden != len(suspects):
        outcome, message = Outcome.NO_RESULT, f"{report} counts a failure that may be its own"
    cases = [
        replace(case, outcome=outcome, message=message)
        if any(case.suites[: len(titles)] == titles for titles in suspects)
        else case
        for case in reading.cases
    ]
    return cases, 0 if outcome is Outcome.FAILED else hidden
