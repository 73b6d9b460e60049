import shlex

from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Notice,
    Origin,
    Project,
    Report,
    Severity,
    Skip,
    Stage,
    Summary,
    check,
    counted,
    listing,
)
from proofaudit.api.mirrors import Agreement, DifferingCase, agreement_of, require_mirrors

_MOST_SHOWN = 1000
_CAPTURE = "`proof mirror capture --inputs DIR -o FILE -- COMMAND`"


# Implements: SW-REQ-775
@check(stage=Stage.VERIFY, severity=Severity.ERROR)
def mirror_agrees(project: Project) -> Report:
    """The old and the new side of a rewrite give different outputs for a case.

    ## Why it matters

    Users rely on what the old code does, specified or not. The two files under `cases` are compared
    as data, without the configured paths and patterns and within the tolerance. A case that one
    side lacks, an empty file and a capture older than its code are no agreement. Neither are two
    time-outs, nor, where test reports stand in, a test that did not pass on both sides.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/software, prefix: SW-REQ, type: software}]
      components: {js: {paths: [js]}, py: {paths: [py]}}
      mirrors:
        cart: {old: js, new: py, cases: {old: old.jsonl, new: new.jsonl}}
    ```

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```js title="js/cart.js"
    function netPrice(gross) { return gross / 1.2 }
    ```

    ```python title="py/cart.py"
    def net_price(gross):
        return gross / 1.2
    ```

    ```json title="old.jsonl"
    {"case": "twelve", "output": {"net": 10}}
    ```

    ```json title="new.jsonl"
    {"case": "twelve", "output": {"net": 9.6}}
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/software, prefix: SW-REQ, type: software}]
      components: {js: {paths: [js]}, py: {paths: [py]}}
      mirrors:
        cart: {old: js, new: py, cases: {old: old.jsonl, new: new.jsonl}}
    ```

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```js title="js/cart.js"
    function netPrice(gross) { return gross / 1.2 }
    ```

    ```python title="py/cart.py"
    def net_price(gross):
        return gross / 1.2
    ```

    ```json title="old.jsonl"
    {"case": "twelve", "output": {"net": 10}}
    ```

    ```json title="new.jsonl"
    {"case": "twelve", "output": {"net": 10.0}}
    ```

    ## How to fix

    Correct the port and capture it again. If the difference is wanted, run
    `proof mirror review NAME --differs CASE`, which holds for those two outputs only.

    ## What it does not check

    Inputs that no case has, and standard error. It runs neither program.
    """
    require_mirrors(project)
    found = {mirror.name: agreement_of(project, mirror) for mirror in project.config.mirrors}
    if not any(found.values()):
        raise Skip("no mirror names its `cases`")
    summaries = []
    for name, agreement in found.items():
        if agreement is None:
            yield Notice(f"{name} names no `cases`")
            continue
        yield from _of_files(name, agreement)
        origins = tuple(Origin(f"{name}:{path}") for path in agreement.void)
        yield from (_difference(name, x, origins) for x in agreement.differing[:_MOST_SHOWN])
        if rest := agreement.differing[_MOST_SHOWN:]:
            yield Finding(
                f"{name}: the sides differ in {counted(len(rest), 'more case')}: "
                + listing(case.name for case in rest),
                locations=rest[0].locations,
                fix="Settle the differences above, and these are shown in turn.",
                key=f"{name}:more",
                parts=tuple(f"{case.name} {case.outputs}" for case in rest),
                follows_from=origins,
            )
        accepted = f", {len(agreement.accepted)} differing on purpose" * bool(agreement.accepted)
        total = counted(agreement.total, "case")
        outcome = f"{agreement.agreeing} of {total} agreeing{accepted}"
        summaries.append(f"{name}: {outcome if agreement.total else 'no case was compared'}")
    yield Summary("; ".join(summaries), sum(x.total for x in found.values() if x))


def _of_files(name: str, agreement: Agreement) -> Report:
    for error in agreement.faults:
        yield BlindSpot(
            str(error),
            locations=(Location(error.path, error.line or 1),),
            fix=f"Correct the file, or write it with {_CAPTURE}.",
            key=f"{name}:{error.path}",
        )
    for path, cause in agreement.void.items():
        yield Finding(
            f"{path} {cause}",
            locations=(Location(path, 1),),
            fix=f"Make it again, as with {_CAPTURE}.",
            key=f"{name}:{path}",
            waivable=False,
        )
    for path, cases in agreement.lacking.items():
        yield Finding(
            f"{path} lacks {counted(len(cases), 'case')} of the other side: {listing(cases)}",
            locations=(Location(path, 1),),
            fix="Capture both sides on the same inputs.",
            key=f"{name}:{path}:lacking",
            parts=tuple(cases),
        )


def _difference(name: str, case: DifferingCase, origins: tuple[Origin, ...]) -> Finding:
    where, old, new = case.difference
    verb = "differs, and not as was accepted," if case.was_accepted else "differs"
    message = f"{verb} in its {where}: old {old}, new {new}"
    if where == "result" and old == new:
        message = f"has no result on either side: {old}"
    accept = f"proof mirror review {name} --differs {shlex.quote(case.name)}"
    return Finding(
        f"case {case.name} {message}",
        locations=case.locations,
        fix="Capture both sides on the same inputs."
        if where == "input"
        else f"Correct the port, or run `{accept}`.",
        key=f"{name}:case:{case.name}",
        parts=(" ".join(case.outputs),),
        follows_from=origins,
    )
