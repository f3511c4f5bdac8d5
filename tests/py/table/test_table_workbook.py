"""xlsx workbooks."""

import sys

import pytest

from fitscope.table import Stray, TableError, TableTooLarge, limits
from support.tables import left_out, lists, read, seconds, sheet_xml, xlsx

SMALL = sheet_xml([["x", "y"], [1, 2], [3, 4]])


def test_cells_keep_their_exact_values_and_their_row_numbers():
    rows = [
        [None, "Report"],
        [],
        [None, "day", "at", "clock", "x", "typed", "ok"],
        [None, ('s="1"', 46115), ('s="2"', 46115.5), ('s="3"', 0.25), 1.234, "1,5", ('t="b"', 1)],
        [None, ('s="1"', 46116), ('s="2"', 46116), ('s="3"', 0.5), ('t="e"', "#DIV/0!"), "2", "n"],
        [None, ('s="1"', 46117), ('s="2"', 46117), ('s="3"', 0.75), 0.1 + 0.2, "3", "n"],
    ]
    table = read(xlsx({"Data": sheet_xml(rows, top=3)}))
    assert lists(table) == {
        "day": [seconds(2026, 4, day) for day in (3, 4, 5)],
        "at": [seconds(2026, 4, 3, 12), seconds(2026, 4, 4), seconds(2026, 4, 5)],
        "clock": [21600, 43200, 64800],
        "x": [1.234, None, 0.1 + 0.2],
        "typed": [1.5, 2, 3],
        "ok": ["TRUE", "n", "n"],
    }
    assert table.lines.tolist() == [6, 7, 8]
    assert left_out(table)["above the table"] == [3]
    assert table.details["x"].strays == [Stray(7, "#DIV/0!")]


def test_a_stored_number_is_never_taken_for_thousands():
    table = read(xlsx({"S": sheet_xml([["x", "y"], [1.234, "1.000,5"], [2.345, "2,5"]])}))
    assert lists(table) == {"x": [1.234, 2.345], "y": [1000.5, 2.5]}


def test_the_first_sheet_with_a_table_is_read_unless_one_is_chosen():
    notes = sheet_xml([["About"], ["Made by us"]])
    book = xlsx({"Empty": "", "Notes": notes, "A": SMALL, "B": sheet_xml([["z"], [9]])})
    table = read(book)
    assert (table.sheet, table.sheets) == ("A", ["Empty", "Notes", "A", "B"])
    assert lists(read(book, sheet="B")) == {"z": [9]}
    for sheet, message in ("C", "no sheet “C”"), ("Empty", "empty"):
        with pytest.raises(TableError, match=message) as raised:
            read(book, sheet=sheet)
        assert raised.value.sheets == table.sheets


@pytest.mark.parametrize(
    "far",
    [
        '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        "<row r='900000'><c t='n' r='ZZ900000'><v>1</v></c></row>",
        '<row r="900000">' + "<c><v>1</v></c>" * 100 + "</row>",
    ],
    ids=["corner", "other quotes", "no addresses"],
)
def test_a_huge_sparse_range_is_refused_before_it_is_loaded(far):
    book = xlsx({"Far": SMALL + far, "Near": SMALL})
    with pytest.raises(TableTooLarge, match="sheet “Far” has more"):
        read(book)
    assert read(book, sheet="Near").lines.tolist() == [2, 3]


def test_far_cells_that_are_only_formatted_take_no_room():
    far = '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    assert lists(read(xlsx({"S": SMALL + far}))) == {"x": [1, 3], "y": [2, 4]}


def test_the_size_limit_holds_once_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    repeated = sheet_xml([[('t="s"', 0)]] * 200)
    for book in (
        xlsx({"S": SMALL + " " * 1_000_000}),
        xlsx({"S": repeated}, sharedStrings=f"<sst><si><t>{'a' * 10_000}</t></si></sst>"),
    ):
        with pytest.raises(TableTooLarge, match="Unpacked"):
            read(book)


def test_a_cut_download_is_called_damaged():
    with pytest.raises(TableError, match="damaged or incomplete"):
        read(xlsx({"S": SMALL})[:-60])


@pytest.mark.parametrize(
    ("library", "data"),
    [("python_calamine", xlsx({"S": SMALL})), ("charset_normalizer", "x\n1")],
    ids=["workbook", "text"],
)
def test_a_missing_library_says_how_to_install_it(monkeypatch, library, data):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=rf"{library}.*pip install .*/fitscope\[files\]"):
        read(data)
