import numpy as np
import pytest

from fitscope import leave_one_out, polyfit
from fitscope.stats.degrees import Degrees
from support.closeness import assert_close
from support.data import normal

SPREAD = normal("x", 20)


@pytest.mark.parametrize(
    "x",
    [SPREAD, 1.7e12 + 1000 * np.arange(20), 1e-20 * SPREAD, np.exp(2 * SPREAD), SPREAD.round()],
    ids=["normal", "timestamps", "tiny", "skewed", "repeated"],
)
def test_each_degree_agrees_with_a_fit_of_its_own(x):
    y = 100 + normal("y", 20)
    degrees, between = Degrees(x, y, 15), x[1:] / 2 + x[:-1] / 2
    for degree in (0, 1, 2, 5, 10, 15):
        fit = polyfit(x, y, degree)
        assert_close(degrees.train_mse[degree], fit.rmse**2, 1e-8)
        assert_close(degrees.fitted(degree), fit.fitted, 1e-9)
        assert_close(degrees.predict(between)[degree], fit.predict(between), 1e-7)
        assert_close(degrees.leave_one_out_mse[degree], leave_one_out(fit).mse, 1e-6)
