"""Numbers, missing cells, stray cells and text."""

import pickle
import random
import struct

import pytest

from fitscope import ols
from fitscope.table import AmbiguousTable, Choice, Question, Stray, TableError
from support.tables import answers, codes_of, column, csv_of, lists, read


@pytest.mark.parametrize(
    ("cells", "values", "decimal", "unit"),
    [
        (["1,234.5", "-.5", "+7", "1e3", "2.5E-02"], [1234.5, -0.5, 7, 1000, 0.025], ".", None),
        (["1.234,5", "2.000", "1,5e-3"], [1234.5, 2000, 0.0015], ",", None),
        (["1\xa0234,5", "12\u202f000", "1 000 000"], [1234.5, 12000, 1e6], ",", None),
        (["1'234.5", "1’000"], [1234.5, 1000], ".", None),
        (["12,34,567.5", "1,234"], [1234567.5, 1234], ".", None),
        (["1,234,567", "1,234"], [1234567, 1234], ".", None),
        (["0,123", "1,234"], [0.123, 1.234], ",", None),
        (["1234,567", "1,234"], [1234.567, 1.234], ",", None),
        (["(1.5)", "2.5-", "−3", "１２.５"], [-1.5, -2.5, -3, 12.5], ".", None),
        (["$1,200", "-$5", "($7)", "$ (8)", "9"], [1200, -5, -7, -8, 9], ".", "$"),
        (["1,50 €", "-2 €"], [1.5, -2], ",", "€"),
        (["7%", "12.5 %", "0"], [0.07, 0.125, 0], ".", "%"),
        (["2.450,-", "19,--", "7,50"], [2450, 19, 7.5], ",", None),
        (["2'450.–", "7.50"], [2450, 7.5], ".", None),
        (["$1,200.50", "$ -", "-"], [1200.5, 0, 0], ".", "$"),
        (["3,50 €", "-   €"], [3.5, 0], ",", "€"),
        (["4.25 p", "6.5*", "7.5#", "8.5 (e)", "9"], [4.25, 6.5, 7.5, 8.5, 9], ".", None),
        (["1 250 лв.", "90 лв."], [1250, 90], ".", "лв."),
        (["١٢٫٥", "٧"], [12.5, 7], ".", None),
        (["4.5 ± 0.25", "1,200[12]", "7 [6-8]", "9 (1.5)"], [4.5, 1200, 7, 9], ".", None),
        (["1.5×10^-3", "2 x 10^4", "3×10−2"], [0.0015, 20000, 0.03], ".", None),
        (['="12.5"', "'-3", "\u200e-4", "\u200f5"], [12.5, -3, -4, 5], ".", None),
        (["Rs. 1,25,000/-", "Rs. 900/-"], [125000, 900], ".", "Rs."),
        (["1.5 kg", "2kg"], [1.5, 2], ".", "kg"),
    ],
)
def test_numbers_as_people_write_them(cells, values, decimal, unit):
    x = column(cells)
    assert (x.values.tolist(), x.decimal, x.unit, x.samples) == (values, decimal, unit, cells)


def hard_numbers():
    rng = random.Random(1)
    yield from ["9007199254740993", "9007199254740992.5", "1e23", "8.41e21", "4.9e-324", "-0.0"]
    yield from ["2.2250738585072011e-308", "1.7976931348623157e308", "18446744073709551616"]
    yield "1.00000000000000011102230246251565404236316680908203126"
    for _ in range(1000):
        digits = "".join(rng.choices("0123456789", k=rng.randint(1, 26)))
        point = rng.randrange(len(digits))
        yield f"{rng.choice(['', '-'])}{digits[:point]}.{digits[point:]}"
        yield f"{rng.gauss(0, 1) * 10.0 ** rng.randint(-30, 30):.18e}"
        yield repr(struct.unpack("d", struct.pack("Q", rng.getrandbits(62)))[0])
        yield f"{rng.randrange(2**52, 2**53)}.5"  # halfway between two floats
        yield from (repr(rng.gauss(0, 100)) for _ in range(3))


