"""Resolves the imports of Java and Kotlin through the packages that files declare."""

import functools
import posixpath
import re

from proofaudit.readers.imports import code_text
from proofaudit.readers.imports.declared_names import DeclaredNames, type_mentions
from proofaudit.readers.imports.import_language import ImportLanguage
from proofaudit.readers.imports.source_tree import FileImports, SourceTree, join, nearest

_NOT_CODE = re.compile(
    "|".join((code_text.COMMENT, code_text.TEXT_BLOCK, code_text.STRING, code_text.CHARACTER))
)
_HEADER = re.compile(
    r"(?m)(?:^|(?<=;))[ \t]*+(package|import)[ \t]++(?:static[ \t]++)?([\w.*]++)(?: as (\w+))?"
)
_TOP_LEVEL = re.compile(
    r"(?m)^(?:[\w@-]++ ){0,8}?(?:(?:class|@?interface|enum(?: class)?|record|object|typealias) "
    r"|(?:fun(?! interface)|val|var) (?:<[^\n(]*?> )?(?:[\w.<>?, *]+\.)?)(\w+)"
)
_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
_NO_DEPENDENCY = re.compile(r"(?s)<(parent|modules)>.*?</\1>")


def _read(text: str, path: str) -> FileImports:
    code = code_text.blanked(text, _NOT_CODE).replace("`", "")
    headers = list(_HEADER.finditer(code))
    package = next((x[2] for x in headers if x[1] == "package"), "")
    imports = [x for x in headers if x[1] == "import"]
    own = set(_TOP_LEVEL.findall(code))
    own |= {posixpath.basename(path).removesuffix(".java")} if path.endswith(".java") else set()
    known = own | {x[3] or x[2].rpartition(".")[2] for x in imports}
    names = [(x.start(), x[2]) for x in imports]
    body = headers[-1].end() if headers else 0
    names += (x for x in type_mentions(code, known) if x[0] >= body)
    return FileImports(
        code_text.first_lines(code, names),
        declares=tuple(sorted(f"{package}.{name}".lstrip(".") for name in own)),
        scopes=(package, *(x[2][:-2] for x in imports if x[2].endswith(".*"))),
    )


class JvmPackages:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._names = DeclaredNames(tree, self._can_see)
        self._modules = set(tree.folders_with(*_BUILD_FILES))
        self._is_library = functools.cache(self._is_named_elsewhere)

    def resolve(self, importer: str, name: str) -> list[str]:
        return self._names.find(importer, name, self._tree.sources[importer].scopes)

    def _can_see(self, importer: str, path: str) -> bool:
        """Services often hold copies of one class, and none of them uses another's."""
        ours, theirs = (nearest(x, self._modules) for x in (importer, path))
        return not ours or not theirs or ours == theirs or self._is_library(theirs)

    def _is_named_elsewhere(self, module: str) -> bool:
        artifact = re.search(r"<artifactId>([^<]+)", self._build_text(module))
        name = _letters(artifact[1] if artifact else posixpath.basename(module))
        return any(name in _letters(self._build_text(x)) for x in self._modules - {module})

    def _build_text(self, module: str) -> str:
        texts = (self._tree.load(join(module, name), _dependency_text) for name in _BUILD_FILES)
        return "".join(filter(None, texts))


def _dependency_text(text: str, path: str) -> str:
    return _NO_DEPENDENCY.sub("", text)


@functools.lru_cache(maxsize=4096)
def _letters(text: str) -> str:
    """Gradle spells the project `pay-api` as `projects.payApi` too."""
    return re.sub(r"[-_]", "", text.strip().lower())


JVM_PACKAGES = ImportLanguage(("java", "kotlin"), _read, JvmPackages, imports_declarations=True)
