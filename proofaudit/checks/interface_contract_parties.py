from collections import defaultdict

from proofaudit.api import (
    Finding,
    Project,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    did_you_mean,
    fold,
    listing,
    one_line,
)
from proofaudit.api.interfaces import components, live_contracts


# Implements: SW-REQ-663
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def interface_contract_parties(project: Project) -> Report:
    """A contract's caller or callee is none of the declared components.

    ## Why it matters

    A contract with a mistyped party covers no call, and is held against no API file.

    The check applies once proof.yaml has `components`. Names and aliases count, in any case.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components: {web: {external: true}, courier: {external: true}}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: web, callee: curier, signature: POST /parcels}
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components: {web: {external: true}, courier: {external: true}}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: Web, callee: courier, signature: POST /parcels}
    ```

    ## How to fix

    Correct the name, or add it to a component's `aliases`. Declare a party that is somebody
    else's, such as a database or a payment provider, as `NAME: {external: true}`.

    ## What it does not check

    Contracts with no caller or callee (`interface_control_document`).
    """
    known, contracts = components(project), live_contracts(project)
    if not project.config.components or not contracts:
        raise Skip("it needs both `project.components` and a live contract")
    unknown = defaultdict(list)
    for contract in contracts:
        for part in "caller", "callee":
            if (name := one_line(contract.text("interface", part))) and not known.named(name):
                unknown[fold(name)].append((name, contract, part))
    names = [name for component in known.all for name in (component.name, *component.aliases)]
    for key, mentions in unknown.items():
        name, ids = mentions[0][0], tuple(dict.fromkeys(x.id for _, x, _ in mentions))
        yield Finding(
            f"{name}, a party of {listing(ids)}, is no component{did_you_mean(name, names)}",
            requirements=ids,
            locations=tuple(contract.at("interface", part) for _, contract, part in mentions),
            fix=f"Correct the name, or in {project.config.path} add it to a component's `aliases` "
            "or declare it with `external: true`.",
            key=key,
            parts=ids,
            instance_of=SharedFact("parties to contracts are no component", name),
        )
    yield Summary(f"parties that are no component: {len(unknown)}", len(contracts))
