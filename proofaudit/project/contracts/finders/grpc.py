"""Where one component calls a gRPC service that another provides."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.contracts.operation import Operation, method_key
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.contracts.catalog import catalogs
from proofaudit.project.contracts.code.sources import production_code
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.project import MAX_TEXT_BYTES, Project
from proofaudit.project.repositories.joined import with_code
from proofaudit.readers.calls.grpc.clients import Clients, RpcCall, carriers, rpc_calls
from proofaudit.readers.calls.grpc.scan import read_clients
from proofaudit.readers.io.text import read_bytes

# Beside the name of a service, one of these shows that a file may make a client of it.
_SIGNS = (
    b"grpc",
    b"stub",
    b"createclient",
    b"promiseclient",
    b"callbackclient",
    b"asyncclient",
    b"getservice",
    b"invoke",
)
_LOST = "a gRPC client cannot be followed further"
_Offers = dict[str, list[Operation]]
"""The RPCs of one service, by the component that provides them."""


def _sweep(project: Project) -> Sweep:
    found = Sweep()
    providers: defaultdict[str, _Offers] = defaultdict(dict)
    for name, catalog in catalogs(project).items():
        found.faults += catalog.faults if any(".proto" in x for x in catalog.files) else ()
        for service, operations in catalog.services.items():
            providers[service][name] = operations
    if not providers:
        return found
    methods = {
        service: [x.method for operations in offers.values() for x in operations]
        for service, offers in providers.items()
    }
    found.read.update(production_code(project).owners)
    for caller, holder, own, seen in _callers(project):
        faults: list[InputError] = []
        calls = rpc_calls(_clients(holder, own, methods, faults), methods)
        found.faults += (InputError(seen(x.path), x.line, x.cause) for x in faults)
        found.unfollowed += (
            Unfollowed(caller, Location(seen(path), line), _LOST) for path, line in calls.lost
        )
        for call in calls.found:
            place = Location(seen(call.path), call.line)
            _add(found, caller, call, place, providers.get(call.service, {}))
    return found


def _callers(project: Project) -> Iterator[tuple[str, Project, list[str], Callable[[str], str]]]:
    """Each component, the project that holds it, its files there, and their paths from here."""
    yield from ((name, project, own, str) for name, own in _files_by_component(project).items())
    for other, names in with_code(project):
        for name, own in _files_by_component(other.project).items():
            if name in names:
                yield names[name], other.project, own, other.path


def _files_by_component(project: Project) -> dict[str, list[str]]:
    paths: defaultdict[str, list[str]] = defaultdict(list)
    for path, owner in production_code(project).owners.items():
        paths[owner.name].append(path)
    return paths


def _clients(
    project: Project, paths: list[str], methods: dict[str, list[str]], faults: list[InputError]
) -> dict[str, Clients]:
    """Parses the files that name a client or an RPC, then those that name what holds a client."""
    unread = {}
    for path in paths:
        try:
            content = read_bytes(project.root, path, MAX_TEXT_BYTES)
            unread[path] = content.lower().translate(None, b"_\0")
        except InputError as fault:
            faults.append(fault)
    wanted: set[str] = set()
    makers: set[str] = set()
    for service, names in methods.items():
        plain = _plain(service)
        signs = (plain + b"client", plain + b"stub", *_SIGNS)
        naming = [
            p for p, text in unread.items() if plain in text and any(x in text for x in signs)
        ]
        wanted.update(names if naming else ())
        makers.update(naming)
    files: dict[str, Clients] = {}
    while True:
        words = [_plain(name) for name in wanted if name]
        batch = [p for p, text in unread.items() if p in makers or any(x in text for x in words)]
        if not batch:
            return files
        for path, clients in read_sources(project, read_clients, batch, "Reading gRPC clients"):
            del unread[path]
            if isinstance(clients, InputError):
                faults.append(clients)
            else:
                files[path] = clients
        wanted = carriers(files, methods)


def _plain(name: str) -> bytes:
    return method_key(name).encode()


def _add(found: Sweep, caller: str, call: RpcCall, place: Location, providers: _Offers) -> None:
    offers = {
        name: matching
        for name, operations in providers.items()
        if (matching := [x for x in operations if call.method in (None, x.method)])
    }
    if len(offers) > 1:
        cause = (
            f"calls {call.service}, which {listing(offers)} all provide; "
            "give each its own service with `FILE#Service`"
        )
        found.faults.append(InputError(place.path, place.line, cause))
    elif offers:
        ((callee, matching),) = offers.items()
        # The code seldom says which of two versions of a service it calls.
        service = matching[0].target if len({x.target for x in matching}) == 1 else call.service
        operation = call.method and f"{service}/{call.method}"
        site = Site(place, "rpc", service, operation)
        found.crossings.append(Crossing(caller, callee, site))


GRPC = BoundaryFinder("rpc", _sweep)
