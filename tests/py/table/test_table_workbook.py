"""Workbooks: xlsx, xlsb, xls and ods."""

import io
import re
import struct
import sys
import zipfile
from pathlib import Path

import pytest

from fitscope.table import Stray, TableError, TableTooLarge, limits
from support.tables import (
    answers,
    asked,
    codes_of,
    left_out,
    lists,
    read,
    seconds,
    sheet_xml,
    xlsx,
    zipped,
)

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


def xlsb(rows, hidden_row, hidden_column):
    """A binary workbook of one sheet, whose cells are texts and numbers."""

    def record(kind, body=b""):
        return (
            bytes([kind] if kind < 128 else [kind & 127 | 128, kind >> 7])
            + bytes([len(body)])
            + body
        )

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    cells = b""
    for at, row in enumerate(rows):
        cells += record(0, struct.pack("<IIHBBBI", at, 0, 300, 0, 16 * (at == hidden_row), 0, 0))
        for column, value in enumerate(row):
            place = struct.pack("<II", column, 0)
            is_text = isinstance(value, str)
            cells += record(
                6 if is_text else 5, place + (text(value) if is_text else struct.pack("<d", value))
            )
    size = record(148, struct.pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1))
    columns = record(60, struct.pack("<4IH", hidden_column, hidden_column, 2000, 0, 1))
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    sheet = record(156, struct.pack("<II", 0, 1) + text("s") + text("S"))
    return zipped(
        {
            "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{links}/officeDocument" '
            'Target="xl/workbook.bin"/></Relationships>',
            "xl/workbook.bin": record(131)
            + record(143)
            + sheet
            + record(144)
            + record(157, bytes(26))
            + record(132),
            "xl/_rels/workbook.bin.rels": f'<Relationships><Relationship Id="s" Type="{links}/'
            'worksheet" Target="worksheets/s.bin"/></Relationships>',
            "xl/worksheets/s.bin": record(129)
            + size
            + columns
            + record(145)
            + cells
            + record(146)
            + record(130),
        }
    )


SHOWN = {"kind": ["oak", "oak", "ash"], "x": [1.5, 2.25, 4.125], "y": [2, 5, 7]}
ROWS = [
    ["kind", "x", "secret", "y"],
    ["oak", 1.5, 7, 2],
    ["oak", 2.25, 8, 5],
    ["élm", 3, 9, 99],
    ["ash", 4.125, 6, 7],
]


def with_hidden_cells(extension):
    """Row 4 and column C are hidden. Except in xlsb, the two oaks are one merged cell."""
    if extension == "xlsb":
        return xlsb(ROWS, hidden_row=3, hidden_column=2)
    if extension != "xlsx":  # as LibreOffice saved it
        return (Path(__file__).parent / "files" / f"small.{extension}").read_bytes()
    rows = sheet_xml([*ROWS[:2], [None, *ROWS[2][1:]], *ROWS[3:]])
    return xlsx(
        {"S": rows.replace('<row r="4"', '<row r="4" hidden="1"')},
        before='<cols><col min="3" max="3" hidden="1"/></cols>',
        after='<mergeCells><mergeCell ref="A2:A3"/></mergeCells>',
    )


@pytest.mark.parametrize("extension", ["xlsx", "xlsb", "xls", "ods"])
def test_every_format_is_read_as_it_is_shown(extension):
    data = with_hidden_cells(extension)
    table = read(data)
    assert {name: lists(table)[name] for name in SHOWN} == SHOWN
    assert (left_out(table), table.hidden_columns) == ({"hidden in the sheet": [4]}, ["C"])
    assert not re.search("secret|élm|99", repr(table))
    assert table.raw.between(2, 2)[0][:3] == ["oak", "1.5", "2"]
    assert lists(read(data, hidden=True))["secret"] == [7, 8, 9, 6]


@pytest.mark.parametrize("extension", ["xlsb", "xls", "ods"])
def test_every_format_is_held_to_the_limits(monkeypatch, extension):
    monkeypatch.setattr(limits, "MAX_COLUMNS", 3)
    with pytest.raises(TableTooLarge, match="From its first cell to its last"):
        read(with_hidden_cells(extension))
    with pytest.raises(TableError, match="damaged or incomplete"):
        read(with_hidden_cells(extension)[:600])


def test_one_ods_element_cannot_stand_for_a_billion_cells():
    archive = zipfile.ZipFile(io.BytesIO(with_hidden_cells("ods")))
    parts = {name: archive.read(name) for name in archive.namelist()}
    repeated = b'<table:table-row table:number-rows-repeated="999999999" '
    parts["content.xml"] = parts["content.xml"].replace(b"<table:table-row ", repeated, 1)
    with pytest.raises(TableTooLarge, match="more rows"):
        read(zipped(parts))


@pytest.mark.parametrize("sums", [[9.25, 41.5], [29.5, 64.25]], ids=["on show", "of all"])
def test_a_total_may_count_hidden_rows_or_not(sums):
    rows = sheet_xml([["x", "y"], [1.5, 11], [20.25, 22.75], [3.25, 13.5], [4.5, 17], sums])
    table = read(xlsx({"S": rows.replace('<row r="3"', '<row r="3" hidden="1"')}))
    assert table.lines.tolist() == [2, 4, 5]


def test_a_cover_sheet_is_passed_over():
    cover = sheet_xml([["Budget"], [], ["By", "Us"], ["Year", 2025], ["Draft", 2], ["Pages", 9]])
    assert read(xlsx({"Cover": cover, "Figures": SMALL})).sheet == "Figures"


def test_amounts_typed_as_text_take_no_decimal_point_from_stored_numbers():
    rows = [["cost", "share", "fee"], ["2.450 €", 0.25, "1.100 €"], ["730 €", 0.5, "3.200 €"]]
    table = read(xlsx({"S": sheet_xml(rows)}))
    assert lists(table) == {"cost": [2450, 730], "share": [0.25, 0.5], "fee": [1100, 3200]}
    assert asked(xlsx({"S": sheet_xml([row[1:] for row in rows])})).column == "fee"


def test_formulas_with_no_stored_value_are_named():
    rows = sheet_xml([["x", "y"], [1, 77], [2, 77]]).replace("<v>77</v>", "<f>A2*2</f><v/>")
    assert "does not store their values" in asked(xlsx({"S": rows})).text
    (table,) = answers(xlsx({"S": rows}))
    assert (table.details["y"].missing, codes_of(table)) == (2, ["formulas"])


def test_a_negative_duration_is_a_time():
    rows = sheet_xml([["x", "y"], [('s="4"', -0.0625), 1], [('s="4"', 1.5), 2]])
    assert lists(read(xlsx({"S": rows})))["x"] == [-5400, 129600]


def test_slips_in_the_archive_are_forgiven():
    data = bytearray(xlsx({"S": SMALL}))
    data[10] ^= 1  # the first part's time, which the archive's index repeats
    assert lists(read(bytes(data))) == {"x": [1, 3], "y": [2, 4]}
