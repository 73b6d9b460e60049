import functools

from proofaudit.api import (
    Finding,
    Notice,
    Project,
    Report,
    ResultOf,
    Severity,
    SharedFact,
    Stage,
    Summary,
    check,
    share,
    today,
    waivers,
)


# Implements: SW-REQ-010
@check(stage=Stage.DOC, severity=Severity.WARNING, reads_results=True)
def waivers_reviewed(project: Project, result_of: ResultOf) -> Report:
    """A waiver has expired, or matches nothing.

    ## Why it matters

    A waiver that outlives its finding will hide the next one. This reads `proof.waivers.yaml`
    and each requirement's `audit_ignore`. A waiver holds through the day in `expires`, in UTC.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: draft
    ```

    ```yaml title="proof.waivers.yaml"
    waivers:
      - check: quality_clean
        scope: SYS-REQ-001
        reason: The text comes with the next import.
        expires: "2020-01-31"
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: draft
    ```

    ```yaml title="proof.waivers.yaml"
    waivers:
      - check: quality_clean
        scope: SYS-REQ-001
        reason: The text comes with the next import.
        expires: "2999-01-31"
    ```

    ## How to fix

    Remove the waiver, or renew it with `proof waive`.

    ## What it does not check

    Whether a waiver is still needed when its check was skipped or is not one of proofaudit's; a
    notice names those.
    """

    @functools.cache
    def scopes_in_use(check_id: str) -> set[str] | None:
        result = result_of(check_id)
        if result is None or result.unfinished:
            return None
        names = ((f.key, f.fingerprint, "*", *f.requirements) for f in result.findings if f.waiver)
        return set().union(*names)

    stale = 0
    unjudged = set()
    for waiver in waivers(project):
        in_use = scopes_in_use(waiver.check)
        if waiver.has_expired(today()):
            state = f"expired on {waiver.expires}"
        elif in_use is None:
            unjudged.add(waiver.check)
            continue
        elif waiver.scope not in in_use:
            state = "sets no finding aside"
        else:
            continue
        stale += 1
        yield Finding(
            f"the waiver of {waiver.check} for {waiver.scope} {state}",
            locations=(waiver.location,),
            fix="Remove it, or renew it with `proof waive`.",
            key=f"{waiver.check}:{waiver.scope}",
            instance_of=SharedFact("waivers are stale", f"{waiver.check} for {waiver.scope}"),
        )
    if unjudged:
        yield Notice(
            f"waivers not judged, as their check did not run: {', '.join(sorted(unjudged))}"
        )
    total = len(waivers(project))
    text = share(stale, total, "waiver", "is stale", "are stale")
    yield Summary(text if total else "no waivers", total)