@pytest.mark.parametrize("mark", ".,")
@pytest.mark.parametrize("types", [None, {"x": "number"}])
@pytest.mark.parametrize("padding", ["0.5", "5.0e-01"])
def test_numbers_are_correctly_rounded(mark, types, padding):
    # Whether exponents are expected, and which way is taken, depends on the common cells.
    cells = [padding, *hard_numbers(), *[padding] * 40_000]
    values = column([cell.replace(".", mark) for cell in cells], types=types).values
    assert values.tobytes() == struct.pack(f"{len(cells)}d", *map(float, cells))


def test_only_what_float_accepts_is_read_among_plain_numbers():
    rng = random.Random(2)
    odd = ["".join(rng.choices("0123456789..e+/:é", k=rng.randint(1, 20))) for _ in range(300)]
    odd += ["-", "--1", "1-2", "1e+0x", "e+01", ".e+01", "1e,01", "1e999"]
    values = column(["5.0e-01"] * 9000 + odd).values[9000:]
    for cell, value in zip(odd, values.tolist(), strict=True):
        try:
            expected = float(cell.removesuffix("e") if "." in cell else cell)  # e is a flag
        except ValueError:
            expected = float("inf")
        assert value == expected or (value != value and (expected == float("inf") or "e" in cell))


def test_missing_is_not_zero():
    table = read("x,y\n0,1\n1,3\n2,\n3,7\n4,9\n")
    assert lists(table)["y"] == [1, 3, None, 7, 9]
    assert table.details["y"].missing == 1


def test_decimal_commas_give_the_right_line():
    fit = ols(*read("x;y\n0,5;1,25\n1,5;1,75\n2,5;2,25").columns.values())
    assert (fit.intercept, *fit.coef) == pytest.approx((1, 0.5))


def test_marks_for_no_value_are_missing_and_no_strays():
    x = column(["1.5", "NA", "n/a", "#N/A", "?", "", " ", "NaN", "null", "-", "—", ".", "2"])
    assert (x.kind, x.missing, x.strays) == ("number", 11, [])


@pytest.mark.parametrize("stray", ["twelve", "12 kg", "5%", "1,5", "#DIV/0!", "inf", "x" * 70])
@pytest.mark.parametrize("rows", [3, 300])
def test_a_stray_cell_is_named_and_the_column_stays_numeric(stray, rows):
    cells = ["1.25"] * rows
    cells[1] = stray
    table = read("x\ty\n" + "".join(f"{cell}\t1\n" for cell in cells))
    x = table.details["x"]
    assert (x.kind, x.missing, x.strays) == ("number", 1, [Stray(3, stray)])
    assert f"“{stray}” on line 3" in table.notes[0]


def test_a_stray_in_the_first_or_last_row_costs_no_row():
    assert lists(read("x,y\nten,1\n2,3\n4,5\n6,7\n"))["y"] == [1, 3, 5, 7]
    assert lists(read("x,y\n2,3\n4,5\n6,7\nten,1\n"))["y"] == [3, 5, 7, 1]


def test_many_words_make_categories_and_the_note_says_why():
    table = read("rooms,y\n" + "1,1\n2,1\n3+,1\n" * 5)
    assert table.details["rooms"].levels == ["1", "2", "3+"]
    assert "“3+” on line 4" in table.notes[0]


@pytest.mark.parametrize(
    "cells", [["1 a", "1 b", "2"], ["7A", "7B", "8"], ["1M", "3M", "1Y", "5Y"]]
)
def test_a_class_letter_is_no_flag(cells):
    assert column(cells).kind == "text"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1.5k", "2.5 M", "300"], [1500, 2_500_000, 300]),
        (["$1.1M", "($0.25M)"], [1_100_000, -250_000]),
        (["2,3 Mio. €", "800 €"], [2_300_000, 800]),
        (["1.5万", "9000"], [15_000, 9000]),
    ],
)
def test_short_forms_are_multiplied_out(cells, values):
    table = read(csv_of([("row", "x"), *enumerate(cells)], "\t"))
    assert (lists(table)["x"], codes_of(table)) == (values, ["multipliers"])


def test_kelvins_and_moles_are_no_multipliers():
    assert column(["0.5M", "1.5M"]).values.tolist() == [0.5, 1.5]
    assert column(["290", "300 K", "310"]).strays == [Stray(3, "300 K")]


