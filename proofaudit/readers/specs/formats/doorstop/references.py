"""The files that Doorstop items name, in `references`, or by a word in `ref`."""

import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.readers.source.kinds import is_prose_path
from proofaudit.readers.source.syntax import language_of
from proofaudit.readers.specs.formats.doorstop.item_file import DoorstopItem
from proofaudit.readers.specs.spec_format import CodeReference
from proofaudit.readers.specs.spec_tree import SpecTree, joined

_NOT_SEARCHED = (".yml", ".csv", ".tsv", ".req.yaml", "proof.yaml", "proof.waivers.yaml")


def references(
    tree: SpecTree, items: Sequence[DoorstopItem], item_paths: Collection[str]
) -> Iterator[CodeReference]:
    places = _find_refs(tree, {x.ref for x in items if x.ref}, item_paths)
    for item in items:
        if item.ref:
            entry = Location(item.path, item.lines["ref"])
            if item.ref in places:
                path, line = places[item.ref]
                yield _at(CodeReference(item.uid, path, entry=entry), line)
            else:
                yield CodeReference(item.uid, item.ref, entry=entry, problem="no file holds it")
        for named in item.references:
            entry = Location(item.path, named.line)
            whole = CodeReference(item.uid, joined(named.path), entry=entry)
            yield _with_keyword(tree, whole, named.keyword) if named.keyword else whole


def _with_keyword(tree: SpecTree, whole: CodeReference, keyword: str) -> CodeReference:
    try:
        line = _line_of(keyword, tree.text(whole.path))
    except InputError:
        return whole  # Following the link will show what is wrong.
    return _at(whole, line) if line else replace(whole, problem=f"`{keyword}` is not in it")


def _find_refs(
    tree: SpecTree, refs: Collection[str], item_paths: Collection[str]
) -> dict[str, tuple[str, int]]:
    """A file for each, and its line; 0 where the ref is the file's name.

    Doorstop takes the first that it meets. Here code goes before logs and prose.
    """
    if not refs:
        return {}
    paths = [x for x in tree.paths if "/." not in f"/{x}" and not x.startswith("proof/")]
    paths = [x for x in paths if x not in item_paths]
    paths.sort(key=lambda x: (not tree.is_source(x), not language_of(x), is_prose_path(x)))
    found = {posixpath.basename(x): (x, 0) for x in reversed(paths)}
    found = {ref: found[ref] for ref in refs if ref in found}
    for path, text in tree.holding("", (x for x in paths if not x.endswith(_NOT_SEARCHED))):
        for ref in refs:
            if ref not in found and ref in text and (line := _line_of(ref, text)):
                found[ref] = path, line
        if len(found) == len(refs):
            break
    return found


def _at(reference: CodeReference, line: int) -> CodeReference:
    return replace(reference, line=line, reach="nearest") if line else reference


def _line_of(word: str, text: str) -> int:
    before, after = (r"(?<!\w)" * word[0].isalnum(), r"(?!\w)" * word[-1].isalnum())
    match = re.search(before + re.escape(word) + after, text)
    return text.count("\n", 0, match.start()) + 1 if match else 0
