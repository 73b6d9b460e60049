"""How the requirements of one state of a project differ from those of another."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from proofaudit.model.requirement import Requirement, id_order
from proofaudit.model.reviews.difference import FieldChange, field_changes
from proofaudit.model.reviews.review import How, Target
from proofaudit.project.changes.impact import Downstream, downstream
from proofaudit.project.changes.suspects import code_changes, code_of
from proofaudit.project.code.links import code_links
from proofaudit.project.project import Project


class Kind(StrEnum):
    ADDED = "added"
    CHANGED = "changed"
    SUPERSEDED = "superseded"
    RETIRED = "retired"
    REJECTED = "rejected"
    DELETED = "deleted"
    MOVED = "moved"


@dataclass(frozen=True, slots=True)
class RequirementChange:
    kind: Kind
    requirement: Requirement
    """As it is now, or for a deletion, as it was."""
    old_path: str | None
    """Set if its file moved."""
    fields: tuple[FieldChange, ...]


@dataclass(frozen=True, slots=True)
class LinkChange:
    source: str
    kind: str
    target: str
    how: How
    """CHANGED: the link stands, and the code at its end is different."""


@dataclass(frozen=True, slots=True)
class Changes:
    requirements: tuple[RequirementChange, ...]
    links: tuple[LinkChange, ...]
    impact: Downstream
    unreadable: tuple[str, ...]
    """Files that could not be read on one side, and so were not compared."""


_CODE_KINDS = {"implements": "implemented_by", "verifies": "verified_by"}


# Implements: SW-REQ-137
def compare(old: Project | None, new: Project | None) -> Changes:
    """None stands for a revision that did not have the project."""
    sides = [side for side in (old, new) if side]
    unknown = {x for side in sides for x in side.unreadable if x not in side.requirements}
    before, after = (side.requirements if side else {} for side in (old, new))
    ids = sorted({*before, *after} - unknown, key=id_order)
    changed = [c for x in ids if (c := _change(before.get(x), after.get(x)))]
    links = [link for x in ids for link in _link_changes(x, old, new)]
    starts = [c.requirement.id for c in changed if c.kind is not Kind.MOVED]
    unreadable = {path for side in sides for path in side.unreadable.values()}
    unreadable |= {error.path for side in sides for error in code_links(side).unreadable}
    impact = downstream(new, starts) if new else Downstream((), ())
    return Changes(tuple(changed), tuple(links), impact, tuple(sorted(unreadable)))


def _change(old: Requirement | None, new: Requirement | None) -> RequirementChange | None:
    if old is None or new is None:
        only = old or new
        kind = Kind.ADDED if new else Kind.DELETED
        return RequirementChange(kind, only, None, ()) if only else None
    fields = []
    if old.content != new.content:
        if old.status != new.status:
            fields.append(FieldChange("status", old.status, new.status))
        if old.replacement != new.replacement:
            fields.append(FieldChange("replacement", old.replacement, new.replacement))
        # No fingerprint covers it, but whoever reviews the change must see a new waiver.
        waived, waives = (side.get("audit_ignore") or None for side in (old, new))
        if waived != waives:
            fields.append(FieldChange("audit_ignore", waived, waives))
        fields += field_changes(old.data, new.data)
    old_path = old.path if old.path != new.path else None
    if old.status != new.status and not new.is_live:
        return RequirementChange(Kind(new.status), new, old_path, tuple(fields))
    kind = Kind.CHANGED if fields else Kind.MOVED
    return RequirementChange(kind, new, old_path, tuple(fields)) if fields or old_path else None


def _link_changes(
    identifier: str, old: Project | None, new: Project | None
) -> Iterator[LinkChange]:
    before, after = _links(old, identifier), _links(new, identifier)
    for kind, target in sorted(before ^ after):
        how = How.ADDED if (kind, target) in after else How.REMOVED
        yield LinkChange(identifier, kind, target, how)
    then, now = (code_of(side, identifier) if side else {} for side in (old, new))
    for cause in code_changes(either, then, now) if (either := new or old) else ():
        if isinstance(cause.about, Target) and cause.how is not How.UNREADABLE:
            yield LinkChange(identifier, _CODE_KINDS[cause.about.role], str(cause.about), cause.how)


def _links(project: Project | None, identifier: str) -> set[tuple[str, str]]:
    requirement = project.requirements.get(identifier) if project else None
    return {(link.kind.value, link.target) for link in requirement.links} if requirement else set()
