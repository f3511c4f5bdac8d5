import math

import numpy as np
import pytest

from fitscope import bootstrap, inference, ols, permutation_test
from fitscope.views import sampling_data
from fitscope.views.sampling import view
from support.closeness import assert_close
from support.data import normal
from support.views import sample_of

NO_DATA = sample_of([], x=[])
X = np.arange(15.0)
Y = X / 5 + normal("sampling", 15)


def area_under(bins, start=-math.inf):
    """The share of the draws that the curve expects above a value."""
    fine = np.linspace(max(start, bins["low"]), bins["high"], 2001)
    xs = np.linspace(bins["low"], bins["high"], len(bins["curve"]))
    heights = np.interp(fine, xs, np.nan_to_num(bins["curve"]))
    return np.trapezoid(heights, fine) * bins["count"] / (bins["high"] - bins["low"])


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize("shape", ["normal", "unequal", "heavy", "cauchy"])
def test_a_samples_line_and_interval_are_the_librarys_for_its_points(shape, errors):
    options = {
        "intercept": -3,
        "slope": 1.5,
        "n": 9,
        "noise": 0.7,
        "shape": shape,
        "errors": errors,
    }
    many = view(NO_DATA, 30, **options)
    for count in (1, 2, 17):
        reply, k = view(NO_DATA, count, **options), count - 1
        found = inference(ols(reply["x"], reply["y"]), errors=errors)
        lower, upper = found.intervals[1]
        assert_close(
            many["slopes"][k] + many["margins"][k] * np.array([-1, 1]), [lower, upper], 1e-9
        )
        assert_close(many["heights"][k], found.fit.predict([many["centre"]])[0])
        assert_close(many["t"][k], (found.estimates[1] - 1.5) / found.stderr[1], rel=1e-9)
        assert many["marked"][k] == (not lower <= 1.5 <= upper)


def test_a_seed_gives_the_same_samples_on_every_platform():
    reply = view(NO_DATA, 1000, shape="unequal")
    assert reply["counted"] == 132
    assert_close(reply["slopes"][[0, 999]], [0.5943985135641618, 0.6412678305756638], rel=1e-12)
    assert view(NO_DATA, 1, seed=1)["slopes"] != view(NO_DATA, 1)["slopes"]


def test_the_tails_of_the_t_curve_beyond_the_rules_are_the_five_percent():
    reply = view(NO_DATA, 1)
    assert area_under(reply["t_bins"], reply["t_critical"]) == pytest.approx(0.025, abs=2e-4)
    assert area_under(reply["bins"]) == pytest.approx(1, abs=1e-4)


def test_fewer_points_keep_the_t_axis_so_that_the_tails_are_seen_to_fatten():
    many, few = (view(NO_DATA, 1, n=n) for n in (20, 4))
    assert few["t_bins"]["high"] == pytest.approx(many["t_bins"]["high"], rel=0.1)
    assert few["t_bins"]["high"] > few["t_critical"]


def test_an_interval_is_called_narrow_only_once_there_is_one():
    def codes(count):
        return [note.code for note in view(sample_of(Y, x=X), count, 0, "bootstrap")["notes"]]

    assert (codes(38), codes(39)) == ([], ["few-rows"])


def test_shuffles_are_the_librarys_and_the_curves_tails_are_the_formulas_p():
    y = Y - X / 10
    reply, test = view(sample_of(y, x=X), 300, 5, "shuffle"), permutation_test(ols(X, y), 300, 5)
    assert reply["p"] == test.p
    assert_close(reply["slopes"], test.draws[:, 1], rel=1e-9)
    assert_close(ols(X, reply["latest"]).coef[0], reply["slopes"][-1], rel=1e-9)
    assert (reply["marked"] == (abs(reply["slopes"]) >= abs(reply["line"]["slope"]))).all()
    tails = 2 * area_under(reply["bins"], abs(reply["line"]["slope"]))
    assert tails == pytest.approx(inference(ols(X, y)).p[1], rel=0.01)


def test_resamples_are_the_librarys_far_from_0_and_past_missing_rows():
    x, y = np.append(1.7e12 + 1e3 * X, 5), np.append(Y, np.nan)
    reply, found = view(sample_of(y, x=x), 200, 0, "bootstrap"), bootstrap(ols(X, Y), 200)
    assert_close([reply["lower"], reply["upper"]], found.intervals[1] / 1e3, rel=1e-9)
    assert_close(reply["heights"], found.draws @ [1, X.mean()], rel=1e-9)
    assert reply["counted"] == 10
    assert np.isnan(reply["latest"][-1])
    latest = ols(X, Y, weights=reply["latest"][:-1])
    assert_close(latest.coef[0] / 1e3, reply["slopes"][-1], rel=1e-9)
    assert [note.code for note in reply["notes"]] == ["rows-left-out", "few-rows"]


def test_five_points_have_all_their_orders_tried():
    reply = view(sample_of([1, 2, 3, 4, 6], x=X[:5]), 1000, method="shuffle")
    assert (len(reply["slopes"]), reply["p"], reply["verdict"]) == (120, 2 / 120, "rare")


def test_a_long_table_gets_fewer_draws_and_says_so(monkeypatch):
    monkeypatch.setattr(sampling_data, "_MOST_ROWS_DRAWN", 15 * 70)
    for method in ("shuffle", "bootstrap"):
        reply = view(sample_of(Y, x=X), 1000, method=method)
        assert (len(reply["slopes"]), reply["notes"][0].code) == (70, "fewer-draws")


@pytest.mark.parametrize(
    ("x", "y", "method", "cause"),
    [
        ([1, 2], [1, 3], "shuffle", "at least 3 complete rows"),
        ([4, 4, 4], [1, 3, 2], "bootstrap", "the same x"),
        ([1, 2, 3], [5, 5, 5], "shuffle", "constant"),
        ([1, 2, 3], [2, 4, 6], "bootstrap", "exactly on a line"),
    ],
)
def test_refusals_name_their_cause(x, y, method, cause):
    with pytest.raises(ValueError, match=cause):
        view(sample_of(y, x=x), 100, method=method)
