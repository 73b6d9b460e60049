from proofaudit.api import (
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
    listing,
)
from proofaudit.api.reviews import approvals, approvers, changes_since_approval, fingerprint_of

_APPROVE = "`proof req approve ID`"


# Implements: SW-REQ-134
@check(stage=Stage.VERIFY, severity=Severity.WARNING)
def approvals_current(project: Project) -> Report:
    """An approved requirement was edited after its approval.

    ## Why it matters

    `status: approved` stays when the text under it changes, and then vouches for words that nobody
    approved. `proof req approve` keeps a fingerprint of what it approved.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: draft
    description: A session ends after 30 minutes.
    ```

    ```console
    $ proof req approve SYS-REQ-001 --by approver --reason "Agreed."
    $ echo "priority: should" >> specs/system/requirements/SYS-REQ-001.req.yaml
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: draft
    description: A session ends after 30 minutes.
    ```

    ```console
    $ proof req approve SYS-REQ-001 --by approver --reason "Agreed."
    ```

    ## How to fix

    Approve the new text with `proof req approve ID`, or set the status back
    to `review`.

    ## What it does not check

    Who must approve (`approvals_complete`), and changes to parents or code (`suspect_clean`). An
    approval made by Proof, or by typing the status, has no fingerprint that proofaudit can work
    out, and is counted as not checkable.
    """
    found = approvals(project)
    examined = len(found.current) + len(found.stale) + len(found.unreadable)
    unknown = len(found.not_checkable)
    if not examined:
        what = f"{counted(unknown, 'approval')} not checkable" if unknown else "nothing is approved"
        raise Skip(f"{what}; {_APPROVE} records one that is")
    diffs = changes_since_approval(project, [requirement.id for requirement, _ in found.stale])
    for requirement, approval in found.stale:
        made, people = approval.decision, listing(map(str, approvers(project, requirement.id)))
        yield Finding(
            f"{requirement.id} changed after {people} approved it on {made.at[:10]}",
            requirements=(requirement.id,),
            locations=(requirement.at("status"),),
            fix=f"Run {_APPROVE}, or set the status back to review.",
            key=f"{requirement.id} stale",
            # A further edit is a new finding for `--since`.
            parts=(fingerprint_of(project, requirement.id),),
            details=(f"approved at {made.at}: {made.reason}", *diffs[requirement.id]),
            instance_of=SharedFact("requirements changed after their approval"),
            remedy=Remedy(
                "Read each as it now stands, then approve it.",
                ("proof", "req", "approve"),
                (requirement.id,),
            ),
        )
    for requirement, bad in found.unreadable:
        yield Finding(
            f"the approval of {requirement.id} is unknown: {bad.path} {bad.cause}",
            requirements=(requirement.id,),
            locations=(Location(bad.path, bad.line),),
            fix=bad.remedy,
            key=bad.path,
            parts=(fingerprint_of(project, requirement.id),),
            waivable=False,
        )
    if unknown:
        names = listing(requirement.id for requirement in found.not_checkable)
        yield Notice(f"Not approved with proofaudit: {names}", verbose_only=True)
    counts = f"{len(found.stale)} stale, {len(found.current)} current"
    yield Summary(counts + (f", {unknown} not checkable" if unknown else ""), examined)
