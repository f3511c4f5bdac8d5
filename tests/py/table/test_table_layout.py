"""Separators, encodings, headers, and the rows around the data."""

import csv
import io
import random

import pytest

from fitscope import read_table
from fitscope.table import TableError
from fitscope.table.text import split
from support.tables import answers, asked, csv_of, left_out, lists, read

CLEAN = "name,x,y\nZoë Roy,1.5,10\nBo,-2.25,20\nCy,3,30\n"
EXPECTED = {"name": ["Zoë Roy", "Bo", "Cy"], "x": [1.5, -2.25, 3], "y": [10, 20, 30]}
HEADER, ROWS = CLEAN.split("\n", 1)

SAVED_AS = {
    "tabs, as cells are pasted": CLEAN.replace(",", "\t").replace("\n", "\r\n"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "bars": CLEAN.replace(",", "|"),
    "a space after each comma": CLEAN.replace(",", ", "),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "a DOS end-of-file mark": CLEAN + "\x1a",
    "a sep line": "sep=:\r\n" + CLEAN.replace(",", ":"),
    "all quoted": '"' + CLEAN.strip().replace(",", '","').replace("\n", '"\n"') + '"',
    "quoted after a space": '"' + CLEAN.strip().replace(",", '", "').replace("\n", '"\n"') + '"',
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on data only": f"{HEADER}\n" + ROWS.replace("\n", ",\n"),
    "an empty first column": "".join(f",{line}\n" for line in CLEAN.split("\n")),
    "titles": "Survey, 2024\n\n" + CLEAN,
    "padded titles": "Survey,,\n,,\n" + CLEAN,
    "comments": "# made by a, b, c\n# n: 3\n" + CLEAN.replace("Bo", "# checked\nBo"),
    "metadata": "Author,Ann\nRows,3\n\n" + CLEAN,
    "grouped header": "Who,Measured,\n" + CLEAN,
    "repeated group names": "Who,Measured,Measured\n" + CLEAN,
    "units": f"{HEADER}\n,kg,(cm)\n{ROWS}",
    "dashes for units": f"{HEADER}\n,-,-\n{ROWS}",
    "blank rows": CLEAN.replace("\n", "\n \n,,\n\xa0\n"),
    "a total and a source": CLEAN + "Total,2.25,60\n\nSource: our survey,,\n",
    "sums with no label": CLEAN + ",2.25,60\n",
    "statistics": CLEAN + "Mean,0.75,20\nSD,2.7,10\nMax,3,30\n",
    "a repeated header": CLEAN.replace("Cy", f"{HEADER}\nCy"),
    "a second table": CLEAN + "\nregion,low,high\nNorth,7,8\n",
    "fenced": f"```csv\n{CLEAN}```\n",
    "markdown": "| name | x | y |\n|---|--:|---|\n"
    + "".join(f"| {row.replace(',', ' | ')} |\n" for row in ROWS.splitlines()),
    "drawn in a terminal": "┌──────┬───┬───┐\n"
    + "".join(f"│ {row.replace(',', ' │ ')} │\n" for row in CLEAN.splitlines())
    + "└──────┴───┴───┘\n",
    "framed": "| name         x   y |\n| Zoë Roy    1.5  10 |\n| Bo       -2.25  20 |\n"
    "| Cy           3  30 |\n",
    "spaces and quotes": 'name x y\n"Zoë Roy" 1.5 10\n Bo  -2.25 20 \nCy 3 30\n',
    "aligned": "name         x   y\nZoë Roy    1.5  10\nBo       -2.25  20\nCy           3  30\n",
    "aligned under a title": "Our survey of three people\n\nname         x   y\n"
    "Zoë Roy    1.5  10\nBo       -2.25  20\nCy           3  30\n",
    "wide gaps": "name  x  y\nZoë Roy  1.5  10\nBo  -2.25  20\nCy  3  30\n",
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form):
    assert lists(read(SAVED_AS[form])) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("word", ["Größe", "€", "°C", "m²", "É–½", "“São”"])
def test_short_files_are_decoded_exactly(encoding, word):
    table = read(f"{word};y\n{word};1\nb;2\n".encode(encoding))
    assert lists(table) == {word: [word, "b"], "y": [1, 2]}
    assert table.encoding == encoding.removesuffix("-sig")


def test_the_user_may_choose_encoding_separator_and_header():
    data = "Город:2\nОмск:3\n".encode("cp1251")
    table = read(data, encoding="cp1251", separator=":", header=True)
    assert lists(table) == {"Город": ["Омск"], "2": [3]}
    assert (table.encoding, table.separator, table.header) == ("cp1251", ":", True)
    assert read(CLEAN, header=False).lines.tolist() == [1, 2, 3, 4]


def test_utf16_without_a_mark_needs_its_encoding_named():
    data = CLEAN.encode("utf-16-le")
    with pytest.raises(TableError, match="choose its encoding"):
        read(data)
    assert lists(read(data, encoding="utf-16-le")) == EXPECTED


def test_every_line_is_accounted_for():
    table = read('Title\n\nname,x\n"two\nlines",1\n\nb,2\nc,4\nTotal,7\nSource: us\n')
    assert table.lines.tolist() == [4, 7, 8]
    assert left_out(table) == {
        "above the table": [1],
        "blank": [2, 6],
        "a total or summary": [9],
        "below the table": [10],
    }
    assert "Left out line 9 (a total or summary): “Total 7”." in table.notes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3,4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("1 2\n3 4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("0,5;1\n2,5;3\n", {"column 1": [0.5, 2.5], "column 2": [1, 3]}),
        (",x\na,1\nb,ten\nc,3\nd,4\n", {"column 1": list("abcd"), "x": [1, None, 3, 4]}),
        ("x\n1,5\n2,25\n", {"x": [1.5, 2.25]}),
        ("body mass\n1\n2\n", {"body mass": [1, 2]}),
        (" x , x,,x (2)\n1,2,3,4\n", {"x": [1], "x (3)": [2], "column 3": [3], "x (2)": [4]}),
        ('"two\nlines",y\n1,2\n', {"two lines": [1], "y": [2]}),
        ("land,2019,2020\nFR,5,9\n", {"land": ["FR"], "2019": [5], "2020": [9]}),
        (",0,1\n0,5.5,9\n1,2,7\n", {"column 1": [0, 1], "0": [5.5, 2], "1": [9, 7]}),
        (",x\n0,5\n1,6\n", {"column 1": [0, 1], "x": [5, 6]}),
        ('"x" "y"\n"1" 5 6\n"2" 7 8\n', {"column 1": [1, 2], "x": [5, 7], "y": [6, 8]}),
        (
            "            mpg cyl\nMazda RX4  21.0   6\nDatsun 710 22.8   4\nValiant    18.1   6\n",
            {
                "column 1": ["Mazda RX4", "Datsun 710", "Valiant"],
                "mpg": [21, 22.8, 18.1],
                "cyl": [6, 4, 6],
            },
        ),
        ("a   b   c\n1       3\n4   5   6\n", {"a": [1, 4], "b": [None, 5], "c": [3, 6]}),
        ("x   y\n1,5   2,5\n3,5   4\n", {"x": [1.5, 3.5], "y": [2.5, 4]}),
        (
            "k\tn\tx\na\tb\t1,500.5\nc\td\t2,500.5\n",
            {"k": ["a", "c"], "n": ["b", "d"], "x": [1500.5, 2500.5]},
        ),
        ("tags,x\na;b,1\nc;d,2\n", {"tags": ["a;b", "c;d"], "x": [1, 2]}),
        ("size, cm;y\n1,5;2\n2,5;3\n", {"size, cm": [1.5, 2.5], "y": [2, 3]}),
        ('pipe,x\n5" long,1\n7" long,2\n', {"pipe": ['5" long', '7" long'], "x": [1, 2]}),
        ("a,b,c\n1,2\n3,4,5\n6,7,8\n", {"a": [1, 3, 6], "b": [2, 4, 7], "c": [None, 5, 8]}),
        ("a,x\nMen,1\nTotal,2\nTotal,3\n", {"a": ["Men", "Total", "Total"], "x": [1, 2, 3]}),
        ("a,x\nAl,1\nBo,2\nCy,\n", {"a": ["Al", "Bo", "Cy"], "x": [1, 2, None]}),
        ("a,x\nAl,1\nMax,2\n", {"a": ["Al", "Max"], "x": [1, 2]}),
        ("x,y\n1,1\n2,1\n3,1\n6,1\n", {"x": [1, 2, 3, 6], "y": [1, 1, 1, 1]}),
        ("x,y\n1,2\n3", {"x": [1, 3], "y": [2, None]}),
        ("land,2020\nFR,1.5\n", {"land": ["FR"], "2020": [1.5]}),
        ("land,2020-01\nFR,1.5\n", {"land": ["FR"], "2020-01": [1.5]}),
        ("Al,1950\nBo,3200\n", {"column 1": ["Al", "Bo"], "column 2": [1950, 3200]}),
        ("#,x\n1,5\n2,6\n", {"#": [1, 2], "x": [5, 6]}),
        ("# x y\n1 5\n2 6\n", {"x": [1, 2], "y": [5, 6]}),
        (
            "TRUE,FALSE\nFALSE,TRUE\n",
            {"column 1": ["TRUE", "FALSE"], "column 2": ["FALSE", "TRUE"]},
        ),
        ("ill\n" + "TRUE\nFALSE\n" * 3, {"ill": ["TRUE", "FALSE"] * 3}),
        (
            "k,u,v\ns1,1,9\ns2,,\ns3,4,7\n",
            {"k": ["s1", "s2", "s3"], "u": [1, None, 4], "v": [9, None, 7]},
        ),
        (
            "k,All,Of which,\n,,town,land\na,5,1,4\n",
            {"k": ["a"], "All": [5], "town": [1], "land": [4]},
        ),
        ("a,b\nred,up\nblue,down\n", {"a": ["red", "blue"], "b": ["up", "down"]}),
    ],
)
def test_awkward_layouts(text, expected):
    assert lists(read(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "name,x\na,1\n\nb,ten\nb,3\nd,4\ne,5\n",
        "name,x\n\na,ten\n\nb,2\n\nc,3\n\nd,4\n\ne,5\n",
        "name,town,x\na,Ely,1\n\nb,Rye,ten\nc,Ayr,3\nd,Par,4\ne,Wem,5\n",
        "x\n\n#DIV/0!\n2\n3\n4\n5\n",
        "name,x,y\na,1,1\n\nb,ten,NA\nc,3,3\nd,4,5\ne,5,4\n",
    ],
)
def test_a_stray_word_after_a_blank_line_is_no_header(text):
    table = read(text)
    assert list(table.columns) == text.split()[0].split(",")
    assert (len(table.lines), table.details["x"].stray_count) == (5, 1)


