"""Terms and designs, against matrices that are written out by hand."""

from fractions import Fraction

import numpy as np
import pytest

from fitscope import ols
from fitscope.model.design import Design
from fitscope.model.formula import Operation
from fitscope.model.formula.expression import number_text
from fitscope.model.terms import Numeric, categorical, date_text, numeric
from fitscope.model.undefined import Undefined
from support.closeness import assert_close

DATA = {
    "dose": np.array([1.0, 2, 4, 8, 0]),
    "soil": np.array(["sand", "clay", "loam", "clay", "peat"]),
    "yield": np.array([3.0, 5, 6, 9, -1]),
}
USED = np.array([True, True, True, True, False])


def log(column):
    return Operation("log", (column,))


def everything(values):
    return np.ones(len(values), bool)


def test_a_design_spells_out_its_terms_in_the_rows_in_use():
    terms = (
        numeric(DATA, "dose", USED, degree=2),
        categorical(DATA, "soil", USED),
        numeric(DATA, log("dose"), USED),
    )
    design = Design(numeric(DATA, log("yield"), USED), terms)
    assert design.response_name == "log(yield)"
    assert design.names == ["dose", "dose²", "soil = loam", "soil = sand", "log(dose)"]
    assert design.spans == [slice(0, 2), slice(2, 4), slice(4, 5)]
    columns = [[1, 2, 4, 8], [1, 4, 16, 64], [0, 0, 1, 0], [1, 0, 0, 0], np.log([1, 2, 4, 8])]
    assert_close(design.matrix(DATA, USED).T, columns)
    y = design.target(DATA, USED)
    assert y == pytest.approx(np.log([3, 5, 6, 9]))
    assert design.on_original_scale(y) == pytest.approx([3, 5, 6, 9])


@pytest.mark.parametrize(
    ("baseline", "labels"),
    [("loam", ["loam", "clay", "sand"]), ("peat", ["clay", "loam", "sand"])],
)
def test_the_baseline_is_the_one_asked_for_if_it_is_in_use(baseline, labels):
    assert categorical(DATA, "soil", USED, baseline=baseline).labels == labels


def test_new_rows_are_matched_by_name_and_get_the_features_that_were_fitted():
    data = DATA | {"year": np.array([2001.0, 2003, 2007, 2009, 1900])}
    terms = numeric(data, "year", USED, degree=2), categorical(data, "soil", USED)
    design = Design(Numeric("yield"), terms)
    assert design.names[:2] == ["(year − 2005)", "(year − 2005)²"]
    new = {"soil": np.array(["sand"]), "year": np.array([2020.0])}
    assert design.matrix(new).tolist() == [[15, 225, 0, 1]]
    with pytest.raises(ValueError, match="soil = peat in row 5, and that is a category"):
        design.matrix(data)


def test_a_logarithm_names_the_rows_that_have_none():
    data = {"x": np.array([1.0, 0, 2, -4, -1])}
    with pytest.raises(Undefined, match="in 2 rows, starting with row 2") as refusal:
        Numeric(log("x")).values(data, USED)
    assert refusal.value.rows.tolist() == [1, 3]
    with pytest.raises(ValueError, match="x is 0 or negative in 3 rows"):
        Design(Numeric("y"), (Numeric(log("x")),)).matrix(data)


@pytest.mark.parametrize(("start", "step"), [(2000, 1), (1_700_000_000_000, 1000), (-(10**6), 1)])
def test_powers_of_a_column_far_from_zero_stay_accurate(start, step):
    curve = [float(Fraction(k**5 - 9 * k**3 + 7, 8)) for k in range(13)]
    data = {"x": start + step * np.arange(13.0)}
    used = np.arange(13) < 12
    design = Design(Numeric("y"), (numeric(data, "x", used, degree=5),))
    fit = ols(design.matrix(data, used), curve[:12])
    assert fit.coef[-1] == pytest.approx(1 / 8 / step**5, rel=1e-11)
    assert fit.predict(design.matrix(data, ~used)) == pytest.approx(curve[12:], rel=1e-11)


@pytest.mark.parametrize(
    ("values", "is_date", "name"),
    [
        ([-1010, -1000, -990], False, "(x + 1000)²"),
        ([1, 5, 9], False, "x²"),
        ([7, 7, 7], False, "x²"),
        ([0, 10, 20], True, "(x − 1970-01-11)²"),
    ],
)
def test_a_centre_is_named_and_taken_only_where_it_helps(values, is_date, name):
    data = {"x": np.array(values, float)}
    assert numeric(data, "x", everything(values), degree=2, is_date=is_date).names[1] == name


@pytest.mark.parametrize(("unit", "size"), [(1e80, "large"), (1e-80, "small")])
def test_powers_that_no_float_can_hold_are_refused(unit, size):
    with pytest.raises(ValueError, match=f"powers of dose are too {size} to store"):
        numeric({"dose": DATA["dose"] * unit}, "dose", USED, degree=5)


def test_a_derived_name_never_clashes_with_another():
    terms = Numeric(log("x")), Numeric("log(x)"), Numeric("log(y)")
    assert Design(Numeric(log("y")), terms).names == ["log(x)", "log(x) (2)", "log(y) (2)"]


def test_a_single_category_has_no_features_and_a_note():
    only_clay = DATA["soil"] == "clay"
    design = Design(Numeric("yield"), (categorical(DATA, "soil", only_clay), Numeric("dose")))
    assert design.matrix(DATA, only_clay).tolist() == [[2], [8]]
    assert [note.code for note in design.notes] == ["one-category"]


def test_numbers_and_dates_serve_as_categories():
    data = {"x": np.array([2.5, 1, 1, 2.5, 9]), "day": np.array([0, 0.5, 1e9, 0, 0])}
    assert categorical(data, "x", USED, label=number_text).labels == ["1", "2.5"]
    days = categorical(data, "day", USED, label=date_text).labels
    assert days == ["1970-01-01", "1970-01-01 12:00:00", "1000000000"]
