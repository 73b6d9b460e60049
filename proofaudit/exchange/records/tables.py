"""Sheets of cells as records: finds the header, and tells requirements from links and the rest."""

import re
from dataclasses import dataclass, replace

from proofaudit.exchange.records.columns import fields_in, is_key_name, usual_field
from proofaudit.exchange.records.fields import CONTRACT_FIELDS
from proofaudit.exchange.records.mapping import ImportMapping
from proofaudit.exchange.records.source import (
    ImportSource,
    Note,
    NoteKind,
    Place,
    RecordLayout,
    Relation,
    SourceRecord,
    distinct_names,
)
from proofaudit.exchange.records.vocabulary import simplify, words
from proofaudit.model.errors import InputError
from proofaudit.model.spelling import one_line, shorten

Row = tuple[int, list[str]]

HEADER_SEARCH_ROWS = 50
VIEWS = ("Matrix", "Contracts", "Findings")
"""The sheets of our own workbook that only show what its first sheet holds."""

_LINK_ENDS = (
    (words("source, source id, from, from id"), words("target, target id, to, to id")),
    (words("child, child id, downstream id"), words("parent, parent id, upstream id")),
)
_LINK_TYPE = words(
    "type, link type, relation, relation type, relationship, relationship type, role"
)
_TEXT_FIELDS = frozenset({"description", "title", *CONTRACT_FIELDS})
_DIGIT = re.compile(r"[0-9]")
_FORMULA = re.compile(r"'*[ \t\r\n]*[=+\-@]|'*[\t\r]")


@dataclass(frozen=True, slots=True)
class Sheet:
    path: str
    name: str
    """Empty for a text file."""
    rows: list[Row]
    """Those that are not blank."""
    is_part: bool = False
    """One of several tables on its sheet."""


