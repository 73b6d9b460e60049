"""Tests that have free text for a name, and that reports name with the suites around them."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.outline import Symbol
from proofaudit.project.results.placing.placement import (
    ANY_TEXT,
    Owner,
    Placement,
    Template,
    best_of,
    names_of,
    title_of,
)
from proofaudit.readers.source.symbol_table import FileSymbols

_HOOK = re.compile(r'"(?:before|after) (?:each|all)" hook')
_MINITEST_NUMBER = re.compile(r"^test_\d{4}_")
_MOST_SPELLINGS = 16
_MOST_STEPS = 60


class _Titled(NamedTuple):
    owner: Owner
    template: Template
    is_suite: bool
    is_shared: bool
    """It is declared in a function or a shared group, which any file may run under any suite."""


class TitledTests:
    def __init__(self, files: Mapping[str, FileSymbols]) -> None:
        self._exact: defaultdict[str, list[_Titled]] = defaultdict(list)
        # By first word, or failing that by last, so that a case meets few of them.
        self._templates: defaultdict[tuple[str, str], list[_Titled]] = defaultdict(list)
        for path, file in files.items():
            if not path.endswith(".go"):
                self._index(path, file.symbols)

    def place(self, case: ReportedCase, files: Sequence[str], repeats: int) -> Placement | None:
        """`repeats` is how many cases of the report have this name."""
        if _HOOK.search(case.name):
            return None
        fitting: list[_Titled] = []
        for title in self._titles(case):
            exact = _in(files, self._exact.get(title, ()))
            fitting += [x for x in _in(files, self._fitting(title)) if not x.is_suite]
            if exact:
                tests = [x for x in exact if not x.is_suite]
                if not tests:
                    suites = [x.owner for x in exact]
                    is_passed = case.outcome is Outcome.PASSED
                    return Placement((), suites) if is_passed else Placement(around=suites)
                # A title that is written out is that test's, unless more cases have it.
                rivals = fitting if repeats > len(tests) else ()
                owners = (x.owner for x in (*tests, *rivals) if x.template.has_words)
                return Placement(list(dict.fromkeys(owners)))
        worded = [x for x in fitting if x.template.has_words]
        if not worded:
            return None
        # `rates > ${name}` fits all that its siblings do, but what has words of its own is surer.
        if case.outcome is not Outcome.FAILED:
            worded = best_of((Template.of(x.owner.parts[-1]).has_words, x) for x in worded)
        return Placement(list(dict.fromkeys(x.owner for x in worded)))

    def place_in_suite(self, case: ReportedCase, files: Sequence[str]) -> Placement | None:
        """By the longest start of its title: a section of a test, or something in a suite."""
        is_failed = case.outcome is Outcome.FAILED
        for title in self._titles(case):
            ends = [x.start() for x in re.finditer("[ /]", title)][:_MOST_STEPS]
            for end in reversed(ends):
                start = title[:end].strip()
                found = _in(files, [*self._exact.get(start, ()), *self._fitting(start)])
                found = [x for x in found if x.template.has_words]
                is_step = title[end] == "/" or start in map(
                    title_of, (case.classname, *case.suites)
                )
                if tests := [x.owner for x in found if not x.is_suite and is_step]:
                    return Placement(list(dict.fromkeys(tests)))
                if suites := [x.owner for x in found if x.is_suite]:
                    return Placement(around=suites) if is_failed else Placement((), suites)
        return None

    def guess(self, case: ReportedCase, files: Sequence[str]) -> list[Owner]:
        """The tests whose titles are wholly computed, and so may be anything."""
        found = (x for title in self._titles(case) for x in _in(files, self._fitting(title)))
        return list(dict.fromkeys(x.owner for x in found if not x.template.has_words))

    def _titles(self, case: ReportedCase) -> Iterator[str]:
        """Node and TAP nest suites; Mocha names them in classname; the others, in the name."""
        name = _MINITEST_NUMBER.sub("", case.name).removesuffix("()")
        if case.classname in ("test", ""):
            yield title_of(*case.suites, name)
            if case.classname or any(title_of(x) in self._exact for x in case.suites):
                return
        elif not title_of(name).startswith(title_of(case.classname)):
            yield title_of(case.classname, name)
            if name != case.name:
                yield title_of(case.classname.replace("::", " "), name)
            # Under a known suite, a case is not the namesake that stands outside it.
            is_full = title_of(name).endswith(title_of(case.classname))
            if title_of(case.classname) in self._exact and not is_full:
                return
        yield title_of(name)

    def _fitting(self, title: str) -> Iterator[_Titled]:
        keys = {(title.partition(" ")[0], ""), ("", title.rpartition(" ")[2]), ("", "")}
        return (x for key in keys for x in self._templates.get(key, ()) if x.template.fits(title))

    def _index(self, path: str, symbols: Sequence[Symbol]) -> None:
        spellings: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
        function_end = 0
        for symbol in symbols:
            if not symbol.is_titled:
                if symbol.kind in ("function", "method"):
                    function_end = max(function_end, symbol.end_line)
                continue
            in_function = symbol.start_line <= function_end
            starts = spellings.get(symbol.parts[:-1]) or [(), (ANY_TEXT,)][: 1 + in_function]
            product = itertools.product(starts, names_of(symbol))
            own = [(*start, name) for start, name in itertools.islice(product, _MOST_SPELLINGS)]
            spellings[symbol.parts] = own
            for parts in own:
                is_shared = parts[0] == ANY_TEXT
                template, owner = Template.of(*parts), Owner(path, symbol.parts)
                entry = _Titled(owner, template, symbol.kind == "suite", is_shared)
                # `costs $5` may be a title as it stands.
                self._exact[title_of(*parts)].append(entry)
                if len(template.pieces) > 1:
                    self._templates[_key(template)].append(entry)


def _key(template: Template) -> tuple[str, str]:
    first, last = template.pieces[0], template.pieces[-1]
    if " " in first:
        return first.partition(" ")[0], ""
    return "", last.rpartition(" ")[2] if " " in last else ""


def _in(files: Sequence[str], found: "Iterator[_Titled] | Sequence[_Titled]") -> list[_Titled]:
    return [x for x in found if not files or x.owner.path in files or x.is_shared]
