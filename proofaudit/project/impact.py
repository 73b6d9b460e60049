"""What rests on a requirement, and what it rests on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.errors import ProofError
from proofaudit.model.requirement import LinkKind
from proofaudit.project.artifacts import contract_artifacts
from proofaudit.project.code_links import code_links, one_for_each_target
from proofaudit.project.project import UPWARD, Project, fact


@dataclass(frozen=True, slots=True)
class Lineage:
    """By id. A criterion's `derived_reqs` are children too. Ids may name no requirement."""

    above: Mapping[str, Mapping[str, None]]
    below: Mapping[str, Mapping[str, None]]
    """Only the live children."""


@dataclass(frozen=True, slots=True)
class Step:
    id: str
    via: str | None
    """None for a starting point."""
    depth: int
    is_repeat: bool
    """Reached before by another way, and not followed again."""


@dataclass(frozen=True, slots=True)
class Downstream:
    requirements: tuple[str, ...]
    links: tuple[CodeLink, ...]
    """Of the starting points too."""
    is_complete: bool = True


@fact
def lineage(project: Project) -> Lineage:
    above: defaultdict[str, dict[str, None]] = defaultdict(dict)
    below: defaultdict[str, dict[str, None]] = defaultdict(dict)
    live = {requirement.id for requirement in project.live}
    for link in project.links:
        if link.kind in UPWARD:
            child, parent = link.source, link.target
        elif link.kind is LinkKind.DERIVES and link.source in live:
            child, parent = link.target, link.source
        else:
            continue
        if child != parent:
            above[child][parent] = None
            if child in live:
                below[parent][child] = None
    return Lineage(dict(above), dict(below))


# Implements: SW-REQ-135
def walk(
    starts: Sequence[str], edges: Mapping[str, Iterable[str]], seen: set[str] | None = None
) -> Iterator[Step]:
    """Depth first, following each id once. Ids in `seen`, which grows, are not followed."""
    seen = set() if seen is None else seen
    seen.update(starts)
    pending: list[tuple[str, str | None, int]] = [(x, None, 0) for x in reversed(starts)]
    while pending:
        identifier, via, depth = pending.pop()
        is_repeat = via is not None and identifier in seen
        yield Step(identifier, via, depth, is_repeat)
        if not is_repeat:
            seen.add(identifier)
            following = list(edges.get(identifier, ()))
            pending += ((other, identifier, depth + 1) for other in reversed(following))


def links_of(project: Project, identifiers: Iterable[str]) -> list[CodeLink]:
    """Code, then tests, then documents; each place once."""
    found = code_links(project).by_requirement
    links = [link for identifier in identifiers for link in found.get(identifier, ())]
    if not links:
        return []
    return [x for role in Role for x in one_for_each_target(y for y in links if y.role is role)]


def downstream(project: Project, starts: Sequence[str]) -> Downstream:
    below = tuple(_reached(walk(starts, lineage(project).below)))
    return Downstream(below, tuple(links_of(project, (*starts, *below))))


def downstream_of_each(
    project: Project, starts: Sequence[str], budget: int = 100_000
) -> Iterator[Downstream]:
    """Once `budget` entries are out, what has been or will be followed is named and no more.

    Otherwise a long chain of suspects would list its whole tail for each of its members.
    """
    followed = set(starts)
    for start in starts:
        is_whole = budget > 0
        steps = list(walk([start], lineage(project).below, None if is_whole else followed))
        fresh = [step.id for step in steps if not step.is_repeat]
        named = tuple(dict.fromkeys(step.id for step in steps if step.id != start))
        links = tuple(links_of(project, fresh))
        followed.update(fresh)
        budget -= len(steps) + len(links)
        yield Downstream(named, links, len(fresh) == len(named) + 1)


def upstream(project: Project, starts: Sequence[str]) -> list[str]:
    above = _reached(walk(starts, lineage(project).above))
    return [identifier for identifier in above if identifier in project.requirements]


def linked_to(project: Project, path: str, symbol: str = "") -> list[str]:
    """The live requirements that a file, folder or symbol holds, or is linked to."""
    folder = "" if path == "." else f"{path}/"

    def is_meant(other: str) -> bool:
        return other == path or other.startswith(folder)

    def is_touched(link: CodeLink) -> bool:
        if not (is_meant(link.path) or path.startswith(f"{link.path}/")):
            return False
        inner, outer = f".{symbol}.", f".{link.symbol}."
        return not symbol or not link.symbol or inner in outer or inner.startswith(outer)

    links = code_links(project).by_requirement
    found = [
        requirement.id
        for requirement in project.live
        if is_meant(requirement.path)
        or any(map(is_touched, links.get(requirement.id, ())))
        or (not symbol and any(map(is_meant, contract_artifacts(project, requirement))))
    ]
    if symbol and not found and symbol.rpartition(".")[2] not in project.read_text(path):
        raise ProofError(f"{path} has no {symbol}")
    return found


def _reached(steps: Iterable[Step]) -> Iterator[str]:
    return (step.id for step in steps if step.via is not None and not step.is_repeat)
