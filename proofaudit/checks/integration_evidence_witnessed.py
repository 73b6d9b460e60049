from proofaudit.api import (
    Finding,
    Notice,
    Origin,
    Project,
    Report,
    Requirement,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    share,
    shorten,
)
from proofaudit.api.code import Outcome, Role, code_links, link_results
from proofaudit.api.interfaces import has_tests, live_contracts, witnesses

_WHAT_HAPPENED = {
    Outcome.FAILED: "failed",
    Outcome.SKIPPED: "was skipped",
    Outcome.NO_RESULT: "has no result",
}


# Implements: SW-REQ-206
@check(stage=Stage.VERIFY, severity=Severity.WARNING)
def integration_evidence_witnessed(project: Project) -> Report:
    """A live contract has no integration witness, or its witness did not pass.

    ## Why it matters

    Each side can pass its own tests against a mock of the other. A witness is a test that runs
    both, marked with the comment `ID:integration:integration`.

    Where there is a test report, one witness must have passed and none may have failed.

    ## Failing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /users/{id}"}
    ```

    ```python title="tests/test_login.py"
    # Verifies: INT-REQ-001
    def test_login_with_a_mock_of_user(): ...
    ```

    ## Passing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: "GET /users/{id}"}
    ```

    ```python title="tests/test_login.py"
    # INT-REQ-001:integration:integration
    def test_login_with_the_real_user_service(): ...
    ```

    ## How to fix

    Put the comment above a test that crosses the boundary for real. Give the audit that test's
    report with `--test-report` or `checks.test_results.report_path`.

    ## What it does not check

    Whether the test really runs both sides; other tests (`tests_pass`, `coverage_met`); whether
    the code changed since its review (`interface_staleness_clean`).
    """
    contracts = live_contracts(project)
    if not contracts:
        raise Skip("there is no live contract; give a requirement an `interface:` block")
    if not has_tests(project):
        raise Skip("the project has no tests; mark a witness with `ID:integration:integration`")
    results = link_results(project)
    unproven = 0
    for contract in contracts:
        outcomes = [(link, results.of(link)) for link in witnesses(project, contract)]
        if not outcomes:
            unproven += 1
            yield _unwitnessed(project, contract)
        elif results.reports:
            failed = [(link, x) for link, x in outcomes if x.outcome is Outcome.FAILED]
            passed = any(x.outcome is Outcome.PASSED for _, x in outcomes)
            unproven += bool(failed or not passed)
            for link, result in failed if failed or passed else outcomes:
                fault = f"{contract.id}: its witness {link.target} {_WHAT_HAPPENED[result.outcome]}"
                yield Finding(
                    f"{fault}: {shorten(result.reason, 120)}" if result.reason else fault,
                    requirements=(contract.id,),
                    locations=(link.location,),
                    fix="Make the test run and pass, then audit with its report.",
                    key=fault,
                    follows_from=(Origin(f"{contract.id}:{result.outcome}", "tests_pass"),),
                    instance_of=SharedFact("witnesses did not pass", link.target),
                )
    text = f"{share(unproven, len(contracts), 'contract', 'has', 'have')} no"
    if not results.reports:
        yield Notice("No test report was read, so no witness is known to pass: use --test-report.")
    yield Summary(f"{text}{' passing' if results.reports else ''} witness", len(contracts))


def _unwitnessed(project: Project, contract: Requirement) -> Finding:
    tests = code_links(project).of(contract.id, Role.VERIFIES)
    return Finding(
        f"{contract.id} has no integration witness",
        requirements=(contract.id,),
        locations=(contract.at(),),
        fix="Put the comment `ID:integration:integration` above a test that runs both sides.",
        details=tuple(dict.fromkeys(f"verified, not as a witness, by {x.target}" for x in tests)),
        instance_of=SharedFact("contracts have no integration witness"),
    )
