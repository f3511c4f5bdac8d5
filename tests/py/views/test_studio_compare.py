"""The Compare section: pins on one footing, held-out rows, and subsets beside the lasso."""

import numpy as np
import pytest

from fitscope import anova, cross_validate, lasso, ols, subsets
from fitscope.model.validation import fold_numbers
from fitscope.views.studio import compare, pins
from fitscope.views.studio import subsets as subsets_view
from support.closeness import assert_close
from support.data import normal
from support.reference import reference_file
from support.studio_views import Analysis, as_text, method_of, reply_of

A, B, C, NOISE = normal("compare", 4, 40)
Y = np.exp(2 + A / 2 + B / 3 + NOISE / 5)
MARKED = {"kind": "column", "column": 4, "level": 1}
TESTED = np.arange(40) % 4 == 0
FOLDS = fold_numbers(10, 40, 0)


def table(**changes):
    return as_text(**{"a": A, "b": B, "c": C, "w": 1 + A**2, "test": TESTED * 1, "y": Y} | changes)


def real(name):
    return reference_file(f"sets/{name}.csv").read_bytes()


def entry(formula, weights=None, method="ols", **settings):
    key = f"{formula} {weights} {method} {settings}"
    chosen = method_of(method, **settings)
    return {"key": key, "formula": formula, "weights": weights, "baselines": [], "method": chosen}


def compared(content, *entries, holdout=None):
    """The last entry is the present model."""
    present = Analysis(content, entries[-1]["formula"], entries[-1]["weights"])
    return reply_of(pins, model=present.description, entries=list(entries), holdout=holdout)


def codes(notes):
    return [note.code for note in notes]


def cross_validated(predict, y=Y, weights=None):
    """The RMSE of `predict(training, test)` over the folds."""
    predictions = np.zeros(40)
    for fold in range(10):
        predictions[fold == FOLDS] = predict(fold != FOLDS, fold == FOLDS)
    return np.sqrt(np.average((y - predictions) ** 2, weights=weights))


def test_autos_quadratic_against_its_line_is_as_in_r():
    # anova(l, q), AIC and BIC, for l <- lm(mpg ~ horsepower) and q <- lm(mpg ~ poly(horsepower, 2))
    line, curve = entry("mpg ~ horsepower"), entry("mpg ~ poly(horsepower, 2)")
    reply = compared(real("auto_raw"), curve, line)
    (test,) = reply["nested"]
    assert (test["small"], test["large"]) == (line["key"], curve["key"])
    assert_close([test["f"], test["df"], test["df_residual"]], [101.60828, 1, 389], 1e-7)
    figures = [[each["aic"], each["bic"]] for each in reply["models"]]
    assert_close(figures, [[2274.353522360, 2290.238569719], [2363.323657837, 2375.237443357]])
    assert (reply["best"], reply["models"][1]["score"]["is_behind"]) == (curve["key"], True)


def test_prostates_published_test_error():
    found = Analysis(real("prostate"), "lpsa ~ . - train")
    holdout = {"kind": "column", "column": 9, "level": 0}
    reply = reply_of(compare, model=found.description, holdout=holdout)
    assert (reply["testing"]["tested"], round(reply["methods"][0]["mse"], 3)) == (30, 0.521)
    assert round(reply["mean"]["mse"], 3) == 1.057


def test_bic_picks_six_of_hitters_columns():
    holdout = {"kind": "random", "parts": 2, "seed": 0}
    reply = reply_of(subsets_view, model=Analysis(real("hitters")).description, holdout=holdout)
    assert (reply["is_exact"], len(reply["sizes"]), reply["chosen"]) == (True, 20, 6)
    assert_close(reply["sizes"][6]["bic"], 3817.78523183)  # R's BIC of that subset's lm
    assert_close(reply["sizes"][19]["rmse"], reply["sizes"][19]["lasso_rmse"], 1e-8)


def test_a_row_that_one_model_lacks_is_left_out_of_all():
    gappy = table(b=["", "", *B[2:]])
    reply = compared(gappy, entry("y ~ a + b"), entry("y ~ a"))
    small, large = ols(A[2:], Y[2:]), ols(np.c_[A, B][2:], Y[2:])
    assert (reply["testing"]["rows"], codes(reply["notes"])) == (38, ["shared-rows"])
    assert_close([each["aic"] for each in reply["models"]], [large.aic, small.aic])
    assert_close(reply["nested"][0]["f"], anova(small, large).f)


def test_a_model_that_cannot_be_compared_says_why_and_costs_no_rows():
    others = entry("b ~ a"), entry("y ~ log(b)"), entry("y ~ a", method="quantile", quantile=0.9)
    reply = compared(table(b=["", *B[1:]]), *others, entry("y ~ a"))
    reasons = [codes(each["reasons"]) for each in reply["models"]]
    assert reasons == [["other-response"], ["no-fit"], ["no-likelihood", "other-quantile"], []]
    assert [each["score"] is None for each in reply["models"]] == [True, True, True, False]
    assert reply["testing"]["rows"] == 40


@pytest.mark.parametrize("step", [1, -1])
def test_a_logarithm_is_turned_back_and_has_no_aic_beside_the_plain_response(step):
    reply = compared(table(), *[entry("log(y) ~ a"), entry("y ~ a")][::step])
    logged = reply["models"][::step][0]["score"]
    expected = cross_validated(lambda fit, at: np.exp(ols(A[fit], np.log(Y[fit])).predict(A[at])))
    assert_close(logged["rmse"], expected)
    assert (reply["testing"]["response"], codes(reply["notes"])) == ("y", ["turned-back"])
    assert [np.isnan(each["aic"]) for each in reply["models"]] == [True, False]
    assert (codes(reply["models"][0]["reasons"]), reply["nested"]) == (["other-scale"], [])