def test_two_rows_that_could_each_be_the_header_are_named():
    with pytest.raises(TableError, match="Line 1 and line 4 could each be the header"):
        read("name,x\na,1\n\nb,ten\nc,3\nd,4\ne,5\n")
    for preamble in "Author:,Ann\nRows:,2\n\n", "Author,Ann\n\n":
        assert lists(read(preamble + "name,x\na,1\nb,2\n")) == {"name": ["a", "b"], "x": [1, 2]}


def test_text_in_place_of_bytes_is_refused():
    with pytest.raises(TableError, match="bytes, not str"):
        read_table("data.csv", "data.csv")


def test_a_row_with_too_many_cells_is_never_read_shifted():
    rows = "a,1\n" * 30
    table = read(f"name,x\n{rows}Lee,5,1\n{rows}")
    assert left_out(table) == {"more cells than the header": [32]}
    for text in "x,y\n1,5,2,5\n3,5,4,5\n", "x,y\n1,5,2\n2,5,4\n":
        with pytest.raises(TableError, match="Line 2 has more cells than the header"):
            read(text)


@pytest.mark.parametrize("rest", ["", "c,3\n", '"c",3\nd,4\n'])
def test_an_open_quote_does_not_swallow_rows(rest):
    with pytest.raises(TableError, match="line 3 is not closed"):
        read(f'name,x\na,1\n"b,2\n{rest}')