def guard_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard_formula(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def find_header(rows: list[Row], mapping: ImportMapping) -> tuple[int, set[str]]:
    """The index of the first row that names the most fields, and those fields."""
    named = [fields_in(cells, mapping) for _, cells in rows[:HEADER_SEARCH_ROWS]]
    scores = [len(fields) + bool(fields & _TEXT_FIELDS) for fields in named]
    # A later row must beat a plausible header clearly: data may hold the words `Text` and `Name`.
    for index, fields in enumerate(named):
        if len(fields) > 1 and "id" in fields and scores[index] + 1 >= max(scores):
            return index, fields
    return next(
        ((i, named[i]) for i, score in enumerate(scores) if score == max(scores)), (0, set())
    )


# Implements: SW-REQ-504
def read_sheets(sheets: list[Sheet], mapping: ImportMapping, source: ImportSource) -> None:
    headers = [find_header(sheet.rows, mapping) for sheet in sheets]
    is_export = any("spec" in fields for _, fields in headers)
    if not is_export:
        sheets = [table for sheet in sheets for table in _tables(sheet, mapping)]
        headers = [find_header(x.rows[:1] if x.is_part else x.rows, mapping) for x in sheets]
    has_ids = any("id" in fields and fields & _TEXT_FIELDS for _, fields in headers)
    found = False
    for sheet, (start, fields) in zip(sheets, headers, strict=True):
        if not sheet.rows or (is_export and sheet.name in VIEWS):
            continue
        is_contracts = len(fields.intersection(CONTRACT_FIELDS)) > 1
        # Beside sheets with ids, one with only a `Description` is a change log or a glossary.
        is_wanted = (
            "id" in fields or is_contracts or not has_ids or mapping.get("levels", sheet.name)
        )
        has_items = is_contracts or ("id" in fields and fields & _TEXT_FIELDS)
        if len(sheets) > 1 and not has_items and _read_links(sheet, source):
            continue
        if fields & _TEXT_FIELDS and is_wanted:
            _read_records(sheet, start, source)
            found = True
        else:
            cause = "no id column" if fields & _TEXT_FIELDS else "no column of text"
            what, line = ("table", sheet.rows[0][0]) if sheet.is_part else ("sheet", None)
            message = f"the {what} is not read: it has {cause} (rows: {len(sheet.rows)})"
            source.notes.append(Note(NoteKind.LEFT_OUT, message, Place(sheet.path, line)))
    if not found:
        raise _no_header(*max(zip(sheets, headers, strict=True), key=lambda x: len(x[0].rows)))


def _tables(sheet: Sheet, mapping: ImportMapping) -> list[Sheet]:
    """The sheet, cut at each row that is another header."""
    main, fields = find_header(sheet.rows, mapping)
    starts: list[int] = []
    header: list[str] = []
    id_column = None
    for index, (_, cells) in enumerate(sheet.rows if fields else ()):
        is_header = index == main or _is_header(cells, id_column, mapping)
        if is_header and _titles(cells) != _titles(header):
            starts.append(index)
            header = cells
            id_column = next((i for i, x in enumerate(cells) if _names_id(x, mapping)), None)
    if len(starts) < 2:
        return [sheet]
    spans = zip(starts, [*starts[1:], None], strict=True)
    return [replace(sheet, rows=sheet.rows[start:end], is_part=True) for start, end in spans]


def _is_header(cells: list[str], id_column: int | None, mapping: ImportMapping) -> bool:
    """Strict, since data may hold the words `Name`, `client` and `server`."""
    under_id = cells[id_column] if id_column is not None and id_column < len(cells) else ""
    titles = [cell for cell in cells if cell.strip()]
    if len(titles) < 2 or _DIGIT.search(under_id or titles[0]):
        return False
    if _names_id(under_id, mapping) and is_key_name(under_id, mapping):
        return True
    has_ends = any(all(_index(titles, x) is not None for x in ends) for ends in _LINK_ENDS)
    if has_ends and id_column is not None:
        return True
    if not any(is_key_name(title, mapping) for title in titles):
        return False
    fields = fields_in(titles, mapping)
    return len(fields) > 1 and 3 * len(fields) >= len(titles) and bool(fields & _TEXT_FIELDS)


def _names_id(cell: str, mapping: ImportMapping) -> bool:
    return "id" in fields_in([cell], mapping)


def _titles(cells: list[str]) -> dict[int, str]:
    return {index: cell for index, cell in enumerate(cells) if cell.strip()}


def _read_records(sheet: Sheet, start: int, source: ImportSource) -> None:
    line, header = sheet.rows[start]
    body = sheet.rows[start + 1 :]
    if not sheet.name:
        _check_widths(sheet.path, header, body)
    used = {index for _, cells in body for index, cell in enumerate(cells) if cell.strip()}
    titles = {index: one_line(cell) for index, cell in _titles(header).items()}
    indexes = sorted(used | titles.keys())
    names = distinct_names([titles.get(index, f"Column {index + 1}") for index in indexes])
    by_index = dict(zip(indexes, names, strict=True))
    layout = RecordLayout(tuple(names), Place(sheet.path, line))
    header_values = {by_index[index]: header[index] for index in titles}
    for line, cells in body:
        values = {by_index[index]: cell for index, cell in enumerate(cells) if cell.strip()}
        record = SourceRecord(Place(sheet.path, line), layout, values, document=sheet.name)
        if values == header_values:  # Repeated on each printed page.
            record.is_prose, record.values = True, dict([*values.items()][:1])
        source.records.append(record)


def _check_widths(path: str, header: list[str], body: list[Row]) -> None:
    for line, cells in body:
        if any(cell.strip() for cell in cells[len(header) :]):
            cause = (
                f"has {len(cells)} cells, but the header has {len(header)}; "
                "put quotes around text that holds the separator"
            )
            raise InputError(path, line, cause)


def _read_links(sheet: Sheet, source: ImportSource) -> bool:
    """Read a sheet that has one link a row, if this is one."""
    for start, (_, header) in enumerate(sheet.rows[:HEADER_SEARCH_ROWS]):
        for ends in _LINK_ENDS:
            origin, target, kind = (_index(header, names) for names in (*ends, _LINK_TYPE))
            if origin is None or target is None:
                continue
            for line, cells in sheet.rows[start + 1 :]:
                cell = {index: text.strip() for index, text in enumerate(cells)}
                name = (kind is not None and cell.get(kind)) or "satisfies"
                values = {
                    title.strip(): cell[index]
                    for index, title in enumerate(header)
                    if index not in (origin, target, kind) and cell.get(index)
                }
                pair = cell.get(origin, ""), cell.get(target, "")
                source.relations.append(Relation(Place(sheet.path, line), *pair, name, values))
            return True
    return False


def _index(header: list[str], names: tuple[str, ...]) -> int | None:
    return next((index for index, cell in enumerate(header) if simplify(cell) in names), None)


def _no_header(sheet: Sheet, header: tuple[int, set[str]]) -> InputError:
    if not sheet.rows:
        return InputError(sheet.path, None, "is empty")
    widest = max(sheet.rows[:HEADER_SEARCH_ROWS], key=lambda row: sum(map(bool, row[1])))
    line, cells = sheet.rows[header[0]] if header[1] else widest
    others = [f"`{shorten(cell, 40)}`" for cell in cells if cell and not usual_field(cell)]
    cause = (
        "has no header with a column of text, such as Description, Title or Signature"
        + (f"; not recognised: {', '.join(others[:12])}" if others else "")
        + ". Name the column with --column NAME=description"
    )
    return InputError(sheet.path, line, cause)
