import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from support.finger import Finger
from support.views import typed_back_in

SINE = {
    1: (0.234291, 0.201247),
    3: (0.067278, 0.013127),
    5: (0.065369, 0.014140),
    10: (0.036424, 0.374568),
    15: (0.008189, 20.3079),
}


def points(widget):
    return (np.array(widget.data[name]) for name in "xy")


def equation_at(widget, x):
    shown = widget.element.get_by_role("group", name="Equation").inner_text()
    right, _, shift = shown.removeprefix("y = ").partition("with t = ")
    return typed_back_in(right.strip(), x, shift and typed_back_in(shift, x))


def test_the_sine_overfits_and_a_penalty_tames_it(show):
    poly = show("<fitscope-poly></fitscope-poly>").wait_for("live")
    sliders = poly.element.get_by_role("slider")
    expect(sliders).to_have_count(1)  # That of λ comes with a penalty.
    degree, strength = sliders.nth(0), sliders.nth(1)
    sentence = poly.element.locator(".sentence")
    for value, errors in SINE.items():
        degree.fill(str(value))
        result = poly.result
        assert (result["trainMse"], result["truthMse"]) == pytest.approx(errors, rel=1e-4)
        assert result["testMse"] == pytest.approx(result["truthMse"] + 0.3**2)
        assert result["errors"]["test"][value] == result["testMse"]
    assert result["largestCoefficient"] == pytest.approx(8291.54, abs=0.005)
    assert result["bestDegree"] == 3
    expect(sentence).to_contain_text("Degree 15 overfits")
    x, y = points(poly)
    exact = np.polynomial.Chebyshev.fit(x, y, 15)
    assert equation_at(poly, x) == pytest.approx(exact(x), abs=np.ptp(y) / 1000)

    poly.element.get_by_label("Resample", exact=True).check()
    wild = poly.result["spread"]
    poly.button("Draw again").click()
    assert poly.result["spread"] != wild

    oracles = {
        "Ridge": lambda lam: Ridge(lam),
        "Lasso": lambda lam: Lasso(lam / 40, tol=1e-12, max_iter=10**6),
    }
    for name, oracle in oracles.items():
        poly.element.get_by_label("Penalty", exact=True).select_option(label=name)
        result = poly.result
        assert result["truthMse"] < 0.06 and result["spread"] < wild / 4
        expect(sentence).to_contain_text("tames degree 15")
        strength.press("ArrowRight")
        assert poly.result["lambda"] == 0.18
        powers = (x[:, None] - 3.1) ** np.arange(1, 16)
        fitted = make_pipeline(StandardScaler(), oracle(0.18)).fit(powers, y).predict(powers)
        assert equation_at(poly, x) == pytest.approx(fitted, abs=np.ptp(y) / 1000)
    assert 0 in poly.result["coef"]

    # What waits during a drag arrives on release.
    poly.drag((0.5, 0.2), (0.6, 0.1))
    assert poly.result["n"] == 21 and poly.result["spread"] > 0
    poly.click(0.97, 0.5, plot=1)
    assert poly.result["lambda"] >= 56


def test_any_points_can_be_edited_and_get_a_curve_or_a_reason(show):
    poly = show('<fitscope-poly example="empty" degree="2"></fitscope-poly>', has_touch=True)
    assert poly.wait_for("live").result["trainMse"] is None
    for place in [(0.2, 0.7), (0.4, 0.3)]:
        Finger(poly.page).tap(poly.at(*place))
    assert not poly.result["unique"]
    expect(poly.element.locator(".sentence")).to_contain_text("only 2 distinct values")
    for place in [(0.6, 0.25), (0.75, 0.5), (0.9, 0.8)]:
        poly.click(*place)
    poly.swipe((0.6, 0.25), (0.55, 0.1))
    poly.canvas.focus()
    poly.press("n", "ArrowUp")
    result, (x, y) = poly.result, points(poly)
    assert [result["intercept"], *result["coef"]] == pytest.approx(np.polyfit(x, y, 2)[::-1])
    others = ~np.eye(5, dtype=bool)
    misses = [np.polyval(np.polyfit(x[o], y[o], 2), x[~o]) - y[~o] for o in others]
    assert result["testKind"] == "leave-one-out"
    assert result["testMse"] == pytest.approx(np.mean(np.square(misses)))

    poly.click(0.15, 0.5, plot=1)
    assert poly.result["degree"] == 0

    stamps, heights = 1.7e12 + 1000 * np.arange(6), [1, 3, None, 2, 5, 4]
    poly.set(data={"x": stamps.tolist(), "y": heights}, degree=4)
    assert "1 row is left out for a missing value." in poly.result["notes"]
    assert equation_at(poly, np.delete(stamps, 2)) == pytest.approx([1, 3, 2, 5, 4], abs=4 / 1000)

    poly.set(degree=16).wait_for("failed")
    expect(poly.element.get_by_role("alert")).to_contain_text("whole number from 0 to 15")
