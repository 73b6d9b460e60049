from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.wording import ears_departures, report_wording


@check(stage=Stage.SPEC, severity=Severity.WARNING, enabled=False)
def wording_follows_ears(project: Project) -> Report:
    """A requirement departs from the EARS patterns.

    ## Why it matters

    EARS (Mavin and others, 2009) puts the conditions first, in a fixed order: "Where a feature is
    present, While a state holds, When a trigger occurs, the system shall respond." For unwanted
    events, "If …, then" takes the place of "When".

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: The brake shall close when the pedal is pressed.
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: When the pedal is pressed, the brake shall close.
    ```

    ## How to fix

    Move each condition in front of the system's name, and open it with its keyword.

    ## What it does not check

    It reads only the first sentence with "shall", and reports only plain departures. It reads
    English only. It leaves out quoted text, stakeholders' needs, assumptions, and types of item
    other than `requirement` unless the option `types` lists them.
    """
    fix = "Write: Where …, While …, When … (or If …, then) the system shall …."
    return report_wording(project, "wording_follows_ears", ears_departures, fix)
