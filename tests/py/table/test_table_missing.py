"""Codes for missing, among numbers and among categories."""

import pytest

from support.tables import answers, asked, codes_of, column, csv_of, lists, read

WARMTH = [-3.5, 2, 14.5, 8, 21, 17.5, -1, 5.5, 11, 25.5, 19, 0]


def file_of(cells, quote=""):
    return csv_of([("row", "x"), *((row, f"{quote}{c}{quote}") for row, c in enumerate(cells))])


@pytest.mark.parametrize("code", [-999, -9999, -99.9])
def test_nines_far_below_all_else_are_missing(code):
    table = read(file_of([*WARMTH, code]))
    assert lists(table)["x"] == [*WARMTH, None]
    assert (table.details["x"].missing_codes, codes_of(table)) == ([code], ["missing-codes"])
    assert lists(read(file_of([*WARMTH, code]), missing={"x": []}))["x"][-1] == code


@pytest.mark.parametrize(
    "codes",
    [
        [-200, -200],
        [999],
        [32767, 32767],
        [-999, -888] * 2,
        [-32768],
        [1e20],
        [-999.25],
        [997, 998, 999],
        [888, 888, 777],
    ],
)
def test_a_likely_code_is_asked_about(codes):
    text = file_of([*WARMTH, *codes])
    as_missing, as_values = (lists(table)["x"][12:] for table in answers(text))
    assert asked(text).code == "missing-code"
    assert (as_missing, as_values) == ([None] * len(codes), codes)


@pytest.mark.parametrize(
    "cells",
    [
        [0, 0, 0, 0, *range(900, 912)],
        [*range(60, 99, 3), 99, 99, 99],
        [1, 2, 3, 4, 5, 6, 7, 8, 24, 24, 24],
        [0, 1, 10, 1000] * 4,
        [-1, 1] * 6,
        [19, 29, 49, 39, 19, 999],
        [*WARMTH, -200],
        [*range(12), 888],
    ],
    ids=[
        "zero-inflated",
        "top-coded",
        "levels",
        "doses",
        "signs",
        "prices",
        "an outlier",
        "a lone 888",
    ],
)
def test_a_true_value_is_left_alone(cells):
    assert lists(read(file_of(cells)))["x"] == cells


def test_the_user_may_name_any_codes():
    assert column(["7", "0", "void", "8.0"], missing={"x": [0, 8, "void"]}).missing == 3
    table = read("x;y\n-7,50;1\n2,5;3\n", missing={"x": ["-7,5"]})
    assert (lists(table)["x"], codes_of(table)) == ([None, 2.5], ["missing-codes"])
    assert column(["a", "-", "NA", ""], missing={"x": ["-"]}).values.tolist() == ["a", "", "NA", ""]


REGIONS = ["EU", "NA", "LATAM", "NA"]


def test_na_among_abbreviations_is_asked_about():
    assert [table.details["x"].missing for table in answers(file_of(REGIONS))] == [0, 2]


def test_na_in_quotes_or_as_text_is_a_category():
    assert lists(read(file_of(REGIONS, '"')))["x"] == REGIONS
    assert lists(read(file_of(REGIONS), types={"x": "text"}))["x"] == REGIONS


@pytest.mark.parametrize(
    "text",
    ["x,y\nEU,1\nNA,2\nUS,NA\n", 'x,y\n"EU",1\nNA,2\n"US",4\n', "x,y\nred,1\nNA,2\nblue,4\n"],
)
def test_na_is_missing_where_the_file_says_so(text):
    assert lists(read(text))["x"][1] == ""


@pytest.mark.parametrize("cells", [[1, 5, 3, 2, 4, -9, -9], [*range(20, 60, 4), -1, -1, -1]])
def test_a_small_negative_among_positive_answers_is_asked_about(cells):
    assert asked(file_of(cells)).code == "missing-code"
