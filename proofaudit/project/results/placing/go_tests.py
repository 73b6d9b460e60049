"""Go's tests, which reports name by package, function and subtest."""

import functools
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.errors import InputError
from proofaudit.model.outline import Symbol
from proofaudit.project.project import Project
from proofaudit.project.results.placing.placement import Owner, Placement, best_of
from proofaudit.readers.source.symbol_table import FileSymbols

_MODULE = re.compile(r'^module[ \t]+"?([^\s"]+)', re.MULTILINE)
_REPEAT = re.compile(r"#\d+$")
_SUBTEST = re.compile(r"(?:Test|Fuzz)\w*/")
_WHOLE_PACKAGE = ("", "TestMain", "Failure", "[build failed]", "[setup failed]", "[no test files]")


class GoTests:
    def __init__(self, project: Project, files: Mapping[str, FileSymbols]) -> None:
        package_of = _packages(project)
        self._files: defaultdict[str, list[str]] = defaultdict(list)
        self._tests: defaultdict[tuple[str, str], list[tuple[str, Symbol]]] = defaultdict(list)
        self._named = functools.cache(self._packages_named)
        for path, file in files.items():
            if path.endswith("_test.go"):
                self._files[package_of(path)].append(path)
                for symbol in file.symbols:
                    if symbol.kind == "test":
                        function = symbol.parts[_is_method(symbol)]
                        self._tests[package_of(path), function].append((path, symbol))

    def place(self, case: ReportedCase) -> Placement | None:
        packages = self._named(case.classname) or self._named("".join(case.suites[-1:]))
        if not packages:
            return None
        if case.name in _WHOLE_PACKAGE:
            return Placement(around=[Owner(path) for x in packages for path in self._files[x]])
        steps = [_REPEAT.sub("", step) for step in case.name.split("/")]
        function = best_of(self._matches(packages, steps, is_method=False))
        # A method of a testify suite runs as a subtest.
        methods = best_of(self._matches(packages, steps[1:], is_method=True))
        if len({owner.parts[0] for owner in methods}) > 1:
            methods = [x for x in methods if x.parts[0].lower() in steps[0].lower()] or methods
        if methods:
            return Placement(methods, within=function)
        return Placement(function) if function else None

    def _matches(
        self, packages: Sequence[str], steps: list[str], is_method: bool
    ) -> Iterator[tuple[int, Owner]]:
        """Subtests with computed names may stand between those that are declared."""
        for package in packages if steps else ():
            for path, symbol in self._tests.get((package, steps[0]), ()):
                wanted, below = symbol.name.replace(" ", "_").split("/")[1:], iter(steps[1:])
                if _is_method(symbol) == is_method and all(step in below for step in wanted):
                    # Of two that fit, the one that starts sooner holds the case.
                    start = steps.index(wanted[0], 1) if wanted else 0
                    yield 1000 * len(wanted) - start, Owner(path, symbol.parts)

    def _packages_named(self, name: str) -> list[str]:
        if name in self._files or not name:
            return [name] if name else []
        # A leading slash says that the module's name is unknown.
        unknown = (x for x in self._files if x[0] == "/" and name.endswith(x.rstrip("/")))
        return best_of((len(package), package) for package in unknown)


def with_failures_of_parents(cases: Sequence[ReportedCase]) -> Iterator[ReportedCase]:
    """A test that fails with no failed subtest, as in its cleanup, fails its subtests.

    One that passes adds nothing to what its subtests say: Go passes it if all were skipped.
    """
    subtests = [case for case in cases if _SUBTEST.match(case.name)]
    parents = {key for case in subtests for key in _above(case)}
    explained = {x for case in subtests if case.outcome is Outcome.FAILED for x in _above(case)}
    failed = {(x.classname, x.name): x for x in cases if x.outcome is Outcome.FAILED}
    for case in cases:
        key = case.classname, case.name
        if case.outcome is Outcome.PASSED and key in parents:
            continue
        above: Iterable[tuple[str, str]] = _above(case) if _SUBTEST.match(case.name) else ()
        if culprit := next((failed[x] for x in above if x in failed and x not in explained), None):
            message = f"{culprit.name} failed around it: {culprit.message}".removesuffix(": ")
            yield replace(case, outcome=Outcome.FAILED, message=message)
        else:
            yield case


def _above(case: ReportedCase) -> Iterator[tuple[str, str]]:
    steps = case.name.split("/", 50)
    return ((case.classname, "/".join(steps[:count])) for count in range(1, len(steps)))


def _is_method(symbol: Symbol) -> bool:
    return "." in symbol.name.partition("/")[0]


def _packages(project: Project) -> Callable[[str], str]:
    """Gives the import path of a file, or as much of its end as is known."""
    files = set(project.files)

    @functools.cache
    def of_folder(folder: str) -> str:
        manifest = posixpath.join(folder, "go.mod")
        with suppress(InputError):
            if manifest in files and (module := _MODULE.search(project.read_text(manifest))):
                return module[1]
        above, name = posixpath.split(folder)
        return posixpath.join(of_folder(above), name) if folder else "/"

    return lambda path: of_folder(posixpath.dirname(path))
