"""Resolves Python imports: relative ones by position, the others through source roots."""

import posixpath
import sys
from collections.abc import Iterator

from proofaudit.readers.imports.import_language import ImportLanguage
from proofaudit.readers.imports.source_tree import SourceTree, join, upwards
from proofaudit.readers.imports.statements import read_statements
from proofaudit.readers.io.jsonc import mapping_at, texts_of
from proofaudit.readers.io.toml import load_toml


class PythonModules:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._packages = set(tree.folders_with("__init__.py", "__init__.pyi"))
        self._distributions = {
            folder: list(self._roots_of(folder))
            for folder in tree.folders_with("pyproject.toml", "setup.py", "setup.cfg")
        }
        installed = [root for roots in self._distributions.values() for root in roots]
        for folder in tree.component_folders:
            is_package = folder in self._packages
            installed.append(posixpath.dirname(folder) if is_package else join(folder, "src"))
        self._installed = [root for root in dict.fromkeys(installed) if root not in self._packages]
        self._found: dict[tuple[str, str], list[str]] = {}

    def resolve(self, importer: str, name: str) -> list[str]:
        """The file that `a.b`, or `a:b` for `from a import b`, loads, if it is in the project."""
        key = posixpath.dirname(importer), name
        if key not in self._found:
            self._found[key] = self._search(*key)
        return self._found[key]

    def _search(self, folder: str, name: str) -> list[str]:
        module, _, member = name.partition(":")
        parts = [part for part in module.split(".") if part]
        if dots := len(module) - len(module.lstrip(".")):
            return self._module(join(folder, *[".."] * (dots - 1)), parts, member)
        if not parts or parts[0] in sys.stdlib_module_names:
            return []
        own: list[str] = []
        for above in upwards(folder):
            # A script's folder is on the path; a package's is not, unless it is the project's.
            own += [above] if above not in self._packages or not above else []
            own += self._distributions.get(above, [] if above else ["src"])
        for root in own:
            if found := self._module(root, parts, member):
                return found
            if self._module(root, parts[:1], ""):
                return []  # It hides every other of its name, even if it lacks the submodule.
        # Scripts are also run from inside packages, and then see their neighbours.
        if found := self._module(folder, parts, member):
            return found
        elsewhere = {f for root in self._installed for f in self._module(root, parts, member)}
        return list(elsewhere) if len(elsewhere) == 1 else []

    def _module(self, root: str, parts: list[str], member: str) -> list[str]:
        base = join(root, *parts)
        for stem in (join(base, member), base) if member else (base,):
            for suffix in (".py", ".pyi"):
                for path in (join(stem, "__init__" + suffix), stem + suffix):
                    if path in self._tree.files:
                        return [path]
        return []

    def _roots_of(self, folder: str) -> Iterator[str]:
        tool = mapping_at(self._tree.load(join(folder, "pyproject.toml"), load_toml), "tool")
        named = texts_of(mapping_at(tool, "setuptools", "packages", "find").get("where"))
        named += texts_of(mapping_at(tool, "setuptools", "package-dir").get(""))
        named += texts_of(mapping_at(tool, "pytest", "ini_options").get("pythonpath"))
        wheel = mapping_at(tool, "hatch", "build", "targets", "wheel")
        named += map(posixpath.dirname, texts_of(wheel.get("packages")))
        packages = mapping_at(tool, "poetry").get("packages")
        for package in packages if isinstance(packages, list) else ():
            named += texts_of(mapping_at(package).get("from"))
        return (join(folder, root) for root in (*named, "src", "."))


PYTHON_MODULES = ImportLanguage(("python",), read_statements, PythonModules)
