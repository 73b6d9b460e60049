"""Resolves Rust paths through the tree of modules and the dependencies of Cargo.toml."""

import functools
import posixpath
import re
from collections.abc import Iterator

from proofaudit.readers.imports import code_text
from proofaudit.readers.imports.import_language import ImportLanguage
from proofaudit.readers.imports.source_tree import FileImports, SourceTree, join, nearest, upwards
from proofaudit.readers.io.jsonc import mapping_at, texts_of
from proofaudit.readers.io.toml import load_toml

_NOT_CODE = re.compile(
    rf'{code_text.COMMENT}|\bb?r(#*+)"(?s:.*?)(?:"\1|\Z)|"(?:\\(?s:.)|[^"\\])*+"?'
    rf"|{code_text.CHARACTER}"
)
_TOKEN = re.compile(
    r"(?P<test>#\[cfg\(test\)\]|#\[(?:\w+::)?test\])|(?P<module>\bmod\s+\w+\s*\{)"
    r"|\b(?:use|extern\s+crate)\s+(?P<use>[\w\s:{},*#]++)"
    r"|(?<!\w)(?P<path>[a-z_]\w*+(?:::\w++)++)|(?P<mark>[{};])"
)
_USE_PART = re.compile(r"\bas\s+\w+|r#|\w+|[{},]")
_ROOTS = ("lib.rs", "main.rs")


def _read(text: str, path: str) -> FileImports:
    code = code_text.blanked(text, _NOT_CODE)
    names = []
    blocks: list[bool] = []  # For each open brace, whether it is a module's.
    test_depth = None
    for token in _TOKEN.finditer(code):
        if token["module"] or token["mark"] == "{":
            blocks.append(bool(token["module"]))
        elif token["mark"]:
            blocks = blocks[:-1] if token["mark"] == "}" else blocks
            test_depth = None if test_depth is None or len(blocks) <= test_depth else test_depth
        elif test_depth is not None:
            continue
        elif token["test"]:
            test_depth = len(blocks)
        else:
            for name in _used(token["use"]) if token["use"] else [token["path"]]:
                # In a module that is written inline, `super` is still this file.
                for _ in range(min(sum(blocks), name.count("super"))):
                    name = re.sub(r"^(?:self::)?super\b", "self", name)
                names.append((token.start(), name.replace("self::super", "super")))
    return FileImports(code_text.first_lines(code, names))


def _used(tree: str) -> Iterator[str]:
    """`a::{b, c::d}` gives `a::b` and `a::c::d`."""
    parts: list[str] = []
    starts = [0]
    for token in (*_USE_PART.findall(tree), ","):
        if token == "{":
            starts.append(len(parts))
        elif token in ",}":
            if len(parts) > starts[-1]:
                yield "::".join(parts).removesuffix("::self")
            if token == "}" and len(starts) > 1:
                starts.pop()
            del parts[starts[-1] :]
        elif token.isidentifier():
            parts.append(token)


class RustModules:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._packages = set(tree.folders_with("Cargo.toml"))
        self._roots = set(tree.folders_with(*_ROOTS))
        self._crates_seen_from = functools.cache(self._crates)

    def resolve(self, importer: str, name: str) -> list[str]:
        """The file of the innermost module that the path names."""
        folder, file = posixpath.split(importer)
        is_folders_own = file in (*_ROOTS, "mod.rs") or folder.endswith("src/bin")
        module = folder if is_folders_own else importer.removesuffix(".rs")
        head, *parts = name.split("::")
        crates = self._crates_seen_from(nearest(importer, self._packages))
        found = None
        if head == "crate":
            module = nearest(importer, self._roots) or folder
            found = self._file_of(module)
        elif head in crates and not self._file_of(join(module, head)):
            found = crates[head]
            module = posixpath.dirname(found)
        elif head != "self":
            parts.insert(0, head)
        for part in parts:
            module = posixpath.dirname(module) if part == "super" else join(module, part)
            if not (inner := self._file_of(module)):
                break
            found = inner
        return [found] if found else []

    def _file_of(self, module: str) -> str | None:
        paths = (f"{module}.rs", *(join(module, name) for name in ("mod.rs", *_ROOTS)))
        return next((path for path in paths if path in self._tree.files), None)

    def _crates(self, package: str | None) -> dict[str, str]:
        """The root file of each library of the project that a package's code can name."""
        if package is None:
            return {}
        manifest = self._manifest(package)
        tables = (manifest, *mapping_at(manifest, "target").values())
        wanted = {k: v for table in tables for k, v in mapping_at(table, "dependencies").items()}
        folders = dict.fromkeys(texts_of(mapping_at(manifest, "package").get("name")), package)
        for name, entry in wanted.items():
            places = [(package, mapping_at(entry))]
            for above in upwards(package) if mapping_at(entry).get("workspace") else ():
                shared = mapping_at(self._manifest(above), "workspace", "dependencies", name)
                places.append((above, shared))
            paths = (join(at, path) for at, x in places for path in texts_of(x.get("path")))
            if (folder := next(paths, None)) is not None:
                folders[name] = folder
        crates = {}
        for name, folder in folders.items():
            library = mapping_at(self._manifest(folder), "lib")
            root = join(folder, str(library.get("path", "src/lib.rs")))
            for spelling in (name, *texts_of(library.get("name"))):
                crates[spelling.replace("-", "_")] = root
        return {name: root for name, root in crates.items() if root in self._tree.files}

    def _manifest(self, folder: str) -> dict[str, object]:
        return mapping_at(self._tree.load(join(folder, "Cargo.toml"), load_toml))


RUST_MODULES = ImportLanguage(("rust",), _read, RustModules)
