from proofaudit.api import (
    Finding,
    Project,
    Report,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
    listing,
    side_by_side,
)
from proofaudit.api.interfaces import call_of, comparable_contracts, near_duplicates, near_key


# Implements: SW-REQ-204
@check(stage=Stage.SPEC, severity=Severity.INFO)
def interface_contract_near_duplicates(project: Project) -> Report:
    """Two live contracts are the same in all but spelling.

    ## Why it matters

    They drift apart as exact twins do, and are harder to see.

    These do not tell contracts apart: `{id}`, `{userId}` and `:id`; a trailing slash; spaces
    around punctuation; the names of parameters; a component's alias. Another caller, method,
    version or type does, in the signature or in `interface.version` and `interface.type`.

    ## Failing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /users/{id}"}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-002.req.yaml"
    id: INT-REQ-002
    status: draft
    interface: {caller: auth, callee: user, signature: "GET /users/:userId/"}
    ```

    ## Passing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /users/{id}"}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-002.req.yaml"
    id: INT-REQ-002
    status: draft
    interface: {caller: auth, callee: user, signature: "GET /v2/users/{id}"}
    ```

    ## How to fix

    `--verbose` sets them side by side. If they are one call, keep one and run `proof req
    supersede DUP --replacement KEEP --relink --reason "…" --by "…"`.

    ## What it does not check

    Exact twins, which count once here (`interface_contract_duplicates`); contracts that say the
    same in other words; contracts with no callee or signature (`interface_control_document`).
    """
    contracts = comparable_contracts(project)
    if not contracts:
        raise Skip("no live contract has an `interface:` block with a callee and a signature")
    groups = near_duplicates(project)
    for group in groups:
        spellings = [f"{member.id} ({call_of(member)})" for member in group]
        yield Finding(
            f"the same in all but spelling: {listing(spellings)}",
            requirements=tuple(member.id for member in group),
            locations=tuple(member.at("interface") for member in group),
            fix="If they are one call, keep one and for each other run "
            '`proof req supersede DUP --replacement KEEP --relink --reason "…" --by "…"`.',
            key=near_key(project, group[0]),
            comparison=side_by_side(project, group),
            one_may_stay=True,
        )
    yield Summary(f"{len(groups)} near-duplicate interface contract group(s)", len(contracts))
