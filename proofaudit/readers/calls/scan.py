"""Holds patterns against the code of one component."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from proofaudit.model.location import Location
from proofaudit.readers.calls.flow.call_graph import is_default_export
from proofaudit.readers.calls.flow.codebase import Codebase, SourceUnit
from proofaudit.readers.calls.flow.context import CallSite, Found, Trial, Vantage
from proofaudit.readers.calls.flow.holes import HOLE, bare, hole, is_known, known_part, shown
from proofaudit.readers.calls.flow.prefixes import Prefixes, below
from proofaudit.readers.calls.flow.settings import ComponentSettings
from proofaudit.readers.calls.flow.texts import Texts
from proofaudit.readers.calls.patterns.pattern import CallPattern, Framework, PatternSet
from proofaudit.readers.calls.sketch.read import sketch_language
from proofaudit.readers.calls.sketch.records import CallTerm, NameTerm, ScopeKind, ScopeTerm, Term
from proofaudit.readers.calls.traffic import (
    ChannelUse,
    OutgoingRequest,
    Traffic,
    methods_in,
    served_routes,
)

_MAX_WRAPPERS = 5
_SYNTAX_ERROR = "a syntax error may hide imports or calls"
_TOO_INTRICATE = "the component's values take too many steps to follow"
_SERVICE_URL = re.compile(rb"https?://(?!localhost)[\w-]+(?::\d+)?(?![\w.-])")
_NO_CALL = re.compile(rb"(?i)^\s*(?://|#|\*)|origin|cors|authority|issuer|redirect")
_LEADING_METHOD = re.compile(r"([A-Z]+) +(?=\S)")
_Values = tuple[list[str], ...]


class _Match(NamedTuple):
    framework: Framework
    pattern: CallPattern
    site: CallSite


class _Outcome(NamedTuple):
    values: _Values
    sites: tuple[CallSite, ...]
    """The call that matched, then each caller through which its values came."""
    site: CallSite
    """The one of them that says where it goes."""


def scan_traffic(
    codebase: Codebase, settings: ComponentSettings, patterns: PatternSet, manifests: str = ""
) -> Traffic:
    """`manifests` is the text of the component's package.json files."""
    return _TrafficScan(codebase, settings, patterns, manifests).run()


