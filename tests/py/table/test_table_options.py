"""The user has the last word, and can see the file beside its reading."""

import pickle

import pytest

from fitscope.table import CHANGES, Span, TableError, merge_options, open_raw
from support.tables import answers, asked, codes_of, left_out, lists, read

TEXT = "Title\n\nx,y\n1,10\n2,25\n# note\n4,31\n8,47\nTotal,113\n\nMore\nu,v,w\n1,2,3\n4,5,7\n"


@pytest.mark.parametrize(
    ("options", "lines"),
    [
        ({}, [4, 5, 7, 8]),
        ({"rows": [5, None]}, [5, 7, 8]),
        ({"rows": [None, 7]}, [4, 5, 7]),
        ({"rows": [14, 14]}, [14]),
        ({"keep": [9]}, [4, 5, 7, 8, 9]),
        ({"keep": [1, 6]}, [1, 4, 5, 6, 7, 8]),
        ({"drop": [4, 8]}, [5, 7]),
        ({"table": 2}, [13, 14]),
        ({"header": 12}, [13, 14]),
        ({"header": 4, "drop": [9]}, [5, 7, 8]),
        ({"header": False}, [3, 4, 5, 7, 8]),
    ],
)
def test_options_choose_the_rows_and_every_line_is_accounted_for(options, lines):
    table = read(TEXT, **options)
    assert table.lines.tolist() == lines
    others = [line for rows in table.left_out for line in rows.lines.tolist()]
    assert sorted([*lines, *others, *filter(None, [table.header_line])]) == list(range(1, 15))


def test_a_table_tells_how_it_was_found():
    table = read(TEXT)
    assert table.tables == [Span(3, 9, "x y"), Span(12, 14, "u v w")]
    assert (table.table, table.header_line) == (1, 3)
    codes = [rows.code for rows in table.left_out]
    assert codes == ["above", "comment", "total", "below", "other-table", "blank"]
    assert set(codes_of(table)) == {"rows-left-out"} <= CHANGES


def test_a_broken_row_that_is_dropped_is_no_reason_to_refuse():
    table = read("x,y\n1,2\n3,4,5\n6,8\n7,1\n", drop=[3])
    assert lists(table) == {"x": [1, 6, 7], "y": [2, 8, 1]}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"skip": 2}, "no option “skip”"),
        ({"header": 0}, "header must be"),
        ({"header": 2}, "No row of the file starts on line 2"),
        ({"keep": [99]}, "line 99"),
        ({"keep": [4], "drop": [4]}, "both keep and drop"),
        ({"rows": [8, 4]}, "begin on line 8, which is after their last, line 4"),
        ({"rows": [8]}, "a first and a last line"),
        ({"rows": [50, 60]}, "No rows are left"),
        ({"table": 3}, "no table 3"),
        ({"missing": {"z": [1]}}, "“z”, which is not a column"),
        ({"missing": {"x": -1}}, "codes for each column"),
        ({"missing": {"x": [10**400]}}, "codes for each column"),
        ({"separator": ";;"}, "one character"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(TableError, match=message):
        read(TEXT, **options)


def test_aligned_text_whose_only_row_is_broken_and_left_out_has_no_rows():
    with pytest.raises(TableError, match="no rows"):
        read("   x      y\n 1e308.１１１  10NA3 1$:00\n", rows=[None, 1])


def test_answers_add_up():
    options = {"types": {"a": "text"}, "keep": [3, 4], "sheet": None}
    merged = merge_options(options, {"types": {"b": "date"}, "drop": [4]})
    assert merged == {"types": {"a": "text", "b": "date"}, "keep": [3], "drop": [4]}


def test_a_small_table_above_a_larger_is_asked_about():
    text = "a,b\n1,5\n2,3\n\nc,d\n7,1\n8,6\n9,2\n"
    assert [list(table.columns) for table in answers(text)] == [["a", "b"], ["c", "d"]]


def test_words_that_may_begin_another_table_are_asked_about():
    text = "a,b\n1,5\n2,3\n4,4\nill,away\n7,1\n8,6\n"
    assert asked(text).code == "header"
    assert [table.lines.tolist() for table in answers(text)] == [
        [2, 3, 4, 5, 6, 7],
        [6, 7],
        [2, 3, 4],
    ]


def test_the_raw_lines_are_there_even_if_the_file_is_refused():
    assert left_out(read(TEXT))["above the table"] == [1]
    raw = read(TEXT).raw
    assert (raw.count, raw.between(13, 99)) == (14, [["1,2,3"], ["4,5,7"]])
    with pytest.raises(TableError) as raised:
        read("x,y\r\n1,5,2\r\n2,5,4\r\n")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.raw.between(2, 2), copy.encoding) == ([["1,5,2"]], "utf-8")
    assert open_raw(TEXT.encode()).between(1, 2) == [["Title"], [""]]


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("вік;зріст", "cp1251"),
        ("年齢;温度", "cp932"),
        ("年龄;温度", "gbk"),
        ("šťáva;věk", "cp1250"),
    ],
)
def test_a_guessed_encoding_is_said_and_can_be_chosen_by_sight(header, encoding):
    data = f"Title\n\n{header}\n1;2\n3;5\n".encode(encoding)
    table = read(data)
    assert table.encoding_is_guess and codes_of(table)[0] == "encoding-guess"
    assert table.raw.in_encodings(table.header_line)[encoding] == header
    chosen = read(data, encoding=encoding)
    assert (";".join(chosen.columns), chosen.encoding_is_guess) == (header, False)
    assert not read(f"{header}\n1;2\n").encoding_is_guess
