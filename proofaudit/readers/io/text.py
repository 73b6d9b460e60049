"""Files as bytes, and bytes as text."""

import codecs
import os
import stat
from dataclasses import dataclass
from pathlib import Path

from proofaudit.model.errors import InputError

MIB = 1024 * 1024

# UTF-32 LE comes first because its mark starts with that of UTF-16 LE.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_ANY_MARK = tuple(mark for mark, _ in _MARKS)
# Without O_NONBLOCK, opening a named pipe waits for a writer.
_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


@dataclass(frozen=True, slots=True)
class Decoded:
    """Text with its line ends as they were, and what it takes to write it back the same way."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""
    cr_only: bool = False
    """Its lines ended in CR alone, as on old Macs. In `text` they end in LF."""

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


def decode(content: bytes, path: str, *, legacy: bool = False) -> Decoded:
    """Decode UTF-8, or UTF-16 or UTF-32 by its mark.

    With `legacy`, bytes that are not UTF-8 are read as Windows-1252, or failing that Latin-1.
    """
    mark, encoding = b"", "utf-8"
    if content.startswith(_ANY_MARK):
        mark, encoding = next(m for m in _MARKS if content.startswith(m[0]))
        # A tool that takes the mark for text saves it behind one of its own.
        size = len(mark)
        while content.startswith(mark, size):
            size += len(mark)
        mark = content[:size]
    elif len(content) >= 4 and content.count(0, 0, 4) == 2:
        # YAML lets UTF-16 go without a mark.
        if content[1] == content[3] == 0:
            encoding = "utf-16-le"
        elif content[0] == content[2] == 0:
            encoding = "utf-16-be"
    body = content[len(mark) :]
    try:
        return _decoded(body.decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        if not (legacy and encoding == "utf-8"):
            line = body[: error.start].decode(encoding, "replace").count("\n") + 1
            cause = f"is not valid {encoding.upper()}; save the file as UTF-8"
            raise InputError(path, line, cause) from None
    try:
        return _decoded(body.decode("cp1252"), "cp1252", mark)
    except UnicodeDecodeError:
        return _decoded(body.decode("latin-1"), "latin-1", mark)


def _decoded(text: str, encoding: str, mark: bytes) -> Decoded:
    if "\n" not in text and "\r" in text:
        return Decoded(text.replace("\r", "\n"), encoding, mark, cr_only=True)
    return Decoded(text, encoding, mark)


def split_lines(text: str) -> list[str]:
    """Lines as git and editors count them; `str.splitlines` also breaks at form feeds."""
    lines = text.replace("\r\n", "\n").split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def is_inside(root: Path, path: str) -> bool:
    """Whether `path` stays under `root` once `..` and symlinks are followed."""
    try:
        return Path(os.path.realpath(root / path)).is_relative_to(os.path.realpath(root))
    except ValueError:
        return False
