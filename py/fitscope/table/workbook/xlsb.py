"""The outline of an xlsb sheet, from its records. Their numbers are those of [MS-XLSB]."""

import struct
from collections.abc import Iterator

from .outline import Outline
from .package import Package

_ROW, _SHARED_CELL, _SHARED_TEXT, _COLUMNS, _SHEET = 0, 7, 19, 60, 156
_CELLS = range(2, 12)


def xlsb_outline(package: Package, name: str) -> Outline:
    sheets = {}
    for kind, body in _records(package.read(package.main)):
        if kind == _SHEET:
            key, after = _text(body, 8)
            sheets[_text(body, after)[0]] = key
    shared = _records(package.beside_main("sharedStrings.bin"))
    sizes = [len(body) // 2 for kind, body in shared if kind == _SHARED_TEXT]

    outline, row = Outline(), 0
    for kind, body in _records(package.linked(sheets[name])):
        if kind == _ROW:
            row, flags = struct.unpack_from("<I7xB", body)
            if flags & 0x10:
                outline.hidden_rows.append(range(row, row + 1))
        elif kind in _CELLS:
            outline.include(row, struct.unpack_from("<I", body)[0])
            if kind == _SHARED_CELL:
                outline.text_bytes += sizes[struct.unpack_from("<8xI", body)[0]]
        elif kind == _COLUMNS:
            first, last, flags = struct.unpack_from("<II8xH", body)
            if flags & 1:
                outline.hidden_columns.append(range(first, last + 1))
    return outline


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(data):
        kind, at = _varying_integer(data, at)
        size, at = _varying_integer(data, at)
        yield kind, data[at : at + size]
        at += size


def _varying_integer(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, whose eighth says that another follows."""
    value = 0
    for size in range(4):
        value |= (data[at + size] & 0x7F) << 7 * size
        if data[at + size] < 0x80:
            break
    return value, at + size + 1


def _text(body: bytes, at: int) -> tuple[str, int]:
    length = max(0, struct.unpack_from("<i", body, at)[0])
    end = at + 4 + 2 * length
    return body[at + 4 : end].decode("utf-16-le"), end
