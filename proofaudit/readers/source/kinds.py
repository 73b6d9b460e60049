"""What a path says about the file."""

import posixpath
import re

_TEST_FOLDER = re.compile(
    r"(?:^|/)(?:(?i:tests?|__tests__|e2e|(?:unit|integration)[-_]?tests?)|androidTest|"
    r"[^/]*\.(?:[A-Z]\w*)?Tests?)/"
)
_TEST_NAME = re.compile(
    r"^(?:test_|tests?\.|conftest\.py$)|[_.-](?:tests?|unittest)\.[^.]+$|\.(?:feature|bats|robot)$"
    r"|[._](?:spec|cy|e2e-spec)\.(?:[cm]?[jt]sx?|rb|lua|cr)$"
    r"|(?:\w(?:Tests?|TestCase)|[a-z]IT|^Test[A-Z]\w*)"
    r"\.(?:java|kt|scala|groovy|cs|swift|php|cpp|cc)$"
    r"|[a-z0-9]Spec\.(?:scala|groovy|hs)$"
)
_PROSE = frozenset({".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc", ".txt", ".tex"})


def is_test_path(path: str) -> bool:
    """Whether the file holds tests or their helpers, by the customs of its language."""
    name = posixpath.basename(path)
    if name.endswith("_test.go"):
        return True
    if name.endswith(".go"):
        return _TEST_FOLDER.search(path) is not None
    return not is_prose_path(path) and bool(_TEST_NAME.search(name) or _TEST_FOLDER.search(path))


def is_prose_path(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return posixpath.splitext(name)[1] in _PROSE and name != "cmakelists.txt"
