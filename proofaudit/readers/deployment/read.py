"""Reads every format, and joins what they say of one service."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace

from proofaudit.readers.deployment.manifests import DeploymentFormat, Manifests
from proofaudit.readers.deployment.service import DeployedService, Deployment
from proofaudit.readers.deployment.variables import read_dockerfile_env, values_of
from proofaudit.readers.io.seams import members


# Implements: SW-REQ-660
def read_deployment(paths: Iterable[str], read_text: Callable[[str], str]) -> Deployment:
    manifests = Manifests(paths, read_text)
    formats = members(f"{__package__}.formats", DeploymentFormat)
    declared = [
        service
        for each in sorted(formats, key=lambda each: each.rank)
        for service in sorted(each.read(manifests), key=_prominence)
    ]
    services = tuple(_with_image_defaults(x, manifests) for x in _with_builds(declared))
    return Deployment(services, tuple(manifests.faults.values()), tuple(manifests.unread.values()))


def image_name(image: str) -> str:
    """Without its registry, tag and digest."""
    return posixpath.basename(image.partition("@")[0]).partition(":")[0]


def _prominence(service: DeployedService) -> tuple[int, int]:
    """`compose.yaml` describes the system; `compose.debug.yaml` and `cart/compose.yaml` vary it."""
    return service.location.path.count("/"), len(service.location.path)


def _with_builds(services: list[DeployedService]) -> Iterable[DeployedService]:
    """One that is not built where it is declared takes the one build of its name, or its image."""
    builds: defaultdict[tuple[str, str], dict[str, DeployedService]] = defaultdict(dict)
    for service in services:
        if service.folder is not None:
            for key in ("name", service.name), ("image", image_name(service.image)):
                builds[key].setdefault(service.dockerfile or service.folder, service)
    for service in services:
        keys = ("name", service.name), ("image", image_name(service.image))
        same = next((builds[key] for key in keys if key[1] and len(builds[key]) == 1), None)
        if same and service.folder is None:
            [built] = same.values()
            yield replace(service, folder=built.folder, dockerfile=built.dockerfile)
        else:
            yield service


def _with_image_defaults(service: DeployedService, manifests: Manifests) -> DeployedService:
    if not service.dockerfile:
        return service
    given = values_of(service.environment)
    found = read_dockerfile_env(manifests.text(service.dockerfile), service.dockerfile)
    defaults = {variable.name: variable for variable in found if variable.name not in given}
    return replace(service, environment=(*service.environment, *defaults.values()))
