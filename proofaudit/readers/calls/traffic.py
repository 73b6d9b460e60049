"""What one component's code serves, requests, publishes and consumes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from proofaudit.model.contracts.operation import ANY_METHOD, HTTP_METHODS
from proofaudit.model.location import Location
from proofaudit.readers.calls.flow.holes import bare
from proofaudit.readers.calls.identifiers import words

_PARAMETER = re.compile(
    r"\(\?P?<(\w+)>(?:[^()]|\([^()]*\))*\)"  # (?P<id>\d+)
    r"|\{(\*{0,2})(\w+)(\.\.\.|:path)?(?:[^{}]|\{[^{}]*\})*\}"  # {id}, {id:int}, {*rest}
    r"|<(path:)?(?:\w+(?:\([^()]*\))?:)?(\w+)>"  # <id>, <int:id>
    r"|(?<![^/.-]):(\w+)(?:\([^()]*\))?\??"  # :id
    r"|\[\[?(\.\.\.)?(\w+)\]\]?"  # [id], [...rest]
    r"|(?<=/)(\*+)(\w*)$"  # *, *rest
)
_OPTIONAL_END = re.compile(r"/(?::\w+\?|\{\w+(?::\w+)?\?\}|\[\[[.\w]+\]\])/?$")


@dataclass(frozen=True, slots=True)
class ServedRoute:
    method: str
    """`ANY_METHOD` if the code does not narrow it."""
    path: str
    """Parameters are `{id}`, and one that takes the rest of the path is `{*rest}`."""
    location: Location


@dataclass(frozen=True, slots=True)
class OutgoingRequest:
    """`urls` are alternatives, and may have holes. A generated client gives `operation` instead."""

    methods: tuple[str, ...]
    """None if it is not known."""
    urls: tuple[str, ...]
    location: Location
    is_guess: bool = False
    """It may be no request at all, so it counts only if a route confirms it."""
    operation: str = ""


@dataclass(frozen=True, slots=True)
class ChannelUse:
    """A topic, queue, routing key or type of event. Any part may have holes."""

    name: str
    location: Location
    exchange: str = ""
    queue: str = ""
    """Of a binding, the queue that it leads to."""
    is_guess: bool = False


@dataclass(slots=True)
class Traffic:
    routes: list[ServedRoute] = field(default_factory=list)
    requests: list[OutgoingRequest] = field(default_factory=list)
    published: list[ChannelUse] = field(default_factory=list)
    consumed: list[ChannelUse] = field(default_factory=list)
    bindings: list[ChannelUse] = field(default_factory=list)
    inherited: tuple[list[ChannelUse], list[ChannelUse], list[ChannelUse]] = field(
        default_factory=lambda: ([], [], [])
    )
    """The same three in its libraries' code, read with its own subclasses and settings."""
    followed: set[Location] = field(default_factory=set)
    """The calls in its libraries whose values it gives, and the routes there that it serves."""
    left: set[Location] = field(default_factory=set)
    """Those that it reaches and adds nothing to, so that they stay the library's."""
    addresses: list[tuple[str, Location]] = field(default_factory=list)
    """The URLs of services that are written out in it, or whose settings it reads."""
    hosts: list[str] = field(default_factory=list)
    """Names under which its settings register it."""
    hidden_routes: list[tuple[Location, str]] = field(default_factory=list)
    """Each place where routes may be served that were not found, and why."""
    damaged: list[tuple[Location, str]] = field(default_factory=list)
    """The same for places that may hide anything."""
    unexplained: list[tuple[Location, str]] = field(default_factory=list)
    """The same for places that may hide events."""


def methods_in(texts: Iterable[str]) -> tuple[str, ...]:
    """`getForObject`, `HttpMethod.Post`, `MapGet` and `"put"` each name one."""
    named = (
        next((word for word in words(part) if word in HTTP_METHODS[:7]), "")
        for text in texts
        for part in re.split(r"[|,]", bare(text).rpartition(".")[2])
    )
    return tuple(dict.fromkeys(word.upper() for word in named if word))


def served_routes(
    methods: Iterable[str], path: str, location: Location, keeps_slash: bool = False
) -> list[ServedRoute]:
    """In one spelling, whatever the framework's. An optional last part gives two."""
    path = re.sub(r"(?<![^/])\^|(?:/\?)?\$(?=/|$)|\{\$\}|\(\.:format\)", "", path).replace("\\", "")
    end = "/" if keeps_slash and path.endswith("/") and path.strip("/") else ""
    paths = dict.fromkeys((path, _OPTIONAL_END.sub("", path)))
    return [
        ServedRoute(method, _normal(_PARAMETER.sub(_parameter, f"/{one}")) + end, location)
        for one in paths
        for method in methods or (ANY_METHOD,)
    ]


def _parameter(match: re.Match[str]) -> str:
    takes_rest = any(match.group(2, 4, 5, 8, 10))
    name = next(filter(None, match.group(1, 3, 6, 7, 9, 11)), "rest")
    return f"{{{'*' * takes_rest}{name}}}"


def _normal(path: str) -> str:
    steps: list[str] = []
    for step in filter(None, path.split("/")):
        steps = steps[:-1] if step == ".." else [*steps, step]
    return "/" + "/".join(steps)
