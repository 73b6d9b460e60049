"""Finds the calls that fit a pattern, and reads them through the functions that wrap them."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from proofaudit.model.location import Location
from proofaudit.readers.calls.flow.call_graph import is_default_export
from proofaudit.readers.calls.flow.codebase import Codebase, SourceUnit
from proofaudit.readers.calls.flow.context import CallSite, OpenReading, Vantage
from proofaudit.readers.calls.flow.holes import HOLE, bare, known_part
from proofaudit.readers.calls.flow.prefixes import Prefixes
from proofaudit.readers.calls.flow.settings import ComponentSettings
from proofaudit.readers.calls.flow.texts import Texts
from proofaudit.readers.calls.patterns.pattern import CallPattern, Framework, PatternSet
from proofaudit.readers.calls.sketch.read import sketch_language
from proofaudit.readers.calls.sketch.records import ScopeKind
from proofaudit.readers.calls.traffic import (
    Traffic,
)

_MAX_WRAPPERS = 5
_NO_NAME = re.compile(r"(?:https?:)?[/:.\d]*")
LEADING_METHOD = re.compile(r"([A-Z]+) +(?=\S)")
Values = tuple[list[str], ...]


class PatternMatch(NamedTuple):
    framework: Framework
    pattern: CallPattern
    site: CallSite


class TracedCall(NamedTuple):
    values: Values
    sites: tuple[CallSite, ...]
    """The call that matched, then each caller through which its values came."""
    site: CallSite
    """The one of them that says where it goes."""


class Matcher:
    def __init__(
        self, codebase: Codebase, settings: ComponentSettings, patterns: PatternSet, manifests: str
    ) -> None:
        self.codebase, self.settings, self.patterns = codebase, settings, patterns
        self.frameworks = [x for x in patterns.frameworks if x.manifest in manifests]
        self.texts = Texts(codebase, settings, patterns)
        self.prefixes = Prefixes(self.texts, "prefix", partial(self.pattern_of, "prefix"))
        self.bases = Prefixes(self.texts, "base", partial(self.pattern_of, "base"))
        self.found = Traffic()
        self.described: set[int] = set()
        """The functions for which a team's pattern speaks, so that their own calls do not."""
        self.active: dict[str, set[int]] = {}
        self.matches: dict[int, list[PatternMatch]] = {}

    def clued(self, path: str) -> set[int]:
        """The frameworks that a file may use."""
        if path not in self.active:
            language, content = sketch_language(path) or "", self.codebase.contents[path]
            self.active[path] = {
                id(x)
                for x in self.frameworks
                if x.speaks(language)
                and (x.searches_all or any(clue in content for clue in x.encoded_clues))
            }
        return self.active[path]

    def matches_in(self, unit: SourceUnit) -> Iterator[PatternMatch]:
        at = Vantage(unit)
        for name, calls in unit.calls.items():
            if self.patterns.named(unit.language, name):
                yield from (match for call in calls for match in self.matched(CallSite(call, at)))

    def matched(self, site: CallSite) -> list[PatternMatch]:
        """The first pattern that fits of those that give a prefix, a base, or anything else."""
        if id(site.call) not in self.matches:
            unit = site.at.unit
            found: dict[tuple[bool, ...], PatternMatch] = {}
            for framework, pattern in self.patterns.named(unit.language, site.call.callee.name):
                kind: tuple[bool, ...] = (
                    (False, False) if pattern.serves else (bool(pattern.prefix), bool(pattern.base))
                )
                # A function that settings wire up may take one event and give another.
                kind += (bool(pattern.guess and pattern.through and pattern.publishes),)
                is_open = kind not in found and not pattern.is_of_values
                if (
                    is_open
                    and id(framework) in self.clued(unit.path)
                    and self.texts.fits(pattern, site)
                ):
                    found[kind] = PatternMatch(
                        framework, pattern, CallSite(site.call, Vantage(unit))
                    )
            self.matches[id(site.call)] = list(found.values())
        return self.matches[id(site.call)]

    def pattern_of(self, role: str, site: CallSite) -> CallPattern | None:
        return next((x.pattern for x in self.matched(site) if getattr(x.pattern, role)), None)

    def hide(self, site: CallSite, cause: str) -> None:
        self.found.hidden_routes.append((place_of(site), cause))

    def is_own(self, site: CallSite) -> bool:
        return site.at.unit.path in self.codebase.own

    def traced(self, read: Callable[[CallSite], Values], site: CallSite) -> list[TracedCall]:
        """A call in a library is put down to the component's own code, where that says the rest."""
        found = []
        for outcome in self.outcomes(read, (site,)):
            own = next(filter(self.is_own, outcome.sites), None)
            says_nothing = all(_NO_NAME.fullmatch(known_part(x)) for x in outcome.values[0])
            is_open = self.is_own(site) or says_nothing
            moved = outcome._replace(site=own) if own and is_open else outcome
            found.append(outcome if self.is_own(outcome.site) else moved)
            if self.is_own(found[-1].site):
                self.found.followed.update(place_of(x) for x in outcome.sites if not self.is_own(x))
            elif own:
                self.found.left.add(place_of(outcome.site))
        return found

    def outcomes(
        self,
        read: Callable[[CallSite], Values],
        sites: tuple[CallSite, ...],
        trial: OpenReading | None = None,
    ) -> list[TracedCall]:
        """Reads a call; where it depends on parameters, once for each caller of its function."""
        first, last = sites[0], sites[-1]
        around = [x for _, x in last.at.unit.around(last.call.callee.scope)]
        functions = [x for x in around if x.kind == ScopeKind.FUNCTION]
        if not self.described.isdisjoint(map(id, functions)):
            return []
        assumed = trial.assumed if trial else {}
        trial = OpenReading(
            {id(x) for x in functions if x.name or is_default_export(x, last.at.unit)}, assumed
        )
        values = read(CallSite(first.call, Vantage(first.at.unit, (), trial)))
        is_generated = last.at.unit.sketch.is_generated
        wanted = [x for x in functions if id(x) in trial.wanted or (is_generated and x.name)]
        if not wanted or len(sites) > _MAX_WRAPPERS or self.texts.budget.left <= 0:
            return [] if is_generated else [TracedCall(values, sites, last)]
        callers = self.texts.callers(wanted[0], last.at.unit)
        callers = [x for x in callers if all(x.call is not y.call for y in sites)]
        if not callers and not is_generated:
            closed = Vantage(first.at.unit, (), OpenReading((), assumed))
            return [TracedCall(read(CallSite(first.call, closed)), sites, last)]
        found = []
        for caller in callers:
            more = {id(x): caller for x in wanted[:1]} | self.makers(caller)
            for outcome in self.outcomes(read, (*sites, caller), OpenReading((), more | assumed)):
                is_same = _shape(outcome.values) == _shape(values) and not is_generated
                found.append(outcome._replace(site=last) if is_same else outcome)
        return found

    def makers(self, caller: CallSite) -> dict[int, CallSite]:
        """The construction of the object that a method is called on, if there is just one."""
        made = self.texts.calls_behind(caller.call.callee.owner, caller.at)
        targets = self.texts.targets(made[0]) if len(made) == 1 else []
        return {id(scope): made[0] for _, scope in targets}


def place_of(site: CallSite) -> Location:
    return Location(site.at.unit.path, site.call.line)


def _shape(values: Values) -> list[set[str]]:
    return [{HOLE.sub("\0", bare(text)).partition("?")[0] for text in texts} for texts in values]
