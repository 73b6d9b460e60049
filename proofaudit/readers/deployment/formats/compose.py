"""Compose files, with their `.env`, `env_file` and `extends`."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from proofaudit.model.errors import InputError
from proofaudit.readers.deployment.manifests import DeploymentFormat, Manifests, ManifestValue
from proofaudit.readers.deployment.service import DeployedService, EnvironmentVariable, ServicePort
from proofaudit.readers.deployment.variables import interpolate, read_env_file, values_of
from proofaudit.readers.imports.source_tree import join

_SIGN = r"""^["']?services["']?\s*:"""
_PORT = re.compile(r"(?:(?:.*:)?(\d{1,5})?:)?(\d{1,5})(?:/\w+)?")
_MAX_EXTENDS = 16


def _services(manifests: Manifests) -> Iterator[DeployedService]:
    for path in manifests.yaml_paths:
        is_named_so = "compose" in posixpath.basename(path)
        if is_named_so or re.search(r"(?m)^ +(?:image|build):", manifests.text(path)):
            for document in manifests.documents(_SIGN, [path]):
                compose = _ComposeFile(manifests, document)
                for name, entry in document["services"].pairs.items():
                    if is_named_so or entry["image"].text or entry["build"]:
                        yield compose.service(name, entry)


class _ComposeFile:
    def __init__(self, manifests: Manifests, document: ManifestValue) -> None:
        self.manifests = manifests
        path = document.beside(".env")
        self.dotenv = {x.name: x for x in read_env_file(manifests.text(path), path, {})}
        self.values = values_of(self.dotenv.values())

    def text(self, entry: ManifestValue) -> str:
        return interpolate(entry.text, self.values)

    def service(self, name: str, entry: ManifestValue) -> DeployedService:
        layers = self.layers(entry)
        hosts = [name, *map(self.text, (host for x in layers for host in _hosts(x)))]
        files = (variable for x in layers for variable in self.env_files(x))
        inline = (variable for x in layers for variable in self.environment(x))
        service = DeployedService(
            name,
            entry.location,
            hosts=tuple(dict.fromkeys(host for host in hosts if host and "$" not in host)),
            image=next((self.text(x["image"]) for x in reversed(layers) if x["image"]), ""),
            ports=tuple(port for x in layers for port in self.ports(x)),
            environment=tuple({x.name: x for x in (*files, *inline)}.values()),
        )
        return self.built(service, [x["build"] for x in reversed(layers) if x["build"]])

    def layers(self, entry: ManifestValue) -> list[ManifestValue]:
        """The services that it extends, the furthest first, and then itself."""
        layers = [entry]
        while extends := layers[0]["extends"]:
            path = extends.source.path
            path = extends.beside(self.text(extends["file"])) if extends["file"] else path
            name = self.text(extends["service"]) or self.text(extends)
            found = [x["services"].pairs.get(name) for x in self.manifests.documents(_SIGN, [path])]
            if not found or found[0] is None or len(layers) > _MAX_EXTENDS:
                why = "in a circle" if len(layers) > _MAX_EXTENDS else f"which {path} does not have"
                at = extends.location
                fault = InputError(at.path, at.line, f"extends the service {name}, {why}")
                self.manifests.faults.setdefault(at.path, fault)
                break
            layers.insert(0, found[0])
        return layers

    def built(self, service: DeployedService, builds: list[ManifestValue]) -> DeployedService:
        if not builds:
            return service
        contexts = (x if x.text else x["context"] for x in builds)
        context = next(filter(None, contexts), builds[0]["context"])
        folder = context.beside(self.text(context))
        if re.match(r"\.\.(?:/|$)|/", folder) or re.search(r"[:$]", folder):
            return service  # Built from somewhere outside the project.
        name = next((self.text(x["dockerfile"]) for x in builds if x["dockerfile"]), "Dockerfile")
        return replace(service, folder=folder, dockerfile=join(folder, name))

    def env_files(self, entry: ManifestValue) -> Iterator[EnvironmentVariable]:
        for item in entry["env_file"].items:
            path = item.beside(self.text(item["path"] or item))
            yield from read_env_file(self.manifests.text(path), path, self.values)

    def environment(self, entry: ManifestValue) -> Iterator[EnvironmentVariable]:
        given = entry["environment"]
        rows = [(name, x.value is not None, x.text, x) for name, x in given.pairs.items()]
        for item in given.items:
            name, equals, value = item.text.partition("=")
            rows.append((name, bool(equals), value, item))
        for name, has_value, value, item in rows:
            if has_value:
                yield EnvironmentVariable(name, interpolate(value, self.values), item.location)
            elif name in self.dotenv:
                yield self.dotenv[name]

    def ports(self, entry: ManifestValue) -> Iterator[ServicePort]:
        for item in (*entry["ports"].items, *entry["expose"].items):
            text = self.text(item) or f"{self.text(item['published'])}:{self.text(item['target'])}"
            if found := _PORT.fullmatch(text):
                yield ServicePort(int(found[2]), item.location, int(found[1]) if found[1] else None)


def _hosts(entry: ManifestValue) -> Iterator[ManifestValue]:
    yield from (entry["container_name"], entry["hostname"])
    for network in entry["networks"].pairs.values():
        yield from network["aliases"].items


COMPOSE = DeploymentFormat(_services, rank=2)
