from proofaudit.api import Finding, Notice, Project, Report, Severity, Skip, Stage, Summary, check
from proofaudit.api.interfaces import (
    Verdict,
    catalog_for,
    catalogs,
    live_contracts,
    parties,
    resolve,
    unreadable,
)

# Each hint looks at every operation that the callee provides.
_MOST_HINTS = 200


# Implements: SW-REQ-203
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def interface_signature_resolves(project: Project) -> Report:
    """A contract names an HTTP operation or an RPC that its callee does not provide.

    ## Why it matters

    The API moved on, and the contract describes a call that nobody can make.

    The callee's `provides` lists OpenAPI and `.proto` files. The names of path parameters, a
    trailing slash, a query and the server's base path do not matter; the method does. An RPC may
    be written `GetCart`, `CartService.GetCart`, `shop.CartService/GetCart` or as in the `.proto`.
    Where a signature lists several operations, each must exist.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components:
        user: {provides: [openapi.yaml]}
    ```

    ```yaml title="openapi.yaml"
    openapi: 3.0.3
    paths:
      /users/{userId}: {get: {}}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /user/{id}"}
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components:
        user: {provides: [openapi.yaml]}
    ```

    ```yaml title="openapi.yaml"
    openapi: 3.0.3
    paths:
      /users/{userId}: {get: {}}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /users/{id}"}
    ```

    ## How to fix

    Correct `interface.signature`; the finding names the nearest operation. If the operation is
    gone, run `proof req retire`.

    ## What it does not check

    Signatures in prose and callees with no `provides`, which `--verbose` lists; parameters,
    bodies and messages, though a change to the providing file shows in
    `interface_staleness_clean`; whether every call has a contract (`interface_coverage`).
    """
    if not catalogs(project):
        raise Skip(f"no component has `provides`; list API files there in {project.config.path}")
    faults = {str(f): f for catalog in catalogs(project).values() for f in catalog.faults}
    yield from (unreadable(fault, "signatures cannot be resolved") for fault in faults.values())
    examined = missing = hints = 0
    for contract in live_contracts(project):
        resolution, catalog = resolve(project, contract), catalog_for(project, contract)
        if resolution.verdict is Verdict.UNEXAMINED:
            yield Notice(f"not examined: {contract.id}, as {resolution.reason}", verbose_only=True)
            continue
        examined += 1
        missing += bool(resolution.missing)
        for named in resolution.missing:
            hints += 1
            fault = f"{contract.id}: {parties(project, contract)[1]} does not provide {named}"
            nearest = catalog.nearest(named) if catalog and hints <= _MOST_HINTS else None
            hint = nearest and f"; the nearest is {nearest} ({nearest.path}:{nearest.line})"
            yield Finding(
                fault + (hint or ""),
                requirements=(contract.id,),
                locations=(contract.at("interface", "signature"),),
                fix="Correct `interface.signature`, or if the operation is gone run "
                '`proof req retire ID --reason "…" --by "…"`.',
                key=fault,
            )
    if not examined:
        raise Skip("no live contract names an operation of a component that has `provides`")
    others = len(live_contracts(project)) - examined
    text = f"{missing} of {examined} signature(s) name no provided operation"
    yield Summary(text + (f"; {others} not examined" if others else ""), examined)