def test_errors_are_weighted_only_if_every_model_has_the_same_weights():
    w = 1 + A**2

    def predict(fit, at):
        return ols(A[fit], Y[fit], weights=w[fit]).predict(A[at])

    same = compared(table(), entry("y ~ a", "w"), entry("y ~ a + b", "w"))
    assert_close(same["models"][0]["score"]["rmse"], cross_validated(predict, weights=w))
    assert len(same["nested"]) == 1
    mixed = compared(table(), entry("y ~ a + b"), entry("y ~ a", "w"))
    assert_close(mixed["models"][1]["score"]["rmse"], cross_validated(predict))
    assert (mixed["nested"], codes(mixed["notes"])) == ([], ["unweighted", "not-nested"])


def test_each_model_is_tested_against_the_largest_that_it_contains():
    formulas = ["y ~ a + b + c", "y ~ a", "y ~ w", "y ~ a + b"]
    reply = compared(table(), *map(entry, formulas))
    formula_of = {entry(formula)["key"]: formula for formula in formulas}
    pairs = [(formula_of[pair["small"]], formula_of[pair["large"]]) for pair in reply["nested"]]
    assert pairs == [("y ~ a", "y ~ a + b"), ("y ~ a + b", "y ~ a + b + c")]


@pytest.mark.parametrize("holdout", [None, MARKED])
@pytest.mark.parametrize("weights", [None, "w"])
def test_a_pin_scores_as_its_method_does(holdout, weights):
    formula, names = "y ~ a + b + c", ["ols", "ridge", "lasso"]
    model = Analysis(table(), formula, weights).description
    methods = reply_of(compare, model=model, holdout=holdout)["methods"]
    pinned = compared(table(), *(entry(formula, weights, name) for name in names), holdout=holdout)
    for key in "rmse", "se", "ratio":
        expected = [each[key] for each in methods]
        assert_close([each["score"][key] for each in pinned["models"]], expected, 1e-8)


def test_held_out_rows_have_no_say_in_lambda_or_in_the_subsets():
    X, y = np.c_[A, B, C][~TESTED], Y[~TESTED]
    lam = cross_validate(X, y).lambda_min
    spoilt = np.where(TESTED, 50 * C, Y)
    model = Analysis(table(y=spoilt), "y ~ a + b + c").description

    def rmse(predictions):
        return np.sqrt(np.mean((predictions - spoilt[TESTED]) ** 2, axis=-1))

    own = reply_of(compare, model=model, holdout=MARKED)["methods"][2]
    held_out = np.c_[A, B, C][TESTED]
    assert_close([own["lam"], own["rmse"]], [lam, rmse(lasso(X, y, lam).predict(held_out))])
    sizes = reply_of(subsets_view, model=model, holdout=MARKED)["sizes"]
    assert (sizes[1]["columns"], subsets(X, y).columns[1]) == ([2], (0,))
    assert_close([size["rmse"] for size in sizes], rmse(subsets(X, y).predict(held_out)))


def test_a_subset_names_the_terms_that_would_make_it_the_model():
    group = np.array(list("uvw" * 14))[:40]
    content = table(c=group, y=A + 9 * (group == "w") + NOISE / 9)
    reply = reply_of(subsets_view, model=Analysis(content, "y ~ b + c + log(w) + a").description)
    assert [reply["names"][j] for j in reply["sizes"][2]["columns"]] == ["c = w", "a"]
    terms = [reply["terms"][k] for k in reply["sizes"][2]["terms"]]
    assert terms == [[{"form": "$1", "columns": [2]}], [{"form": "$1", "columns": [0]}]]
    assert reply["splits_terms"]


def test_with_more_columns_than_rows_the_search_is_forward_and_bic_picks_nothing():
    columns = {f"x{j}": column for j, column in enumerate(normal("wide", 40, 14))}
    model = Analysis(as_text(**columns, y=3 * columns["x7"] + NOISE[:14] / 9), "y ~ .").description
    reply = reply_of(subsets_view, model=model)
    assert (reply["is_exact"], reply["chosen"], reply["sizes"][1]["columns"]) == (False, None, [7])


@pytest.mark.parametrize("holdout", [None, MARKED])
@pytest.mark.parametrize("formula", ["y ~ a + b", "y ~ 0 + a + b + w"])
@pytest.mark.parametrize("y", [np.full(40, 0.1), 2 * A])
def test_constant_and_perfect_fits_are_ordinary_results(y, formula, holdout):
    model = Analysis(table(y=y), formula).description
    assert reply_of(subsets_view, model=model, holdout=holdout)["sizes"]
    assert reply_of(compare, model=model, holdout=holdout)["methods"][0]["method"] == "ols"
    perfect, _ = compared(table(y=y), entry("y ~ a"), entry(formula), holdout=holdout)["models"]
    assert (perfect["score"]["rmse"], codes(perfect["reasons"])) == (0, ["perfect-fit"])


@pytest.mark.parametrize(("level", "count"), [(None, 0), (1, 2), (0, 38)])
def test_too_few_rows_on_either_side_are_refused(level, count):
    model = Analysis(table(test=[1, 1] + [0] * 38), "y ~ a").description
    with pytest.raises(ValueError, match=f"holds out {count} of the 40 rows"):
        compare.view(model, MARKED | {"level": level})
