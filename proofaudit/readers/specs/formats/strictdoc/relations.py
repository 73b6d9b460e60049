"""StrictDoc's links to source files: File relations, and `@relation` markers."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from proofaudit.model.code import Role
from proofaudit.model.location import Location
from proofaudit.readers.source.syntax import language_of
from proofaudit.readers.specs.formats.strictdoc.nodes import SdocNode, SdocRelation
from proofaudit.readers.specs.formats.strictdoc.settings import StrictDocSettings
from proofaudit.readers.specs.spec_format import CodeReference
from proofaudit.readers.specs.spec_tree import SpecTree, joined

_MARKER = re.compile(r"@relation[({]([^(){}]{1,4000})[)}]")
_WORD = re.compile(r"(?:(scope|role)=)?([A-Za-z][\w/.\\-]*)")
_UID = r"[A-Za-z][\w/.\\-]++"
_GAP = r"[\s*/#!]*+"
_INSIDE = re.compile(
    rf"{_GAP}{_UID}(?:,{_GAP}{_UID}(?!=))*+(?:,{_GAP}(?:scope|role)=[\w -]+)*{_GAP}"
)
_ANYWHERE = ("file", "line", "range_start", "range_end")
# In these, StrictDoc reads comments. In any other file it reads every line.
PARSED = (".py", ".c", ".cc", ".cpp", ".h", ".hh", ".hpp", ".rs")


def references(
    tree: SpecTree,
    nodes: Sequence[tuple[str, SdocNode, str, StrictDocSettings]],
    settings: Sequence[StrictDocSettings],
    ids: Mapping[str, str],
    no_items: Container[str],
) -> Iterator[CodeReference]:
    """`nodes` come with their path and id. `ids` maps machine identifiers to ids."""
    for path, node, identifier, own in nodes:
        for relation in node.relations:
            if relation.type == "File" and identifier:
                yield _file_relation(tree, identifier, path, relation, own)
    documents = {path for path, *_ in nodes if not path.endswith((*PARSED, ".robot"))}
    paths = (
        path
        for path in tree.paths
        if tree.is_source(path) and path not in documents and not path.endswith(".sdoc")
    )
    for path, text in tree.holding("@relation", paths):
        if any(x.has_source(path) for x in settings):
            for marker in markers_in(path, text):
                identifier = ids.get(marker.item, marker.item)
                if identifier and identifier not in no_items:
                    yield replace(marker, item=identifier)


def _file_relation(
    tree: SpecTree, identifier: str, path: str, relation: SdocRelation, settings: StrictDocSettings
) -> CodeReference:
    places = [joined(root, relation.value) for root in settings.source_roots]
    target = next(filter(tree.exists, places), places[0])
    entry, role = Location(path, relation.line), _role(relation.role)
    whole = CodeReference(identifier, target, role=role, entry=entry)
    if span := re.fullmatch(r"([0-9]{1,9}), *([0-9]{1,9})", relation.lines):
        return replace(whole, reach="lines", line=int(span[1]), end_line=int(span[2]))
    # Between slashes stands a pattern. It is not run, so the link is to the whole file.
    return whole if relation.symbol.startswith("/") else replace(whole, symbol=relation.symbol)


def markers_in(path: str, text: str) -> list[CodeReference]:
    found: list[CodeReference] = []
    open_ranges: dict[str, list[int]] = {}
    is_skipping, line, position = False, 1, 0
    for match in _MARKER.finditer(text):
        line, position = line + text.count("\n", position, match.start()), match.start()
        words = _WORD.findall(match[1]) if _INSIDE.fullmatch(match[1]) else []
        options = {key: word for key, word in words if key}
        uids = [word for key, word in words if not key]
        scope = options.get("scope")
        if "skip" in uids:
            if scope == "file":
                break
            is_skipping = scope == "range_start"
        elif is_skipping or not (scope in _ANYWHERE or _has_declarations(path, scope)):
            continue
        elif scope == "range_end":
            for index in (open_ranges[uid].pop() for uid in uids if open_ranges.get(uid)):
                found[index] = replace(found[index], reach="lines", end_line=line)
        else:
            marker = CodeReference(
                "",
                path,
                line,
                "file" if scope == "file" else "type" if scope == "class" else "nearest",
                role=_role(options.get("role", "")),
                column=position - text.rfind("\n", 0, position) - 1,
                starts_comment=path.endswith(PARSED),
            )
            for uid in uids:
                if scope == "range_start":
                    open_ranges.setdefault(uid, []).append(len(found))
                found.append(replace(marker, item=uid))
    return found


def _has_declarations(path: str, scope: str | None) -> bool:
    is_known = bool(scope and language_of(path)) or path.endswith((*PARSED, ".robot"))
    return is_known and scope in ("function", "class", None)


def _role(name: str) -> Role | None:
    if re.search(r"test|verif|valid", name, re.IGNORECASE):
        return Role.VERIFIES
    return Role.IMPLEMENTS if name.lower().startswith("impl") else None
