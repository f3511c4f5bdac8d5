"""The model that the studio opens a file with."""

import pytest

from support import data
from support.reference import reference_file
from support.studio_views import Analysis, as_text, read_file

N = 40


def suggestion_for(content):
    reply = read_file(content)["contents"]
    names = [column["name"] for column in reply["columns"]]
    response, label, reasons = reply["suggestion"].values()
    unused = {name: reason for name, reason in zip(names, reasons, strict=True) if reason}
    return names[response], None if label is None else names[label], unused


def measurements(count, seed=0):
    return (50 + 10 * data.normal(seed, count, N)).round(2)


@pytest.mark.parametrize(
    ("name", "response", "label"),
    [
        ("hitters", "Salary", "Player"),
        ("penguins", "body_mass_g", None),
        ("auto", "mpg", "name"),
        ("auto_raw", "mpg", "name"),
        ("mtcars", "mpg", "model"),
        ("gasoline", "octane", None),
        ("eyedata", "trim32", None),
        ("prostate", "lpsa", None),
        ("diabetes", "y", None),
        ("galton", "child", None),
        ("anscombe", "y4", None),
    ],
)
def test_real_files_start_with_their_usual_response(name, response, label):
    found = suggestion_for(reference_file(f"sets/{name}.csv").read_bytes())
    assert found == (response, label, {label: "a label"} if label else {})


@pytest.mark.parametrize(
    ("names", "response"),
    [
        ("absences G1 G2 G3", "G3"),
        ("median_income rooms house_value", "house_value"),
        ("X Y wind rain area", "area"),
        ("x y z", "z"),
        ("x y w", "y"),
        ("y a b", "y"),
        ("strength x1 x2 x3", "strength"),
        ("price area age", "price"),
        ("price advertising sales", "sales"),
    ],
)
def test_the_response_is_the_last_column_unless_a_name_says_otherwise(names, response):
    columns = dict(zip(names.split(), measurements(5), strict=False))
    assert suggestion_for(as_text(**columns))[0] == response


@pytest.mark.parametrize(
    ("last", "is_response"),
    [
        ([3, 5, 6, 5, 7, 4, 8, 6] * 5, True),  # a rating
        ([0, 1] * 20, False),  # a group
        ([2019, 2020, 2021, 2022, 2023] * 8, False),
        (range(10, 10 + 5 * N, 5), False),  # a setting
    ],
)
def test_the_last_column_is_passed_over_only_if_its_values_were_not_measured(last, is_response):
    acid, alcohol = measurements(2)
    found = suggestion_for(as_text(acid=acid, alcohol=alcohol, last=last))[0]
    assert found == ("last" if is_response else "alcohol")


@pytest.mark.parametrize(
    "name", ["flux_err", "e_flux", "dflux", "σ", "unc", "SD (flux)", "± mJy", "flux_epävarmuus"]
)
def test_an_uncertainty_is_neither_response_nor_predictor(name):
    depth, flux, error = measurements(3)
    text = as_text(depth=depth, flux=flux, **{name: (error / 40).round(2)})
    assert suggestion_for(text) == ("flux", None, {name: "uncertainty of flux"})


def test_the_ends_of_an_interval_are_known_by_their_arithmetic():
    depth, level, width = measurements(3)
    low, high = (level - width / 30).round(2), (level + width / 30).round(2)
    text = as_text(depth=depth, level=level, unten=low, oben=high)
    assert suggestion_for(text)[::2] == (
        "level",
        dict.fromkeys(["unten", "oben"], "uncertainty of level"),
    )


def test_an_error_that_was_measured_in_its_own_right_is_the_response():
    speed, load, error = measurements(3)
    assert suggestion_for(as_text(speed=speed, load=load, error=error)) == ("error", None, {})


def test_identifiers_and_sparse_columns_are_left_out_but_a_counting_predictor_is_not():
    count = range(1, 7)
    text = as_text(
        dose=count,
        growth=[0.5, 1.1, 1.7, 2.0, 2.8, 3.1],
        note=["", "", "", "", 7, ""],
        plantID=[9, 4, 7, 1, 3, 2],
        row=count,
    )
    unused = {"note": "mostly missing", "plantID": "an identifier", "row": "a row counter"}
    assert suggestion_for(text) == ("growth", "plantID", unused)


@pytest.mark.parametrize("name", ["", "Unnamed: 0", "#", "Row", "sorszám"])
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_row_counter_is_no_predictor_whatever_its_name_and_order(name, shuffled):
    x, noise = measurements(2)
    index = data.shuffled(1, N) if shuffled else range(N)
    unused = suggestion_for(as_text(**{name: index}, x=x, y=(2 * x + noise).round(2)))[2]
    assert unused == {name or "column 1": "a row counter"}


@pytest.mark.parametrize("name", ["annos", "day"])
def test_a_count_that_the_response_follows_or_that_is_named_a_day_stays(name):
    x, noise = measurements(2)
    dose = data.shuffled(1, N) + 1
    y = (x + noise + dose * (name != "day")).round(2)
    assert suggestion_for(as_text(**{name: dose}, x=x, y=y))[2] == {}


def test_a_counter_that_is_the_only_predictor_stays():
    assert suggestion_for(as_text(row=range(N), y=measurements(1)[0]))[2] == {}


def test_parts_of_the_response_are_left_out_though_rounded_or_subtotalled():
    rain, a, b, c = 50 + 10 * data.normal(2, 4, N)
    columns = {"rain": rain, "a": a, "b": b, "c": c, "net": a + b - c}
    text = as_text(**{name: values.round(1) for name, values in columns.items()})
    assert suggestion_for(text)[2] == dict.fromkeys("abc", "part of net")
    a, b, c = a.round(), b.round(), c.round()
    text = as_text(rain=rain, a=a, b=b, ab=a + b, c=c, whole=a + b + c)
    assert suggestion_for(text)[2] == dict.fromkeys(["a", "b", "ab", "c"], "part of whole")


def test_predictors_with_slopes_near_one_are_not_taken_for_parts():
    for seed in range(50):
        rain, a, b, noise = measurements(4, seed)
        y = (a + b + (noise - 50) / 100).round(2)
        assert suggestion_for(as_text(rain=rain, a=a, b=b, y=y))[2] == {}


def test_a_perfect_fit_is_traced_to_the_columns_that_cause_it():
    rain, a, b = measurements(3)
    text = as_text(rain=rain, a=a, b=b, y=(a - 2.5 * b + 3).round(3))
    assert Analysis(text).model["cause"] == (
        "The fit is perfect because y is exactly a − 2.5 × b + 3. "
        "Leave out a and b to see what the other predictors explain."
    )
