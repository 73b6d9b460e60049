"""What stands before a path: the prefix of a router or a controller, or a client's base."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from proofaudit.readers.calls.flow.context import CallSite, OpenReading, Vantage
from proofaudit.readers.calls.flow.holes import bare, distinct, known_part
from proofaudit.readers.calls.flow.texts import Texts
from proofaudit.readers.calls.patterns.pattern import CallPattern
from proofaudit.readers.calls.sketch.records import (
    LIST,
    CallTerm,
    CodeScope,
    Concatenation,
    ModuleTerm,
    NameTerm,
    ScopeTerm,
    Term,
)

_HAS_HOST = re.compile(r"[^/]*://")
_Mount = tuple[CallPattern, CallSite]


class Prefixes:
    """One side's: `prefix` patterns for routes, or `base` patterns for requests.

    A pattern with no `of` is a *group*, which prefixes what is called on its result or stands in
    what it annotates. One with `of` is a *mount*, which prefixes a router, function, class or file.
    """

    def __init__(
        self, texts: Texts, role: str, pattern_of: Callable[[CallSite], CallPattern | None]
    ) -> None:
        self._texts, self._role, self._pattern_of = texts, role, pattern_of
        self._mounts: defaultdict[object, list[_Mount]] = defaultdict(list)
        self._everywhere: list[str] = []

    def add(self, pattern: CallPattern, site: CallSite) -> bool:
        """Takes note of a mount. False if what it mounts cannot be found."""
        if pattern.everywhere:
            self._everywhere += self._own(pattern, site)
        selected = (self._texts.select(x.strip("${}"), site) for x in pattern.of)
        keys = {key for found in selected for one in found or () for key in self._keys(*one)}
        for key in keys:
            self._mounts[key].append((pattern, site))
        return bool(keys) or not pattern.of

    def _keys(self, term: Term, at: Vantage, depth: int = 0) -> Iterator[object]:
        texts = self._texts
        for origin, where in texts.origins(term, at) if depth < 200 else ():
            if self._role == "prefix" and where.unit.path not in texts.codebase.own:
                continue  # A library's routes are its own, and take no prefix from here.
            if isinstance(origin, ScopeTerm):
                yield id(where.unit.sketch.scopes[origin.index])
            elif isinstance(origin, ModuleTerm):
                units = texts.codebase.units(texts.codebase.module(origin.name, where.unit))
                yield from (origin.name, *(id(unit.sketch.scopes[0]) for unit in units))
            elif isinstance(origin, NameTerm):
                if self._role == "base":
                    yield self._name_key(origin, where)
                elif origin.owner:  # `router.urls`
                    yield from self._keys(origin.owner, where, depth + 1)
            elif isinstance(origin, str | Concatenation) or (
                isinstance(origin, CallTerm)
                and texts.is_understood(CallSite(where.unit.sketch.calls[origin.index], where))
            ):
                for name in map(known_part, texts.texts(origin, where)):
                    yield from [("named", name)] if name and self._role == "base" else ()
                    classes = texts.classes(name, where.unit) if name.isidentifier() else []
                    yield from (id(unit.sketch.scopes[index]) for unit, index in classes)
                    yield from (
                        self._keys(ModuleTerm(name), where, depth + 1)
                        if name and not classes
                        else ()
                    )
            elif isinstance(origin, CallTerm):
                call = where.unit.sketch.calls[origin.index]
                if call.callee.name == LIST:
                    yield from (k for x in call.arguments for k in self._keys(x, where, depth + 1))
                # Routes hang on the whole chain that made the router, so its start stands for it.
                elif self._role == "prefix" and texts.calls_behind(call.callee.owner, where):
                    yield from self._keys(call.callee.owner, where, depth + 1)
                else:
                    yield id(call)

    def _name_key(self, name: NameTerm, at: Vantage) -> object:
        held = self._texts.bindings(name, at)
        return id(held[0][0]) if held else name.name

    def before(self, site: CallSite) -> list[str]:
        """The prefixes of the path that a call names."""
        return self.rooted(self._above(site, ()))

    def rooted(self, paths: list[str]) -> list[str]:
        """Each of them under what stands before every path."""
        return distinct(_under(self._everywhere or [""], paths))

    def _above(self, site: CallSite, seen: tuple[int, ...]) -> list[str]:
        call, at = site
        if id(call) in seen or len(seen) > 200:
            return []
        seen = (*seen, id(call))
        if mounted := self._mounted(id(call), seen):
            return mounted
        owner = call.callee.owner
        if owner is None and self._role == "base":
            owner = call.callee
        assumed = at.trial.assumed if at.trial else {}
        trial = OpenReading(self._mounts if self._role == "prefix" else (), assumed)
        found = []
        for origin, where in self._texts.origins(owner, Vantage(at.unit, at.entered, trial)):
            if isinstance(origin, CallTerm):
                found += self._inside(CallSite(where.unit.sketch.calls[origin.index], where), seen)
            elif isinstance(origin, ModuleTerm) and self._role == "base":
                found += self._mounted(origin.name, seen)
            elif isinstance(origin, NameTerm) and self._role == "base":
                found += self._mounted(self._name_key(origin, where), seen)
        for scope in trial.wanted:
            found += self._mounted(scope, seen)
        return distinct(found) if any(found) else self._around(site, seen)

    def _inside(self, site: CallSite, seen: tuple[int, ...]) -> list[str]:
        """Of what is called on the result of a call."""
        pattern = self._pattern_of(site)
        names = self._texts.fill(pattern.named, site) if pattern else []
        if given := [x for name in names for x in self._mounted(("named", bare(name)), seen)]:
            return given
        own = self._own(pattern, site) if pattern and not pattern.of else [""]
        mounts = self._mounts.get(id(site.call), ())
        outer = self._mounted(id(site.call), seen)
        if any(x.replaces and self._texts.fill(x.prefix[:1], where) for x, where in mounts):
            return outer
        return list(_under(outer or self._above(site, seen), own))

    def _around(self, site: CallSite, seen: tuple[int, ...]) -> list[str]:
        """Of the functions, classes and file that a call stands in."""
        call, at = site
        found = [""]
        for _, scope in at.unit.around(call.marks or call.callee.scope):
            found = list(_under(self._annotated(scope, at) or [""], found))
            if outer := self._mounted(id(scope), seen):
                return list(_under(outer, found))
        return found

    def _annotated(self, scope: CodeScope, at: Vantage, depth: int = 0) -> list[str]:
        sites = (CallSite(at.unit.sketch.calls[index], at) for index in scope.annotations)
        marked = [(pattern, site) for site in sites if (pattern := self._pattern_of(site))]
        found = [text for one in marked for text in self._own(*one)]
        if self._role == "base" and len(marked) > 1:  # A host, and a path below it.
            hosts = [text for text in found if _HAS_HOST.match(text)]
            return list(_under(hosts or [""], [x for x in found if x not in hosts] or [""]))
        for base in scope.bases if not found and depth < 3 else ():
            for unit, index in self._texts.classes(base, at.unit):
                found += self._annotated(unit.sketch.scopes[index], at.to(unit), depth + 1)
        return found

    def _mounted(self, key: object, seen: tuple[int, ...]) -> list[str]:
        return [
            text
            for pattern, site in self._mounts.get(key, ())
            if id(site.call) not in seen
            for text in _under(
                self._above(site, seen) if self._role == "prefix" or pattern.base == [""] else [""],
                self._own(pattern, site),
            )
        ]

    def _own(self, pattern: CallPattern, site: CallSite) -> list[str]:
        return self._texts.fill(getattr(pattern, self._role), site) or [""]


def _under(prefixes: Iterable[str], paths: list[str]) -> Iterator[str]:
    return (below(prefix, path) for prefix in prefixes for path in paths)


def below(prefix: str, path: str) -> str:
    if not bare(prefix) or _HAS_HOST.match(bare(path)):
        return path
    return f"{prefix.removesuffix('/')}/{path.removeprefix('/')}" if bare(path) else prefix
