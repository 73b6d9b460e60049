"""Reads needs.json, as any version of Sphinx-Needs writes it."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Direction
from proofaudit.readers.io.jsonc import mapping_at
from proofaudit.readers.io.text import MIB, decode
from proofaudit.readers.specs.drafts import DraftLink, ItemDraft, key_for
from proofaudit.readers.specs.spec_tree import SpecTree

MAX_EXPORT_BYTES = 256 * MIB

# What Sphinx-Needs keeps for itself, for exports that come with no schema to say so.
_INTERNAL = re.compile(
    r"(?:is|has|type|external|constraints|content|pre|post|id|section|max)_\w+|\w+_back|arch|avatar"
    r"|collapse|constraints|content|delete|description|docname|doctype|full_title|hidden|hide|id"
    r"|jinja_content|layout|lineno\w*|modifications|parent_need|parts|refid|sections|signature|style"
    r"|target_id|template|type"
)
_UPWARD = re.compile(
    r"(?:parent|satisf|fulfil|implement|realiz|realis|refine|derive|mitigat|verif|validat|cover"
    r"|trace|complies|specifies)(?!\w*_needs$)\w*|(?:links?|reqs?|requirements?|specs?|tests)"
)
_KEY = re.compile(r'"((?:[^"\\\n]|\\.){1,300})"\s*:\s*\{')


@dataclass(slots=True)
class Need:
    draft: ItemDraft
    """With the lines of the export."""
    document: str
    """Its source file, from the folder of the sources."""
    line: int
    parts: list[str]
    is_external: bool
    has_dead_links: bool
    is_as_written: bool
    """Nothing has imported or changed it."""


def read_export(tree: SpecTree, path: str) -> list[Need]:
    if not tree.exists(path):
        raise InputError(path, None, "does not exist")
    return tree.cache.map(parse_export, [(path, tree.read(path, MAX_EXPORT_BYTES))])[0]


def parse_export(path: str, content: bytes) -> list[Need]:
    """A cacheable reader."""
    text = decode(content, path).text
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = f"is not valid JSON: {getattr(error, 'msg', 'it nests too deeply')}"
        raise InputError(path, getattr(error, "lineno", None), cause) from None
    version = current_version(data)
    needs = version.get("needs")
    if not (isinstance(needs, dict) and all(isinstance(x, dict) for x in needs.values())):
        raise InputError(path, None, "is no export of Sphinx-Needs: it has no `versions` of needs")
    kinds = link_kinds(version)
    internal = _declared(version, "core", "backlinks") - {"title", "status", "tags"}
    lines = dict(_lines(text, needs))
    return [_need(name, x, lines.get(name, 1), kinds, internal) for name, x in needs.items()]


def current_version(data: Any) -> dict[str, Any]:
    versions = mapping_at(data, "versions")
    current = str(mapping_at(data).get("current_version"))
    return mapping_at(versions.get(current) or next(reversed(versions.values()), None))


def link_kinds(version: dict[str, Any]) -> set[str]:
    return _declared(version, "links") or _likely_kinds(version["needs"])


def _declared(version: dict[str, Any], *types: str) -> set[str]:
    schema = mapping_at(version, "needs_schema", "properties")
    return {name for name, entry in schema.items() if mapping_at(entry).get("field_type") in types}


def _likely_kinds(needs: Mapping[str, dict[str, Any]]) -> set[str]:
    """With no schema: the lists that have a back link, or that name needs."""
    lists = [(key, x) for need in needs.values() for key, x in need.items() if isinstance(x, list)]
    kinds = {key.removesuffix("_back") for key, _ in lists if key.endswith("_back")}
    kinds |= {key for key, value in lists if any(str(x) in needs for x in value)}
    return {key for key in kinds if key != "tags" and not _INTERNAL.fullmatch(key)} | {"links"}


def _lines(text: str, needs: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    line, position = 1, 0
    for match in _KEY.finditer(text):
        if match[1] in needs:
            line, position = line + text.count("\n", position, match.start()), match.start()
            yield match[1], line


def _need(name: str, need: dict[str, Any], line: int, kinds: set[str], internal: set[str]) -> Need:
    draft = ItemDraft(name, line, str(need.get("type") or "need"))
    for key, value in need.items():
        if key in kinds:
            targets = value if isinstance(value, list) else [value] if value else []
            # A condition may follow in brackets.
            names = (str(target).partition("[")[0].strip() for target in targets)
            draft.links += (DraftLink(x, key_for(key), key, line, _leads(key)) for x in names if x)
        elif key not in internal and not _INTERNAL.fullmatch(key):
            draft.fields[key_for(key)] = _as_typed(value)
    draft.fields["title"] = _as_typed(need.get("full_title") or need.get("title"))
    if content := str(need.get("content") or need.get("description") or "").strip():
        draft.fields["description"] = content
    is_external = need.get("is_external") is True
    if is_external:
        draft.fields["normative"] = "false"
    document = "" if is_external or not need.get("docname") else str(need["docname"])
    return Need(
        draft,
        document and document + str(need.get("doctype") or ".rst"),
        number if isinstance(number := need.get("lineno"), int) else 0,
        list(mapping_at(need, "parts")),
        is_external,
        need.get("has_dead_links") is True,
        not any(need.get(x) for x in ("is_modified", "is_import", "template", "jinja_content")),
    )


def _as_typed(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_as_typed, value))
    return value if isinstance(value, str | None) else json.dumps(value)


def _leads(kind: str) -> Direction:
    """Sphinx-Needs gives a link no direction, so its name has to tell."""
    if not _UPWARD.fullmatch(kind.lower()):
        return Direction.ACROSS
    return Direction.DOWN if kind.lower().endswith("_by") else Direction.UP
