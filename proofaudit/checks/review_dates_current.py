from datetime import date

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Project,
    Report,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
    today,
)


# Implements: SW-REQ-762
@check(stage=Stage.DOC, severity=Severity.WARNING)
def review_dates_current(project: Project) -> Report:
    """An open known issue, risk or other item is past its `review_date`.

    ## Why it matters

    A risk is accepted until a date, on the promise that someone looks at it again. The files in
    `proof/known-issues`, `proof/risks` and `proof/problem-reports` are items of the graph, and
    any other item may have a `review_date` too. Days are counted in UTC.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```yaml title="proof/risks/late-brake.yaml"
    id: late-brake
    status: active
    affected_requirements: [SYS-REQ-001]
    review_date: 2020-01-31
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```yaml title="proof/risks/late-brake.yaml"
    id: late-brake
    status: active
    affected_requirements: [SYS-REQ-001]
    review_date: 2999-01-31
    ```

    ## How to fix

    Review the item, then set its next `review_date`, or close it with a `status` such as `fixed`
    or `withdrawn`.

    ## What it does not check

    Items with no `review_date`, and whether a review took place when the date moved.
    """
    for error in project.issue_records.unreadable:
        place = (Location(error.path, error.line or 1),)
        yield BlindSpot(error.cause, (), place, "Correct the file.", error.path, required=False)
    dated = [x for x in project.items.values() if x.is_live and x.data.get("review_date")]
    if not dated:
        raise Skip("no live item has a `review_date`")
    late = 0
    for item in dated:
        try:
            due = date.fromisoformat(item.text("review_date").strip()[:10])
        except ValueError:
            cause = "has a `review_date` that is no day, such as 2030-01-31"
        else:
            if due >= today():
                continue
            cause = f"was due for review on {due}"
        late += 1
        yield Finding(
            f"the {item.type.replace('_', ' ')} {item.id} {cause}",
            requirements=(item.id,),
            locations=(item.at("review_date"),),
            fix="Review it, then set its next `review_date` or close it.",
            key=item.id,
        )
    yield Summary(f"{late or 'none'} of {len(dated)} overdue", len(dated))
