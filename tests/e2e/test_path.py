import gzip
import re
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from support.accessibility import violations
from support.finger import PHONE
from support.snippets import snippet_of

SCRUB = """async (widget) => {
  const slider = widget.shadowRoot.querySelector("input[type=range]");
  slider.value = slider.max;
  slider.dispatchEvent(new Event("input"));
  await widget.updateComplete;
  const results = [widget.result];
  while (widget.result.lambda > 0) {
    slider.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
    await widget.updateComplete;
    results.push(widget.result);
  }
  return results;
}"""
PENGUINS = "species,tag,notes,beak,mass\n" + "".join(
    f"{['Gentoo', 'Adelie', 'Chinstrap'][k % 3]},t{k},{['thin', 'wet'][k % 2] * (k < 6)},"
    f"{k * k % 11},{5 * (k % 3 == 0) + k * k % 11 + k % 4}\n"
    for k in range(24)
)

PENS = (
    "key => Object.fromEntries(key.map((li) => [li.innerText, li.firstElementChild.style.color]))"
)
IS_CUT_SHORT = """(menus) => menus.map((menu) => {
  const given = menu.offsetWidth;
  menu.style = "flex: none; width: max-content";
  const needed = menu.offsetWidth;
  menu.style = "";
  return given < needed;
})"""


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
    path = show('<h1>A post</h1><fitscope-path example="diabetes"></fitscope-path>')
    opening, sentence = path.result, path.element.locator(".sentence")
    assert opening["names"][4:6] == ["s1", "s2"]
    assert opening["order"][:4] == ["bmi", "s5", "bp", "s3"]
    expect(path.element.get_by_role("listitem")).to_contain_text(
        ["BMI", "log triglycerides", "HDL"]
    )
    expect(sentence).to_contain_text("Both explain 51% of the variation: ridge with all 10")
    expect(sentence).to_contain_text("and the lasso with 7 of them.")
    expect(path.element.get_by_label("Type a λ")).to_have_value("1164")
    assert path.element.bounding_box()["height"] <= 600
    X, y = design_of(path)
    model = make_pipeline(StandardScaler(), Ridge(opening["ridge"]["lambda"])).fit(X, y)
    assert model.score(X, y) == pytest.approx(opening["lasso"]["r2"])
    assert opening["ridge"]["coef"] == pytest.approx(model[1].coef_ / X.std(axis=0))

    path.element.get_by_label("Same λ").check()
    assert path.result["ridge"]["lambda"] == opening["lambda"] == opening["lasso"]["best"]
    expect(sentence).to_contain_text("ridge explains 36%")
    path.element.get_by_label("Same λ").uncheck()
    results = path.element.evaluate(SCRUB)
    assert [move for move, _ in moves_in(results)] == [3, 9, 4, 7, 2, 10, 5, 8, 6, 1, -7, 7]
    assert [each["ridge"]["r2"] for each in results] == pytest.approx(
        [each["lasso"]["r2"] for each in results]
    )
    assert results[0]["ridge"]["lambda"] is None
    assert results[-1]["lasso"]["r2"] == pytest.approx(0.518, abs=5e-4)
    expect(sentence).to_contain_text("least squares")
    assert sum(len(gzip.compress(site.body_of(request))) for request in site.requests) <= 80_000

    # On every axis, the slider and the plot above it give one λ for one place.
    slider, picture = path.element.get_by_role("slider"), path.element.get_by_label("Picture")
    for title in ["Paths against R²", "Paths against the norm", "Paths against λ"]:
        picture.select_option(title)
        for share in [0.2, 0.9]:
            path.click(share, 0.5, plot=1)
            on_plot = path.result["lambda"]
            path.click(0.55, 0.5, plot=1)
            assert path.result["lambda"] != on_plot
            path.page.mouse.click(path.at(share, 0, plot=1)[0], slider.bounding_box()["y"] + 15)
            assert path.result["lambda"] == on_plot
    picture.select_option("Cross-validated error")
    for name, key in [("λ-min", "lambdaMin"), ("λ-1se", "lambda1se")]:
        path.button(name).click()
        assert path.result["lambda"] == path.result["cv"][key]
    picture.select_option("List of coefficients")
    bmi = path.result["lasso"]["coef"][2]
    first = path.element.get_by_role("listbox").get_by_role("option").first
    expect(first).to_contain_text(f"{bmi * X[:, 2].std():.3g}")
    path.element.get_by_label("In the data’s units").check()
    expect(first).to_contain_text(f"{bmi:.3g}")
    assert violations(path.page) == []
    path.wait_for("preview")
    assert not path.page.workers


