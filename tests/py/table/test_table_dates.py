"""Dates and times, against the standard library's calendar."""

import random
from datetime import datetime, timedelta

import pytest

from fitscope.table import AmbiguousTable, Stray
from support.tables import answers, column, read, seconds


@pytest.mark.parametrize(
    "pattern",
    [
        "%Y-%m-%d",
        "%Y/%m/%d %H:%M",
        "%Y-%m-%dT%H:%M:%S.%fZ",
        "%d/%m/%Y",
        "%m/%d/%y %I:%M:%S %p",
        "%d.%m.%Y %H:%M",
        "%d.%m.%y",
        "%Y. %m. %d.",
        "%d-%b-%y",
        "%d%b%Y",
        "%A, %B %d, %Y",
        "%b %Y",
        "%b-%y",
        "%Y-%m",
    ],
)
def test_dates_agree_with_strptime(pattern):
    rng = random.Random(1)
    moments = [datetime(1969, 1, 1) + timedelta(days=29000 * rng.random()) for _ in range(150)]
    cells = [moment.strftime(pattern) for moment in moments]
    expected = [
        (datetime.strptime(c, pattern) - datetime(1970, 1, 1)).total_seconds() for c in cells
    ]
    x = column(cells)
    assert x.kind == "date"
    assert x.values.tolist() == pytest.approx(expected, abs=1e-6, rel=0)


@pytest.mark.parametrize(
    "cell",
    ["3. März 2024", "3 mars 2024", "March 3rd, 2024", "2024年3月3日", "2024-03-03T05:30+05:30"],
)
def test_other_spellings(cell):
    assert column([cell]).values.tolist() == [seconds(2024, 3, 3)]


def test_times_are_seconds_since_midnight():
    x = column(["0:01", "12:00 AM", "12:30 pm", "23:59:59.5", "36:00:00"])
    assert (x.kind, x.values.tolist()) == ("time", [60, 0, 45000, 86399.5, 129600])


def test_one_order_holds_for_the_whole_column():
    x = column(["03/04/2026", "13/04/2026", "30/02/2026", "25/12/2026"])
    assert x.values[0] == seconds(2026, 4, 3)
    assert (x.reading, x.date_format) == ("date:dmy", "DD/MM/YYYY")
    assert x.strays == [Stray(4, "30/02/2026")]


def test_an_ambiguous_date_is_asked_about():
    cells = ["01/01/2026", "03/04/2026"]
    with pytest.raises(AmbiguousTable, match="“x”, “03/04/2026” on line 3") as raised:
        column(cells)
    day_first, month_first = raised.value.questions[0].choices
    assert day_first.label == "3 April 2026 (day first)"
    assert column(cells, types={"x": day_first.value}).values[1] == seconds(2026, 4, 3)
    assert column(cells, types={"x": month_first.value}).values[1] == seconds(2026, 3, 4)


def test_a_column_that_mixes_orders_is_asked_about():
    with pytest.raises(AmbiguousTable):
        column(["13/04/2026", "04/14/2026", "05/06/2026"])


def test_another_column_or_dots_settle_the_order():
    assert read("a,b\n03/04/2026,12/31/2026\n").columns["a"][0] == seconds(2026, 3, 4)
    assert column(["03.04.2026"]).values[0] == seconds(2026, 4, 3)


def test_a_single_column_of_dates_and_times_is_not_split_at_the_space():
    for header in "", "when\n", "taken at\n":
        (values,) = read(f"{header}2024-01-02 03:04\n2024-01-02 05:06\n").columns.values()
        assert values[0] == seconds(2024, 1, 2, 3, 4)


@pytest.mark.parametrize("cells", [["1.2.10", "1.3.11"], ["1-2", "3-4"], ["May", "June"]])
def test_codes_are_not_dates(cells):
    assert column(cells).kind == "text"


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *((cell, (2022, 7, 1)) for cell in ("2022-Q3", "2022Q3", "Q3 2022", "T3/2022", "2022M07")),
        ("2022/07/01 1:30:00 PM GMT-5", (2022, 7, 1, 18, 30)),
    ],
)
def test_quarters_months_and_short_offsets(cell, moment):
    assert column([cell]).values.tolist() == [seconds(*moment)]


@pytest.mark.parametrize(
    "years", [(1938, 1951, 1968, 1969, 1984), (1962, 1980, 1999, 2004), (1975, 1999, 2031)]
)
def test_two_digit_years_make_one_run(years):
    cells = [f"25.12.{year % 100:02}" for year in years]
    assert column(cells).values.tolist() == [seconds(year, 12, 25) for year in years]


@pytest.mark.parametrize(
    ("years", "firsts"), [((41, 55), [1941, 2041]), (range(25, 125, 3), [1925, 2025])]
)
def test_a_century_in_doubt_is_asked_about(years, firsts):
    years = [year for year in years if year != 121]
    text = "x,y\n" + "".join(f"25.12.{year % 100:02},1\n" for year in years)
    found = [table.columns["x"][0] for table in answers(text)]
    assert found == [seconds(year, 12, 25) for year in firsts]


def test_numbers_that_are_all_days_or_a_run_of_months_are_dates():
    assert column(["20220227", "20220228", "20220301"]).values[2] == seconds(2022, 3, 1)
    assert column(["202211", "202212", "202301"]).values[2] == seconds(2023, 1, 1)
    assert column(["2022022723", "2022022800", "2022022801"]).values[0] == seconds(2022, 2, 27, 23)
    for cells in ["20220227", "20220228", "20220229"], ["202201", "202202", "202301"]:
        assert column(cells).kind == "number"
    two = answers("x,y\n20220227,1\n20220301,2\n")
    assert [table.details["x"].kind for table in two] == ["date", "number"]


@pytest.mark.parametrize(
    "cells", [["11.2019", "12.2019", "01.2020"], ["2019.11", "2019.12", "2020.01"]]
)
def test_months_with_a_point_are_dates_if_they_pass_a_new_year(cells):
    months = [seconds(2019, 11, 1), seconds(2019, 12, 1), seconds(2020, 1, 1)]
    assert column(cells).values.tolist() == months
    assert column(cells[:2]).kind == "number"


@pytest.mark.parametrize("cell", ["3 marca 2024", "3 марта 2024 г.", "3 de marzo de 2024"])
def test_months_are_named_in_many_languages(cell):
    assert column([cell]).values.tolist() == [seconds(2024, 3, 3)]


def test_serial_numbers_that_look_like_days_are_asked_about():
    rows = "".join(f"{20010101 + k % 6 + 100 * (k // 6)},{k * k}\n" for k in range(12))
    assert [t.details["pupil"].kind for t in answers(f"pupil,y\n{rows}")] == ["date", "number"]
    assert read(f"Datum,y\n{rows}").details["Datum"].kind == "date"
