from shlex import quote

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Notice,
    Project,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.reviews import (
    approval_policy_slips,
    approvers,
    asks_approval,
    lacking_approvals,
    without_chosen_fields,
)


@check(stage=Stage.VERIFY, severity=Severity.ERROR)
def approvals_complete(project: Project) -> Report:
    """A requirement lacks approvals that `approvals` in proof.yaml asks for.

    ## Why it matters

    One approval is not enough where a plan asks for two, for a role, or for someone other than the
    author. Only approvals of the text as it stands count.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs}]
      approvals: [{approvers: 2, roles: [safety]}]
    ```

    ```yaml title="specs/REQ-1.req.yaml"
    id: REQ-1
    status: review
    ```

    ```console
    $ proof req approve REQ-1 --by architect --reason "Agreed."
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs}]
      approvals: [{approvers: 2, roles: [safety]}]
    ```

    ```yaml title="specs/REQ-1.req.yaml"
    id: REQ-1
    status: review
    ```

    ```console
    $ proof req approve REQ-1 --by architect --reason "Agreed."
    $ proof req approve REQ-1 --by assessor --role safety --reason "It is safe."
    ```

    ## How to fix

    Have each missing person run `proof req approve`. To leave drafts out, give the entry
    `for: {not: {status: draft}}`.

    ## What it does not check

    That a name is true, or that its owner holds the role: `--by` and `--role` are claims, not
    signatures. `proof req show` gives git's word on the commit that holds each record.
    """
    if not project.config.data.get("approvals"):
        raise Skip("proof.yaml has no `approvals`")
    place = (Location(project.config.path, keys=("project", "approvals")),)
    for slip in approval_policy_slips(project):
        fix = "Correct it, or list the field and its values under `fields` in proof.yaml."
        yield BlindSpot(slip, locations=place, fix=fix)
    for field, unset in without_chosen_fields(project).items():
        yield Notice(f"`approvals` chooses by `{field}`, which these lack: {listing(unset)}")
    due = [item for item in project.live if asks_approval(project, item)]
    if not due:
        fix = "Correct its `for`, or remove it."
        yield Finding("`approvals` matches no live item", (), place, fix, severity=Severity.WARNING)
    short = 0
    for item in due:
        people = approvers(project, item.id)
        if lacking := lacking_approvals(project, item, people):
            short += 1
            has = listing(str(x) for x in people if x.is_current)
            had = listing(str(x) for x in people if not x.is_current)
            role = " --role ROLE" * lacking[-1].startswith("approval as")
            yield Finding(
                f"{item.id} needs {' and '.join(lacking)}"
                + (f"; it has {has}" if has else "")
                + (f"; it changed after {had} approved it" if had else ""),
                requirements=(item.id,),
                locations=(item.at("status"),),
                fix=f"Run `proof req approve {quote(item.id)}{role}`.",
                key=item.id,
                parts=tuple(lacking),
                instance_of=SharedFact(f"items need {' and '.join(lacking)}"),
            )
    yield Summary(f"{len(due) - short} of {len(due)} have their approvals", len(due))
