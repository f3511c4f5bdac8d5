"""F tests of nested models and of terms, against R and against refitting."""

import numpy as np
import pytest

from fitscope import anova, inference, lm, ols, polyfit, ridge
from support.closeness import assert_close
from support.data import trial

DATA = trial()


def test_nested_models_equal_rs():
    # anova(lm(log(y) ~ a, d, weights = w), lm(log(y) ~ a*f + sqrt(b), d, weights = w))
    small, large = (lm(f"log(y) ~ {right}", DATA, weights="w") for right in ("a", "a*f + sqrt(b)"))
    test = anova(small, large)
    assert (test.df, test.df_residual) == (5, 23)
    assert_close([test.f, test.p], [12.2099527504496, 7.46971273140016e-06])
    assert_close(test.sum_sq, 2.33999035655006)
    assert anova(large, small) == test
    assert repr(test).startswith("F 12.21 on 5 and 23 degrees of freedom, p 7.47e-06")
    # anova(lm(y ~ 1, d), lm(y ~ f, d))
    assert_close(anova(lm("y ~ 1", DATA), lm("y ~ f", DATA)).f, 9.98600755441667)


def test_type_two_with_an_empty_cell_equals_rs_refits():
    # Differences of deviance(lm(…, d, weights = w)), each term last among those not containing it.
    table = anova(lm("y ~ f*g + a", DATA, weights="w"))
    sums = np.array([50.51647618031873, 1.79200487367757, 116.42278681819863, 2.23546583180556])
    assert table.terms == ("f", "g", "a", "f:g")
    assert table.df.tolist() == [2, 1, 1, 1]
    assert_close(table.sum_sq, sums, rel=1e-11)
    assert_close(table.f, sums / table.df / (129.30597920744242 / 24), rel=1e-11)
    assert repr(table).splitlines()[-1].split() == ["residuals", "129.306", "24"]


def test_a_term_that_adds_nothing_has_no_test():
    data = DATA | {"twice": 2 * DATA["a"], "same": np.ones(30)}
    table = anova(lm("y ~ a + twice + same + b", data))
    assert table.df.tolist() == [0, 0, 0, 1]
    assert_close(table.f, [np.nan] * 3 + [anova(lm("y ~ a + b", data)).f[1]])
    assert [note.code for note in table.notes] == ["redundant-term"]


@pytest.mark.parametrize("errors", ["classical", "hc3"])
@pytest.mark.parametrize("unit", [1, 1e-200, 1e200])
def test_one_columns_f_is_the_square_of_its_t(errors, unit):
    fit = ols(np.column_stack([1.7e12 + DATA["a"], DATA["b"]]), DATA["y"] * unit)
    table, tests = anova(fit, errors=errors), inference(fit, errors=errors)
    assert_close(table.f, tests.t[1:] ** 2)
    assert_close(table.p, tests.p[1:], rel=1e-10)


def test_nesting_is_judged_by_what_the_models_can_fit():
    x, y = 2000 + DATA["a"], DATA["y"]
    data = DATA | {"x": x}
    expected = anova(lm("y ~ a", data), lm("y ~ a + I(a^2)", data)).f
    assert_close(anova(ols(x, y), polyfit(x, y, 2)).f, expected, rel=1e-10)
    assert_close(anova(lm("y ~ a", data), lm("y ~ x + I(x^2)", data)).f, expected, rel=1e-7)
    assert anova(lm("y ~ I(a + b)", data), lm("y ~ a + b", data)).df == 1
    assert anova(lm("y ~ a", data), lm("y ~ 0 + factor(a)", data)).df == 9
    assert_close(anova(polyfit(x, y, 3)).f, [inference(polyfit(x, y, 3)).f])


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (lambda: lm("y ~ b + f", DATA), "not nested"),
        (lambda: lm("y ~ b", DATA), "not nested"),
        (lambda: lm("y ~ I(a + b / 1e6) + f", DATA), "not nested"),
        (lambda: lm("y ~ 0 + a + b + w", DATA), "not nested"),
        (lambda: lm("y ~ I(2 * a)", DATA), "the same fit"),
        (lambda: lm("log(y) ~ a + b", DATA), "same response"),
        (lambda: lm("y ~ a + b", DATA, weights="w"), "same weights"),
        (lambda: lm("y ~ a + b", DATA | {"b": [None, *range(29)]}), "different rows: 30 and 29"),
        (lambda: ridge(DATA["a"], DATA["y"], 1), "not a penalized fit"),
    ],
)
def test_models_that_cannot_be_compared_are_refused(other, message):
    with pytest.raises(ValueError, match=message):
        anova(lm("y ~ a", DATA), other())


@pytest.mark.parametrize(
    ("x", "code"), [([1, 2, 3], "no-residual-df"), ([1, 2, 3, 5], "perfect-fit")]
)
def test_without_noise_there_is_no_f(x, code):
    data = {"x": x, "y": np.square(x)}
    large = lm("y ~ x + I(x^2)", data)
    for result in anova(lm("y ~ x", data), large), anova(large):
        assert np.isnan([result.f, result.p]).all()
        assert [note.code for note in result.notes] == [code]
