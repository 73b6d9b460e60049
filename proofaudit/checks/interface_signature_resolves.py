from proofaudit.api import (
    BlindSpot,
    Finding,
    Notice,
    Project,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    counted,
)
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

    What the callee serves comes from the API files in its `provides` or, where they have no
    routes, from its code. The names of path parameters, a trailing slash, a query and the server's
    base path do not matter; the method does. An RPC may be written `GetCart`,
    `CartService.GetCart`, `shop.CartService/GetCart` or as in the `.proto`. Where a signature lists
    several operations, each must exist.

    If the callee's routes could not all be followed, an operation that is not among them is not
    called missing: a finding of severity `info` says what hid the rest.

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

    Signatures in prose and callees that are not known to serve anything, which `--verbose` lists;
    parameters, bodies and messages, though a change to an API file shows in
    `interface_staleness_clean`; whether every call has a contract (`interface_coverage`).
    """
    faults = {str(f): f for catalog in catalogs(project).values() for f in catalog.faults}
    yield from (unreadable(fault, "signatures cannot be resolved") for fault in faults.values())
    examined = missing = hints = doubted = 0
    for contract in live_contracts(project):
        resolution, catalog = resolve(project, contract), catalog_for(project, contract)
        if resolution.is_blind:
            doubted += 1
            yield BlindSpot(
                f"{contract.id}: its operation was not found, but {resolution.reason}",
                requirements=(contract.id,),
                locations=(contract.at("interface", "signature"),),
                fix="Name the callee's API file in `provides`, or describe how it declares routes "
                "in `project.patterns`.",
                key=contract.id,
                severity=Severity.INFO,
                required=False,
                instance_of=SharedFact("contracts name an operation that was not found"),
            )
            continue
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
                "`proof req retire ID`.",
                key=fault,
                instance_of=SharedFact("signatures name an operation that is not provided"),
            )
    if not examined and not doubted:
        raise Skip("no live contract names an operation of a component with routes or `provides`")
    others = len(live_contracts(project)) - examined
    text = f"{missing} of {counted(examined, 'signature')} with no such operation"
    yield Summary(text + (f"; {others} not examined" if others else ""), examined)
