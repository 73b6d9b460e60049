from proofaudit.api import Finding, Project, Report, Severity, Stage, Summary, check, counted
from proofaudit.api.since import BaseRevision


# Implements: SW-REQ-623
@check(stage=Stage.SPEC, severity=Severity.ERROR, enabled=False, waivable=False, needs_base=True)
def gate_not_loosened(project: Project, base: BaseRevision) -> Report:
    """A change loosens proof.yaml, or adds a waiver.

    ## Why it matters

    A change can pass by moving the bar. Under `--since`, every report lists at its top what the
    change loosens. With `checks.gate_not_loosened.enabled: true`, each entry is an error too.

    It runs if either the base or the change enables it, and cannot be waived or lowered.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```console
    $ git init -q && git add . && git commit -qm "Start"
    $ echo "  checks: {links_resolve: {severity: info}}" >> proof.yaml
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```console
    $ git init -q && git add . && git commit -qm "Start"
    $ echo "  checks: {quality_clean: {severity: error}}" >> proof.yaml
    ```

    ## How to fix

    Take the loosening out, and give it a change of its own, for someone to merge who may overrule
    the gate.

    ## What it does not check

    The command line in your CI files, and the code of plug-ins.
    """
    for entry in base.loosened:
        fix = "Undo it, or have it merged on its own by someone who may overrule the gate."
        yield Finding(entry.text, locations=(entry.location,), fix=fix)
    count = len(base.loosened)
    yield Summary(f"{counted(count, 'thing') if count else 'nothing'} loosened", count)