def test_sparse_gives_the_known_numbers_and_a_typed_lambda_fetches_python(show):
    path = show('<fitscope-path lambda="10" plot="bars"></fitscope-path>')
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

    path.set(plot="cv")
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
        assert float(box.input_value()) == pytest.approx(path.result["cv"]["lambdaMin"], rel=5e-3)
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

    path.element.get_by_label("Example").select_option("Diabetes")
    path.wait_until("w => w.result.names.length === 10")
    assert path.result["match"] == "lambda"


def test_a_pages_lambda_is_for_both_methods_and_a_readers_is_the_lassos(site, show):
    path = show('<fitscope-path example="diabetes" embed></fitscope-path>', **PHONE)
    opening = path.result
    # On a phone, both plots have room, and share the screen with their slider.
    ridge, lasso = (canvas.bounding_box() for canvas in path.element.locator("canvas").all())
    slider = path.element.get_by_role("slider").bounding_box()
    assert min(ridge["height"], lasso["height"]) >= 240
    assert slider["y"] + slider["height"] - ridge["y"] <= 600
    assert path.element.locator(".footer").bounding_box()["height"] <= 2 * 41
    assert path.element.locator("select").evaluate_all(IS_CUT_SHORT) == [False, False]
    path.swipe((0.5, 0.5), (0.8, 0.5), plot=1)
    moved = path.result
    assert moved["lambda"] > opening["lambda"]
    assert moved["ridge"]["r2"] == pytest.approx(moved["lasso"]["r2"])
    written = re.search(r'lambda="(.*?)" match="fit">', snippet_of(path, site.url))
    assert float(written[1]) == moved["lambda"]
    # A framework hands back the value that it was told of.
    assert path.set(**{"lambda": moved["lambda"]}).result == moved
    assert path.set(**{"lambda": 100}).result["ridge"]["lambda"] == 100
    assert path.set(match="fit", **{"lambda": 200}).result["match"] == "fit"


def test_the_scikit_learn_code_on_show_gives_the_same_fit(show):
    path = show('<fitscope-path example="diabetes" lambda="300" open="objective"></fitscope-path>')
    names = {
        kind.__name__: kind for kind in [make_pipeline, StandardScaler, Ridge, Lasso, ElasticNet]
    }
    assert path.result["mix"] == 1
    expect(path.element.locator(".objective")).to_have_count(2)
    X, y = design_of(path)
    pens = path.element.locator(".order li").evaluate_all(PENS)
    for mix in [1, 0.5]:
        path.element.get_by_label("Lasso's share").fill(str(int(20 * mix - 1)))
        assert path.result["mix"] == mix
        assert path.element.locator(".order li").evaluate_all(PENS) == pens
        codes = path.element.locator("code", has_text="make_pipeline").all_inner_texts()
        for method, code in zip(["ridge", "lasso"], codes, strict=True):
            model = eval(code, names)
            ours = path.result[method]["intercept"] + X @ path.result[method]["coef"]
            assert model.fit(X, y).predict(X) == pytest.approx(ours, rel=1e-5)


