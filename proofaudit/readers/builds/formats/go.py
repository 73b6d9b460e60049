"""go.mod."""

from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.imports.go_modules import read_directives


def _read(text: str, path: str) -> BuildUnit:
    lines = [words for words in read_directives(text, path) if words[1:]]
    name = next((words[1] for words in lines if words[0] == "module"), "")
    return BuildUnit(name, tuple(words[1] for words in lines if words[0] == "require"))


GO_MODULE = BuildFormat(r"go\.mod", (".go",), _read)
