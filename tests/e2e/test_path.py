import gzip
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

SCRUB = """async (widget) => {
  const slider = widget.shadowRoot.querySelector("input[type=range]");
  const results = [];
  for (let stop = Number(slider.max); stop >= 0; stop--) {
    slider.value = stop;
    slider.dispatchEvent(new Event("input"));
    await widget.updateComplete;
    results.push(widget.result);
  }
  return results;
}"""


def parameters(model):
    return [model["intercept"], *model["coef"]]


def moves_in(results):
    """(feature from 1, or its negative on leaving; the knot), as λ falls."""
    moves = []
    for above, below in pairwise(results):
        for j, (a, b) in enumerate(
            zip(above["lasso"]["coef"], below["lasso"]["coef"], strict=True)
        ):
            if (a == 0) != (b == 0):
                moves.append((j + 1, above["lambda"]) if b else (-j - 1, below["lambda"]))
    return moves


def design_of(widget):
    *columns, y = widget.data.values()
    return np.array(columns).T, np.array(y)


def test_diabetes_scrubs_through_the_published_moves_on_80_kb_and_no_python(site, show):
    path = show('<fitscope-path example="diabetes"></fitscope-path>')
    assert path.result["standardize"]
    results = path.element.evaluate(SCRUB)
    assert [move for move, _ in moves_in(results)] == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert results[0]["ridge"]["df"] < 0.5
    assert results[-1]["lambda"] == 0
    assert results[-1]["lasso"]["r2"] == pytest.approx(0.518, abs=5e-4)
    expect(path.element.locator(".lambda")).to_contain_text("least squares")
    path.drag((0.3, 0.5), (0.8, 0.5))
    assert 100 < path.result["lambda"] < 10_000
    for name, key in [("λ-min", "lambdaMin"), ("λ-1se", "lambda1se")]:
        path.button(name).click()
        assert path.result["lambda"] == path.result["cv"][key]
    path.wait_for("preview")
    assert not path.page.workers
    assert sum(len(gzip.compress(site.body_of(request))) for request in site.requests) <= 80_000


def test_sparse_gives_the_known_numbers_and_a_typed_lambda_fetches_python(show):
    path = show('<fitscope-path lambda="10"></fitscope-path>')
    assert parameters(path.result["ridge"]) == pytest.approx(
        [1.105438, 3.402364, -1.842375, 2.689285, 0.010765, 0.092122, 0.129066], abs=1e-6
    )
    assert parameters(path.result["lasso"]) == pytest.approx(
        [1.037677, 3.860227, -1.984398, 2.944911, 0, 0.043104, 0], abs=1e-6
    )
    expect(path.element.locator(".is-zero")).to_have_count(2)
    features, knots = zip(*moves_in(path.element.evaluate(SCRUB)), strict=True)
    assert features == (3, 1, 2, 5, 4, 6)
    assert knots == pytest.approx(
        [587.423318, 515.439703, 400.585879, 20.441828, 8.044009, 7.815105]
    )

    box = path.element.get_by_label("Type a λ")
    box.fill("-1")
    box.press("Enter")
    expect(box).to_have_attribute("aria-invalid", "true")
    for _ in range(2):  # The second time, λ-min is the λ on show already.
        box.fill("1,000")
        box.press("Enter")
        expect(path.element.locator("#lambda-note")).to_have_text("Write 1000 or 1.000")
        path.button("λ-min").dispatch_event("click")
        expect(box).to_have_attribute("aria-invalid", "false")
        assert float(box.input_value()) == pytest.approx(path.result["cv"]["lambdaMin"], rel=1e-5)
    assert not path.page.workers
    box.fill("13.7")
    box.press("Enter")
    path.wait_for("live")
    X, y = design_of(path)
    assert path.result["lambda"] == 13.7
    assert path.result["ridge"]["coef"] == pytest.approx(Ridge(13.7).fit(X, y).coef_)

    path.element.get_by_label("Standardize").check()
    scaled = Lasso(13.7 / 200, tol=1e-12).fit(StandardScaler().fit_transform(X), y).coef_
    assert path.result["lasso"]["coef"] == pytest.approx(scaled / X.std(axis=0))


def test_the_scikit_learn_code_on_show_gives_the_same_fit(show):
    path = show('<fitscope-path example="diabetes" lambda="300" open="objective"></fitscope-path>')
    names = {
        kind.__name__: kind for kind in [make_pipeline, StandardScaler, Ridge, Lasso, ElasticNet]
    }
    assert path.result["mix"] == 1
    expect(path.element.locator(".objective")).to_have_count(2)
    X, y = design_of(path)
    for mix in [1, 0.5]:
        path.element.get_by_label("Lasso's share").fill(str(int(20 * mix - 1)))
        assert path.result["mix"] == mix
        codes = path.element.locator("code", has_text="make_pipeline").all_inner_texts()
        for method, code in zip(["ridge", "lasso"], codes, strict=True):
            model = eval(code, names)
            ours = path.result[method]["intercept"] + X @ path.result[method]["coef"]
            assert model.fit(X, y).predict(X) == pytest.approx(ours, rel=1e-5)


def test_four_hundred_features_stay_listed_and_highlight_everywhere(show):
    random = np.random.default_rng(0)
    X = random.normal(size=(30, 400))
    data = {f"f{j}": X[:, j].tolist() for j in range(400)} | {"y": (5 * X[:, 321]).tolist()}
    path = show("<fitscope-path></fitscope-path>").set(data=data).wait_for("live")
    assert len(path.result["lasso"]["coef"]) == 400
    rows = path.element.get_by_role("listbox").get_by_role("option")
    expect(rows.first).to_contain_text("f321")
    assert rows.count() < 20

    def pictures():
        return path.element.locator(".paths canvas").evaluate_all(
            "all => all.map(c => c.toDataURL())"
        )

    plain = pictures()
    path.element.get_by_role("listbox").focus()
    expect(rows.first).to_have_attribute("aria-selected", "true")
    assert not set(pictures()) & set(plain)
    path.press("End")
    expect(rows.last).to_have_attribute("aria-posinset", "400")
    expect(rows.last).to_be_in_viewport()


def test_why_lasso_gives_zeros_follows_lambda_and_shows_the_steps(show):
    path = show('<fitscope-path lambda="1" open="zeros"></fitscope-path>').wait_for("live")
    story = path.element.locator(".fold .sentence")
    expect(story).to_contain_text("both coefficients survive")
    path.set(**{"lambda": 200})
    expect(story).to_contain_text("x5 is exactly 0")
    path.element.get_by_label("Coordinate descent's steps").check()
    expect(story).to_contain_text("Coordinate descent gets there")
