"""Workbooks, with each cell as the text that its author saw."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from proofaudit.exchange.formats.archive import Archive
from proofaudit.exchange.records.fields import comparable
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.source import MAX_RECORDS, ImportSource, Note, NoteKind, Place
from proofaudit.exchange.records.tables import Row, Sheet, read_sheets
from proofaudit.model.errors import InputError, MissingExtraError, ProofError
from proofaudit.readers.io.xml_tree import refuse_doctype, scan_xml

MAX_CELLS = 20_000_000

_LAST_ROW = 1_048_576
_CONTROL_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
_HAS_EXTRAS = re.compile(rb"[<:](?:mergeCell|f)[ >/]")
_MERGED_DOWN = re.compile(r"([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})")
_PADDED = re.compile(r'(?:"([^"]*)"|((?:\\.)*))(0+)(?:\.(0+))?')


@dataclass(slots=True)
class _Extras:
    """What openpyxl does not tell when it streams a sheet's values."""

    merged: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each merged range, by its first row and column."""
    uncalculated: list[str] = field(default_factory=list)


def read_xlsx(
    content: bytes, archive: Archive, mapping: ImportMapping, source: ImportSource
) -> None:
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise MissingExtraError("exchange", "Reading a workbook") from None
    path = archive.path
    extras = {}
    for name, part in archive.read(".xml", ".rels"):
        refuse_doctype(part, f"{path}[{name}]")
        if "worksheets/" in name and _HAS_EXTRAS.search(part):
            extras[name] = _scan(part, f"{path}[{name}]")
    sheets = []
    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(
                io.BytesIO(content), read_only=True, data_only=True, keep_links=False
            )
            for sheet in book.worksheets:
                where = f"{path}[{sheet.title}]"
                if sheet.sheet_state != "visible" and not mapping.get("levels", sheet.title):
                    message = "the sheet is not read: it is hidden"
                    source.notes.append(Note(NoteKind.LEFT_OUT, message, Place(where)))
                    continue
                extra = extras.get(getattr(sheet, "_worksheet_path", ""), _Extras())
                if extra.uncalculated:
                    cause = (
                        f"the formula in {extra.uncalculated[0]} has no saved result; "
                        "open the workbook in a spreadsheet program and save it"
                    )
                    raise InputError(where, None, cause)
                sheets.append(Sheet(where, sheet.title, list(_rows(sheet, where, extra))))
    except (ProofError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets any error of a damaged file through.
        raise InputError(path, None, f"is not a readable workbook: {error}") from None
    if not sheets:
        raise InputError(path, None, "has no visible sheet")
    read_sheets(sheets, mapping, source)
    _note_edited_contracts(sheets, source)


def _rows(sheet: Any, path: str, extras: _Extras) -> Iterator[Row]:
    sheet.reset_dimensions()  # Many programs write a wrong size.
    carried: dict[int, tuple[int, str]] = {}
    cell_count = row_count = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_text(cell) for cell in row]
        has_text = any(cell.strip() for cell in cells)
        if extras.merged and has_text:
            carried = {column: x for column, x in carried.items() if x[0] >= number}
            cells += [""] * (max(carried, default=-1) + 1 - len(cells))
            for column, text in enumerate(cells):
                if column in carried:
                    cells[column] = carried[column][1]
                elif (number, column) in extras.merged:
                    carried[column] = extras.merged[number, column], text
        cell_count, row_count = cell_count + len(cells), row_count + has_text
        if cell_count > MAX_CELLS or row_count > MAX_RECORDS or number > _LAST_ROW:
            cause = f"has more than the limit of {MAX_RECORDS:,} rows or {MAX_CELLS:,} cells"
            raise InputError(path, None, cause)
        if has_text:
            yield number, cells


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _CONTROL_ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, cell.number_format or "")
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return str(value)


def _number(value: float, number_format: str) -> str:
    """7 shows as `007` under the format `000`, and as `REQ-007` under `"REQ-"000`."""
    if number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    if padded := _PADDED.fullmatch(number_format):
        prefix, places = padded[1] or (padded[2] or "")[1::2], len(padded[4] or "")
        if round(value, places) == value:
            width = len(padded[3]) + (places and places + 1)
            return f"{prefix}{value:0{width}.{places}f}"
    return str(int(value)) if value == int(value) else f"{value:.15g}"


def _scan(part: bytes, path: str) -> _Extras:
    from openpyxl.utils import column_index_from_string

    extras = _Extras()
    cell: dict[str, str] = {}
    inside = ""
    has_formula = has_value = False

    def start(tag: str, attributes: dict[str, str], line: int) -> None:
        nonlocal cell, inside, has_formula, has_value
        inside = tag
        if tag == "c":
            # A formula that gives empty text has the type `str` and no value.
            cell, has_formula, has_value = attributes, False, attributes.get("t") == "str"
        elif tag == "f":
            has_formula = True
        elif tag == "mergeCell" and (span := _MERGED_DOWN.fullmatch(attributes.get("ref", ""))):
            extras.merged[int(span[2]), column_index_from_string(span[1]) - 1] = int(span[3])

    def end(tag: str) -> None:
        nonlocal inside
        inside = ""
        if tag == "c" and has_formula and not has_value:
            extras.uncalculated.append(cell.get("r", "a cell"))

    def text(_: str) -> None:
        nonlocal has_value
        has_value = has_value or inside in ("v", "t")

    scan_xml(part, path, start, end, text)
    return extras


def _note_edited_contracts(sheets: list[Sheet], source: ImportSource) -> None:
    """Our own workbook shows each contract twice, and only the first sheet is read."""
    values = {r.values.get("ID"): r.values for r in source.records if "Proof Spec" in r.values}
    for sheet in sheets:
        if sheet.name != "Contracts" or not (values and sheet.rows):
            continue
        for line, cells in sheet.rows[1:]:
            shown = dict(zip(sheet.rows[0][1], cells, strict=False))
            read = values.get(shown.get("ID"), {})
            if any(
                comparable(text) != comparable(read.get(name, "")) for name, text in shown.items()
            ):
                message = "differs from the Requirements sheet, which is the one that is read"
                source.notes.append(Note(NoteKind.LEFT_OUT, message, Place(sheet.path, line)))
