from collections import defaultdict
from collections.abc import Iterator

from proofaudit.api import (
    UNRESOLVED_LINKS,
    BlindSpot,
    Finding,
    Link,
    Notice,
    Project,
    Report,
    Requirement,
    Severity,
    SharedFact,
    Stage,
    Summary,
    agreeing,
    check,
)

_NO_LINKS = ("components", "reviewed_at", "reviewed_by", "reviewed_fingerprint")


# Implements: SW-REQ-003
@check(stage=Stage.SPEC, severity=Severity.ERROR)
def links_resolve(project: Project) -> Report:
    """A link names an id that does not exist.

    ## Why it matters

    A link that leads nowhere looks like traceability and gives none. This follows `parent`,
    `traces.satisfies`, the `derived_reqs` of acceptance criteria, the replacements in `lifecycle`,
    and every kind in `link_kinds`. Three things are warnings: an unknown id in the
    `affected_requirements` of a known issue, risk or problem report; ids under a key of `traces`
    that `link_kinds` does not declare; and a link that dangled in an imported source, which is
    kept in the attribute `Unresolved Links`.

    ## Failing example

    ```yaml title="specs/stakeholder/requirements/STK-REQ-001.req.yaml"
    id: STK-REQ-001
    status: approved
    ```

    ```yaml title="specs/system/requirements/SYS-REQ-001.req.yaml"
    id: SYS-REQ-001
    status: approved
    traces: {satisfies: [STK-REQ-01]}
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

    ## How to fix

    Correct the id; the finding names the likely one. If its file was deleted, restore it and
    run `proof req retire`.

    ## What it does not check

    Links to requirements that exist but are no longer live (`retired_cleanup`), and ids in code
    (`annotation_validity`).
    """
    dangling: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in project.trace.dangling:
        # An unreadable file is one fault already, not one more for each link to it.
        if not (project.is_unseen(link.target) or _is_set_aside(project.items[link.source], link)):
            dangling[link.source, link.target].append(link)
    for (source, target), links in dangling.items():
        fields = " and ".join(dict.fromkeys(link.field for link in links))
        likely = project.likely_id(target)
        hint = f"; did you mean {likely}?" if likely and likely != source else ""
        yield Finding(
            f"{source} names {target} in {fields}, and there is no such requirement{hint}",
            requirements=(source,),
            locations=tuple(link.location for link in links),
            fix="Correct the id, or remove the link. `proof req list` shows the ids.",
            key=f"{source}->{target}",
            severity=Severity.WARNING if source in project.issue_records.items else None,
            instance_of=SharedFact("links name no requirement", f"{source}→{target}"),
        )
    yield from _undeclared_kinds(project)
    imported = list(_unresolved_in_source(project))
    yield from imported
    total, broken = len(project.trace.links) + len(imported), len(dangling) + len(imported)
    if broken:
        yield Summary(f"{agreeing(broken, 'link', 'leads', 'lead')} nowhere", total)
    else:
        yield Summary(agreeing(total, "link", "resolves", "resolve"), total)


def _is_set_aside(item: Requirement, link: Link) -> bool:
    """The other tools do not look at an inactive or rejected item. Of the links in another
    repository, only those into this project are for it to answer."""
    return (item.is_foreign and not item.is_live) or bool(item.repository and "#" in link.target)


def _undeclared_kinds(project: Project) -> Iterator[BlindSpot | Notice]:
    """A key that holds no id of this project, such as one for tickets, is no link."""
    holders: dict[str, list[Requirement]] = defaultdict(list)
    for item in (item for item in project.live if not item.is_foreign):
        for key in traces if isinstance(traces := item.data.get("traces"), dict) else ():
            if not (key in project.link_kinds or key in _NO_LINKS or key.endswith("_extra")):
                holders[key].append(item)
    prefixes = tuple(f"{spec.prefix}-" for spec in project.config.specs if spec.prefix)
    for key, items in holders.items():
        named = [
            (item, text)
            for item in items
            for text in item.texts("traces", key)
            if text in project.items or text.startswith(prefixes)
        ]
        if not named:
            yield Notice(f"`traces.{key}` holds no id, and is not followed", verbose_only=True)
            continue
        yield BlindSpot(
            f"`traces.{key}` is not followed, so no check sees its links, such as that from "
            f"{named[0][0].id} to {named[0][1]}",
            locations=tuple(dict.fromkeys(item.at("traces", key) for item, _ in named)),
            fix=f"Add `{key}` to `link_kinds` in {project.config.path}.",
            key=f"traces.{key}",
            severity=Severity.WARNING,
            parts=tuple(f"{item.id}->{text}" for item, text in named),
            required=False,
        )


def _unresolved_in_source(project: Project) -> Iterator[Finding]:
    for requirement in project.live:
        if "attributes" not in requirement.data:
            continue
        texts = requirement.texts("attributes", UNRESOLVED_LINKS)
        names = (line.strip() for text in texts for line in text.split("\n"))
        for name in dict.fromkeys(filter(None, names)):
            exists = name in project.requirements
            cause = "which was not there when it was imported" if exists else "which leads nowhere"
            yield Finding(
                f"{requirement.id} has a link with {name} in its source, {cause}",
                requirements=(requirement.id,),
                locations=(requirement.at("attributes", UNRESOLVED_LINKS),),
                fix="Correct the link in the source, or import what it names, then `proof import` "
                "the source again. If the source is no longer used, remove the attribute.",
                key=f"{requirement.id}->{name} (imported)",
                instance_of=SharedFact("imported links lead nowhere"),
                severity=Severity.WARNING,
            )