@pytest.mark.parametrize("block", [1, 50, 10_000])
@pytest.mark.parametrize("separator", ",\t")
def test_any_cell_written_by_the_csv_module_comes_back(monkeypatch, block, separator):
    monkeypatch.setattr(split, "BLOCK_LINES", block)
    rng = random.Random(block)
    pieces = ['"', ",", "\t", "\n", "\r\n", " ", "é", "a" * 40, ";"]
    texts = [f"a{''.join(rng.choices(pieces, k=rng.randrange(5)))}{row}" for row in range(150)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("row", "text"), *enumerate(texts)])
    table = read(file.getvalue(), separator=separator)
    assert lists(table) == {"row": list(range(150)), "text": texts}
    assert table.lines[-1] == 151 + "".join(texts[:-1]).count("\n")


def test_progress_rises_to_one():
    shares = []
    read(CLEAN, progress=shares.append)
    assert shares == sorted(set(shares))
    assert len(shares) > 1
    assert shares[-1] == 1


SERIES = "".join(
    f"  {1990 + row}  {row * 7 % 11 - 4:5.2f}  {row * row % 13:3}\n" for row in range(9)
)
NAMED = "  year  level  gust\n"


@pytest.mark.parametrize(
    ("above", "below", "names"),
    [
        ("# Kept by us, since 1990, at 3 sites\n" * 200, "", None),
        ("% Tide gauge\n%\n% year, level, gust\n\n", "", "year level gust"),
        ("# Tide gauge\n", "", None),
        (" 1990 1998\n", "  -99.9\n Tide gauge\n 54N 3W\n", None),
        (f"Taken at 54.1 N, 3.2 W, by hand\nA star marks an estimate\n{NAMED}", "", NAMED),
        (f"{NAMED}            m    kn\n", f"{NAMED}\nDivide by 100 for metres.\n", NAMED),
        (f"Three word title\n{NAMED}", "  1999   1.25\n", NAMED),
    ],
)
def test_prose_around_aligned_numbers_is_left_out(above, below, names):
    table = read(above + SERIES + below)
    assert [values[:9] for values in lists(table).values()] == list(lists(read(SERIES)).values())
    assert list(table.columns) == (names.split() if names else list(read(SERIES).columns))
    assert len(table.lines) == 9 + below.startswith("  1999")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"u","v"\n"4",1,9\n"2",3,8\n', {"column 1": [4, 2], "u": [1, 3], "v": [9, 8]}),
        ("u v\n2 1 9\n5 3 8\n", {"column 1": [2, 5], "u": [1, 3], "v": [9, 8]}),
        ('"u;""v w"""\n"1,5;9"\n"3;8"\n', {"u": [1.5, 3], "v w": [9, 8]}),
        ("u v\tw\n1 9\t2\n3 8\t4\n", {"u": [1, 3], "v": [9, 8], "w": [2, 4]}),
        ("u v\n1\t9\n3 8\n4\t7\n", {"u": [1, 3, 4], "v": [9, 8, 7]}),
        ("u v\n1 9.5\n3 8.5 not final\n4 7.5\n", {"u": [1, 3, 4], "v": [9.5, 8.5, 7.5]}),
        ("u,v\n1,9\n3,8,not final\n4,7\n", {"u": [1, 3, 4], "v": [9, 8, 7]}),
        ("u,v\n1,9\n#2,0\n3,8\n", {"u": [1, 3], "v": [9, 8]}),
        ("u,v\n#f00,9\n#abc,8\n", {"u": ["#f00", "#abc"], "v": [9, 8]}),
        ("u,v\n1,9\n3,8\n\nBy year\nu,v\n2020,17\n", {"u": [1, 3], "v": [9, 8]}),
        ("Page 1\nu,v\n1,9\n\nPage 2\nu,v\n3,8\n", {"u": [1, 3], "v": [9, 8]}),
        ("A,,B,\nlo,hi,lo,hi\n1,2,3,5\n", {"A lo": [1], "A hi": [2], "B lo": [3], "B hi": [5]}),
        (
            "Year,2024,,\nk,2019,2020,2021\na,1.5,2.5,7\n",
            {"k": ["a"], "2019": [1.5], "2020": [2.5], "2021": [7]},
        ),
        (
            "u v w\n1 9 4\n3 8 2\n5 5 7\n\nMore\na b\n1 5\n2 8\n",
            {"u": [1, 3, 5], "v": [9, 8, 5], "w": [4, 2, 7]},
        ),
        ("By:,Al\nu,v\n1,9\n3,8\n", {"u": [1, 3], "v": [9, 8]}),
        ("! Made by us\n! On 2023-01-02\n1 9\n3 8\n", {"column 1": [1, 3], "column 2": [9, 8]}),
        ("u,v\n1,9\n---,---\n3,8\n", {"u": [1, 3], "v": [9, 8]}),
        ("Mode,fast\nBy,Al\nGain,2\nu,v\n1,9\n3,8\n", {"u": [1, 3], "v": [9, 8]}),
    ],
)
def test_layouts_of_programs_and_reports(text, expected):
    assert lists(read(text)) == expected


