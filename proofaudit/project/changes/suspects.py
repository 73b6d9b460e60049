"""Which requirements are no longer what was reviewed, or what they were at a revision."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from proofaudit.model.code import Role
from proofaudit.model.reviews.fingerprint import digest_of, fingerprint
from proofaudit.model.reviews.review import Cause, How, Part, Subject, Suspect, Target
from proofaudit.project.changes.reviews import reviews
from proofaudit.project.code.links import code_links
from proofaudit.project.code.source_files import symbols_of
from proofaudit.project.contracts.watched import watched_digest
from proofaudit.project.project import Project, fact
from proofaudit.project.repositories.joined import origin_of
from proofaudit.readers.source.symbol_table import FileSymbols

K = TypeVar("K", bound=str | Target)


@dataclass(frozen=True, slots=True)
class Standing:
    """Each live requirement is in one of the three."""

    suspects: list[Suspect]
    current: list[str]
    unreviewed: list[str]
    """With no review, or against a revision, new since then."""


def fingerprint_of(project: Project, identifier: str) -> str:
    known = _fingerprints(project)
    if identifier not in known:
        # As it is written in its own repository, whoever looks at it.
        origin = origin_of(project, identifier)
        item = origin[0].project.requirements[origin[1]] if origin else project.items[identifier]
        known[identifier] = fingerprint(item.data)
    return known[identifier]


def subject_of(project: Project, identifier: str) -> Subject:
    """What a review made now would be about."""
    return Subject(
        fingerprint_of(project, identifier),
        {x: fingerprint_of(project, x) for x in project.parents(identifier)},
        code_of(project, identifier),
        tuple(_replaced(project).get(identifier, ())),
    )


def code_of(project: Project, identifier: str) -> dict[Target, str]:
    """The digest of each piece of code or test that is linked to a requirement."""
    digests: dict[Target, set[str]] = {}
    for link in code_links(project).by_requirement.get(identifier, ()):
        if link.role is not Role.DOCUMENTS:
            target = Target(link.role.value, link.path, link.symbol or "")
            digests.setdefault(target, set()).add(watched_digest(project, link))
    # Overloads share a name.
    return {t: min(d) if len(d) == 1 else digest_of(sorted(d)) for t, d in digests.items()}


# Implements: SW-REQ-132
@fact
def standing(project: Project) -> Standing:
    """Against the review records."""
    found, records = Standing([], [], []), reviews(project)
    for requirement in project.live:
        identifier, review = requirement.id, records.review_of(requirement.id)
        if review:
            causes = tuple(_causes(project, identifier, review.subject))
        elif fault := records.fault_of(identifier):
            causes = (Cause(Part.RECORD, How.UNREADABLE, str(fault)),)
        else:
            replaced = _replaced(project).get(identifier, ()) if records.records else ()
            causes = tuple(
                Cause(Part.REPLACES, How.ADDED, x) for x in replaced if records.review_of(x)
            )
        if causes:
            found.suspects.append(Suspect(identifier, causes, review.decision if review else None))
        else:
            (found.current if review else found.unreviewed).append(identifier)
    return found


def standing_since(project: Project, base: Project | None) -> Standing:
    """Against an earlier state of the project. What has a current review is not suspect."""
    found = Standing([], [], [])
    reviewed = set(standing(project).current)
    for requirement in project.live:
        identifier = requirement.id
        if identifier in reviewed:
            found.current.append(identifier)
        elif base is None or identifier not in base.requirements:
            found.unreviewed.append(identifier)
        elif causes := tuple(_causes(project, identifier, subject_of(base, identifier))):
            found.suspects.append(Suspect(identifier, causes))
        else:
            found.current.append(identifier)
    return found


def code_changes(
    project: Project, old: Mapping[Target, str], new: Mapping[Target, str]
) -> Iterator[Cause]:
    """Code that is the same in a renamed file has not changed."""
    if old == new:
        return
    arrived: defaultdict[tuple[str, str, str], list[Target]] = defaultdict(list)
    for target, digest in new.items():
        if target not in old:
            arrived[target.role, target.symbol, digest].append(target)
    moved = set()
    for target, digest in old.items():
        twins = arrived.get((target.role, target.symbol, digest))
        if target not in new and twins and not os.path.lexists(project.root / target.path):
            moved |= {target, twins.pop()}
    unreadable = _unreadable_sources(project)
    old, new = ({t: digest for t, digest in side.items() if t not in moved} for side in (old, new))
    yield from _differences(Part.CODE, old, new, lambda target: target.path in unreadable)


def _causes(project: Project, identifier: str, then: Subject) -> Iterator[Cause]:
    now = subject_of(project, identifier)
    if now == then:
        return
    if now.fingerprint != then.fingerprint:
        yield Cause(Part.TEXT, How.CHANGED, identifier, then.fingerprint, now.fingerprint)
    yield from _differences(Part.PARENT, then.parents, now.parents, project.is_unseen)
    known = set(then.replaces)
    yield from (Cause(Part.REPLACES, How.ADDED, x) for x in now.replaces if x not in known)
    yield from code_changes_since_review(project, then.code, now.code)


def code_changes_since_review(
    project: Project, old: Mapping[Target, str], new: Mapping[Target, str]
) -> Iterator[Cause]:
    return code_changes(project, _by_symbol(project, old, new), new)


def _by_symbol(
    project: Project, old: Mapping[Target, str], new: Mapping[Target, str]
) -> dict[Target, str]:
    """A review made when a file was read as plain text holds for its symbols, until it changes."""
    found = dict(old)
    differing = [target for target in old if old[target] != new.get(target)]
    files = symbols_of(project, {x.path for x in differing} & {x.path for x in new})
    for target in differing:
        file = files.get(target.path)
        heirs = {x: digest for x, digest in new.items() if x[:2] == target[:2]}
        if heirs and isinstance(file, FileSymbols) and file.text_digest == old[target]:
            found.pop(target, None)
            found |= heirs
    return found


def _differences(
    part: Part, old: Mapping[K, str], new: Mapping[K, str], is_unreadable: Callable[[K], bool]
) -> Iterator[Cause]:
    for name in sorted({*old, *new}):
        if old.get(name) == new.get(name):
            continue
        if name in new:
            how = How.CHANGED if name in old else How.ADDED
        else:
            how = How.UNREADABLE if is_unreadable(name) else How.REMOVED
        yield Cause(part, how, name, old.get(name, ""), new.get(name, ""))


@fact
def _replaced(project: Project) -> dict[str, list[str]]:
    """By replacement, the closed requirements that have no live child or marker left."""
    replaced = defaultdict(list)
    for old in project.requirements.values():
        if not old.is_live and (heir := project.live_replacement(old.id)):
            has_markers = any(link.entry is None for link in code_links(project).of(old.id))
            if not has_markers and set(project.trace.live_children(old.id)) <= {heir}:
                replaced[heir].append(old.id)
    return replaced


@fact
def _unreadable_sources(project: Project) -> set[str]:
    return {error.path for error in code_links(project).unreadable}


@fact
def _fingerprints(project: Project) -> dict[str, str]:
    return {}
