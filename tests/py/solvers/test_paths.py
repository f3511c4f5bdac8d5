"""Whole paths, judged by the optimality conditions, published results and coordinate descent."""

import numpy as np
import pytest

import fitscope
from fitscope import coordinate_descent, path
from fitscope.methods import elastic_net, lasso_path
from fitscope.methods.path import path_of
from fitscope.model.penalty import Penalty
from fitscope.numerics import batched_lasso
from support.closeness import assert_close
from support.data import linear_problem, normal, reference_set
from support.optimality import HARD_DESIGNS, correlated, kkt_violation, powers

A, B = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])


def mixed_path(X, y, mix, standardize=True):
    return path(X, y, "elastic_net", standardize, l1_ratio=mix)


def worst_violation(X, y, fits, mix, standardize=True):
    pairs = zip(fits.coefs, fits.lambdas, strict=True)
    return max(kkt_violation(X, y, coef, lam, mix, standardize) for coef, lam in pairs)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("design", HARD_DESIGNS)
def test_the_lasso_is_optimal_at_and_between_its_knots(design, standardize):
    for seed in range(4):
        X, y = HARD_DESIGNS[design](seed)
        whole = path(X, y, standardize=standardize)
        low = whole.lambda_max / 1000
        ends = np.append(whole.knots[whole.knots > low], low)
        checked = whole.over([*ends, *(ends[1:] + ends[:-1]) / 2])
        assert whole.converged
        assert whole.lambdas[-1] > 0
        assert set(whole.knots) <= set(whole.lambdas)
        assert worst_violation(X, y, checked, 1, standardize) < 1e-7
        assert np.diff(whole.over([*whole.lambdas, 0]).r2).min() > -1e-3


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("design", HARD_DESIGNS)
def test_the_elastic_net_is_optimal(design, standardize):
    for seed, mix in enumerate([0.05, 0.5, 1 - 1e-9]):
        X, y = HARD_DESIGNS[design](seed)
        whole = mixed_path(X, y, mix, standardize)
        checked = whole.over(whole.lambda_max * np.logspace(0, -3, 13))
        assert checked.converged
        assert worst_violation(X, y, checked, mix, standardize) < 1e-7


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("design", HARD_DESIGNS)
def test_every_path_ends_at_least_squares(design, mix):
    X, y = HARD_DESIGNS[design](0)
    end, best = mixed_path(X, y, mix).over([0]), fitscope.ols(X, y)
    barely_determined = design in ("polynomial", "near duplicates")
    assert_close(end.r2, best.r2, absolute=1e-3 if barely_determined else 1e-10)
    said = any(note.code == "not-unique-at-zero" for note in end.notes)
    assert said == any("not unique" in note for note in best.notes)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("design", ["wide", "dummies", "duplicates"])
def test_where_least_squares_is_not_unique_the_end_is_the_limit(design, mix):
    near, end = mixed_path(*HARD_DESIGNS[design](0), mix).over([1e-7, 0]).coefs
    assert_close(end, near, absolute=1e-6)
    assert ((end == 0) == (near == 0)).all()


@pytest.mark.parametrize(("start", "width", "n"), [(2000, 20, 30), (1, 1, 25), (0, 1000, 12)])
def test_the_path_stays_sound_on_powers_that_floats_cannot_tell_apart(start, width, n):
    for seed in range(6):
        x = 0.5 + np.arctan(normal(seed, n)) / 3
        X, y = powers(start + width * x, 15), np.sin(6 * x) + 0.3 * normal(f"e{seed}", n)
        whole = path(X, y)
        assert whole.converged
        assert np.diff(whole.over([*whole.lambdas, 0]).r2).min() > -1e-3


