from proofaudit.api import (
    Finding,
    InputError,
    Location,
    Notice,
    Project,
    Remedy,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    one_line,
    share,
)
from proofaudit.api.interfaces import Omission, document_path, live_contracts, omissions

_REGENERATE = "Run `proof interface icd`, or correct the document if it is written by hand."
_WRITE = Remedy("Write the interface control document again.", ("proof", "interface", "icd"))


# Implements: SW-REQ-207
@check(stage=Stage.DOC, severity=Severity.WARNING)
def interface_control_document(project: Project) -> Report:
    """A contract lacks its caller, callee or signature, or the control document lacks them.

    ## Why it matters

    The document is what the other team reads. A contract that is missing there, or is put down to
    the wrong party, binds nobody.

    `checks.interface_control_document.path` names the document. It must mention each live
    contract's id, and both parties by name or alias in the same table row, list item or paragraph,
    or in the section whose heading has the id. Where it has `Caller` and `Callee` labels or
    columns, those decide. With no document configured, only the contracts are examined.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      checks:
        interface_control_document: {path: docs/icd.md}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: billing, callee: user, signature: "GET /users/{id}"}
    ```

    ```markdown title="docs/icd.md"
    - INT-REQ-001: auth asks user for a profile.
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      checks:
        interface_control_document: {path: docs/icd.md}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: billing, callee: user, signature: "GET /users/{id}"}
    ```

    ```markdown title="docs/icd.md"
    - INT-REQ-001: billing asks user for a profile.
    ```

    ## How to fix

    Complete the `interface:` block. `proof interface icd` writes the document.

    ## What it does not check

    The rest of what the document says; whether the signature exists
    (`interface_signature_resolves`); whether every call has a contract (`interface_coverage`).
    """
    contracts = live_contracts(project)
    if not contracts:
        raise Skip("there is no live contract; give a requirement an `interface:` block")
    faulty = set()
    for contract in contracts:
        parts = ("caller", "callee", "signature")
        if missing := [part for part in parts if not contract.text("interface", part).strip()]:
            faulty.add(contract.id)
            yield Finding(
                f"{contract.id} names no {' and no '.join(missing)}",
                requirements=(contract.id,),
                locations=(contract.at("interface"),),
                fix=f"Set {', '.join(f'`interface.{part}`' for part in missing)}.",
                instance_of=SharedFact("contracts lack a caller, a callee or a signature"),
            )
    path = document_path(project)
    if path is None:
        yield Notice("No document was examined: set `checks.interface_control_document.path`.")
        yield Summary(_incomplete(len(faulty), len(contracts)), len(contracts))
        return
    try:
        found = omissions(project, path)
    except InputError as error:
        keys = ("project", "checks", "interface_control_document", "path")
        place = Location(project.config.path, keys=keys)
        yield Finding(
            f"{path} {error.cause}",
            locations=(place,),
            fix=_REGENERATE,
            waivable=False,
            remedy=_WRITE,
        )
        yield Summary("the control document cannot be read", len(contracts))
        return
    yield from (_finding(omission, path) for omission in found)
    faulty.update(omission.contract.id for omission in found)
    text = f"{_incomplete(len(faulty), len(contracts))}, or not right in {path}"
    yield Summary(text, len(contracts))


def _incomplete(faulty: int, total: int) -> str:
    return share(faulty, total, "contract", "is incomplete", "are incomplete")


def _finding(omission: Omission, path: str) -> Finding:
    contract = omission.contract
    if omission.line is None:
        message, places = f"{path} does not mention {contract.id}", []
    else:
        names = (f"the {x} {one_line(contract.text('interface', x))}" for x in omission.roles)
        message = f"{path} does not name {' or '.join(names)} for {contract.id}"
        places = [Location(path, omission.line)]
    return Finding(
        message,
        (contract.id,),
        (*places, contract.at("interface")),
        _REGENERATE,
        instance_of=SharedFact(f"contracts are missing or wrong in {path}"),
        remedy=_WRITE,
    )
