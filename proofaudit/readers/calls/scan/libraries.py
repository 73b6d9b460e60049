"""Clients of brokers and services that a component imports, and of which no use is understood."""

import re
from collections.abc import Iterator, Mapping, Sequence

from proofaudit.model.location import Location
from proofaudit.readers.calls.patterns.pattern import Framework
from proofaudit.readers.calls.scan.matcher import PatternMatch

_CAUSE = "a client of {} is used in a way that no pattern describes"
_IMPORT = re.compile(
    rb"""\s*(?:(?:import|from|using|global using|use|\} from)\b|.*\brequire\b\W{1,3}['"])"""
    rb"""|\t(?:\w+ )?"\w+\.[\w.]+/"""  # A line in Go's block of imports.
)


# Implements: SW-REQ-655
def silent_libraries(
    contents: Mapping[str, bytes], frameworks: Sequence[Framework], matches: Sequence[PatternMatch]
) -> Iterator[tuple[Location, str]]:
    """The first import for each framework. A team's own pattern may speak for any of them."""
    events = [x for x in matches if x.pattern.publishes or x.pattern.consumes]
    speakers = {x.framework.name for x in events if not (x.pattern.guess and x.framework.name)}
    is_taught = any(x.pattern.requests and not x.framework.name for x in matches)
    for framework in frameworks:
        # Another framework may be built on this one, as NestJS's microservices are on Kafka.
        is_spoken_for = "" in speakers or (speakers and framework.patterns)
        if not is_spoken_for and (place := _first_import(contents, framework.libraries)):
            yield place, _CAUSE.format("a message broker")
        if not is_taught and (place := _first_import(contents, framework.clients)):
            yield place, _CAUSE.format("a service")


def _first_import(contents: Mapping[str, bytes], libraries: Sequence[str]) -> Location | None:
    names = [name.encode() for name in libraries]
    for path, content in contents.items() if names else ():
        if named := [name for name in names if name in content]:
            for number, line in enumerate(content.split(b"\n"), 1):
                if any(name in line for name in named) and _IMPORT.match(line[:300]):
                    return Location(path, number)
    return None