@pytest.mark.parametrize(
    ("cells", "first", "second"),
    [
        (["▲12", "30"], [-12, 30], [12, 30]),
        (["▲1.5", "▼2.5"], [1.5, -2.5], [-1.5, 2.5]),
        (["12 CR", "30 DR", "0"], [-12, 30, 0], [12, -30, 0]),
        (["12,50 H", "7,25 S"], [12.5, -7.25], [-12.5, 7.25]),
        (["51.5 N", "33.9 S"], [51.5, -33.9], [-51.5, 33.9]),
        (["12 CR", "30 Cr.", "4 cr", "7"], [-12, -30, -4, 7], [12, 30, 4, 7]),
    ],
)
def test_a_mark_that_may_mean_minus_is_asked_about(cells, first, second):
    text = csv_of([("row", "x"), *enumerate(cells)], "\t")
    assert [lists(table)["x"] for table in answers(text)] == [first, second]


def test_the_mark_for_minus_must_be_the_one_that_the_column_has():
    cells = ["12 CR", "30", "4 CR"]
    assert column(cells, minus={"x": "cr"}).values.tolist() == [-12, 30, -4]
    assert column(cells, minus={"x": "DR"}).values.tolist() == [12, 30, 4]
    with pytest.raises(ValueError, match="whose numbers have “CR”"):
        column(cells, minus={"x": "credit"})


def test_a_lone_letter_is_only_a_flag():
    assert column(["12.5 E", "7.25", "3.5 E"]).values.tolist() == [12.5, 7.25, 3.5]


@pytest.mark.parametrize("words", [["oops"], [f"w{letter}" for letter in "abcdefghijklmnop"]])
def test_words_far_down_a_plain_column_are_named(words):
    cells = ["1.25"] * 3000 + ["NA", "", *words, "7.5"]
    x = column(cells)
    assert x.strays == [Stray(3004 + at, word) for at, word in enumerate(words)]
    assert (x.missing, x.values[-1]) == (2 + len(words), 7.5)


def test_one_word_for_many_gaps_leaves_measurements_numeric():
    x = column(["1.5", "2.5", "<LOD"] * 5)
    assert (x.kind, x.stray_count) == ("number", 5)


def test_text_comes_as_codes_and_levels():
    x = column(["b", " a", "NA", "None", "", "b\xa0", "é", "e\u0301"])
    assert x.levels == ["None", "a", "b", "é"]
    assert x.codes.tolist() == [2, 1, -1, 0, -1, 2, 3, 3]
    assert x.values.tolist() == ["b", "a", "", "None", "", "b", "é", "é"]
    assert x.missing == 2


def test_thousands_of_labels_stay_distinct():
    rng = random.Random(3)
    cells = [f"label {rng.randrange(3000)} x" for _ in range(5000)]
    assert column(cells).values.tolist() == cells


@pytest.mark.parametrize(
    "slip", ["new york", "NEW YORK", "New  York", "New York.", "\uff2eew York"]
)
def test_a_category_spelled_another_way_reads_like_the_clean_one(slip):
    clean = ["New York", "No", "", "New York", "No", "New York", "No"]
    found = column([slip, "no", *clean[2:]])
    assert (found.values.tolist(), found.levels) == (clean, ["New York", "No"])
    assert found.codes.tolist() == [0, 1, -1, 0, 1, 0, 1]
    assert found.respelled == {slip: "New York", "no": "No"}


def test_merged_spellings_are_named():
    assert "“Male” as “male”" in read("sex,y\nmale,1\nMale,2\nmale,3\n").notes[0]


@pytest.mark.parametrize("pair", ["AA Aa", "AaBb aabb", "MW mW", "M m", "ano año"])
def test_categories_that_may_differ_stay_apart_and_are_named(pair):
    first, second = pair.split()
    table = read(f"kind,y\n{first},1\n{second},2\n")
    assert lists(table)["kind"] == [first, second]
    assert f"“{first}” and “{second}”" in table.notes[0]


