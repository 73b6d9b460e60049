"""Which file a citation means, and what it holds. No path leads outside the root."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from proofaudit.citations.prose.parsing.file_names import FILE_SCHEME, looks_like_file
from proofaudit.citations.prose.parsing.mentions import Mention
from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import MIB, decode, read_bytes, split_lines
from proofaudit.readers.source.kinds import is_prose_path

MAX_FILE_BYTES = 16 * MIB

_HOST_ENDINGS = (".sh", ".rs", ".pl", ".cc", ".ml", ".tf")
_WEB_PORTS = frozenset({80, 443, 8080, 8443})
_FIRST_UNPRIVILEGED_PORT = 1024
_CANDIDATES_SHOWN = 3
_ELLIPSIS = re.compile(r"(?<![^/])(?:\.{3,4}|…)/")


class CitedFile(NamedTuple):
    path: str
    content: bytes
    lines: list[str]
    is_prose: bool

    def text(self, start_line: int, end_line: int) -> str:
        return "\n".join(self.lines[start_line - 1 : end_line])

    def has(self, start_line: int, end_line: int) -> bool:
        return 1 <= start_line <= end_line <= len(self.lines)

    def last_meant(self, start_line: int, end_line: int) -> int:
        """Tools that split at line breaks count one more line than there is."""
        return end_line - (start_line < end_line == len(self.lines) + 1)


class Missing(NamedTuple):
    reason: str


class Name(NamedTuple):
    """A file as a document names it."""

    source: str
    wide: str
    is_link: bool
    document: str

    @classmethod
    def of(cls, mention: Mention, document: str) -> "Name":
        return cls(mention.source, mention.wide, mention.form == "link", document)

    @property
    def spellings(self) -> list[str]:
        if self.source.startswith(FILE_SCHEME):
            return [unquote(self.source.removeprefix(FILE_SCHEME))]
        source = unquote(self.source) if self.is_link else self.source
        return [self.wide.replace("\\", "/"), source] if self.wide else [source]

    def exact_paths(self, written: str) -> list[str]:
        """A link starts from its document's folder, and a plain path or `file://` from the root."""
        if written.startswith("/"):
            return [posixpath.normpath(written.lstrip("/"))]
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self.document), written))
        from_root = posixpath.normpath(written)
        is_link = self.is_link and not self.source.startswith(FILE_SCHEME)
        is_relative = is_link or written.startswith("./")
        return [beside, from_root] if is_relative else [from_root, beside]


def source_of(path: str, content: bytes) -> CitedFile:
    lines = split_lines(decode(content, path, legacy=True).text)
    return CitedFile(path, content, lines, is_prose_path(path))


