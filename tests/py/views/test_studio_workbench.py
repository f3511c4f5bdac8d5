"""Formulas, weights, methods and remedies, as the studio's views give them."""

import re

import numpy as np
import pytest

import fitscope
from fitscope.model.formula import written_name
from fitscope.views.studio import anova, figure, fitting, formula
from support.closeness import assert_close
from support.data import normal
from support.studio_views import Analysis, as_text, read_file, reply_of

STANDARDS = as_text(x=[1, 2, 3, 5, 8, 10, 15, 20], y=[2.3, 3.8, 6.4, 9.7, 17.1, 19.2, 31.8, 38.5])
X = np.linspace(1, 30, 60)
NOISE, OTHER, THIRD = normal(5, 3, 60)


def typed(text, box="formula"):
    content = as_text(who="pqrs", **{"a b": [1, 2, 4, 3]}, g="uvuw", y=[3, 1, 4, 1])
    columns = read_file(content)["contents"]["columns"]
    return reply_of(formula, columns=columns, box=box, text=text, aside=[0])


def own(column, form="$1"):
    return {"form": form, "columns": [column]}


def test_a_typed_formula_is_saved_with_its_columns_by_place():
    assert typed('y/`a b` ~ 0 + log(`a b`) * factor(g, baseline = "v")')["model"] == {
        "response": {"form": "I($1/$2)", "columns": [3, 1]},
        "terms": [[own(1, "log($1)")], [own(2)], [own(1, "log($1)"), own(2)]],
        "intercept": False,
        "baselines": [(2, 1)],
    }
    assert typed("y ~ .")["model"]["terms"] == [[own(1)], [own(2)]]
    assert typed("1 / y^2", "weights")["model"] == {"weights": own(3, "1/$1^2")}
    assert typed(" ", "weights")["model"] == {"weights": None}


def test_a_fault_is_marked_in_the_text_and_a_square_that_r_would_ignore_is_refused():
    fault = typed("log(y) ~ g + g + g + 😀 + g")["fault"]
    assert fault["text"] == ("…g + g + g + ", "😀", " + g")
    with pytest.raises(ValueError, match=r"I\("):
        typed("y ~ `a b`^2")


@pytest.mark.parametrize("text", ["g ~ y", "y ~ log(g)", "y ~ `a b`:poly(g, 2)", "1/g"])
def test_categories_taken_for_numbers_are_refused_before_they_replace_the_model(text):
    with pytest.raises(ValueError, match="g holds categories"):
        typed(text, "formula" if "~" in text else "weights")


def test_a_weighted_line_through_the_origin_has_rs_summary():
    # summary(lm(y ~ 0 + x, weights = 1/x^2))
    reply = Analysis(STANDARDS, "y ~ 0 + x", weights="1/x^2").model
    overall = reply["overall"]
    assert_close(reply["estimate"], [0, 2.046979167], 1e-7)
    assert_close(reply["tests"]["std_error"], [np.nan, 0.051591232], 1e-6)
    assert_close(
        overall["residuals"], [-0.1469792, -0.1232292, -0.01697917, 0.08739583, 0.2530208], 1e-6
    )
    assert [reply["r2"], overall["sigma"], overall["f"]] == pytest.approx(
        [0.99557314, 0.14592204, 1574.2549]
    )
    assert (overall["df_model"], overall["df_residual"]) == (1, 7)


def test_the_diagnostics_are_those_of_the_weighted_fit_with_no_intercept():
    found = Analysis(STANDARDS, "y ~ 0 + x", weights="1/x^2")
    drawn = figure.view(found.description, "diagnostics", found.names)
    assert drawn["r2"] == found.model["r2"]
    assert_close(drawn["rows"]["leverage"], np.full(8, 1 / 8))


def test_a_row_of_weight_0_is_counted_apart_and_a_bad_weight_names_its_rows():
    content = as_text(x=[0, 1, 2, 3, 4], w=[1, 0, "", 2, 1], g="uvuvu", y=[1, 9, 9, 7, 9])
    found = Analysis(content, "y ~ x", weights="w")
    assert found.design["status"].tolist() == [0, 3, 1, 0, 0]
    assert found.model["estimate"] == pytest.approx([1, 2])
    for weights, words, rows in [("1/x", "x is 0 in row 1", [0]), ("2 - x", "negative", [3, 4])]:
        refused = Analysis(content, "y ~ x", weights=weights).design
        assert words in refused["problem"]
        assert refused["culprits"].tolist() == rows
    assert "g holds categories" in Analysis(content, "y ~ x", weights="g").design["problem"]


@pytest.mark.parametrize(
    ("method", "fit", "options"),
    [
        ("huber", fitscope.huber, {}),
        ("quantile", fitscope.quantile_regression, {"q": 0.8}),
        ("elastic_net", fitscope.elastic_net, {"lam": 40.0, "l1_ratio": 0.3}),
    ],
)
def test_each_method_is_the_librarys_with_its_settings_and_the_weights(method, fit, options):
    content = as_text(x=X, z=OTHER, y=X + OTHER + NOISE**3)
    found = Analysis(
        content, "y ~ x * z", "1/x", method=method, quantile=0.8, mix=0.3, penalty=40.0
    )
    columns = np.column_stack([X, OTHER, X * OTHER])
    expected = fit(columns, X + OTHER + NOISE**3, weights=1 / X, **options)
    assert found.model["estimate"] == pytest.approx(expected.parameters, rel=1e-5)


