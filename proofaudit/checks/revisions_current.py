from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.formats import ToolRule, report_on


# Implements: SW-REQ-703
@check(stage=Stage.SPEC, severity=Severity.ERROR, only_where=lambda config: config.foreign_specs)
def revisions_current(project: Project) -> Report:
    """A link or a tag names another revision than its item has.

    ## Why it matters

    In OpenFastTrace, an author raises an item's revision so that all that covers it is read
    again. Such a link stays in the graph. In `Depends`, it is only a warning.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: doc, format: openfasttrace}]
    ```

    ```markdown title="doc/design.md"
    ### Stopping
    `dsn~stop~2`

    The controller applies the brake.

    Needs: impl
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
    `dsn~stop~2`

    The controller applies the brake.

    Needs: impl
    ```

    ```python title="brake.py"
    # [impl->dsn~stop~2]
    def stop(): ...
    ```

    ## How to fix

    Read the code or the item against the new text, then write the new revision.

    ## What it does not check

    A text that changed while its revision did not. `suspect_clean` sees that.
    """
    yield from report_on(project, ToolRule.REVISIONS, "link", "no link names a revision")
