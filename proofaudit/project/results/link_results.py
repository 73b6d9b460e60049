"""What the test reports say of each link that verifies a requirement."""

import functools
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from proofaudit.model.code import CodeLink, LinkResult, Outcome, ReportedCase, Role
from proofaudit.model.errors import InputError
from proofaudit.model.outline import Symbol
from proofaudit.model.spelling import listing
from proofaudit.project.code.links import code_links, one_for_each_target
from proofaudit.project.code.source_files import symbols_of
from proofaudit.project.project import Project, fact
from proofaudit.project.results.case_owners import SCRIPTS, CaseOwners, Owner
from proofaudit.project.results.hidden_failures import place_failures
from proofaudit.project.results.report_files import read_reports
from proofaudit.readers.source.kinds import is_prose_path, is_test_path
from proofaudit.readers.source.symbol_table import FileSymbols
from proofaudit.readers.source.syntax import language_of

_MODULE = re.compile(r'^module[ \t]+"?([^\s"]+)', re.MULTILINE)
_MAY_NOT_RUN = {"go": ("Example",), "c": ("test_",), "cpp": ("test_",)}
_WORST_FIRST = (Outcome.FAILED, Outcome.NO_RESULT, Outcome.SKIPPED, Outcome.PASSED)
# Among the cases of one test, a pass outweighs a skip: another parameter or job ran it.
_DECISIVE_FIRST = (Outcome.FAILED, Outcome.PASSED, Outcome.SKIPPED, Outcome.NO_RESULT)


@dataclass(frozen=True, slots=True)
class LinkResults:
    reports: tuple[str, ...]
    """The reports that were read. With none, every link has no result."""
    absent: tuple[str, ...]
    """Paths and globs of proof.yaml that lead to no report."""
    by_test: Mapping[Owner, LinkResult]
    unplaced: Mapping[str, int] = field(default_factory=dict)
    """For a report, the failures in its totals that belong to no known test."""

    def of(self, link: CodeLink) -> LinkResult:
        return self.by_test.get((link.path, link.symbol)) or LinkResult(Outcome.NO_RESULT)

    def tests_among(self, links: Iterable[CodeLink]) -> list[CodeLink]:
        """One link for each test. Helpers and documents count only where there is no test."""
        distinct = one_for_each_target(links)
        return [link for link in distinct if self.of(link).is_test] or distinct

    def outcome(self, links: Iterable[CodeLink]) -> Outcome | None:
        """The worst outcome of a requirement's links, or None if it has none."""
        outcomes = {self.of(link).outcome for link in self.tests_among(links)}
        return next((outcome for outcome in _WORST_FIRST if outcome in outcomes), None)


# Implements: SW-REQ-105
@fact
def link_results(project: Project) -> LinkResults:
    reports = read_reports(project)
    if not reports.paths:
        return LinkResults((), reports.absent, {})
    linked = dict.fromkeys((x.path, x.symbol) for x in code_links(project).all(Role.VERIFIES))
    # Tests with no link are needed too, or their cases would go to a linked test of the same name.
    paths = [path for path, _ in linked]
    # Where tests stand among the code, as in Rust, any file of that kind may hold some.
    kinds = {(_kind(path), is_test_path(path) and not path.endswith(".rs")) for path in paths}
    paths += [
        path
        for path in project.files
        if (_kind(path), False) in kinds or ((_kind(path), True) in kinds and is_test_path(path))
    ]
    symbols = {
        path: file.symbols if isinstance(file, FileSymbols) else ()
        for path, file in symbols_of(project, paths).items()
    }
    implied, unplaced = place_failures(reports.shortfalls, symbols)
    cases = _cases_by_file((*reports.cases, *implied), CaseOwners(symbols, _go_packages(project)))
    results = {}
    for path, name in linked:
        in_file = cases.get(path, {})
        result = _result(name, in_file, is_go=path.endswith(".go"))
        if result and result.outcome is Outcome.PASSED and not (name and name in in_file):
            result = _unless_incomplete(result, path, name, in_file, symbols[path])
        results[path, name] = result or _unreported(path, name, symbols[path])
    return LinkResults(reports.paths, reports.absent, results, unplaced)


def _kind(path: str) -> str:
    """Files of one kind may be reported by one runner."""
    language = language_of(path)
    return "script" if language in SCRIPTS else language or posixpath.splitext(path)[1]


def _cases_by_file(
    cases: Iterable[ReportedCase], owners: CaseOwners
) -> dict[str, dict[str | None, list[ReportedCase]]]:
    placed = [(case, owners.of(case)) for case in cases]
    passes = Counter(case for case, _ in placed if case.outcome is Outcome.PASSED)
    files: dict[str, dict[str | None, list[ReportedCase]]] = defaultdict(lambda: defaultdict(list))
    for case, found in placed:
        twins = {path for path, name in found if name and not path.endswith(".go")}
        # A pass counts for tests that cannot be told apart only if each of them has one.
        if len(twins) > max(1, passes[case]):
            note = f"the report does not say which of {len(twins)} tests of this name it means"
            failed = case.outcome is Outcome.FAILED
            case = replace(
                case, outcome=case.outcome if failed else Outcome.NO_RESULT, message=note
            )
        for path, name in found:
            files[path][name].append(case)
    return files


