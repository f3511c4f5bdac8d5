import random

import numpy as np
import pytest

from fitscope import cross_validate, elastic_net, ols, ridge, stability
from fitscope.views import path, zeros
from support.data import normal
from support.views import sample_of


def random_sample(n, p, x_unit=1.0, y_unit=1.0, overlap=0.0):
    draw = random.Random(p).gauss
    X = np.array([[draw() for _ in range(n)] for _ in range(p)])
    X += overlap * X[0]
    y = 2 * X[0] - X[-1] + np.array([draw() for _ in range(n)])
    return sample_of(y * y_unit, **{f"c{j}": column * x_unit for j, column in enumerate(X)})


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(
    "shape",
    [(40, 1), (40, 6), (15, 40), (40, 6, 1e6, 1e-9), (40, 6, 1e-6, 1e9), (40, 6, 1, 1, 300)],
)
def test_the_slider_runs_from_least_squares_to_nothing(shape, standardize):
    reply = path.view(random_sample(*shape), standardize)
    stops = reply["lambdas"]
    assert stops[0] == 0
    assert (np.diff(stops) > 0).all()
    assert {move.lam for move in reply["moves"]} <= set(stops.tolist())
    assert not reply["lasso"]["coef"][:, -1].any()
    assert reply["ridge"]["df"][-1] < 0.5
    for method in ["ridge", "lasso"]:
        weights = reply[method]["coef"].T * reply["scales"]
        low, high = (stops.tolist().index(end) for end in reply[method]["range"])
        assert abs(weights[low] - weights[0]).max() <= 0.03 * abs(weights[0]).max()
        assert reply[method]["r2"][high] <= 0.1 * reply[method]["r2"][0]


def test_a_brief_reply_keeps_every_knot_and_eight_digits():
    sample = random_sample(40, 6, y_unit=1e3)
    full, brief = path.view(sample), path.view(sample, brief=True)
    kept = [full["lambdas"].tolist().index(lam) for lam in brief["lambdas"]]
    assert len(kept) < len(full["lambdas"])
    assert {move.lam for move in full["moves"]} <= set(brief["lambdas"].tolist())
    for fits in ["ridge", "lasso", "matched"]:
        assert brief[fits]["coef"] == pytest.approx(full[fits]["coef"][:, kept], rel=5e-8, abs=0)


def test_each_range_follows_its_own_method():
    usual, dear = (path.view(random_sample(40, 6, y_unit=unit)) for unit in (1, 1e6))
    assert dear["ridge"]["range"] == usual["ridge"]["range"]
    assert dear["lasso"]["range"] == pytest.approx(np.array(usual["lasso"]["range"]) * 1e6)
    assert len(dear["lambdas"]) < 2 * len(usual["lambdas"])


@pytest.mark.parametrize(("standardize", "mix"), [(True, 1.0), (False, 1.0), (True, 0.3)])
@pytest.mark.parametrize("shape", [(40, 1), (40, 6), (15, 40), (40, 6, 1e-6, 1e9, 300)])
def test_matched_ridge_is_a_true_ridge_fit_with_the_lassos_residuals(shape, standardize, mix):
    sample = random_sample(*shape)
    reply = path.view(sample, standardize, mix, validate="none")
    matched, lasso = reply["matched"], reply["lasso"]

    def unexplained(fits):
        residuals = sample.y[:, None] - fits["intercept"] - sample.X @ fits["coef"]
        return (residuals**2).mean(axis=0) / sample.y.var()

    assert unexplained(matched) == pytest.approx(unexplained(lasso), abs=1e-9)
    assert matched["lambdas"][0] == 0
    assert (np.isinf(matched["lambdas"]) == (lasso["df"] == 0)).all()
    stop = int(np.flatnonzero(lasso["df"])[-3])
    refit = ridge(sample.X, sample.y, matched["lambdas"][stop], standardize)
    assert matched["coef"][:, stop] == pytest.approx(refit.coef, rel=1e-9, abs=0)


