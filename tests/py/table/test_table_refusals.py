"""Files that are no table, files past the limits, and files damaged at random."""

import random

import pytest

from fitscope.table import READINGS, NotATable, TableError, TableTooLarge, limits
from support.tables import read, sheet_xml, xlsx, zipped

PROSE = """It was late, and the office had emptied. Nobody wanted to check the figures again.
We had 3 weeks left, or so we thought, and the report was far from done.

In the morning, the rain stopped.
"""
NO_TABLES = {
    "empty": [b"", b"\xef\xbb\xbf \r\n\n", b",,\n,,\n"],
    "no rows of data": [b"x,y\n"],
    "an image": [b"\x89PNG\r\n\x1a\n\0\0", b"\xff\xd8\xff\xe0\0\x10JFIF", b"GIF89a\1\0"],
    "a PDF": [b"%PDF-1.7\n1 0 obj\n"],
    "HTML": [b"\n<!DOCTYPE html>\n<p>1,2</p>\n<p>3,4</p>"],
    "XML": [b'<?xml version="1.0"?>\n<a/>'],
    "JSON": [b'{"x": [1, 2]}', b"[\n[1,2],\n[3,4]\n]", b'[{"x": 1}]'],
    "binary data": [random.Random(1).randbytes(2000), bytes(100)],
    "Word": [zipped({"word/document.xml": ""})],
    "zip archive": [zipped({"data.csv": "x\n1"})],
    "plain text": [
        b"all work and no play\n" * 99,
        PROSE.encode(),
        PROSE.replace(",", "").encode(),
        b"Dear Al,\nthanks.\nBo\n",
    ],
}


@pytest.mark.parametrize("cause", NO_TABLES)
def test_what_is_no_table_is_refused_by_name(cause):
    for data in NO_TABLES[cause]:
        with pytest.raises(NotATable, match=cause):
            read(data)


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_BYTES", 6 + 6 * 500, "larger than"),
        ("MAX_ROWS", 500, "more rows"),
        ("MAX_COLUMNS", 3, "more columns"),
        ("MAX_CELLS", 1500, "more cells"),
    ],
)
def test_each_limit_is_exact(monkeypatch, limit, value, message):
    text = "a,b,c\n" + "1,2,3\n" * 500
    monkeypatch.setattr(limits, limit, value)
    assert len(read(text).lines) == 500
    monkeypatch.setattr(limits, limit, value - 1)
    with pytest.raises(TableTooLarge, match=message):
        read(text)


def test_the_limit_on_a_line_is_exact(monkeypatch):
    text = "x,y\n1,2\n3," + "0" * 98 + "\n4,5\n"
    monkeypatch.setattr(limits, "LONGEST_LINE", 100)
    assert len(read(text).lines) == 3
    monkeypatch.setattr(limits, "LONGEST_LINE", 99)
    with pytest.raises(TableTooLarge, match="A line is longer"):
        read(text)


def test_too_many_rows_are_refused_before_the_file_is_split():
    shares = []
    with pytest.raises(TableTooLarge, match="limit of 1,000,000"):
        read(b"1\n" * 4_000_000, progress=shares.append)
    assert not shares


SEEDS = [
    'Title\n\nname,x,when\n"Lee, A",1.5,2024-01-02 03:04\nBo,-2e-03,3/14/24\nTotal,1,\n',
    "a;b;c\r\n1.234,5;7 %;31.01.2024\r\n(2);NA;1. Mai 2024\r\n",
    "   x      y\n 1.5  10:30\n12.5  11:00\n",
    "1\t2\n3\t4.25\n5\t6\n",
]
PIECES = [*'",;\t\r\n |.-:/#%$e09\x00\x1c\x1e\x1f\xa0é１²\u2028', "sep=", "Total", "NA", "9" * 30]


def damaged_file(rng):
    """A small file with random damage, and random options to read it with."""
    is_workbook = rng.random() < 0.15
    rows = [["x", "y"], [1.5, ('s="2"', 45000.5)], ["a", ('s="3"', 0.5)], [2, ('t="e"', "#N/A")]]
    text = sheet_xml(rows) if is_workbook else rng.choice(SEEDS)
    for _ in range(rng.randrange(3 if is_workbook else 9)):
        at = rng.randrange(len(text) + 1)
        piece = rng.choice([*PIECES, "", text[rng.randrange(at + 1) : at]])
        text = text[:at] + piece * rng.choice([1, 1, 1, 3]) + text[at + rng.choice([0, 1, 9]) :]
    encoding = rng.choice(["utf-8"] * 4 + ["utf-16", "cp1252"])
    data = bytearray(xlsx({"S": text}) if is_workbook else text.encode(encoding, "replace"))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    options = {
        "separator": rng.choice(["", *PIECES]),
        "header": rng.random() < 0.5,
        "encoding": rng.choice(["latin-1", "utf-16", "utf-7", "hex", "none"]),
        "types": {"x": rng.choice(list(READINGS))},
    }
    return bytes(data), {key: value for key, value in options.items() if rng.random() < 0.12}


@pytest.mark.parametrize("seed", range(4))
def test_any_file_gives_a_table_or_a_clear_error(seed):
    rng = random.Random(seed)
    for _ in range(150):
        data, options = damaged_file(rng)
        try:
            table = read(data, **options)
        except TableError as error:
            assert str(error).endswith("."), (data, options)
            continue
        assert table.columns and len(table.lines), (data, options)
        for column in table.details.values():
            assert len(column.values) == len(table.lines)
            assert column.kind == "text" or not (abs(column.values) == float("inf")).any()
        lines = [line for rows in [table, *table.left_out] for line in rows.lines.tolist()]
        assert len(lines) == len(set(lines)), (data, options)
