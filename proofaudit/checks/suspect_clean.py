from proofaudit.api import (
    BlindSpot,
    Finding,
    Location,
    Notice,
    Project,
    Report,
    Severity,
    SharedFact,
    Skip,
    Stage,
    Summary,
    check,
    listing,
)
from proofaudit.api.code import code_links
from proofaudit.api.reviews import Suspect, fingerprint_of, review_remedy, reviews, standing


# Implements: SW-REQ-132
@check(stage=Stage.VERIFY, severity=Severity.WARNING)
def suspect_clean(project: Project) -> Report:
    """A requirement, its parents or its linked code changed since it was reviewed.

    ## Why it matters

    A link says that a child meets its parent, or that a test proves a requirement. That was
    judged against one version of each. A record that is damaged, or from a newer proofaudit, is a
    finding too.

    Requirements that were never reviewed are counted. With `checks.suspect_clean.require_review:
    true`, each is a finding.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: A session ends after 30 minutes.
    ```

    ```console
    $ proof trace review --all --by reviewer --reason "First review."
    $ echo "rationale: Terminals are shared." >> specs/system/requirements/SYS-REQ-001.req.yaml
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    description: A session ends after 30 minutes.
    ```

    ```console
    $ proof trace review --all --by reviewer --reason "First review."
    $ echo "# A comment is no change." >> specs/system/requirements/SYS-REQ-001.req.yaml
    ```

    ## How to fix

    `proof trace suspect` shows each change and what lies downstream. Correct what no longer fits,
    then run `proof trace review ID`.

    ## What it does not check

    Whether a change matters; code that the linked code calls; comments; linked documents; the
    fingerprints of Proof's own reviews, whose recipe is not public.
    """
    records = reviews(project)
    is_required = project.flag("suspect_clean", "require_review")
    if not (is_required or records.bad or any(r.review for r in records.records.values())):
        raise Skip("nothing is reviewed yet; start with `proof trace review --all`")
    found = standing(project)
    owners = {}
    for suspect in found.suspects:
        if fault := records.fault_of(suspect.id):
            owners[fault.path] = (suspect.id,)
        else:
            yield _finding(project, suspect)
    for path, bad in records.bad.items():
        owner, place = owners.get(path, ()), (Location(path, bad.line),)
        text = tuple(fingerprint_of(project, identifier) for identifier in owner)
        message = f"{path} {bad.cause}"
        yield Finding(message, owner, place, bad.remedy, path, parts=text, waivable=False)
    for identifier in found.unreviewed if is_required else ():
        yield Finding(
            f"{identifier} was never reviewed",
            requirements=(identifier,),
            locations=(project.requirements[identifier].at(),),
            fix="Read it with its links, then run `proof trace review ID`.",
            instance_of=SharedFact("requirements were never reviewed"),
            # `--all` would take in the suspects as well.
            remedy=review_remedy(identifier, *[] if found.suspects else ["--all"]),
        )
    if found.unreviewed and not is_required:
        yield Notice(f"Never reviewed, so changes go unseen: {listing(found.unreviewed)}")
    if unread := code_links(project).unreadable:
        yield BlindSpot(
            f"new links go unseen in what was not read: {listing(e.path for e in unread)}",
            locations=tuple(Location(error.path) for error in unread),
            fix="Make each file readable, or add it to `lint.exclude`.",
            key="unread source",
        )
    counts = f"{len(found.suspects)} suspect, {len(found.current)} current"
    never = f", {len(found.unreviewed)} never reviewed" if found.unreviewed else ""
    yield Summary(counts + never, len(found.suspects) + len(found.current))


def _finding(project: Project, suspect: Suspect) -> Finding:
    causes = list(map(str, suspect.causes))
    more = f"; and {len(causes) - 3} more" if len(causes) > 3 else ""
    made = suspect.reviewed
    reviewed = [f"reviewed by {made.by} at {made.at}: {made.reason}"] if made else []
    return Finding(
        f"{suspect.id} is suspect: {'; '.join(causes[:3])}{more}",
        requirements=(suspect.id,),
        locations=(project.requirements[suspect.id].at(),),
        fix="Read `proof trace suspect`, then run `proof trace review ID`.",
        key=f"{suspect.id} suspect",
        # With the new fingerprints, a further change is a new finding for `--since`.
        parts=tuple(f"{cause} {cause.new}" for cause in suspect.causes),
        details=(*reviewed, *(causes if more else ())),
        instance_of=SharedFact("requirements are suspect"),
        remedy=review_remedy(suspect.id, "--suspect"),
    )
