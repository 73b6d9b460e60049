"""`spring.application.name`, by which Feign and load-balanced clients find a service."""

import re
from collections.abc import Iterator

from proofaudit.model.location import Location
from proofaudit.readers.deployment.manifests import DeploymentFormat, Manifests
from proofaudit.readers.deployment.service import DeployedService
from proofaudit.readers.deployment.variables import read_env_file

_SETTINGS = re.compile(
    r"(?:(.*)/)?src/main/resources/(?:application|bootstrap)\.(ya?ml|properties)"
)
_KEY = "spring.application.name"


def _services(manifests: Manifests) -> Iterator[DeployedService]:
    for found in filter(None, map(_SETTINGS.fullmatch, manifests.paths)):
        for name, location in _names(manifests, found[0]):
            if re.fullmatch(r"[\w.-]+", name):
                yield DeployedService(name, location, (name,), folder=found[1] or "")


def _names(manifests: Manifests, path: str) -> Iterator[tuple[str, Location]]:
    if path.endswith(".properties"):
        settings = read_env_file(manifests.text(path), path, {})
        yield from ((x.value, x.location) for x in settings if x.name == _KEY)
    # Maven fills in `@name@`, and until then the file is not YAML.
    elif not re.search(r":\s+@", manifests.text(path)):
        for document in manifests.documents(r"^spring\b", [path]):
            spring = document["spring"]
            name = spring["application"]["name"] or spring["application.name"] or document[_KEY]
            yield name.text, name.location


SPRING = DeploymentFormat(_services, rank=3)
