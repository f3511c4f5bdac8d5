"""Measuring a workbook before it is loaded.

A sheet is loaded as a full rectangle, with a copy of its text in every cell, so a file of a few
kilobytes can ask for gigabytes.
"""

import io
import posixpath
import re
import zipfile
from xml.etree import ElementTree

from . import limits
from .decode import not_a_table
from .errors import quoted

_UNPACKED = "Unpacked, the workbook"
_OTHER_PACKAGES = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a presentation",
    "content.xml": "an OpenDocument file",
    "xl/workbook.bin": "a binary workbook (xlsb)",
}

# Cells that close at once (<c/>) are only formatted, and take no room.
_PLACED_CELL = re.compile(rb"""[<:]c\s[^<>]*?\br\s*=\s*["']([A-Za-z]+)(\d+)[^<>]*(?<!/)>""")
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*\sr\s*=)")
_ROW = re.compile(rb"""<(?:\w+:)?row(?=[\s>/])(?:[^<>]*?\sr\s*=\s*["'](\d+))?""")
_SHARED_CELL = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d+)""")
_SHARED_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {
            part.filename.replace("\\", "/").lower(): part for part in self._zip.filelist
        }
        if "xl/workbook.xml" not in self._parts:
            known = (what for part, what in _OTHER_PACKAGES.items() if part in self._parts)
            raise not_a_table(next(known, "a zip archive"))
        limits.check_bytes(sum(part.file_size for part in self._zip.filelist), _UNPACKED)
        # The sizes are only claims. A part that is longer than it says fails its checksum.
        if damaged := self._zip.testzip():
            raise zipfile.BadZipFile(damaged)

    def check_sheet(self, name: str) -> None:
        xml = self._read(self._path(name))
        rows, columns = _extent(xml)
        what = f"From its first cell to its last, sheet {quoted(name)}"
        limits.check_size(max(rows - limits.SPARE_ROWS, 0), columns, what)
        if "xl/sharedstrings.xml" in self._parts:
            sizes = [len(text) for text in _SHARED_END.split(self._read("xl/sharedstrings.xml"))]
            if max(sizes) * rows * columns > limits.MAX_BYTES:
                size = sum(sizes[int(cell[1])] for cell in _SHARED_CELL.finditer(xml))
                limits.check_bytes(size, _UNPACKED)

    def _read(self, path: str) -> bytes:
        return self._zip.read(self._parts[path.lower()])

    def _path(self, name: str) -> str:
        sheets = ElementTree.fromstring(self._read("xl/workbook.xml")).iterfind(".//{*}sheet")
        sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
        key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
        links = ElementTree.fromstring(self._read("xl/_rels/workbook.xml.rels"))
        target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
        return posixpath.normpath(posixpath.join("/xl", target.removeprefix("xl/")))[1:]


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
