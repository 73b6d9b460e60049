from proofaudit.api import Notice, Project, Report, Severity, Skip, Stage, Summary, check, counted
from proofaudit.api.repositories import namesakes, repositories, repository_gaps


# Implements: SW-REQ-792
@check(
    stage=Stage.SPEC,
    severity=Severity.ERROR,
    always_runs=True,
    waivable=False,
    only_where=lambda config: config.repositories,
)
def repositories_present(project: Project) -> Report:
    """Another repository that proof.yaml names is absent, at the wrong commit or unreadable.

    ## Why it matters

    A consumer that is not checked out would be a consumer that nothing breaks. So the audit is
    incomplete (exit status 3) under any `--check` or `--stage`, and no waiver or baseline changes
    that. The same holds for the repositories that the named ones name. The check is left out where
    proof.yaml has no `repositories`.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      name: shop
      specs: [{path: specs/system, prefix: SYS-REQ, type: system}]
      repositories:
        billing: {path: checkouts/billing}
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      name: shop
      specs: [{path: specs/system, prefix: SYS-REQ, type: system}]
      repositories:
        billing: {path: checkouts/billing}
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```python title="checkouts/billing/invoices.py"
    LIMIT = 5
    ```

    ## How to fix

    Check the repository out where the finding says, at its `ref` if it has one. The audit never
    fetches or clones.

    ## What it does not check

    Whether a checkout is behind its remote or has uncommitted changes, and whether the other
    repository passes its own audit.
    """
    if not project.config.repositories:
        raise Skip(f"{project.config.path} names no `repositories`")
    yield from repository_gaps(project)
    for name in namesakes(project):
        yield Notice(f"{name} is a party of its own, as its namesake has code too")
    found = repositories(project)
    total = len(found.present) + len(found.missing)
    others = counted(len(project.other_items), "item")
    yield Summary(f"repositories read: {len(found.present)} of {total}, with {others}", total)
