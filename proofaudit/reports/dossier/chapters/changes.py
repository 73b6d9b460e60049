"""What changed since an earlier revision."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from proofaudit.model.reviews.difference import field_diff
from proofaudit.model.reviews.signoff import VerificationRecord
from proofaudit.project.changes.diff import Kind, RequirementChange
from proofaudit.project.verifications import verdicts_by_method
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

_Verdicts = Mapping[tuple[str, str], VerificationRecord]
_MARKS = {"-": Run("was  ", "bad"), "+": Run("now  ", "good")}


# Implements: SW-REQ-806
def changes(edition: Edition) -> Section | None:
    if not edition.since:
        return None
    revision, commit, found, apis, verdicts = edition.since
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
        *_verdicts(verdicts, verdicts_by_method(edition.project)),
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


def _verdicts(then: _Verdicts, now: _Verdicts) -> Iterator[Section]:
    """The chapter on verification has only the last, which may have replaced a failure."""

    def shown(record: VerificationRecord | None) -> Words:
        if not record:
            return "none"
        word = state("passed" if record.passed else "failed")
        return runs(word, f"  {record.by}, {record.at[:10]}: ", phrase(record.reason))

    rows = (
        (joined([item_link(key[0]), key[1]]), shown(then.get(key)), shown(now.get(key)))
        for key in sorted({*then, *now})
        if then.get(key) != now.get(key)
    )
    if then or now:
        yield part(
            "Verdicts", table({"Requirement": 22, "Was": 39, "Now": 39}, rows, "None changed.")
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
