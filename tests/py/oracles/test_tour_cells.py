"""The tour's from-scratch cells, as the built page has them, against the library."""

import html
import re

import numpy as np
import pytest

import fitscope
from fitscope.examples import all_examples
from fitscope.practice.cell import Namespace, run_cell
from fitscope.views.cells.run import names_for
from fitscope.views.sample import Sample
from support.site import DIST, ROOT

FOLDER = ROOT / "web" / "pages" / "cells"
CELL = r'<fitscope-code id="cell-([\w-]+)" for="(\w+)"[^>]*><pre>(.*?)</pre>'
GRID = np.linspace(1, 6, 9)


def check_line(cell, X, y):
    fit = fitscope.ols(X, y)
    assert cell["predict"](GRID) == pytest.approx(fit.predict(GRID), rel=1e-12)
    assert cell["rss"] == pytest.approx(fit.n * fit.rmse**2, rel=1e-12)


def check_huber(cell, X, y):
    assert cell["predict"](GRID) == pytest.approx(fitscope.huber(X, y).predict(GRID), rel=1e-6)


def check_least_squares(cell, X, y):
    fit = fitscope.ols(X, y)
    assert [cell["b"], *cell["w"]] == pytest.approx([fit.intercept, *fit.coef], rel=1e-8)


def check_bootstrap(cell, X, y):
    """The two draw differently, so they agree as far as a few thousand draws allow."""
    fit = fitscope.ols(X, y)
    p = fitscope.permutation_test(fit, 20_000, seed=1).p
    assert cell["p"] == pytest.approx(p, abs=4 * np.sqrt(p / 5000) + 1 / 5000)
    slopes = fitscope.bootstrap(fit, 20_000, seed=1).draws[:, -1]
    shares = [np.mean(slopes < cell["low"]), np.mean(slopes > cell["high"])]
    assert shares == pytest.approx([0.025, 0.025], abs=0.01)


def check_polynomial(cell, X, y):
    fit = fitscope.polyfit(X[:, 0], y, cell["degree"])
    assert cell["predict"](GRID) == pytest.approx(fit.predict(GRID), rel=1e-8)


def check_ridge(cell, X, y):
    assert cell["w"] == pytest.approx(fitscope.ridge(X, y, cell["lam"]).coef, rel=1e-9)


def check_lasso(cell, X, y):
    coef = fitscope.lasso(X, y, cell["lam"]).coef
    assert cell["w"] == pytest.approx(coef, rel=1e-8, abs=0)
    assert np.any(coef == 0)


def check_influence(cell, X, y):
    fit = fitscope.ols(X, y)
    diagnostics = fitscope.diagnostics(fit)
    assert cell["r2"] == pytest.approx(fit.r2, rel=1e-12)
    assert cell["leverage"] == pytest.approx(diagnostics.leverage, rel=1e-9)
    assert cell["cooks"] == pytest.approx(diagnostics.cooks, rel=1e-8)


CHECKS = {
    "line": (check_line, "penguins"),
    "huber": (check_huber, "line"),
    "normal-equation": (check_least_squares, "diabetes"),
    "bootstrap": (check_bootstrap, "anscombe-1"),
    "descent": (check_least_squares, "mixed-scales"),
    "polynomial": (check_polynomial, "misspecified"),
    "ridge": (check_ridge, "sparse"),
    "lasso": (check_lasso, "five-features"),
    "influence": (check_influence, "anscombe-3"),
}
"""For each cell, its check, and an example to try besides the one that its figure opens on."""


@pytest.fixture(scope="module")
def shipped():
    """Each cell's code, and the example of its figure."""
    page = (DIST / "index.html").read_text(encoding="utf-8")
    return {
        name: (html.unescape(code), re.search(f'id="{figure}"[^>]* example="([^"]+)"', page)[1])
        for name, figure, code in re.findall(CELL, page, re.DOTALL)
    }


@pytest.fixture(scope="module")
def examples():
    return all_examples()


def test_the_page_has_every_cell_and_each_has_a_check(shipped):
    files = {file.stem.replace("_", "-") for file in FOLDER.glob("*.py")}
    assert set(shipped) == set(CHECKS) == files


@pytest.mark.parametrize("name", CHECKS)
def test_a_cell_agrees_with_the_library(shipped, examples, name):
    (code, opening), (check, other) = shipped[name], CHECKS[name]
    for example in opening, other:
        *predictors, response = examples[example]["columns"]
        if check in (check_line, check_huber):
            predictors = predictors[:1]
        names, columns = ([column[key] for column in predictors] for key in ("name", "values"))
        sample = Sample.of_columns(names, columns, response["name"], response["values"])
        namespace = Namespace()
        namespace.names.update(names_for(sample))
        report = run_cell(namespace, "cell 1", code, seconds=60)
        assert report["error"] is None
        assert report["output"]
        check(namespace.names, sample.X, sample.y)
