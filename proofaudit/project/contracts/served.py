"""The operations that each component serves."""

from proofaudit.model.contracts.operation import Operation
from proofaudit.project.contracts.catalog import Catalog, catalogs
from proofaudit.project.contracts.code.sources import has_production_code, unread_code
from proofaudit.project.project import Project, fact


@fact
def served(project: Project) -> dict[str, Catalog]:
    """By name, for each component that is known to serve anything.

    Routes and events come from its code, unless its API files have some of that kind.
    """
    found = dict(catalogs(project))
    for name, in_code in served_in_code(project).items():
        declared = found.get(name) or Catalog([], [], [])
        kinds = {x.kind for x in declared.operations if not x.rpc}
        if more := [x for x in in_code.operations if x.kind not in kinds]:
            found[name] = Catalog(
                list(declared.files),
                [*declared.operations, *more],
                list(declared.faults),
                () if "http" in kinds else in_code.unseen,
            )
    return found


# Implements: SW-REQ-640
@fact
def served_in_code(project: Project) -> dict[str, Catalog]:
    if not has_production_code(project):
        return {}
    # The engine is slow to import, and a project with no components has no use for it.
    from proofaudit.project.contracts.code.channels import channels
    from proofaudit.project.contracts.code.traffic import traffic
    from proofaudit.readers.calls.flow.holes import is_known

    found = {}
    for name, own in traffic(project).of.items():
        routes = (
            Operation("http", x.method, x.path, x.location.path, x.location.line, in_code=True)
            for x in own.routes
        )
        events = (
            Operation(
                "event", "", x.name or x.exchange, x.location.path, x.location.line, in_code=True
            )
            for x in channels(project).consumed[name]
            if is_known(x.name or x.exchange)
        )
        unseen = (
            *(f"{cause} ({place})" for place, cause in (*own.hidden_routes, *own.damaged)),
            *(f"{fault.path} {fault.cause}" for fault in traffic(project).faults[name]),
            *(
                f"{x.cause} ({x.location})"
                for x in unread_code(project)
                if x.component == name and x.hides_served
            ),
        )
        found[name] = Catalog([], list(dict.fromkeys((*routes, *events))), [], unseen)
    return found
