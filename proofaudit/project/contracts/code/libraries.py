"""Shared libraries: components that others import, and that are not deployed themselves."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from proofaudit.project.contracts.code.imports import ForeignImport, foreign_imports
from proofaudit.project.contracts.deployed import deployed
from proofaudit.project.project import Project
from proofaudit.readers.calls.flow.holes import is_known
from proofaudit.readers.calls.traffic import ChannelUse, Traffic


@dataclass(slots=True)
class UsedLibraries:
    names: list[str] = field(default_factory=list)
    """Those that a component imports, and those that they import."""
    modules: dict[str, list[str]] = field(default_factory=dict)
    """The files behind each name by which they are imported."""


def used_libraries(project: Project) -> defaultdict[str, UsedLibraries]:
    """By component."""
    imports: defaultdict[str, list[ForeignImport]] = defaultdict(list)
    known = deployed(project)
    running = {known.at(host) for x in known.deployment.services for host in x.hosts}
    for one in foreign_imports(project).all:
        if one.callee not in running:
            imports[one.caller].append(one)
    found: defaultdict[str, UsedLibraries] = defaultdict(UsedLibraries)
    for user in list(imports):
        reached = [user]
        for one in (x for name in reached for x in imports[name]):
            reached += [one.callee] if one.callee not in reached else []
            if not one.site.detail.startswith("."):
                files = found[user].modules.setdefault(one.site.detail, [])
                files += (path for path in one.files if path not in files)
        found[user].names = reached[1:]
    return found


# Implements: SW-REQ-656
def settle_libraries(traffic: Mapping[str, Traffic]) -> None:
    """What a library leaves open and its users fill in is theirs, and no blind spot of its own."""
    uses = [x for own in traffic.values() for x in (*own.published, *own.consumed, *own.bindings)]
    # A library that names the event itself is its publisher, whoever imports it.
    named = {x.location for x in uses if _is_named(x)}
    followed = {place for own in traffic.values() for place in own.followed}
    for own in traffic.values():
        for kept, inherited in zip(_channels(own), own.inherited, strict=True):
            filled = [x for x in inherited if _is_named(x) and x.location not in named]
            followed.update(x.location for x in filled)
            kept += filled
    followed -= {place for own in traffic.values() for place in own.left}
    for own in traffic.values():
        others = followed - own.followed
        own.routes = [x for x in own.routes if x.location not in others]
        own.requests = [x for x in own.requests if x.location not in followed]
        for kept in _channels(own):
            kept[:] = [x for x in kept if _is_named(x) or x.location not in followed]


def _channels(own: Traffic) -> tuple[list[ChannelUse], ...]:
    return own.published, own.consumed, own.bindings


def _is_named(use: ChannelUse) -> bool:
    return is_known(use.name + use.exchange)
