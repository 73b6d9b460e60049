from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.wording import report_wording, several_obligations


@check(stage=Stage.SPEC, severity=Severity.WARNING, enabled=False)
def wording_one_shall(project: Project) -> Report:
    """A requirement says "shall" more than once.

    ## Why it matters

    One passing test marks the whole requirement as verified, so a second duty can go untested.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close, and the lamp shall light.
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close within 100 ms.
    ```

    ## How to fix

    Give each duty a requirement of its own with `proof req new`, and delete what is said twice.

    ## What it does not check

    It does not see two duties that share one "shall". It reads English only. It leaves out quoted
    text, stakeholders' needs, assumptions, and types of item other than `requirement` unless the
    option `types` lists them.
    """
    fix = "Split it, so that each requirement has one duty."
    return report_wording(project, "wording_one_shall", several_obligations, fix)
