"""Resolves the names that C# uses, among the projects that its own refers to."""

import functools
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from proofaudit.readers.imports import code_text
from proofaudit.readers.imports.declared_names import DeclaredNames, type_mentions
from proofaudit.readers.imports.import_language import ImportLanguage
from proofaudit.readers.imports.source_tree import FileImports, SourceTree, join, nearest, upwards
from proofaudit.readers.io.xml_tree import parse_xml

_NOT_CODE = re.compile(
    rf'{code_text.COMMENT}|{code_text.TEXT_BLOCK}|@\$?"(?:[^"]|"")*+"?|{code_text.STRING}'
    rf"|{code_text.CHARACTER}|#region.*"
)
_USING = re.compile(
    r"\b(global\s+)?using\s+(static\s+)?(?:(\w+)\s*=\s*)?(?:global::)?([\w.]++)\s*[;<]"
)
_DECLARATION = re.compile(
    r"\bnamespace\s+(?P<namespace>[\w.]+)"
    r"|\b(?:class|struct|interface|enum|record)\s+(?P<type>[A-Z]\w*)"
    r"|\b(?P<extension>[A-Z]\w*+)(?:<[\w, ]*>)?\(\s*this\s+\w"
)
_METHOD_CALL = re.compile(r"\.([A-Z]\w*+)(?=[(<])")
_PLATFORM = ("System.", "Microsoft.")


def _read(text: str, path: str) -> FileImports:
    """An extension method is declared and mentioned as `Name()`, which no type is called."""
    code = code_text.blanked(text, _NOT_CODE)
    usings = list(_USING.finditer(code))
    namespace, scopes, declares = "", [""], []
    for found in _DECLARATION.finditer(code):
        if found["namespace"]:
            namespace = found["namespace"]
            scopes += accumulate(namespace.split("."), "{}.{}".format)
        else:
            name = found["type"] or f"{found['extension']}()"
            declares.append(f"{namespace}.{name}".lstrip("."))
    opened = [x for x in usings if not x[2] and not x[3]]
    known = {name.rpartition(".")[2] for name in declares} | {x[3] for x in usings}
    names = [(x.start(), x[4]) for x in usings if x[2] or x[3]]
    names += ((x.start(), f"{x[4]}.*") for x in opened if not f"{x[4]}.".startswith(_PLATFORM))
    headers = {x.start(4) for x in usings}
    names += (x for x in type_mentions(code, known) if x[0] not in headers)
    names += ((x.start(), f"{x[1]}()") for x in _METHOD_CALL.finditer(code))
    return FileImports(
        code_text.first_lines(code, names),
        declares=tuple(declares),
        scopes=(*scopes, *(x[4] for x in opened)),
        shared_scopes=tuple(x[4] for x in opened if x[1]),
    )


class CSharpNamespaces:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._names = DeclaredNames(tree, self._can_see)
        files = sorted(path for path in tree.files if path.endswith(".csproj"))
        self._projects = {posixpath.dirname(path): path for path in files}
        self._by_name = {_stem(path): folder for folder, path in self._projects.items()}
        self._project_of = functools.cache(lambda path: nearest(path, self._projects))
        self._seen_from = functools.cache(self._referred_to)
        self._shared: defaultdict[str | None, set[str]] = defaultdict(set)
        for path, source in tree.sources.items():
            self._shared[self._project_of(path)].update(source.shared_scopes)
        # An SDK opens namespaces of the platform unasked, so libraries add to them.
        declared = (name for source in tree.sources.values() for name in source.declares)
        implicit = {name.rpartition(".")[0] for name in declared if name.startswith(_PLATFORM)}
        for folder in self._projects:
            self._shared[folder].update(implicit, self._items(folder, "Using"))

    def resolve(self, importer: str, name: str) -> list[str]:
        scopes = (*self._tree.sources[importer].scopes, *self._shared[self._project_of(importer)])
        return self._names.find(importer, name, scopes)

    def _can_see(self, importer: str, path: str) -> bool:
        ours, theirs = self._project_of(importer), self._project_of(path)
        return ours is None or theirs is None or theirs in self._seen_from(ours)

    def _referred_to(self, folder: str) -> set[str]:
        """Itself and all that it refers to, directly or not. A package may be built here too."""
        seen, waiting = {folder}, [folder]
        while waiting:
            here = waiting.pop()
            names = [*map(_stem, self._items(here, "ProjectReference"))]
            names += self._items(here, "PackageReference")
            names += (name.partition(",")[0] for name in self._items(here, "Reference"))
            found = {self._by_name[name] for name in names if name in self._by_name} - seen
            seen |= found
            waiting += found
        return seen

    def _items(self, folder: str, tag: str) -> Iterator[str]:
        inherited = (join(above, "Directory.Build.props") for above in upwards(folder))
        for path in (self._projects[folder], *inherited):
            if (project := self._tree.load(path, parse_xml)) is not None:
                yield from filter(None, (item.get("Include") for item in project.iter(tag)))


def _stem(path: str) -> str:
    """A reference is matched by its file's name, as its folder may be given by a property."""
    return re.split(r"[/\\)]", path)[-1].removesuffix(".csproj")


CSHARP = ImportLanguage(("c_sharp",), _read, CSharpNamespaces, imports_declarations=True)
