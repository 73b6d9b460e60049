"""What OpenFastTrace demands: links to the current revision, and the coverage that is needed."""

from collections import defaultdict
from collections.abc import Sequence

from proofaudit.model.finding import Finding, Severity, SharedFact
from proofaudit.model.location import Location
from proofaudit.readers.specs.drafts import ItemDraft
from proofaudit.readers.specs.formats.openfasttrace.ids import Revisions, revision_of
from proofaudit.readers.specs.formats.openfasttrace.tags import CoverageTag
from proofaudit.readers.specs.spec_format import SpecReading, ToolRule


def check_revisions(
    drafts: Sequence[tuple[str, ItemDraft]],
    tags: Sequence[CoverageTag],
    revisions: Revisions,
    reading: SpecReading,
) -> None:
    links = [(tag.path, tag.covers, Location(tag.path, tag.line), "tag") for tag in tags]
    links += (
        (draft.id, link.target, Location(path, link.line), link.kind)
        for path, draft in drafts
        if draft.fields.get("status") != "rejected"
        for link in draft.links
    )
    reading.examined[ToolRule.REVISIONS] += len(links)
    places = defaultdict(list)
    for source, typed, place, kind in links:
        if revisions.resolve(typed) != typed:
            places[source, typed, kind].append(place)
    for (source, typed, kind), same in places.items():
        current = revisions.resolve(typed)
        state = "is outdated" if revision_of(typed) < revision_of(current) else "does not exist yet"
        reading.findings[ToolRule.REVISIONS].append(
            Finding(
                f"{source} names {typed}, a revision that {state}: the item is {current}",
                (current if kind == "tag" else source,),
                tuple(same),
                "Read it against the item as it now stands, then write that revision.",
                f"{source}->{typed}",
                # OpenFastTrace does not follow `Depends`.
                Severity.WARNING if kind == "depends" else None,
                parts=(current,),
                instance_of=SharedFact("links name another revision", source),
            )
        )


def check_needs(tags: Sequence[CoverageTag], revisions: Revisions, reading: SpecReading) -> None:
    covering: defaultdict[str, dict[str, Location]] = defaultdict(dict)
    """For each item, the types that cover it, and a place where each does."""
    for item in reading.items:
        for link in item.links:
            if link.kind == "covers" and item.is_live:
                covering[link.target].setdefault(item.type, link.location)
    for tag in tags:
        covering[revisions.resolve(tag.covers)].setdefault(tag.type, Location(tag.path, tag.line))
    findings = reading.findings[ToolRule.NEEDS]
    for item in (item for item in reading.items if item.is_live):
        needs, covered = dict.fromkeys(item.texts("needs")), covering[item.id]
        reading.examined[ToolRule.NEEDS] += len(needs.keys() | covered.keys())
        findings += (
            Finding(
                f"{item.id} needs {kind}, and no {kind} covers it",
                (item.id,),
                (item.at("needs"),),
                f"Cover it with an item or a tag of that type, or take {kind} out of its `Needs`.",
                f"{item.id}:{kind}",
                instance_of=SharedFact(f"items need {kind} and lack it"),
            )
            for kind in needs
            if kind not in covered
        )
        findings += (
            Finding(
                f"{item.id} is covered by {kind}, which it does not need",
                (item.id,),
                (place,),
                f"Add {kind} to its `Needs`, or correct the link.",
                f"{item.id}:{kind}:unwanted",
                instance_of=SharedFact(f"items are covered by {kind} and do not need it"),
            )
            for kind, place in covered.items()
            if kind not in needs
        )
