"""The studio's picture of a model is that model, whatever its kind."""

import numpy as np
import pytest

from fitscope.views.studio import picture
from support.studio_views import Analysis, as_text, reply_of

N = 60
ROW = np.arange(N)
A = np.round(2 + 8 * (ROW * 0.618034 % 1), 3)
B = np.round(1 + A / 2 + 4 * (ROW * 0.414214 % 1), 3)
KIND = np.array(["oak", "elm", "ash"])[ROW % 3]
Y = np.round(30 + 2 * A - 3 * B + 4 * (ROW % 3) + np.sin(ROW * ROW), 3)
TREES = as_text(
    a=A,
    b=B,
    kind=KIND,
    wet=ROW // 7 % 2,
    day=np.datetime64("2021-03-01") + np.timedelta64(5, "D") * ROW,
    y=Y,
)


def drawn(analysis, **options):
    return reply_of(picture, **analysis.chosen, **options)


def heights_of_lines(reply):
    """The height of each row's own line, at its x."""
    groups = reply.get("groups", np.zeros(len(reply["xs"]), int))
    lines = [reply["lines"][group] for group in groups]
    return np.array(
        [np.interp(x, line["x"], line["y"]) for x, line in zip(reply["xs"], lines, strict=True)]
    )


@pytest.mark.parametrize(
    ("formula", "settings"),
    [
        ("y ~ a + b + kind", {}),
        ("y ~ poly(a, 3) + log(b) + day", {}),
        ("y ~ a * kind + b", {"weights": "1/a^2"}),
        ("y ~ a * b * kind", {}),
        ("sqrt(y) ~ a + I(a / b) + factor(wet) * kind", {}),
        ("y ~ 0 + a + kind", {}),
        *(
            ("y ~ a * b + kind", {"method": method, "penalty": 2.0, "excluded": [4]})
            for method in ("ridge", "lasso", "elastic_net", "huber", "quantile")
        ),
    ],
)
def test_every_point_lies_at_its_own_residual_from_its_line(formula, settings):
    analysis = Analysis(TREES, formula, **settings)
    for predictor in analysis.predictors:
        reply = drawn(analysis, plotted=predictor["name"])
        assert reply["plotted"] == predictor["name"]
        gaps = reply["ys"] - heights_of_lines(reply)
        assert gaps == pytest.approx(analysis.fitted["residuals"], abs=5e-3, nan_ok=True)
        assert all(("band" in line) == ("method" not in settings) for line in reply["lines"])
        assert ("weights" in reply) == ("weights" in settings)


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso", "huber", "quantile"])
def test_the_slope_drawn_is_the_slope_in_the_table(method):
    analysis = Analysis(TREES, "y ~ b + a + kind", method=method, penalty=2.0)
    reply = drawn(analysis, plotted="b")
    assert (reply["by"], reply["slope_of"], len(reply["lines"])) == ("kind", "b", 3)
    for line in reply["lines"]:
        seen = (line["y"][-1] - line["y"][0]) / (line["x"][-1] - line["x"][0])
        assert [seen, line["slope"]] == pytest.approx([analysis.model["estimate"][1]] * 2)


def test_with_nothing_held_the_points_are_the_data():
    reply = drawn(Analysis(TREES, "y ~ a + I(a^2)"))
    assert (reply["xs"].tolist(), reply["ys"].tolist()) == (A.tolist(), Y.tolist())
    (line,) = reply["lines"]
    assert line["y"] == pytest.approx(np.polyval(np.polyfit(A, Y, 2), line["x"]))
    assert "slope_of" not in reply
    assert drawn(Analysis(TREES, "y ~ a * kind"))["ys"].tolist() == Y.tolist()