class _TrafficScan:
    def __init__(
        self, codebase: Codebase, settings: ComponentSettings, patterns: PatternSet, manifests: str
    ) -> None:
        self.codebase, self.settings, self.patterns = codebase, settings, patterns
        self.frameworks = [x for x in patterns.frameworks if x.manifest in manifests]
        self.texts = Texts(codebase, settings, patterns)
        self.prefixes = Prefixes(self.texts, "prefix", partial(self.pattern_of, "prefix"))
        self.bases = Prefixes(self.texts, "base", partial(self.pattern_of, "base"))
        self.found = Traffic()
        self.active: dict[str, set[int]] = {}
        self.matches: dict[int, list[_Match]] = {}

    def run(self) -> Traffic:
        units = self.codebase.units([path for path in self.codebase.contents if self.clued(path)])
        self.found.damaged = [
            (Location(x.path, x.sketch.damage), _SYNTAX_ERROR) for x in units if x.sketch.damage
        ]
        matches = [match for unit in units for match in self.matches_in(unit)]
        for _, pattern, site in matches:
            if pattern.base:
                self.bases.add(pattern, site)
            if (
                pattern.prefix
                and not self.prefixes.add(pattern, site)
                and not (pattern.guess or pattern.serves)
            ):
                self.hide(site, "what is served below this prefix cannot be followed")
            if pattern.hides:
                self.hide(site, pattern.hides[0])
        for match in matches:
            if match.pattern.serves:
                self.add_routes(match)
            if match.pattern.publishes or match.pattern.consumes or match.pattern.binds:
                self.add_channels(match)
        self.add_requests([x for x in matches if x.pattern.requests or x.pattern.operation])
        for framework in self.frameworks:
            self.add_file_routes(framework)
            hosts = (x for key in framework.host_settings for x in self.settings.get(key))
            self.found.hosts += map(bare, hosts)
        self.found.addresses += (x for file in self.codebase.contents.items() for x in _urls(*file))
        if self.texts.budget.left <= 0:
            largest = max(units, key=lambda unit: len(unit.sketch.calls))
            self.found.damaged.append((Location(largest.path), _TOO_INTRICATE))
        return self.found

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

    def matches_in(self, unit: SourceUnit) -> Iterator[_Match]:
        at = Vantage(unit)
        for name, calls in unit.calls.items():
            if self.patterns.named(unit.language, name):
                yield from (match for call in calls for match in self.matched(CallSite(call, at)))

    def matched(self, site: CallSite) -> list[_Match]:
        """The first pattern that fits of those that give a prefix, a base, or anything else."""
        if id(site.call) not in self.matches:
            unit = site.at.unit
            found: dict[tuple[bool, ...], _Match] = {}
            for framework, pattern in self.patterns.named(unit.language, site.call.callee.name):
                kind = (
                    (False, False) if pattern.serves else (bool(pattern.prefix), bool(pattern.base))
                )
                is_open = kind not in found and not pattern.is_of_values
                if (
                    is_open
                    and id(framework) in self.clued(unit.path)
                    and self.texts.fits(pattern, site)
                ):
                    found[kind] = _Match(framework, pattern, CallSite(site.call, Vantage(unit)))
            self.matches[id(site.call)] = list(found.values())
        return self.matches[id(site.call)]

    def pattern_of(self, role: str, site: CallSite) -> CallPattern | None:
        return next((x.pattern for x in self.matched(site) if getattr(x.pattern, role)), None)

    def hide(self, site: CallSite, cause: str) -> None:
        self.found.hidden_routes.append((_place(site), cause))

    def outcomes(
        self,
        read: Callable[[CallSite], _Values],
        sites: tuple[CallSite, ...],
        trial: Trial | None = None,
    ) -> list[_Outcome]:
        """Reads a call; where it depends on parameters, once for each caller of its function."""
        first, last = sites[0], sites[-1]
        around = [x for _, x in last.at.unit.around(last.call.callee.scope)]
        functions = [x for x in around if x.kind == ScopeKind.FUNCTION]
        assumed = trial.assumed if trial else {}
        trial = Trial(
            {id(x) for x in functions if x.name or is_default_export(x, last.at.unit)}, assumed
        )
        values = read(CallSite(first.call, Vantage(first.at.unit, (), trial)))
        is_generated = last.at.unit.sketch.is_generated
        wanted = [x for x in functions if id(x) in trial.wanted or (is_generated and x.name)]
        if not wanted or len(sites) > _MAX_WRAPPERS or self.texts.budget.left <= 0:
            return [] if is_generated else [_Outcome(values, sites, last)]
        callers = self.texts.callers(wanted[0], last.at.unit)
        callers = [x for x in callers if all(x.call is not y.call for y in sites)]
        if not callers and not is_generated:
            closed = Vantage(first.at.unit, (), Trial((), assumed))
            return [_Outcome(read(CallSite(first.call, closed)), sites, last)]
        found = []
        for caller in callers:
            more = {id(x): caller for x in wanted[:1]} | self.makers(caller)
            for outcome in self.outcomes(read, (*sites, caller), Trial((), more | assumed)):
                is_same = _shape(outcome.values) == _shape(values) and not is_generated
                found.append(outcome._replace(site=last) if is_same else outcome)
        return found

    def makers(self, caller: CallSite) -> dict[int, CallSite]:
        """The construction of the object that a method is called on, if there is just one."""
        made = self.texts.calls_behind(caller.call.callee.owner, caller.at)
        targets = self.texts.targets(made[0]) if len(made) == 1 else []
        return {id(scope): made[0] for _, scope in targets}

    def add_routes(self, match: _Match) -> None:
        framework, pattern, site = match
        fill = self.texts.fill
        roots = [x for key in framework.prefix_settings for x in self.settings.get(key)][:1]
        prefixes = self.prefixes.before(site) or [""]
        only, without = fill(pattern.only, site), fill(pattern.without, site)
        actions = [
            action.split(" ")
            for name, action in pattern.actions.items()
            if name not in without and (not only or name in only)
        ]

        def read(site: CallSite) -> _Values:
            return fill(pattern.serves, site), fill(pattern.method, site)

        for (paths, verbs), _, where in self.outcomes(read, (site,)):
            for path in map(bare, paths):
                methods = methods_in(verbs)
                if leading := _LEADING_METHOD.match(path):
                    methods, path = (leading[1],), path[leading.end() :]
                rooted = framework.rooted and re.match(framework.rooted, path)
                for whole in (
                    [path[rooted.end() :]] if rooted else (below(x, path) for x in prefixes)
                ):
                    whole = bare(below("".join(roots), whole))
                    for token, template in framework.tokens.items():
                        name = "".join(fill([template], site))
                        whole = re.sub(re.escape(token), name, whole, flags=re.IGNORECASE)
                    if not is_known(whole) and not pattern.guess:
                        self.hide(where, f"the route {shown(whole)} cannot be worked out")
                    # An unknown start is a base path that is chosen where it is deployed.
                    whole = re.sub(f"^(?:/*{HOLE.pattern})+(?=/)", "", whole)
                    if not is_known(whole):
                        continue
                    for verb, end in actions or [["", ""]]:
                        ending = "".join(fill([end], site)[:1])
                        self.found.routes += served_routes(
                            methods_in([verb]) or methods, whole + ending, _place(where)
                        )

    def add_file_routes(self, framework: Framework) -> None:
        """`file` gives the route from a file's path, and `method` finds the methods in its text."""
        patterns = [pattern for pattern in framework.patterns if pattern.file]
        for path, content in self.codebase.contents.items() if patterns else ():
            for pattern in patterns:
                if not (named := re.search(pattern.file, path)):
                    continue
                route = re.sub(r"\$(\d)", lambda x: named[int(x[1])] or "", pattern.serves[0])
                route = re.sub(r"(?<![^/])(?:\([^/]*\)|@[^/]*|index$)", "", route)
                text = content.decode(errors="replace")
                hits = [x for sign in pattern.method for x in re.finditer(sign, text)]
                for hit in hits:
                    place = Location(path, text.count("\n", 0, hit.end()) + 1)
                    self.found.routes += served_routes(methods_in([hit[0]]), route, place)
                if not hits:
                    self.found.routes += served_routes(pattern.default, route, Location(path))
                break

    def add_requests(self, matches: Sequence[_Match]) -> None:
        read = [(x, self.outcomes(partial(self.request, x.pattern), (x.site,))) for x in matches]
        taught = {id(x.site.call) for x in matches if not x.framework.name}
        passed = {
            id(site.call)
            for _, outcomes in read
            for outcome in outcomes
            if any(map(known_part, outcome.values[0]))
            for site in outcome.sites[1:]
        }
        for (framework, pattern, site), outcomes in read:
            # Where it is the team's own wrapper, the code inside says more than its name does.
            if id(site.call) in passed - taught:
                continue
            is_wrapper = (
                self.texts.targets(site) if framework.name and site.call.marks is None else []
            )
            if is_wrapper and pattern.operation and not is_wrapper[0][0].sketch.is_generated:
                continue
            for (urls, verbs, names), sites, where in outcomes:
                if not any(id(x.call) in taught for x in sites[1:]) and (urls or names):
                    is_guess = pattern.guess or bool(is_wrapper)
                    is_unknown = any(not methods_in([x]) and not is_known(x) for x in verbs)
                    methods = () if is_unknown else methods_in(verbs)
                    request = OutgoingRequest(
                        methods, tuple(urls), _place(where), is_guess, "".join(names[:1])
                    )
                    self.found.requests.append(request)

    def request(self, pattern: CallPattern, site: CallSite) -> _Values:
        fill = self.texts.fill
        if pattern.operation:
            receiver = self.texts.labels(site.call.callee.owner, site.at)
            return [hole(" ".join(sorted(receiver)))], [], fill(pattern.operation, site)
        paths, verbs = fill(pattern.requests, site), fill(pattern.method, site)
        if not methods_in(verbs) and all(map(is_known, verbs)):
            verbs = self.method_set_nearby(site) or fill(pattern.default, site)
        urls: list[str] = []
        for path in paths:
            if leading := _LEADING_METHOD.match(path):
                verbs, path = [leading[1]], path[leading.end() :]
            urls += (below(base, path) for base in self.bases.before(site) or [""])
        return urls, verbs, []

    def method_set_nearby(self, site: CallSite) -> list[str]:
        """By another call in the same function."""
        return [
            text
            for call in site.at.unit.sketch.calls
            if call.callee.scope == site.call.callee.scope
            and (pattern := self.pattern_of("sets_method", CallSite(call, site.at)))
            for text in self.texts.fill(pattern.sets_method, CallSite(call, site.at))
        ]

    def add_channels(self, match: _Match) -> None:
        _, pattern, site = match
        fill, found = self.texts.fill, self.found
        uses = found.published if pattern.publishes else found.consumed
        templates = pattern.publishes or pattern.consumes or pattern.key

        def read(site: CallSite) -> _Values:
            names = self.types(templates, site) if pattern.typed else fill(templates, site)
            return names, fill(pattern.exchange, site), fill(pattern.binds, site)

        if pattern.guess and pattern.typed:  # It counts only where the event is made.
            closed = CallSite(site.call, Vantage(site.at.unit, (), Trial(_Everything())))
            outcomes = [_Outcome(read(closed), (site,), site)]
        else:
            outcomes = self.outcomes(read, (site,))
        for (names, exchanges, queues), _, where in outcomes:
            (found.bindings if pattern.binds else uses).extend(
                ChannelUse(bare(name), _place(where), bare(exchange), bare(queue), pattern.guess)
                for name in names or ([""] if exchanges else [])
                for exchange in exchanges or [""]
                for queue in queues or [""]
            )

    def types(self, templates: Sequence[str], site: CallSite) -> list[str]:
        """The names of the types of what the first template that fits selects."""
        selected = (self.texts.select(template.strip("${}"), site) for template in templates)
        none: list[Found] = []
        given = next(filter(None, selected), none)
        declared: list[Found] = []
        names = [
            _type_name(*x) for term, at in given for x in self.texts.origins(term, at, declared)
        ]
        # A declared type may be a base class, so it adds to what is unknown and does not end it.
        return names if all(map(is_known, names)) else names + [_type_name(*x) for x in declared]


