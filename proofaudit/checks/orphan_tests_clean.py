from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.code import Role
from proofaudit.api.orphans import report_orphans


# Implements: SW-REQ-107
@check(stage=Stage.IMPL, severity=Severity.WARNING, enabled=False)
def orphan_tests_clean(project: Project) -> Report:
    """A test verifies no requirement.

    ## Why it matters

    A test with no link proves something that nobody wrote down, or leaves its requirement looking
    untested. A link on its class, suite or file counts, and so does one on a subtest. There is
    one finding for each file.

    ## Failing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="test_cart.py"
    def test_total():
        assert total([1, 2]) == 3
    ```

    ## Passing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="test_cart.py"
    # Verifies: SW-REQ-001
    def test_total():
        assert total([1, 2]) == 3
    ```

    ## How to fix

    Put `Verifies: ID` in a comment above the test, or add the file to `lint.exclude`.

    ## What it does not check

    Helpers, generated files, and files in a language that has no grammar here.
    """
    yield from report_orphans(project, Role.VERIFIES, "test")
