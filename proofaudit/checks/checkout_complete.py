from proofaudit.api import Project, Report, Severity, Stage, Summary, check
from proofaudit.api.checkout import checkout_gaps


# Implements: SW-REQ-620
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def checkout_complete(project: Project) -> Report:
    """Part of the project is not in this checkout, or git will not read it.

    ## Why it matters

    No check can find a fault in what is not there. The audit is incomplete (exit status 3) when git
    refuses the repository, when a sparse checkout leaves out files that would
    be read, and when proof.yaml or a requirement names a submodule that is not checked out. That
    shows under any `--check` or `--stage`. A submodule that nothing names is only an `info`, and
    so is a machine without git, unless `audit.base` is set.

    Submodules that are checked out are read like any other folder.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```console
    $ mkdir shop && echo "LIMIT = 5" > shop/limits.py
    $ git init -q && git add . && git commit -qm "Start"
    $ git sparse-checkout set specs
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```console
    $ mkdir shop && echo "LIMIT = 5" > shop/limits.py
    $ git init -q && git add . && git commit -qm "Start"
    ```

    ## How to fix

    Run the git command in the finding. List in `lint.exclude` what the audit need not read.

    ## What it does not check

    Whether the clone has enough history; each check that needs some says so. A folder that lies in
    no repository passes.
    """
    gaps = checkout_gaps(project)
    yield from gaps
    yield Summary("not all of the project is here" if gaps else "all is here", 1)
