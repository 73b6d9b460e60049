"""Kubernetes workloads, with the Services that select them and the ConfigMaps that they read."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from proofaudit.readers.deployment.manifests import DeploymentFormat, Manifests, ManifestValue
from proofaudit.readers.deployment.service import DeployedService, EnvironmentVariable, ServicePort
from proofaudit.readers.deployment.variables import interpolate, values_of

_KINDS = (
    "Deployment|DeploymentConfig|StatefulSet|DaemonSet|ReplicaSet|ReplicationController|Rollout"
    "|Job|CronJob|Pod|Service|ConfigMap|List"
)


def _services(manifests: Manifests) -> Iterator[DeployedService]:
    by_kind: defaultdict[str, list[ManifestValue]] = defaultdict(list)
    for document in manifests.documents(rf"""^kind:\s*["']?(?:{_KINDS})\b"""):
        for each in document["items"].items or [document]:
            by_kind[each["kind"].text].append(each)
    maps: defaultdict[str, list[ManifestValue]] = defaultdict(list)
    for each in by_kind.pop("ConfigMap", ()):
        maps[_name(each)].append(each)
    for workload in (each for of_a_kind in by_kind.values() for each in of_a_kind):
        spec = workload["spec"]
        pod = spec["jobTemplate"]["spec"]["template"] or spec["template"] or workload
        containers = pod["spec"]["containers"].items
        if not containers or not (name := _name(workload)):
            continue
        # The others are sidecars, whose environment is their own.
        main = next((x for x in containers if x["name"].text == name), containers[0])
        fronts = [
            x for x in by_kind.get("Service", ()) if x is workload or _selects(x, workload, pod)
        ]
        ports = [x["containerPort"] for x in main["ports"].items]
        ports += [port["port"] for x in fronts for port in x["spec"]["ports"].items]
        yield DeployedService(
            name,
            workload["metadata"]["name"].location,
            hosts=tuple(dict.fromkeys(filter(None, map(_name, fronts)))),
            image=main["image"].text,
            ports=tuple(
                ServicePort(int(x.text), x.location)
                for x in ports
                if re.fullmatch(r"\d{1,5}", x.text)
            ),
            environment=_environment(main, maps),
        )


def _name(resource: ManifestValue) -> str:
    return resource["metadata"]["name"].text


def _selects(service: ManifestValue, workload: ManifestValue, pod: ManifestValue) -> bool:
    selector, labels = service["spec"]["selector"].pairs, pod["metadata"]["labels"]
    if not selector or any(labels[key].text != wanted.text for key, wanted in selector.items()):
        return False
    return len({x["metadata"]["namespace"].text for x in (service, workload)} - {""}) <= 1


def _environment(
    container: ManifestValue, maps: dict[str, list[ManifestValue]]
) -> tuple[EnvironmentVariable, ...]:
    def data(reference: ManifestValue) -> dict[str, ManifestValue]:
        """Overlays repeat a map's name; the one filed nearest to the workload is meant."""
        same = maps.get(reference["name"].text, [])
        here = container.source.path
        same = sorted(same, key=lambda x: -len(posixpath.commonpath([x.source.path, here])))
        return same[0]["data"].pairs if same else {}

    found: dict[str, EnvironmentVariable] = {}
    for source in container["envFrom"].items:
        for key, value in data(source["configMapRef"]).items():
            name = source["prefix"].text + key
            found[name] = EnvironmentVariable(name, value.text, value.location)
    for entry in container["env"].items:
        name, reference = entry["name"].text, entry["valueFrom"]["configMapKeyRef"]
        if mapped := data(reference).get(reference["key"].text):
            found[name] = EnvironmentVariable(name, mapped.text, mapped.location)
        elif entry["value"]:
            # Only `$(NAME)` is a reference here.
            text = re.sub(r"\$\$\((\w+)\)", r"${\1}", entry["value"].text.replace("$", "$$"))
            text = interpolate(text, values_of(found.values()))
            found[name] = EnvironmentVariable(name, text, entry["value"].location)
    return tuple(found.values())


KUBERNETES = DeploymentFormat(_services, rank=4)
