"""Files that are no table, files past the limits, and files damaged at random."""

import random

import pytest

from fitscope.table import NotATable, TableTooLarge, limits
from support.damage import check_file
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
        b"tool version\nnpm 1.2.0\n",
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


@pytest.mark.parametrize("repeated", [":c ", 't="s" ', "a"])
def test_a_long_text_that_looks_like_a_sheets_markup_is_searched_once(repeated):
    """A search that began afresh at each repeat would take minutes."""
    text = repeated * 100_000
    rows = sheet_xml([["x", "y", "remark"], [1, 2, text], [3, 5], *[[k, k % 7] for k in range(99)]])
    hidden = f'<row r="200" hidden="1" remark="{text.replace(chr(34), "")}"/>'
    book = xlsx({"S": rows + hidden}, sharedStrings=f"<sst><si><t>{text}</t></si></sst>")
    assert len(read(book).lines) == 101


@pytest.mark.parametrize("first_seed", range(0, 400, 100))
def test_any_file_gives_a_table_or_a_clear_error(first_seed):
    outcomes = [check_file(seed) for seed in range(first_seed, first_seed + 100)]
    assert 20 < outcomes.count("accepted") < 80
