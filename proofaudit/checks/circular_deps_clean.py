from proofaudit.api import Finding, Project, Report, Severity, Stage, Summary, check, counted


# Implements: SW-REQ-003
@check(stage=Stage.SPEC, severity=Severity.ERROR)
def circular_deps_clean(project: Project) -> Report:
    """Requirements refine or replace each other in a circle.

    ## Why it matters

    Requirements that justify each other are justified by nothing. Each cycle is shown once, as
    a path. Where more than ten are tangled together, the knot is one finding with one of its
    cycles.

    ## Failing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    parent: SYS-REQ-002
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-002.req.yaml"
    id: SYS-REQ-002
    status: approved
    parent: SYS-REQ-001
    ```

    ## Passing example

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-002.req.yaml"
    id: SYS-REQ-002
    status: approved
    parent: SYS-REQ-001
    ```

    ## How to fix

    Remove the link that points the wrong way.

    ## What it does not check

    Whether a chain of parents reaches the level above (`levels_connected`).
    """
    count = 0
    found = {"refine": project.trace.parent_cycles(), "replace": project.trace.replacement_cycles()}
    for relation, cycles in found.items():
        for cycle, links in cycles:
            if all(x in project.other_items for x in cycle.knot or cycle.path):
                continue
            count += 1
            ring = (*cycle.path, cycle.path[0])
            message = f"cycle of requirements that {relation} each other: {' → '.join(ring)}"
            if cycle.knot:
                message += f", one of many among {len(cycle.knot)} requirements"
            yield Finding(
                message,
                requirements=cycle.knot or cycle.path,
                locations=tuple(link.location for link in links),
                fix="Remove the link that points the wrong way.",
                key=f"cycle:{relation}",
            )
    yield Summary(counted(count, "cycle") if count else "no cycles", len(project.links))
