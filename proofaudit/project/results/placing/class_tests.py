"""Tests that reports name by their class, or by their Python module."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from proofaudit.model.code import Outcome, ReportedCase
from proofaudit.model.outline import Symbol
from proofaudit.project.results.placing.placement import (
    Owner,
    Placement,
    Template,
    best_of,
    letters_of,
    names_of,
    shared_end,
    steps_of,
    title_of,
    words_of,
)
from proofaudit.readers.source.language import Language, language_for
from proofaudit.readers.source.symbol_table import FileSymbols

_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|`\d+")
_ARGUMENTS = re.compile(r"[\[(<{]")
# `parameterized` and ddt number the copies that they make of a test.
_COPY = re.compile(r"_\d+(?:_.*)?$")
_OF_TESTS = re.compile(r"(?i:test|spec)|IT\b")
_OF_THE_CLASS = re.compile(
    r"|\(?(?:initializationError|executionError|classMethod|unnamed)\)?"
    r"|(?:setUp|tearDown)(?:Class|Module)\b.*"
)


class _Class(Struct, eq=False):
    owner: Owner
    language: Language
    full_name: list[str]
    is_qualified: bool
    """Its file says what package it is in."""
    bases: tuple[str, ...] = ()
    members: list[Symbol] = []
    by_name: dict[str, Symbol] = {}

    def add(self, member: Symbol) -> None:
        self.members.append(member)
        for name in names_of(member):
            if name not in self.by_name or member.kind == "test":
                self.by_name[name] = member

    @property
    def tests(self) -> list[Symbol]:
        return [member for member in self.members if member.kind == "test"]

    def may_run(self, method: str) -> bool:
        """Whether a method that is not marked as a test may be one, or a hook."""
        name = self.full_name[-1]
        return method != name and bool(self.tests or _OF_TESTS.search(f"{name} {method}"))

    def own(self, member: Symbol) -> Owner:
        return Owner(self.owner.path, member.parts)


class ClassTests:
    def __init__(self, files: Mapping[str, FileSymbols]) -> None:
        self._by_name: defaultdict[str, list[_Class]] = defaultdict(list)
        self._tests: defaultdict[tuple[Language, str], list[Owner]] = defaultdict(list)
        self._lineage = functools.cache(self._with_ancestors)
        self._named = functools.cache(self._classes_named)
        for path, file in files.items():
            if (language := language_for(path)).base_nodes:
                self._index(path, language, file)

    def place(self, case: ReportedCase, files: Sequence[str]) -> Placement | None:
        """By the test's own name, in its class or one that this inherits from."""
        for scope, name in _readings(case):
            classes = self._classes(scope, files)
            found = [(x, *member) for x in classes if (member := self._member(x, name))]
            if found:
                tests = list(dict.fromkeys(home.own(member) for _, home, member in found))
                heirs = [heir.owner for heir, home, _ in found if heir is not home]
                # TestNG reports a hook that fails under the hook's name.
                hooks = [
                    x.owner
                    for x, home, member in found
                    if member.kind != "test" and home.tests and not name.startswith("test")
                ]
                return Placement(tests, heirs, hooks if case.outcome is Outcome.FAILED else ())
        return None

    def place_in_class(self, case: ReportedCase, files: Sequence[str]) -> Placement | None:
        """For a case whose name is that of no test."""
        name = case.name.strip()
        scopes = [scope for scope, _ in _readings(case)] or [_scope(case)]
        classes = next(filter(None, (self._classes(scope, files) for scope in scopes)), [])
        # A class or module that could not be loaded, or was skipped, is reported by its own name.
        whole = self._classes(tuple(words_of(_BRACKETS.sub("", name))), files)
        if whole and (not case.classname or set(whole) & set(classes)):
            classes, name = whole, ""
        lineage = list(dict.fromkeys(x for each in classes for x in self._lineage(each)))
        if not classes:
            return None
        if _OF_THE_CLASS.fullmatch(name):
            return Placement(around=[x.owner for x in lineage])
        title = title_of(name)
        members = [(x, test) for x in lineage for test in x.tests]
        spelled = [x.own(t) for x, t in members if letters_of(t.parts[-1]) == letters_of(name)]
        fitting = [
            (template.has_words, x.own(test))
            for x, test in members
            for template in map(Template.of, test.aliases)
            if template.fits(title)
        ]
        within = [x.owner for x in classes]
        if spelled or fitting:
            return Placement(spelled or best_of(fitting), within)
        names = {name for _, name in _readings(case)}
        kin = [t for x in classes for n in names for t in self._tests.get((x.language, n), ())]
        # Surefire mixes up a class and those nested in it. An alias can hide a base in any file.
        is_heir = any(x.bases or not x.owner.parts for x in classes)
        paths = {x.owner.path for x in classes}
        kin = sorted(x for x in kin if x.path in paths) or sorted(kin if is_heir else ())
        if kin:
            return Placement(list(dict.fromkeys(kin)), within, is_sure=False)
        is_failed = case.outcome is Outcome.FAILED
        return Placement(around=[x.owner for x in lineage]) if is_failed else Placement((), within)

    def _index(self, path: str, language: Language, file: FileSymbols) -> None:
        is_module = language.name == "python"
        package = steps_of(path) if is_module else words_of("".join(file.namespaces[:1]))
        # With several, a class may be in any of them.
        package = [] if len(set(file.namespaces)) > 1 else package
        classes: dict[tuple[str, ...], _Class] = {(): _Class(Owner(path), language, package, True)}
        if is_module:
            self._by_name[package[-1]].append(classes[()])
        for symbol in file.symbols:
            if symbol.kind == "type" and symbol.parts not in classes:
                owner, full_name = Owner(path, symbol.parts), [*package, *symbol.parts]
                found = _Class(owner, language, full_name, bool(package), symbol.bases)
                classes[symbol.parts] = found
                for name in names_of(symbol):
                    self._by_name[name].append(found)
            elif symbol.kind in ("test", "method", "function") and symbol.parts[:-1] in classes:
                classes[symbol.parts[:-1]].add(symbol)
                if symbol.kind == "test":
                    self._tests[language, symbol.parts[-1]].append(Owner(path, symbol.parts))

    def _classes(self, scope: tuple[str, ...], files: Sequence[str]) -> list[_Class]:
        found = self._named(scope)
        return [x for x in found if x.owner.path in files] or found

    def _classes_named(self, scope: tuple[str, ...]) -> list[_Class]:
        scored = []
        for each in self._by_name.get(scope[-1], ()) if scope else ():
            is_displayed = scope[-1] != each.full_name[-1]
            if score := is_displayed or shared_end(each.full_name, scope):
                in_path = 0 if each.is_qualified else len({*steps_of(each.owner.path)} & {*scope})
                scored.append((100 * score + in_path, each))
        return best_of(scored)

    def _member(self, heir: _Class, name: str) -> tuple[_Class, Symbol] | None:
        for spelling in (name, _COPY.sub("", name)):
            for home in self._lineage(heir):
                member = home.by_name.get(spelling)
                if member and (member.kind == "test" or home.may_run(spelling)):
                    return home, member
        return None

    def _with_ancestors(self, heir: _Class) -> list[_Class]:
        """Nearest first. Of several classes of a base's name, those nearest in the tree."""
        found = [heir]
        for each in found:
            steps = set(steps_of(each.owner.path))
            for base in each.bases:
                others = [x for x in self._by_name.get(base, ()) if x.language is each.language]
                nearest = best_of(
                    (len(steps & set(steps_of(x.owner.path))), x)
                    for x in others
                    if x is not each and x.owner.parts
                )
                found += [x for x in nearest if x not in found]
        return found


def _scope(case: ReportedCase) -> tuple[str, ...]:
    name = case.classname or "".join(case.suites[-1:])
    return tuple(words_of(_BRACKETS.sub("", name).replace(".py::", "::")))


def _readings(case: ReportedCase) -> Iterator[tuple[tuple[str, ...], str]]:
    """The steps of the class and the test's name, in each way that a case may give them."""
    scope, name = _scope(case), case.name.strip()
    bare = _ARGUMENTS.split(name, 1)[0].strip()
    # Kotlin's names may hold spaces, and a display name anything.
    for whole in dict.fromkeys((name, name.rpartition("(")[0], bare)):
        if whole:
            yield scope, whole
            yield (case.classname,), whole
    for text in dict.fromkeys((bare, _BRACKETS.sub("", name))):
        words = words_of(text.partition(" ")[0].replace(".py::", "::").partition("$")[0])
        if words:
            yield scope, words[-1]
        if len(words) > 1:
            yield tuple(words[:-1]), words[-1]
