"""What other repositories add to a project. All of it is empty for one that names none."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from shlex import quote

from msgspec import Struct

from proofaudit.model.errors import InputError, ProofError
from proofaudit.model.requirement import Direction, LinkKind, Requirement
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.member import HOME, OtherRepository
from proofaudit.project.repositories.parties import Parties
from proofaudit.project.repositories.search import Repositories, RepositorySearch, Whereabouts


class OtherRepositories(Struct, frozen=True):
    """What `Project.surroundings` holds."""

    where: Whereabouts

    def items(self, home: Project) -> Mapping[str, Requirement]:
        return {x.id: x for other in others(home) for x in _items(home, other)}

    def link_kinds(self, home: Project) -> Mapping[LinkKind, Direction]:
        return {k: way for other in others(home) for k, way in other.project.link_kinds.items()}

    def holder(self, home: Project, path: str) -> tuple[Project, str]:
        other = repository_at(home, path)
        return (other.project, other.own_path(path) or path) if other else (home, path)

    def why_unseen(self, home: Project, identifier: str) -> str:
        name, mark, own = identifier.partition("#")
        if mark and (gone := repositories(home).missing.get(name)):
            return f"{gone}. {gone.absence.fix}"
        other = repositories(home).present.get(name)
        path = other and other.project.unreadable.get(own)
        return f"{other.path(path)} cannot be read" if other and path else ""

    def way_to(self, home: Project, name: str) -> str:
        return repositories(home).present[name].way


@fact
def repositories(project: Project) -> Repositories:
    around = project.surroundings
    if not isinstance(around, OtherRepositories):
        return Repositories()
    return RepositorySearch(project, around.where).run()


def others(project: Project) -> Collection[OtherRepository]:
    return repositories(project).present.values()


def require_repositories(project: Project) -> None:
    """For a command whose answer or record would be wrong with one of them left out."""
    if missing := repositories(project).missing.values():
        raise ProofError("\n".join(f"{gone}. {gone.absence.fix}" for gone in missing))


def repository_at(project: Project, path: str) -> OtherRepository | None:
    """The one that holds a file; None if the project itself does."""
    steps, by_way = path.split("/"), _by_way(project)
    for depth in range(len(steps) - 1, 0, -1) if by_way else ():
        if (other := by_way.get("/".join(steps[:depth]))) and other.own_path(path):
            return other
    return None


def require_own(project: Project, paths: Iterable[str]) -> None:
    """A submodule lies inside the project, and is still not its to write."""
    for path in paths:
        if other := repository_at(project, path):
            raise ProofError(
                f"{path} belongs to the repository {other.name}, which is only read here. "
                f"Run the command with `-C {quote(other.way)}`. Nothing was written."
            )


def setting_fault(project: Project, other: OtherRepository, error: InputError) -> InputError:
    """A fault in the components of another repository, at the place where they are declared."""
    if other.project.config.data.get("components"):
        return other.fault(error)
    return InputError(other.entry.path, project.locate(other.entry).line, error.cause)


def origin_of(project: Project, identifier: str) -> tuple[OtherRepository, str] | None:
    """The repository of an item that is not the project's own, and its id there."""
    name, _, own = identifier.partition("#")
    other = repositories(project).present.get(name)
    return (other, own) if other and own in other.project.requirements else None


@fact
def parties(project: Project) -> Parties:
    return Parties(project.config.name, project.config.components, others(project))


def namesakes(project: Project) -> list[str]:
    """The components that go by `repository#name`, because another has that name and code too."""
    return [party.name for party in parties(project).all if "#" in party.name]


def is_at_home(project: Project, component: str) -> bool:
    """It is a component whose code or API files are the project's own."""
    party = parties(project).named(component)
    if party is None:
        return False
    where, provider = party.provider
    return party.repository == HOME or (where == HOME and not provider.external)


@fact
def unpinned_providers(base: Project) -> dict[str, str]:
    """For an earlier commit: the components whose APIs it sees as they are today, each with its
    repository.
    """
    loose = {other.name for other in others(base) if other.is_as_today}
    known = parties(base).all if loose else ()
    return {party.name: party.provider[0] for party in known if party.provider[0] in loose}


def with_code(project: Project) -> Iterator[tuple[OtherRepository, dict[str, str]]]:
    """Each with the components whose code it holds: their names here, by their names there."""
    held: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for party in parties(project).all if others(project) else ():
        if (real := party.declared[0][1]).has_code:
            held[party.repository][real.name] = party.name
    return ((other, held[other.name]) for other in others(project) if other.name in held)


@fact
def _by_way(project: Project) -> dict[str, OtherRepository]:
    return {other.way: other for other in others(project)}


# Implements: SW-REQ-791
def _items(home: Project, other: OtherRepository) -> Iterator[Requirement]:
    specs = {x: replace(x, path=other.path(x.path)) for x in other.project.config.specs}
    for item in other.project.requirements.values():
        identifier, path = f"{other.name}#{item.id}", other.path(item.path)
        links = (
            x._replace(source=identifier, target=other.id(x.target), path=other.path(x.path))
            for x in item.links
        )
        yield replace(
            item,
            id=identifier,
            path=path,
            spec=specs.get(item.spec, item.spec),
            links=tuple(links),
            data=_with_parties(home, other, item),
            repository=other.name,
        )


def _with_parties(home: Project, other: OtherRepository, item: Requirement) -> Mapping[str, object]:
    """A caller or callee is spelled anew only if its spelling means another party at home."""
    known, renamed = parties(home), {}
    for part in ("caller", "callee"):
        typed = item.text("interface", part)
        if typed and known.named(meant := known.name(other, typed)) is not known.named(typed):
            renamed[part] = meant
    return {**item.data, "interface": item.data["interface"] | renamed} if renamed else item.data
