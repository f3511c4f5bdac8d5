"""Totals are told by arithmetic, and clean tables lose no row to a coincidence."""

import random
import statistics
from itertools import pairwise

import pytest

from fitscope.table import AmbiguousTable
from support.clean_tables import coincidence
from support.tables import answers, asked, csv_of, left_out, lists, read

rng = random.Random(4)
HEADER = ["kauppa", "myynti", "väki"]
ROWS = [[name, round(rng.uniform(100, 900), 2), rng.randint(2, 40)] for name in "abcdefghijkl"]
CLEAN = lists(read(csv_of([HEADER, *ROWS])))


def summary(label, rows=ROWS, of=sum):
    return [label, *(round(of([row[at] for row in rows]), 2) for at in (1, 2))]


def closed(rows, size):
    groups = [rows[at : at + size] for at in range(0, len(rows), size)]
    return [row for group in groups for row in [*group, summary(f"{group[0][0]}…", group)]]


DRESSED = {
    "last": [*ROWS, summary("Yhteensä")],
    "with no label": [*ROWS, summary("")],
    "first": [summary("Kaikki"), *ROWS],
    "in the middle": [*ROWS[:5], summary("Kaikki"), *ROWS[5:]],
    "a mean": [*ROWS, summary("Keskiarvo", of=statistics.mean)],
    "a sum beside a mean": [*ROWS, [*summary("Σ")[:2], summary("", of=statistics.mean)[2]]],
    "of some columns": [*ROWS, [*summary("Σ")[:2], ""]],
    "of unrounded terms": [*ROWS, ["Σ", round(summary("")[1] + 0.02, 2), summary("")[2]]],
    "among statistics": [
        *ROWS,
        summary("Pienin", of=min),
        summary("Keskiarvo", of=statistics.mean),
        summary("Hajonta", of=statistics.stdev),
    ],
    "above a remark": [*ROWS, summary("Yhteensä"), ["Ennakkotieto", "", ""]],
    "subtotals": closed(ROWS, 4),
    "two subtotals": closed(ROWS, 6),
    "subtotals and a total": [*closed(ROWS, 3), summary("Kaikki")],
    "a total above subtotals": [summary("Kaikki"), *closed(ROWS, 4)],
    "subtotals above their groups": closed(ROWS[::-1], 4)[::-1],
    "a group of one": [*closed(ROWS[:5], 5), *closed(ROWS[5:6], 1), *closed(ROWS[6:], 6)],
    "three levels": [
        *(*closed(ROWS[:6], 3), summary("Itä", ROWS[:6])),
        *(*closed(ROWS[6:], 3), summary("Länsi", ROWS[6:])),
        summary("Kaikki"),
    ],
}


@pytest.mark.parametrize("place", DRESSED)
def test_a_total_is_left_out_wherever_it_stands_and_whatever_it_is_called(place):
    assert lists(read(csv_of([HEADER, *DRESSED[place]]))) == CLEAN


def test_a_category_that_sums_up_the_others_is_left_out():
    years = [ROWS[at : at + 3] for at in range(0, 12, 3)]
    rows = [
        [land, 2020 + at, *year[k][1:]]
        for k, land in enumerate("XYZ")
        for at, year in enumerate(years)
    ]
    world = [["Maailma", 2020 + at, *summary("", year)[1:]] for at, year in enumerate(years)]
    table = read(csv_of([["maa", "vuosi", *HEADER[1:]], *rows[:4], *world, *rows[4:]]))
    assert left_out(table) == {"a total or summary": [6, 7, 8, 9]}


@pytest.mark.parametrize(
    "last", [["Total", 512.5, 17], ["Σ", 0.95 * summary("")[1], 0.96 * summary("")[2]]]
)
def test_a_label_alone_or_a_near_miss_raises_a_question(last):
    text = csv_of([HEADER, *ROWS, last])
    assert (asked(text).code, asked(text).line) == ("total", 14)
    assert [len(table.lines) for table in answers(text)] == [12, 13]


def test_a_row_below_a_closing_total_is_asked_about():
    assert asked(csv_of([HEADER, *ROWS, summary("Σ"), ["Tavoite", 7000, 250]])).line == 15


def test_a_total_stays_out_when_the_user_drops_one_of_its_terms():
    table = read(csv_of([HEADER, *ROWS, summary("Σ")]), drop=[3])
    assert left_out(table) == {"a total or summary": [14], "dropped by choice": [3]}


@pytest.mark.parametrize(
    "rows",
    [
        [(x, 2 * x) for x in (1, 2, 3, 4, 10)],
        [(x, 3 * x + 1) for x in (1, 2, 4, 5, 3)],  # the last point is the mean
        [(x, 2**x) for x in range(16)],
        list(pairwise([1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144])),
        [(-1, 10), (1, 10), (-1, 30), (1, 30), (0, 20)],  # a design with its centre point
    ],
)
def test_a_coincidence_costs_no_row(rows):
    assert len(read(csv_of([("x", "y"), *rows])).lines) == len(rows)


