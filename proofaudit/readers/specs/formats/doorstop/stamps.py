"""Doorstop's review stamps, worked out as Doorstop 3 does."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

from proofaudit.model.errors import InputError
from proofaudit.model.finding import Finding, SharedFact
from proofaudit.model.location import Location
from proofaudit.readers.specs.formats.doorstop.documents import DoorstopTree
from proofaudit.readers.specs.formats.doorstop.item_file import DoorstopItem
from proofaudit.readers.specs.formats.doorstop.uid import uid_key
from proofaudit.readers.specs.spec_format import SpecReading, ToolRule
from proofaudit.readers.specs.spec_tree import SpecTree, joined


def compare_stamps(tree: SpecTree, found: DoorstopTree, reading: SpecReading) -> None:
    for item in found.items:
        if item.is_active:
            stamps = (item.stamp, *(x.stamp for x in item.links), *(x.sha for x in item.references))
            reading.examined[ToolRule.STAMPS] += sum(map(bool, stamps))
            reading.findings[ToolRule.STAMPS] += _suspect_links(found, item)
            reading.findings[ToolRule.STAMPS] += _unreviewed(found, item)
            reading.findings[ToolRule.STAMPS] += _changed_files(tree, item)


def _suspect_links(found: DoorstopTree, item: DoorstopItem) -> Iterator[Finding]:
    for link in item.links:
        parent = found.find(link.uid)
        if link.stamp and parent and parent.is_active:
            now = _stamp(found, parent)
            if now != link.stamp:
                yield Finding(
                    f"{item.uid} has a suspect link: {parent.uid} changed after it was stamped",
                    (item.uid,),
                    (Location(item.path, link.line),),
                    f"Read it against its parent, then run `doorstop clear {item.uid}`.",
                    f"{item.uid}->{parent.uid}",
                    parts=(now,),
                    instance_of=SharedFact("links are suspect", f"{item.uid}→{parent.uid}"),
                )


def _unreviewed(found: DoorstopTree, item: DoorstopItem) -> Iterator[Finding]:
    if item.stamp:
        # Doorstop respells the links before it compares.
        now = _stamp(found, item, {found.resolve(link.uid) for link in item.links})
        if item.stamp != now and item.stamp != _stamp(found, item, {x.uid for x in item.links}):
            yield Finding(
                f"{item.uid} has unreviewed changes",
                (item.uid,),
                (Location(item.path, item.lines["reviewed"]),),
                f"Read it, then run `doorstop review {item.uid}`.",
                item.uid,
                parts=(now,),
                instance_of=SharedFact("items have unreviewed changes"),
            )


def _changed_files(tree: SpecTree, item: DoorstopItem) -> Iterator[Finding]:
    for reference in (x for x in item.references if x.sha):
        # A file that is not there is a broken link, and reported as one.
        with suppress(InputError):
            now = hashlib.sha256(tree.read(joined(reference.path))).hexdigest()
            if now != reference.sha:
                yield Finding(
                    f"{reference.path} changed after {item.uid} was reviewed",
                    (item.uid,),
                    (Location(item.path, reference.line),),
                    f"Read it against the file, then run `doorstop review {item.uid}`.",
                    f"{item.uid}->{reference.path}",
                    parts=(now,),
                    instance_of=SharedFact("files changed after a review", reference.path),
                )


def _stamp(found: DoorstopTree, item: DoorstopItem, links: Iterable[str] = ()) -> str:
    parts = [item.uid, item.text, item.ref]
    if item.references:
        keys = ("type", "path", "keyword", "sha")
        typed = item.values["references"]
        entries = typed if isinstance(typed, list) else [typed]
        parts.append(str([{key: x[key] for key in keys if key in x} for x in entries]))
    parts += sorted(links, key=uid_key)
    parts += (item.stamp_forms.get(key, "") for key in found.document_of[item.path].reviewed)
    digest = hashlib.sha256("".join(parts).encode("utf-8", "surrogatepass")).digest()
    return base64.urlsafe_b64encode(digest).decode()
