"""Components from build files, where no service accounts for them."""

import posixpath
from collections import defaultdict

from proofaudit.project.proposals.from_services import own_folder
from proofaudit.project.proposals.proposed import ProposedComponent, holder
from proofaudit.project.proposals.repository import BareRepository


def add_builds(
    found: dict[str, ProposedComponent], repository: BareRepository, left_out: set[str]
) -> None:
    services = {folder: proposed for folder, proposed in found.items() if folder}
    for path, kind, unit in repository.builds:
        folder = own_folder(posixpath.dirname(path))
        owner = holder(folder, services) or found.get(folder)
        own = (x for x in repository.sources[folder] if not _is_taken(x, folder, found))
        if (
            not owner
            and folder not in left_out
            and any(x.endswith(kind.sources or "") for x in own)
        ):
            owner = found[folder] = ProposedComponent([folder], path)
        if owner:
            owner.units.append((kind, unit))
    for proposed in services.values():
        _add_copied_code(proposed, found, repository)
    _fold_private_libraries(found)


def _is_taken(path: str, folder: str, found: dict[str, ProposedComponent]) -> bool:
    owner = holder(path, found)
    return owner is not None and len(owner.folders[0]) > len(folder)


def _add_copied_code(
    service: ProposedComponent, found: dict[str, ProposedComponent], repository: BareRepository
) -> None:
    """A folder that an image takes in is a library, even with no build file."""
    for path in (path for _, unit in service.units for path in unit.copies):
        folder = posixpath.dirname(path)
        folder = path if path not in repository.sources.get(folder, ()) else folder
        sources = repository.sources.get(folder)
        if folder and sources and not any(_is_taken(source, "", found) for source in sources):
            found[folder] = ProposedComponent([folder], service.because)


def _fold_private_libraries(found: dict[str, ProposedComponent]) -> None:
    """A library that one service alone uses, directly or not, is part of that service."""
    named = {(kind, u.name): x for x in found.values() for kind, u in x.units if u.name}
    users: defaultdict[ProposedComponent | None, set[str]] = defaultdict(set)
    for folder, user in found.items():
        for kind, unit in user.units:
            needed = [named.get((kind, name)) for name in unit.needs]
            needed += (holder(path, found) for path in unit.needs_paths)
            for library in set(needed) - {user}:
                users[library].add(folder)
    libraries = [x for folder, x in found.items() if folder and not x.names]
    while True:
        owners = ((x, {found[folder] for folder in users[x]}) for x in libraries)
        private = ((x, only.pop()) for x, only in owners if len(only) == 1)
        library, service = next((pair for pair in private if pair[1].names), (None, None))
        if not library or not service:
            return
        libraries.remove(library)
        service.folders += library.folders
        found[library.folders[0]] = service
