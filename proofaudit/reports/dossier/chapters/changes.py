"""What changed since an earlier revision."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from proofaudit.model.reviews.difference import field_diff
from proofaudit.project.changes.diff import Kind, RequirementChange
from proofaudit.reports.dossier.document import (
    Run,
    Section,
    Text,
    Words,
    bullets,
    chapter,
    item_link,
    item_links,
    joined,
    label_of,
    part,
    runs,
    said,
    state,
    table,
)
from proofaudit.reports.dossier.edition import Edition
from proofaudit.reports.dossier.prose import message, phrase

_MARKS = {"-": Run("was  ", "bad"), "+": Run("now  ", "good")}


# Implements: SW-REQ-806
def changes(edition: Edition) -> Section | None:
    if not edition.since:
        return None
    revision, commit, found, apis = edition.since
    items = ((item_link(x.requirement.id), x.kind, joined(_lines(x))) for x in found.requirements)
    links: dict[str, list[Words]] = defaultdict(list)
    for link in found.links:
        how = "code changed" if link.how == "changed" else link.how
        links[link.source].append(
            runs(Run(f"{how}: {label_of(link.kind).lower()} ", "quiet"), link.target)
        )
    operations = (
        (f"{x.component}\n{x.operation}", state(x.verdict), message(str(x.change)))
        for x in apis.changes
    )
    loosened = ((message(x.text), str(x.location)) for x in edition.result.loosened)
    unseen = [
        *(f"{x} cannot be read." for x in (*found.unreadable, *apis.unreadable)),
        *apis.unseen,
    ]
    if apis.commit and apis.commit != commit:
        unseen.append(f"APIs were compared with {apis.commit[:12]}, where the two histories part.")
    kinds = Counter(change.kind for change in found.requirements)
    totals = ", ".join(f"{kinds[kind]} {kind}" for kind in Kind if kinds[kind])
    return chapter(
        f"Changes since {revision}",
        said(f"From commit {commit[:12]}: {totals or 'no requirement changed'}."),
        part(
            "Where the audit asks less than it did",
            table({"Loosening": 7, "Where": 3}, loosened, "Nothing was loosened."),
        ),
        part("Requirements", table({"Requirement": 22, "Change": 12, "What": 66}, items, "None.")),
        part(
            "Links",
            table(
                {"Requirement": 22, "Change": 78},
                ((item_link(source), joined(lines)) for source, lines in links.items()),
                "None.",
            ),
        ),
        part(
            "Operations of APIs",
            table({"Operation": 35, "Effect": 15, "Change": 50}, operations, "None was seen."),
        ),
        part(
            "Requirements below those that changed",
            said(item_links(found.impact.requirements) or "None."),
        ),
        *([part("What could not be compared", bullets(map(message, unseen)))] if unseen else []),
    )


def _lines(change: RequirementChange) -> Iterator[Text]:
    item = change.requirement
    if change.kind in (Kind.ADDED, Kind.DELETED):
        yield phrase(item.text("title") if change.kind is Kind.ADDED else "") or phrase(
            item.description
        )
    if change.old_path:
        yield runs(f"Moved from {change.old_path} to {item.path}")
    for line in field_diff(change.fields):
        if line.startswith("@@ "):
            yield runs(Run(label_of(line[3:]), "strong"))
        elif line[:1] in _MARKS:
            yield runs(_MARKS[line[0]], message(line[1:]))
        else:
            yield [Run(x.text, x.style or "quiet") for x in message(line[1:])]