def test_standardized_effects_under_counts_are_those_of_the_repeated_rows():
    columns, counts = {"x": X, "z": OTHER, "y": X + OTHER + NOISE}, np.where(X.mean() < X, 9, 1)
    weighted = Analysis(as_text(**columns, w=counts), "y ~ x + z", "w").model
    repeated = {name: np.repeat(values, counts) for name, values in columns.items()}
    assert_close(weighted["unit"], Analysis(as_text(**repeated), "y ~ x + z").model["unit"])


def test_comparing_methods_keeps_the_elastic_nets_cross_validation():
    found = Analysis(as_text(x=X, z=OTHER, y=X + OTHER + NOISE), "y ~ x + z", method="elastic_net")
    before = fitting.validation(found.sample, 0.5)
    assert found.comparison["beats_mean"]
    assert fitting.validation(found.sample, 0.5) is before


def test_a_penalty_says_that_it_needs_an_intercept():
    with pytest.raises(ValueError, match="need an intercept"):
        _ = Analysis(STANDARDS, "y ~ 0 + x", method="ridge").model


@pytest.mark.parametrize("errors", ["classical", "hc3"])
def test_the_analysis_of_variance_agrees_with_the_coefficients(errors):
    content = as_text(x=X, g="uvw" * 20, y=X / 9 + X * NOISE / 9)
    found = Analysis(content, "y ~ x + g", errors=errors)
    x, g = reply_of(anova, **found.chosen)["terms"]
    assert (x["name"], x["df"], g["name"], g["df"]) == ("x", 1, "g", 2)
    assert x["f"] == pytest.approx(found.model["tests"]["t"][1] ** 2)


def written(variable, columns):
    names = [written_name(columns[at]["name"]) for at in variable["columns"]]
    return re.sub(r"\$(\d+)", lambda mark: names[int(mark[1]) - 1], variable["form"])


def accepted(content, found, offer):
    """The analysis once the page has applied an offer."""
    change, columns = offer.get("model", {}), found.columns
    left, right = found.description["formula"].split(" ~ ")
    if "response" in change:
        left = written(change["response"], columns)
    if "terms" in change:
        right = "+".join(":".join(written(v, columns) for v in term) for term in change["terms"])
    weights = written(change["weights"], columns) if "weights" in change else None
    return Analysis(content, f"{left} ~ {right}", weights, excluded=offer.get("rows", ()))


@pytest.mark.parametrize(
    ("y", "assumption", "label"),
    [
        ((X - 12) ** 2 + 9 * NOISE, "linearity", "Add x²"),
        (9 * np.log(X) + NOISE / 2, "linearity", "Use log(x)"),
        ((X / 6) * (OTHER + 3) * 2 - 20 + NOISE / 2, "linearity", "Add x × z"),
        (np.exp(X / 20 + OTHER / 2 + NOISE / 20), "linearity", "Explain log(y)"),
        (
            2 * X + X * np.resize([1, -1, -1.2, 0.4, 1.5, -0.3], 60) / 5,
            "equal variance",
            "Weight by 1/x²",
        ),
    ],
)
def test_a_remedy_that_is_offered_mends_the_fault(y, assumption, label):
    content = as_text(x=X, z=OTHER, u=THIRD, y=y)
    found = Analysis(content, "y ~ x + z + u")
    offers = {offer["label"]: offer for offer in found.checks[assumption]["offers"]}
    assert "Add x × u" not in offers
    assert accepted(content, found, offers[label]).checks[assumption]["check"].verdict == "ok"


def test_the_residual_plots_leave_advice_to_the_verdicts_which_know_the_method():
    found = Analysis(as_text(x=X, y=X**2 + NOISE), "y ~ x")
    story = figure.view(found.description, "diagnostics", ["x"])["story"]
    assert story == {"about": "linearity", "may_be_slight": False}


def test_a_calibration_with_proportional_noise_is_offered_weights_and_no_detour():
    x = np.repeat([1, 2, 5, 10, 20, 50, 100, 200], 3)
    found = Analysis(as_text(x=x, y=2 * x * (1 + NOISE[:24] / 20))).checks
    labels = [offer["label"] for each in found.values() for offer in each["offers"]]
    assert labels[-2:] == ["Weight by 1/x²", "Use robust standard errors"]
    assert found["normality"]["advice"].startswith("Mend the ")


def test_nothing_is_offered_that_cannot_help():
    sound = Analysis(as_text(x=X, y=X + NOISE)).checks
    assert [each["offers"] for each in sound.values()] == [[]] * 4
    # The spread shrinks as x grows, so weights of 1/x would make matters worse.
    narrowing = as_text(x=X, y=X + (31 - X) * NOISE)
    offers = Analysis(narrowing).checks["equal variance"]["offers"]
    assert offers == [{"label": "Use robust standard errors", "method": {"errors": "hc3"}}]
    mended = Analysis(narrowing, errors="hc3").checks["equal variance"]
    assert (mended["offers"], mended["advice"]) == (
        [],
        "Your robust standard errors allow for that.",
    )


def test_outliers_are_named_by_their_rows_in_the_table_and_one_that_bends_the_fit_can_go():
    x, y = np.append(X[:20], 25), np.append(X[:20] + np.tanh(NOISE[:20]) / 2, 5)
    content = as_text(x=x, y=y)
    found = Analysis(content, excluded=[0])
    assert figure.view(found.description, "diagnostics", ["x"])["outliers"][0] == 20
    assert found.checks["linearity"]["offers"][0] == {"label": "Exclude row 21", "rows": [20]}
    sound = Analysis(content, excluded=[20])
    assert figure.view(sound.description, "diagnostics", ["x"])["outliers"] == []
