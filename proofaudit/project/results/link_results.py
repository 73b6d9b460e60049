"""What the test reports say of each link that verifies a requirement."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from proofaudit.model.code import CodeLink, LinkResult, Outcome, ReportedCase, Role
from proofaudit.project.code.links import code_links, one_for_each_target
from proofaudit.project.code.source_files import symbols_of
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import repository_at
from proofaudit.project.results.file_results import WORST_FIRST, FileResults
from proofaudit.project.results.placing.cases import place_cases
from proofaudit.project.results.report_age import ReportAge
from proofaudit.project.results.report_files import Reports, read_reports
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.language import language_for
from proofaudit.readers.source.symbol_table import FileSymbols


@dataclass(frozen=True, slots=True)
class VoidPass(LinkResult):
    """A pass in a report that was cut short, or that is older than the code."""

    changed: Mapping[str, str] = field(default_factory=dict)
    """For each report that is too old, a file that changed after it."""


@dataclass(frozen=True, slots=True)
class LinkResults:
    reports: tuple[str, ...]
    """The reports that were read. With none, every link has no result."""
    absent: tuple[str, ...]
    """Paths and globs of proof.yaml that lead to no report."""
    by_test: Mapping[tuple[str, str | None], LinkResult]
    """By path and symbol. Only `of` knows whether a pass still counts."""
    unplaced: Mapping[str, int] = field(default_factory=dict)
    """For a report, the failures in its totals that belong to no known test."""
    unplaced_cases: tuple[ReportedCase, ...] = ()
    """The failed cases that belong to no known test, suite or file."""
    cut_short: Mapping[str, str] = field(default_factory=dict)
    """For a report, what shows that its run did not end."""
    empty: tuple[str, ...] = ()
    """Reports in which no test ran, where that may be why a link has no result."""
    void: Mapping[tuple[str, str], VoidPass] = field(default_factory=dict)
    """By requirement and target."""

    def of(self, link: CodeLink) -> LinkResult:
        void = self.void.get((link.requirement, link.target))
        return void or self.by_test.get((link.path, link.symbol)) or LinkResult(Outcome.NO_RESULT)

    def tests_among(self, links: Iterable[CodeLink]) -> list[CodeLink]:
        """One link for each test. Helpers and documents count only where there is no test."""
        distinct = one_for_each_target(links)
        return [link for link in distinct if self.of(link).is_test] or distinct

    def outcome(self, links: Iterable[CodeLink]) -> Outcome | None:
        """The worst outcome of a requirement's links, or None if it has none."""
        outcomes = {self.of(link).outcome for link in self.tests_among(links)}
        return next((outcome for outcome in WORST_FIRST if outcome in outcomes), None)


# Implements: SW-REQ-105
@fact
def link_results(project: Project) -> LinkResults:
    reports = read_reports(project)
    if not reports.readings:
        return LinkResults((), reports.absent, {})
    every = code_links(project).all(Role.VERIFIES)
    links = [link for link in every if not repository_at(project, link.path)]
    files = _test_files(project, [link.path for link in links])
    placed = place_cases(project, reports.readings, files)
    judges = {
        path: FileResults(path, files[path].symbols, placed.own[path], placed.around[path])
        for path in {link.path for link in links}
    }
    results = {(x.path, x.symbol): judges[x.path].of(x.symbol) for x in one_for_each_target(links)}
    # Surefire and Gradle write an empty report for a class that has only nested tests.
    is_missed = len(reports.empty) == len(reports.readings) or any(
        result.is_test and not result.cases for result in results.values()
    )
    return LinkResults(
        tuple(reports.readings),
        reports.absent,
        results | dict(_in_other_repositories(project, every)),
        placed.unshown,
        tuple(placed.unplaced),
        {path: x.cut_short for path, x in reports.readings.items() if x.cut_short},
        reports.empty if is_missed else (),
        _void_passes(project, reports, links, results, judges),
    )


def _in_other_repositories(
    project: Project, links: Iterable[CodeLink]
) -> Iterator[tuple[tuple[str, str | None], LinkResult]]:
    """A test has the result that the reports of its own repository give it."""
    for link in links:
        if other := repository_at(project, link.path):
            theirs, own = link_results(other.project), other.own_path(link.path) or ""
            target = replace(link, path=own).target
            void = next((x for (_, test), x in theirs.void.items() if test == target), None)
            unknown = LinkResult(Outcome.NO_RESULT, f"{other.name} has no test report")
            yield (link.path, link.symbol), void or theirs.by_test.get((own, link.symbol), unknown)


def _test_files(project: Project, linked: list[str]) -> dict[str, FileSymbols]:
    """With those that have no link, or their cases would go to a linked test of the same name."""
    # Where tests stand among the code, as in Rust, any file of that language may hold some.
    mixed = {language_for(x) for x in linked if not is_test_path(x) or x.endswith(".rs")}
    mixed = {language for language in mixed if language.grammar}
    languages = {language_for(path) for path in linked}
    paths = [
        path
        for path in project.files
        if (language := language_for(path)) in mixed
        or ((language.title or language.test_heads or language in languages) and is_test_path(path))
    ]
    return {
        path: file if isinstance(file, FileSymbols) else FileSymbols("", 0)
        for path, file in symbols_of(project, [*linked, *paths]).items()
    }


def _void_passes(
    project: Project,
    reports: Reports,
    links: Iterable[CodeLink],
    results: Mapping[tuple[str, str | None], LinkResult],
    judges: Mapping[str, FileResults],
) -> dict[tuple[str, str], VoidPass]:
    """A report vouches for a test, and for the code that implements the test's requirement."""
    age = ReportAge(project, reports.readings)
    checks_age = project.flag("test_results", "check_age", default=True)
    void = {}
    for link in links:
        result = results[link.path, link.symbol]
        if result.outcome is not Outcome.PASSED:
            continue
        code = code_links(project).of(link.requirement, Role.IMPLEMENTS)
        code = [x for x in code if not repository_at(project, x.path)]
        paths = dict.fromkeys((link.path, *(x.path for x in code))) if checks_age else {}
        reasons, changed = {}, {}
        for report in dict.fromkeys(case.report for case in result.cases):
            if reports.readings[report].cut_short:
                reasons[report] = f"{report} is cut short"
            elif path := next((x for x in paths if age.has_changed(x, report)), None):
                reasons[report], changed[report] = f"{report} is older than {path}", path
        if (
            reasons
            and judges[link.path].without(reasons).of(link.symbol).outcome is not Outcome.PASSED
        ):
            reason = next(iter(reasons.values()))
            found = VoidPass(Outcome.NO_RESULT, reason, result.cases, changed=changed)
            void[link.requirement, link.target] = found
    return void
