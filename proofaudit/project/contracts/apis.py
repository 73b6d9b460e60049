"""The API files that components provide, read into descriptions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from proofaudit.model.config import Component
from proofaudit.model.contracts.description import ApiDescription
from proofaudit.model.errors import InputError
from proofaudit.project.project import MAX_TEXT_BYTES, Project, fact
from proofaudit.project.repositories.joined import others, parties, repositories
from proofaudit.project.repositories.member import OtherRepository
from proofaudit.readers.io.cache import Cache
from proofaudit.readers.io.text import is_inside, read_bytes


@dataclass(frozen=True, slots=True)
class ProvidedFile:
    description: ApiDescription = field(default_factory=ApiDescription)
    sources: tuple[str, ...] = ()
    """The file itself, and those that it refers to or imports."""
    fault: InputError | None = None
    digest: str = ""
    """The sha256 of the file itself."""


class Provider(NamedTuple):
    name: str
    """As the project calls it."""
    declared: Component
    repository: OtherRepository | None

    @property
    def entries(self) -> tuple[str, ...]:
        """Its `provides`, with paths from the project."""
        own = self.declared.provides
        return tuple(map(self.repository.path, own)) if self.repository else own


@fact
def providers(project: Project) -> list[Provider]:
    """The components that have `provides`, in any repository."""
    if not others(project):
        return [Provider(x.name, x, None) for x in project.config.components if x.provides]
    present = repositories(project).present
    found = ((party.name, *party.provider) for party in parties(project).all)
    return [Provider(name, x, present.get(where)) for name, where, x in found if x.provides]


@fact
def provided_files(project: Project) -> dict[str, ProvidedFile]:
    """By path, each file that `provides` names."""
    entries: dict[OtherRepository | None, list[str]] = {}
    for provider in providers(project):
        entries.setdefault(provider.repository, []).extend(provider.entries)
    found = (_files_of(project, other, own) for other, own in entries.items())
    return {path: file for files in found for path, file in files.items()}


def _files_of(
    project: Project, other: OtherRepository | None, entries: list[str]
) -> dict[str, ProvidedFile]:
    """An API file draws only on files of its own repository."""
    holder = other.project if other else project

    def read(path: str) -> bytes:
        own = other.own_path(path) if other else path
        if own is None or not is_inside(holder.root, own):
            raise InputError(path, None, "lies outside the project")
        try:
            return read_bytes(holder.root, own, MAX_TEXT_BYTES)
        except InputError as error:
            raise InputError(path, error.line, error.cause) from None

    def paths() -> Sequence[str]:
        return list(map(other.path, holder.files)) if other else holder.files

    return read_provided(entries, read, paths, project.cache)


def read_provided(
    entries: Iterable[str],
    read: Callable[[str], bytes],
    paths: Callable[[], Sequence[str]],
    cache: Cache,
) -> dict[str, ProvidedFile]:
    """The same for any tree of files, such as a commit."""
    found = {}
    for path in sorted({entry.partition("#")[0] for entry in entries}):
        # Most projects provide nothing, and need none of the readers.
        from proofaudit.readers.apis.api_format import read_api
        from proofaudit.readers.apis.files import ApiFiles

        files = ApiFiles(read, paths)
        try:
            description, fault = read_api(files, path, cache), None
        except InputError as error:
            description, fault = ApiDescription(), error
        sources = tuple(source for source, digest in files.digests.items() if digest)
        found[path] = ProvidedFile(description, sources, fault, files.digest(path))
    return found
