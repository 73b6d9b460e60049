"""Files as bytes, and bytes as text."""

import json
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from proofaudit.model.errors import InputError

MIB = 1024 * 1024

_LEGACY_ENCODINGS = ("cp1252", "latin-1")
# Without O_NONBLOCK, opening a named pipe waits for a writer.
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Decoded(Struct, frozen=True):
    """Text with its line ends as they were, and what it takes to write it back the same way."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    cr_only: bool = False
    """Its lines ended in CR alone, as on old Macs. In `text` they end in LF."""

    @property
    def is_unicode(self) -> bool:
        return self.encoding not in _LEGACY_ENCODINGS

    def encode(self, text: str) -> bytes:
        text = text.replace("\n", "\r") if self.cr_only else text
        return self.mark + text.encode(self.encoding)


def read_bytes(root: Path | str, path: str, limit: int) -> bytes:
    """The content of a regular file of at most `limit` bytes, or an InputError."""
    try:
        descriptor = os.open(path if _is_absolute(path) else f"{root}/{path}", _OPEN_FLAGS)
        try:
            info = os.fstat(descriptor)
            if not stat.S_ISREG(info.st_mode):
                raise InputError(path, None, "is not a regular file")
            if info.st_size > limit:
                raise InputError(path, None, f"is larger than the limit of {limit / MIB:g} MiB")
            content = os.read(descriptor, info.st_size + 1)
            while len(content) < info.st_size and (more := os.read(descriptor, info.st_size)):
                content += more
            return content
        finally:
            os.close(descriptor)
    except OSError as error:
        raise InputError(path, None, f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise InputError(path, None, "is not a usable file name") from None


def _is_absolute(path: str) -> bool:
    """`os.path.join` would take longer than reading a small file."""
    return path[:1] == "/" or (os.name == "nt" and os.path.isabs(path))


# Implements: SW-REQ-738
def decode(content: bytes, path: str, *, legacy: bool = False) -> Decoded:
    """Decode UTF-8, UTF-16 or UTF-32. All text that users give us comes through here.

    With `legacy`, bytes that are not UTF-8 are read as Windows-1252, or failing that Latin-1.
    """
    # YAML, like JSON, lets UTF-16 go without a mark.
    unicode = json.detect_encoding(content)
    if unicode == "utf-8":
        with suppress(UnicodeDecodeError):
            return _with_line_feeds(content.decode(), unicode, b"")
    import logging

    from bs4.dammit import UnicodeDammit

    # It warns, wrongly, of replaced characters in a file that is empty.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    # Latin-1 fits any bytes, so nothing is guessed.
    found = UnicodeDammit(content, user_encodings=[unicode, *_LEGACY_ENCODINGS])
    body, encoding = found.markup, str(found.original_encoding)
    expected = found.detector.sniffed_encoding or unicode
    if encoding != expected and not (legacy and expected == "utf-8"):
        cause = f"is not valid {expected.upper()}; save the file as UTF-8"
        raise InputError(path, _first_bad_line(body, expected), cause)
    text, mark = found.unicode_markup or "", content[: len(content) - len(body)]
    if mark:
        # A tool that takes the mark for text saves it behind one of its own.
        text = re.sub(f"^(?:{mark.decode(encoding)})*", "", text, count=1)
        mark = content.removesuffix(text.encode(encoding))
    return _with_line_feeds(text, encoding, mark)


def _with_line_feeds(text: str, encoding: str, mark: bytes) -> Decoded:
    cr_only = "\n" not in text and "\r" in text
    return Decoded(text.replace("\r", "\n") if cr_only else text, encoding, mark, cr_only)


def may_be_wide(content: bytes) -> bool:
    """In UTF-16 or UTF-32, a word cannot be looked for without decoding."""
    return b"\0" in content[:8]


def is_lfs_pointer(content: bytes) -> bool:
    """Git stores only this for a large file, and checks it out where Git LFS is not set up."""
    return content.startswith(b"version https://git-lfs.")


def _first_bad_line(content: bytes, encoding: str) -> int:
    try:
        content.decode(encoding)
    except UnicodeDecodeError as error:
        content = content[: error.start]
    return content.decode(encoding).count("\n") + 1


def split_lines(text: str) -> list[str]:
    """Lines as git and editors count them; `str.splitlines` also breaks at form feeds."""
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def is_inside(root: Path, path: str) -> bool:
    """Whether `path` stays under `root` once `..` and symlinks are followed."""
    try:
        if _is_plain(root, path):
            return True
        return Path(os.path.realpath(root / path)).is_relative_to(os.path.realpath(root))
    except ValueError:
        return False


def _is_plain(root: Path, path: str) -> bool:
    """It only leads down, and through no link. That is far quicker to tell than where it ends."""
    steps = path.split("/")
    if os.name == "nt" or not steps[0] or ".." in steps or "\0" in path:
        return False
    places = ("/".join(steps[:count]) for count in range(1, len(steps) + 1))
    return not any(os.path.islink(f"{root}/{place}") for place in places)
