"""The outlines of an xls workbook's sheets, from its records as [MS-XLS] numbers them."""

import struct
from collections.abc import Iterator

import numpy as np

from ..errors import not_a_table
from .outline import Outline

_END, _PASSWORD, _CONTINUED, _COLUMNS, _SHEET = 0x0A, 0x2F, 0x3C, 0x7D, 0x85
_NUMBERS, _SHARED_TEXTS, _SHARED_CELL, _ROW = 0xBD, 0xFC, 0xFD, 0x208
_CELLS = {0x06, 0xD6, _SHARED_CELL, 0x203, 0x204, 0x205, 0x27E}
_LAST_SECTOR = 0xFFFFFFFA


def xls_outlines(data: bytes) -> list[Outline]:
    """One for each sheet, in the workbook's order."""
    stream = _workbook_stream(data)
    starts, shared, previous = [], [], 0
    for kind, body in _records(stream, 0):
        if kind == _PASSWORD:
            raise not_a_table("a password-protected Office file")
        if kind == _SHEET:
            starts.append(struct.unpack_from("<I", body)[0])
        previous = previous if kind == _CONTINUED else kind
        if previous == _SHARED_TEXTS:
            shared.append(body)
    sizes = _text_sizes(shared)
    return [_outline(stream, start, sizes) for start in starts]


def _outline(stream: bytes, start: int, sizes: list[int]) -> Outline:
    outline = Outline()
    for kind, body in _records(stream, start):
        if kind in _CELLS:
            outline.include(*struct.unpack_from("<HH", body))
            if kind == _SHARED_CELL:
                outline.text_bytes += sizes[struct.unpack_from("<6xI", body)[0]]
        elif kind == _NUMBERS:
            outline.include(*struct.unpack("<HH", body[:2] + body[-2:]))
        elif kind == _ROW:
            row, flags = struct.unpack_from("<H10xB", body)
            if flags & 0x20:
                outline.hidden_rows.append(range(row, row + 1))
        elif kind == _COLUMNS:
            first, last, flags = struct.unpack_from("<HH4xB", body)
            if flags & 1:
                outline.hidden_columns.append(range(first, last + 1))
    return outline


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _text_sizes(records: list[bytes]) -> list[int]:
    """The length of each shared text. One may run on into the next record, in another width."""
    data, ends = b"".join(records), np.cumsum([len(record) for record in records])
    sizes, at = [], 8
    while at + 3 <= len(data):
        length, flags = struct.unpack_from("<HB", data, at)
        sizes.append(length)
        at, extras = at + 3, 0
        for flag, field, factor in (8, "<H", 4), (4, "<I", 1):  # formatting, and phonetic text
            if flags & flag:
                extras += factor * struct.unpack_from(field, data, at)[0]
                at += struct.calcsize(field)
        while length:
            width = 1 + (flags & 1)
            taken = min(length, int(ends[ends.searchsorted(at)] - at) // width)
            at, length = at + taken * width, length - taken
            if length:
                flags, at = data[at], at + 1
        at += extras
    return sizes


def _workbook_stream(data: bytes) -> bytes:
    """The workbook, out of the small file system that holds it: [MS-CFB]."""
    shift, directory, small_table, more = struct.unpack_from("<30xH16xI8xI4xI", data)
    size = 1 << shift
    sectors = data[size:]
    tables = data[76:512]
    while more < _LAST_SECTOR and len(tables) < len(data):
        sector = sectors[more * size : (more + 1) * size]
        tables, more = tables + sector[:-4], struct.unpack("<I", sector[-4:])[0]
    places = np.frombuffer(tables, "<u4")[: 1 + len(data) // size].tolist()
    table = b"".join(sectors[at * size : (at + 1) * size] for at in places)

    entries = _chain(sectors, size, table, directory)
    streams: dict[str, tuple[int, int]] = {}
    for name, length, start, count in struct.iter_unpack("<64sH50xII4x", entries):
        streams.setdefault(name[: max(0, length - 2)].decode("utf-16-le").lower(), (start, count))
    root, _ = next(iter(streams.values()))
    if "workbook" not in streams and "book" not in streams:
        raise not_a_table("an Office file that is password-protected or no workbook")
    start, count = streams.get("workbook") or streams["book"]
    if count < 4096:  # a short stream lies within the first entry's, in sectors of 64 bytes
        small_sectors = _chain(sectors, size, table, root)
        return _chain(small_sectors, 64, _chain(sectors, size, table, small_table), start)[:count]
    return _chain(sectors, size, table, start)[:count]


def _chain(sectors: bytes, size: int, table: bytes, at: int) -> bytes:
    """Sectors joined in the order in which the table links them."""
    pieces: list[bytes] = []
    while at < _LAST_SECTOR and len(pieces) * size < len(sectors):
        pieces.append(sectors[at * size : (at + 1) * size])
        at = struct.unpack_from("<I", table, 4 * at)[0]
    return b"".join(pieces)
