"""A repository that is no project yet: the files that it ships, and what builds them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from proofaudit.model.config import CONFIG_NAMES
from proofaudit.model.errors import InputError
from proofaudit.project.project import MAX_TEXT_BYTES
from proofaudit.readers.builds.build_format import BuildFormat, BuildUnit
from proofaudit.readers.calls.dependencies import language_name
from proofaudit.readers.git.listing import list_files
from proofaudit.readers.git.repository import Git
from proofaudit.readers.imports.source_tree import is_third_party, upwards
from proofaudit.readers.io.seams import members
from proofaudit.readers.io.text import decode, is_inside, read_bytes
from proofaudit.readers.source.kinds import is_test_path

_ASIDE = re.compile(
    r"(?:\..*|_*(?:examples?|samples?|docs?|documentation|website|fixtures?|mocks?"
    r"|bench(?:es|marks?)?|fuzz|vendor|third[-_]?party|hack|xtask|playgrounds?)_*"
    r"|.*[-_](?:tests?|e2e)|(?-i:.*Tests?|Test[A-Z].*))",
    re.IGNORECASE,
)
# Below these, folders are named after packages, such as `com/example`.
_SOURCE_ROOT = re.compile(r"(?:^|/)src/main/.*")
_TOOLING = re.compile(
    r"^(?:internal/)?(?:scripts|tools|ci|build|docker|deploy|deployments?|infra|packaging)/"
    r"|(?:^|/)(?:\.[^/]*|[^/]*\.config\.\w+|(?:setup|noxfile)\.py)$"
)


class BareRepository:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.faults: list[InputError] = []
        paths = list_files(root, Git.open(root)) if root.is_dir() else []
        markers = tuple(f"/{name}" for name in CONFIG_NAMES)
        projects = tuple(posixpath.dirname(x) + "/" for x in paths if x.endswith(markers))
        self.paths = [path for path in paths if not path.startswith(projects)]
        self.sources: defaultdict[str, list[str]] = defaultdict(list)
        """By folder, all that it ships at any depth."""
        for path in self.paths:
            if language_name(path) and is_shipped(path) and not _TOOLING.search(path):
                for folder in upwards(posixpath.dirname(path)):
                    self.sources[folder].append(path)

    def read_text(self, path: str) -> str:
        if not is_inside(self.root, path):
            raise InputError(path, None, "lies outside the project")
        return decode(read_bytes(self.root, path, MAX_TEXT_BYTES), path, legacy=True).text

    def text(self, path: str) -> str:
        """Empty for a file that cannot be read, which is noted in `faults`."""
        try:
            return self.read_text(path)
        except InputError as fault:
            self.faults.append(fault)
            return ""

    @cached_property
    def builds(self) -> list[tuple[str, BuildFormat, BuildUnit]]:
        """Each build file that builds something, the deepest first."""
        return list(self._read_builds())

    @cached_property
    def built_folders(self) -> set[str]:
        return {posixpath.dirname(path) for path, _, _ in self.builds}

    def _read_builds(self) -> Iterator[tuple[str, BuildFormat, BuildUnit]]:
        formats = members("proofaudit.readers.builds.formats", BuildFormat)
        for path in sorted(self.paths, key=lambda path: -path.count("/")):
            folder, name = posixpath.split(path)
            for kind in formats if self.sources.get(folder) else ():
                if re.fullmatch(kind.file_name, name):
                    try:
                        unit = kind.read(self.read_text(path), path)
                    except InputError as fault:
                        self.faults.append(fault)
                        unit = BuildUnit()
                    if unit:
                        yield path, kind, unit


def is_shipped(path: str) -> bool:
    """It is no test, example, tool or copy of another's code."""
    folders = _SOURCE_ROOT.sub("/", path).split("/")[:-1]
    return not (is_test_path(path) or is_third_party(path) or any(map(_ASIDE.fullmatch, folders)))