def test_a_row_of_marks_that_recur_is_no_header():
    rows = ["1.5,2.5", "ND,2.25", "3.5,BDL", "ND,BDL", "4.5,1.5", "2.5,3.5"] * 4
    table = read("u,v\n" + "\n".join(rows))
    assert (list(table.columns), len(table.lines)) == (["u", "v"], 24)


BODY = [
    ["Omsk", 412.5, 87, 19.25],
    ["Tver", 98.1, 340, 7.5],
    ["Ufa", 250, 61, 33.75],
    ["Perm", 77.7, 905, 12.5],
]


@pytest.mark.parametrize("numbers", ["1,2,3,4", "А,1,2,3", "(1),(2),(3),(4)"])
def test_a_row_that_numbers_the_columns_is_asked_about(numbers):
    text = f"town,a,b,c\n{numbers}\n{csv_of(BODY)}"
    assert asked(text).code == "numbering"
    assert [len(table.lines) for table in answers(text)] == [4, 5]


def test_a_first_row_of_small_numbers_is_data_among_others_like_it():
    assert len(read(csv_of(["abc", *([k, k + 1, k + 2] for k in range(1, 20, 3))])).lines) == 7


@pytest.mark.parametrize("below", [[1, 2, 3, 4, 5, 6], ["5s", "15s", "20s", "14s", "10s", "8s"]])
def test_a_name_for_every_column_outranks_a_row_of_values_below_it(below):
    rows = [[*row, row[1] + 1, row[2] * 2] for row in BODY]
    assert list(read(csv_of([["town", *"abcde"], below, *rows])).columns) == ["town", *"abcde"]


