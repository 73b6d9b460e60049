"""Where the code of one component imports or calls another."""

import posixpath
from collections import Counter, defaultdict
from functools import cached_property

from proofaudit.model.config import Component
from proofaudit.model.contracts.boundary import Site
from proofaudit.model.contracts.operation import Operation
from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.model.spelling import listing
from proofaudit.project.code.source_files import read_sources, source_scope
from proofaudit.project.contracts.components import components
from proofaudit.project.contracts.provided import catalogs
from proofaudit.project.project import Project
from proofaudit.readers.calls.dependencies import (
    language_name,
    read_imports,
    read_imports_and_clients,
)
from proofaudit.readers.calls.grpc.clients import Clients, rpc_calls
from proofaudit.readers.imports.go_modules import GoModules
from proofaudit.readers.imports.python_modules import PythonModules
from proofaudit.readers.imports.script_modules import ScriptModules
from proofaudit.readers.imports.source_tree import SourceTree, is_third_party, join
from proofaudit.readers.imports.statements import IMPORT_LANGUAGES
from proofaudit.readers.source.kinds import is_test_path
from proofaudit.readers.source.syntax import language_of


class CodeScan:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.components = components(project)
        self.sites: list[tuple[str, str, Site]] = []
        self.faults = list(self.components.faults)
        self.gaps: defaultdict[str, list[str]] = defaultdict(list)
        self.providers: defaultdict[str, dict[str, list[Operation]]] = defaultdict(dict)
        for name, catalog in catalogs(project).items():
            self.faults += catalog.faults if any(".proto" in x for x in catalog.files) else ()
            for service, operations in catalog.services.items():
                self.providers[service][name] = operations

    # Implements: SW-REQ-200
    def run(self) -> int:
        """Fills `sites`, `faults` and `gaps`, and returns how many files it read."""
        sources = self.sources()
        read = read_imports_and_clients if self.providers else read_imports
        clients: defaultdict[str, dict[str, Clients]] = defaultdict(dict)
        for path, source in read_sources(self.project, read, sources, "Reading imports"):
            if isinstance(source, InputError):
                self.faults.append(source)
                continue
            owner = self.components.owners[path]
            if "fault" in source:
                self.faults.append(InputError(path, *source["fault"]))
            if source.get("damaged"):
                self.gaps["Syntax errors may hide imports or calls in"].append(path)
            self.add_imports(owner, path, source.get("imports", ()))
            if "clients" in source:
                clients[owner.name][path] = Clients(**source["clients"])
        for caller, files in clients.items():
            self.add_calls(caller, files)
        self.faults += self.tree.faults if sources else []
        return len(sources)

    def add(self, caller: str, callee: str, site: Site) -> None:
        self.sites.append((caller, callee, site))

    def sources(self) -> list[str]:
        """The production code of the components that is in a language we read."""
        owners = self.components.owners
        left_out = dict(source_scope(self.project).left_out) if owners else {}
        # Only Go's own marker tells copies from a component that is called `vendor`.
        markers = (path for path in owners if f"/{path}".endswith("/vendor/modules.txt"))
        vendored = tuple(path.removesuffix("modules.txt") for path in markers)
        paths = []
        others: Counter[tuple[bool, str]] = Counter()
        for path, owner in owners.items():
            name, language = language_name(path), language_of(path)
            is_ours = not (owner.external or is_third_party(path) or path.startswith(vendored))
            if not name or not is_ours or self.is_test(path, owner):
                continue
            has_calls = bool(language and self.providers)
            if path in left_out:
                self.gaps[f"Not examined, as it {left_out[path]}"].append(path)
                continue
            if language not in IMPORT_LANGUAGES:
                others[has_calls, name] += 1
            if language in IMPORT_LANGUAGES or has_calls:
                paths.append(path)
        for (has_calls, name), count in sorted(others.items()):
            what = "Imports are not examined (gRPC calls are)" if has_calls else "Not examined"
            self.gaps[what].append(f"{count} {name} file(s)")
        return paths

    def add_imports(self, owner: Component, path: str, imports: list[tuple[str, int]]) -> None:
        if not imports:
            return
        language = language_of(path)
        modules = (
            self.go if language == "go" else self.python if language == "python" else self.scripts
        )
        if language == "go" and self.go.module_of(path) is None:
            self.gaps["Imports are not examined in Go files under no go.mod"].append(path)
        for name, line in imports:
            if callee := self.owner_of_all(modules.resolve(path, name)):
                site = Site(Location(path, line), "import", _module_name(name, language))
                self.add(owner.name, callee.name, site)

    def owner_of_all(self, files: list[str]) -> Component | None:
        """A Go import names a folder, whose files components may have shared out."""
        owners = {self.components.owners.get(path) for path in files}
        if len(owners) <= 1:
            return next(iter(owners), None)
        folder = posixpath.dirname(files[0])
        self.gaps["Imports count for the folder's owner in Go packages that are split"].append(
            folder
        )
        named = [owner for owner in owners if owner]
        return named[0] if len(named) == 1 else self.components.owner(folder)

    def add_calls(self, caller: str, files: dict[str, Clients]) -> None:
        calls = rpc_calls(files, self.methods)
        for path, line in calls.lost:
            self.gaps["Calls may be missing, as a gRPC client cannot be followed past"].append(
                f"{path}:{line}"
            )
        for call in calls.found:
            offers = {
                name: found
                for name, operations in self.providers.get(call.service, {}).items()
                if (found := [x for x in operations if call.method in (None, x.method)])
            }
            if len(offers) > 1:
                cause = (
                    f"calls {call.service}, which {listing(offers)} all provide; "
                    "give each its own service with `FILE#Service`"
                )
                self.faults.append(InputError(call.path, call.line, cause))
            elif offers:
                ((callee, found),) = offers.items()
                # The code seldom says which of two versions of a service it calls.
                service = found[0].target if len({x.target for x in found}) == 1 else call.service
                operation = call.method and f"{service}/{call.method}"
                self.add(
                    caller, callee, Site(Location(call.path, call.line), "rpc", service, operation)
                )

    def is_test(self, path: str, owner: Component) -> bool:
        if path.endswith(".go"):
            # To the go command, `test/` and `e2e/` are packages like any other.
            return path.endswith("_test.go") or "/testdata/" in f"/{self.within(path, owner)}"
        return is_test_path(self.within(path, owner))

    def within(self, path: str, owner: Component) -> str:
        """A component that is declared in test folders alone is judged by what lies below them."""
        entries = [join(entry.lstrip("/")) + "/" for entry in owner.paths]
        if not all(is_test_path(f"{x}_") or "/testdata/" in f"/{x}" for x in entries):
            return path
        below = (path.removeprefix(entry) for entry in entries if path.startswith(entry))
        return min(below, key=len, default=posixpath.basename(path))

    @cached_property
    def methods(self) -> dict[str, list[str]]:
        return {
            service: [x.method for found in offers.values() for x in found]
            for service, offers in self.providers.items()
        }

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


def _module_name(name: str, language: str | None) -> str:
    return name.partition(":")[0] if language == "python" else name
