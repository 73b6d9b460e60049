from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.formats import ToolRule, report_on


# Implements: SW-REQ-703
@check(
    stage=Stage.VERIFY, severity=Severity.WARNING, only_where=lambda config: config.foreign_specs
)
def needs_covered(project: Project) -> Report:
    """An item lacks coverage of a type that it needs, or has some that it does not need.

    ## Why it matters

    An OpenFastTrace item lists in `Needs` the types of item or tag that must cover it. Each gap is
    reported once, at the item that has it, and not again for all that lie above.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: doc, format: openfasttrace}]
    ```

    ```markdown title="doc/design.md"
    ### Stopping
    `dsn~stop~1`

    The controller applies the brake.

    Needs: impl, utest
    ```

    ```python title="brake.py"
    # [impl->dsn~stop~1]
    def stop(): ...
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: doc, format: openfasttrace}]
    ```

    ```markdown title="doc/design.md"
    ### Stopping
    `dsn~stop~1`

    The controller applies the brake.

    Needs: impl
    ```

    ```python title="brake.py"
    # [impl->dsn~stop~1]
    def stop(): ...
    ```

    ## How to fix

    Add the tag or the item, or correct `Needs`. If tags are there and unseen, look at
    `verification_scope` and `lint.exclude`.

    ## What it does not check

    Whether a test passes, which is `tests_pass`'s.
    """
    yield from report_on(project, ToolRule.NEEDS, "need", "no item says what coverage it needs")