def test_with_one_feature_the_same_fit_is_the_same_slope():
    reply = path.view(random_sample(40, 1))
    assert reply["matched"]["coef"] == pytest.approx(reply["lasso"]["coef"], abs=1e-6)


@pytest.mark.parametrize("mix", [1.0, 0.5, 0.05])
def test_features_that_enter_between_two_stops_are_still_in_order(mix):
    # With orthogonal columns, a feature enters where λ·mix falls to 2|xᵀy|.
    X = np.array([[(-1) ** (row & j).bit_count() for row in range(8)] for j in range(1, 7)])
    y = np.array([5.01, -5.03, 0, 9, 5.02, -1]) @ X
    reply = path.view(sample_of(y, **{f"c{j}": x for j, x in enumerate(X)}), mix=mix)
    assert reply["order"] == [3, 1, 4, 0, 5]


def test_an_elastic_net_says_the_lassos_order_so_that_colours_keep_still():
    lasso = path.view(random_sample(40, 8, overlap=2.0), validate="none")["order"]
    net = path.view(random_sample(40, 8, overlap=2.0), mix=0.05, validate="none")
    assert net["lasso_order"] == lasso != net["order"]


def test_held_out_rows_expose_a_fit_to_noise_and_never_a_real_one():
    def verdicts(signal):
        for seed in range(12):
            X = normal(f"X{seed}", 8, 50)
            y = signal * X[0] + normal(f"e{seed}", 50)
            sample = sample_of(y, **{f"c{j}": x for j, x in enumerate(X)})
            yield path.view(sample, validate="lasso")["lasso"]["cv"]

    noise, real = list(verdicts(0)), list(verdicts(2))
    assert sum(cv["beats_the_mean"] for cv in noise) <= 1
    assert all(cv["beats_the_mean"] for cv in real)
    assert np.mean([cv["explained"] for cv in noise]) < 0.05
    assert np.mean([cv["explained"] for cv in real]) == pytest.approx(4 / 5, abs=0.06)


def test_stability_is_the_librarys_at_every_stop():
    sample = random_sample(24, 3)
    reply = path.view(sample, resample=True, typed=3.3)
    stop = reply["lambdas"].tolist().index(3.3)
    expected = stability(sample.X, sample.y, lambdas=[3.3]).frequencies[0]
    assert reply["stability"]["kept"][:, stop].tolist() == expected.tolist()
    assert path.view(random_sample(3, 2), resample=True)["stability"] is None


def test_weights_reach_every_fit():
    sample = random_sample(30, 2, overlap=0.5)
    sample.weights = weights = 1.0 + np.arange(30) % 5 * 3
    reply = path.view(sample, typed=7.7)
    stop = reply["lambdas"].tolist().index(7.7)
    fit = elastic_net(sample.X, sample.y, 7.7, 1.0, weights=weights)
    assert reply["lasso"]["coef"][:, stop] == pytest.approx(fit.coef)
    lam = reply["matched"]["lambdas"][stop]
    assert ridge(sample.X, sample.y, lam, weights=weights).r2 == pytest.approx(fit.r2)

    meeting = zeros.view(sample, 7.7, True, 1.0, steps=True, same_fit=True)
    extra_rss = (fit.rss - ols(sample.X, sample.y, weights=weights).rss) / weights.mean()
    for method in ["ridge", "lasso"]:
        assert meeting[method]["radius"] ** 2 == pytest.approx(extra_rss)
    assert meeting["steps"]["points"][:, -1] == pytest.approx(meeting["lasso"]["point"], abs=1e-6)


def test_a_typed_lambda_becomes_a_stop():
    sample = sample_of([4, 0, 0, -4], a=[1, 1, -1, -1], b=[1, -1, 1, -1])
    reply = path.view(sample, typed=4.4)
    stop = reply["lambdas"].tolist().index(4.4)
    assert reply["lasso"]["coef"][:, stop] == pytest.approx([1.45, 1.45])
    assert reply["ridge"]["coef"][:, stop] == pytest.approx([8 / 8.4] * 2)


