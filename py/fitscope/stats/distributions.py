"""Tail areas and quantiles of the normal, t, F and chi-square distributions.

A tail is always computed directly, never as 1 minus the rest, so a p-value of 1e-200 has as many
correct digits as one of 0.05. This file also runs on MicroPython: see numerics/portable.py.
"""

import math

from ..numerics.portable import log1p, lru_cache

_CONVERGED = 2.0**-50


def normal_tail(z: float) -> float:
    """P(Z > z)."""
    return math.erfc(z / math.sqrt(2)) / 2


def t_tails(t: float, df: float) -> float:
    """P(|T| > |t|): the two-sided p-value."""
    return f_tail(t * t, 1, df)


def f_tail(f: float, df_model: float, df_residual: float) -> float:
    """P(F > f)."""
    if df_model == 2 and f >= 0:
        return math.exp(-df_residual / 2 * math.log1p(2 * f / df_residual))
    return beta_below(df_residual / 2, df_model / 2, odds_against=f * df_model / df_residual)


def chi_square_tail(x: float, df: int) -> float:
    """P(χ² > x), which for whole degrees of freedom is a finite sum."""
    if x <= 0:
        return 1.0
    half = x / 2
    orders = (df / 2 - k for k in range(1, df // 2 + 1))
    total = math.fsum(math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in orders)
    if df % 2:
        total += math.erfc(math.sqrt(half))
    return min(total, 1.0)


def beta_below(a: float, b: float, odds_against: float) -> float:
    """P(B < x) for B ~ Beta(a, b). The odds (1 − x) / x give both x and 1 − x to full precision."""
    if math.isnan(odds_against):
        return math.nan
    if odds_against <= 0:
        return 1.0
    if odds_against == math.inf:
        return 0.0
    log_x = -log1p(odds_against)
    log_rest = -log1p(1 / odds_against)
    density = math.exp(a * log_x + b * log_rest - _log_beta(a, b))
    x = 1 / (1 + odds_against)
    if x < (a + 1) / (a + b + 2):
        return density / (a * _beta_fraction(a, b, x))
    return 1 - density / (b * _beta_fraction(b, a, odds_against * x))


@lru_cache(maxsize=64)
def t_critical(level: float, df: float) -> float:
    """The t with P(|T| < t) = level, by Newton's method on log P(|T| > t) against log t."""
    t, log_constant = 2.0, -_log_beta(df / 2, 0.5) - math.log(df) / 2
    for _ in range(100):
        tails = t_tails(t, df)
        density = math.exp(log_constant - (df + 1) / 2 * log1p(t * t / df))
        step = (math.log(tails) - log1p(-level)) * tails / (2 * t * density)
        t *= math.exp(min(step, 1.0))
        if abs(step) < 1e-8:
            break
    return t


def _beta_fraction(a: float, b: float, x: float) -> float:
    """The continued fraction 1 + d₁/(1 + d₂/(1 + …)) of the beta integral, by Lentz's method."""
    value, upper, lower = 1.0, 1.0, 0.0
    for m in range(100_000):
        before = value
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        for d in (odd, even):
            lower = 1 / (1 + d * lower or 1e-300)
            upper = 1 + d / upper or 1e-300
            value *= upper * lower
        if abs(value - before) <= _CONVERGED * abs(value):
            break
    return value


def _log_beta(a: float, b: float) -> float:
    small, large = sorted((a, b))
    if large < 100:
        return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    # lgamma(large) and lgamma(a + b) nearly cancel, so Stirling's series gives their difference.
    rise = (large - 0.5) * log1p(small / large) + small * (math.log(a + b) - 1)
    return math.lgamma(small) - rise + _stirling_rest(large) - _stirling_rest(a + b)


def _stirling_rest(x: float) -> float:
    return 1 / (12 * x) - 1 / (360 * x**3) + 1 / (1260 * x**5)
