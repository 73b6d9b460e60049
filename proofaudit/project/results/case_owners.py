"""Which test in the source a case of a report came from."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from operator import eq

from proofaudit.model.code import ReportedCase
from proofaudit.model.outline import Symbol
from proofaudit.readers.source.syntax import language_of

Owner = tuple[str, str | None]
"""A path and a symbol's name; None for all of the file."""
_Test = tuple[str, Symbol]
_Scored = Iterator[tuple[int, Owner]]

SCRIPTS = ("javascript", "typescript", "tsx")
_SEPARATORS = re.compile(r"[./\\:$+#]+")
_ARGUMENTS = re.compile(r"[\[(<{ ]")
_PLACEHOLDER = re.compile(r"\$\{[^{}]*\}|\$[\w.#]+|%[sdifjoOp#$]")
_GO_REPEAT = re.compile(r"#\d+$")


class CaseOwners:
    def __init__(
        self, symbols: Mapping[str, Sequence[Symbol]], package_of: Callable[[str], str]
    ) -> None:
        """`package_of` gives the import path of a Go file, or as much of its end as is known."""
        self._symbols = symbols
        self._package_of = package_of
        self._by_stem: defaultdict[str, list[str]] = defaultdict(list)
        self._by_name: defaultdict[tuple[str, str], list[_Test]] = defaultdict(list)
        self._by_title: defaultdict[str, list[Owner]] = defaultdict(list)
        self._templates: defaultdict[str, list[tuple[list[str], Owner]]] = defaultdict(list)
        self._go_tests: defaultdict[tuple[str, str], list[_Test]] = defaultdict(list)
        for path, members in symbols.items():
            self._by_stem[_steps(path)[-1]].append(path)
            for symbol in members:
                self._index(path, symbol)

    # Implements: SW-REQ-105
    def of(self, case: ReportedCase) -> list[Owner]:
        """Usually one. Several where the report does not say enough to tell them apart."""
        if owners := self._in_go(case):
            return owners
        files = self._files_named(case.file) or self._files_named(case.classname)
        if case.file and not files and language_of(case.file):
            return []
        for finder in (self._whole_file, self._by_identifier, self._titled, self._unparsed):
            scored = [(score, x) for score, x in finder(case) if not files or x[0] in files]
            if scored:
                return _best(scored, case.report)
        return [(files[0], None)] if len(files) == 1 and not language_of(files[0]) else []

    def _index(self, path: str, symbol: Symbol) -> None:
        language = language_of(path)
        if language == "go":
            is_method = symbol.kind == "test" and "." in symbol.name.partition("/")[0]
            if symbol.kind == "test":
                key = posixpath.basename(self._package_of(path)), symbol.parts[is_method]
                self._go_tests[key].append((path, symbol))
        elif language in SCRIPTS or (language == "cpp" and " " in symbol.name):
            if symbol.kind in ("test", "suite"):
                title = _title(*symbol.parts)
                self._by_title[title].append((path, symbol.name))
                if len(pieces := _PLACEHOLDER.split(title)) > 1:
                    first_word = pieces[0].partition(" ")[0] if " " in pieces[0] else ""
                    self._templates[first_word].append((pieces, (path, symbol.name)))
        elif symbol.kind in ("test", "function", "method"):
            # Python reuses names from file to file, and its reports always name the module.
            module = _steps(path)[-1] if language == "python" else ""
            self._by_name[module, symbol.parts[-1]].append((path, symbol))

    def _in_go(self, case: ReportedCase) -> list[Owner]:
        """The test function, and each subtest on the way down to the case."""
        folder = posixpath.basename(case.classname)
        if case.name in ("", "TestMain", "[build failed]") and case.outcome == "failed":
            paths = self._go_files.get(folder, [])
            return [(path, None) for path in self._in_package(paths, case.classname)]
        steps = [_GO_REPEAT.sub("", step) for step in case.name.split("/")]
        owners: list[Owner] = []
        # A method of a testify suite runs as a subtest.
        for depth, function in enumerate(steps[:2]):
            tests = self._go_tests.get((folder, function)) or self._go_tests.get(("", function), [])
            paths = self._in_package([path for path, _ in tests], case.classname)
            for path, symbol in tests:
                is_method = "." in symbol.name.partition("/")[0]
                below = iter(steps[depth + 1 :])
                wanted = symbol.name.replace(" ", "_").split("/")[1:]
                if path in paths and is_method == bool(depth) and all(x in below for x in wanted):
                    owners.append((path, symbol.name))
        return owners

    @cached_property
    def _go_files(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path in self._symbols:
            if path.endswith("_test.go"):
                files[posixpath.basename(self._package_of(path))].append(path)
        return files

    def _in_package(self, paths: list[str], package: str) -> list[str]:
        known = {path: self._package_of(path) for path in paths}
        exact = [path for path in known if known[path] == package]
        # A leading slash says that the module's name is unknown.
        partial = [
            p for p in known if known[p][0] == "/" and package.endswith(known[p].rstrip("/"))
        ]
        longest = max((len(known[path]) for path in partial), default=0)
        return exact or [path for path in partial if len(known[path]) == longest]

    def _files_named(self, name: str) -> list[str]:
        """The files that a path in a report may mean; it may start above or below the root."""
        name = name.replace("\\", "/")
        if "/" not in name and not language_of(name):
            return [name] if name in self._symbols else []
        steps = _steps(name)
        paths = self._by_stem.get(steps[-1], ()) if steps else ()
        extension = posixpath.splitext(name)[1]
        scores = {p: _shared_end(_steps(p), steps) for p in paths if p.endswith(extension)}
        best = max(scores.values(), default=0)
        return [path for path, score in scores.items() if best and score == best]

    def _whole_file(self, case: ReportedCase) -> _Scored:
        """A file that could not be loaded, or was skipped whole, is reported under its name."""
        if case.outcome == "passed":
            return
        yield from ((0, (path, None)) for path in self._files_named(case.name))
        if not case.classname and (steps := _words(case.name)):
            for path in self._by_stem.get(steps[-1], ()):
                if path.endswith(".py") and (score := _shared_end(_steps(path), steps)):
                    yield score, (path, None)

    def _by_identifier(self, case: ReportedCase) -> _Scored:
        words = _words(_ARGUMENTS.split(case.name, 1)[0])
        # GoogleTest numbers its parameters: Works/0.
        words = (
            _words(case.name.partition("/")[0])
            if "/" in case.name and "[" not in case.name
            else words
        )
        if not words:
            return
        name, scope = words[-1], _words(case.classname) + words[:-1]
        for module in {*scope[-4:], *_steps(case.file)[-1:]}:
            for path, symbol in self._by_name.get((module, name), ()):
                if score := self._in_python(path, symbol, scope, case):
                    yield score, (path, symbol.name)
        for path, symbol in self._by_name.get(("", name), ()):
            if all(part in scope for part in symbol.parts[:-1]):
                shared = len(set(_steps(path)) & set(scope))
                yield 100 * len(symbol.parts) + shared, (path, symbol.name)

    def _in_python(self, path: str, symbol: Symbol, scope: list[str], case: ReportedCase) -> int:
        module = _steps(path)
        score = _shared_end([*module, *symbol.parts[:-1]], scope)
        if score >= len(symbol.parts):
            return 1000 + score
        # An inherited test is reported under the class that inherits it.
        is_heir = any(x.kind == "type" and [x.name] == scope[-1:] for x in self._symbols[path])
        if len(symbol.parts) > 1 and is_heir:
            return _shared_end(module, scope[:-1])
        return int(len(symbol.parts) > 1 and path in self._files_named(case.file))

    def _titled(self, case: ReportedCase) -> _Scored:
        # Node's runner nests suites; Mocha names them in classname; the others, in the name.
        spellings = [(*case.suites, case.name)]
        if case.classname != "test":
            spellings = [(case.classname, case.name), (case.name,)]
        titles = [_title(*parts) for parts in spellings]
        for rank, title in enumerate(titles):
            yield from ((-rank, owner) for owner in self._by_title.get(title, ()))
        for title in titles:
            for first_word in {"", title.partition(" ")[0]}:
                for pieces, owner in self._templates.get(first_word, ()):
                    if _fills(pieces, title):
                        yield sum(map(len, pieces)) - 1_000_000, owner

    def _unparsed(self, case: ReportedCase) -> _Scored:
        """In a language with no grammar here, a class is known by the name of its file."""
        scope = _words(case.classname.partition("$")[0])
        for path in self._by_stem.get(scope[-1], ()) if scope else ():
            if not language_of(path):
                yield len(set(_steps(path)) & set(scope)), (path, None)


def _best(scored: list[tuple[int, Owner]], report: str) -> list[Owner]:
    """Among equals, those in the part of the tree that holds the report."""
    folders = report.split("/")[:-1]
    ranks = {
        owner: (score, sum(takewhile(bool, map(eq, folders, owner[0].split("/")))))
        for score, owner in sorted(scored, key=lambda pair: pair[0])
    }
    best = max(ranks.values())
    return [owner for owner, rank in ranks.items() if rank == best]


def _words(name: str) -> list[str]:
    return [word for word in _SEPARATORS.split(name) if word]


def _steps(path: str) -> list[str]:
    return _words(posixpath.splitext(path)[0]) or [path]


def _shared_end(first: list[str], second: list[str]) -> int:
    """The length of the shorter if the longer ends with it, and 0 if not."""
    length = min(len(first), len(second))
    return length if length and first[-length:] == second[-length:] else 0


def _title(*parts: str) -> str:
    # Node 20 escapes a quotation mark twice.
    words = " ".join(parts).replace("&quot;", '"').split()
    return " ".join(word for word in words if word not in (">", "›"))


def _fills(pieces: list[str], title: str) -> bool:
    """Whether `title` is the pieces with anything between them."""
    if not title.startswith(pieces[0]) or not any(piece.strip() for piece in pieces):
        return False
    position = len(pieces[0])
    for piece in pieces[1:-1]:
        position = title.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return title.endswith(pieces[-1], position)
