from collections import defaultdict

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Project,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    counted,
    listing,
    shorten,
)
from proofaudit.api.code import (
    CodeLink,
    LinkResult,
    LinkResults,
    Outcome,
    Role,
    VoidPass,
    code_links,
    link_results,
)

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
    skipped test, and one that no report names, are warnings. Reports come from
    `--test-report PATH` or `checks.test_results.report_path`. A failure that belongs to no known
    test is an error too, and so is a report that is older than the code it vouches for. A report
    that is absent, cut short or without tests leaves the audit incomplete.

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

    It never runs tests, and cannot see a failure that the runner leaves out of its report. A test
    with no link may fail unseen. Requirements with no test are for `coverage_met`.
    """
    results = link_results(project)
    if not results.reports and not results.absent:
        yield from _without_report(project)
        return
    found = code_links(project)
    linked = {x.id: links for x in project.live if (links := found.of(x.id, Role.VERIFIES))}
    # A test here may verify an item of another repository.
    for link in found.all(Role.VERIFIES) if project.other_items else ():
        if (item := project.other_items.get(link.requirement)) and item.is_live:
            linked.setdefault(item.id, []).append(link)
    if not (linked or results.unplaced or results.unplaced_cases):
        raise Skip("no test is linked; put `Verifies: ID` in a comment above one")
    yield from _unseen(project, results)
    yield from _unplaced(results)
    passed = 0
    outdated: defaultdict[str, dict[str, str]] = defaultdict(dict)
    # With nothing to read, one cause is enough.
    for identifier, all_links in (
        linked.items() if len(results.reports) > len(results.empty) else ()
    ):
        tests = results.tests_among(all_links)
        passed += results.outcome(tests) is Outcome.PASSED
        for result in map(results.of, tests):
            for report, path in result.changed.items() if isinstance(result, VoidPass) else ():
                outdated[report][identifier] = path
        tests = [link for link in tests if not isinstance(results.of(link), VoidPass)]
        for outcome, (verb, fix) in _WORDING.items():
            links = [link for link in tests if results.of(link).outcome is outcome]
            if not links:
                continue
            lines = [_line(link, verb, results.of(link)) for link in links]
            more = f" (and {len(links) - 1} more)" if len(links) > 1 else ""
            yield Finding(
                f"{identifier}: {lines[0]}{more}",
                requirements=(identifier,),
                locations=tuple(link.entry or link.location for link in links),
                fix=fix,
                key=f"{identifier}:{outcome}",
                parts=tuple(link.target for link in links),
                severity=None if outcome is Outcome.FAILED else Severity.WARNING,
                details=tuple(lines[1:]),
                instance_of=SharedFact(f"requirements have a test that {verb}"),
            )
    for report, paths in outdated.items():
        yield BlindSpot(
            f"{report} is older than {listing(dict.fromkeys(paths.values()), most=3)}, "
            f"so it does not verify {listing(paths, most=3)}",
            requirements=tuple(paths),
            locations=(Location(report),),
            fix="Run the tests again, and audit with the new report.",
            key=f"{report}:old",
            required=False,
        )
    tested = counted(len(linked), "tested requirement")
    yield Summary(f"{passed} of {tested} passed every test", len(linked))


def _without_report(project: Project) -> Report:
    """The check is on by default, so to switch it on is to ask for results."""
    settings = project.config.checks.get("tests_pass")
    if not (settings and settings.enabled and code_links(project).all(Role.VERIFIES)):
        raise Skip(f"there is no test report; {_HOW}")
    yield BlindSpot(
        f"{project.config.path} enables tests_pass, and no test report is named",
        locations=(Location(project.config.path, keys=("project", "checks", "tests_pass")),),
        fix=f"Remove `enabled: true`, or {_HOW}.",
        key="no report",
    )
    yield Summary("there is no test report", 0)


# Implements: SW-REQ-601
def _unseen(project: Project, results: LinkResults) -> Report:
    setting = Location(
        project.config.path, keys=("project", "checks", "test_results", "report_path")
    )
    for pattern in results.absent:
        yield BlindSpot(
            f"there is no test report at {pattern}",
            locations=(setting,),
            fix="Run the tests so that they write that report, or correct the path.",
            key=f"{pattern}:absent",
        )
    for path, sign in results.cut_short.items():
        yield BlindSpot(
            f"{path} is cut short, so it verifies nothing: {sign}",
            locations=(Location(path),),
            fix="Find out what stopped the run, and run the tests again.",
            key=f"{path}:cut",
        )
    for path in results.empty:
        if path not in results.cut_short and path not in results.unplaced:
            yield BlindSpot(
                f"{path} shows that no test ran",
                locations=(Location(path),),
                fix="Check the runner's filters and paths, and run the tests again.",
                key=f"{path}:empty",
            )


def _unplaced(results: LinkResults) -> Report:
    for path, count in results.unplaced.items():
        yield Finding(
            f"{path} counts {counted(count, 'failure')} that none of its cases shows",
            locations=(Location(path),),
            fix="Find them in the runner's own output, mend them, and run the tests again.",
            key=path,
        )
    by_report: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for case in results.unplaced_cases:
        holder = case.classname or "".join(case.suites[-1:])
        name = case.name if holder in case.name else f"{holder} {case.name}"
        by_report[case.report][shorten(name.strip(), 120) or "a case with no name"] = case.message
    for path, cases in by_report.items():
        yield Finding(
            f"{path} has {counted(len(cases), 'failure')} that could not be placed in a test: "
            f"{listing(cases, most=3)}",
            locations=(Location(path),),
            fix="Mend it, since it may be a linked test's; or pass only this project's reports.",
            key=f"{path}:unplaced",
            parts=tuple(cases),
            details=tuple(f"{name}: {message}" for name, message in cases.items() if message),
        )


def _line(link: CodeLink, verb: str, result: LinkResult) -> str:
    """Names the case that failed, where the link is to more than that case."""
    failed = [case.name for case in result.cases if case.outcome is Outcome.FAILED]
    name = failed[0].strip() if failed else ""
    case = f" in {shorten(name, 80)}" if name not in link.target else ""
    return f"{link.target} {verb}{case}" + (f": {result.reason}" if result.reason else "")
