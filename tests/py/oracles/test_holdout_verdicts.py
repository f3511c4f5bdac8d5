"""What is claimed from one held-out set, by simulation."""

import numpy as np
import pytest

from fitscope.stats.holdout import Split


def claims(rows, worse, draw):
    """How often each of two predictions, whose errors share the noise, is called the worse."""
    rng, split, counts = np.random.default_rng(rows), Split(np.zeros(rows, np.intp)), np.zeros(2)
    for _ in range(1000):
        noise, own, other = draw(rng, (3, rows))
        a, b = split.errors(noise + worse * own / 2, None), split.errors(noise + other / 2, None)
        counts += a.is_clearly_above(b), b.is_clearly_above(a)
    return counts / 1000


def normal(rng, shape):
    return rng.normal(size=shape)


def heavy_tailed(rng, shape):
    return rng.standard_t(4, shape)


@pytest.mark.parametrize("draw", [normal, heavy_tailed])
@pytest.mark.parametrize("rows", [5, 30, 300])
def test_equally_good_predictions_are_seldom_told_apart(rows, draw):
    assert claims(rows, 1, draw).sum() <= 0.065


def test_a_real_difference_is_found():
    found, reversed_ = claims(130, 2, normal)
    assert (found > 0.9, reversed_) == (True, 0)
