"""Gives every case of the reports to a test or a group, or names it as unplaced."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import eq

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.project.project import Project
from proofaudit.project.results.placing.class_tests import ClassTests
from proofaudit.project.results.placing.function_tests import FunctionTests
from proofaudit.project.results.placing.go_tests import GoTests, with_failures_of_parents
from proofaudit.project.results.placing.hidden_failures import with_hidden_failures
from proofaudit.project.results.placing.placement import FileNames, Owner, Placement, best_of
from proofaudit.project.results.placing.titled_tests import TitledTests
from proofaudit.readers.source.language import language_for
from proofaudit.readers.source.symbol_table import FileSymbols
from proofaudit.readers.test_reports.report_format import ReportReading

_JEST_HOOK = "Test execution failure: could be caused by test hooks"
_ROOT_HOOK = re.compile(r'\s*"(?:before|after) (?:each|all)" hook')
_RUN_NUMBER = re.compile(r"\[\d+\]")

_ByFile = defaultdict[str, defaultdict[tuple[str, ...], list[ReportedCase]]]


def _by_file() -> _ByFile:
    return defaultdict(lambda: defaultdict(list))


@dataclass(slots=True)
class PlacedCases:
    own: _ByFile = field(default_factory=_by_file)
    """By path and steps: the runs of a test, and the cases that a group has beyond its tests'."""
    around: _ByFile = field(default_factory=_by_file)
    """What befell a group as a whole, and so each test in it."""
    unplaced: list[ReportedCase] = field(default_factory=list)
    """Failures only."""
    unshown: dict[str, int] = field(default_factory=dict)
    """For a report, the failures that only its totals have, and that are no known test's."""


# Implements: SW-REQ-600
def place_cases(
    project: Project, readings: Mapping[str, ReportReading], files: Mapping[str, FileSymbols]
) -> PlacedCases:
    found, placer = PlacedCases(), _Placer(project, files)
    placed: list[tuple[ReportedCase, Placement]] = []
    for report, reading in readings.items():
        cases, unshown = with_hidden_failures(report, reading, files)
        if unshown:
            found.unshown[report] = unshown
        cases = _without_lost_tries(list(with_failures_of_parents(cases)))
        for case, placement in placer.place_all(cases):
            if placement:
                placed.append((case, placement))
            if case.outcome is Outcome.FAILED and not (placement and placement.is_explained):
                found.unplaced.append(case)
    passes = Counter(_identity(case) for case, _ in placed if case.outcome is Outcome.PASSED)
    for case, placement in placed:
        tests, own = _nearest(placement.tests, case.report), case
        # A pass counts for tests that cannot be told apart only if each of them has one.
        if len(tests) > max(1, passes[_identity(case)]):
            own = _in_doubt(case, f"the report does not say which of {len(tests)} tests it means")
        elif not placement.is_sure:
            own = _in_doubt(case, "the report's name for it is not certain")
        for path, parts in tests:
            found.own[path][parts].append(own)
        for path, parts in placement.within:
            is_clear = len(placement.within) == 1 or case.outcome is Outcome.FAILED
            found.own[path][parts].append(case if is_clear else own)
        for path, parts in placement.around if case.outcome is not Outcome.PASSED else ():
            found.around[path][parts].append(case)
    return found


