"""Components from the services that a repository deploys."""

import posixpath
import re
from collections import defaultdict

from proofaudit.project.proposals.proposed import ProposedComponent, bare_name
from proofaudit.project.proposals.repository import BareRepository
from proofaudit.readers.builds.formats.docker import read_dockerfile
from proofaudit.readers.deployment.read import image_name, read_deployment
from proofaudit.readers.deployment.service import DeployedService
from proofaudit.readers.imports.source_tree import join

_HOLD_PROGRAMS = ("cmd", "services", "apps")
_HOLD_PACKAGES = ("internal", "internal/app", "internal/services", "pkg", "services")
_FOR_A_TRIAL = re.compile(
    r"(?i)(?:^|[/._-])(?:tests?|e2e|load|perf|examples?|playwright|cypress)[/._-]"
)


def from_services(repository: BareRepository) -> tuple[dict[str, ProposedComponent], set[str]]:
    """By folder; and the folders of those that are only deployed for a test."""
    deployment = read_deployment(repository.paths, repository.read_text)
    repository.faults += deployment.faults
    folders: defaultdict[str, list[str]] = defaultdict(list)
    # Any other folder may share a service's name by chance, as one of client code for `redis` does.
    for folder in sorted(repository.sources, key=lambda folder: folder.count("/")):
        above, name = posixpath.split(folder)
        if folder in repository.built_folders or posixpath.basename(above) in _HOLD_PROGRAMS:
            folders[bare_name(name)].append(folder)
    found: dict[str, ProposedComponent] = {}
    on_trial = set()
    for service in deployment.services:
        home = _home(service, repository, folders)
        if home is None or _FOR_A_TRIAL.search(f"{posixpath.basename(service.dockerfile or '')}."):
            continue
        if _FOR_A_TRIAL.search(service.location.path.removeprefix(home)):
            on_trial.add(home)
            continue
        proposed = found.setdefault(home, ProposedComponent([home], service.location.path))
        proposed.names += (service.name, *service.hosts)
        proposed.provides += service.provides
    on_trial -= found.keys()
    for home, proposed in list(found.items()):
        for folder in _packages_of(home, repository):
            if found.setdefault(folder, proposed) is proposed:
                proposed.folders.append(folder)
    return found, on_trial


def _packages_of(home: str, repository: BareRepository) -> list[str]:
    """In Go's usual layout, `cmd/cart` only starts what lies in `internal/cart`."""
    above, name = posixpath.split(home)
    module, kind = posixpath.split(above)
    places = (posixpath.join(module, x, name) for x in _HOLD_PACKAGES if kind == "cmd")
    return [folder for folder in places if repository.sources.get(folder)]


def _home(
    service: DeployedService, repository: BareRepository, folders: dict[str, list[str]]
) -> str | None:
    """The folder of its own code. Many services may be built from one that lies above it."""
    names = filter(None, (service.name, image_name(service.image)))
    called_so = [folder for name in names for folder in folders.get(bare_name(name), ())]
    if service.folder is None:
        return next(iter(called_so), None)
    places = [service.folder]
    if service.dockerfile and service.dockerfile in repository.paths:
        unit = read_dockerfile(repository.text(service.dockerfile), service.dockerfile)
        if unit is None:
            return None
        beside = posixpath.dirname(service.dockerfile)
        copied = {join(service.folder, path) for path in unit.copies}
        copied &= repository.sources.keys()
        within = [x for x in called_so if f"{x}/".startswith(f"{service.folder}/".lstrip("/"))]
        if beside != service.folder:
            places = [beside, *within, *(copied if len(copied) == 1 else ())]
        elif not service.folder:
            places = [*within, ""]
    return next((own_folder(x) for x in places if repository.sources.get(x)), None)


def own_folder(folder: str) -> str:
    """`cart/src` stands for `cart`, where its tests are too."""
    return folder.removesuffix("/src")