def test_clean_tables_lose_nothing_and_hardly_ever_ask():
    questions = 0
    for seed in range(300):
        count = [4, 5, 8, 24, 60][seed % 5]
        try:
            table = read(coincidence(random.Random(seed), count))
        except AmbiguousTable:
            questions += 1
            continue
        assert len(table.lines) == count
        assert not any(column.missing for column in table.details.values())
    assert questions <= 1


def test_an_unknown_statistic_among_known_ones_is_asked_about():
    foot = [summary("Σ"), summary("Pienin", of=min), ["CV", 41.5, 57.1], summary("Suurin", of=max)]
    assert lists(answers(csv_of([HEADER, *ROWS, *foot]))[0]) == CLEAN


def test_a_total_is_found_past_a_row_that_it_does_not_count():
    text = csv_of([HEADER, summary("EU"), summary("Euroalue", ROWS[::2]), *ROWS])
    dropped, kept = answers(text)
    assert (lists(dropped), left_out(kept)) == (CLEAN, {"a total or summary": [2]})


def test_one_sum_beside_rates_or_blanks_is_not_passed_over():
    rows = [[name, *(rng.randint(100, 999) / 10 for _ in range(19)), x] for name, x, _ in ROWS]
    header, total = ["kauppa", *(f"c{at}" for at in range(20))], summary("")[1]
    assert asked(csv_of([header, *rows, ["Maa", *[51.5] * 19, total]])).line == 14
    assert len(read(csv_of([header, *rows, ["Maa", *[""] * 19, total]])).lines) == 12


def test_a_total_that_includes_withheld_cells_is_asked_about():
    rows = [[row[0], "..", ".."] if row[0] in "cf" else row for row in ROWS]
    assert asked(csv_of([HEADER, *rows, summary("Maa")])).line == 14


def test_a_summing_category_is_asked_about_where_years_are_absent():
    years = [ROWS[:4], ROWS[4:9], ROWS[9:]]
    rows = [[land, *row[1:]] for year in years for land, row in zip("VWXYZ", year, strict=False)]
    world = [summary("Maailma", year) for year in years]
    assert asked(csv_of([HEADER, *sorted(rows), *world])).choices[0].options == {
        "drop": [14, 15, 16]
    }


def test_a_word_in_a_table_alongside_is_no_label():
    rows = [[x, count, "", "mean" if name == "a" else ""] for name, x, count in ROWS]
    assert len(read(csv_of([["x", "n", "", "note"], *rows])).lines) == 12


def test_the_origin_is_not_the_mean_of_centred_columns():
    half = [[round(rng.gauss(0, 1), 6) for _ in range(4)] for _ in range(20)]
    rows = [[0] * 4, *half, *([-value for value in row] for row in half)]
    assert len(read(csv_of([list("abcd"), *rows])).lines) == 41


@pytest.mark.parametrize("last", [["Lkm", 12, ""], ["", 12, 12], ["", "", 12]])
def test_a_count_of_the_rows_is_asked_about(last):
    assert lists(answers(csv_of([HEADER, *ROWS, last]))[0]) == CLEAN


def test_subtotals_are_found_past_the_labels_of_their_groups():
    rows = [["Itä", "", ""], *closed(ROWS[:6], 6), ["Länsi", "", ""], *closed(ROWS[6:], 6)]
    table = read(csv_of([HEADER, *rows]))
    assert (lists(table), left_out(table)["a label with no numbers"]) == (CLEAN, [2, 10])


def test_subtotals_may_lie_thousands_of_rows_apart():
    draw = random.Random(5).randint
    rows = [[name, draw(100, 999), draw(2, 40)] for name in "ab" for _ in range(1100)]
    table = read(csv_of([HEADER, *closed(rows, 1100)]))
    assert left_out(table) == {"a total or summary": [1102, 2203]}


def test_a_count_below_named_rows_is_asked_about():
    rows = [[name, sales, sales / 8] for name, sales, _ in ROWS]
    text = csv_of([HEADER, *rows, ["kpl", 12, 12]])
    assert [len(table.lines) for table in answers(text)] == [12, 13]


def marks(seed, tops):
    """A class, with its best pupil first."""
    rng = random.Random(seed)
    skills = sorted((rng.uniform(0.5, 0.95) for _ in ROWS), reverse=True)
    return [
        [row[0], *(min(top, round(top * rng.gauss(skill, 0.06))) for top in tops)]
        for row, skill in zip(ROWS, skills, strict=True)
    ]


@pytest.mark.parametrize(
    ("label", "tops"),
    [
        ("Points Possible", [12, 36]),
        ("Max. Punkte", [8, 20, 33]),
        ("Täydet", [20, 50, 25, 40, 100, 60]),
    ],
)
def test_the_points_possible_are_asked_about_and_the_best_pupil_is_not(label, tops):
    header = ["pupil", *"uvwxyz"[: len(tops)]]
    for seed in range(10):
        rows = marks(seed, tops)
        assert len(read(csv_of([header, *rows])).lines) == 12
        assert asked(csv_of([header, [label, *tops], *rows])).line == 2
