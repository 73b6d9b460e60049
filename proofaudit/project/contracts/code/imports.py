"""Where the code of one component imports that of another."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.contracts.code.sources import production_code
from proofaudit.project.contracts.components import components
from proofaudit.project.project import Project, fact
from proofaudit.readers.calls.dependencies import language_name, read_imports
from proofaudit.readers.imports.go_modules import GoModules
from proofaudit.readers.imports.import_language import (
    ImportLanguage,
    ImportResolver,
    import_languages,
)
from proofaudit.readers.imports.source_tree import FileImports, SourceTree
from proofaudit.readers.source.syntax import language_of


class ForeignImport(NamedTuple):
    caller: str
    callee: str
    site: Site
    files: Sequence[str]


@dataclass(slots=True)
class ForeignImports:
    all: list[ForeignImport] = field(default_factory=list)
    faults: list[InputError] = field(default_factory=list)
    unfollowed: list[Unfollowed] = field(default_factory=list)
    read: set[str] = field(default_factory=set)


@fact
def foreign_imports(project: Project) -> ForeignImports:
    return _ImportScan(project).run()


class _ImportScan:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.components = components(project)
        self.owners = {path: owner.name for path, owner in self.components.owners.items()}
        self.found = ForeignImports()

    # Implements: SW-REQ-200, SW-REQ-666
    def run(self) -> ForeignImports:
        by_language: defaultdict[ImportLanguage | str | None, list[str]] = defaultdict(list)
        for path in production_code(self.project).owners:
            by_language[import_languages().get(language_of(path), language_name(path))].append(path)
        for language, paths in by_language.items():
            if isinstance(language, ImportLanguage):
                self.scan(language, paths)
            elif len(first := {self.owners[path]: path for path in reversed(paths)}) > 1:
                for path in first.values():
                    self.lose(Location(path), f"imports in {language} are not examined")
        return self.found

    def scan(self, language: ImportLanguage, paths: list[str]) -> None:
        folders = [path for component in self.components.all for path in component.paths]
        tree = SourceTree(self.project.files, self.project.read_text, self.owners, folders)
        others = [
            path
            for path, owner in self.components.owners.items()
            if language.imports_declarations and owner.external
            if language_of(path) in language.languages
        ]
        files = (*paths, *others)
        for path, source in read_sources(self.project, read_imports, files, "Reading imports"):
            if isinstance(source, InputError):
                self.found.faults.append(source)
            else:
                tree.sources[path] = source
        resolver = language.resolver(tree)
        # In a language that one component has to itself, an import that is lost hides nothing.
        users = {x for path, x in self.owners.items() if language_of(path) in language.languages}
        is_shared = len(users) > 1
        for path in filter(tree.sources.__contains__, paths):
            source = tree.sources[path]
            if source.is_damaged:
                self.lose(Location(path), "a syntax error may hide imports or calls")
            if is_shared:
                self.lose_unresolvable(resolver, path, source)
            for name, line in source.names:
                self.add(resolver, Location(path, line), name)
        self.found.read.update(paths)
        self.found.faults += tree.faults

    def lose_unresolvable(self, resolver: ImportResolver, path: str, source: FileImports) -> None:
        for line in source.computed:
            self.lose(Location(path, line), "an include that a macro names cannot be followed")
        if source.names and isinstance(resolver, GoModules) and resolver.module_of(path) is None:
            self.lose(Location(path), "imports cannot be followed with no go.mod")

    def lose(self, location: Location, cause: str, detail: str = "") -> None:
        self.found.unfollowed.append(
            Unfollowed(self.owners[location.path], location, cause, detail)
        )

    def add(self, resolver: ImportResolver, location: Location, name: str) -> None:
        if not (files := resolver.resolve(location.path, name)):
            return
        caller, owners = self.owners[location.path], set(map(self.owners.get, files))
        named = list(filter(None, owners))
        callee = named[0] if len(named) == 1 else None
        if len(owners) > 1 and isinstance(resolver, GoModules):
            # A Go import names a folder, whose files components may have shared out.
            cause = "an import of a Go package that is split counts for its folder's owner"
            self.lose(location, cause)
            of_folder = self.components.owner(posixpath.dirname(files[0]))
            callee = callee or (of_folder.name if of_folder else None)
        elif len(owners) > 1:
            if caller not in owners:
                self.lose(location, "an import may mean the files of several components", name)
            return
        if callee and callee != caller:
            module = name.partition(":")[0] if language_of(location.path) == "python" else name
            site = Site(location, "import", module)
            self.found.all.append(ForeignImport(caller, callee, site, files))
