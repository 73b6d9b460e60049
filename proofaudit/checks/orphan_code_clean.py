from proofaudit.api import (
    Finding,
    Location,
    Notice,
    Project,
    Report,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.code import Role, find_orphans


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
    orphans = find_orphans(project, Role.IMPLEMENTS)
    yield from (Notice(f"not examined: {error}") for error in orphans.unreadable)
    if not orphans.examined:
        raise Skip("no functions were found in the files that are scanned")
    for path, symbols in orphans.by_file.items():
        yield Finding(
            f"{path}: {len(symbols)} function(s) with no requirement: "
            + listing((symbol.name for symbol in symbols), most=4),
            locations=tuple(Location(path, symbol.start_line) for symbol in symbols),
            fix="Put `Implements: ID` in a comment above each.",
            key=path,
            parts=tuple(symbol.name for symbol in symbols),
        )
    count = sum(map(len, orphans.by_file.values()))
    yield Summary(
        f"{count or 'none'} of {orphans.examined} function(s) have no requirement", orphans.examined
    )