@pytest.mark.parametrize("mix", [0.5, 1.0])
@pytest.mark.parametrize("spread", [1e-5, 1e-6, 1e-7, 1e-8])
def test_near_copies_of_the_response_tie_to_within_rounding(spread, mix):
    for seed, shape in enumerate([(4, 3), (6, 14), (40, 8), (40, 3)] * 4):
        X = normal(seed, shape[0], 1) + spread * normal(f"n{seed}", *shape)
        y = X @ np.round(normal(f"w{seed}", shape[1])) + X[:, 0] / 2
        whole = mixed_path(X, y, mix)
        checked = whole.over(whole.lambda_max * np.logspace(0, -3, 8))
        assert worst_violation(X, y, checked, mix) < 1e-7


def test_diabetes_has_the_published_moves():
    X, y, names = reference_set("diabetes", "y")
    whole = path(X, y, names=names)
    moves = [(move.column + 1) * (1 if move.enters else -1) for move in whole.moves]
    assert moves == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert round(whole.at(0).r2, 3) == 0.518
    assert set(whole.knots) <= set(whole.lambdas)
    assert (np.diff(whole.lambdas) < 0).all()
    # At a knot, the column that moves there is exactly zero.
    assert whole.over(whole.knots).df.tolist() == [*range(10), 9, 9]


@pytest.mark.parametrize(("name", "response"), [("gasoline", "octane"), ("eyedata", "trim32")])
@pytest.mark.parametrize("mix", [0.5, 1.0])
def test_wide_reference_data(name, response, mix):
    X, y, _ = reference_set(name, response)
    whole = mixed_path(X, y, mix)
    assert worst_violation(X, y, whole.over(whole.lambda_max * np.logspace(0, -3, 20)), mix) < 1e-7


@pytest.mark.parametrize("mix", [0.5, 1.0])
def test_timestamps_in_every_column_do_not_blunt_the_tolerances(mix):
    X, y = HARD_DESIGNS["wide"](0)
    X = 1.7e12 + np.round(100 * X)
    whole = mixed_path(X, y, mix)
    assert worst_violation(X, y, whole.over(whole.lambda_max * np.logspace(0, -3, 20)), mix) < 1e-7


def test_tied_columns_enter_at_one_knot():
    whole = path(np.c_[A, B], [4, 0, 0, -4])
    assert_close(whole.knots, [16])
    assert [move[1:] for move in whole.moves] == [(0, True), (1, True)]


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("y", [[0.1] * 4, B])
def test_a_constant_or_unrelated_response_has_a_path_of_zeros(mix, y):
    whole = mixed_path(A, y, mix)
    assert len(whole.lambdas) > 1
    assert not whole.over([*whole.lambdas, 0]).coefs.any()
    assert whole.moves == []


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_arrays_agree_with_single_fits_in_any_order(mix, standardize):
    X, y = correlated(0, 30, 6, 0.8)
    X = X * [1, 2, 3, 4, 5, 6] + 10
    some = mixed_path(X, y, mix, standardize).over([3, 0, 1e9, 40, 3, 0.01])
    fits = [fitscope.elastic_net(X, y, lam, mix, standardize) for lam in some.lambdas]
    assert_close(some.coefs, [fit.coef for fit in fits], rel=1e-7)
    assert_close(some.intercepts, [fit.intercept for fit in fits], rel=1e-7)
    assert_close(some.r2, [fit.r2 for fit in fits], absolute=1e-8)
    assert_close(some.df, [fit.df - 1 for fit in fits], absolute=1e-8)
    assert_close(some.scales, X.std(axis=0))


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_default_grid_runs_from_nothing_to_least_squares_in_any_units(mix, standardize):
    X, y = HARD_DESIGNS["mixed scales"](0)
    whole = mixed_path(X, y * 1e6, mix, standardize)
    assert whole.df[0] <= 0.01
    assert whole.r2[-1] > 0.99 * whole.at(0).r2


@pytest.mark.parametrize("design", ["plain", "wide", "polynomial", "mixed scales"])
def test_ridge_finds_the_lambda_for_a_df(design):
    whole = path(*HARD_DESIGNS[design](0), "ridge", standardize=False)
    wanted = [1e-3, 0.5, 4.5]
    assert_close(whole.over([whole.lambda_for_df(df) for df in wanted]).df, wanted)
    assert whole.lambda_for_df(100) == 0


