from proofaudit.api import (
    Finding,
    Origin,
    Project,
    Report,
    Requirement,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.code import Role, code_links


# Implements: SW-REQ-003
@check(stage=Stage.DOC, severity=Severity.INFO)
def cross_level_complete(project: Project) -> Report:
    """Live requirements that nothing refines or implements.

    ## Why it matters

    A need that no lower level takes up has been written down and then forgotten. There is one
    finding for each level that is another's `parent_spec`. Assumptions and constraints are left
    out.

    ## Failing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ## Passing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    req_type: constraint
    traces: {satisfies: [STK-REQ-001]}
    ```

    ## How to fix

    Refine it with `proof req new --satisfies ID`, link the code that implements it, or retire
    it.

    ## What it does not check

    The lowest levels, and whether anything is tested (`coverage_met`).
    """
    above = {spec.parent_spec for spec in project.config.specs}
    levels = [spec for spec in project.config.specs if spec.path in above]
    if not levels:
        raise Skip("no spec has a `parent_spec` in proof.yaml")
    examined = open_ends = 0
    for spec in levels:
        due = [
            r
            for r in project.live
            if r.spec is spec
            and r.is_normative
            and r.req_type not in ("assumption", "constraint")
            and project.config.vocabulary.needs_coverage(r.type)
        ]
        examined += len(due)
        if left := [r for r in due if not _is_taken_up(project, r)]:
            open_ends += len(left)
            ids = tuple(r.id for r in left)
            yield Finding(
                f"{spec.path}: nothing refines or implements {len(left)} of {len(due)}: "
                + listing(ids),
                requirements=ids,
                locations=tuple(r.at() for r in left),
                fix="Refine each with `proof req new --satisfies ID`, or link its code.",
                key=spec.path,
                follows_from=tuple(Origin(f"{x}:implemented", "coverage_met") for x in ids),
            )
    gaps = f"{open_ends} of {examined} {'is' if open_ends == 1 else 'are'} not"
    text = gaps if open_ends else f"all {examined} are"
    yield Summary(f"{text} refined or implemented", examined)


def _is_taken_up(project: Project, requirement: Requirement) -> bool:
    below = project.trace.live_children(requirement.id)
    return bool(below or code_links(project).of(requirement.id, Role.IMPLEMENTS))
