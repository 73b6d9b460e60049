"""Resolves `#include` in C and C++, with no include path to go by."""

import posixpath
import re
from collections import defaultdict

from proofaudit.readers.imports.code_text import CHARACTER, COMMENT, STRING, first_lines
from proofaudit.readers.imports.import_language import ImportLanguage
from proofaudit.readers.imports.source_tree import FileImports, SourceTree, join, upwards
from proofaudit.readers.source.kinds import is_test_path

_TOKEN = re.compile(
    r"""(?m)^[ \t]*+#[ \t]*+(?:include(?:_next)?|import)\b[ \t]*+(<[^>\n]+>|"[^"\n]+"|\w+)"""
    r"|^[ \t]*+#[ \t]*+if[ \t]++0[ \t\r]*+\n(?:(?![ \t]*+#[ \t]*+(?:if|el|endif)).*+\n)*+"
    rf'|\bR"(\w*+)\((?s:.*?)(?:\)\2"|\Z)|{COMMENT}|{STRING}|{CHARACTER}'
)
# A project's own `time.h` or `sys/types.h` is seldom what these mean.
_SYSTEM = re.compile(
    r"(?:sys|arpa|net|netinet|linux|asm|bits)/.*|[^./]*|(?:assert|complex|ctype|dirent|dlfcn"
    r"|endian|errno|fcntl|float|getopt|glob|inttypes|io|limits|locale|malloc|math|memory|netdb|poll"
    r"|process|pthread|regex|sched|semaphore|setjmp|signal|socket|std[a-z]+|strings?|syslog|termios"
    r"|threads|time|unistd|wchar|windows)\.h"
)


def _read(text: str, path: str) -> FileImports:
    found = ((x.start(), x[1].replace("\\", "/")) for x in _TOKEN.finditer(text) if x[1])
    names = first_lines(text, found)
    return FileImports(
        [(name, line) for name, line in names if name[0] in '<"'],
        computed=tuple(line for name, line in names if name[0] not in '<"'),
    )


class CIncludes:
    def __init__(self, tree: SourceTree) -> None:
        self._tree = tree
        self._in_folder: defaultdict[str, list[str]] = defaultdict(list)
        for path in sorted(tree.files):
            self._in_folder[posixpath.dirname(path)].append(path)

    def resolve(self, importer: str, name: str) -> list[str]:
        """`name` keeps its quotes or brackets."""
        header, folder = name[1:-1], posixpath.dirname(importer)
        if name[0] == '"' and join(folder, header) in self._tree.files:
            return [join(folder, header)]
        if _SYSTEM.fullmatch(header):
            return []
        for above in upwards(folder):
            for path in (join(above, header), join(above, "include", header)):
                if path in self._tree.files:
                    return [path]
        # A build fills in `config.h.in`, and puts the result where `config.h` is found.
        alike = (
            path
            for ending in ("", ".in", ".cmake")
            for path in self._tree.named(posixpath.basename(header) + ending)
            if f"/{path}".endswith(f"/{header}{ending}") and not is_test_path(path)
        )
        return list(alike) or self._generated_from(header)

    def _generated_from(self, header: str) -> list[str]:
        """`cart/api.pb.h` is not in the repository, but `cart/api.proto` is."""
        folder, name = posixpath.split(header)
        neighbours = self._in_folder.get(folder, []) if folder else []
        stems = ((posixpath.basename(path).partition(".")[0], path) for path in neighbours)
        sources = [path for stem, path in stems if stem and name.startswith(stem)]
        return (sources or (neighbours if "/" in folder else []))[:1]


C_INCLUDES = ImportLanguage(("c", "cpp"), _read, CIncludes)
