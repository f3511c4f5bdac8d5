"""Tables written by pandas, openpyxl and NumPy come back as they were."""

import io

import numpy as np
import pandas as pd
import pytest

from support.tables import read

rng = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "name": rng.choice(["Zoë Roy", "Bo", "Li Na"], 40),
        "day": pd.date_range("2024-01-20", periods=40),
        "count": rng.integers(0, 5000, 40),
        "size": np.where(rng.random(40) < 0.2, np.nan, rng.normal(0, 100, 40).round(4)),
    }
)


def workbook():
    file = io.BytesIO()
    FRAME.to_excel(file, index=False, startrow=2, startcol=1)
    return file.getvalue()


WRITERS = {
    "csv": FRAME.to_csv,
    "German csv": lambda: FRAME.to_csv(sep=";", decimal=",", date_format="%d.%m.%Y"),
    "American tsv": lambda: FRAME.to_csv(sep="\t", date_format="%m/%d/%y", quoting=1),
    "printed": FRAME.to_string,
    "printed with no index": lambda: FRAME.to_string(index=False),
    "xlsx": workbook,
}


@pytest.mark.parametrize("writer", WRITERS)
def test_what_pandas_writes(writer):
    columns = read(WRITERS[writer]()).columns
    expected = FRAME.assign(day=(FRAME["day"] - pd.Timestamp(0)).dt.total_seconds())
    for name in FRAME:
        np.testing.assert_array_equal(columns[name], expected[name].to_numpy())


def test_what_savetxt_writes():
    values = rng.normal(size=(500, 3)) * 10.0 ** rng.integers(-120, 120, (500, 3))
    file = io.BytesIO()
    np.savetxt(file, values, header="a b c")
    np.testing.assert_array_equal([read(file.getvalue()).columns[name] for name in "abc"], values.T)
