from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.code import Role
from proofaudit.api.orphans import report_orphans


# Implements: SW-REQ-107
@check(stage=Stage.IMPL, severity=Severity.WARNING, enabled=False)
def orphan_code_clean(project: Project) -> Report:
    """A function implements no requirement.

    ## Why it matters

    Code that no requirement asks for is either not needed or not specified. A link on its class
    or file counts. There is one finding for each file.

    ## Failing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="cart.py"
    def total(prices):
        return sum(prices)
    ```

    ## Passing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="cart.py"
    # Implements: SW-REQ-001
    def total(prices):
        return sum(prices)
    ```

    ## How to fix

    Put `Implements: ID` in a comment above the function, or add the file to `lint.exclude`.

    ## What it does not check

    Tests, generated files, inner functions, and files in a language that has no grammar here.
    """
    yield from report_orphans(project, Role.IMPLEMENTS, "function")
