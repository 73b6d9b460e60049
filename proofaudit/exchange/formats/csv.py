"""CSV and TSV, with whichever separator gives a header."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.source import MAX_RECORDS, ImportSource, Note, NoteKind, Place
from proofaudit.exchange.records.tables import (
    HEADER_SEARCH_ROWS,
    Row,
    Sheet,
    find_header,
    read_sheets,
    unguard_formula,
)
from proofaudit.model.errors import InputError
from proofaudit.readers.io.text import MIB, decode

MAX_CELL_CHARACTERS = 1 * MIB

_SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


def read_csv(content: bytes, path: str, mapping: ImportMapping, source: ImportSource) -> None:
    decoded = decode(content, path, legacy=True)
    text = decoded.text.rstrip("\x1a")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(path, line, "has a NUL byte, so it is not a text file")
    if not decoded.is_unicode:
        message = "is not UTF-8, so it was read as Windows-1252; check any accented letters"
        source.notes.append(Note(NoteKind.ENCODING, message, Place(path)))
    csv.field_size_limit(MAX_CELL_CHARACTERS)
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separators = "\t,;|" if path.lower().endswith((".tsv", ".tab")) else ",;\t|"
        separator = max(separators, key=lambda x: _fit(text[:MIB], path, x, mapping))
    rows = list(islice(_rows(text, path, separator, strict=True), MAX_RECORDS + 1))
    if len(rows) > MAX_RECORDS:
        raise InputError(path, None, f"has more than the limit of {MAX_RECORDS:,} rows")
    read_sheets([Sheet(path, "", rows)], mapping, source)


def _fit(text: str, path: str, separator: str, mapping: ImportMapping) -> tuple[int, int]:
    rows = list(islice(_rows(text, path, separator, strict=False), HEADER_SEARCH_ROWS))
    index, fields = find_header(rows, mapping)
    return len(fields), len(rows[index][1]) if rows else 0


def _rows(text: str, path: str, separator: str, *, strict: bool) -> Iterator[Row]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, [unguard_formula(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            cause = f"has a cell longer than the limit of {MAX_CELL_CHARACTERS:,} characters"
        elif "end of data" in str(error):
            cause = "has a quote that is never closed"
        else:
            cause = 'has text after a closing quote; inside quotes, write a quote as ""'
        raise InputError(path, line, cause) from None
