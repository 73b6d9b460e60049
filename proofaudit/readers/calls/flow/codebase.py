"""The files of one component. Each is parsed only once something in it is asked for."""

import functools
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from proofaudit.readers.calls.sketch.read import sketch_language
from proofaudit.readers.calls.sketch.records import (
    CodeBinding,
    CodeCall,
    CodeScope,
    ScopeKind,
    Sketch,
)
from proofaudit.readers.calls.sketch.walk import SCRIPTS

Loader = Callable[[Sequence[str]], Iterable[tuple[str, Sketch]]]

_WORDS_ALONE = bytes(x if chr(x).isalnum() or x == 95 or x > 127 else 32 for x in range(256))
_TYPE_WORDS = rb"class|struct|interface|object|enum|record|module|type|trait"
# What stands before and after a name, on its line, where it may be defined.
_DEFINES = re.compile(
    rb"\b(?:%s|fun|fn|func|function|def|const|val|var|static)\s+\0|\0[^=(,;]{0,40}=(?!=)"
    % _TYPE_WORDS
)
_DECLARES_TYPE = re.compile(rb"\b(?:%s)\s+\0" % _TYPE_WORDS)
_IS_TYPE = re.compile(
    rb"\b(?:%s|impl|extends|implements)\b.*\0|^func \([^)]*\0|(?:^|\))\s*:.*\0" % _TYPE_WORDS
)
_RETURNS = re.compile(rb"\0\s+\w+\(|\)\s*:\s*\0")
_FILLS = re.compile(rb"""\0["'\]]*\s*(?::|=(?!=))""")
_PACKAGE = re.compile(rb"(?m)^(?:package|namespace) +(\w+(?:\.\w+)+)")
_IMPORTED = re.compile(rb"(?m)^\W{0,3}(?:import|using) +(\w+(?:\.\w+)*)")
_GO_LIBRARY = (
    "net",
    "encoding",
    "path",
    "os",
    "io",
    "log",
    "errors",
    "context",
    "time",
    "database",
)
_INDEX_FILES = ("/index", "/__init__", "/mod")


class SourceUnit:
    def __init__(self, path: str, sketch: Sketch) -> None:
        self.path, self.sketch = path, sketch
        self.language = sketch_language(path) or ""
        self.bindings: dict[tuple[int, str], list[CodeBinding]] = {}
        for binding in sketch.bindings:
            self.bindings.setdefault((binding.scope, binding.name), []).append(binding)

    @functools.cached_property
    def calls(self) -> dict[str, list[CodeCall]]:
        """By name."""
        found: dict[str, list[CodeCall]] = {}
        for call in self.sketch.calls:
            found.setdefault(call.callee.name, []).append(call)
        return found

    @functools.cached_property
    def classes(self) -> list[tuple[int, CodeScope]]:
        return [x for x in enumerate(self.sketch.scopes) if x[1].kind == ScopeKind.CLASS]

    def around(self, scope: int) -> Iterator[tuple[int, CodeScope]]:
        """The scope, then each that holds it."""
        while scope:
            yield scope, self.sketch.scopes[scope]
            scope = self.sketch.scopes[scope].parent
        yield 0, self.sketch.scopes[0]