@pytest.mark.parametrize(
    ("mix", "module", "limit"),
    [(1.0, lasso_path, "_MOST_KNOTS_PER_COLUMN"), (0.5, elastic_net, "_MOST_SOLVES_PER_COLUMN")],
)
def test_a_solver_that_runs_out_of_steps_says_so(monkeypatch, mix, module, limit):
    monkeypatch.setattr(module, limit, int(mix))
    monkeypatch.setattr(elastic_net, "_MOST_ROUNDS", 0)
    monkeypatch.setattr(batched_lasso, "_MOST_KNOTS_PER_COLUMN", 1)
    X, y = HARD_DESIGNS["wide"](0)
    fit = fitscope.elastic_net(X, y, 0.01, mix)
    scores = fitscope.cross_validate(X, y, "elastic_net", 3, [0.01], l1_ratio=mix)
    for result in (fit, mixed_path(X, y, mix), scores):
        assert not result.converged
        assert any(note.code == "not-converged" for note in result.notes)


@pytest.mark.parametrize("mix", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("design", ["plain", "wide", "ties", "dummies", "duplicates"])
def test_coordinate_descent_agrees_with_the_exact_solvers(design, mix):
    X, y = HARD_DESIGNS[design](1)
    lam = path(X, y).lambda_max / 8
    run, exact = coordinate_descent(X, y, lam, mix), fitscope.elastic_net(X, y, lam, mix)
    assert run.converged
    assert_close(run.fit.fitted, exact.fitted, absolute=1e-5)
    assert kkt_violation(X, y, run.fit.coef, lam, mix) < 1e-6


@pytest.mark.parametrize(("lam", "mix"), [(6, 0.0), (6, 0.5), (6, 1.0), (0, 1.0)])
def test_each_step_moves_one_weight_downhill_and_the_gap_bounds_what_is_left(lam, mix):
    X, y = correlated(2, 20, 3, 0.8)
    X, y = X - X.mean(axis=0), y - y.mean()

    def objective(w):
        return np.sum((y - X @ w) ** 2) + lam * (mix * np.abs(w).sum() + (1 - mix) * w @ w)

    run = coordinate_descent(X, y, lam, mix, standardize=False, start=[3, -2, 1])
    assert_close(run.steps[0], [3, -2, 1])
    assert run.steps[::3].tolist() == run.iterates.tolist()
    assert (np.count_nonzero(np.diff(run.steps, axis=0), axis=1) <= 1).all()
    assert np.diff([objective(w) for w in run.steps]).max() < 1e-12
    least = objective(fitscope.elastic_net(X, y, lam, mix, standardize=False).coef)
    left = np.array([objective(w) - least for w in run.iterates]) / (y @ y)
    assert (left <= run.gaps + 1e-13).all()
    assert run.converged


def test_coordinate_descent_says_when_it_has_not_converged():
    run = coordinate_descent(*HARD_DESIGNS["polynomial"](0), 1e-3, max_sweeps=30)
    assert (run.converged, len(run.iterates)) == (False, 31)
    assert "has not converged after 30 sweeps" in repr(run)


def test_a_path_prints_its_moves_and_a_few_rows():
    X, y = linear_problem(0, 30, 2)
    lines = repr(path(X, y, names=["a", "b"])).splitlines()
    assert lines[0].startswith("Lasso on standardized columns")
    assert lines[-1] in ("Moves: +a +b", "Moves: +b +a")
    assert len(lines) < 15


def test_a_watcher_can_have_the_path_as_far_as_it_has_come():
    X, y = HARD_DESIGNS["wide"](0)
    parts, prepared = [], path(X, y, "ridge").prepared.with_penalty(Penalty(1.0, True))
    whole = path_of(prepared, watch=lambda so_far: parts.append(so_far()))
    assert [part.lambdas[-1] for part in parts[:-1]] == whole.knots.tolist()
    for part in parts:
        assert_close(part.coefs, path(X, y).over(part.lambdas).coefs, absolute=1e-12)
