"""Backstage's catalog: components, and the files of the APIs that they provide."""

import re
from collections.abc import Iterator

from proofaudit.readers.deployment.manifests import DeploymentFormat, Manifests, ManifestValue
from proofaudit.readers.deployment.service import DeployedService


def _services(manifests: Manifests) -> Iterator[DeployedService]:
    entities = list(manifests.documents(r"""^apiVersion:\s*["']?backstage\.io/"""))
    api_files = {
        api["metadata"]["name"].text: api.beside(reference.text)
        for api in entities
        for reference in api["spec"]["definition"].pairs.values()
    }
    for entity in entities:
        if entity["kind"].text == "Component" and (name := entity["metadata"]["name"]).text:
            # A reference is `[kind:][namespace/]name`.
            apis = (re.split("[:/]", x.text)[-1] for x in entity["spec"]["providesApis"].items)
            paths = (api_files.get(api, "") for api in apis)
            yield DeployedService(
                name.text,
                name.location,
                folder=_folder(entity),
                provides=tuple(path for path in paths if path in manifests.paths),
            )


def _folder(entity: ManifestValue) -> str:
    source = entity["metadata"]["annotations"]["backstage.io/source-location"].text
    if in_repository := re.fullmatch(r"url:.*?/(?:tree|blob|src)/[^/]+/(.+?)/?", source):
        return in_repository[1]
    return entity.beside(re.sub(r"^url:.*|^(?:dir|file):", "", source))


BACKSTAGE = DeploymentFormat(_services, rank=0)