class Codebase:
    def __init__(
        self,
        own: Mapping[str, bytes],
        load: Loader,
        borrowed: Mapping[str, bytes] | None = None,
        modules: Mapping[str, list[str]] | None = None,
    ) -> None:
        """`borrowed` is the code of its libraries, and `modules` has their files by import."""
        self.own, self.contents = own, {**own, **(borrowed or {})}
        self._modules = modules or {}
        self._load = load
        self._units: dict[str, SourceUnit | None] = {}
        self._found: dict[tuple[object, ...], list[str]] = {}

    def units(self, paths: Sequence[str]) -> list[SourceUnit]:
        if missing := [path for path in paths if path not in self._units]:
            self._units |= dict.fromkeys(missing)
            self._units |= {p: SourceUnit(p, s) for p, s in self._load(missing) if s.scopes}
        return [unit for path in paths if (unit := self._units[path])]

    def mentioning(self, name: str, near: SourceUnit) -> list[SourceUnit]:
        return self.units(self._paths(name, near, None))

    def defining(self, name: str, near: SourceUnit) -> list[SourceUnit]:
        return self.units(self._in_sight(name, near, self._paths(name, near, _DEFINES)))

    def declaring_type(self, name: str, near: SourceUnit) -> list[SourceUnit]:
        return self.units(self._in_sight(name, near, self._paths(name, near, _DECLARES_TYPE)))

    def filling(self, name: str, near: SourceUnit) -> list[SourceUnit]:
        """Those that may give a field of this name a value."""
        return self.units(self._paths(name, near, _FILLS))

    def making(self, kind: str, near: SourceUnit) -> list[SourceUnit]:
        """Those that may have a function which returns this type."""
        return self.units(self._paths(kind, near, _RETURNS))

    def with_type(self, name: str, near: SourceUnit, member: str) -> list[SourceUnit]:
        """Those that may define or extend the type, and that mention the member."""
        word = member.strip("$").encode(errors="replace")
        paths = self._in_sight(name, near, self._paths(name, near, _IS_TYPE))
        return self.units([path for path in paths if word in self._words[path][1]])

    def _in_sight(self, name: str, near: SourceUnit, paths: list[str]) -> list[str]:
        """Without the types of that name in other packages than the one which `near` means."""
        rivals = self._paths(name, near, _DECLARES_TYPE) if len(paths) > 1 else []
        if len(rivals) < 2 or not (own := _PACKAGE.search(self.contents[near.path])):
            return paths
        packages = {x: found[1] for x in rivals if (found := _PACKAGE.search(self.contents[x]))}
        imported = set(_IMPORTED.findall(self.contents[near.path]))
        meant = (
            [x for x in packages if b"%s.%s" % (packages[x], name.encode()) in imported]
            or [x for x in packages if packages[x] == own[1]]
            or [x for x in packages if packages[x] in imported]
        )
        return [x for x in paths if x in meant or x not in packages] if meant else paths

    def _paths(self, name: str, near: SourceUnit, sign: re.Pattern[bytes] | None) -> list[str]:
        family = _family(near.language)
        key = name, family, sign
        if key not in self._found:
            word = name.strip("$").encode(errors="replace")
            self._found[key] = [
                path
                for path, (its_family, words) in self._words.items()
                if word in words
                and its_family == family
                and (sign is None or any(map(sign.search, _lines(self.contents[path], word))))
            ]
        return self._found[key]

    @functools.cached_property
    def _words(self) -> dict[str, tuple[str, set[bytes]]]:
        return {
            path: (_family(sketch_language(path)), set(content.translate(_WORDS_ALONE).split()))
            for path, content in self.contents.items()
        }

    def module(self, name: str, near: SourceUnit) -> list[str]:
        """The paths that an import may mean, judged by how they end."""
        key = name, posixpath.dirname(near.path), near.language
        if key not in self._found:
            imported = [x for x in self._modules.get(name, ()) if x in self.contents]
            self._found[key] = imported or self._module(name, near)
        return self._found[key]

    def _module(self, name: str, near: SourceUnit) -> list[str]:
        folder = posixpath.dirname(near.path)
        if near.language == "python":
            dots = len(name) - len(name.lstrip("."))
            name = ("./" + "../" * (dots - 1) if dots else "") + name[dots:].replace(".", "/")
        name = re.sub(r"\.(?:[cm]?[jt]sx?|vue|php|rb)$", "", name)
        if name.startswith("."):
            whole = posixpath.normpath(posixpath.join("/", folder, name))
            return [path for stem, path in self._stems[posixpath.basename(whole)] if stem == whole]
        steps = [step for step in name.split("/") if step not in ("", "..", "@", "~")]
        if near.language in SCRIPTS:
            if len(steps) == 1 and name[0] not in "@~":
                return []  # A package.
            steps[:1] = [x.lstrip("@~$#") for x in steps[:1]]
        # A Go import starts with its module's name, which no folder has to bear.
        last = len(steps) if near.language == "go" and name.split("/")[0] not in _GO_LIBRARY else 1
        for start in range(min(last, len(steps))):
            end = "/" + "/".join(steps[start:])
            found = [path for stem, path in self._stems[steps[-1]] if stem.endswith(end)]
            if found:
                return found
        return []

    @functools.cached_property
    def _stems(self) -> defaultdict[str, list[tuple[str, str]]]:
        """By its last step, each name under which a file can be imported."""
        found = defaultdict(list)
        for path in self.contents:
            stem = "/" + posixpath.splitext(path)[0]
            is_folder = path.endswith(".go") or stem.endswith(_INDEX_FILES)
            for name in (stem, posixpath.dirname(stem))[path.endswith(".go") : 1 + is_folder]:
                found[posixpath.basename(name)].append((name, path))
        return found


def _family(language: str | None) -> str:
    """Languages that use each other's names."""
    return "script" if language in SCRIPTS else "java" if language == "kotlin" else language or ""


def _lines(content: bytes, word: bytes) -> Iterator[bytes]:
    """Each line that has the word, with a zero byte in its place."""
    at = content.find(word)
    while at >= 0:
        end = at + len(word)
        if not (content[at - 1 : at] + content[end : end + 1]).translate(_WORDS_ALONE).strip():
            before = content[max(0, at - 200) : at].rpartition(b"\n")[2]
            yield before + b"\0" + content[end : end + 60].partition(b"\n")[0]
        at = content.find(word, end)