def _result(
    name: str | None, in_file: Mapping[str | None, list[ReportedCase]], is_go: bool
) -> LinkResult | None:
    cases = list(in_file.get(name, ())) if name else []
    if not (name and cases):
        inside = (f"{name}.", f"{name} > ")
        for other, members in in_file.items():
            if name is None or other is None or other.startswith(inside):
                cases += members
    if not cases and is_go and name:
        # A subtest never starts if its parent is skipped first.
        parent = in_file.get(name.partition("/")[0], ())
        cases = [x for x in parent if x.outcome is Outcome.SKIPPED and "/" not in x.name]
    if not cases:
        return None
    # Go passes a test whose subtests were all skipped.
    parents = {(x.report, x.name.rpartition("/")[0]) for x in cases} if is_go else set()
    telling = [
        x for x in cases if x.outcome is not Outcome.PASSED or (x.report, x.name) not in parents
    ]
    worst = min(telling, key=lambda x: (_DECISIVE_FIRST.index(x.outcome), not x.message))
    return LinkResult(worst.outcome, worst.message, tuple(dict.fromkeys(cases)))


def _unless_incomplete(
    passed: LinkResult,
    path: str,
    name: str | None,
    in_file: Mapping[str | None, list[ReportedCase]],
    symbols: Sequence[Symbol],
) -> LinkResult:
    """A class, suite or file has passed only if each of its tests has."""
    names: defaultdict[Outcome, list[str]] = defaultdict(list)
    for test in dict.fromkeys(_tests_due(path, name, in_file, symbols)):
        own = _result(test, in_file, path.endswith(".go")) if test in in_file else None
        names[own.outcome if own else Outcome.NO_RESULT].append(test)
    for outcome, words in (
        (Outcome.NO_RESULT, "no report gives a result for"),
        (Outcome.SKIPPED, "in part, namely"),
    ):
        if names[outcome]:
            return LinkResult(outcome, f"{words} {listing(names[outcome], most=3)}", passed.cases)
    return passed


def _tests_due(
    path: str, name: str | None, reported: Mapping[str | None, object], symbols: Sequence[Symbol]
) -> Iterator[str]:
    """The tests inside a link that a whole run would report."""
    language = language_of(path)
    tests = [x for x in symbols if x.kind == "test"]
    if name:
        tests = [x for x in tests if x.name.startswith((f"{name}.", f"{name} > "))]
    holders = {x.parts[:-1] for x in tests}
    running = {x.parts[:-1] for x in tests if x.name in reported}
    for test in tests:
        holder = test.parts[:-1]
        if language == "go" and ("/" in test.name or test.name.startswith("Benchmark")):
            continue
        if test.name in reported:
            is_due = True
        elif language in ("python", "go") and holder:
            # A fake's `test_connection` is no test.
            is_due = holder in running or any(word in holder[-1] for word in ("Test", "Suite"))
        elif language in SCRIPTS:
            # Node reports only the subtests of a test that has some.
            is_due = test.parts not in holders
        else:
            # An example with no output is not run, and in C a helper may have a test's name.
            is_due = not test.name.startswith(_MAY_NOT_RUN.get(language or "", ()))
        if is_due:
            yield test.name


def _unreported(path: str, name: str | None, symbols: Iterable[Symbol]) -> LinkResult:
    if is_prose_path(path):
        return LinkResult(Outcome.NO_RESULT, "it is a document, not a test", is_test=False)
    inside = (x for x in symbols if not name or x.name == name or x.name.startswith(f"{name}."))
    if language_of(path) and not any(x.kind in ("test", "suite") for x in inside):
        reason = "it is not a test" if name else "it holds no tests"
        return LinkResult(Outcome.NO_RESULT, reason, is_test=False)
    if path.endswith(".go") and (name or "").startswith("Benchmark"):
        return LinkResult(Outcome.NO_RESULT, "benchmarks run only with `go test -bench`")
    return LinkResult(Outcome.NO_RESULT, "no report names it")


def _go_packages(project: Project) -> Callable[[str], str]:
    files = set(project.files)

    @functools.cache
    def of_folder(folder: str) -> str:
        manifest = posixpath.join(folder, "go.mod")
        try:
            if manifest in files and (module := _MODULE.search(project.read_text(manifest))):
                return module[1]
        except InputError:
            pass
        above, name = posixpath.split(folder)
        return posixpath.join(of_folder(above), name) if folder else "/"

    return lambda path: of_folder(posixpath.dirname(path))
