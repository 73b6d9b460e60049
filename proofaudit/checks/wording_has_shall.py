from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.wording import no_obligation, report_wording


@check(stage=Stage.SPEC, severity=Severity.WARNING, enabled=False)
def wording_has_shall(project: Project) -> Report:
    """A requirement has neither "shall" nor "must".

    ## Why it matters

    With "should" or "will", a reader cannot tell a duty from a wish or a forecast.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake should close within 100 ms.
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close within 100 ms.
    ```

    ## How to fix

    Say who shall do what. If it is no duty, set `req_type: assumption`, or retire it.

    ## What it does not check

    It does not check that the duty can be tested. It reads English only. It leaves out quoted text,
    stakeholders' needs, assumptions, and types of item other than `requirement` unless the option
    `types` lists them.
    """
    fix = "Say who shall do what."
    return report_wording(project, "wording_has_shall", no_obligation, fix)
