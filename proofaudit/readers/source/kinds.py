"""What a path says about the file."""

import posixpath
import re

from proofaudit.readers.source.language import language_for

_TEST_FOLDER = re.compile(
    r"(?:^|/)(?:(?i:tests?|__tests__|e2e|(?:unit|integration)[-_]?tests?)|androidTest|"
    r"[^/]*\.(?:[A-Z]\w*)?Tests?|"
    # Gradle's source sets, such as src/component-test/java.
    r"src/(?:[\w-]+(?:Test|-test)|testFixtures|it)/(?:java|kotlin|groovy|scala|resources))/"
)
_TEST_NAME = re.compile(r"^(?:test_|tests?\.)|[_.-](?:tests?|unittest)\.[^.]+$")
_PROSE = frozenset({".md", ".markdown", ".mdx", ".rst", ".adoc", ".asciidoc", ".txt", ".tex"})

CLASS_TESTS = r"(?:\w(?:Tests?|TestCase)|[a-z]IT|^Test[A-Z]\w*)\.\w+$"
SPEC_FILES = r"[._](?:spec|cy|e2e-spec)\.\w+$"


def is_test_path(path: str) -> bool:
    """Whether the file holds tests or their helpers, by the customs of its language."""
    name, language = posixpath.basename(path), language_for(path)
    if language.test_files and re.search(language.test_files, name):
        return True
    # Go's compiler decides by the one ending.
    is_named = language.name != "go" and _TEST_NAME.search(name)
    return not is_prose_path(path) and bool(is_named or _TEST_FOLDER.search(path))


def is_prose_path(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return posixpath.splitext(name)[1] in _PROSE and name != "cmakelists.txt"
