from proofaudit.api import Project, Report, Severity, Stage, check
from proofaudit.api.formats import ToolRule, report_on


# Implements: SW-REQ-702
@check(stage=Stage.SPEC, severity=Severity.ERROR, only_where=lambda config: config.foreign_specs)
def export_current(project: Project) -> Report:
    """An export no longer says what its sources do.

    ## Why it matters

    A Sphinx-Needs project is audited through its needs.json, so an old one hides every later edit.
    Each need is compared with its directive. A difference that a template or a filter could explain
    is a warning. A source that is only newer than the export is information.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: docs/needs.json, format: sphinx-needs}]
    ```

    ```json title="docs/needs.json"
    {"versions": {"1": {"needs": {"R_1": {
      "type": "req", "title": "Stop", "docname": "index", "content": "The car shall stop."
    }}}}}
    ```

    ```rst title="docs/index.rst"
    .. req:: Stop
       :id: R_1

       The car shall stop within 40 m.
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: docs/needs.json, format: sphinx-needs}]
    ```

    ```json title="docs/needs.json"
    {"versions": {"1": {"needs": {"R_1": {
      "type": "req", "title": "Stop", "docname": "index", "content": "The car shall stop."
    }}}}}
    ```

    ```rst title="docs/index.rst"
    .. req:: Stop
       :id: R_1

       The car shall stop.
    ```

    ## How to fix

    Build the documentation again before the audit.

    ## What it does not check

    Values that the build works out: dynamic functions, variants, templates, and needs that
    `needextend` changed or `needimport` brought in. An option that was removed from a directive.
    """
    yield from report_on(project, ToolRule.EXPORT, "exported item", "no spec is an export")
