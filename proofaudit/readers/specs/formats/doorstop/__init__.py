"""Doorstop: a folder for each document, and a YAML or Markdown file for each item."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from proofaudit.model.requirement import Direction, Spec
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.specs.drafts import DraftLink, ItemDraft, as_requirement, key_for
from proofaudit.readers.specs.formats.doorstop.documents import (
    DoorstopTree,
    config_paths,
    read_tree,
)
from proofaudit.readers.specs.formats.doorstop.item_file import DoorstopItem
from proofaudit.readers.specs.formats.doorstop.references import references
from proofaudit.readers.specs.formats.doorstop.stamps import compare_stamps
from proofaudit.readers.specs.formats.doorstop.uid import uid_key
from proofaudit.readers.specs.spec_format import SpecFormat, SpecReading
from proofaudit.readers.specs.spec_tree import SpecTree

# An item's place in the outline is no part of what it says.
_NOT_FIELDS = ("text", "header", "level", "links", "reviewed", "active", "derived", "normative")
_ENDINGS = (".yml", ".yaml", ".md", ".doorstop.skip", ".doorstop.skip-all")


# Implements: SW-REQ-701
def read(tree: SpecTree, specs: Sequence[Spec]) -> SpecReading:
    owners = tree.owners(specs)
    found = read_tree(tree, list(owners))
    levels = _levels(found, owners)
    reading = SpecReading(faults=found.faults, unreadable=found.unreadable)
    reading.levels = list(levels.values())
    reading.documents = {item.path for item in found.items}
    for item in found.without_repeated_headings():
        document = found.document_of[item.path]
        draft = _draft(item, document.prefix)
        level = levels[document.folder]
        reading.items.append(as_requirement(draft, item.path, level, reading, found.resolve))
    compare_stamps(tree, found, reading)
    reading.references = partial(references, tree, found.items, reading.documents)
    return reading


def recognise(tree: SpecTree) -> Iterator[Spec]:
    """Doorstop itself looks through the whole repository."""
    if not all(map(is_test_path, config_paths(tree.paths))):
        yield Spec(".", "", "", format="doorstop")


def _levels(found: DoorstopTree, owners: dict[str, Spec]) -> dict[str, Spec]:
    """One for each document, parents first."""
    folders = {document.prefix.lower(): document.folder for document in found.documents}
    levels = {}
    for document in found.documents:
        spec = owners[document.config]
        parent = folders.get(document.parent.lower())
        if spec.path == document.folder:
            parent = parent or spec.parent_spec
        kind = spec.type if spec.type != spec.format else document.prefix
        levels[document.folder] = replace(
            spec, path=document.folder, prefix=document.prefix, type=kind, parent_spec=parent
        )
    return levels


def _draft(item: DoorstopItem, prefix: str) -> ItemDraft:
    draft = ItemDraft(item.uid, item.lines.get("text", 1), prefix)
    for key, value in item.values.items():
        if key not in _NOT_FIELDS:
            draft.put(key_for(key), value, item.lines.get(key, 1))
    draft.put("title", item.header, item.lines.get("header", 1))
    if item.text:
        draft.put("description", item.text, draft.line)
    if item.references:
        named = [" ".join(filter(None, (x.path, x.keyword))) for x in item.references]
        draft.put("references", named, item.references[0].line)
    if not item.is_active:
        draft.put("status", "retired", item.lines["active"])
    if item.is_derived:
        draft.put("derived", "true", item.lines["derived"])
    if not item.is_normative:
        draft.put("normative", "false", item.lines["normative"])
    draft.links = [DraftLink(x.uid, "parent", "links", x.line, Direction.UP) for x in item.links]
    return draft


FORMAT = SpecFormat("Doorstop", read, recognise, "set `active: false`", uid_key, _ENDINGS)
