"""Resolves JavaScript and TypeScript imports through tsconfig.json and package.json."""

import functools
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from proofaudit.readers.git.listing import glob_matcher
from proofaudit.readers.imports.import_language import ImportLanguage
from proofaudit.readers.imports.source_tree import SourceTree, join, upwards
from proofaudit.readers.imports.statements import read_statements
from proofaudit.readers.io.jsonc import load_jsonc, mapping_at, texts_of
from proofaudit.readers.yaml.values import load_yaml

_SUFFIXES = (".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json")
# TypeScript has `./a.js` written for `./a.ts`.
_COMPILED = (".js", ".jsx", ".mjs", ".cjs")
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_MAX_EXTENDS = 32


@dataclass(frozen=True, slots=True)
class _Options:
    base_url: str | None = None
    paths: dict[str, Any] = field(default_factory=dict)
    paths_folder: str = ""


class ScriptModules:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._options: dict[str, _Options] = {}
        self._packages_seen_from = functools.cache(self._list_packages)
        self._search_once = functools.cache(self._search)
        self._members = functools.cache(self._list_members)

    def resolve(self, importer: str, name: str) -> list[str]:
        """The imported file. A workspace whose build output is absent gives its package.json."""
        found = self._search_once(posixpath.dirname(importer), name.partition("?")[0])
        return [found] if found else []

    def _search(self, folder: str, name: str) -> str | None:
        if name.split("/")[0] in (".", ".."):
            return self._probe(join(folder, name))
        for candidate in self._mapped(folder, name):
            if found := self._probe(candidate):
                return found
        if name.startswith("#"):
            owner = next((f for f in upwards(folder) if self._manifest(f)), "")
            for target in _targets(mapping_at(self._manifest(owner), "imports"), name):
                if not target.startswith("#") and (found := self._search(owner, target)):
                    return found
            return None
        return self._in_package(folder, name)

    def _in_package(self, folder: str, name: str) -> str | None:
        parts = name.split("/")
        length = 2 if name.startswith("@") else 1
        home = self._packages_seen_from(folder).get("/".join(parts[:length]))
        if home is None:
            return None
        inner = "/".join([".", *parts[length:]])
        exports = self._manifest(home).get("exports")
        if not any(key.startswith(".") for key in mapping_at(exports)):
            exports = {".": exports}
        places = [*_targets(mapping_at(exports), inner), inner, join("src", inner), "package.json"]
        return next(filter(None, (self._probe(join(home, place)) for place in places)), None)

    def _probe(self, path: str) -> str | None:
        stem, suffix = posixpath.splitext(path)
        stems = [path, stem] if suffix in _COMPILED else [path]
        if path in self._tree.files:
            return path
        stems += [join(path, main) for main in texts_of(self._manifest(path).get("main"))]
        names = (x + end for x in (*stems, join(path, "index")) for end in ("", *_SUFFIXES))
        found = next((name for name in names if name in self._tree.files), None)
        return found or (join(path, "package.json") if self._manifest(path) else None)

    def _manifest(self, folder: str) -> dict[str, Any]:
        return mapping_at(self._tree.load(join(folder, "package.json"), load_jsonc))

    def _list_packages(self, folder: str) -> dict[str, str]:
        """Package name → folder, for workspaces, linked dependencies and the package itself."""
        packages: dict[str, str] = {}
        for above in reversed(list(upwards(folder))):
            manifest = self._manifest(above)
            packages |= self._members(above)
            for section in _DEPENDENCIES:
                for name, version in mapping_at(manifest, section).items():
                    scheme, _, place = str(version).partition(":")
                    if scheme in ("file", "link", "portal", "workspace") and (
                        scheme != "workspace" or place.startswith(".")
                    ):
                        packages[name] = join(above, place)
            if "exports" in manifest:
                packages |= dict.fromkeys(texts_of(manifest.get("name")), above)
        return packages

    def _list_members(self, root: str) -> dict[str, str]:
        listed = self._manifest(root).get("workspaces")
        pnpm = mapping_at(self._tree.load(join(root, "pnpm-workspace.yaml"), load_yaml))
        globs = texts_of(mapping_at(listed).get("packages", listed)) + texts_of(
            pnpm.get("packages")
        )
        if not globs:
            return {}
        is_member = glob_matcher(
            [
                f"{'!' * g.startswith('!')}/{join(root, g.lstrip('!'), 'package.json')}"
                for g in globs
            ]
        )
        return {
            name: folder
            for folder in self._tree.folders_with("package.json")
            if is_member(join(folder, "package.json"))
            for name in texts_of(self._manifest(folder).get("name"))
        }

    def _mapped(self, folder: str, name: str) -> Iterator[str]:
        """Where `paths` and `baseUrl` of the nearest tsconfig.json or jsconfig.json point."""
        names = (
            join(f, file) for f in upwards(folder) for file in ("tsconfig.json", "jsconfig.json")
        )
        nearest = next((path for path in names if path in self._tree.files), None)
        if nearest is None:
            return
        configs = [nearest]
        # A solution file leaves its options to the tsconfig.*.json files beside it.
        references = mapping_at(self._tree.load(nearest, load_jsonc)).get("references")
        for reference in references if isinstance(references, list) else ():
            for path in texts_of(mapping_at(reference).get("path")):
                if posixpath.dirname(join(path)) == "" and path.endswith(".json"):
                    configs.append(join(posixpath.dirname(nearest), path))
        for options in map(self._options_of, configs):
            base = options.paths_folder if options.base_url is None else options.base_url
            yield from (join(base, target) for target in _targets(options.paths, name))
            if options.base_url is not None:
                yield join(options.base_url, name)

    def _options_of(self, path: str, depth: int = 0) -> _Options:
        if path in self._options or depth > _MAX_EXTENDS:
            return self._options.get(path, _Options())
        options = self._options[path] = _Options()  # Ends a cycle of `extends`.
        folder = posixpath.dirname(path)
        config = mapping_at(self._tree.load(path, load_jsonc))
        for name in texts_of(config.get("extends")):
            is_relative = name.startswith(".")
            parent = (
                self._probe(join(folder, name)) if is_relative else self._in_package(folder, name)
            )
            if parent and parent.endswith(".json"):
                inherited = self._options_of(
                    parent.replace("package.json", "tsconfig.json"), depth + 1
                )
                if inherited.base_url is not None:
                    options = replace(options, base_url=inherited.base_url)
                if inherited.paths:
                    options = replace(inherited, base_url=options.base_url)
        own = mapping_at(config, "compilerOptions")
        if isinstance(own.get("baseUrl"), str):
            options = replace(options, base_url=join(folder, own["baseUrl"]))
        if "paths" in own:
            options = replace(options, paths=mapping_at(own, "paths"), paths_folder=folder)
        self._options[path] = options
        return options


def _targets(patterns: dict[str, Any], name: str) -> list[str]:
    """What an exact key, or else the `*` pattern with the longest prefix, maps a name to."""
    if name in patterns:
        return _leaves(patterns[name])
    for pattern in sorted(patterns, key=lambda key: -key.find("*")):
        before, star, after = pattern.partition("*")
        if star and name.startswith(before) and name[len(before) :].endswith(after):
            middle = name[len(before) : len(name) - len(after)]
            return [target.replace("*", middle) for target in _leaves(patterns[pattern])]
    return []


def _leaves(value: Any) -> list[str]:
    """Every target of a list or of nested conditions (`import`, `require`, `types`), in order."""
    found, pending = [], [value]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            found.append(item)
        elif isinstance(item, dict | list):
            pending += reversed(list(item.values() if isinstance(item, dict) else item))
    return found


SCRIPT_MODULES = ImportLanguage(("javascript", "typescript", "tsx"), read_statements, ScriptModules)
