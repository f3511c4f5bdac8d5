"""pandas' and NumPy's own containers as input. Neither pandas nor numpy.ma is in the runtime."""

import numpy as np
import pandas as pd
import pytest

import fitscope
from support.data import linear_problem

X, Y = linear_problem(5, 12, 3)
FRAME = pd.DataFrame(X, columns=["age", "dose", "mass"], index=list("abcdefghijkl"))
BACKWARDS = FRAME[["mass", "dose", "age"]]

USES = {
    "ols": lambda: fitscope.ols(FRAME, Y).predict,
    "names": lambda: fitscope.ols(X, Y, names=list(FRAME)).predict,
    "ridge": lambda: fitscope.ridge(FRAME, Y, 2).predict,
    "lasso": lambda: fitscope.lasso(FRAME, Y, 0.1).predict,
    "lasso at 0": lambda: fitscope.lasso(FRAME, Y, 0).predict,
    "elastic net": lambda: fitscope.elastic_net(FRAME, Y, 0.1, 0.5).predict,
    "path": lambda: fitscope.path(FRAME, Y).at(0.1).predict,
    "descent": lambda: fitscope.gradient_descent(FRAME, Y, 0.1, 50).fit.predict,
    "textbook": lambda: fitscope.solve_normal_equation(FRAME, Y).predict,
    "confidence": lambda: lower(fitscope.inference(fitscope.ols(FRAME, Y)).confidence_interval),
    "prediction": lambda: lower(fitscope.inference(fitscope.ols(FRAME, Y)).prediction_interval),
}


def lower(interval):
    return lambda rows: interval(rows).lower


@pytest.mark.parametrize("use", USES)
def test_named_input_is_matched_by_name(use):
    predict = USES[use]()
    right = predict(X)
    for rows in BACKWARDS, BACKWARDS.assign(note="x", y=Y), BACKWARDS.to_dict("list"):
        assert predict(rows) == pytest.approx(right)
    for row in BACKWARDS.iloc[4], BACKWARDS.iloc[4].to_dict(), [*BACKWARDS.itertuples()][4]:
        assert predict(row) == pytest.approx(right[4:5])
    other = FRAME.rename(columns={"dose": "height"})
    for rows in other, other.iloc[0], other.to_dict("list"):
        with pytest.raises(ValueError, match="lacks the fit's dose: it has age, height and mass"):
            predict(rows)


def test_held_out_rows_are_matched_by_name():
    fit = fitscope.ols(FRAME, Y)
    assert fit.r2_on(BACKWARDS, Y) == pytest.approx(fit.r2)


@pytest.mark.parametrize("fit", [fitscope.ols(FRAME.age, Y), fitscope.polyfit(FRAME.age, Y, 2)])
def test_a_series_is_a_column_or_a_row(fit):
    for rows in FRAME.age, FRAME, FRAME.age.rename(None), {"age": X[:, 0]}:
        assert fit.predict(rows) == pytest.approx(fit.fitted)
    for row in BACKWARDS.iloc[0], FRAME.age[:1]:
        assert fit.predict(row) == pytest.approx(fit.fitted[:1])
    for other in FRAME.dose, pd.Series({"dose": 1.0}):
        with pytest.raises(ValueError, match="lacks the fit's age"):
            fit.predict(other)


def test_one_number_serves_every_row():
    fit = fitscope.ols(FRAME, Y)
    by_name = fit.predict({"mass": 3, "age": [1, 2], "dose": 0})
    assert by_name == pytest.approx(fit.predict([[1, 0, 3], [2, 0, 3]]))
    with pytest.raises(ValueError, match="one number for each row"):
        fit.predict({"mass": [1, 2, 3], "age": [1, 2], "dose": 0})


def test_a_fit_without_names_takes_a_frame_by_position():
    for fit in fitscope.ols(X, Y), fitscope.ridge(X, Y, 0):
        assert fit.predict(FRAME) == pytest.approx(fit.fitted)
        assert fit.predict(BACKWARDS.set_axis(["x3", "x2", "x1"], axis=1)) == pytest.approx(
            fit.fitted
        )
    with pytest.raises(ValueError, match="lacks the fit's x1, x2 and x3"):
        fitscope.ols(X, Y, names=["x1", "x2", "x3"]).predict(FRAME)


def test_a_repeated_name_is_never_guessed_at():
    twice = FRAME.set_axis(["age", "age", "mass"], axis=1)
    fit = fitscope.ols(twice, Y)
    assert fit.predict(twice) == pytest.approx(fit.fitted)
    with pytest.raises(ValueError, match="age names two columns"):
        fit.predict(twice.iloc[:, ::-1])


def test_a_mixed_frame_does_not_hide_close_integers():
    with pytest.raises(ValueError, match="Subtract the smallest"):
        fitscope.ols(FRAME.assign(time=1_700_000_000_000_000_000 + 40 * np.arange(12)), Y)


def test_masked_values_are_refused_in_a_list_too():
    masked = np.ma.masked_greater(X, 1)
    for rows, y in (masked, Y), (list(masked), Y), (X, list(np.ma.masked_greater(Y, 3))):
        with pytest.raises(ValueError, match="masked"):
            fitscope.ols(rows, y)
