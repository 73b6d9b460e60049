"""Reads each component's code for routes, requests and events."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from proofaudit.model.errors import InputError
from proofaudit.model.location import Location
from proofaudit.project.code.source_files import source_scope
from proofaudit.project.contracts.catalog import catalogs
from proofaudit.project.contracts.code.libraries import settle_libraries, used_libraries
from proofaudit.project.contracts.code.sources import production_code
from proofaudit.project.contracts.components import components
from proofaudit.project.contracts.deployed import deployed
from proofaudit.project.project import MAX_TEXT_BYTES, Project, fact
from proofaudit.project.repositories.joined import with_code
from proofaudit.project.repositories.member import OtherRepository
from proofaudit.readers.calls.flow.codebase import Codebase
from proofaudit.readers.calls.flow.settings import SETTINGS_FILE, ComponentSettings, read_settings
from proofaudit.readers.calls.patterns.pattern import Framework, PatternSet, own_pattern
from proofaudit.readers.calls.scan.run import scan_traffic
from proofaudit.readers.calls.sketch.read import code_of, read_sketch, sketch_language
from proofaudit.readers.calls.sketch.records import Sketch
from proofaudit.readers.calls.sketch.scripts import is_minified
from proofaudit.readers.calls.traffic import Traffic
from proofaudit.readers.imports.source_tree import is_third_party
from proofaudit.readers.io.text import decode, read_bytes
from proofaudit.readers.source.kinds import is_test_path

_COPIED_SCRIPT = re.compile(rb"\s*/\*(?:!|\*\s+\* @license)")
_PROTOBUF = re.compile(rb"[gG]enerated by (?:protoc|the (?:protocol buffer|gRPC))")
_SERVED_SETTINGS = re.compile(r"/resources/|(?:^|/)config[\w-]*repo\w*/")
_HEADER = 1000
_C_LIBRARY = re.compile(
    rb'#include [<"](?:curl/|httplib|cpr/|crow|drogon|cpprest|boost/beast|\w*kafka|amqp|nats)'
)


@dataclass(slots=True)
class ProjectTraffic:
    of: dict[str, Traffic] = field(default_factory=dict)
    """By component."""
    faults: dict[str, list[InputError]] = field(default_factory=dict)
    """By component, the source files that could not be read."""
    unread_settings: list[tuple[str, InputError]] = field(default_factory=list)
    read: set[str] = field(default_factory=set)


@fact
def traffic(project: Project) -> ProjectTraffic:
    """Of the project's components, and of those in other repositories."""
    provided = (x for catalog in catalogs(project).values() for x in catalog.operations)
    identifiers = {x.identifier for x in provided if x.identifier}
    found = _own_traffic(project, identifiers)
    for other, names in with_code(project):
        theirs = _own_traffic(other.project, identifiers)
        for own in (x for x in theirs.of if x in names):
            found.of[names[own]] = _moved(theirs.of[own], other)
            found.faults[names[own]] = list(map(other.fault, theirs.faults[own]))
        found.unread_settings += (
            (names[x], other.fault(fault)) for x, fault in theirs.unread_settings if x in names
        )
    return found


def _moved(own: Traffic, other: OtherRepository) -> Traffic:
    return Traffic(
        routes=list(map(other.moved, own.routes)),
        requests=list(map(other.moved, own.requests)),
        published=list(map(other.moved, own.published)),
        consumed=list(map(other.moved, own.consumed)),
        bindings=list(map(other.moved, own.bindings)),
        addresses=[(url, other.place(place)) for url, place in own.addresses],
        hosts=own.hosts,
        hidden_routes=[(other.place(place), cause) for place, cause in own.hidden_routes],
        damaged=[(other.place(place), cause) for place, cause in own.damaged],
        unexplained=[(other.place(place), cause) for place, cause in own.unexplained],
    )


def _own_traffic(project: Project, identifiers: set[str]) -> ProjectTraffic:
    found, code = ProjectTraffic(), production_code(project)
    paths: defaultdict[str, list[str]] = defaultdict(list)
    for path, owner in (code.owners | code.templates | code.pages).items():
        paths[owner.name].append(path)
    if not paths:
        return found
    patterns = PatternSet(_own_patterns(project), identifiers)
    readers = {name: _ComponentReader(project, name, found, own) for name, own in paths.items()}
    used = used_libraries(project)
    shared = {name for libraries in used.values() for name in libraries.names}
    for done, (name, reader) in enumerate(readers.items(), 1):
        libraries = [readers[x] for x in used[name].names if x in readers]
        found.of[name] = reader.scan(patterns, libraries, used[name].modules)
        # A component that has only pages has not thereby been seen in full.
        found.read.update(path for path in paths[name] if path not in code.pages)
        if name not in shared:
            reader.parsed.clear()
        if project.cache.progress:
            project.cache.progress("Following calls", done, len(paths))
    settle_libraries(found.of)
    return found


