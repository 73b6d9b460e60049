"""The requirements as a specification to read, and the known issues that affect them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from proofaudit.model.requirement import Requirement
from proofaudit.model.reviews.authored import as_text, authored_fields
from proofaudit.model.spelling import one_line
from proofaudit.project.changes.approval_policy import approval_flaw
from proofaudit.project.project import Project, fact
from proofaudit.reports.dossier.document import (
    Block,
    Labelled,
    Run,
    Section,
    Text,
    chapter,
    fields,
    item_links,
    joined,
    label_of,
    part,
    runs,
    said,
)
from proofaudit.reports.dossier.edition import Edition
from proofaudit.reports.dossier.prose import phrase, prose

_SHOWN_ELSEWHERE = ("title", "description", "type", "parent", "affected_requirements")
_SHORT = 32
_NEVER_SHORT = ("rationale", "interface.")


@fact
def in_reading_order(project: Project) -> dict[str, list[Requirement]]:
    """By the title of their part: levels as proof.yaml lists them, documents as written."""
    levels = {spec: index for index, spec in enumerate(project.config.specs)}
    files = {item.path for item in project.requirements.values()}
    parts = defaultdict(list)

    def order(item: Requirement) -> tuple[int, str, int]:
        level = levels.get(item.spec, len(levels))
        return (level, item.path, item.line) if in_documents(item) else (level, "", 0)

    def in_documents(item: Requirement) -> bool:
        return item.is_foreign and len(files) < len(project.requirements)

    for item in sorted(project.requirements.values(), key=order):
        level = f"{label_of(item.spec.type or 'items')} ({item.spec.path})"
        parts[item.path if in_documents(item) else level].append(item)
    return parts


def live_items(project: Project) -> Iterator[Requirement]:
    return (x for items in in_reading_order(project).values() for x in items if x.is_live)


def requirements(edition: Edition) -> Section:
    project = edition.project
    parts = (
        part(title, *(_entry(project, item) for item in items))
        for title, items in in_reading_order(project).items()
    )
    unread = (said(Run(f"{x} could not be read.", "bad")) for x in project.unreadable.values())
    return chapter("Specification", *unread, *parts)


def issue_records(edition: Edition) -> Section | None:
    project = edition.project
    kinds = defaultdict(list)
    for item in project.issue_records.items.values():
        kinds[f"{label_of(item.type)}s"].append(_entry(project, item))
    parts = [part(title, *entries) for title, entries in kinds.items()]
    note = said("Each is shown with its description and its short fields. Its file has the rest.")
    return chapter("Known issues, risks and problem reports", note, *parts) if parts else None


def _entry(project: Project, item: Requirement) -> Section:
    title, is_record = item.text("title"), item.id not in project.requirements
    heading = joined((item.id, phrase(title), "" if item.is_live else f"({item.status})"), " – ")
    short: list[tuple[str, str]] = [("status", item.status or "none")]
    flaw = approval_flaw(project, item) if item.status == "approved" and not is_record else ""
    short += [("type", item.type)] * (item.type.lower() != "requirement" and not is_record)
    long = []
    for key, value in authored_fields(item.data).items():
        if key in _SHOWN_ELSEWHERE or _is_link(project, key):
            continue
        key = key.removeprefix("attributes.")
        text = one_line(as_text(value))
        if len(text) <= _SHORT and not key.startswith(_NEVER_SHORT) and not text.startswith("- "):
            short.append((key, text))
        elif not is_record:
            long.append((runs(label_of(key)), _value(value)))
    place = f"{item.path}:{item.line}" if item.is_foreign else item.path
    caution = runs(Run(f"Its status is approved, but it {flaw}.", "bad")) if flaw else []
    rest = fields(
        [("Attributes", _in_a_line(short)), ("Approval", caution), *_links(project, item)]
    )
    details = Labelled([*rest.entries, *long, *fields([("Source", place)]).entries])
    statement = prose(item.description) if item.description != title else []
    return Section(heading, 3, [*statement, details], item.id, f"{item.path}:{item.line}")


def _is_link(project: Project, key: str) -> bool:
    home, _, name = key.partition(".")
    return home == "traces" and (name in project.link_kinds or name.endswith("_extra"))


def _closing(item: Requirement) -> Text:
    """The reason, from the last entry of its history."""
    history = None if item.is_live else item.get("lifecycle", "change_history")
    last = history[-1] if history and isinstance(history, list) else None
    keys = ("date", "changed_by", "reason")
    return _in_a_line(_leaves({x: last.get(x) for x in keys})) if isinstance(last, dict) else []


def _links(project: Project, item: Requirement) -> Iterator[tuple[str, Text]]:
    yield "Parents", parents_of(project, item)
    yield "Children", item_links(project.children(item.id))
    yield "Replaced by", item_links(filter(None, [item.replacement]))
    yield "Closed", _closing(item)
    ends = defaultdict(list)
    for link in project.trace.cross_links(item.id):
        if link.kind == "parent" or link.kind == "child":
            continue
        if link.source == item.id:
            ends[label_of(link.kind)].append(link.target)
        else:
            ends[f"Linked from ({link.kind.replace('_', ' ')})"].append(link.source)
    yield from ((label, item_links(dict.fromkeys(ids))) for label, ids in ends.items())


def parents_of(project: Project, item: Requirement) -> Text:
    def shown(parent: str) -> Text:
        known = project.items.get(parent)
        flaw = "does not exist" if not known else "" if known.is_live else known.status
        return runs(item_links([parent]), Run(f" ({flaw})" if flaw else "", "bad"))

    return joined(map(shown, project.trace.parents(item.id, missing=True)), ", ")


def _value(value: Any) -> list[Block]:
    if isinstance(value, str):
        return prose(value)
    if not isinstance(value, list) or all(len(as_text(x)) <= 2 * _SHORT for x in value):
        return [said(phrase(as_text(value)))]
    return [Labelled([(runs("•"), _member(x)) for x in value], is_list=True)]


def _member(value: Any) -> list[Block]:
    if not isinstance(value, dict):
        return _value(value)
    return [said(_in_a_line(_leaves(value)))]


def _leaves(value: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, inner in value.items():
        if isinstance(inner, dict):
            yield from _leaves(inner, f"{prefix}{key}.")
        elif inner:
            yield prefix + key, as_text(inner)


def _in_a_line(pairs: Iterable[tuple[str, str]]) -> Text:
    named = (runs(Run(f"{label_of(key)}: ", "quiet"), phrase(text)) for key, text in pairs)
    return joined(named, "  ·  ")
