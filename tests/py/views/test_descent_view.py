import numpy as np
import pytest

from fitscope import gradient_descent
from fitscope.views.descent import view
from support.data import linear_problem
from support.views import sample_of

X, Y = linear_problem("descent", 40, 3)
X = X * [1, 10, 0.1] + [1, 0, 2]
SAMPLE = sample_of(Y, a=X[:, 0], b=X[:, 1], c=X[:, 2])


def design(standardize):
    return np.column_stack([np.ones(40), (X - X.mean(0)) / X.std(0) if standardize else X])


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("share", "steps"),
    [(1e-3, 2000), (0.5, 256), (0.999, 1000), (1.001, 700), (1.02, 2000), (2, 300)],
)
def test_a_long_run_in_leaps_is_the_run_step_by_step(standardize, share, steps):
    rate = share * view(SAMPLE, standardize)["limit"]
    reply = view(SAMPLE, standardize, rate, steps)
    run = gradient_descent(X, Y, rate, steps, standardize)
    assert (reply["status"], reply["steps"]) == (run.status, steps)
    assert reply["losses"] == pytest.approx(run.losses, rel=1e-10)
    assert reply["iterates"] == pytest.approx(run.iterates.ravel(), rel=1e-9)
    rounding = 1e-12 * abs(run.gradients).max()
    assert reply["gradients"] == pytest.approx(run.gradients.ravel(), rel=1e-8, abs=rounding)


def test_a_run_that_starts_at_the_minimum_stays_there_at_any_rate():
    reply = view(sample_of([0, 0, 0], x=[1, 2, 4]), rate=1e3, steps=2000)
    assert reply["losses"].tolist() == [0] * 2001


@pytest.mark.parametrize("standardize", [False, True])
def test_every_number_of_a_step_follows_from_the_one_before(standardize):
    A, theta = design(standardize), np.array([1.0, -2, 0.5, 3])
    reply = view(SAMPLE, standardize, rate=0.002, steps=5, start=theta.tolist())
    points, gradients = reply["points"].reshape(7, 4), reply["gradients"].reshape(6, 4)
    for step, model in enumerate(reply["iterates"].reshape(6, 4)):
        fitted = A @ theta
        assert points[step] == pytest.approx(theta)
        assert model[0] + X @ model[1:] == pytest.approx(fitted)
        assert reply["predictions"][step] == pytest.approx(fitted[0])
        assert reply["levels"][step] == pytest.approx(fitted.mean())
        assert reply["losses"][step] == pytest.approx(((fitted - Y) ** 2).mean())
        assert gradients[step] == pytest.approx(2 / 40 * A.T @ (fitted - Y))
        theta = theta - 0.002 * gradients[step]
    assert points[6] == pytest.approx(theta)


@pytest.mark.parametrize("standardize", [False, True])
def test_the_loss_is_level_along_a_contour(standardize):
    A, reply = design(standardize), view(SAMPLE, standardize, across=0, up=3)
    best, radius = np.linalg.lstsq(A, Y)[0], reply["map"]["radii"][3]
    for turn in range(6):
        offset = radius * np.array([np.cos(turn), np.sin(turn)]) @ reply["map"]["axes"]
        best[[0, 3]] = reply["map"]["centre"] + offset
        assert ((A @ best - Y) ** 2).mean() - reply["least"] == pytest.approx(radius**2, rel=1e-3)


def test_the_slider_crosses_the_limit_where_descent_starts_to_diverge():
    reply = view(SAMPLE, standardize=False)
    assert reply["limit"] == pytest.approx(40 / np.linalg.norm(design(False), 2) ** 2)
    assert reply["rate"] in reply["rates"]
    below = max(rate for rate in reply["rates"] if rate < reply["limit"])
    above = reply["rates"][reply["rates"].index(below) + 1]
    assert (np.diff(view(SAMPLE, False, below)["losses"]) < 0).all()
    assert view(SAMPLE, False, above)["status"] == "diverged"


@pytest.mark.parametrize("rate", [0.01, 1e300])
def test_a_divergence_holds_no_nan(rate):
    reply = view(sample_of([3, 5, 7], x=[100, 200, 300]), False, rate)
    assert reply["status"] == "diverged"
    assert reply["limit"] == pytest.approx(2.1428e-5, rel=1e-4)
    for name in "losses", "gradients", "iterates", "predictions", "levels":
        assert np.isfinite(reply[name]).all()


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(
    ("y", "columns"),
    [
        ([2], {"x": [1]}),
        ([2, 8], {"x": [1, 3]}),
        ([0, 0, 0], {"x": [1, 2, 3]}),
        ([1, 2, 4], {"x": [0, 0, 0]}),
        ([1, 2, 4], {"c": [0.1] * 3, "d": [0] * 3}),
        ([1, 3, 2, 5, 4], {"t": 1.7e12 + 1000 * np.arange(5)}),
        ([1, 3, 2, 5, 4], {"x": 1e-20 * np.arange(1, 6)}),
        ([1, 2], {"a": [1, 2], "b": [2, 4], "c": [5, 1]}),
    ],
)
def test_awkward_data_has_a_map_that_can_be_drawn(y, columns, standardize):
    reply = view(sample_of(y, **columns), standardize)
    assert all(np.isfinite(part).all() for part in reply["map"].values())
    for (low, high), centre in zip(reply["map"]["frame"], reply["map"]["centre"], strict=True):
        assert low <= 0 <= high
        assert low < centre < high
    assert reply["least"] <= reply["losses"][-1] * (1 + 1e-9)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": [1, 2]}, "must hold 4 numbers"),
        ({"start": [1e300, 0, 0, 0]}, "too large to store"),
        ({"rate": 0}, "rate must be above 0"),
        ({"across": 2, "up": 2}, "two different numbers from 0 to 3"),
        ({"up": 4}, "two different numbers from 0 to 3"),
    ],
)
def test_a_refusal_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        view(SAMPLE, **options)
