import math

import mpmath
import pytest

from fitscope.stats import distributions
from fitscope.stats.normal_scores import normal_scores
from support.closeness import assert_close


def beta_below(a, b, odds):
    with mpmath.workdps(40):
        return float(mpmath.betainc(a, b, 0, 1 / (1 + mpmath.mpf(odds)), regularized=True))


@pytest.mark.parametrize("df", [1, 2, 7, 30, 201, 5000])
@pytest.mark.parametrize("t", [0, 1e-6, 0.5, 1.7, 4, 35])
def test_t_tails(t, df):
    assert_close(distributions.t_tails(-t, df), beta_below(df / 2, 0.5, t * t / df), rel=1e-11)


@pytest.mark.parametrize(("f", "top", "bottom"), [(0.1, 3, 5), (1.1, 400, 600), (1e4, 10, 100)])
def test_f_tail(f, top, bottom):
    expected = beta_below(bottom / 2, top / 2, f * top / bottom)
    assert_close(distributions.f_tail(f, top, bottom), expected, rel=1e-11)


@pytest.mark.parametrize("df", [1, 2, 5, 100, 1999])
@pytest.mark.parametrize("x", [0, 0.01, 3, 110, 1200, 2100])
def test_chi_square_tail(x, df):
    expected = float(mpmath.gammainc(df / 2, x / 2, regularized=True))
    assert_close(distributions.chi_square_tail(x, df), expected, rel=1e-11)


@pytest.mark.parametrize("df", [1, 2, 9, 5000])
@pytest.mark.parametrize("level", [0.01, 0.5, 0.95, 1 - 1e-12])
def test_t_critical_inverts_the_tails(level, df):
    t = distributions.t_critical(level, df)
    assert_close(beta_below(df / 2, 0.5, t * t / df), 1 - level, rel=1e-11)


@pytest.mark.parametrize("n", [1, 2, 11, 100_000])
def test_normal_scores(n):
    scores = normal_scores(n)
    for i in {0, n // 7, n // 2, n - 1}:
        expected = math.sqrt(2) * mpmath.erfinv(2 * (mpmath.mpf(i) + 0.625) / (n + 0.25) - 1)
        assert_close(scores[i], float(expected), rel=1e-10, absolute=1e-14)
