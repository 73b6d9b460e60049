"""The tests of Rust, C and C++, which reports name by a path of modules or by a suite."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.project.results.placing.placement import (
    Owner,
    Placement,
    best_of,
    names_of,
    steps_of,
    words_of,
)
from proofaudit.readers.source.language import language_for
from proofaudit.readers.source.symbol_table import FileSymbols

_ARGUMENTS = re.compile(r"[\[(<{ ]")
_CRATE_FOLDERS = ("tests", "benches", "examples")


class FunctionTests:
    def __init__(self, files: Mapping[str, FileSymbols]) -> None:
        self._by_name: defaultdict[str, list[tuple[Owner, bool]]] = defaultdict(list)
        self._suites: defaultdict[str, list[Owner]] = defaultdict(list)
        for path, file in files.items():
            if language_for(path).name not in ("rust", "c", "cpp"):
                continue
            for symbol in file.symbols:
                if symbol.kind in ("test", "function", "method") and not symbol.is_titled:
                    owner, is_test = Owner(path, symbol.parts), symbol.kind == "test"
                    for name in names_of(symbol):
                        self._by_name[name].append((owner, is_test))
                    if is_test and len(symbol.parts) == 2 and not path.endswith(".rs"):
                        self._suites[symbol.parts[0]].append(owner)

    def place(self, case: ReportedCase, files: Sequence[str]) -> Placement | None:
        """The name may go on past the test's: `tests::fits::case_1`, `Small/Sizes.Fit/0`."""
        first, *rest = _ARGUMENTS.split(case.name.strip(), 1)
        # Words after the name make it a title, unless they are GoogleTest's note of a parameter.
        if rest and case.name.strip()[len(first)] == " " and "#" not in rest[0]:
            return None
        scored = list(self._matches(words_of(first), case))
        scored = [pair for pair in scored if pair[1].path in files] or ([] if files else scored)
        if not scored:
            return None
        return Placement(best_of(scored), is_sure=max(scored)[0] > 0)

    def place_in_suite(self, case: ReportedCase) -> Placement | None:
        """GoogleTest reports the failure of a suite's hook as a case with no name."""
        words = words_of(case.classname or "".join(case.suites[-1:]))
        tests = [test for word in words for test in self._suites.get(word, ())]
        is_of_suite = not case.name.strip() and case.outcome is Outcome.FAILED
        return Placement(around=tests) if tests and is_of_suite else None

    def _matches(self, words: list[str], case: ReportedCase) -> Iterator[tuple[int, Owner]]:
        """A score below zero is a guess."""
        outer = words_of(case.classname or "".join(case.suites[-1:]))
        around = {word.replace("-", "_") for word in (*outer, *words)}
        for index, word in enumerate(words):
            for owner, is_test in self._by_name.get(word, ()):
                holders, steps = list(owner.parts[:-1]), steps_of(owner.path)
                if not around.issuperset(holders):
                    continue
                if owner.path.endswith(".rs"):
                    wanted = _modules(steps) + holders
                    is_sure = wanted == words[:index] or (not index and wanted == outer)
                else:
                    is_sure = bool(holders) or index == len(words) - 1
                if is_test or (is_sure and (holders or around & set(steps))):
                    shared = len(around & {step.replace("-", "_") for step in steps})
                    score = 1000 * is_test + 100 * len(owner.parts) + shared
                    yield score if is_sure else score - 1_000_000, owner


def _modules(steps: list[str]) -> list[str]:
    """The modules from the root of a Rust crate down to a file."""
    if "src" in steps:
        steps = steps[len(steps) - steps[::-1].index("src") :]
        steps = steps[2:] if steps[:1] == ["bin"] else steps
    elif folder := next((x for x in steps if x in _CRATE_FOLDERS), None):
        steps = steps[steps.index(folder) + 2 :]
    return steps[:-1] if steps and steps[-1] in ("mod", "lib", "main") else steps