def test_an_analysts_own_data_gets_true_sentences(show):
    path = show(f"<fitscope-path><pre>{PENGUINS}</pre></fitscope-path>").wait_for("live")
    sentence = path.element.locator(".sentence")
    assert path.result["names"] == ["species = Chinstrap", "species = Gentoo", "beak"]
    expect(path.element.locator(".changes")).to_have_text(
        [
            "Categories are measured from species = Adelie.",
            "Not in the model: tag (text), notes (text).",
        ]
    )
    data = path.data
    X = np.array(
        [
            [s == "Chinstrap" for s in data["species"]],
            [s == "Gentoo" for s in data["species"]],
            data["beak"],
        ]
    ).T
    model = make_pipeline(StandardScaler(), Lasso(path.result["lambda"] / 48, tol=1e-12)).fit(
        X, data["mass"]
    )
    assert path.result["lasso"]["coef"] == pytest.approx(model[1].coef_ / X.std(axis=0))
    path.set(plot="stability")
    expect(sentence).to_contain_text("keeps beak and species = Gentoo in 90% or more of 100")
    assert path.result["stability"][2] == 1

    path.set(plot="paths", x="species", weights="beak")
    fit = Ridge(0).fit(X[:, :2], data["mass"], sample_weight=data["beak"])
    assert path.set(**{"lambda": 0}).result["lasso"]["coef"] == pytest.approx(fit.coef_)
    expect(path.element).to_contain_text("Rows are weighted by beak.")

    path.set(x="beak", weights=None, match=None, **{"lambda": None})
    expect(sentence).to_contain_text("of the variation, with the one feature.")
    path.set(method="ridge", hide="plot")
    expect(sentence).to_contain_text("Ridge explains")
    expect(path.element.locator("canvas")).to_have_count(1)
    expect(path.element.get_by_label("Picture")).to_have_count(0)
    assert path.result["lambda"] == path.result["ridge"]["best"]
    assert path.set(plot="stability").result["lambda"] == path.result["lasso"]["best"]

    X = np.random.default_rng(0).normal(size=(30, 400))
    wide = {f"f{j}": X[:, j].tolist() for j in range(400)}
    path.set(x=None, method=None, plot=None, data=wide)
    expect(sentence).to_contain_text("On held-out rows, the lasso")
    path.set(plot="bars", data=wide | {"y": (5 * X[:, 321]).tolist()})
    expect(sentence).to_contain_text("ridge with all 400 features, and the lasso with 1 of them.")
    expect(sentence).not_to_contain_text("held-out")
    rows = path.element.get_by_role("listbox").get_by_role("option")
    expect(rows.first).to_contain_text("f321")
    assert rows.count() < 40
    path.element.get_by_role("listbox").focus()
    expect(rows.first).to_have_attribute("aria-selected", "true")
    path.press("End")
    expect(rows.last).to_have_attribute("aria-posinset", "400")
    expect(rows.last).to_be_in_viewport()
    path.set(plot="paths").element.get_by_role("listbox").wait_for(state="detached")
    path.set(plot="bars")
    expect(rows.first).to_have_attribute("aria-posinset", "1")

    def pictures():
        return path.element.locator("canvas").evaluate_all("all => all.map(c => c.toDataURL())")

    entry = path.set(plot="paths").element.get_by_role("listitem").first
    expect(entry).to_have_text("f321")
    plain = pictures()
    entry.hover()
    assert not set(pictures()) & set(plain)


def test_why_lasso_gives_zeros_follows_lambda_and_shows_the_steps(show):
    path = show('<fitscope-path lambda="1" open="zeros"></fitscope-path>').wait_for("live")
    story = path.element.locator(".fold .sentence")
    expect(story).to_contain_text("both coefficients survive")
    path.set(**{"lambda": 200})
    expect(story).to_contain_text("x5 is exactly 0")
    path.element.get_by_label("Coordinate descent's steps").check()
    expect(story).to_contain_text("Coordinate descent gets there")
