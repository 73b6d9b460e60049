"""A .NET Aspire app host, which gives each project the name that others reach it by."""

import posixpath
import re
from collections.abc import Iterator

from proofaudit.model.location import Location
from proofaudit.readers.deployment.manifests import DeploymentFormat, Manifests
from proofaudit.readers.deployment.service import DeployedService
from proofaudit.readers.yaml.events import line_at

_ADDED = re.compile(r'(?m)^(?:(?!//).)*?\.AddProject<(?:Projects\.)?(\w+)>\(\s*"([^"]+)"')


def _services(manifests: Manifests) -> Iterator[DeployedService]:
    projects = [path for path in manifests.paths if path.endswith((".csproj", ".fsproj"))]
    folders = {
        re.sub(r"\W", "_", posixpath.splitext(name)[0]): folder
        for folder, name in map(posixpath.split, projects)
    }
    sdk = re.compile(r"Aspire\.AppHost\.Sdk|IsAspireHost|Aspire\.Hosting\.AppHost")
    app_hosts = {posixpath.dirname(path) for path in projects if sdk.search(manifests.text(path))}
    for path in manifests.paths if app_hosts else ():
        if path.endswith(".cs") and posixpath.dirname(path) in app_hosts:
            text = manifests.text(path)
            for added in _ADDED.finditer(text):
                at = Location(path, line_at(text, added.start()))
                yield DeployedService(added[2], at, (added[2],), folder=folders.get(added[1]))


ASPIRE = DeploymentFormat(_services, rank=1)
