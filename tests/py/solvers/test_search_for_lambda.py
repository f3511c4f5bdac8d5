"""Cross-validation's short cuts choose the λ that scoring the whole grid does."""

import numpy as np
import pytest

from fitscope import cross_validate, path
from fitscope.methods import early_stop
from fitscope.numerics import sign_system
from fitscope.numerics.lambda_grid import validation_grids
from support.closeness import assert_close
from support.data import normal
from support.optimality import correlated, kkt_violation


def few_real(seed, n, p, noise=1.0):
    X = normal(seed, n, p)
    return X, X[:, 2:6] @ [2, -1.5, 1, 1] + noise * normal(f"e{seed}", n)


def hidden_difference(seed, n, p):
    """y depends on the difference of two near copies, which the lasso finds late."""
    X, y = few_real(seed, n, p)
    X[:, 1] = X[:, 0] + 0.05 * (difference := normal(f"d{seed}", n))
    return X, y + 2 * difference


def both(X, y, mix):
    """With the short cuts, and on the whole of the grid that they ended on."""
    quick = cross_validate(X, y, "elastic_net", 5, l1_ratio=mix)
    grids = validation_grids(path(X, y, "elastic_net", l1_ratio=mix).prepared.problem)
    grid = next(each for each in grids if np.isclose(each, quick.lambda_min, 1e-12, 0).any())
    whole = cross_validate(X, y, "elastic_net", 5, grid, l1_ratio=mix)
    assert_close([quick.lambda_min, quick.lambda_1se], [whole.lambda_min, whole.lambda_1se])
    places = [np.abs(grid - lam).argmin() for lam in quick.lambdas]
    assert_close(quick.mse, whole.mse[places], rel=1e-4)
    return quick, whole


@pytest.fixture
def small_tables_are_scouted(monkeypatch):
    monkeypatch.setattr(early_stop, "_FEWEST", 50)


@pytest.mark.usefixtures("small_tables_are_scouted")
@pytest.mark.parametrize("mix", [0.9, 1.0])
@pytest.mark.parametrize(("n", "p"), [(150, 100), (120, 160)])
def test_it_stops_once_the_error_has_turned(n, p, mix):
    quick, whole = both(*few_real(1, n, p), mix)
    assert quick.lambda_min > quick.lambdas[-1] > whole.lambdas[-1]
    assert quick.notes == []


@pytest.mark.usefixtures("small_tables_are_scouted")
def test_it_finds_a_second_and_lower_dip():
    _, whole = both(*hidden_difference(0, 200, 60), 1.0)
    before = whole.mse[: whole.mse.argmin()]
    assert (before / np.minimum.accumulate(before)).max() > 1.1


@pytest.mark.usefixtures("small_tables_are_scouted")
def test_wide_data_with_little_noise_still_gets_a_deeper_grid():
    X, y = few_real(0, 60, 90, noise=1e-3)
    quick, _ = both(X, y, 1.0)
    assert quick.lambda_min < path(X, y).lambda_max / 1000


@pytest.mark.parametrize(("n", "p", "rho"), [(80, 12, 0.9), (30, 50, 0.5), (150, 60, 0.0)])
def test_the_elastic_net_scores_only_the_lambdas_that_matter(monkeypatch, n, p, rho):
    monkeypatch.setattr(early_stop, "_FEWEST", 10)
    for seed, mix in enumerate([0.2, 0.8]):
        quick, _ = both(*correlated(seed, n, p, rho), mix)
        assert len(quick.lambdas) < 60


def test_a_small_table_gets_every_lambda_as_one_far_out_row_can_make_a_narrow_dip():
    X, y = few_real(0, 15, 12)
    X[3] *= 30
    default, whole = both(X, y, 0.99)
    assert_close(default.lambdas, whole.lambdas)


def test_a_wide_elastic_net_with_a_column_for_each_row_settles_in_few_solves(monkeypatch):
    """Undamped, its rounds go in circles, and dropping one column at a time takes hundreds."""
    solve, solves = sign_system.SignSystem.solve, []

    def counted(system, lam, *arguments, **options):
        solves.append(lam)
        return solve(system, lam, *arguments, **options)

    monkeypatch.setattr(sign_system.SignSystem, "solve", counted)
    X, y = correlated(0, 200, 300, 0.0)
    whole = path(X, y, "elastic_net", l1_ratio=0.9)
    lam = 1e-4 * whole.lambda_max
    assert kkt_violation(X, y, whole.over([lam]).coefs[0], lam, 0.9, True) < 1e-7
    assert max(map(solves.count, solves)) < 40


def test_a_wide_elastic_net_leaps_to_its_limit_once_the_signs_have_settled():
    X, y = few_real(2, 25, 60)
    leaping, stepping = (path(X, y, "elastic_net", l1_ratio=0.5) for _ in range(2))
    close = stepping.over(stepping.lambda_max * np.logspace(0, -9, 40)).coefs[-1]
    assert np.abs(leaping.over([0.0]).coefs[0] - close).max() < 1e-6


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("n", "p", "rho"), [(30, 90, 0.3), (60, 70, 0.95), (300, 210, 0.5)])
def test_large_systems_are_solved_by_iteration_to_the_optimum(monkeypatch, n, p, rho, standardize):
    monkeypatch.setattr(sign_system, "_LARGEST_ELIMINATED", 10)
    X, y = correlated(0, n, p, rho)
    whole = path(X, y, "elastic_net", standardize, l1_ratio=0.1)
    some = whole.over(whole.lambda_max * np.logspace(-0.2, -3, 8))
    assert some.converged
    for coef, lam in zip(some.coefs, some.lambdas, strict=True):
        assert kkt_violation(X, y, coef, lam, 0.1, standardize) < 1e-7