def test_groups_that_are_written_out_join_the_names_below_them():
    header = [["", "a", "a", "b", "b"], ["", "min", "max", "min", "max"]]
    table = read(csv_of([*header, *([*row, 5] for row in BODY)]))
    assert list(table.columns)[1:] == ["a min", "a max", "b min", "b max"]


def test_labelled_figures_below_a_table_are_no_rows_of_it():
    points = "x,y\n1,2.5\n2,4.5\n4,8\n"
    assert left_out(read(f"{points}\nPente,1.8\nOrdonnée,0.75\n"))["below the table"] == [6, 7]


def test_rows_with_few_values_go_on_after_a_blank_line():
    assert lists(read("t,a,b,c\n1,5,6,2\n2,7,1,9\n3,4,4,8\n\n4,9,,\n"))["a"] == [5, 7, 4, 9]


def test_a_header_that_repeats_under_a_new_comment_begins_another_table():
    block = "% year anomaly\n1990 0.{0}1\n1991 0.{0}7\n1992 0.{0}4\n"
    table = read(f"% From air\n{block.format(3)}\n% From water\n{block.format(2)}")
    assert (lists(table)["anomaly"], len(table.tables)) == ([0.31, 0.37, 0.34], 2)


def test_a_long_list_of_settings_does_not_pass_for_the_table():
    settings = csv_of([f"Gain {letter}", ord(letter)] for letter in "ABCDEFGHIJKL")
    assert lists(answers(f"{settings}\nt,v\n1,2.5\n2,4.5\n4,8\n")[1])["v"] == [2.5, 4.5, 8]