def _type_name(term: Term, at: Vantage) -> str:
    """Of `new Kind()`, `Kind.of()`, `Kind.class`, `<Kind>` and `a.Map<Kind>()`."""
    while isinstance(term, CallTerm):
        call = at.unit.sketch.calls[term.index]
        if call.is_new or call.callee.owner is None:
            term = call.callee.name
        else:
            term = call.types[-1] if call.types else call.callee.owner
    if isinstance(term, ScopeTerm) and at.unit.sketch.scopes[term.index].kind == ScopeKind.CLASS:
        term = at.unit.sketch.scopes[term.index].name
    name = term.name if isinstance(term, NameTerm) and term.owner is None else term
    return name if isinstance(name, str) and name[:1].isupper() else hole()


class _Everything:
    def __contains__(self, _: object) -> bool:
        return True


def _urls(path: str, content: bytes) -> Iterator[tuple[str, Location]]:
    for match in _SERVICE_URL.finditer(content):
        start = content.rfind(b"\n", 0, match.start()) + 1
        before = content[start : match.start()]
        if before.endswith((b'"', b"'", b"`")) and not _NO_CALL.search(before):
            yield match[0].decode(), Location(path, content.count(b"\n", 0, start) + 1)


def _place(site: CallSite) -> Location:
    return Location(site.at.unit.path, site.call.line)


def _shape(values: _Values) -> list[set[str]]:
    return [{HOLE.sub("\0", bare(text)).partition("?")[0] for text in texts} for texts in values]
