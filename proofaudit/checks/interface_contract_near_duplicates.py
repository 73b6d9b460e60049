from proofaudit.api import (
    Finding,
    Project,
    Report,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
    counted,
    listing,
    side_by_side,
)
from proofaudit.api.interfaces import (
    call_of,
    choice_between,
    comparable_contracts,
    how_to_choose,
    twins,
)


# Implements: SW-REQ-204, SW-REQ-662
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def interface_contract_near_duplicates(project: Project) -> Report:
    """Two live contracts of one caller mean the same operation.

    ## Why it matters

    They drift apart as exact twins do, and are harder to see.

    Where the callee's operations are known, two contracts are twins if they resolve to the same
    one: by its path with or without the base path, by its `operationId`, by any form of an RPC's
    name, or as one of a list. Elsewhere they are twins if they differ only in spelling, such as
    `{id}` and `:userId`, a return type, a host, or an alias of a party. Another caller, method
    or `interface.version` tells them apart.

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
    supersede DUP --replacement KEEP --merge`. If one lists several
    operations, take the shared one out of its list instead.

    ## What it does not check

    Exact twins, which count once here (`interface_contract_duplicates`); prose that says the
    same in other words; contracts with no callee or signature (`interface_control_document`).
    """
    contracts = comparable_contracts(project)
    if not contracts:
        raise Skip("no live contract has an `interface:` block with a callee and a signature")
    groups = twins(project)
    for group in groups:
        spellings = [f"{member.id} ({call_of(member)})" for member in group.members]
        yield Finding(
            f"{listing(spellings)} describe one call: {group.reason}",
            requirements=tuple(member.id for member in group.members),
            locations=tuple(member.at("interface") for member in group.members),
            fix=how_to_choose(project, group.members),
            key=group.key,
            comparison=side_by_side(project, group.members),
            one_may_stay=True,
            remedy=choice_between(group.members),
        )
    yield Summary(counted(len(groups), "near-duplicate interface contract group"), len(contracts))
