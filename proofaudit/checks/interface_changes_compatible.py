from collections import Counter
from collections.abc import Iterator

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Notice,
    Project,
    ProofError,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.compatibility import Compatibility, Consumer, OperationChange, api_changes
from proofaudit.api.interfaces import components, survey

_HOW_TO_GET_A_BASE = "audit with `--since REV`, or run `proof trace review ID`"
_ACCEPT = "run `proof trace review ID --accept-breaks`"
_FIX = (
    "Keep the old form, or offer the new one as a new major version beside it. "
    f"If a contract's consumer is ready, {_ACCEPT}."
)
_BRING = "Bring what is missing into the project, and review the contracts again."
_PIN = "Run `proof trace review ID` for each contract, or pin the repository to a tag with `ref`."
_PLURAL = {
    "breaks": "break a consumer",
    "may break": "may break a consumer",
    "is accepted for": "are accepted",
    "cannot be ruled out for": "may break a contract that names no operation",
    "has": "have no known consumer",
}
_THERE = " Run it in the repository that holds the contract."


# Implements: SW-REQ-682
@check(stage=Stage.VERIFY, severity=Severity.ERROR)
def interface_changes_compatible(project: Project) -> Report:
    """A change to an API breaks a consumer.

    ## Why it matters

    The producer ships a new payload, and a consumer still reads the old one.

    What each operation accepts and returns is compared with the base of `--since`, and with the
    last review of each contract on it. A request may widen, and a response may narrow. A finding
    names the change, and each contract on the operation with its call sites, owner and witness
    tests. What cannot be decided is a warning. A break that nobody calls, or that was accepted, is
    info. `proof interface changes` lists the compatible changes too.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      name: shop
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components:
        stock: {provides: [stock.proto]}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: web, callee: stock, signature: Stock/Count}
    ```

    ```proto title="stock.proto"
    service Stock { rpc Count(Part) returns (Level); }
    message Part { string name = 1; }
    message Level { int32 left = 1; }
    ```

    ```console
    $ proof trace review INT-REQ-001 --by reviewer --reason "Matches the service."
    $ sed -i.old s/int32/string/ stock.proto
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      name: shop
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components:
        stock: {provides: [stock.proto]}
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: web, callee: stock, signature: Stock/Count}
    ```

    ```proto title="stock.proto"
    service Stock { rpc Count(Part) returns (Level); }
    message Part { string name = 1; }
    message Level { int32 left = 1; }
    ```

    ```console
    $ proof trace review INT-REQ-001 --by reviewer --reason "Matches the service."
    $ sed -i.old "s/left = 1;/left = 1; string shelf = 2;/" stock.proto
    ```

    ## How to fix

    Keep the old form, or offer the new one as a new major version beside it. Once a consumer is
    ready, accept the break with `proof trace review ID --accept-breaks`.

    ## What it does not check

    Whether the code does what its API file says; which fields a consumer really reads; the
    payloads of routes that are known only from code; Avro and other schema languages, of which it
    sees only that the text changed.
    """
    if not components(project).all:
        raise Skip("there are no components; give one `provides` or `paths` in proof.yaml")
    try:
        found = api_changes(project, project.config.audit_base)
    except ProofError as error:
        yield BlindSpot(
            f"the APIs cannot be compared: {error}", fix="Correct that, then audit again."
        )
        found = api_changes(project, None)
    else:
        if not (found.compared or found.unreadable or found.unseen):
            raise Skip(f"no operation has an earlier version; {_HOW_TO_GET_A_BASE}")
    for fault in found.unreadable.values():
        yield BlindSpot(
            f"{fault.path} {fault.cause} (breaking changes may be missing)",
            locations=(Location(fault.path, fault.line or 1),),
            fix="Correct the file, then audit again.",
        )
    for text, place in found.unseen.items():
        fix = _PIN if text in found.unpinned else _BRING
        yield BlindSpot(text, (), (place,), fix, severity=Severity.WARNING, required=False)
    if found.without_base:
        yield BlindSpot(
            f"there is no earlier version to compare for {listing(found.without_base)}",
            requirements=tuple(found.without_base),
            fix=f"To compare them, {_HOW_TO_GET_A_BASE}.",
            key="without a base",
            severity=Severity.INFO,
            required=False,
        )
    for change in found.changes:
        yield from _findings(project, change)
    if any(x.verdict is not Compatibility.COMPATIBLE for x in found.changes):
        lost = (*survey(project).unfollowed, *survey(project).unfollowed_beyond)
        if places := listing(dict.fromkeys(str(project.locate(x.location)) for x in lost)):
            yield Notice(f"there may be more consumers where code cannot be followed: {places}")
    counts = Counter(change.verdict for change in found.changes)
    parts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Compatibility)
    yield Summary(
        f"changes: {parts}; operations compared: {len(found.compared)}", len(found.compared)
    )


def _findings(project: Project, change: OperationChange) -> Iterator[Finding]:
    affected = [x for x in change.consumers if x.verdict is not Compatibility.COMPATIBLE]
    for verdict, verb, severity in (
        (Compatibility.BREAKING, "breaks", None),
        (Compatibility.UNDECIDED, "may break", Severity.WARNING),
    ):
        if hit := [x for x in affected if x.verdict is verdict and not x.accepted]:
            yield _finding(project, change, verb, listing(map(str, hit), 20), hit, severity)
    if accepted := [x for x in affected if x.accepted]:
        whom = listing(map(str, accepted), 20)
        yield _finding(project, change, "is accepted for", whom, accepted, Severity.INFO)
    if change.in_doubt:
        whom = f"{listing(change.in_doubt)}, whose signature names no operation"
        vague = [Consumer(x, "", Compatibility.UNDECIDED) for x in change.in_doubt]
        yield _finding(project, change, "cannot be ruled out for", whom, vague, Severity.WARNING)
    elif not affected and change.verdict is not Compatibility.COMPATIBLE:
        yield _finding(project, change, "has", "no known consumer", [], Severity.INFO)


def _finding(
    project: Project,
    change: OperationChange,
    verb: str,
    whom: str,
    consumers: list[Consumer],
    severity: Severity | None,
) -> Finding:
    contracts = [project.items[x.contract] for x in consumers if x.contract]
    sites = (site for consumer in consumers for site in consumer.sites)
    places = [*filter(None, [change.place]), *sites, *(x.at("interface") for x in contracts)]
    subject = f"{change.component}: {change.operation}: {change.change}"
    fix = _FIX + _THERE * any(contract.repository for contract in contracts)
    if names := dict.fromkeys(x.knows_it_as for x in consumers if x.knows_it_as):
        whom += f", by the name {listing(names)}"
        fix = f"If {listing(names)} means {change.component}, add that to its `aliases`. {fix}"
    return Finding(
        f"{subject}; this {verb} {whom}",
        requirements=tuple(contract.id for contract in contracts),
        locations=tuple(dict.fromkeys(places)) or (Location(project.config.path),),
        fix="" if severity is Severity.INFO else fix,
        key=f"{subject} ({verb})",
        severity=severity,
        details=(f"{change.change.rule}, since {change.since}", *(x.in_full for x in consumers)),
        parts=tuple(x.caller for x in consumers if not x.contract),
        instance_of=SharedFact(
            f"changes to {change.component} {_PLURAL[verb]}", str(change.operation)
        ),
    )
