from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.formats import ToolRule, report_on


# Implements: SW-REQ-701
@check(
    stage=Stage.VERIFY, severity=Severity.WARNING, only_where=lambda config: config.foreign_specs
)
def stamps_current(project: Project) -> Report:
    """An item or its parent changed after its own tool stamped it as reviewed.

    ## Why it matters

    Doorstop keeps a digest in each link, and another in `reviewed`. What it calls a suspect link or
    unreviewed changes is reported here, as is a file in `references` whose `sha` no longer fits.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: reqs, format: doorstop}]
    ```

    ```yaml title="reqs/.doorstop.yml"
    settings: {prefix: REQ}
    ```

    ```yaml title="reqs/REQ001.yml"
    text: The car shall stop within 40 m.
    ```

    ```yaml title="reqs/REQ002.yml"
    text: The brake shall hold.
    links:
    - REQ001: j4OlYrj_Sy-v2aVUZpTTrcoC4mlPnpHBaopqqQtLrgI=
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: reqs, format: doorstop}]
    ```

    ```yaml title="reqs/.doorstop.yml"
    settings: {prefix: REQ}
    ```

    ```yaml title="reqs/REQ001.yml"
    text: The car shall stop.
    ```

    ```yaml title="reqs/REQ002.yml"
    text: The brake shall hold.
    links:
    - REQ001: j4OlYrj_Sy-v2aVUZpTTrcoC4mlPnpHBaopqqQtLrgI=
    ```

    ## How to fix

    Read the change, then run `doorstop clear UID` for a link, or `doorstop review UID` for an item.

    ## What it does not check

    A link or an item with no stamp. Reviews made with `proof trace review` are `suspect_clean`'s.
    """
    yield from report_on(
        project, ToolRule.STAMPS, "stamp", "no item has its own tool's review stamp"
    )