@pytest.mark.parametrize("y", [[0.1], [0.1, 0.1], [0.1, 0.1, 0.1]])
def test_a_constant_response_gives_an_all_zero_path(y):
    reply = path.view(sample_of(y, x=range(len(y))))
    assert not reply["lasso"]["coef"].any()
    assert not reply["ridge"]["coef"].any()
    assert any("constant" in note for note in reply["notes"])


@pytest.mark.parametrize("mix", [1.0, 0.5])
def test_no_point_of_a_region_has_a_smaller_loss_than_the_fit(mix):
    sample = random_sample(40, 2, overlap=0.5)
    reply = zeros.view(sample, 30.0, False, mix)
    X, y = sample.X - sample.X.mean(axis=0), sample.y - sample.y.mean()
    for method in ["ridge", "lasso"]:
        on_edge = ((y[:, None] - X @ reply[method]["region"]) ** 2).sum(axis=0).min()
        at_fit = ((y - X @ reply[method]["point"]) ** 2).sum()
        assert at_fit - 1e-9 <= on_edge <= at_fit * 1.01
        least = ((y - X @ reply["loss"]["centre"]) ** 2).sum()
        assert reply[method]["radius"] ** 2 == pytest.approx(at_fit - least)


@pytest.mark.parametrize(("method", "mix"), [("ridge", 0.0), ("lasso", 1.0), ("lasso", 0.5)])
@pytest.mark.parametrize("shape", [(40, 6), (15, 40), (7, 2), (40, 6, 1e6, 1e-9)])
def test_the_chosen_lambdas_are_the_librarys_and_the_slider_stops_on_them(shape, method, mix):
    sample = random_sample(*shape)
    reply = path.view(sample, mix=mix or 1.0)
    scores = cross_validate(sample.X, sample.y, "elastic_net", min(10, sample.n), l1_ratio=mix)
    cv, start = reply[method]["cv"], reply[method]["start"]
    assert (cv["lambda_min"], cv["lambda_1se"]) == (scores.lambda_min, scores.lambda_1se)
    assert {cv["lambda_min"], cv["lambda_1se"], start} <= set(reply["lambdas"].tolist())
    assert cv["mse"][cv["lambdas"] == cv["lambda_min"]] == pytest.approx(
        scores.mse.min(), abs=0, rel=1e-4
    )
    assert (np.diff(cv["lambdas"]) > 0).all()
    assert cv["lambdas"][0] == 0
    assert cv["lambdas"][-1] >= reply[method]["range"][1]


@pytest.mark.parametrize(("n", "p", "start"), [(40, 1, "lambda_min"), (20, 3, "lambda_1se")])
def test_it_starts_at_lambda_1se_only_if_that_brings_the_first_zero(n, p, start):
    lasso = path.view(random_sample(n, p))["lasso"]
    cv = lasso["cv"]
    assert cv["lambda_min"] < cv["lambda_1se"]
    assert lasso["coef"][:, lasso["lambdas"] == cv["lambda_min"]].all()
    assert lasso["coef"][:, lasso["lambdas"] == cv["lambda_1se"]].all() == (start == "lambda_min")
    assert lasso["start"] == cv[start]


def test_every_note_has_a_code():
    wide = sample_of([1, 2, 4], a=[1, 0, 0], b=[0, 1, 0], c=[1, 5, 2], flat=[3, 3, 3])
    assert [note.code for note in path.view(wide, validate="none")["notes"]] == [
        "constant-columns",
        "not-unique-at-zero",
    ]
    flat = sample_of([2, 2, 2], a=[1, 2, 4])
    assert {note.code for note in path.view(flat)["notes"]} == {"constant-response"}


@pytest.mark.parametrize("unit", [1e-25, 1e25])
def test_the_validation_curve_keeps_its_shape_in_any_units(unit):
    usual, scaled = (
        path.view(random_sample(40, 6, y_unit=each))["lasso"]["cv"] for each in (1, unit)
    )
    assert scaled["mse"].min() / unit**2 == pytest.approx(usual["mse"].min(), rel=1e-5)
    assert scaled["se"].max() / unit**2 == pytest.approx(usual["se"].max(), rel=1e-5)
