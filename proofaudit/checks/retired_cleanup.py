from collections import defaultdict
from itertools import groupby
from shlex import join

from proofaudit.api import (
    Finding,
    Link,
    LinkKind,
    Project,
    Remedy,
    Report,
    Severity,
    SharedFact,
    Stage,
    Summary,
    check,
    counted,
)
from proofaudit.api.code import code_links
from proofaudit.api.repositories import repository_at

_MANY = "links lead to what is no longer live"


# Implements: SW-REQ-003
@check(stage=Stage.IMPL, severity=Severity.WARNING)
def retired_cleanup(project: Project) -> Report:
    """A live requirement or a marker links to a superseded, retired or rejected requirement.

    ## Why it matters

    The link resolves, so it looks sound, but it rests on something that no longer holds. The
    finding names the live replacement, where there is one.

    ## Failing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: superseded
    lifecycle: {superseded_by: STK-REQ-002}
    ```

    ```yaml title="specs/stakeholder/requirements/STK-REQ-002.req.yaml"
    id: STK-REQ-002
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    traces: {satisfies: [STK-REQ-001]}
    ```

    ## Passing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: superseded
    lifecycle: {superseded_by: STK-REQ-002}
    ```

    ```yaml title="specs/stakeholder/requirements/STK-REQ-002.req.yaml"
    id: STK-REQ-002
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    traces: {satisfies: [STK-REQ-002]}
    ```

    ## How to fix

    Run the `proof req supersede … --relink` command that the finding gives. Where there is no
    replacement, remove the link or point it elsewhere.

    ## What it does not check

    Links from requirements that are themselves no longer live, and mentions in prose.
    """
    stale: dict[tuple[str, str], list[Link]] = defaultdict(list)
    # A problem report tells of the past, as a closed item does.
    live = (r for r in project.items.values() if r.is_live and r.type != "problem_report")
    links = [x for r in live for x in r.links if x.kind is not LinkKind.REPLACED_BY]
    theirs = project.other_items
    for link in links:
        target = project.requirements.get(link.target) or project.other_items.get(link.target)
        if target and not target.is_live and not (target.repository and link.source in theirs):
            stale[link.source, link.target].append(link)
    for (source, old), same_pair in stale.items():
        state, fix, remedy = _advice(project, old, same_pair[0].path)
        yield Finding(
            f"{source} links to {old}, which is {state}",
            requirements=(source,),
            locations=tuple(link.location for link in same_pair),
            fix=fix,
            instance_of=SharedFact(_MANY, old),
            remedy=remedy,
            key=f"{source}->{old}",
        )
    count, examined = len(stale), len(links)
    for old, in_code in code_links(project).by_requirement.items():
        markers = [link for link in in_code if not link.entry]
        examined += len(markers)
        if markers and not project.items[old].is_live:
            count += len(markers)
            for path, group in groupby(markers, key=lambda link: link.path):
                state, fix, remedy = _advice(project, old, path)
                same_file = list(group)
                yield Finding(
                    f"{path} links to {old}, which is {state}",
                    requirements=(old,),
                    locations=tuple(link.location for link in same_file),
                    fix=fix,
                    instance_of=SharedFact(_MANY, old),
                    remedy=remedy,
                    key=f"{path}->{old}",
                    parts=tuple(link.target for link in same_file),
                )
    found = counted(count, "link") if count else "no links"
    yield Summary(f"{found} to requirements that are no longer live", examined)


def _advice(project: Project, old: str, path: str) -> tuple[str, str, Remedy | None]:
    """Its state, and the fix in words and as a command."""
    closed, new = project.items[old], project.live_replacement(old)
    if new is None:
        return closed.status, "Remove the link, or point it at a live requirement.", None
    if (other := repository_at(project, path)) or closed.repository:
        fix = f"Point the link at the replacement{f', in {other.way}' if other else ''}."
        return f"{closed.status}; its replacement is {new}", fix, None
    command = ("proof", "req", "supersede", old, "--replacement", new, "--relink")
    remedy = None if closed.is_foreign else Remedy(f"Move the links from {old} to {new}.", command)
    return f"{closed.status}; its replacement is {new}", f"Run `{join(command)}`.", remedy