def test_two_numbers_that_interact_give_lines_at_round_values_of_the_other():
    analysis = Analysis(TREES, "y ~ a * b")
    reply, (_, of_a, _, of_both) = drawn(analysis, plotted="a"), analysis.model["estimate"]
    values = [line["value"] for line in reply["lines"]]
    assert values == [round(value, 1) for value in np.sort(B)[[10, 30, 50]].tolist()]
    slopes = [line["slope"] for line in reply["lines"]]
    assert slopes == pytest.approx([of_a + of_both * value for value in values])
    assert reply["is_rounded"]

    alone = drawn(analysis, plotted="a", by="")
    assert (len(alone["lines"]), alone["held_count"], alone["held"][0][0]) == (1, 1, "b")
    switch = drawn(Analysis(TREES, "y ~ a * wet"), plotted="a")
    assert ([line["value"] for line in switch["lines"]], switch["is_rounded"]) == ([0, 1], False)


def test_logarithms_are_drawn_in_their_own_units():
    analysis = Analysis(TREES, "log(y) ~ log(a)")
    reply = drawn(analysis)
    assert (reply["x"], reply["y"]) == (
        {"name": "a", "scale": "log"},
        {"name": "y", "scale": "log"},
    )
    assert reply["ys"] == pytest.approx(Y)
    intercept, power = analysis.model["estimate"]
    (line,) = reply["lines"]
    assert line["y"] == pytest.approx(np.exp(intercept) * line["x"] ** power)
    assert (reply["slope_of"], line["slope"]) == ("log(a)", pytest.approx(power))
    plain = drawn(analysis, plain_axes=True)
    assert plain["x"]["scale"] == plain["y"]["scale"] == "linear"
    assert reply["fitted_as"] == plain["fitted_as"] == "log(y)"
    assert "fitted_as" not in drawn(Analysis(TREES, "sqrt(y) ~ a"))
    assert drawn(Analysis(TREES, "y ~ day"))["x"]["scale"] == "date"


def test_categories_are_drawn_at_their_means_with_the_baseline_first():
    analysis = Analysis(TREES, "y ~ kind", baselines=[(2, 2)])
    reply, (kinds,) = drawn(analysis), analysis.predictors
    assert (reply["x"]["scale"], reply["levels"]) == ("category", kinds["levels"])
    means = [Y[name == KIND].mean() for name in kinds["level_names"]]
    assert reply["lines"][0]["y"] == pytest.approx(means)


def test_a_number_is_chosen_first_and_a_feature_stands_for_its_column():
    analysis = Analysis(TREES, "y ~ kind + day + log(b)")
    assert drawn(analysis)["plotted"] == drawn(analysis, plotted="gone")["plotted"] == "b"
    assert drawn(Analysis(TREES, "y ~ day + a + kind + b"))["leading"][-1] == "day"
    assert drawn(analysis, plotted="kind = oak")["plotted"] == "kind"
    assert drawn(analysis, plotted="b", added=True)["plotted"] == "log(b)"


def test_places_where_the_model_has_no_value_are_left_out():
    reply = drawn(Analysis(TREES, "y ~ log(b - a / 2)"), plotted="a", by="")
    ((_, held),) = reply["held"]
    assert np.isnan(reply["ys"]).tolist() == (held <= A / 2).tolist()
    reply = drawn(Analysis(as_text(x=[-2, -1, 1, 2], y=[1, 0, 4, 2]), "y ~ I(1 / x)"))
    assert np.isfinite(reply["lines"][0]["y"]).all()


def test_a_column_that_the_others_explain_has_no_band_and_no_added_variable_plot():
    analysis = Analysis(as_text(a=A, twice=2 * A, y=Y), "y ~ a + twice")
    assert "band" not in drawn(analysis, plotted="a")["lines"][0]
    with pytest.raises(ValueError, match="The other terms explain all of a"):
        drawn(analysis, plotted="a", added=True)


def test_the_equation_names_each_term_that_is_kept():
    exact = as_text(x=[1, 2, 3, 5], g=["u", "v", "u", "v"], y=[-1, 2.5, 0, 4])
    assert Analysis(exact, "y ~ x + g").model["equation"] == "y = −1.5 + 0.5 × x + 3 × (g = v)"
    assert Analysis(exact, "y ~ x", method="lasso", penalty=99.0).model["equation"] == "y = 1.375"
