"""Public files, against their published cells and the csv module."""

import csv
import io
import json

import pytest

from support.reference import reference_file
from support.tables import lists, read

SPECTRUM = (
    *("comma_in_quotes", "empty", "empty_crlf", "escaped_quotes", "json", "newlines"),
    *("newlines_crlf", "quotes_and_newlines", "simple", "simple_crlf", "utf8"),
)


@pytest.mark.parametrize("name", SPECTRUM)
def test_csv_spectrum(name):
    data = reference_file(f"csv-spectrum/csvs/{name}.csv").read_bytes()
    rows = json.loads(reference_file(f"csv-spectrum/json/{name}.json").read_bytes())
    assert list(read(data).columns) == list(rows[0])
    table = read(data, types=dict.fromkeys(rows[0], "text"))
    assert lists(table) == {name: [row[name] for row in rows] for name in rows[0]}


SETS = ["anscombe", "auto_raw", "diabetes", "galton", "gasoline", "hitters", "mtcars", "penguins"]


def expected_column(cells):
    try:
        return [None if cell in {"NA", "?"} else float(cell) for cell in cells]
    except ValueError:
        return ["" if cell == "NA" else cell for cell in cells]


@pytest.mark.parametrize("name", SETS)
def test_real_files_read_alike_as_published_and_as_german_excel_saves_them(name):
    text = reference_file(f"sets/{name}.csv").read_text()
    header, *rows = csv.reader(io.StringIO(text))
    expected = dict(zip(header, map(expected_column, zip(*rows, strict=True)), strict=True))
    german = io.StringIO()
    csv.writer(german, delimiter=";").writerows(
        [cell if cell[0].isalpha() else cell.replace(".", ",") for cell in row]
        for row in [header, *rows]
    )
    for data in text, german.getvalue().encode("cp1252"):
        table = read(data)
        assert (lists(table), table.notes) == (expected, [])


AWKWARD = {
    **dict.fromkeys(["total-all-stores.xlsx", "total-french.txt", "total-as-category.xlsx"], 36),
    **dict.fromkeys(["total-on-top.xlsx", "total-then-remark.xlsx", "total-with-average.xlsx"], 36),
    **dict.fromkeys(["subtotals.xlsx", "cover-sheet.xlsx", "accounting-zero.txt"], 36),
    **dict.fromkeys(["comment-becomes-header.txt", "percent-comment.txt"], 12),
    **dict.fromkeys(["repeated-header.txt", "prose-above-header.txt"], 12),
    **dict.fromkeys(["second-table.csv", "workbook-part-at-root.xlsx", "zip-times-differ.xlsx"], 3),
    **{"hidden-rows-and-column.xlsx": 10, "merged-categories.xlsx": 40, "missing-code.csv": 10},
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_files_give_their_complete_rows(name):
    table = read(reference_file(f"awkward/{name}").read_bytes())
    rows = zip(*lists(table).values(), strict=True)
    assert sum(None not in row and "" not in row for row in rows) == AWKWARD[name]
