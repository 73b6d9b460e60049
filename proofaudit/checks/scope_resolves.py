from proofaudit.api import (
    BlindSpot,
    Location,
    Project,
    Report,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
)
from proofaudit.api.checkout import absent_scopes


# Implements: SW-REQ-620
@check(stage=Stage.IMPL, severity=Severity.ERROR)
def scope_resolves(project: Project) -> Report:
    """A folder that `verification_scope.include` names is not there.

    ## Why it matters

    When a folder is renamed and proof.yaml is not told, its code is no longer scanned, and the
    checks of markers, coverage and tests find nothing to object to. The audit is then incomplete
    (exit status 3).

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/system}]
      verification_scope: {include: ["shop/**"]}
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```python title="store/cart.py"
    LIMIT = 5
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/system}]
      verification_scope: {include: ["store/**"]}
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```python title="store/cart.py"
    LIMIT = 5
    ```

    ## How to fix

    Correct the pattern, or remove it.

    ## What it does not check

    Patterns that start with a wildcard, such as `**/*.go`, and code that no pattern covers.
    """
    include = project.config.include
    if not include:
        raise Skip("`verification_scope.include` is not set, so every file is scanned")
    absent = list(absent_scopes(project))
    for pattern in absent:
        keys = ("project", "verification_scope", "include", include.index(pattern))
        yield BlindSpot(
            f"nothing was scanned for {pattern}: there is no such folder or file",
            locations=(Location(project.config.path, keys=keys),),
            fix="Correct the pattern in `verification_scope.include`, or remove it.",
            key=pattern,
        )
    yield Summary(f"patterns that lead nowhere: {len(absent)} of {len(include)}", len(include))