def test_a_label_may_begin_with_a_percent_sign():
    assert len(read(csv_of([["k", *"abc"], *BODY[:2], ["% other", 5, 6, 9], *BODY[2:]])).lines) == 5


def test_comments_may_fill_most_of_a_file():
    assert lists(read('# note 1, "ok"\n' * 500 + CLEAN)) == EXPECTED


@pytest.mark.parametrize("note", ["{year},41,38", ",(0.02),(0.05)"])
def test_lines_that_annotate_the_lines_above_are_asked_about(note):
    pairs = [
        f"{year},0.{year % 7}1,-0.{year % 9}4\n{note.format(year=year)}\n"
        for year in range(1990, 1995)
    ]
    assert [len(table.lines) for table in answers("year,a,b\n" + "".join(pairs))] == [5, 10]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2.5\n2,4.5\n4,8\n\n15,\n20,\n",
        "x,y\n1,2.5\n2,4.5\n4,8\n\n15\n20\n\nSource: us\n",
        "x y\n1 2.5\n2 4.5\n4 8\n15\n20\n",
        "k,x,y\ns1,1,2.5\ns2,2,4.5\ns3,4,8\n\ns4,15,\ns5,20,\n",
    ],
)
def test_closing_rows_that_lack_only_the_response_are_kept(text):
    columns = lists(read(text))
    assert (columns["x"], columns["y"]) == ([1, 2, 4, 15, 20], [2.5, 4.5, 8, None, None])


@pytest.mark.parametrize(
    "text",
    [
        "Run 1\nt,v\n0,5\n1,7\n\nRun 2\nt,v\n0,4\n1,9\n",
        "t,v\nRun 1\n0,5\n1,7\nRun 2\n0,4\n1,9\n",
        "Cold\nt,v\n0,5\n1,7\nWarm\nt,v\n0,4\n1,9\n",
    ],
)
def test_blocks_under_titles_of_their_own_are_asked_about(text):
    assert [lists(table)["v"] for table in answers(text)] == [[5, 7, 4, 9], [5, 7], [4, 9]]


def test_tables_side_by_side_are_asked_about():
    left, right, both = map(lists, answers("x,y,,x,y\n1,5,,7,2\n2,3,,9,6\n4,4,,,\n"))
    assert (left, right) == ({"x": [1, 2, 4], "y": [5, 3, 4]}, {"x": [7, 9], "y": [2, 6]})
    assert list(both) == ["x", "y", "x (2)", "y (2)"]
    assert list(read("a,b,,c,d\n1,5,,7,2\n2,3,,9,6\n").columns) == list("abcd")


def test_a_comment_may_stand_above_every_row():
    table = read("u,v\n" + "".join(f"# no. {k}, ok\n{k % 7},{k * k}\n" for k in range(40)))
    assert lists(table)["v"] == [k * k for k in range(40)]


def test_blocks_and_tables_side_by_side_are_offered_by_their_titles():
    runs = "".join(f"Run {run}\nt,v\n0,1.{run}\n1,2.7\n2,{run}.5\n3,9.1\n" for run in (1, 2))
    assert [choice.label for choice in asked(runs).choices[1:]] == [
        "only lines 3 to 6, “Run 1”",
        "only lines 9 to 12, “Run 2”",
    ]
    beside = "Dry,,,Wet,\nt,v,,t,v\n" + "".join(f"{t},{t}.5,,{t},9.{t}\n" for t in range(6))
    assert asked(beside).choices[1].label == "only columns 4 to 5, “Wet t, Wet v”"
