"""What callers pass, and what they do with a result."""

import copy
import pickle

import numpy as np
import pytest

import fitscope

Y = [1, 3, 2, 5, 4]
NANOSECONDS = np.int64(1_700_000_000_000_000_000)
STEPS = np.arange(5, dtype=np.int64)


class Frame(dict):
    """As much of a data frame as Fitscope looks at."""

    @property
    def columns(self):
        return list(self)

    def __array__(self, dtype=None, copy=None):
        return np.array(list(self.values())).T


@pytest.mark.parametrize("step", [1, 1000])
def test_integers_whose_differences_floats_would_round_are_refused(step):
    times = NANOSECONDS + step * STEPS
    for X, y in (times, Y), (np.column_stack([STEPS, times]), Y), (Y, times):
        with pytest.raises(ValueError, match="Subtract the smallest"):
            fitscope.ols(X, y)


def test_large_integers_that_lie_far_apart_are_fitted_and_predicted():
    fit = fitscope.ols(NANOSECONDS + 10**12 * STEPS, Y)
    assert fit.coef[0] == pytest.approx(0.8e-12, rel=1e-9, abs=0)
    assert fit.predict(NANOSECONDS + STEPS).tolist() == pytest.approx([1.4] * 5)


def test_a_data_frame_names_the_columns():
    frame = Frame(a=[1, 2, 3, 4, 5], b=[1, 0, 0, 1, 0])
    assert fitscope.ols(frame, Y).names == fitscope.path(frame, Y).names == ("a", "b")


def test_close_integers_are_refused_beside_floats_too():
    times, others = (NANOSECONDS + STEPS).tolist(), [0.5, 0.1, 0.7, 0.2, 0.3]
    rows = list(zip(others, times, strict=True))
    for X in Frame(a=others, t=times), rows, np.array(rows, dtype=object):
        with pytest.raises(ValueError, match="Subtract the smallest"):
            fitscope.ols(X, Y)


@pytest.mark.parametrize(
    "stray",
    [
        np.datetime64("NaT", "s"),
        np.timedelta64("NaT", "s"),
        np.datetime64("2024"),
        np.complex64(1j),
    ],
)
def test_what_is_no_real_number_is_refused_among_objects(stray):
    values = np.array([1.0, 2.0, stray, 4.0, 5.0], dtype=object)
    for use in lambda: fitscope.ols(values, Y), lambda: fitscope.ols(STEPS, Y).predict(values):
        with pytest.raises(ValueError, match="must hold real numbers"):
            use()


def test_a_seed_is_any_whole_number_and_never_the_clock():
    def folds(seed):
        return fitscope.cross_validate(STEPS, Y, folds=2, seed=seed).folds.tolist()

    assert folds(np.int64(3)) == folds(3)
    with pytest.raises(ValueError, match="seed"):
        folds(None)


@pytest.mark.parametrize(
    ("result", "codes"),
    [
        (
            lambda: fitscope.ols([[1, 2, 5], [2, 4, 5], [4, 8, 5]], [3, 3, 3]),
            "constant-columns collinear-columns constant-response",
        ),
        (
            lambda: fitscope.ols([[1, 2, 3], [2, 1, 7]], [1, 2], False),
            "too-few-rows uncentred-r2 no-residual-df",
        ),
        (lambda: fitscope.polyfit([0, 1, 1], [1, 2, 4], 2), "degree-too-high"),
        (lambda: fitscope.inference(fitscope.ols([1, 2, 3], [2, 4, 6])), "perfect-fit"),
        (
            lambda: fitscope.inference(fitscope.ols([1, 1, 1], [2, 4, 6])),
            "constant-columns undetermined-errors no-slope",
        ),
        (
            lambda: fitscope.diagnostics(fitscope.ols([0, 0, 0, 0, 1], Y)),
            "leverage-one empty-quartiles",
        ),
        (lambda: fitscope.solve_normal_equation([1, 1], [1, 2]), "rank-deficient singular-matrix"),
        (lambda: fitscope.gradient_descent(STEPS, Y, 5, 9), "rate-too-high"),
        (lambda: fitscope.gradient_descent(STEPS, Y, 0.01, 9), "not-converged"),
    ],
)
def test_notes_have_codes(result, codes):
    assert [note.code for note in result().notes] == codes.split()


def test_results_survive_pickling_and_copying():
    fit = fitscope.polyfit(STEPS, Y, 2)
    others = fitscope.path(STEPS, Y), fitscope.gradient_descent(STEPS, Y, 0.1, 5)
    for result in fit, fitscope.inference(fit), fitscope.diagnostics(fit), *others:
        twins = pickle.loads(pickle.dumps(result)), copy.deepcopy(result)
        assert list(map(repr, twins)) == [repr(result)] * 2
