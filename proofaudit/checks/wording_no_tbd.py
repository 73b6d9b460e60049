from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.wording import open_points, report_wording


@check(stage=Stage.SPEC, severity=Severity.WARNING, enabled=False)
def wording_no_tbd(project: Project) -> Report:
    """A requirement has an open point, such as TBD.

    ## Why it matters

    Nobody can build or test against a value that has not been decided. TBD, TBC, TBR, TBS, TODO,
    FIXME, `???` and "to be determined" count.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close within TBD ms.
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close within 100 ms.
    ```

    ## How to fix

    Decide the point, or set it aside with `proof waive` until the day that the decision is due.

    ## What it does not check

    It does not see placeholders of other kinds, such as `x ms`. It reads English only. It leaves
    out quoted text, stakeholders' needs, assumptions, and types of item other than `requirement`
    unless the option `types` lists them.
    """
    fix = "Decide it, or waive it until the day that the decision is due."
    return report_wording(project, "wording_no_tbd", open_points, fix)
