"""The host names and the environment that each declared component runs with."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from proofaudit.model.config import Component
from proofaudit.project.code.source_files import source_scope
from proofaudit.project.contracts.components import Components, components
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import with_code
from proofaudit.readers.deployment.read import image_name, read_deployment
from proofaudit.readers.deployment.service import DeployedService, EnvironmentVariable

_LOCAL_HOSTS = ("localhost", "127.0.0.1", "0.0.0.0", "host.docker.internal")
_CLUSTER_SUFFIX = re.compile(r"\.[\w${}-]+\.svc(?:\.cluster\.local)?\.?$")


class DeployedComponents:
    """Components are given by their own names."""

    def __init__(self, project: Project) -> None:
        self._components = components(project)
        self.deployment = read_deployment(source_scope(project).paths, project.read_text)
        self._services: defaultdict[str, list[DeployedService]] = defaultdict(list)
        self._at_host: defaultdict[str, set[str | None]] = defaultdict(set)
        self._at_local_port: defaultdict[int | None, set[str | None]] = defaultdict(set)
        for service in self.deployment.services:
            component = _component_of(service, self._components)
            name = component.name if component else None
            if name:
                self._services[name].append(service)
            for host in service.hosts:
                self._at_host[host.lower()].add(name)
            for port in service.ports:
                self._at_local_port[port.published].add(name)
        # A name on the network holds for every repository, and a local port only for its own.
        for other, names in with_code(project):
            for own, known_as in names.items():
                for service in deployed(other.project)._services[own]:
                    self._services[known_as].append(service)
                    for host in service.hosts:
                        self._at_host[host.lower()].add(known_as)

    def hosts(self, component: str) -> list[str]:
        """Its name, its aliases, and every name that a deployment gives it."""
        declared = self._components.named(component)
        given = (host for service in self._services[component] for host in service.hosts)
        return list(dict.fromkeys((component, *(declared.aliases if declared else ()), *given)))

    def environment(self, component: str) -> dict[str, list[EnvironmentVariable]]:
        """By name, each distinct value that its deployments give. The main one comes first."""
        found: defaultdict[str, dict[str, EnvironmentVariable]] = defaultdict(dict)
        for service in self._services[component]:
            for variable in service.environment:
                found[variable.name].setdefault(variable.value, variable)
        return {name: list(values.values()) for name, values in found.items()}

    def at(self, host: str, port: int | None = None) -> str | None:
        """The one component that answers at an address."""
        if host in _LOCAL_HOSTS:
            return _only(self._at_local_port[port]) if port else None
        host = _CLUSTER_SUFFIX.sub("", host.lower())
        named = self._components.named(host)
        return named.name if named else _only(self._at_host[host])

    def is_foreign(self, host: str) -> bool:
        """It is deployed and is no component, as a database or a proxy may be."""
        return not self.at(host) and self._at_host[_CLUSTER_SUFFIX.sub("", host.lower())] == {None}


@fact
def deployed(project: Project) -> DeployedComponents:
    return DeployedComponents(project)


def _only(names: Iterable[str | None]) -> str | None:
    known = set(filter(None, names))
    return known.pop() if len(known) == 1 else None


def _component_of(service: DeployedService, known: Components) -> Component | None:
    named = next(filter(None, map(known.named, (service.name, *service.hosts))), None)
    if named or service.folder is None:
        # With no build to go by, an image or a service is often called after its folder.
        names = (service.name, image_name(service.image))
        alike = [c for c in known.all if any(posixpath.basename(x) in names for x in c.paths)]
        return named or (alike[0] if len(alike) == 1 else None)
    folders = (posixpath.dirname(service.dockerfile or service.folder + "/"), service.folder)
    return next(filter(None, map(known.owner, folders)), None)
