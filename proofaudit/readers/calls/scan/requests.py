"""The HTTP requests that a component makes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from proofaudit.model.location import Location
from proofaudit.readers.calls.flow.context import CallSite
from proofaudit.readers.calls.flow.holes import hole, is_known, known_part
from proofaudit.readers.calls.flow.prefixes import below
from proofaudit.readers.calls.patterns.pattern import CallPattern
from proofaudit.readers.calls.scan.matcher import (
    LEADING_METHOD,
    Matcher,
    PatternMatch,
    Values,
    place_of,
)
from proofaudit.readers.calls.traffic import (
    OutgoingRequest,
    methods_in,
)

_SERVICE_URL = re.compile(rb"https?://(?!localhost)[\w-]+(?::\d+)?(?![\w.-])")
_NO_CALL = re.compile(rb"(?i)^\s*(?://|#|\*)|origin|cors|authority|issuer|redirect|jwk|otel|otlp")


def add_requests(matcher: Matcher, matches: Sequence[PatternMatch]) -> None:
    read = [(x, matcher.traced(partial(_request, matcher, x.pattern), x.site)) for x in matches]
    taught = {id(x.site.call) for x in matches if not x.framework.name}
    passed = {
        id(site.call)
        for _, outcomes in read
        for outcome in outcomes
        if any(map(known_part, outcome.values[0]))
        for site in outcome.sites[1:]
    } - taught
    for (framework, pattern, site), outcomes in read:
        # Where it is the team's own wrapper, the code inside says more than its name does.
        if id(site.call) in passed:
            continue
        is_wrapper = (
            matcher.texts.targets(site) if framework.name and site.call.marks is None else []
        )
        if is_wrapper and pattern.operation and not is_wrapper[0][0].sketch.is_generated:
            continue
        for (urls, verbs, names), _, where in outcomes:
            if pattern.guess and not names:  # `config.get("users")` asks for no route.
                urls = [url for url in urls if "/" in known_part(url)]
            if (urls or names) and matcher.is_own(where):
                is_guess = pattern.guess or bool(is_wrapper)
                is_unknown = any(not methods_in([x]) and not is_known(x) for x in verbs)
                methods = () if is_unknown else methods_in(verbs)
                request = OutgoingRequest(
                    methods, tuple(urls), place_of(where), is_guess, "".join(names[:1])
                )
                matcher.found.requests.append(request)


def _request(matcher: Matcher, pattern: CallPattern, site: CallSite) -> Values:
    fill = matcher.texts.fill
    if pattern.operation:
        receiver = matcher.texts.labels(site.call.callee.owner, site.at)
        return [hole(" ".join(sorted(receiver)))], [], fill(pattern.operation, site)
    paths, verbs = fill(pattern.requests, site), fill(pattern.method, site)
    if not methods_in(verbs) and all(map(is_known, verbs)):
        verbs = _method_set_nearby(matcher, site) or fill(pattern.default, site)
    urls: list[str] = []
    for path in paths:
        if leading := LEADING_METHOD.match(path):
            verbs, path = [leading[1]], path[leading.end() :]
        urls += (below(base, path) for base in matcher.bases.before(site) or [""])
    return urls, verbs, []


def _method_set_nearby(matcher: Matcher, site: CallSite) -> list[str]:
    """By another call in the same function."""
    return [
        text
        for call in site.at.unit.sketch.calls
        if call.callee.scope == site.call.callee.scope
        and (pattern := matcher.pattern_of("sets_method", CallSite(call, site.at)))
        for text in matcher.texts.fill(pattern.sets_method, CallSite(call, site.at))
    ]


def written_urls(
    path: str, content: bytes, settings: Mapping[str, str]
) -> Iterator[tuple[str, Location]]:
    """Those of services that a file spells out, or whose key in `settings` it names."""
    found = [
        (match[0].decode(), match.start())
        for match in _SERVICE_URL.finditer(content)
        if content[match.start() - 1 : match.start()] in (b'"', b"'", b"`")
    ]
    for key, url in settings.items():
        is_telling = not key.isalpha() and not _NO_CALL.search(word := key.encode(errors="replace"))
        if is_telling and (at := content.find(word)) >= 0:
            found.append((url, at))
    for url, at in found:
        start = content.rfind(b"\n", 0, at) + 1
        if not _NO_CALL.search(content[start:at]):
            yield url, Location(path, content.count(b"\n", 0, start) + 1)
