"""The bootstrap, the permutation test and the sampling figure, against SciPy and by simulation."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from fitscope import bootstrap, ols, permutation_test
from fitscope.stats.repeated_samples import noise_of, t_density, usual_counts
from fitscope.stats.resampling import random_orders, uniform_draws
from fitscope.views.sampling import view
from support.views import sample_of

NO_DATA = sample_of([], x=[])


def slope(x, y, axis=-1):
    dx = x - x.mean(axis, keepdims=True)
    return (dx * y).sum(axis) / (dx * dx).sum(axis)


def points(seed, n, strength):
    rng = np.random.default_rng(seed)
    x = rng.exponential(size=n)
    return x, strength * x + (0.3 + x) * rng.normal(size=n)


def test_the_bootstrap_agrees_with_scipys():
    x, y = points(0, 40, 1)
    ours = bootstrap(ols(x, y), 20_000)
    theirs = stats.bootstrap(
        (x, y), slope, paired=True, n_resamples=20_000, method="percentile", rng=0
    )
    assert ours.stderr[1] == pytest.approx(theirs.standard_error, rel=0.025)
    assert ours.intervals[1] == pytest.approx(theirs.confidence_interval, abs=0.1 * ours.stderr[1])
    ends = np.percentile(ours.draws, [2.5, 97.5], axis=0, method="weibull")
    assert ours.intervals == pytest.approx(ends.T)
    assert ours.stderr == pytest.approx(ours.draws.std(axis=0, ddof=1))


@pytest.mark.parametrize(("n", "allowed"), [(7, 1e-12), (40, 0.012)])
def test_the_permutation_test_agrees_with_scipys(n, allowed):
    x, y = points(1, n, 0.2)
    theirs = stats.permutation_test(
        (y,),
        lambda y, axis: abs(slope(x, y)),
        permutation_type="pairings",
        alternative="greater",
        n_resamples=20_000,
        rng=0,
    )
    assert 0.01 < theirs.pvalue < 0.99
    assert permutation_test(ols(x, y), 20_000).p == pytest.approx(theirs.pvalue, abs=allowed)


def test_every_order_is_as_likely_as_any_other():
    counts = Counter(map(bytes, np.concatenate(list(random_orders(4, 12_000, 0)))))
    assert len(counts) == 24
    assert stats.chisquare(list(counts.values())).pvalue > 0.01


def test_bootstrap_intervals_cover_under_unequal_noise():
    rng, covered = np.random.default_rng(2), 0
    x = np.linspace(0, 1, 100)
    for seed in range(300):
        lower, upper = bootstrap(ols(x, x * x * rng.normal(size=100)), 300, seed).intervals[1]
        covered += lower <= 0 <= upper
    assert 0.91 <= covered / 300 <= 0.98


def test_a_column_is_tested_at_its_level_beside_a_strong_correlated_one_and_with_weights():
    rng, alarms, finds = np.random.default_rng(3), 0, 0
    for seed in range(400):
        a, weights = rng.normal(size=20), np.exp(rng.normal(size=20))
        X = np.c_[a, a + rng.normal(size=20) / 2]
        y = 5 * a + rng.standard_t(4, 20) / np.sqrt(weights)
        alarms += permutation_test(ols(X, y, weights=weights), 99, seed, columns="x2").p <= 0.05
        if seed < 100:
            fit = ols(X, y + 3 * X[:, 1], weights=weights)
            finds += permutation_test(fit, 99, seed, columns="x2").p <= 0.05
    assert 0.025 <= alarms / 400 <= 0.075
    assert finds >= 90


@pytest.mark.parametrize(
    ("shape", "law"),
    [
        ("normal", stats.norm()),
        ("heavy", stats.t(3, scale=3**-0.5)),
        ("cauchy", stats.cauchy(scale=stats.norm.ppf(0.75))),
    ],
)
def test_each_kind_of_noise_has_its_distribution(shape, law):
    u, v = next(uniform_draws(20_000, 2, 0))
    assert stats.kstest(noise_of(shape, u, u, v), law.cdf).pvalue > 0.01


@pytest.mark.parametrize("n", [3, 5, 50])
def test_each_curve_is_the_distribution_of_what_is_plotted_under_it(n):
    reply = view(NO_DATA, 10_000, n=n)
    deviation = 2 / np.sqrt(n * reply["x"].var())
    for values, bins, law in [
        (reply["t"], reply["t_bins"], stats.t(n - 2)),
        (reply["slopes"], reply["bins"], stats.norm(0.5, deviation)),
    ]:
        assert stats.kstest(values, law.cdf).pvalue > 0.01
        xs = np.linspace(bins["low"], bins["high"], len(bins["curve"]))
        assert bins["curve"] == pytest.approx(law.pdf(xs) * np.ptp(xs) / bins["count"])
    assert t_density(reply["t"], 998) == pytest.approx(stats.t(998).pdf(reply["t"]))


@pytest.mark.parametrize("trials", [1, 7, 100, 1000, 10_000])
def test_the_usual_counts_are_the_binomials(trials):
    assert usual_counts(trials, 0.05) == stats.binom.interval(0.99, trials, 0.05)


@pytest.mark.parametrize(
    ("options", "expected", "least"),
    [
        ({}, {"holds", "fluke"}, 100),
        ({"n": 3}, {"holds", "fluke"}, 100),
        ({"shape": "heavy"}, {"holds"}, 95),
        ({"shape": "unequal"}, {"under"}, 100),
        ({"shape": "unequal", "errors": "hc3", "n": 100}, {"holds"}, 90),
        ({"shape": "cauchy", "errors": "hc3"}, {"over"}, 90),
    ],
)
def test_the_verdict_on_a_thousand_intervals(options, expected, least):
    verdicts = [view(NO_DATA, 1000, seed, **options)["verdict"] for seed in range(100)]
    assert sum(verdict in expected for verdict in verdicts) >= least


def test_a_hundred_intervals_never_vouch_for_a_rate_that_is_wrong():
    verdicts = {view(NO_DATA, 100, seed, shape="unequal")["verdict"] for seed in range(100)}
    assert verdicts == {"few", "under"}


def test_the_verdict_on_shuffles_has_few_false_alarms_and_finds_a_link():
    rng, x = np.random.default_rng(4), np.arange(20.0)
    noises = rng.standard_t(3, (200, 20))

    def verdicts(ys):
        return [view(sample_of(y, x=x), 500, method="shuffle")["verdict"] for y in ys]

    assert 2 <= verdicts(noises).count("rare") <= 14
    assert verdicts(noises[:50] + 0.4 * x).count("rare") >= 45
