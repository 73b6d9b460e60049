from collections import defaultdict

from proofaudit.api import (
    BlindSpot,
    Finding,
    Project,
    Remedy,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.interfaces import call_of, parties, uncalled_contracts, visible_contracts


# Implements: SW-REQ-664
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def interface_contract_used(project: Project) -> Report:
    """A live contract describes a call that its caller's code does not make.

    ## Why it matters

    The callee keeps a promise that nobody needs, and the map shows a dependency that is gone.

    A contract takes part if its caller has `paths`, and it either resolves to an operation of the
    callee or has `type: function_call`. It is reported only if all the caller's code was read and
    followed; otherwise the check says, as `info`, that it cannot tell. A contract in `draft` or
    `review` may be ahead of the code, and is `info` too.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components: {auth: {paths: [auth]}, user: {paths: [user]}}
    ```

    ```python title="auth/login.py"
    def login(name): ...
    ```

    ```python title="user/store.py"
    def find(name): ...
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, type: function_call, signature: find(name)}
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components: {auth: {paths: [auth]}, user: {paths: [user]}}
    ```

    ```python title="auth/login.py"
    from user.store import find
    ```

    ```python title="user/store.py"
    def find(name): ...
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, type: function_call, signature: find(name)}
    ```

    ## How to fix

    If the call is gone, run `proof req retire ID`. If it is made in a way
    that the code does not show, list the callee in `traces.components` of one of the caller's
    requirements.

    ## What it does not check

    Which function of an imported component is called; contracts for files, databases and other
    things that are no operation; whether the operation exists (`interface_signature_resolves`).
    """
    contracts = visible_contracts(project)
    if not contracts:
        raise Skip("no live contract is for a call that would show in a component's code")
    unused, in_doubt = 0, defaultdict(list)
    for contract, is_certain in uncalled_contracts(project):
        if not is_certain:
            in_doubt[parties(project, contract)[0]].append(contract)
            continue
        unused += 1
        yield Finding(
            f"{contract.id} ({call_of(contract)}) is used by no call",
            requirements=(contract.id,),
            locations=(contract.at("interface"),),
            fix=f"If the call is gone, run `proof req retire {contract.id}`.",
            key=contract.id,
            severity=Severity.INFO if contract.status in ("draft", "review") else None,
            instance_of=SharedFact("contracts are used by no call"),
            remedy=None
            if contract.is_foreign
            else Remedy(
                f"If its call is gone, retire {contract.id}.",
                ("proof", "req", "retire", contract.id),
            ),
        )
    for caller, unsure in in_doubt.items():
        yield BlindSpot(
            f"no call was found for {listing(x.id for x in unsure)}, "
            f"but not all the code of {caller} could be followed",
            requirements=tuple(contract.id for contract in unsure),
            locations=tuple(contract.at("interface") for contract in unsure),
            fix="`proof interface discover` lists what could not be followed.",
            key=caller,
            severity=Severity.INFO,
            required=False,
            instance_of=SharedFact("callers have contracts for which no call was found", caller),
        )
    yield Summary(f"contracts that no call uses: {unused} of {len(contracts)}", len(contracts))
