"""The outline of an xlsx sheet, from a search of its XML."""

import re
from xml.etree import ElementTree

from .. import limits
from .outline import Outline, Place
from .package import Package

# Each search begins at a tag and goes through it once, so that its time is in step with the XML.
# Cells that close at once (<c/>) are only formatted, and take no room.
_PLACED_CELL = re.compile(
    rb"""<(?:\w+:)??c\s(?>[^<>]*?\br\s*=\s*["']([A-Za-z]+)(\d+))[^<>]*(?<!/)>"""
)
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*\sr\s*=)")
_ROW = re.compile(rb"""<(?:\w+:)?row(?=[\s>/])(?:[^<>]*?\sr\s*=\s*["'](\d+))?""")
_SHARED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?>[^<>]*?\bt=["']s["'])[^<>]*>\s*<(?:\w+:)?v>(\d+)""")
_SHARED_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")
_HIDDEN = rb"""<(?:\w+:)?%b\s(?=[^<>]*\bhidden=["'](?:1|true))([^<>]*)>"""
_FORMULA = re.compile(
    rb"<(?:\w+:)?c\s([^<>]*)>\s*<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</[\w:]+>)\s*(?:<(?:\w+:)?v>([^<]*))?"
)


def xlsx_outline(package: Package, name: str) -> Outline:
    book = package.read(package.main)
    sheets = ElementTree.fromstring(book).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    xml = package.linked(next(value for key, value in sheet.items() if key.endswith("}id")))
    outline = Outline(*_extent(xml))

    sizes = [len(text) for text in _SHARED_END.split(package.beside_main("sharedStrings.xml"))]
    if max(sizes) * outline.height * outline.width > limits.MAX_BYTES:
        outline.text_bytes = sum(sizes[int(cell[1])] for cell in _SHARED_CELL.finditer(xml))
    if b'hidden="1' in xml or b'hidden="t' in xml or b"hidden='" in xml:
        for tag in map(_attributes, re.findall(_HIDDEN % b"row", xml)):
            if b"r" in tag:
                outline.hidden_rows.append(range(int(tag[b"r"]) - 1, int(tag[b"r"])))
        for tag in map(_attributes, re.findall(_HIDDEN % b"col", xml)):
            outline.hidden_columns.append(range(int(tag[b"min"]) - 1, int(tag[b"max"])))
    if b"<f" in xml or b":f" in xml:
        outline.uncalculated = _uncalculated(xml, b"fullCalcOnLoad" in book)
    return outline


def _attributes(tag: bytes) -> dict[bytes, bytes]:
    return dict(re.findall(rb"""\b(\w+)\s*=\s*["']([^"']*)""", tag))


def _uncalculated(xml: bytes, asks_to_calculate: bool) -> list[Place]:
    """Programs that write formulas leave their values out, or else make every one of them 0."""
    formulas = _FORMULA.findall(xml)
    if not (asks_to_calculate and all(value in {b"0", b""} for _, value in formulas)):
        # A formula that gives text may give none.
        formulas = [(tag, value) for tag, value in formulas if not value and b'"str"' not in tag]
    places = (re.search(rb"""\br=["']([A-Za-z]+)(\d+)""", tag) for tag, _ in formulas)
    return [(int(place[2]) - 1, _column_number(place[1]) - 1) for place in places if place]


def _extent(xml: bytes) -> tuple[int, int]:
    """The height and width of the rectangle from A1 that holds a sheet's values."""
    height = 0
    letters: set[bytes] = set()
    start = 0
    while start < len(xml):
        end = xml.find(b"</", start + 1_000_000) % (len(xml) + 1)
        if places := _PLACED_CELL.findall(xml, start, end):
            columns, rows = zip(*places, strict=True)
            letters.update(columns)
            height = max(height, *map(int, set(rows)))
        start = end
    width = max(map(_column_number, letters), default=0)
    if _UNPLACED_CELL.search(xml):  # such a cell follows the one before it
        row = start = most = 0
        for tag in _ROW.finditer(xml):
            row = int(tag[1] or row + 1)
            height = max(height, row)
            most = max(most, len(_UNPLACED_CELL.findall(xml, start, tag.start())))
            start = tag.start()
        width += max(most, len(_UNPLACED_CELL.findall(xml, start)))
    return height, width


def _column_number(letters: bytes) -> int:
    return sum((char - 64) * 26**place for place, char in enumerate(letters.upper()[::-1][:8]))
