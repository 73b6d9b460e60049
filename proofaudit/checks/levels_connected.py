from proofaudit.api import (
    Finding,
    Origin,
    Project,
    Report,
    Requirement,
    Severity,
    SharedFact,
    Skip,
    Spec,
    Stage,
    Summary,
    check,
    share,
)


# Implements: SW-REQ-003
@check(stage=Stage.SPEC, severity=Severity.WARNING)
def levels_connected(project: Project) -> Report:
    """A live requirement has no way up to its parent spec.

    ## Why it matters

    A requirement that serves nothing above it is either not needed or a sign of a missing need.
    The way up may pass through other requirements, on the same level too.

    ## Failing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ## Passing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    traces: {satisfies: [STK-REQ-001]}
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-002.req.yaml"
    id: SYS-REQ-002
    status: approved
    parent: SYS-REQ-001
    ```

    ## How to fix

    Add the requirement that it serves to `traces.satisfies`, or retire it.

    ## What it does not check

    Specs with no `parent_spec`; whether the parent is still live (`retired_cleanup`); the way
    down (`cross_level_complete`).
    """
    lower = [spec for spec in project.config.specs if spec.parent_spec]
    if not lower:
        raise Skip("no spec has a `parent_spec` in proof.yaml")
    examined = cut_off = 0
    for spec in lower:
        connected = _below_parent_spec(project, spec)
        for requirement in project.live:
            if requirement.spec is not spec or not requirement.is_normative:
                continue
            examined += 1
            if requirement.id not in connected:
                cut_off += 1
                field = "links" if requirement.is_foreign else "`traces.satisfies`"
                yield Finding(
                    f"{requirement.id} has no way up to {spec.parent_spec}",
                    requirements=(requirement.id,),
                    locations=(requirement.at(),),
                    fix=f"Add a requirement of {spec.parent_spec} to its {field}, or say "
                    "`derived: true`.",
                    key=requirement.id,
                    follows_from=_origins(project, requirement),
                    instance_of=SharedFact(f"requirements have no way up to {spec.parent_spec}"),
                )
    text = f"all {examined} reach their"
    if cut_off:
        text = share(cut_off, examined, "requirement", "does not reach its", "do not reach their")
    yield Summary(f"{text} parent spec", examined)


def _origins(project: Project, cut_off: Requirement) -> tuple[Origin, ...]:
    """A parent of its own level, or a link up that leads nowhere. One way up is enough."""
    for parent in project.trace.parents(cut_off.id, missing=True):
        if parent not in project.items:
            return (Origin(f"{cut_off.id}->{parent}", "links_resolve"),)
        if project.items[parent].spec is cut_off.spec:
            return (Origin(parent, stands="below"),)
    return ()


def _below_parent_spec(project: Project, spec: Spec) -> set[str]:
    above = [r.id for r in project.requirements.values() if r.spec.path == spec.parent_spec]
    above += (r.id for r in project.live if r.spec is spec and r.is_derived)
    # What hangs from an unreadable file may well be connected, and that file is reported.
    unseen = (link.target for link in project.trace.dangling if project.is_unseen(link.target))
    # The level above may as well be kept in another repository.
    return project.trace.hanging_from([*above, *project.unreadable, *unseen, *project.other_items])
