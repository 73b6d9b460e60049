"""OpenFastTrace: items in Markdown, reStructuredText or AsciiDoc, and tags in source files."""

import posixpath
from collections.abc import Iterator, Sequence

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import Spec
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.specs.drafts import ItemDraft, as_requirement, note_unreadable
from proofaudit.readers.specs.formats.openfasttrace.asciidoc import parse_asciidoc
from proofaudit.readers.specs.formats.openfasttrace.ids import Revisions, without_revision
from proofaudit.readers.specs.formats.openfasttrace.markup import MarkupFile, parse_markup
from proofaudit.readers.specs.formats.openfasttrace.rules import check_needs, check_revisions
from proofaudit.readers.specs.formats.openfasttrace.tags import CoverageTag, find_tags
from proofaudit.readers.specs.spec_format import SpecFormat, SpecReading
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, outermost

MARKUP = (".md", ".markdown", ".rst", ".adoc")


def parse_document(path: str, content: bytes) -> MarkupFile:
    """A cacheable reader."""
    return (parse_asciidoc if path.lower().endswith(".adoc") else parse_markup)(path, content)


# Implements: SW-REQ-703
def read(tree: SpecTree, specs: Sequence[Spec]) -> SpecReading:
    reading, owners = SpecReading(), tree.owners(specs)
    drafts: list[tuple[str, ItemDraft]] = []
    markup = [path for path in owners if path.lower().endswith(MARKUP)]
    for path, parsed in tree.parse(parse_document, markup).items():
        if isinstance(parsed, InputError):
            note_unreadable(reading, parsed)
            continue
        drafts += ((path, draft) for draft in parsed.items)
        reading.documents.update([path] if parsed.items else ())
        for line, cause, is_error in parsed.faults:
            severity = Severity.ERROR if is_error else Severity.WARNING
            reading.faults.append(Fault(cause, (Location(path, line),), severity=severity))
    tags = _without_samples(list(find_tags(tree, specs)), drafts, reading)
    # A tag is an item too if it needs coverage, or if something covers it.
    covered = [x.target for _, draft in drafts for x in draft.links] + [x.covers for x in tags]
    named = set(map(without_revision, covered))
    items = [tag for tag in tags if tag.needs or without_revision(tag.id) in named]
    drafts += ((tag.path, tag.draft()) for tag in items)
    revisions = Revisions(draft.id for _, draft in drafts)
    for path, draft in drafts:
        spec = owners.get(path, specs[0])
        reading.items.append(as_requirement(draft, path, spec, reading, revisions.resolve))
    plain = sorted(set(tags).difference(items))
    references = [tag.reference(revisions.resolve(tag.covers)) for tag in plain]
    references += (tag.reference(tag.id) for tag in items if tag.role)
    reading.references = lambda: references
    check_revisions(drafts, plain, revisions, reading)
    check_needs(plain, revisions, reading)
    return reading


def _without_samples(
    tags: list[CoverageTag], drafts: list[tuple[str, ItemDraft]], reading: SpecReading
) -> list[CoverageTag]:
    ids = [draft.id for _, draft in drafts] + [tag.id for tag in tags]
    known = set(map(without_revision, ids))
    samples = [x for x in tags if x.may_be_sample and without_revision(x.covers) not in known]
    if samples:
        cause = "holds tags that name no item, which are taken for samples here"
        fix = "Correct them, or list their folders in `lint.exclude`."
        places = tuple(Location(tag.path, tag.line) for tag in samples)
        reading.faults.append(Fault(cause, places, fix, severity=Severity.INFO))
    return sorted(set(tags).difference(samples))


def recognise(tree: SpecTree) -> Iterator[Spec]:
    """The folders whose items are linked with other files. A guide's samples are not."""
    markup = (x for x in tree.paths if x.lower().endswith(MARKUP) and not is_test_path(f"{x}.x"))
    candidates = [path for path, _ in tree.holding("~", markup) if not path.startswith(".")]
    items = [
        (path, item)
        for path, parsed in tree.parse(parse_document, candidates).items()
        for item in (() if isinstance(parsed, InputError) else parsed.items)
    ]
    homes = {without_revision(item.id): path for path, item in items}
    links = [(path, link.target) for path, item in items for link in item.links]
    links += (("", tag.covers) for tag in (find_tags(tree, ()) if items else ()))
    pairs = ((path, homes.get(without_revision(target))) for path, target in links)
    linked = {x for path, home in pairs if home and home != path for x in (path, home) if x}
    needing = {path for path, item in items if item.links or "needs" in item.fields}
    # AsciiDoc tells a sample from an item, so each item there is meant.
    holders = (linked or needing) | {path for path, _ in items if path.lower().endswith(".adoc")}
    for path in outermost(folder_of(x) if posixpath.dirname(x) else x for x in holders):
        yield Spec(path, "", "", format="openfasttrace")


FORMAT = SpecFormat(
    "OpenFastTrace", read, recognise, "set `Status: rejected`", without_revision, MARKUP
)
