"""The result of each test, group and whole file, from the cases that were placed in the file."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from proofaudit.model.code import LinkResult, Outcome, ReportedCase
from proofaudit.model.outline import Symbol
from proofaudit.model.spelling import listing
from proofaudit.readers.source.kinds import is_prose_path
from proofaudit.readers.source.language import language_for

_Parts = tuple[str, ...]
_Cases = Mapping[_Parts, list[ReportedCase]]

WORST_FIRST = (Outcome.FAILED, Outcome.NO_RESULT, Outcome.SKIPPED, Outcome.PASSED)
_MAY_NOT_RUN = {"go": ("Example",), "c": ("test_",), "cpp": ("test_",)}
# Among the cases of one test, a pass outweighs a skip: another parameter or job ran it.
_OF_ONE_TEST = (Outcome.FAILED, Outcome.PASSED, Outcome.SKIPPED, Outcome.NO_RESULT)
_HAVE_OVERLOADS = ("Java", "Kotlin", "C#")
_RUN_NUMBER = re.compile(r"\[\d+\]$")
_OF_NAMESAKES = (Outcome.FAILED, Outcome.SKIPPED, Outcome.PASSED, Outcome.NO_RESULT)


class FileResults:
    def __init__(self, path: str, symbols: Sequence[Symbol], own: _Cases, around: _Cases) -> None:
        self._path, self._symbols, self._own, self._around = path, symbols, own, around
        self._language = language_for(path)
        self._named: defaultdict[str, list[Symbol]] = defaultdict(list)
        self._tests_in: defaultdict[_Parts, list[Symbol]] = defaultdict(list)
        self._cases_in: defaultdict[_Parts, list[ReportedCase]] = defaultdict(list)
        self._declared = Counter(x.parts for x in symbols if x.kind == "test")
        self._pending = {x.parts for x in symbols if x.is_pending}
        for symbol in symbols:
            self._named[symbol.name].append(symbol)
            for holder in _holders(symbol.parts) if symbol.kind == "test" else ():
                self._tests_in[holder].append(symbol)
        for parts, cases in (*own.items(), *around.items()):
            for holder in (*_holders(parts), parts):
                self._cases_in[holder] += cases

    def without(self, reports: Container[str]) -> "FileResults":
        own, around = (
            {parts: [x for x in cases if x.report not in reports] for parts, cases in side.items()}
            for side in (self._own, self._around)
        )
        return FileResults(self._path, self._symbols, own, around)

    def of(self, name: str | None) -> LinkResult:
        """None is the whole file, and so is a name that the outline does not have."""
        steps = dict.fromkeys(x.parts for x in self._named.get(name or "", ())) or {(): None}
        results = [self._whole(parts) or self._unreported(name, parts) for parts in steps]
        return min(results, key=lambda x: WORST_FIRST.index(x.outcome))

    def _whole(self, parts: _Parts) -> LinkResult | None:
        """A class, suite or file has passed only if each of its tests has."""
        result = self._plain(parts)
        if not result or result.outcome is not Outcome.PASSED:
            return result
        names: defaultdict[Outcome, list[str]] = defaultdict(list)
        for test in self._due(parts):
            own = self._plain(test.parts)
            names[own.outcome if own else Outcome.NO_RESULT].append(test.name)
        if parts not in self._declared:
            for group in {parts, *(x for x in self._own if x[: len(parts)] == parts)}:
                members = self._own.get(group, ()) if group not in self._declared else ()
                passed = {(x.classname, x.name) for x in members if x.outcome is Outcome.PASSED}
                for case in members:
                    if (case.classname, case.name) not in passed:
                        names[case.outcome].append(case.name)
        for outcome, words in (
            (Outcome.NO_RESULT, "no report gives a result for"),
            (Outcome.SKIPPED, "in part, namely"),
        ):
            if names[outcome]:
                reason = f"{words} {listing(dict.fromkeys(names[outcome]), most=3)}"
                return LinkResult(outcome, reason, result.cases)
        return result

    def _plain(self, parts: _Parts) -> LinkResult | None:
        outer = [x for holder in _holders(parts) for x in self._around.get(holder, ())]
        cases = self._cases_in.get(parts, [])
        if not cases:
            # A subtest never starts if its parent is skipped first.
            parents = (holder for holder in _holders(parts) if holder in self._declared)
            skips = [x for parent in parents for x in self._own.get(parent, ())]
            outer += [x for x in skips if x.outcome is Outcome.SKIPPED and "/" not in x.name]
        cases = cases + [x for x in outer if not cases or x.outcome is Outcome.FAILED]
        if not cases:
            return None
        order = _OF_NAMESAKES if self._declared[parts] > 1 else _OF_ONE_TEST
        worst = min(cases, key=lambda x: (order.index(x.outcome), not x.message))
        if worst.outcome is Outcome.PASSED and parts in self._pending:
            worst = replace(worst, outcome=Outcome.SKIPPED, message="it is not meant to pass yet")
        elif worst.outcome is Outcome.PASSED and self._lacks_an_overload(parts, cases):
            reason = "not each method of this name ran, and the pass may be another's"
            worst = replace(worst, outcome=Outcome.NO_RESULT, message=reason)
        return LinkResult(worst.outcome, worst.message, tuple(dict.fromkeys(cases)))

    def _lacks_an_overload(self, parts: _Parts, cases: Sequence[ReportedCase]) -> bool:
        """The numbered runs of one method count once."""
        if self._declared[parts] < 2 or self._language.title not in _HAVE_OVERLOADS:
            return False
        numbered = [_RUN_NUMBER.sub("", x.name) for x in cases if _RUN_NUMBER.search(x.name)]
        return len(cases) - len(numbered) + len(set(numbered)) < self._declared[parts]

    def _due(self, parts: _Parts) -> Iterator[Symbol]:
        """The tests inside a group that a whole run would report."""
        language = self._language.name
        tests = self._tests_in.get(parts, []) if parts not in self._declared else []
        running = {x.parts[:-1] for x in tests if x.parts in self._cases_in}
        for test in tests:
            holder = test.parts[:-1]
            if language == "go" and (test.is_titled or test.name.startswith("Benchmark")):
                continue
            if test.parts in self._cases_in:
                is_due = True
            elif language in ("python", "go") and holder:
                # A fake's `test_connection` is no test.
                is_due = holder in running or any(word in holder[-1] for word in ("Test", "Suite"))
            else:
                # An example with no output is not run, and in C a helper may have a test's name.
                is_due = not test.name.startswith(_MAY_NOT_RUN.get(language, ()))
            if is_due:
                yield test

    def _unreported(self, name: str | None, parts: _Parts) -> LinkResult:
        if is_prose_path(self._path):
            return LinkResult(Outcome.NO_RESULT, "it is a document, not a test", is_test=False)
        is_suite = any(x.kind == "suite" for x in self._named.get(name or "", ()))
        holds_test = is_suite or parts in self._declared or parts in self._tests_in
        if self._language.grammar and not holds_test:
            reason = "it is not a test" if name else "it holds no tests"
            return LinkResult(Outcome.NO_RESULT, reason, is_test=False)
        if self._language.name == "go" and (name or "").startswith("Benchmark"):
            return LinkResult(Outcome.NO_RESULT, "benchmarks run only with `go test -bench`")
        return LinkResult(Outcome.NO_RESULT, "no report names it")


def _holders(parts: _Parts) -> list[_Parts]:
    return [parts[:length] for length in range(len(parts))]
