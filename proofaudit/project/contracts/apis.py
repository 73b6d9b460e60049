"""The API files that components provide, read into descriptions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from proofaudit.model.contracts.description import ApiDescription
from proofaudit.model.errors import InputError
from proofaudit.project.project import MAX_TEXT_BYTES, Project, fact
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


@fact
def provided_files(project: Project) -> dict[str, ProvidedFile]:
    """By path, each file that `provides` names."""

    def read(path: str) -> bytes:
        if not is_inside(project.root, path):
            raise InputError(path, None, "lies outside the project")
        return read_bytes(project.root, path, MAX_TEXT_BYTES)

    entries = (entry for component in project.config.components for entry in component.provides)
    return read_provided(entries, read, lambda: project.files, project.cache)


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
