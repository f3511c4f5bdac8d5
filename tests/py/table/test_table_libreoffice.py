"""One sheet as LibreOffice 7.4 saves it, in the locale that each file's name gives.

It has a title, merged regions, formatted numbers, a hidden column and a row of formulas. The text
files are in Windows-1252 with semicolons, UTF-16 with tabs, and UTF-8 with commas.
"""

from pathlib import Path

import pytest

from support.tables import left_out, lists, read, seconds

FILES = Path(__file__).parent / "files"
WORKBOOKS = ["de-DE.xlsx", "de-DE.xls", "de-DE.ods"]


@pytest.mark.parametrize("name", [*WORKBOOKS, "de-DE.csv", "fr-FR.txt", "de-CH.csv"])
def test_every_format_and_locale_gives_the_same_numbers(name):
    table = read((FILES / f"shops-{name}").read_bytes())
    columns = lists(table)
    assert columns["Tag"] == [seconds(2024, 3, day) for day in (3, 9, 14, 21, 25, 28)]
    assert columns["Umsatz"] == [1250.5, 18300.25, 940, 7483, -312.75, 26011.1]
    assert columns["Kunden"] == [1204, 15320, 880, 6100, 45, 20417]
    assert columns["Quote"] == [0.125, 0.4, 0.075, 0.31, 0.02, 0.555]
    assert left_out(table)["a total or summary"] == [10]
    if name in WORKBOOKS:
        assert columns["Région"] == ["Zürich"] * 3 + ["Genève"] * 3
        assert "Intern" not in columns
