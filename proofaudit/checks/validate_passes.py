import os

from proofaudit.api import (
    Finding,
    Notice,
    Project,
    Report,
    Severity,
    Stage,
    Summary,
    agreeing,
    all_faults,
    check,
    counted,
)


# Implements: SW-REQ-001
@check(stage=Stage.SPEC, severity=Severity.ERROR, always_runs=True, waivable=False)
def validate_passes(project: Project) -> Report:
    """A requirement file cannot be read as it was meant.

    ## Why it matters

    What is not read is not checked. This finds unreadable YAML, schema faults, a key given
    twice, one id in two files, and the near misses that would switch a check off: a mistyped or
    misplaced key, an unknown status, and a requirement file under another name or outside every
    spec path. A file whose name gives another id than it holds is a warning.

    It cannot be disabled, waived or lowered, and its faults show under any `--check` or
    `--stage`.

    ## Failing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, calee: user, signature: GET /users}
    ```

    ## Passing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: Approved
    team: identity
    interface: {caller: auth, callee: user, signature: GET /users}
    ```

    ## How to fix

    Correct the file at the line given, and run `proof validate`. List requirement files that
    are only samples in `lint.exclude`.

    ## What it does not check

    Keys of your own, which are kept; files of a nested project; whether links lead anywhere
    (`links_resolve`).
    """
    faults = all_faults(project)
    for fault in faults:
        yield Finding(
            fault.cause,
            requirements=(fault.requirement,) if fault.requirement else (),
            locations=fault.locations,
            fix=fault.fix,
            key=f"{fault.locations[0].path}: {fault.cause}",
            severity=fault.severity,
        )
    for spec in project.config.specs:
        if not os.path.lexists(project.root / spec.path):
            yield Notice(f"the spec folder {spec.path} does not exist")
    count = len(project.requirements) + len(project.unreadable)
    files = len({place.path for fault in faults for place in fault.locations})
    text = f"{counted(len(faults), 'fault')} in {counted(files, 'file')}"
    yield Summary(
        text if faults else agreeing(count, "requirement file", "is valid", "are valid"), count
    )
