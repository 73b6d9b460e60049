"""The events that a component publishes and consumes, and the queues that it binds."""

from collections.abc import Sequence

from proofaudit.readers.calls.flow.context import CallSite, Found, OpenReading, Vantage
from proofaudit.readers.calls.flow.holes import bare, hole, is_known
from proofaudit.readers.calls.scan.matcher import (
    Matcher,
    PatternMatch,
    TracedCall,
    Values,
    place_of,
)
from proofaudit.readers.calls.sketch.records import CallTerm, NameTerm, ScopeKind, ScopeTerm, Term
from proofaudit.readers.calls.traffic import (
    ChannelUse,
)


def add_channels(matcher: Matcher, match: PatternMatch) -> None:
    _, pattern, site = match
    fill, found = matcher.texts.fill, matcher.found
    role = 2 if pattern.binds else 0 if pattern.publishes else 1
    own = (found.published, found.consumed, found.bindings)[role]
    templates = pattern.publishes or pattern.consumes or pattern.key

    def read(site: CallSite) -> Values:
        names = _types(matcher, templates, site) if pattern.typed else fill(templates, site)
        if pattern.through:
            set_to = [x for key in fill(pattern.through, site) for x in matcher.settings.get(key)]
            names = set_to or ([] if pattern.guess else fill(pattern.default, site) or names)
        return names, fill(pattern.exchange, site), fill(pattern.binds, site)

    is_guess = pattern.guess and not pattern.through  # A setting has confirmed the others.
    if pattern.guess and pattern.typed:  # It counts only where the event is made.
        closed = CallSite(site.call, Vantage(site.at.unit, (), OpenReading(_Everything())))
        outcomes = [TracedCall(read(closed), (site,), site)]
    else:
        outcomes = matcher.traced(read, site)
    for (names, exchanges, queues), _, where in outcomes:
        (own if matcher.is_own(where) else found.inherited[role]).extend(
            ChannelUse(_named(name), place_of(where), bare(exchange), bare(queue), is_guess)
            for name in names or ([""] if exchanges else [])
            for exchange in exchanges or [""]
            for queue in queues or [""]
        )


def _named(text: str) -> str:
    """AMQP 1.0 gives a queue as an address."""
    return bare(text).removeprefix("/queues/")


def _types(matcher: Matcher, templates: Sequence[str], site: CallSite) -> list[str]:
    """The names of the types of what the first template that fits selects."""
    selected = (matcher.texts.select(template.strip("${}"), site) for template in templates)
    none: list[Found] = []
    given = next(filter(None, selected), none)
    declared: list[Found] = []
    names = [
        _type_name(*x) for term, at in given for x in matcher.texts.origins(term, at, declared)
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
