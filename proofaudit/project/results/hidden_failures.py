"""Failures that a report counts in its totals and shows in no case."""

from collections.abc import Iterable, Mapping, Sequence

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.outline import Symbol
from proofaudit.project.results.report_files import Shortfall


def place_failures(
    shortfalls: Sequence[Shortfall], symbols: Mapping[str, Iterable[Symbol]]
) -> tuple[list[ReportedCase], dict[str, int]]:
    """Cases for the tests that failed or may have, and how many stay unplaced in each report.

    Node writes a test that has subtests as a suite, with no verdict. Its totals count such a test
    but no `describe`, and only the source tells the two apart.
    """
    cases: list[ReportedCase] = []
    unplaced: dict[str, int] = {}
    if not shortfalls:
        return cases, unplaced
    declared = [symbol for members in symbols.values() for symbol in members]
    groups = {x.parts for x in declared if x.kind == "suite"}
    groups -= {x.parts for x in declared if x.kind == "test"}
    for report, count, suites in shortfalls:
        parents = [(titles, has_failure) for titles, has_failure in suites if titles not in groups]
        suspects = [titles for titles, has_failure in parents if not has_failure]
        hidden = count - (len(parents) - len(suspects))
        if hidden <= 0:
            continue
        outcome, message = Outcome.FAILED, f"the totals of {report} count it as failed"
        if hidden != len(suspects):
            unplaced[report] = hidden
            outcome, message = Outcome.NO_RESULT, f"{report} counts a failure that may be its own"
        cases += [
            ReportedCase(titles[-1], "test", titles[:-1], "", outcome, message, report)
            for titles in suspects
        ]
    return cases, unplaced
