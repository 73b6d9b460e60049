"""Which files StrictDoc's own configuration takes for documents and for source."""

import posixpath
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from proofaudit.model.errors import InputError
from proofaudit.model.fault import Fault
from proofaudit.model.finding import Severity
from proofaudit.model.location import Location
from proofaudit.model.requirement import Spec
from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.io.toml import load_toml
from proofaudit.readers.specs.python_settings import python_settings
from proofaudit.readers.specs.spec_tree import SpecTree, folder_of, is_under, joined

CONFIGS = ("strictdoc_config.py", "strictdoc.toml")

_PATHS = [f"{way}_{what}_paths" for way in ("include", "exclude") for what in ("doc", "source")]


class SourceNodes(Struct, frozen=True):
    """The comments under `folder` become nodes of `document`."""

    folder: str
    document: str
    tag: str
    names: dict[str, str]
    """What comments call a field, where that differs."""
    place: Location


class StrictDocSettings(Struct, frozen=True):
    has_document: Callable[[str], bool]
    has_source: Callable[[str], bool]
    source_roots: tuple[str, ...]
    """The folders that a File relation may start from, the likeliest first."""
    grammars: dict[str, str] = {}
    source_nodes: tuple[SourceNodes, ...] = ()


def read_settings(tree: SpecTree, spec: Spec, faults: list[Fault]) -> StrictDocSettings:
    """From the nearest configuration at or above the spec's folder."""
    folders = [spec.path]
    while folders[-1] != ".":
        folders.append(folder_of(folders[-1]))
    config = next((x for f in folders for n in CONFIGS if tree.exists(x := joined(f, n))), "")
    values = _values(tree, config, faults) if config else {}
    home = folder_of(config) if config else spec.path
    root = joined(home, str(values.get("source_root_path") or "."))
    # Unless it is told, StrictDoc has looked for source now here, now where it was started.
    roots = (root,) if values.get("source_root_path") else tuple(dict.fromkeys((home, ".")))
    aliases = values.get("grammars")
    pairs = aliases.items() if isinstance(aliases, dict) else ()
    is_document = _filter(values, "doc", (home,))
    output = f"{joined(home, 'output')}/"
    return StrictDocSettings(
        lambda path: is_document(path) and not path.startswith(output),
        _filter(values, "source", roots),
        roots,
        {str(name): joined(home, str(path)) for name, path in pairs},
        tuple(_source_nodes(values.get("source_nodes"), Location(config))),
    )


def _source_nodes(entries: Any, place: Location) -> Iterator[SourceNodes]:
    for entry in (x for x in entries if isinstance(x, dict)) if isinstance(entries, list) else ():
        # In TOML the folder is the key of the rest.
        key, inner = next(iter(entry.items()), ("", None))
        given = {"path": key, **inner} if len(entry) == 1 and isinstance(inner, dict) else entry
        names = given.get("sdoc_to_source_map") or given.get("map")
        pairs = names.items() if isinstance(names, dict) else ()
        folder, document, tag = (str(given.get(x)) for x in ("path", "uid", "node_type"))
        yield SourceNodes(folder, document, tag, {str(x): str(y) for x, y in pairs}, place)


def _values(tree: SpecTree, path: str, faults: list[Fault]) -> dict[str, Any]:
    computed: dict[str, int] = {}
    try:
        if path.endswith(".py"):
            names = (*_PATHS, "source_root_path", "grammars", "source_nodes")
            values, computed = python_settings(tree.text(path), path, names)
        else:
            section = load_toml(tree.text(path), path).get("project")
            values = section if isinstance(section, dict) else {}
    except InputError as error:
        faults.append(Fault.of(error))
        return {}
    for name in computed.keys() & {*_PATHS, "source_root_path", "source_nodes"}:
        cause = f"computes `{name}`, and an audit runs no code, so that setting is not followed"
        fix = "Write the value out, or say it with `exclude` and `lint.exclude` in proof.yaml."
        place = (Location(path, computed[name]),)
        faults.append(Fault(cause, place, fix, severity=Severity.WARNING))
    return values


def _filter(values: dict[str, Any], what: str, roots: tuple[str, ...]) -> Callable[[str], bool]:
    included, excluded = (
        [glob for mask in masks for glob in _globs(str(mask))] if isinstance(masks, list) else []
        for masks in (values.get(f"{way}_{what}_paths") for way in ("include", "exclude"))
    )
    is_included, is_excluded = glob_matcher(included), glob_matcher(excluded)

    def accepts(path: str) -> bool:
        names = [
            path if x == "." else posixpath.relpath(path, x) for x in roots if is_under(path, x)
        ]
        wanted = any(map(is_included, names)) if included else bool(names)
        return wanted and not any(map(is_excluded, names))

    return accepts


def _globs(mask: str) -> list[str]:
    """As git writes them. In StrictDoc, `**` crosses folders wherever it stands."""
    mask = mask.replace("\\", "/")
    mask = mask if mask.startswith(("/", "**")) else f"**/{mask}"
    steps = mask.split("/")
    loose = "/".join(x if x == "**" else x.replace("**", "*/**/*") for x in steps)
    close = "/".join(x if x == "**" else x.replace("**", "*") for x in steps)
    return [loose, close if "/" in close else f"**/{close}"]
