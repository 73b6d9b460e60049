from collections import Counter
from collections.abc import Iterator

from proofaudit.api import (
    Finding,
    Location,
    Notice,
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
from proofaudit.api.interfaces import Artifact, Freshness, live_contracts, staleness, unreadable
from proofaudit.api.reviews import review_remedy

_HOW_TO_LINK = "mark its code with `Implements: ID`, or give its callee `provides`"


# Implements: SW-REQ-205
@check(stage=Stage.VERIFY, severity=Severity.WARNING)
def interface_staleness_clean(project: Project) -> Report:
    """A contract's code or operations changed since their last review, or were never reviewed.

    ## Why it matters

    The code behind a contract moves on, and the contract still reads as if it were true.

    A review covers the declarations that implement the contract, and what its operations accept
    and return. A comment, a reordering of an API file, or a change to another declaration or
    operation leaves it current. The option `watch` says how much code counts: `symbol` (the
    default), `signature` for declarations without the bodies of functions, or `file` for every
    byte. A review that has only a file's sha256, as Proof's impact reviews do, holds until any
    byte changes. A contract with no files is unexamined, not clean.

    ## Failing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: find(name)}
    ```

    ```python title="user/store.py"
    # Implements: INT-REQ-001
    def find(name): ...
    ```

    ```console
    $ proof trace review INT-REQ-001 --by reviewer --reason "Matches the code."
    $ printf '%s\\n' "# Implements: INT-REQ-001" "def find(name, tenant): ..." > user/store.py
    ```

    ## Passing example

    ```yaml title="specs/interface/requirements/INT-REQ-001.req.yaml"
    id: INT-REQ-001
    status: approved
    interface: {caller: auth, callee: user, signature: find(name)}
    ```

    ```python title="user/store.py"
    # Implements: INT-REQ-001
    def find(name): ...
    ```

    ```console
    $ proof trace review INT-REQ-001 --by reviewer --reason "Matches the code."
    ```

    ## How to fix

    Read the change against the contract, correct whichever is wrong, and run `proof trace review
    ID`.

    ## What it does not check

    Whether the change breaks a consumer (`interface_changes_compatible`); code that the linked
    declarations call; changes to the contract's own text (`suspect_clean`); whether the
    operation still exists (`interface_signature_resolves`); whether it works
    (`integration_evidence_witnessed`).
    """
    contracts = live_contracts(project)
    if not contracts:
        raise Skip("there is no live contract; give a requirement an `interface:` block")
    found = staleness(project)
    counts = Counter(found.of(contract.id) for contract in contracts)
    examined = len(contracts) - counts[Freshness.UNEXAMINED]
    if not examined:
        raise Skip(f"no contract has a file to examine; {_HOW_TO_LINK}")
    yield from (unreadable(fault, "reviews may be missing") for fault in found.faults)
    for contract in contracts:
        yield from _findings(contract, found.artifacts[contract.id])
    if bare := [c.id for c in contracts if found.of(c.id) is Freshness.UNEXAMINED]:
        yield Notice(f"Unexamined, with no file: {listing(bare)}. For each, {_HOW_TO_LINK}.")
    parts = (f"{counts[state]} {state.replace('_', ' ')}" for state in Freshness)
    yield Summary(f"contracts: {', '.join(parts)}", examined)


def _findings(contract: Requirement, artifacts: tuple[Artifact, ...]) -> Iterator[Finding]:
    for artifact in artifacts:
        path, review = artifact.path, artifact.review
        if artifact.freshness is Freshness.CURRENT:
            continue
        if review is None:
            what, details = "was never reviewed", list[str]()
        else:
            how = "has changed" if artifact.sha256 else "has changed (it is gone or unreadable)"
            what = f"{how} since its review of {review.at[:10] or 'unknown date'}"
            details = [f"reviewed by {review.by or '(nobody named)'} at sha256 {review.sha256}"]
            details += artifact.changes or ()
        places = (Location(path),) if artifact.sha256 else ()
        yield Finding(
            f"{contract.id}: {path} {what}",
            requirements=(contract.id,),
            locations=(*places, contract.at("interface")),
            fix="Read it against the contract, then run `proof trace review ID`.",
            key=f"{path} {artifact.freshness}",
            parts=(artifact.meaning or artifact.sha256 or "",) if review else (),
            details=tuple(details),
            instance_of=SharedFact(
                "links from a contract to a file changed since their review"
                if review
                else "links from a contract to a file were never reviewed"
            ),
            remedy=review_remedy(contract.id, "--suspect")
            if review
            else review_remedy(contract.id),
        )
