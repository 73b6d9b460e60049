"""Sphinx-Needs: the needs.json that a build exports, held against the sources of that build."""

import glob
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement, Spec
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.specs.drafts import ItemDraft, as_requirement, note_unreadable
from proofaudit.readers.specs.formats.sphinx_needs.currency import compare_export
from proofaudit.readers.specs.formats.sphinx_needs.export import Need, read_export
from proofaudit.readers.specs.formats.sphinx_needs.settings import (
    sphinx_folders,
)
from proofaudit.readers.specs.formats.sphinx_needs.sources import NeedSources
from proofaudit.readers.specs.spec_format import SpecFormat, SpecReading
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, is_under, joined, outermost

_PLACES = (".", "*build", "*build/*", "../*build", "../*build/*", "../*build/*/*")


# Implements: SW-REQ-702
def read(tree: SpecTree, specs: Sequence[Spec]) -> SpecReading:
    reading = SpecReading(unsure_kinds=("links",))
    outside: dict[str, Requirement] = {}
    for spec in specs:
        path = spec.path if spec.path.endswith(".json") else _export_in(tree, spec.path)
        try:
            needs = read_export(tree, path)
        except InputError as error:
            note_unreadable(reading, error)
            if not tree.exists(path):
                folders = shlex.join([spec.sources or "SOURCES", folder_of(path)])
                fix = f"Export the needs with `sphinx-build -b needs {folders}`."
                reading.faults[-1] = replace(reading.faults[-1], fix=fix)
            continue
        folder = spec.sources or _sources_of(tree, path, needs)
        sources = NeedSources(tree, folder, spec)
        compare_export(tree, path, needs, sources, reading)
        reading.documents.add(path)
        for item in _items(needs, path, spec, sources, reading):
            if item.is_normative:
                reading.items.append(item)
            else:
                outside.setdefault(item.id, item)
    own = {item.id for item in reading.items}
    reading.items += (item for item in outside.values() if item.id not in own)
    return reading


def recognise(tree: SpecTree) -> Iterator[Spec]:
    """Each Sphinx project that loads the extension, or else each export that git tracks."""
    loading = (path for path, _ in tree.holding("sphinx_needs", _configs(tree)))
    folders = [folder_of(path) for path in loading]
    tracked = [x for x in tree.paths if x.endswith("needs.json") and not is_test_path(x)]
    exports = {path: needs for path in tracked if (needs := _own_needs(tree, path))}
    places = {}
    for folder in folders:
        own = (x for x, needs in exports.items() if _sources_of(tree, x, needs) == folder)
        path = _export_in(tree, folder)
        places[folder] = path if tree.exists(path) else next(own, path)
    # One that was never built may be an example or a template.
    for folder in [x for x in folders if tree.exists(places[x])] or outermost(folders):
        yield Spec(places[folder], "", "", format="sphinx-needs", sources=folder)
    for path in () if folders else exports:
        yield Spec(path, "", "", format="sphinx-needs")


def _configs(tree: SpecTree) -> Iterator[str]:
    paths = (joined(folder, "conf.py") for folder in sphinx_folders(tree))
    return (path for path in paths if not is_test_path(path))


def _own_needs(tree: SpecTree, path: str) -> list[Need]:
    try:
        return [need for need in read_export(tree, path) if not need.is_external]
    except InputError:
        return []


def _export_in(tree: SpecTree, folder: str) -> str:
    """The newest in the places where builds leave it; failing that, the most usual place."""
    patterns = (joined(glob.escape(folder), x, "needs.json") for x in _PLACES)
    found = (joined(x) for pattern in patterns for x in glob.glob(pattern, root_dir=tree.root))
    usual = joined(folder, "_build/needs/needs.json")
    return max(filter(tree.exists, found), key=tree.modified, default=usual)


def _sources_of(tree: SpecTree, export: str, needs: Sequence[Need]) -> str | None:
    """The folder that holds most of the documents which the export names."""
    documents = {need.document for need in needs if need.document}
    above = [folder_of(export)]
    while above[-1] != ".":
        above.append(folder_of(above[-1]))
    candidates = sorted(sphinx_folders(tree), key=lambda x: not is_under(export, x)) + above
    held = {x: sum(tree.exists(joined(x, name)) for name in documents) for x in candidates}
    best = max(held, key=held.__getitem__)
    return best if held[best] else None


def _items(
    needs: Sequence[Need],
    export: str,
    spec: Spec,
    sources: NeedSources,
    reading: SpecReading,
) -> Iterator[Requirement]:
    ids, settings = {need.draft.id for need in needs}, sources.settings
    parts = {f"{need.draft.id}.{part}": need.draft.id for need in needs for part in need.parts}
    for need in needs:
        path, draft = sources.placed(need) or (export, need.draft)
        draft = replace(draft, links=[x for x in draft.links if not need.is_external])
        for link in [x for x in draft.links if x.target not in ids and x.target not in parts]:
            # An export leaves out external needs, and those that its filter rejects.
            is_unseen = link.target in sources.directives or settings.may_be_external(link.target)
            if settings.is_external(link.target) or (is_unseen and not need.has_dead_links):
                stub = ItemDraft(link.target, link.line, "external", {"normative": "false"})
                stub.fields["description"] = "A need that is not in the export."
                yield as_requirement(stub, path, spec, reading)
            elif link.kind in settings.may_be_dead:
                draft.links.remove(link)
                cause = f"{draft.id} names {link.target}, a dead link that `{link.kind}` allows"
                place = (Location(path, link.line),)
                fix = "Correct the id, or remove the link."
                reading.faults.append(Fault(cause, place, fix, draft.id, Severity.INFO))
        yield as_requirement(draft, path, spec, reading, lambda x: parts.get(x, x))


FORMAT = SpecFormat(
    "Sphinx-Needs",
    read,
    recognise,
    "set `:status: retired`",
    endings=(".json", ".rst", ".md", ".toml", "conf.py"),
)
