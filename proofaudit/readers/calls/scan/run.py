"""All that patterns find in one component."""

from proofaudit.model.location import Location
from proofaudit.readers.calls.flow.codebase import Codebase
from proofaudit.readers.calls.flow.holes import bare
from proofaudit.readers.calls.flow.settings import ComponentSettings
from proofaudit.readers.calls.patterns.pattern import PatternSet
from proofaudit.readers.calls.scan.events import add_channels
from proofaudit.readers.calls.scan.libraries import silent_libraries
from proofaudit.readers.calls.scan.matcher import (
    Matcher,
)
from proofaudit.readers.calls.scan.requests import add_requests, written_urls
from proofaudit.readers.calls.scan.routes import add_file_routes, add_routes
from proofaudit.readers.calls.traffic import (
    Traffic,
)

_SYNTAX_ERROR = "a syntax error may hide imports or calls"
_TOO_DEEP = "code nests too deeply for its calls to be read"
_TOO_INTRICATE = "the component's values take too many steps to follow"


def scan_traffic(
    codebase: Codebase, settings: ComponentSettings, patterns: PatternSet, manifests: str = ""
) -> Traffic:
    """`manifests` is the text of the component's package.json files."""
    matcher = Matcher(codebase, settings, patterns, manifests)
    try:
        _scan(matcher)
    except RecursionError:
        matcher.texts.budget.left = 0
    found = matcher.found
    if matcher.texts.budget.left <= 0:
        largest = max(codebase.own, key=lambda path: len(codebase.own[path]))
        found.damaged.append((Location(largest), _TOO_INTRICATE))
    for path, content in codebase.own.items():
        found.addresses += written_urls(path, content, settings.urls)
    return found


def _scan(matcher: Matcher) -> None:
    codebase, settings = matcher.codebase, matcher.settings
    units = codebase.units([path for path in codebase.contents if matcher.clued(path)])
    own = [unit for unit in units if unit.path in codebase.own]
    matcher.found.damaged = [
        (Location(x.path, x.sketch.damage), _SYNTAX_ERROR) for x in own if x.sketch.damage
    ]
    matcher.found.damaged += ((Location(x.path), _TOO_DEEP) for x in own if x.sketch.is_cut_short)
    matches = [match for unit in units for match in matcher.matches_in(unit)]
    for framework, pattern, site in matches:
        if not framework.name:
            matcher.described.update(id(scope) for _, scope in matcher.texts.targets(site))
        if pattern.base:
            matcher.bases.add(pattern, site)
        if not matcher.is_own(site):
            continue
        if (
            pattern.prefix
            and not matcher.prefixes.add(pattern, site)
            and not (pattern.guess or pattern.serves)
        ):
            matcher.hide(site, "what is served below this prefix cannot be followed")
        if pattern.hides:
            matcher.hide(site, pattern.hides[0])
    for match in matches:
        if match.pattern.serves:
            add_routes(matcher, match)
        if match.pattern.publishes or match.pattern.consumes or match.pattern.binds:
            add_channels(matcher, match)
    add_requests(matcher, [x for x in matches if x.pattern.requests or x.pattern.operation])
    matcher.found.unexplained += silent_libraries(codebase.own, matcher.frameworks, matches)
    for framework in matcher.frameworks:
        add_file_routes(matcher, framework)
        hosts = (x for key in framework.host_settings for x in settings.get(key))
        matcher.found.hosts += map(bare, hosts)
