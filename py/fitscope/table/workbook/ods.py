"""The outlines of an ods workbook's sheets, in which one element may stand for a million cells."""

import io
from xml.etree.ElementTree import Element, iterparse

from ..errors import not_a_table
from .outline import Outline
from .package import Package

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


def ods_outlines(package: Package) -> dict[str, Outline]:
    if b"spreadsheet" not in package.read("mimetype"):
        raise not_a_table("an OpenDocument file other than a spreadsheet")
    outlines = {}
    outline, row, column = Outline(), 0, 0
    for _, element in iterparse(io.BytesIO(package.read(package.main))):
        is_hidden = element.get(f"{_TABLE}visibility", "visible") != "visible"
        if element.tag == f"{_TABLE}table-column":
            columns = range(column, column + _number(element, "columns-repeated"))
            column = columns.stop
            if is_hidden:
                outline.hidden_columns.append(columns)
        elif element.tag == f"{_TABLE}table-row":
            rows = range(row, row + _number(element, "rows-repeated"))
            row = rows.stop
            if is_hidden:
                outline.hidden_rows.append(rows)
            _add_cells(outline, element, rows)
            element.clear()
        elif element.tag == f"{_TABLE}table":
            outlines[element.get(f"{_TABLE}name", "")] = outline
            outline, row, column = Outline(), 0, 0
    return outlines


def _add_cells(outline: Outline, cells: Element, rows: range) -> None:
    column = 0
    for cell in cells:
        count = _number(cell, "columns-repeated")
        place = rows.start, column
        if cell.get(_VALUE_TYPE) or len(cell):
            outline.include(rows[-1], column + count - 1)
            outline.text_bytes += len(rows) * count * sum(map(len, cell.itertext()))
        elif cell.get(f"{_TABLE}formula"):
            outline.include(*place)
            outline.uncalculated.append(place)
        if (height := _number(cell, "rows-spanned")) > 1:
            outline.merged.append((place, (rows.start + height - 1, column)))
        column += count


def _number(element: Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))
