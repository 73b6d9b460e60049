"""Zip archives, read in memory and within limits. No member's name is ever used as a path."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator

from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import MIB

MAX_MEMBERS = 20_000
MAX_UNPACKED_BYTES = 512 * MIB

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError)


class Archive:
    def __init__(self, content: bytes, path: str) -> None:
        self.path = path
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except (*_DAMAGE, NotImplementedError):
            raise InputError(path, None, "is not a zip archive, or is cut short") from None
        # macOS adds a resource fork for each file.
        self._members = [
            member
            for member in self._zip.infolist()
            if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX/")
        ]
        if len(self._members) > MAX_MEMBERS:
            raise InputError(path, None, f"holds more than the limit of {MAX_MEMBERS:,} files")
        if sum(member.file_size for member in self._members) > MAX_UNPACKED_BYTES:
            cause = f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // MIB} MiB"
            raise InputError(path, None, cause)
        if any(member.flag_bits & 1 for member in self._members):
            raise InputError(path, None, "is encrypted; save it without a password")

    @property
    def names(self) -> list[str]:
        return [member.filename for member in self._members]

    def read(self, *suffixes: str) -> Iterator[tuple[str, bytes]]:
        """The name and content of each member whose name ends in one of `suffixes`."""
        for member in self._members:
            if not member.filename.lower().endswith(suffixes):
                continue
            try:
                with self._zip.open(member) as stream:
                    # Bounded by the declared size, which is what the limit counted.
                    content = stream.read(member.file_size + 1)
            except (*_DAMAGE, NotImplementedError) as error:
                cause = f"cannot unpack `{member.filename}`: {error}"
                raise InputError(self.path, None, cause) from None
            yield member.filename, content
