from proofaudit.api import (
    Finding,
    Project,
    Report,
    Requirement,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
)


# Implements: SW-REQ-003
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def stakeholder_acceptance_criteria(project: Project) -> Report:
    """A live stakeholder requirement has no acceptance criteria.

    ## Why it matters

    Without criteria, nobody can say whether the need is met. A criterion with no text does not
    count.

    ## Failing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ## Passing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    stakeholder:
      acceptance_criteria:
        - {id: AC-1, text: A locked account cannot sign in.}
    ```

    ## How to fix

    Add `stakeholder.acceptance_criteria`, each with an `id` and a `text`.

    ## What it does not check

    Whether the criteria are good ones, or are tested (`coverage_met`).
    """
    if not any(spec.type == "stakeholder" for spec in project.config.specs):
        raise Skip("no spec has `type: stakeholder` in proof.yaml")
    needs = [r for r in project.live if r.spec.type == "stakeholder"]
    lacking = [r for r in needs if not _has_criteria(r)]
    for requirement in lacking:
        yield Finding(
            f"{requirement.id} has no acceptance criteria",
            requirements=(requirement.id,),
            locations=(requirement.at("stakeholder", "acceptance_criteria"),),
            fix="Add `stakeholder.acceptance_criteria`, each with an `id` and a `text`.",
            key=requirement.id,
            instance_of=SharedFact("needs have no acceptance criteria"),
        )
    text = f"{len(lacking)} of {len(needs)} lack" if lacking else f"all {len(needs)} have"
    yield Summary(f"{text} acceptance criteria", len(needs))


def _has_criteria(requirement: Requirement) -> bool:
    criteria = requirement.get("stakeholder", "acceptance_criteria") or ()
    texts = (c.get("text") if isinstance(c, dict) else c for c in criteria)
    return any(isinstance(text, str) and text.strip() for text in texts)