def _own_patterns(project: Project) -> list[Framework]:
    found = []
    for index, entry in enumerate(project.config.data.get("patterns") or ()):
        try:
            found.append(own_pattern(entry))
        except ValueError as error:
            raise project.config_error(("patterns", index), str(error)) from None
    return found


@fact
def _other_files(project: Project) -> dict[str, list[str]]:
    """By component, its settings files and package.json files."""
    known, found = components(project), defaultdict(list)
    for path in source_scope(project).paths:
        stem, ending = posixpath.splitext(posixpath.basename(path))
        is_wanted = SETTINGS_FILE.search(path) or (stem, ending) == ("package", ".json")
        # A configuration server keeps a file for each service, under the service's name.
        is_served = ending in (".yml", ".yaml", ".properties") and _SERVED_SETTINGS.search(path)
        owner = known.owners.get(path) if is_wanted else known.named(stem) if is_served else None
        if owner and not is_third_party(path) and not is_test_path(path):
            found[owner.name].append(path)
    return found


class _ComponentReader:
    def __init__(
        self, project: Project, name: str, found: ProjectTraffic, paths: Sequence[str]
    ) -> None:
        self.project, self.name, self.found = project, name, found
        self.faults = found.faults.setdefault(name, [])
        self.contents: dict[str, bytes] = {}
        self.unexamined: list[tuple[Location, str]] = []
        self.parsed: dict[str, Sketch | None] = {}
        """A library's files are parsed once for all its users."""
        for path in paths:
            try:
                content = read_bytes(self.project.root, path, MAX_TEXT_BYTES)
                # Clues are looked for as UTF-8, and lines are counted by LF.
                if b"\0" in content or (b"\n" not in content and b"\r" in content):
                    content = decode(content, path, legacy=True).text.encode()
                content = code_of(path, content)
            except InputError as fault:
                self.faults.append(fault)
                continue
            if sketch_language(path) and not _is_copied(path, content):
                self.contents[path] = content
            elif library := _C_LIBRARY.search(content):
                place = Location(path, content.count(b"\n", 0, library.start()) + 1)
                self.unexamined.append((place, "HTTP and events in C and C++ are not examined"))

    def scan(
        self,
        patterns: PatternSet,
        libraries: "Sequence[_ComponentReader]",
        modules: Mapping[str, list[str]],
    ) -> Traffic:
        def load(paths: Sequence[str]) -> Iterator[tuple[str, Sketch]]:
            for reader in (self, *libraries):
                yield from reader.sketches([x for x in paths if x in reader.contents])

        entries, manifests = [], ""
        for path in _other_files(self.project).get(self.name, ()):
            try:
                text = self.project.read_text(path)
                if path.endswith("package.json"):
                    manifests += text
                else:
                    entries += read_settings(text, path)
            except InputError as fault:
                self.found.unread_settings.append((self.name, fault))
        variables = deployed(self.project).environment(self.name)
        environment = {key: values[0].value for key, values in variables.items()}
        settings = ComponentSettings(environment, entries)
        borrowed = {path: text for x in libraries for path, text in x.contents.items()}
        codebase = Codebase(self.contents, load, borrowed, modules)
        found = scan_traffic(codebase, settings, patterns, manifests)
        found.damaged += self.unexamined
        return found

    def sketches(self, paths: Sequence[str]) -> Iterator[tuple[str, Sketch]]:
        if files := [(path, self.contents[path]) for path in paths if path not in self.parsed]:
            # Files are asked for a few at a time, so a count of them would say nothing.
            cache = replace(self.project.cache, progress=None)
            for (path, _), sketch in zip(files, cache.attempt(read_sketch, files), strict=True):
                self.faults += [sketch] if isinstance(sketch, InputError) else []
                self.parsed[path] = None if isinstance(sketch, InputError) else sketch
        return ((path, parsed) for path in paths if (parsed := self.parsed[path]))


def _is_copied(path: str, content: bytes) -> bool:
    """A library, a bundle or protobuf's output that is kept beside the code."""
    if "/vendor/" in path or path.endswith(".d.ts") or _PROTOBUF.search(content, 0, _HEADER):
        return True
    if not path.endswith((".js", ".mjs", ".cjs")):
        return False
    is_bundle = bool(_COPIED_SCRIPT.match(content)) or b"define.amd" in content
    return is_bundle or is_minified(content.decode("latin-1"))