class Listing:
    """The paths of one tree: today's, or a past commit's."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = frozenset(paths)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in self.paths:
            by_name[path.rpartition("/")[2]].append(path)
        return by_name

    def find(self, name: Name) -> list[str]:
        """The paths that `name` can mean: one, if all is well."""
        for written in name.spellings:
            if written in self.paths and not name.is_link:
                return [written]
            for path in name.exact_paths(written):
                if path in self.paths:
                    return [path]
            if not name.is_link and (found := self._ending_in(written)):
                return found
            if name.source.startswith(f"{FILE_SCHEME}/"):
                # From another machine. A bare name would fit by chance.
                steps = written.split("/")
                tails = ("/".join(steps[start:]) for start in range(len(steps) - 1))
                return [tail for tail in tails if tail in self.paths][:1]
        return []

    def called(self, word: str) -> list[str]:
        """The files that a path, a class or a module may stand for."""
        if found := self.find(Name(word, "", is_link=False, document="")):
            return found
        return sorted(self._by_stem.get(word.partition(".")[0], ()))

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        by_stem: dict[str, list[str]] = defaultdict(list)
        for name, paths in self._by_name.items():
            if not is_prose_path(name):
                by_stem[name.rpartition(".")[0]] += paths
        return by_stem

    def _ending_in(self, written: str) -> list[str]:
        """`...` stands for any folders."""
        parts = _ELLIPSIS.split(written.removeprefix("/"))
        named = self._by_name.get(written.rpartition("/")[2], ())
        return sorted(path for path in named if _fits(f"/{path}", parts))


def _fits(path: str, parts: list[str]) -> bool:
    *leading, last = parts
    position = 0
    for part in leading:
        if (position := path.find(f"/{part}", position)) < 0:
            return False
        position += len(part)
    return path.endswith(f"/{last}", position)


class CitedFiles:
    """The files under `root`, read once each."""

    def __init__(self, root: Path, paths: Iterable[str]) -> None:
        self.root = os.path.realpath(root)
        self.listing = Listing(paths)
        self._read: dict[str, CitedFile | Missing] = {}

    # Implements: SW-REQ-301
    def resolve(
        self, mention: Mention, document: str, named: Collection[str]
    ) -> CitedFile | Missing | None:
        """None for what is no citation after all, such as a host with a port.

        A name that several files have means the one that the document spells out, in `named`.
        """
        source = mention.source
        if not source:
            return None
        sure = looks_like_file(source) or mention.form == "link"
        # `redis:6379` is no citation, even beside a script of that name.
        if not sure and is_plain_word(source):
            exact = self.read(source) if source in self.listing.paths else None
            return exact if isinstance(exact, CitedFile) and not _is_port(mention) else None
        paths = self.listing.find(name := Name.of(mention, document))
        if len(paths) > 1 and len(spelled := [path for path in paths if path in named]) == 1:
            paths = spelled
        if len(paths) > 1:
            more = ", …" if len(paths) > _CANDIDATES_SHOWN else ""
            shown = ", ".join(paths[:_CANDIDATES_SHOWN])
            return Missing(f"{len(paths)} files are named {source}: {shown}{more}")
        if not paths:
            return self._unlisted(mention, name, sure)
        found = self.read(paths[0])
        if mention.form == "continued" and isinstance(found, CitedFile):
            is_port = mention.start_line > 2 * len(found.lines) and _is_port(mention)
            if is_port and mention.start_line == mention.end_line:
                return None
        return found

    def may_be_gone(self, mention: Mention, document: str) -> bool:
        """Whether what `resolve` took for no citation would be one, had there been such a file."""
        source = mention.source
        if not source or mention.form == "continued" or ("/" not in source and _is_port(mention)):
            return False
        if is_plain_word(source):
            return source not in self.listing.paths
        return not self.listing.find(Name.of(mention, document))

    def read(self, path: str) -> CitedFile | Missing:
        if path not in self._read:
            self._read[path] = self._load(path)
        return self._read[path]

    def _load(self, path: str) -> CitedFile | Missing:
        real = self._real(path)
        if real is None:
            return Missing(f"{path} leads outside the root")
        if real != path and not self._is_listed(real):
            return Missing(f"{path} is a link to a file that is missing, or that git ignores")
        try:
            return source_of(real, read_bytes(self.root, real, MAX_FILE_BYTES))
        except InputError as error:
            return Missing(f"{path} {error.cause}")

    def _real(self, path: str) -> str | None:
        try:
            real = os.path.realpath(os.path.join(self.root, path))
        except ValueError:
            return None
        top = os.path.join(self.root, "")
        return real[len(top) :].replace(os.sep, "/") if real.startswith(top) else None

    def _is_listed(self, path: str) -> bool:
        """Git lists a submodule as one entry, without its files."""
        steps = path.split("/")
        above = ("/".join(steps[: count + 1]) for count in range(len(steps)))
        return ".git" not in steps and any(step in self.listing.paths for step in above)

    def _unlisted(self, mention: Mention, name: Name, sure: bool) -> CitedFile | Missing | None:
        source = name.spellings[-1]
        paths = name.exact_paths(source)
        if source.startswith(f"{self.root}/"):
            paths = [posixpath.normpath(source.removeprefix(f"{self.root}/"))]
        elif name.source.startswith(f"{FILE_SCHEME}/"):
            paths = [source.rpartition(f"/{os.path.basename(self.root)}/")[2].lstrip("/")]
        reals = [self._real(path) for path in paths]
        for real in filter(None, reals):
            if os.path.isfile(os.path.join(self.root, real)):
                if self._is_listed(real):
                    return self.read(real)
                return Missing(f"git ignores {real}, so other checkouts will not have it")
        leaves = source.startswith("../") or "/../" in source
        if not any(reals) and (sure or leaves or "/" in source):
            return Missing(f"{source} leads outside the root")
        if source.startswith(("/", "~/")) and (sure or os.path.isfile(source)):
            return Missing(f"{source} is no file under the root")
        folder, slash, _ = source.partition("/")
        if slash and "." in folder.strip(".") and not self._is_folder(folder):
            return None  # A module or an image: github.com/owner/name/file.go
        if not slash and source.endswith(_HOST_ENDINGS) and _is_web_port(mention):
            return None
        has_extension = "." in source.rpartition("/")[2]
        if sure or leaves or (slash and has_extension and self._is_folder(folder)):
            # A file that is only named, and is not here, may be anybody's.
            is_loose = mention.form == "continued" and mention.head is None
            return None if is_loose and not slash else Missing(f"there is no file {source}")
        return None

    def _is_folder(self, name: str) -> bool:
        return os.path.isdir(os.path.join(self.root, name))


def is_plain_word(source: str) -> bool:
    """Such a name means a file only if that is its whole path."""
    return source.islower() and "." not in source and "/" not in source


def _is_port(mention: Mention) -> bool:
    return mention.start_line >= _FIRST_UNPRIVILEGED_PORT or _is_web_port(mention)


def _is_web_port(mention: Mention) -> bool:
    return mention.start_line == mention.end_line and mention.start_line in _WEB_PORTS
