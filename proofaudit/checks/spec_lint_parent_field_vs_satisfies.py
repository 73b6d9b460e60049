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


# Implements: SW-REQ-003
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def spec_lint_parent_field_vs_satisfies(project: Project) -> Report:
    """A live requirement's `parent` is not in its `traces.satisfies`.

    ## Why it matters

    Trace matrices are built from `traces.satisfies`, so a parent that stands only in `parent`
    is missing from them.

    ## Failing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    parent: STK-REQ-001
    ```

    ## Passing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    parent: STK-REQ-001
    traces: {satisfies: [STK-REQ-001]}
    ```

    ## How to fix

    Add the parent to `traces.satisfies`.

    ## What it does not check

    `traces.satisfies` without a `parent`, which is fine; whether the parent exists
    (`links_resolve`).
    """
    examined = missing = 0
    for requirement in project.live:
        if parent := requirement.text("parent").strip():
            examined += 1
            if parent not in requirement.texts("traces", "satisfies"):
                missing += 1
                yield Finding(
                    f"{requirement.id} has the parent {parent}, which is not in traces.satisfies",
                    requirements=(requirement.id,),
                    locations=(requirement.at("parent"),),
                    fix="Add the parent to `traces.satisfies`.",
                    key=requirement.id,
                    instance_of=SharedFact("requirements do not satisfy their `parent`"),
                )
    text = f"{missing or 'none'} of {counted(examined, 'parent')} missing from traces.satisfies"
    yield Summary(text, examined)
