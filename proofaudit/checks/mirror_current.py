import shlex

from proofaudit.api import (
    BlindSpot,
    Finding,
    Notice,
    Project,
    Remedy,
    Report,
    Severity,
    Stage,
    Summary,
    check,
    counted,
    listing,
)
from proofaudit.api.mirrors import LedgerRow, MirrorLedger, PortState, ledgers, require_mirrors


# Implements: SW-REQ-772
@check(stage=Stage.IMPL, severity=Severity.ERROR)
def mirror_current(project: Project) -> Report:
    """Old code changed after its port was reviewed.

    ## Why it matters

    The old code keeps getting fixes while it is rewritten, and each one that is not carried over
    comes back as a bug. A change to a constant that the code uses counts, and so does removing the
    code. Layout, comments and moving it do not. A pair with no review is a warning, since its
    changes cannot be seen. So is a change to statements outside any function or type, which belong
    to no row. A marker or decision that leads nowhere is an error.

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
    def net_price(gross):
        return gross / 1.2
    ```

    ```console
    $ proof mirror review cart --all --by tests --reason "Read both"
    $ echo "function netPrice(gross) { return gross / 1.25 }" > js/cart.js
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

    ```console
    $ proof mirror review cart --all --by tests --reason "Read both"
    ```

    ## How to fix

    `proof mirror status NAME --state drifted` shows each diff. Carry the change over, or decide
    that it does not apply, and record that with `proof mirror review NAME ROW`.

    ## What it does not check

    Changes to the new code, which a notice counts, and to rows that are dropped or unported.
    """
    require_mirrors(project)
    pairs = drifted = 0
    for ledger in ledgers(project):
        yield from (spot for spot in ledger.blind_spots() if spot.required)
        yield from _leading_nowhere(ledger)
        name, rows = ledger.mirror.name, [row for row in ledger.rows if not row.is_item]
        changed = [row for row in rows if row.state is PortState.DRIFTED]
        yield from (_drift(name, row) for row in changed)
        yield from (_loose_change(ledger, path) for path in ledger.loose_changes())
        ported = [row for row in rows if row.state is PortState.PORTED]
        watched = {x.old: x for x in ported if x.decision and x.decision.verdict == "ported"}
        if unwatched := [row for row in ported if row.old not in watched]:
            yield BlindSpot(
                f"{name}: changes go unseen in {counted(len(unwatched), 'pair')} with no review: "
                + listing((row.old for row in unwatched), most=3),
                locations=tuple(row.location for row in unwatched[:20]),
                fix=f"Read the pairs, and run `proof mirror review {name} ROW`, "
                "or give `--all` for ROW.",
                key=f"{name}:unreviewed",
                severity=Severity.WARNING,
                parts=tuple(row.old for row in unwatched),
                required=False,
            )
        if edited := [row.old for row in watched.values() if not row.is_reviewed]:
            yield Notice(f"the port has changed since its review: {listing(edited, most=3)}")
        pairs, drifted = pairs + len(watched) + len(changed), drifted + len(changed)
    yield Summary(f"{drifted or 'none'} of {counted(pairs, 'reviewed pair')} drifted", pairs)


def _drift(name: str, row: LedgerRow) -> Finding:
    what = "was removed or renamed" if row.kind == "removed" else "changed"
    places = listing((f"{x.name} (line {x.location.line})" for x in row.new), most=3)
    return Finding(
        f"{row.old} {what} since its review" + (f"; its mirror is {places}" if places else ""),
        locations=(row.location, *(x.location for x in row.new)),
        fix=f"Carry the change over, and run `proof mirror review {name} {shlex.quote(row.old)}`.",
        key=f"{name}:{row.old}",
        details=row.diff,
        remedy=_review(name, row.old),
        # So that under --since, a second change to drifted code is new.
        parts=(row.placed.piece.digest,) if row.placed else (),
    )


def _loose_change(ledger: MirrorLedger, path: str) -> Finding:
    name, file = ledger.mirror.name, ledger.old.files[path]
    return Finding(
        f"code outside any function or type changed in {path} since its review",
        locations=tuple(ledger.old.locate(path, line) for line in file.loose_lines[:20] or (1,)),
        fix=f"Carry the change over, and run `proof mirror review {name} {shlex.quote(path)}`.",
        key=f"{name}:{path}:loose",
        severity=Severity.WARNING,
        parts=(file.loose_digest,),
        remedy=_review(name, path),
    )


def _review(name: str, row: str) -> Remedy:
    action = "Carry each change over to the new code, then record its review."
    return Remedy(action, ("proof", "mirror", "review", name), (row,))


def _leading_nowhere(ledger: MirrorLedger) -> Report:
    name = ledger.mirror.name
    for place, target, cause in ledger.broken_markers:
        yield Finding(
            f"`Mirrors: {target}` leads nowhere: {cause}",
            locations=(place,),
            fix=f"Name a row of `proof mirror status {name}`, or remove the comment.",
            key=f"{name}:{place.path}:{target}",
        )
    for row in (row for row in ledger.rows if row.lost):
        yield Finding(
            f"{row.old} was ported to {listing(row.lost, most=3)}, which is gone",
            locations=(row.location,),
            fix=f"Run `proof mirror review {name} {shlex.quote(row.old)}` with "
            "`--mirror PATH:SYMBOL`, `--dropped` or `--unported`.",
            key=f"{name}:{row.old}:lost",
        )
