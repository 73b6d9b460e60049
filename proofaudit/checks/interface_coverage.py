from proofaudit.api import (
    BlindSpot,
    Finding,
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
    counted,
)
from proofaudit.api.interfaces import (
    HOW_TO_FIND_BOUNDARIES,
    Use,
    components,
    survey,
    unreadable,
    uses,
)

_SITES_SHOWN = 3
_HOW_TO_FOLLOW = (
    "Correct a broken file. Describe a wrapper in `project.patterns`. Otherwise declare the call "
    "in `traces.components`, and waive this."
)


# Implements: SW-REQ-202
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def interface_coverage(project: Project) -> Report:
    """One component uses another, and no live contract covers it.

    ## Why it matters

    A dependency that nobody wrote down is the one that a change breaks.

    Boundaries come from the code in the `paths` of `project.components`: its HTTP requests, its
    gRPC calls, the events that it publishes, and its imports. `traces.components` adds others.
    Tests and generated code make none. Each route, RPC and event needs a contract that names it;
    any other boundary needs one contract with that caller and callee.

    A place that cannot be followed, such as a URL that is known only at run time, is a finding
    too, since a call may hide behind it.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components:
        auth: {paths: [auth]}
        user: {paths: [user]}
    ```

    ```python title="auth/login.py"
    from user.store import find
    ```

    ```python title="user/store.py"
    def find(name): ...
    ```

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: retired
    interface: {caller: auth, callee: user, signature: find(name)}
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/interface, prefix: INT-REQ, type: interface}]
      components:
        auth: {paths: [auth]}
        user: {paths: [user]}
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
    interface: {caller: auth, callee: user, signature: find(name)}
    ```

    ## How to fix

    `proof interface discover --write` drafts the missing contracts. If one exists under another
    name for a party, add that name to the component's `aliases`. If the dependency should not be
    there, remove it.

    For a place that cannot be followed, describe your own wrapper in `project.patterns`, or
    declare the call in `traces.components` and waive the finding.

    ## What it does not check

    Shared databases and libraries that no pattern describes, which count only through
    `traces.components`; whether a contract's operation exists (`interface_signature_resolves`);
    whether a call has two contracts (`interface_contract_duplicates`).
    """
    found = survey(project)
    absent = set(map(str, components(project).faults))
    for fault in found.faults:
        unseen = unreadable(fault, "boundaries may be missing")
        if str(fault) in absent:
            fix = "Correct the path in `components`, or remove it."
            unseen = BlindSpot(unseen.message, locations=unseen.locations, fix=fix)
        yield unseen
    yield from map(Notice, found.left_out)
    if found.is_blind and not found.unfollowed:
        raise Skip(HOW_TO_FIND_BOUNDARIES)
    uncovered = [use for use in uses(project) if not use.contracts]
    yield from map(_finding, uncovered)
    places: dict[str, list[Location]] = {}
    for spot in found.unfollowed:
        places.setdefault(f"{spot.location.path}: {spot}", []).append(spot.location)
    for message, locations in places.items():
        yield BlindSpot(
            message,
            locations=tuple(locations),
            fix=_HOW_TO_FOLLOW,
            required=False,
            instance_of=SharedFact("places could not be followed"),
        )
    total = len(uses(project))
    text = f"{len(uncovered)} of {counted(total, 'call')} between components with no contract"
    if found.unfollowed:
        text += f"; {counted(len(found.unfollowed), 'place')} not followed"
    yield Summary(f"{text} ({counted(found.files_read, 'file')} read)", total)


def _finding(use: Use) -> Finding:
    first = use.sites[0]
    return Finding(
        f"{use} has no live contract" + ("" if use.operation else f" ({first})"),
        locations=tuple(dict.fromkeys(site.location for site in use.sites[:_SITES_SHOWN])),
        fix="Run `proof interface discover --write` to draft one.",
        key=str(use),
        details=tuple(f"{site.location.path}: {site}" for site in use.sites),
        instance_of=SharedFact("calls have no live contract", str(use)),
        remedy=Remedy(
            "Draft a contract for each call that has none.",
            ("proof", "interface", "discover", "--write"),
        ),
    )
