import itertools
import math
import random
from fractions import Fraction

import numpy as np
import pytest

from fitscope import anova, inference, lasso, lm, ols, permutation_test, polyfit
from fitscope.stats.resampling import random_orders
from support.closeness import assert_close
from support.data import linear_problem, normal, trial

X, Y = linear_problem("permutation", 25, 3, noise=4)
WEIGHTS = np.exp(normal("weights", 25))


def orders(n, count, seed):
    return np.concatenate(list(random_orders(n, count, seed)))


def exact_p(x, y):
    """In whole numbers, so that a tie is a tie."""

    def size(values):
        return abs(len(x) * sum(a * b for a, b in zip(x, values, strict=True)) - sum(x) * sum(y))

    as_large = sum(size(values) >= size(y) for values in itertools.permutations(y))
    return Fraction(as_large, math.factorial(len(y)))


@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (0.1, 0.3), (1e-150, 0), (1e3, 1.7e12)])
@pytest.mark.parametrize(
    ("x", "y"),
    [
        ([1, 2, 3, 4, 5, 6], [2, 1, 5, 4, 8, 7]),
        ([0, 0, 0, 1, 1, 1], [1, 2, 2, 2, 3, 5]),
        ([1, 2, 3, 4], [2, 4, 6, 8]),
        ([1, 2, 3, 4, 5], [1, 4, 9, 4, 1]),
        ([1, 2, 4], [3, 1, 2]),
    ],
)
def test_few_rows_are_put_in_every_order_and_ties_count(x, y, unit, shift):
    test = permutation_test(ols(np.array(x) * unit + shift, np.array(y) * unit + shift))
    assert test.exhaustive
    assert test.p == float(exact_p(x, y))


def test_random_shuffles_count_the_data_among_them():
    test = permutation_test(ols(X[:, 0], X[:, 0] + Y / 100), 199)
    assert (test.exhaustive, test.p, len(test.draws)) == (False, 1 / 200, 199)


def test_a_seed_gives_the_same_orders_on_every_platform_and_more_keep_the_first():
    assert orders(6, 2, 0).tolist() == [[5, 1, 4, 2, 0, 3], [0, 4, 3, 2, 5, 1]]
    many = orders(3000, 50, 1)  # In several blocks.
    assert (orders(3000, 30, 1) == many[:30]).all()
    generator = random.Random(1)
    keys = [generator.getrandbits(32) for _ in range(3000)]
    assert many[0].tolist() == sorted(range(3000), key=keys.__getitem__)


@pytest.mark.parametrize(
    "fit_to",
    [
        lambda y: ols(X, y),
        lambda y: ols(X, y, intercept=False),
        lambda y: polyfit(X[:, 0] + 100, y, 3),
    ],
)
def test_each_draw_is_the_fit_to_a_shuffled_response(fit_to):
    test = permutation_test(fit_to(Y), 10, seed=4)
    again = [fit_to(Y[order]) for order in orders(25, 10, 4)]
    assert_close(test.draws, [fit.parameters for fit in again], rel=1e-8)
    assert_close(test.f_draws, [inference(fit).f for fit in again], rel=1e-9)
    assert_close(test.f, inference(fit_to(Y)).f)
    assert test.p == (1 + sum(test.f_draws >= test.f)) / 11


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("columns", "others"), [("x2", [0, 2]), (["x3", "x1"], [1])])
def test_named_columns_are_tested_by_shuffling_the_residuals_of_the_others(
    columns, others, intercept
):
    def fits(y):
        return [ols(part, y, intercept, weights=WEIGHTS) for part in (X[:, others], X)]

    small, large = fits(Y)
    test = permutation_test(large, 6, columns=columns)
    roots = np.sqrt(WEIGHTS)
    again = [fits(small.fitted + (roots * small.residuals)[k] / roots) for k in orders(25, 6, 0)]
    assert_close(test.f, anova(small, large).f, rel=1e-9)
    assert_close(test.f_draws, [anova(*pair).f for pair in again], rel=1e-9)
    assert_close(test.draws, [fit.parameters for _, fit in again], rel=1e-9)


def test_a_category_and_a_power_are_tested_by_their_names():
    data = trial()
    large = lm("y ~ a + f", data)
    test = permutation_test(large, 9, columns=large.names[1:])
    assert_close(test.f, anova(lm("y ~ a", data), large).f, rel=1e-9)

    cubic = polyfit(X[:, 0] + 100, Y, 3)
    assert_close(permutation_test(cubic, 9, columns="x³").f, inference(cubic).t[3] ** 2, rel=1e-9)


def test_a_collinear_column_changes_nothing_but_cannot_be_tested_alone():
    fit = ols(np.c_[X, 2 * X[:, 0]], Y)
    for columns in (None, "x2"):
        expected = permutation_test(ols(X, Y), 50, columns=columns).f_draws
        assert_close(permutation_test(fit, 50, columns=columns).f_draws, expected, rel=1e-9)
    with pytest.raises(ValueError, match="x4 cannot be tested by itself"):
        permutation_test(fit, columns="x4")


def test_with_no_intercept_a_note_says_what_shuffling_cannot_see():
    (note,) = permutation_test(ols(X, Y, intercept=False), 9).notes
    assert note.code == "shuffle-keeps-mean"


@pytest.mark.parametrize(
    ("fit", "options", "cause"),
    [
        (lasso(X, Y, 1.0), {}, "not a penalized fit"),
        (ols(X[:4], Y[:4]), {}, "more rows than parameters"),
        (ols(X, np.ones(25)), {}, "response is constant"),
        (ols(np.ones(25), Y), {}, "no slope to test"),
        (ols(X, 1 + X[:, 0]), {"columns": "x2"}, "nothing is left to shuffle"),
        (ols(X, Y), {"columns": "age"}, "no coefficient named 'age'. It has x1, x2, x3"),
        (X, {"resamples": Y}, "needs a fit from ols or polyfit"),
        (ols(X, Y), {"columns": 0}, "no coefficient named '0'"),
        (ols(X, Y), {"columns": []}, "at least one"),
        (ols(X, Y), {"resamples": -1}, "resamples must be"),
    ],
)
def test_refusals_name_their_cause(fit, options, cause):
    with pytest.raises(ValueError, match=cause):
        permutation_test(fit, **options)