class _Placer:
    def __init__(self, project: Project, files: Mapping[str, FileSymbols]) -> None:
        self._files, self._names = files, FileNames(files)
        self._go, self._classes = GoTests(project, files), ClassTests(files)
        self._functions, self._titled = FunctionTests(files), TitledTests(files)

    def place_all(
        self, cases: Sequence[ReportedCase]
    ) -> Iterator[tuple[ReportedCase, Placement | None]]:
        repeats = Counter(map(_identity, cases))
        files_of_run: defaultdict[int, set[str]] = defaultdict(set)
        hooks = []
        for case in cases:
            if _JEST_HOOK in case.name:
                hooks.append(case)
                continue
            placement = self._place(case, repeats[_identity(case)])
            files_of_run[case.run].update(x.path for x in (placement.tests if placement else ()))
            yield case, placement
        # Jest does not say whose hook it was, but it writes a suite for each file.
        for case in hooks:
            paths = self._names.by_path(case.file) or sorted(files_of_run[case.run])
            yield case, Placement(around=[Owner(path) for path in paths]) if paths else None

    def _place(self, case: ReportedCase, repeats: int) -> Placement | None:
        """From the surest sign to the vaguest."""
        names = self._names
        files = names.by_path(case.file) or names.by_path(case.classname)
        # Its file is another project's, or a library's that holds an inherited test.
        if case.file and not files and language_for(case.file).grammar:
            return self._classes.place(case, ()) if case.outcome is Outcome.FAILED else None
        if case.outcome is not Outcome.PASSED and (whole := names.by_path(case.name.strip())):
            return self._if_any_test(Placement(around=[Owner(path) for path in whole]))
        found = self._go.place(case) or self._classes.place(case, files)
        files = files or names.by_class(case.classname)
        in_class = None if found else self._classes.place_in_class(case, files)
        # Kotest and Pest give titles to the tests of a class.
        homes = [x.path for x in (*in_class.within, *in_class.around)] if in_class else []
        found = (
            found
            or (in_class if in_class and in_class.tests else None)
            or (self._titled.place(case, homes, repeats) if homes else None)
            or self._titled.place(case, files, repeats)
            or (self._if_any_test(in_class) if in_class else None)
            or self._functions.place(case, files)
            or self._functions.place_in_suite(case)
            or self._titled.place_in_suite(case, files)
            or self._in_file(case, files)
        )
        return self._if_any_test(found) if found else None

    def _in_file(self, case: ReportedCase, files: Sequence[str]) -> Placement | None:
        if _ROOT_HOOK.match(case.name) and case.classname in ("", "test"):
            return None
        if guesses := self._titled.guess(case, files):
            is_alone = len(guesses) == 1 and bool(files)
            return Placement(guesses, is_sure=is_alone, is_explained=bool(files))
        whole = [Owner(path) for path in files]
        if case.outcome is Outcome.FAILED and whole:
            return Placement(around=whole)
        return Placement(within=whole) if len(whole) == 1 else None

    def _if_any_test(self, placement: Placement) -> Placement | None:
        """A failure that is put down to a helper would be lost."""
        if placement.tests or placement.within:
            return placement
        for path, parts in placement.around:
            tests = (x for x in self._files[path].symbols if x.kind == "test")
            if not language_for(path).grammar or any(x.parts[: len(parts)] == parts for x in tests):
                return placement
        return None


def _without_lost_tries(cases: list[ReportedCase]) -> list[ReportedCase]:
    """pytest writes a try that failed and was run again with no verdict, like a pass."""
    last = {(x.run, x.classname, x.name): x for x in cases if x.classname not in ("", "test")}
    return [
        case
        for case in cases
        if case.outcome is not Outcome.PASSED
        or last.get((case.run, case.classname, case.name), case).outcome is not Outcome.SKIPPED
    ]


def _identity(case: ReportedCase) -> tuple[object, ...]:
    """Each parameterised test of a class has one run of each number."""
    number = _RUN_NUMBER.match(case.name)
    suites = case.suites if case.classname in ("", "test") else ()
    return case.report, case.file, suites, case.classname, number[0] if number else case.name


def _nearest(owners: Sequence[Owner], report: str) -> Sequence[Owner]:
    """Among namesakes, those in the part of the tree that holds the report."""
    if len(owners) < 2 or len({owner.parts for owner in owners}) > 1:
        return owners
    folders = report.split("/")[:-1]
    return best_of((sum(takewhile(bool, map(eq, folders, x.path.split("/")))), x) for x in owners)


def _in_doubt(case: ReportedCase, reason: str) -> ReportedCase:
    if case.outcome is Outcome.FAILED:
        return replace(case, message=f"{case.message} ({reason})" if case.message else reason)
    return replace(case, outcome=Outcome.NO_RESULT, message=reason)
