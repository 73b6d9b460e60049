import re

from proofaudit.api import (
    Finding,
    Project,
    Report,
    Severity,
    SharedFact,
    Stage,
    Summary,
    check,
    counted,
)

_STAND_IN = re.compile(r"[\W_]*(?:(?:todo|tbd|fixme)[\W_]*)?", re.IGNORECASE)


# Implements: SW-REQ-003
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def quality_clean(project: Project) -> Report:
    """A live requirement has no description.

    ## Why it matters

    Everything that links to an empty requirement is traced to nothing. A text that is only signs,
    such as "…", or only "TBD", "TODO" or "FIXME", counts as empty.

    ## Options

    With `checks.quality_clean.require_rationale: true`, a missing `rationale` is a finding too.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The service shall lock an account after five failed sign-ins.
    ```

    ## How to fix

    Write the missing field.

    ## What it does not check

    The wording of a requirement.
    """
    fields = ["description"]
    if project.flag("quality_clean", "require_rationale"):
        fields.append("rationale")
    due = [r for r in project.live if r.is_normative]
    gaps = [(r, field) for r in due for field in fields if _STAND_IN.fullmatch(r.text(field))]
    for requirement, field in gaps:
        yield Finding(
            f"{requirement.id} has no {field}",
            requirements=(requirement.id,),
            instance_of=SharedFact(f"requirements have no {field}"),
            locations=(requirement.at(field),),
            fix=f"Write its `{field}`.",
            key=f"{requirement.id}:{field}",
        )
    complete = f"all {len(project.live)} have a {' and a '.join(fields)}"
    yield Summary(counted(len(gaps), "empty field") if gaps else complete, len(project.live))
