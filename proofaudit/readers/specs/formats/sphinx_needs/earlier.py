"""The export of an earlier commit, where git does not hold it.

Today's export cannot stand in, for it would make today's faults old. So it is taken back, directive
by directive. Where only a build could tell the outcome, there is no earlier export.
"""

import json
import re
from collections.abc import Iterator, Sequence
from textwrap import dedent
from typing import Any

from proofaudit.model.errors import InputError
from proofaudit.model.requirement import Spec
from proofaudit.readers.io.text import decode
from proofaudit.readers.specs.formats.sphinx_needs.currency import is_outdated, may_make_needs
from proofaudit.readers.specs.formats.sphinx_needs.export import (
    MAX_EXPORT_BYTES,
    Need,
    current_version,
    link_kinds,
    read_export,
)
from proofaudit.readers.specs.formats.sphinx_needs.sources import Directive, NeedSources
from proofaudit.readers.specs.spec_tree import SpecTree, is_under

_COMPUTED = re.compile(r"\[\[|<<|<\{|\{[{%]")
_SETTINGS = (".py", ".toml", ".json", ".yaml", ".yml", ".inc", ".need")
_WORD = re.compile(r"[\w~-]+(?:\.[\w~-]+)*")


# Implements: SW-REQ-845
def earlier_export(
    today: SpecTree, then: SpecTree, spec: Spec, path: str, folder: str, endings: tuple[str, ...]
) -> str | None:
    """`folder` holds the sources. `then` has only the files with these `endings`."""
    needs = read_export(today, path)
    now, old = NeedSources(today, folder, spec), NeedSources(then, folder, spec)
    if now.errors or old.errors or not old.files or is_outdated(today, needs, now):
        return None
    others = {x for x in (*today.paths, *then.paths) if x.endswith(endings)}
    others -= {path, "proof.yaml", *now.files, *old.files}
    if _builds_otherwise(today, then, sorted(others), needs, now, old):
        return None
    version = current_version(json.loads(decode(today.read(path, MAX_EXPORT_BYTES), path).text))
    exported, kinds = version["needs"], link_kinds(version)
    for name in now.directives.keys() - old.directives.keys():
        exported.pop(name, None)
    for name, (was, *_) in old.directives.items():
        blank = Directive("", "", 0)
        directive = now.directives.get(name, [blank])[0]
        if _said(was) != _said(directive) and (name in exported or directive is blank):
            if not _take_back(exported.setdefault(name, {}), directive, was, kinds):
                return None
            document, _, ending = was.path.removeprefix(f"{folder}/").rpartition(".")
            exported[name] |= {"docname": document, "doctype": f".{ending}", "lineno": was.line}
    return json.dumps({"versions": {"": version}}, indent=1)


def _builds_otherwise(
    today: SpecTree,
    then: SpecTree,
    others: Sequence[str],
    needs: Sequence[Need],
    now: NeedSources,
    old: NeedSources,
) -> bool:
    """Whether anything changed that makes or alters needs, besides directives with an id."""
    types = {need.draft.type for need in needs}
    if _indirect(now, types) != _indirect(old, types):
        return True
    templates = {x for side in (now, old) for x, file in side.files.items() if file.is_template}
    if any(
        re.search(r"\{[%{#]|only|ifconfig", x)
        for y in templates
        for x in _new_or_gone(today, then, y)
    ):
        return True
    settings = (x for x in others if x.endswith(_SETTINGS) and _configures(x, now.folder or "."))
    if any(any(_new_or_gone(today, then, path)) for path in settings):
        return True
    # Needs that are made of code or of included text name, or are named by, the others.
    files = (*now.files.values(), *old.files.values())
    has_makers = any(may_make_needs(x) for file in files for x in file.directives)
    if not has_makers and all(x.is_external or now.directive_of(x) for x in needs):
        return False
    names = {x for need in needs for x in (need.draft.id, *(y.target for y in need.draft.links))}
    lines = (line for path in others for line in _new_or_gone(today, then, path))
    return any(not names.isdisjoint(_WORD.findall(line)) for line in lines)


def _configures(path: str, folder: str) -> bool:
    return "/" not in path if folder == "." else is_under(path, folder)


def _indirect(sources: NeedSources, types: set[str]) -> list[tuple[object, ...]]:
    """The directives whose needs cannot be told from them alone."""
    return [
        _said(x)
        for file in sources.files.values()
        for x in file.directives
        if may_make_needs(x)
        or x.name == "needextend"
        or (
            len(sources.directives[x.options["id"][0]]) > 1
            if "id" in x.options
            else x.name in types
        )
    ]


def _new_or_gone(today: SpecTree, then: SpecTree, path: str) -> Iterator[str]:
    """The lines that only one side has."""
    sides = []
    for tree in (today, then):
        try:
            sides.append(set(tree.read(path).splitlines()))
        except InputError:
            sides.append(set())
    return (line.decode(errors="replace") for line in sides[0] ^ sides[1])


def _said(directive: Directive) -> tuple[object, ...]:
    options = {name: value for name, (value, _) in directive.options.items()}
    return directive.path, directive.name, directive.title, directive.content, options


def _take_back(need: dict[str, Any], now: Directive, was: Directive, kinds: set[str]) -> bool:
    """False if a value that changed is worked out by the build."""
    need |= {"type": was.name, "title": was.title, "full_title": was.title}
    if was.content != now.content:
        need["content"] = need["description"] = dedent(was.content)
        parts = re.findall(r"(?:np|need_part)[:}]`\(([\w-]+)\)", was.content)
        need["parts"] = {part: {} for part in parts}
    for name in now.options.keys() | was.options.keys():
        new, old = (side.options.get(name, ("", 0))[0] for side in (now, was))
        if new == old:
            continue
        if _COMPUTED.search(new + old):
            return False
        if name in kinds or name == "tags" or isinstance(need.get(name), list):
            # What the directive does not say today was added by a default or an extension.
            added = (x for x in need.get(name) or () if _entries(str(x))[0] not in _entries(new))
            need[name] = [*filter(None, _entries(old)), *added]
        else:
            need[name] = old or None
    return True


def _entries(value: str) -> list[str]:
    return [x.strip() for x in re.split(r"[,;|]", re.sub(r"\[[^]]*\]", "", value))]
