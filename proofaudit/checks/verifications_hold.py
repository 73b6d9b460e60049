from shlex import quote

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Project,
    Report,
    Requirement,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.verifications import (
    Verification,
    VerificationMethod,
    VerificationState,
    named_methods,
    unknown_methods,
    unreadable_verdicts,
    verifications,
)


@check(stage=Stage.VERIFY, severity=Severity.ERROR)
def verifications_hold(project: Project) -> Report:
    """An inspection, analysis or demonstration failed, went stale, or was never recorded.

    ## Why it matters

    A requirement that names such a method in `verification_methods` is verified by a person's
    verdict. A failed verdict is an error until a new one replaces it. A verdict that is missing, or
    older than the requirement's text or its evidence, is a warning and verifies nothing.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    verification_methods: [inspection]
    ```

    ```text title="label.txt"
    Keep dry.
    ```

    ```console
    $ proof req verify SYS-REQ-001 --verdict fail --evidence label.txt --by qa --reason "No date."
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    verification_methods: [inspection]
    ```

    ```text title="label.txt"
    Keep dry. Use by 2031.
    ```

    ```console
    $ proof req verify SYS-REQ-001 --verdict pass --evidence label.txt --by qa --reason "Complete."
    ```

    ## How to fix

    Put right what failed, verify it again, and record that with `proof req verify`.

    ## What it does not check

    Whether the evidence supports the verdict, and changes to files that are not named as evidence.
    """
    for bad in unreadable_verdicts(project):
        yield BlindSpot(f"{bad.path} {bad.cause}", (), (Location(bad.path, bad.line),), bad.remedy)
    for identifier, named in named_methods(project).items():
        if named.unknown:
            yield Finding(
                f"{identifier} names an unknown verification method: {listing(named.unknown)}",
                requirements=(identifier,),
                locations=(project.requirements[identifier].at(*named.keys),),
                fix=f"Use {listing(VerificationMethod)}.",
                severity=Severity.WARNING,
            )
    entries = [(x, entry) for x, own in verifications(project).items() for entry in own]
    if not (entries or unknown_methods(project)):
        raise Skip("no requirement names inspection, analysis or demonstration as its method")
    unmet = [(x, entry) for x, entry in entries if entry.state is not VerificationState.PASSED]
    for identifier, entry in unmet:
        yield _finding(project, project.requirements[identifier], entry)
    yield Summary(f"{len(entries) - len(unmet)} of {len(entries)} hold", len(entries))


def _finding(project: Project, item: Requirement, entry: Verification) -> Finding:
    record, has_failed = entry.record, entry.state is VerificationState.FAILED
    if record is None:
        message = f"{item.id} has no verdict of its {entry.method}"
    elif has_failed:
        message = f"{item.id} failed its {entry.method} by {record.by}: {record.reason}"
    else:
        message = f"the {entry.method} of {item.id} is stale: {listing(entry.changes)}"
    named = named_methods(project).get(item.id)
    files = " ".join(f"--evidence {quote(x)}" for x in (record.evidence if record else ["FILE"]))
    command = f"proof req verify {quote(item.id)} --method {entry.method} --verdict pass {files}"
    return Finding(
        message,
        requirements=(item.id,),
        locations=(item.at(*(named.keys if named else ())),),
        fix=f"Once it is met, run `{command}`.",
        key=f"{item.id}:{entry.method}:{entry.state}",
        severity=None if has_failed else Severity.WARNING,
        parts=(record.at, *entry.changes) if record else (),
        instance_of=SharedFact(f"verdicts of {entry.method} are {entry.state}"),
    )
