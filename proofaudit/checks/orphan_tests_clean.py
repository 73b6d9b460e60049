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
    orphans = find_orphans(project, Role.VERIFIES)
    yield from (Notice(f"not examined: {error}") for error in orphans.unreadable)
    if not orphans.examined:
        raise Skip("no tests were found in the files that are scanned")
    for path, symbols in orphans.by_file.items():
        yield Finding(
            f"{path}: {len(symbols)} test(s) with no requirement: "
            + listing((symbol.name for symbol in symbols), most=4),
            locations=tuple(Location(path, symbol.start_line) for symbol in symbols),
            fix="Put `Verifies: ID` in a comment above each.",
            key=path,
            parts=tuple(symbol.name for symbol in symbols),
        )
    count = sum(map(len, orphans.by_file.values()))
    yield Summary(
        f"{count or 'none'} of {orphans.examined} test(s) have no requirement", orphans.examined
    )