@pytest.mark.parametrize(
    ("doubtful", "advice", "rewritten", "value"),
    [
        ("1,234", "1234 or 1.2340", "1234", 1234),
        ("1.234", "1234 or 1.2340", "1.2340", 1.234),
        ("02/01/1970", "YYYY-MM-DD", "1970-01-02", 86400),
    ],
)
def test_a_question_says_how_to_write_the_value_plainly(doubtful, advice, rewritten, value):
    with pytest.raises(AmbiguousTable, match=advice) as raised:
        column([doubtful])
    assert column([rewritten]).values.tolist() == [value]
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (str(copy), copy.questions) == (str(raised.value), raised.value.questions)


def test_an_ambiguous_number_is_asked_about():
    text = "a\tb\tc\n987\t5,678\tx\n1,234\t9\ty\n"
    with pytest.raises(AmbiguousTable, match=r"“a”, “1,234” on line 3.*number:comma") as raised:
        read(text)
    point = Choice("1234 (decimal point)", {"types": {"a": "number:point"}})
    comma = Choice("1.234 (decimal comma)", {"types": {"a": "number:comma"}})
    first, second = raised.value.questions
    assert first == Question("decimal-mark", first.text, "a", 3, "1,234", [point, comma])
    assert second.column == "b"
    assert lists(raised.value.table)["a"] == ["987", "1,234"]
    answered = lists(read(text, types={"a": point.value, "b": comma.value}))
    assert (answered["a"], answered["b"]) == ([987, 1234], [5.678, 9])


@pytest.mark.parametrize(
    "text",
    [
        "x;y\n1.234;1\n",
        'x,y\n"1,234",1\n',
        "x;y;z\n1,234;1.5;2,5\n",
        'x,list\n1.234,"1,2"\n',
        'x,y\n1.234,1\n2.345,1\n"1,5",1\n',
        "x;y\n1.5;1\n2,5;1\n",
        "x;y\n987;1.5\n1.234;2\n2.345;2\n3.456;2\n",
    ],
)
def test_nothing_is_guessed(text):
    with pytest.raises(AmbiguousTable, match="“x”"):
        read(text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("x,y\n1.234,1\n", 1.234),
        ("x y\n1.234 1\n", 1.234),
        ("x;y\n1,234;2,5\n", 1.234),
        ("x;y\n1.234;2,5\n", 1234),
        ("x\ty\n1.234\t0.125\n", 1.234),
        ("x\ty\n1.234e+00\t1\n", 1.234),
        ('x,y\n"1,234",2.5\n', 1234),
        ('x,y\n"1,234",2.125\n', 1234),
        ("x;y\n1,234;2,5\n987;1\n2,345;1\n3,456;1\n4,56;1\n", 1.234),
    ],
)
def test_the_rest_of_the_file_settles_the_mark(text, first):
    assert read(text).columns["x"][0] == first


def test_the_user_may_set_a_type():
    assert column(["007", "1.50"], types={"x": "text"}).values.tolist() == ["007", "1.50"]
    assert column(["a", "b", "3"], types={"x": "number"}).stray_count == 2
    for types, message in [
        ({"x": "float"}, "must be one of"),
        ({"z": "text"}, "“z”, which is not a column"),
        ({"x": "date"}, "No cell of column “x”"),
    ]:
        with pytest.raises(TableError, match=message):
            column(["1", "2"], types=types)


def test_between_commas_thousands_beside_hundreds_are_asked_about():
    text = "town,people\nA,12.500\nB,840\nC,133.200\nD,45.010\n"
    assert [table.columns["people"][0] for table in answers(text)] == [12.5, 12500]
    assert read("k,price\nA,99.875\nB,100\nC,101.125\nD,98.625\n").columns["price"][0] == 99.875


@pytest.mark.parametrize("others", [["2021", "2022"], ["1.234", "1.567"]])
@pytest.mark.parametrize("huge", ["1e308", "-1e308"])
def test_the_largest_numbers_overflow_nothing_beside_years_or_thousands(others, huge):
    table = read(csv_of([["x", "y"], *zip([*others, huge], "174", strict=True)]))
    assert lists(table)["x"] == [float(cell) for cell in [*others, huge]]
