"""The studio's pictures against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf

from fitscope.views.studio import picture
from support.studio_views import Analysis


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(3)
    a, g = random.uniform(1, 9, 90), random.choice(["p", "q", "r"], 90)
    b = a + random.uniform(1, 5, 90)
    y = 5 + a * (g == "q") - np.log(b) + random.normal(size=90) * a / 4
    return pd.DataFrame({"a": a, "b": b, "g": g, "y": y})


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize("weights", [None, "1/a^2"])
def test_curves_bands_and_partial_residuals(frame, weights, errors):
    analysis = Analysis(
        frame.to_csv(index=False), "y ~ a * g + I(a^2) + log(b)", weights, errors=errors
    )
    reply = picture.view(**analysis.chosen, plotted="a")
    model = smf.wls("y ~ a * g + I(a**2) + np.log(b)", frame, weights=frame.a**-2 if weights else 1)
    peer = model.fit(cov_type="HC3" if errors == "hc3" else "nonrobust", use_t=True)
    held = frame.b.median()
    assert reply["ys"] == pytest.approx(
        (peer.predict(frame.assign(b=held)) + peer.resid).to_numpy()
    )
    for line, level in zip(reply["lines"], pd.unique(frame.g.sort_values()), strict=True):
        expected = peer.get_prediction(pd.DataFrame({"a": line["x"], "b": held, "g": level}))
        assert line["y"] == pytest.approx(expected.predicted_mean)
        assert np.column_stack(line["band"]) == pytest.approx(expected.conf_int())


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weights", [None, "1/a^2"])
def test_the_added_variable_plot_is_that_of_two_more_regressions(frame, weights, intercept):
    formula = f"y ~ {int(intercept)} + a + b + I(a^2)"
    analysis = Analysis(frame.to_csv(index=False), formula, weights)
    reply = picture.view(**analysis.chosen, plotted="b", added=True)
    others = np.column_stack([frame.a**0, frame.a, frame.a**2][not intercept :])
    w = frame.a**-2 if weights else 1
    for drawn, column in (reply["xs"], frame.b), (reply["ys"], frame.y):
        assert drawn == pytest.approx(sm.WLS(column, others, w).fit().resid.to_numpy())
    peer = sm.WLS(frame.y, np.column_stack([frame.b, others]), w).fit()
    (line,) = reply["lines"]
    assert line["slope"] == pytest.approx(peer.params.iloc[0])
    ends = [side[-1] / line["x"][-1] for side in line["band"]]
    assert ends == pytest.approx(peer.conf_int().iloc[0].tolist())
