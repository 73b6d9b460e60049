"""Skaffold, which says from which folder each image of the Kubernetes manifests is built."""

import posixpath
from collections.abc import Iterator

from proofaudit.readers.deployment.manifests import DeploymentFormat, Manifests
from proofaudit.readers.deployment.service import DeployedService
from proofaudit.readers.imports.source_tree import join


def _services(manifests: Manifests) -> Iterator[DeployedService]:
    for document in manifests.documents(r"""^apiVersion:\s*["']?skaffold/"""):
        for artifact in document["build"]["artifacts"].items:
            image, folder = artifact["image"].text, artifact.beside(artifact["context"].text)
            yield DeployedService(
                posixpath.basename(image),
                artifact.location,
                image=image,
                folder=join(folder, artifact["jib"]["project"].text.strip(":").replace(":", "/")),
                dockerfile=join(folder, artifact["docker"]["dockerfile"].text or "Dockerfile"),
            )


SKAFFOLD = DeploymentFormat(_services, rank=5)
