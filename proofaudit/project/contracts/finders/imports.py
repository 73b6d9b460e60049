"""Where the code of one component imports that of another."""

import posixpath
from functools import cached_property

from proofaudit.model.config import Component
from proofaudit.model.contracts.boundary import Site, Unfollowed
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.project.code.source_files import read_sources
from proofaudit.project.contracts.components import components
from proofaudit.project.contracts.finders.finder import BoundaryFinder, Crossing, Sweep
from proofaudit.project.contracts.finders.sources import production_code
from proofaudit.project.project import Project
from proofaudit.readers.calls.dependencies import read_imports
from proofaudit.readers.imports.go_modules import GoModules
from proofaudit.readers.imports.python_modules import PythonModules
from proofaudit.readers.imports.script_modules import ScriptModules
from proofaudit.readers.imports.source_tree import SourceTree
from proofaudit.readers.imports.statements import IMPORT_LANGUAGES
from proofaudit.readers.source.syntax import language_of


class _ImportScan:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.components = components(project)
        self.found = Sweep()

    # Implements: SW-REQ-200
    def run(self) -> Sweep:
        owners = production_code(self.project).owners
        paths = [path for path in owners if language_of(path) in IMPORT_LANGUAGES]
        for path, source in read_sources(self.project, read_imports, paths, "Reading imports"):
            if isinstance(source, InputError):
                self.found.faults.append(source)
                continue
            if source.is_damaged:
                self.lose(owners[path], Location(path), "a syntax error may hide imports or calls")
            if source.names:
                self.add(owners[path], path, source.names)
        self.found.read.update(paths)
        self.found.faults += self.tree.faults if paths else []
        return self.found

    def lose(self, owner: Component, location: Location, cause: str) -> None:
        self.found.unfollowed.append(Unfollowed(owner.name, location, cause))

    def add(self, owner: Component, path: str, imports: list[tuple[str, int]]) -> None:
        language = language_of(path)
        modules = (
            self.go if language == "go" else self.python if language == "python" else self.scripts
        )
        if language == "go" and self.go.module_of(path) is None:
            self.lose(owner, Location(path), "imports cannot be followed with no go.mod")
        for name, line in imports:
            files = modules.resolve(path, name)
            owners = {self.components.owners.get(file) for file in files}
            named = [callee for callee in owners if callee]
            callee = named[0] if len(named) == 1 else None
            # A Go import names a folder, whose files components may have shared out.
            if len(owners) > 1:
                cause = "an import of a Go package that is split counts for its folder's owner"
                self.lose(owner, Location(path, line), cause)
                callee = callee or self.components.owner(posixpath.dirname(files[0]))
            if callee:
                module = name.partition(":")[0] if language == "python" else name
                site = Site(Location(path, line), "import", module)
                self.found.crossings.append(Crossing(owner.name, callee.name, site))

    @cached_property
    def tree(self) -> SourceTree:
        return SourceTree(self.project.files, self.project.read_text)

    @cached_property
    def go(self) -> GoModules:
        return GoModules(self.tree)

    @cached_property
    def python(self) -> PythonModules:
        return PythonModules(self.tree, (path for c in self.components.all for path in c.paths))

    @cached_property
    def scripts(self) -> ScriptModules:
        return ScriptModules(self.tree)


IMPORTS = BoundaryFinder("import", lambda project: _ImportScan(project).run())
