import random

import numpy as np
import pytest

from fitscope import cross_validate
from fitscope.views import path, zeros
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
        weights = reply[method]["coef"].T * random_sample(*shape).X.std(axis=0)
        assert abs(weights[1] - weights[0]).max() <= 0.01 * abs(weights[0]).max()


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


@pytest.mark.parametrize(("validate", "mix"), [("ridge", 0.0), ("lasso", 1.0), ("lasso", 0.5)])
@pytest.mark.parametrize("shape", [(40, 6), (15, 40), (7, 2), (40, 6, 1e6, 1e-9)])
def test_the_chosen_lambdas_are_the_librarys_and_the_slider_stops_on_them(shape, validate, mix):
    sample = random_sample(*shape)
    reply = path.view(sample, mix=mix or 1.0, validate=validate)
    scores = cross_validate(sample.X, sample.y, "elastic_net", min(10, sample.n), l1_ratio=mix)
    cv, (left, right) = reply["cv"], reply["range"]
    assert (cv["lambda_min"], cv["lambda_1se"]) == (scores.lambda_min, scores.lambda_1se)
    assert {cv["lambda_min"], cv["lambda_1se"], reply["start"]} <= set(reply["lambdas"].tolist())
    assert left <= cv["lambda_min"] <= cv["lambda_1se"] <= right
    assert cv["mse"][cv["lambdas"] == cv["lambda_min"]] == pytest.approx(
        scores.mse.min(), abs=0, rel=1e-6
    )
    assert (np.diff(cv["lambdas"]) < 0).all()
    assert cv["lambdas"][0] >= right
    assert cv["lambdas"][-1] == 0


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
    usual, scaled = (path.view(random_sample(40, 6, y_unit=each))["cv"] for each in (1, unit))
    assert scaled["mse"].min() / unit**2 == pytest.approx(usual["mse"].min(), rel=1e-5)
    assert scaled["se"].max() / unit**2 == pytest.approx(usual["se"].max(), rel=1e-5)
