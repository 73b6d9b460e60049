from datetime import date

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Project,
    Remedy,
    Report,
    Requirement,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
)
from proofaudit.api.reviews import overdue, review_dates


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
    dates = review_dates(project)
    if not dates:
        raise Skip("no live item has a `review_date`")
    late = {*overdue(project), *(name for name, due in dates.items() if due is None)}
    yield from (_finding(project.items[x], due) for x, due in dates.items() if x in late)
    yield Summary(f"{len(late) or 'none'} of {len(dates)} overdue", len(dates))


def _finding(item: Requirement, due: date | None) -> Finding:
    no_day = "has a `review_date` that is no day, such as 2030-01-31"
    action = "Review each item, then set its next review date."
    command = ("proof", "req", "reschedule", "--days", "90")
    remedy = Remedy(action, command, (item.id,), ("--overdue",) if due else ())
    return Finding(
        f"the {item.type.replace('_', ' ')} {item.id} "
        + (f"was due for review on {due}" if due else no_day),
        requirements=(item.id,),
        locations=(item.at("review_date"),),
        fix="Review it, then close it, or set its next date with `proof req reschedule`.",
        key=item.id,
        instance_of=SharedFact("items are overdue for review") if due else None,
        remedy=None if item.is_foreign else remedy,
    )
