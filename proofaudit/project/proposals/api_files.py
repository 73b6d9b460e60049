"""Which proposed component provides each API file."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator

from proofaudit.project.proposals.proposed import ProposedComponent, bare_name, holder
from proofaudit.project.proposals.repository import BareRepository, is_shipped
from proofaudit.readers.calls.dependencies import is_generated

_DESCRIPTION = re.compile(r"""(?m)(?:^|")(?:openapi|swagger|asyncapi)"?\s*:\s*["']?[23]\.\d""")
_SERVICE = re.compile(r"(?m)^[ \t]*service\s+(\w+)")
_SERVER = (
    r"\bRegister{0}Server\(|\bNew{0}Handler\(|\badd_{0}Servicer_to_server\b"
    r"|\b{0}(?:Coroutine)?ImplBase\b|\b{0}\.{0}Base\b|\b{0}::(?:Callback|Async)?Service\b"
    r"|\b{0}Server::new\b|@Grpc(?:Stream)?Method\(\s*.{0}\b"
    r"|\baddService\(\s*[\w.]*\b{0}(?:\.service|Service)\b"
)
_COMMON_SERVICES = ("Health", "ServerReflection")


def add_api_files(found: dict[str, ProposedComponent], repository: BareRepository) -> None:
    paths = [path for path in repository.paths if is_shipped(path.replace("docs/", "", 1))]
    for path in paths:
        is_data = path.endswith((".yaml", ".yml", ".json"))
        is_api = is_data and _DESCRIPTION.search(repository.text(path))
        if is_api and (provider := _describes(path, found)):
            provider.provides.append(path)
    protos = [path for path in paths if path.endswith(".proto")]
    for provider, entry in _rpc_services(protos, found, repository):
        provider.provides.append(entry)


def _describes(path: str, found: dict[str, ProposedComponent]) -> ProposedComponent | None:
    """The one that holds it, unless its path shows it to be a client's copy of another's."""
    owner = holder(path, found)
    below = path.removeprefix(owner.folders[0]) if owner else path
    words = {bare_name(word) for word in re.split(r"[/.]|[-_]?(?:open|async)api[-_]?", below)}
    named = {
        proposed
        for proposed in found.values()
        for name in (posixpath.basename(proposed.folders[0]), *proposed.names)
        if bare_name(name) in words - {"", "api"}
    }
    if owner and owner.folders[0]:
        is_copy = (named and owner not in named) or "client" in below.lower()
        return None if is_copy else owner
    return named.pop() if len(named) == 1 else owner


def _rpc_services(
    protos: list[str], found: dict[str, ProposedComponent], repository: BareRepository
) -> Iterator[tuple[ProposedComponent, str]]:
    """A service belongs to the one component whose code serves it, wherever its file lies."""
    declared = {path: _SERVICE.findall(repository.text(path)) for path in protos}
    files: defaultdict[str, list[str]] = defaultdict(list)
    for path, services in declared.items():
        for service in set(services).difference(_COMMON_SERVICES):
            files[service].append(path)
    servers: defaultdict[str, set[ProposedComponent]] = defaultdict(set)
    for path in repository.sources[""] if files else ():
        text = repository.text(path)
        if (owner := holder(path, found)) and not is_generated(path, text):
            for service in files:
                if service in text and re.search(_SERVER.format(service), text):
                    servers[service].add(owner)
    for service in sorted(servers):
        if len(servers[service]) == 1:
            [server] = servers[service]
            # The copy that everyone shares is the original; next best is the server's own.
            order = {None: 0, server: 1}
            path = min(files[service], key=lambda x: order.get(holder(x, found), 2))
            yield server, path if declared[path] == [service] else f"{path}#{service}"
