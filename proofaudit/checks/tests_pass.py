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
    shorten,
)
from proofaudit.api.code import CodeLink, LinkResult, Outcome, Role, code_links, link_results

_HOW = (
    "run `pytest --junitxml=report.xml` or `go test -json ./... > report.json`, "
    "then pass `--test-report PATH` or set `checks.test_results.report_path`"
)
_WORDING = {
    Outcome.FAILED: ("failed", "Mend the code or the test, and run the tests again."),
    Outcome.SKIPPED: ("was skipped", "Make the test run, or add the report of a job that runs it."),
    Outcome.NO_RESULT: (
        "has no result",
        "Run the test and pass its report, or move the link to a test that runs.",
    ),
}


# Implements: SW-REQ-108
@check(stage=Stage.VERIFY, severity=Severity.ERROR)
def tests_pass(project: Project) -> Report:
    """A test that verifies a live requirement failed, was skipped or has no result.

    ## Why it matters

    A link to a test proves nothing until the test has run and passed. A failure is an error; a
    skipped test, and one that no report names, are warnings. Reports are JUnit XML or the output
    of `go test -json`, from `--test-report PATH` or `checks.test_results.report_path`.
    A report whose totals count a failure that belongs to no known test is an error too.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/software, prefix: SW-REQ, type: software}]
      checks: {test_results: {report_path: junit.xml}}
    ```

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="test_cart.py"
    # Verifies: SW-REQ-001
    def test_total():
        assert total([1, 2]) == 3
    ```

    ```xml title="junit.xml"
    <testsuite>
      <testcase classname="test_cart" name="test_total"><failure message="2 != 3"/></testcase>
    </testsuite>
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/software, prefix: SW-REQ, type: software}]
      checks: {test_results: {report_path: junit.xml}}
    ```

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="test_cart.py"
    # Verifies: SW-REQ-001
    def test_total():
        assert total([1, 2]) == 3
    ```

    ```xml title="junit.xml"
    <testsuite>
      <testcase classname="test_cart" name="test_total"/>
    </testsuite>
    ```

    ## How to fix

    Mend the code or the test, and make a new report.

    ## What it does not check

    It never runs tests, and cannot tell whether a report is older than the code. Tests with no
    link may fail unseen. Requirements with no test are for `coverage_met`.
    """
    results = link_results(project)
    if not results.reports:
        absent = f" at {listing(results.absent)}" if results.absent else ""
        raise Skip(f"there is no test report{absent}; {_HOW}")
    yield from (Notice(f"there is no test report at {path}") for path in results.absent)
    for path, count in results.unplaced.items():
        yield Finding(
            f"{path} counts {count} failure(s) that none of its cases shows",
            locations=(Location(path),),
            fix="Find them in the runner's own output, mend them, and run the tests again.",
            key=path,
        )
    found = code_links(project)
    examined = passed = 0
    for requirement in project.live:
        tests = results.tests_among(found.of(requirement.id, Role.VERIFIES))
        examined += bool(tests)
        passed += results.outcome(tests) is Outcome.PASSED
        for outcome, (verb, fix) in _WORDING.items():
            links = [link for link in tests if results.of(link).outcome is outcome]
            if not links:
                continue
            lines = [_line(link, verb, results.of(link)) for link in links]
            more = f" (and {len(links) - 1} more)" if len(links) > 1 else ""
            yield Finding(
                f"{requirement.id}: {lines[0]}{more}",
                requirements=(requirement.id,),
                locations=tuple(link.entry or link.location for link in links),
                fix=fix,
                key=f"{requirement.id}:{outcome}",
                parts=tuple(link.target for link in links),
                severity=None if outcome is Outcome.FAILED else Severity.WARNING,
                details=tuple(lines[1:]),
            )
    if not examined and not results.unplaced:
        raise Skip("no test is linked; put `Verifies: ID` in a comment above one")
    yield Summary(f"{passed} of {examined} tested requirement(s) passed every test", examined)


def _line(link: CodeLink, verb: str, result: LinkResult) -> str:
    """Names the case that failed, where the link is to more than that case."""
    failed = [case.name for case in result.cases if case.outcome is Outcome.FAILED]
    case = f" in {shorten(failed[0], 80)}" if failed and failed[0] not in link.target else ""
    return f"{link.target} {verb}{case}" + (f": {result.reason}" if result.reason else "")
