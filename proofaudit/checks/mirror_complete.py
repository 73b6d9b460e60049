import shlex

from proofaudit.api import (
    Finding,
    Notice,
    Project,
    Report,
    Severity,
    Stage,
    Summary,
    check,
    counted,
    listing,
)
from proofaudit.api.mirrors import LedgerRow, PortState, ledgers, progress_of, require_mirrors


# Implements: SW-REQ-778
@check(stage=Stage.IMPL, severity=Severity.ERROR)
def mirror_complete(project: Project) -> Report:
    """A function, type, requirement or contract of a rewrite's old side is not ported.

    ## Why it matters

    What nobody ported is lost on the day the old code is switched off. Every row must be ported or
    dropped on purpose, unless proof.yaml sets a floor, which a team raises as it goes:

    ```yaml
    checks:
      mirror_complete:
        floor: 60           # or for each mirror: {parser: 60, billing: 15}
    ```

    Under `--since`, only gaps that the change brings count.

    ## Failing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/software, prefix: SW-REQ, type: software}]
      components: {js: {paths: [js]}, py: {paths: [py]}}
      mirrors:
        cart: {old: js, new: py}
    ```

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```js title="js/cart.js"
    function netPrice(gross) { return gross / 1.2 }
    ```

    ```python title="py/cart.py"
    def gross_price(gross):
        return gross / 1.2
    ```

    ## Passing example

    ```yaml title="proof.yaml"
    project:
      specs: [{path: specs/software, prefix: SW-REQ, type: software}]
      components: {js: {paths: [js]}, py: {paths: [py]}}
      mirrors:
        cart: {old: js, new: py}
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

    ## How to fix

    Port it. If it is ported under another name, put `Mirrors: path:symbol` above the new code. If
    it is not wanted, say so with `proof mirror review NAME ROW --dropped`.

    ## What it does not check

    Whether a port is right (`mirror_agrees`), and code outside any function or type.
    """
    require_mirrors(project)
    floors, summaries, examined = _floors(project), [], 0
    for ledger in ledgers(project):
        yield from ledger.blind_spots()
        name, tally = ledger.mirror.name, progress_of(ledger.rows).tally
        gaps = [row for row in ledger.rows if row.state is PortState.UNPORTED]
        rowless = (p for p, x in ledger.old.files.items() if x.loose_lines)
        if scripts := [p for p in rowless if all(x.is_value for x in ledger.old.of(p))]:
            yield Notice(f"{name} has no row for the code in {listing(scripts, most=3)}")
        floor = floors.get(name, 100)
        summaries.append(f"{name}: {tally.covered} of {counted(tally.needed, 'row')} done")
        examined += tally.needed
        if floor == 100:
            yield from (_gap(project, name, row) for row in gaps)
        elif 100 * tally.covered < floor * tally.needed:
            yield Finding(
                f"{name} is {tally.percent:g}% ported, below its floor of {floor:g}%; "
                f"not ported: {listing((row.old for row in gaps), most=4)}",
                locations=tuple(row.location for row in gaps[:20]),
                fix=f"`proof mirror status {name} --state unported` says what to port next.",
                key=f"{name}:floor",
                parts=tuple(row.old for row in gaps),
            )
        elif int(tally.percent) > floor:
            yield Notice(f"the floor of {name} can rise from {floor:g}% to {int(tally.percent)}%")
    yield Summary("; ".join(summaries), examined)


def _gap(project: Project, name: str, row: LedgerRow) -> Finding:
    candidates = listing(row.candidates, most=3)
    if row.is_item:
        doubt, fix = "", f"Put `Implements: {row.old}` above {candidates or 'its new code'}"
    else:
        doubt = f", unless it is {candidates}" if candidates else ""
        fix = f"Port it, or put `Mirrors: {row.old}` above its port"
    return Finding(
        f"{row.old} is not ported{doubt}",
        requirements=(row.old,) if row.is_item and row.old in project.items else (),
        locations=(row.location,),
        fix=f"{fix}, or run `proof mirror review {name} {shlex.quote(row.old)} --dropped`.",
        key=f"{name}:{row.old}",
    )


def _floors(project: Project) -> dict[str, float]:
    keys, names = ("checks", "mirror_complete", "floor"), [x.name for x in project.config.mirrors]
    given, floors = project.options("mirror_complete").get("floor"), {}
    for name, value in (given if isinstance(given, dict) else dict.fromkeys(names, given)).items():
        if name not in names:
            raise project.config_error((*keys, name), f"is none of the mirrors: {listing(names)}")
        floors[name] = project.percentage(keys, value)
    return floors
