from collections import defaultdict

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
    counted,
)
from proofaudit.api.code import CodeLinks, StrayMarker, code_links


# Implements: SW-REQ-103
@check(stage=Stage.IMPL, severity=Severity.ERROR)
def annotation_validity(project: Project) -> Report:
    """A marker names an unknown id, or a `*_extra` target is gone.

    ## Why it matters

    The code looks traced and is not. A near miss, such as `Verifies SW-REQ-001` with no colon or
    an id in the wrong case, is a warning. So are a marker on code that is commented out or
    on a test that a namesake replaces. A source file that cannot be read leaves the audit
    incomplete. `--verbose` names the files that were skipped.

    ## Failing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="cart.py"
    # Implements: SW-REQ-010
    def total(prices):
        return sum(prices)
    ```

    ## Passing example

    ```yaml title="specs/software/requirements/SW-REQ-001.req.yaml"
    id: SW-REQ-001
    status: approved
    ```

    ```python title="cart.py"
    # Implements: SW-REQ-001
    def total(prices):
        return sum(prices)
    ```

    ## How to fix

    Correct the marker or the entry, or remove it.

    ## What it does not check

    Whether the code does what the requirement says, markers that name a terminal requirement
    (`retired_cleanup`), and the `*_extra` entries of terminal requirements.
    """
    found = code_links(project)
    broken = [x for x in found.broken_entries if project.requirements[x.requirement].is_live]
    unknown: dict[tuple[str, str], list[StrayMarker]] = defaultdict(list)
    for marker in found.unknown:
        unknown[marker.location.path, marker.typed].append(marker)
    for (path, typed), markers in unknown.items():
        meant = markers[0].meant
        yield Finding(
            f"{path} names {typed}, which does not exist"
            + (f"; did you mean {meant}?" if meant else ""),
            locations=tuple(marker.location for marker in markers),
            fix="Correct the id, or remove the marker. `proof req list` shows the ids.",
            instance_of=SharedFact("markers name an id that does not exist", f"{typed} in {path}"),
            key=f"{path}:{typed}",
            parts=tuple(marker.symbol or "" for marker in markers),
        )
    for entry in broken:
        keys = entry.entry.keys
        yield Finding(
            f"{entry.requirement} links to {entry.target}, but {entry.cause}",
            requirements=(entry.requirement,),
            locations=(entry.entry,),
            fix=f"Correct or remove the entry{f' in `traces.{keys[1]}`' if keys else ''}.",
            key=f"{entry.requirement}->{entry.target}",
            instance_of=SharedFact("listed links to code lead nowhere"),
        )
    for miss in found.near_misses:
        yield Finding(
            f"{miss.typed} in {miss.location.path} makes no link: {miss.cause}",
            requirements=(miss.meant,) if miss.meant else (),
            locations=(miss.location,),
            fix=f"Write `{miss.role.title()}: {miss.meant or miss.typed}`.",
            key=f"{miss.location.path}:{miss.symbol or ''}:{miss.typed}",
            severity=Severity.WARNING,
            instance_of=SharedFact("mentions of an id make no link", str(miss.location)),
        )
    for marker in found.dead:
        yield Finding(
            f"{marker.typed} in {marker.location.path} {marker.role} nothing: {marker.cause}",
            requirements=(marker.meant,) if marker.meant else (),
            locations=(marker.location,),
            fix="Make that code run, under a name of its own, or remove the marker.",
            key=f"{marker.location.path}:{marker.symbol or ''}:{marker.typed}:dead",
            severity=Severity.WARNING,
            instance_of=SharedFact("markers are on code that never runs", str(marker.location)),
        )
    for error in found.unreadable:
        yield BlindSpot(
            f"{error.path} {error.cause}, so its markers were not read",
            locations=(Location(error.path),),
            fix="Make it readable, or add it to `lint.exclude` in proof.yaml.",
            key=error.path,
        )
    yield from _left_aside(found)
    valid = sum(map(len, found.by_requirement.values()))
    faulty = len(found.unknown) + len(broken) + len(found.near_misses) + len(found.dead)
    if not (valid or faulty or found.unreadable):
        raise Skip("there are no markers; put `Implements: ID` or `Verifies: ID` in a comment")
    links = counted(valid + faulty, "link")
    text = f"{faulty} of {links} cannot be followed" if faulty else f"{links} resolved"
    yield Summary(f"{text}; {counted(len(found.scanned), 'file')} read", valid + faulty)


def _left_aside(found: CodeLinks) -> Report:
    if found.misplaced:
        yield Notice(
            f"nothing is verified by {counted(len(found.misplaced), 'marker')} outside tests; "
            f"the first is at {found.misplaced[0].location}"
        )
    for marker in found.misplaced[1:]:
        yield Notice(f"{marker.location}: {marker.typed} is outside tests", verbose_only=True)
    for marker in found.continued:
        text = f"{marker.location}: {marker.typed} makes no link, as it continues a sentence"
        yield Notice(text, verbose_only=True)
    for path, reason in found.skipped:
        yield Notice(f"skipped {path}: it {reason}", verbose_only=True)
