"""Sphinx-Needs: the needs.json that a build exports, held against the sources of that build."""

import glob
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import Requirement, Spec
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.specs.drafts import ItemDraft, as_requirement, note_unreadable
from proofaudit.readers.specs.formats.sphinx_needs.currency import compare_export
from proofaudit.readers.specs.formats.sphinx_needs.earlier import earlier_export
from proofaudit.readers.specs.formats.sphinx_needs.export import Need, read_export
from proofaudit.readers.specs.formats.sphinx_needs.settings import (
    sphinx_folders,
)
from proofaudit.readers.specs.formats.sphinx_needs.sources import NeedSources
from proofaudit.readers.specs.spec_format import CodeReference, SpecFormat, SpecReading
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, is_under, joined, outermost

_PLACES = (".", "*build", "*build/*", "../*build", "../*build/*", "../*build/*/*")
_CODE_ADDRESS = re.compile(r"(\S{1,1000})#L([0-9]{1,9})")


# Implements: SW-REQ-702
def read(tree: SpecTree, specs: Sequence[Spec]) -> SpecReading:
    reading = SpecReading(unsure_kinds=("links",))
    outside: dict[str, Requirement] = {}
    in_code: list[CodeReference] = []
    reading.references = lambda: in_code
    for spec in specs:
        path = _export_of(tree, spec)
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
        comments = {x.draft.id: found for x in needs if (found := _comment_of(tree, x))}
        in_code += comments.values()
        for item in _items(needs, path, spec, sources, comments, reading):
            if item.is_normative:
                reading.items.append(item)
            else:
                outside.setdefault(item.id, item)
    own = {item.id for item in reading.items}
    reading.items += (item for item in outside.values() if item.id not in own)
    return reading


def recognise(tree: SpecTree) -> Iterator[Spec]:
    """Each Sphinx project that has needs, or else each export that git tracks."""
    loading = {path for path, _ in tree.holding("sphinx_needs", _configs(tree))}
    folders = [folder_of(x) for x in _configs(tree) if x in loading or _has_needs(tree, x)]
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


def earlier(
    today: SpecTree, then: SpecTree, spec: Spec, endings: tuple[str, ...]
) -> dict[str, str | None]:
    path = _export_of(today, spec)
    if then.exists(_export_of(then, spec)) or path in today.paths:
        return {}
    with suppress(InputError):
        if folder := spec.sources or _sources_of(today, path, read_export(today, path)):
            return {path: earlier_export(today, then, spec, path, folder, endings)}
    return {path: None}


def _has_needs(tree: SpecTree, config: str) -> bool:
    """Another extension may load this one."""
    spec = Spec(folder_of(config), "", "")
    return NeedSources(tree, spec.path, spec).hold_linked_needs


def _export_of(tree: SpecTree, spec: Spec) -> str:
    return spec.path if spec.path.endswith(".json") else _export_in(tree, spec.path)


# Implements: SW-REQ-846
def _comment_of(tree: SpecTree, need: Need) -> CodeReference | None:
    """Where a need that was made of a comment stands. Sphinx-CodeLinks gives it an address."""
    urls = (x for key, x in need.draft.fields.items() if "url" in key and isinstance(x, str))
    for match in filter(None, map(_CODE_ADDRESS.fullmatch, () if need.is_external else urls)):
        steps = [step for step in match[1].split("/") if step not in ("", ".", "..")]
        paths = ("/".join(steps[start:]) for start in range(len(steps)))
        for path, text in tree.holding(need.draft.id, filter(tree.exists, paths)):
            lines = enumerate(text.split("\n"), 1)
            numbers = (number for number, line in lines if need.draft.id in line)
            nearest = min((abs(number - int(match[2])), number) for number in numbers)[1]
            return CodeReference(need.draft.id, path, nearest, "nearest")
    return None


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
    comments: Mapping[str, CodeReference],
    reading: SpecReading,
) -> Iterator[Requirement]:
    ids, settings = {need.draft.id for need in needs}, sources.settings
    parts = {f"{need.draft.id}.{part}": need.draft.id for need in needs for part in need.parts}
    for need in needs:
        path, draft = sources.placed(need) or (export, need.draft)
        if comment := comments.get(draft.id):
            links = [link._replace(line=comment.line) for link in draft.links]
            path, draft = comment.path, replace(draft, line=comment.line, lines={}, links=links)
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
    earlier=earlier,
)
