"""What rests on a requirement, and what it rests on."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from proofaudit.model.code import CodeLink, Role
from proofaudit.model.errors import ProofError
from proofaudit.project.changes.artifacts import contract_artifacts
from proofaudit.project.code.links import code_links, one_for_each_target
from proofaudit.project.contracts.components import bordering_contracts
from proofaudit.project.project import Project
from proofaudit.project.repositories.joined import repository_at


@dataclass(frozen=True, slots=True)
class Downstream:
    requirements: tuple[str, ...]
    links: tuple[CodeLink, ...]
    """Of the starting points too."""
    is_complete: bool = True


def links_of(project: Project, identifiers: Iterable[str]) -> list[CodeLink]:
    """Code, then tests, then documents; each place once."""
    links = [link for identifier in identifiers for link in code_links(project).of(identifier)]
    if not links:
        return []
    return [x for role in Role for x in one_for_each_target(y for y in links if y.role is role)]


def downstream(project: Project, starts: Sequence[str]) -> Downstream:
    below = tuple(project.trace.live_descendants(starts))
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
        steps = list(project.trace.tree_below([start], None if is_whole else followed))
        fresh = [step.id for step in steps if not step.is_repeat]
        named = tuple(dict.fromkeys(step.id for step in steps if step.id != start))
        links = tuple(links_of(project, fresh))
        followed.update(fresh)
        budget -= len(steps) + len(links)
        yield Downstream(named, links, len(fresh) == len(named) + 1)


def linked_to(project: Project, path: str, symbol: str = "") -> list[str]:
    """The live requirements that a file, folder or symbol holds, or is linked to."""
    folder = f"{path}/"

    def is_meant(other: str) -> bool:
        return other == path or other.startswith(folder) or (path == "." and other[:3] != "../")

    def is_touched(link: CodeLink) -> bool:
        if not (is_meant(link.path) or path.startswith(f"{link.path}/")):
            return False
        inner, outer = f".{symbol}.", f".{link.symbol}."
        return not symbol or not link.symbol or inner in outer or inner.startswith(outer)

    links = code_links(project).by_requirement
    is_theirs = repository_at(project, f"{path}/.")
    # A file of the project may be what a contract in another repository is about.
    near = {x.id for x in bordering_contracts(project)} | links.keys()
    theirs = (x for x in project.items.values() if x.repository and (is_theirs or x.id in near))
    found = [
        requirement.id
        for requirement in (*project.live, *(x for x in theirs if x.is_live))
        if is_meant(requirement.path)
        or any(map(is_touched, code_links(project).of(requirement.id)))
        or (not symbol and any(map(is_meant, contract_artifacts(project, requirement))))
    ]
    if symbol and not found and symbol.rpartition(".")[2] not in project.read_text(path):
        raise ProofError(f"{path} has no {symbol}")
    return found
