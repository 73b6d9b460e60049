"""Tables as CSV and as a workbook. No cell is ever a formula."""

import csv
import io
import re
import zipfile
from datetime import datetime
from xml.etree.ElementTree import canonicalize

from proofaudit.exchange.exporting.table import ExportTable
from proofaudit.exchange.records.fields import FIELDS
from proofaudit.exchange.records.tables import guard_formula
from proofaudit.model.errors import MissingExtraError, ProofError
from proofaudit.model.spelling import cut
from proofaudit.readers.io.xml_tree import xml_safe

MAX_XLSX_CELL = 32_767
MAX_XLSX_ROWS = 1_048_576

_NARROWEST, _WIDEST = 12, 70
_STAMP = FIELDS["stamp"].label


# Implements: SW-REQ-507
def write_csv(table: ExportTable, separator: str) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_ALL)
    for row in (table.header, *table.rows):
        writer.writerow(guard_formula(xml_safe(cell)) for cell in row)
    # Without the mark, Excel reads UTF-8 as the local code page.
    return out.getvalue().encode("utf-8-sig")


def require_openpyxl() -> None:
    try:
        import openpyxl  # noqa: F401
    except ImportError:
        raise MissingExtraError("exchange", "Writing a workbook") from None


def write_xlsx(tables: list[ExportTable], *, read_back: bool = True) -> bytes:
    """With `read_back`, the first table is one to import, so none of its cells may be cut."""
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    _check_size(tables, read_back)
    book = Workbook(write_only=True)
    top = Alignment(vertical="top", wrap_text=True)
    # The text format keeps a cell text when someone edits it, too.
    for name, bold in (("Header", True), ("Plain", False)):
        font = Font(name="Calibri", size=11, bold=bold)
        book.add_named_style(NamedStyle(name, font=font, alignment=top, number_format="@"))
    for table in tables:
        sheet = book.create_sheet(table.name)
        rows = table.rows
        sheet.freeze_panes = "B2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(table.header))}{len(rows) + 1}"
        for index, label in enumerate(table.header):
            longest = max((len(row[index]) for row in rows), default=0)
            sheet.column_dimensions[get_column_letter(index + 1)].hidden = label == _STAMP
            width = min(max(longest + 2, len(label) + 4, _NARROWEST), _WIDEST)
            sheet.column_dimensions[get_column_letter(index + 1)].width = width
        for number, row in enumerate((table.header, *rows)):
            cells: list[Cell | None] = []
            for text in row:
                cell = WriteOnlyCell(sheet, _fitted(text)) if text else None
                if cell:
                    cell.data_type, cell.style = "s", "Plain" if number else "Header"
                cells.append(cell)
            sheet.append(cells)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_date(workbook: bytes, moment: datetime) -> bytes:
    """With `moment` in place of every reading of the clock, and no trace of the platform."""
    out, stamp = io.BytesIO(), moment.strftime("%Y-%m-%dT%H:%M:%SZ").encode()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            # openpyxl spells its XML otherwise where lxml happens to be installed.
            content = canonicalize(old.read(name).decode().replace("&#13;", "\r")).encode()
            if name == "docProps/core.xml":
                content = re.sub(rb"\d{4}-\d\d-\d\dT[\d:.]+Z", stamp, content)
            entry = zipfile.ZipInfo(name)  # Dated 1980, since an archive knows no time zone.
            entry.create_system = 0
            new.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def _check_size(tables: list[ExportTable], read_back: bool) -> None:
    for table in tables:
        if len(table.rows) >= MAX_XLSX_ROWS:
            raise ProofError(f"{table.name} has more rows than a sheet holds; export to .csv")
    for row in tables[0].rows if read_back else ():
        for label, text in zip(tables[0].header, row, strict=True):
            if len(text) > MAX_XLSX_CELL:
                raise ProofError(
                    f"{label} of {row[0]} is longer than the {MAX_XLSX_CELL:,} characters "
                    "that a workbook's cell holds; export to .csv or .reqif"
                )


def _fitted(text: str) -> str:
    """Only the sheets that are never read back can be too long."""
    return xml_safe(cut(text, MAX_XLSX_CELL))
