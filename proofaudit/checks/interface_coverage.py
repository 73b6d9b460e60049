from proofaudit.api import Finding, Notice, Project, Report, Severity, Skip, Stage, Summary, check
from proofaudit.api.interfaces import HOW_TO_FIND_BOUNDARIES, Use, survey, unreadable, uses

_SITES_SHOWN = 3


# Implements: SW-REQ-202
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def interface_coverage(project: Project) -> Report:
    """One component uses another, and no live contract covers it.

    ## Why it matters

    A dependency that nobody wrote down is the one that a change breaks.

    Boundaries come from imports between the `paths` of `project.components` (Python, Go,
    JavaScript and TypeScript), from gRPC calls to a service that another component `provides`,
    and from `traces.components`. Tests and generated code make none. Each RPC needs a contract
    that names it; any other boundary needs one contract with that caller and callee.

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

    ## What it does not check

    HTTP requests, queues and shared databases, which count only through `traces.components`;
    imports in other languages, which it names as not examined; whether a contract's operation
    exists (`interface_signature_resolves`); whether a call has two contracts
    (`interface_contract_duplicates`).
    """
    found = survey(project)
    yield from (unreadable(fault, "boundaries may be missing") for fault in found.faults)
    yield from map(Notice, found.unexamined)
    if found.is_blind:
        raise Skip(HOW_TO_FIND_BOUNDARIES)
    uncovered = [use for use in uses(project) if not use.contracts]
    yield from map(_finding, uncovered)
    total = len(uses(project))
    text = f"{len(uncovered)} of {total} call(s) between components have no contract"
    yield Summary(f"{text} ({found.files_read} file(s) read)", total)


def _finding(use: Use) -> Finding:
    first = use.sites[0]
    return Finding(
        f"{use} has no live contract" + ("" if use.operation else f" ({first})"),
        locations=tuple(dict.fromkeys(site.location for site in use.sites[:_SITES_SHOWN])),
        fix="Run `proof interface discover --write` to draft one.",
        key=str(use),
        details=tuple(f"{site.location.path}: {site}" for site in use.sites),
    )
