"""Where one component calls a gRPC service that another provides."""

from collections import defaultdict

from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.contracts.operation import Operation
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.contracts.catalog import catalogs
from proofaudit.project.contracts.code.sources import production_code
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.project import Project
from proofaudit.readers.calls.grpc.clients import Clients, RpcCall, rpc_calls
from proofaudit.readers.calls.grpc.scan import read_clients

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
    owners = production_code(project).owners
    found.read.update(owners)
    files: defaultdict[str, dict[str, Clients]] = defaultdict(dict)
    for path, clients in read_sources(project, read_clients, owners, "Reading gRPC clients"):
        if isinstance(clients, InputError):
            found.faults.append(clients)
        else:
            files[owners[path].name][path] = clients
    for caller, own in files.items():
        calls = rpc_calls(own, methods)
        found.unfollowed += (
            Unfollowed(caller, Location(*place), "a gRPC client cannot be followed further")
            for place in calls.lost
        )
        for call in calls.found:
            _add(found, caller, call, providers.get(call.service, {}))
    return found


def _add(found: Sweep, caller: str, call: RpcCall, providers: _Offers) -> None:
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
        found.faults.append(InputError(call.path, call.line, cause))
    elif offers:
        ((callee, matching),) = offers.items()
        # The code seldom says which of two versions of a service it calls.
        service = matching[0].target if len({x.target for x in matching}) == 1 else call.service
        operation = call.method and f"{service}/{call.method}"
        site = Site(Location(call.path, call.line), "rpc", service, operation)
        found.crossings.append(Crossing(caller, callee, site))


GRPC = BoundaryFinder("rpc", _sweep)
