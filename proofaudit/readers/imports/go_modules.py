"""Resolves Go import paths through go.mod and go.work."""

import posixpath
import re
from collections import defaultdict

from proofaudit.readers.imports.import_language import ImportLanguage
from proofaudit.readers.imports.source_tree import SourceTree, join, nearest, upwards
from proofaudit.readers.imports.statements import read_statements
from proofaudit.readers.io.text import split_lines

_WORD = re.compile(r'//.*|"[^"]*"|`[^`]*`|[()]|[^\s()]+')


class GoModules:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._names = {
            folder: words[0]
            for folder in tree.folders_with("go.mod")
            for words in self._directives(folder, "go.mod", "module")
        }
        self._packages: defaultdict[str, list[str]] = defaultdict(list)
        for path in sorted(tree.files):
            if path.endswith(".go") and not path.endswith("_test.go"):
                self._packages[posixpath.dirname(path)].append(path)
        self._visible: dict[str, dict[str, str]] = {}

    def module_of(self, path: str) -> str | None:
        """The folder of the go.mod that governs a file."""
        return nearest(path, self._names)

    def resolve(self, importer: str, name: str) -> list[str]:
        """The files of the imported package, if it is in the project."""
        own = self.module_of(importer)
        if name.startswith("."):
            return self._packages.get(join(posixpath.dirname(importer), name), [])
        if own is None:
            return []
        if own not in self._visible:
            self._visible[own] = self._modules_seen_from(own)
        for prefix in upwards(name):
            if (folder := self._visible[own].get(prefix)) is not None:
                files = self._packages.get(join(folder, name[len(prefix) + 1 :]), [])
                if files and self.module_of(files[0]) == folder:
                    return files
        return []

    def _modules_seen_from(self, own: str) -> dict[str, str]:
        """Module path → folder. Later sources win, as they do for the go command."""
        # A required sibling is fetched, not read from here, but it is still that component.
        required = {words[0] for words in self._directives(own, "go.mod", "require")}
        modules = {name: folder for folder, name in self._names.items() if name in required}
        modules |= self._replacements(own, "go.mod")
        for workspace in upwards(own):
            if join(workspace, "go.work") in self._tree.files:
                modules |= self._replacements(workspace, "go.work")
                used = (
                    join(workspace, w[0]) for w in self._directives(workspace, "go.work", "use")
                )
                modules |= {self._names[folder]: folder for folder in used if folder in self._names}
                break
        return modules | {self._names[own]: own}

    def _replacements(self, folder: str, file: str) -> dict[str, str]:
        directives = self._directives(folder, file, "replace")
        return {w[0]: join(folder, w[-1]) for w in directives if w[-1].startswith(".")}

    def _directives(self, folder: str, file: str, verb: str) -> list[list[str]]:
        lines = self._tree.load(join(folder, file), read_directives) or []
        return [words[1:] for words in lines if words[0] == verb and len(words) > 1]


def read_directives(text: str, path: str) -> list[list[str]]:
    """The words of each directive; one inside `verb ( … )` gets that verb."""
    directives = []
    block: list[str] = []
    for line in split_lines(text):
        words = [word.strip('"`') for word in _WORD.findall(line) if not word.startswith("//")]
        if words[-1:] == ["("]:
            block = words[:1]
        elif words == [")"]:
            block = []
        elif words:
            directives.append(block + words)
    return directives


GO_MODULES = ImportLanguage(("go",), read_statements, GoModules)
