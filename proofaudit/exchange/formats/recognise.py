"""Recognises a source's format, by its content first and then by its name."""

import re
from pathlib import Path

from proofaudit.exchange.formats.archive import Archive
from proofaudit.exchange.formats.csv import read_csv
from proofaudit.exchange.formats.doorstop import read_doorstop
from proofaudit.exchange.formats.reqif import read_reqif, read_reqif_archive
from proofaudit.exchange.formats.xlsx import read_xlsx
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.source import ImportSource
from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import MIB, decode, read_bytes
from proofaudit.readers.specs.formats.doorstop.documents import CONFIG

MAX_SOURCE_BYTES = 256 * MIB

_OLE = b"\xd0\xcf\x11\xe0"
_XML = re.compile(r"\s*<(?:\?x|(?:\w+:)?REQ-IF)")
_FORMATS = "ReqIF (.reqif, .reqifz), CSV, TSV, XLSX or a Doorstop folder"


# Implements: SW-REQ-500
def read_source(path: Path, home: Path, mapping: ImportMapping) -> ImportSource:
    folder = path.parent if path.name == CONFIG else path
    if folder.is_dir():
        source = ImportSource("doorstop", folder.resolve().name)
        read_doorstop(folder, home, source)
        return source
    shown, suffix = path.as_posix(), path.suffix.lower()
    content = read_bytes(".", shown, MAX_SOURCE_BYTES)
    source = ImportSource("reqif", path.name)
    if not content.strip():
        raise InputError(shown, None, "is empty")
    if content.startswith(_OLE) or suffix in (".xls", ".ods", ".xlsb", ".numbers"):
        cause = "is encrypted, or in a format that is not read; save it as .xlsx with no password"
        raise InputError(shown, None, cause)
    if content.startswith(b"PK\x03\x04") or suffix in (".xlsx", ".xlsm", ".zip"):
        archive = Archive(content, shown)
        if "[Content_Types].xml" in archive.names:
            source.format = "xlsx"
            read_xlsx(content, archive, mapping, source)
        else:
            read_reqif_archive(archive, source)
    elif suffix in (".reqif", ".reqifz", ".xml") or _XML.match(
        decode(content, shown, legacy=True).text
    ):
        read_reqif(content, shown, source)
    elif suffix in (".csv", ".tsv", ".tab", ".txt", ""):
        source.format = "csv"
        read_csv(content, shown, mapping, source)
    else:
        raise InputError(shown, None, f"is not {_FORMATS}")
    return source
