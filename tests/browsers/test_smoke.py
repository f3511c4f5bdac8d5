"""The main job, with real clicks and keys, in the browsers that the other tests do not use."""

import numpy as np
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from sklearn.linear_model import Lasso, Ridge

from support.site import ROOT, Site
from support.widgets import EDITORS, ELEMENTS

FIGURES = [tag for tag in ELEMENTS if tag not in EDITORS]
COLOURED_PIXELS = """
const canvas = widget.shadowRoot.querySelector("canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
const isBlue = (red, at) => at % 4 === 0 && data[at + 3] > 200 && data[at + 2] - red > 100;
return data.filter(isBlue).length"""


class Widget:
    def __init__(self, driver, tag):
        self.driver, self.tag = driver, tag

    def script(self, code):
        widget = f"const widget = document.querySelector('{self.tag}');"
        return self.driver.execute_script(widget + code)

    def wait_until(self, condition):
        WebDriverWait(self.driver, 60, 0.05).until(
            lambda _: self.script(
                f"return widget?.status === 'failed' || !!(widget && {condition})"
            )
        )
        assert self.script("return widget.status") != "failed", self.part(".notice").text
        return self.script("return widget.result")

    def part(self, selector):
        return self.script(
            f"const part = widget.shadowRoot.querySelector(`{selector}`);"
            "part.scrollIntoView({ block: 'nearest' }); return part"
        )

    def columns(self):
        return self.script("return Object.values(widget.data).map(column => Array.from(column))")


def assert_clicks_give_the_least_squares_line(driver):
    fit = Widget(driver, "fitscope-fit")
    before = fit.wait_until("widget.status === 'live'")["n"]
    for count, place in enumerate([(-90, -120), (20, 110), (110, 60)], before + 1):
        ActionChains(driver, 0).move_to_element_with_offset(
            fit.part("canvas"), *place
        ).click().perform()
        result = fit.wait_until(f"widget.result.n === {count}")
    assert [result["slope"], result["intercept"]] == pytest.approx(np.polyfit(*fit.columns(), 1))
    assert fit.script(COLOURED_PIXELS) > 200


def assert_matches_scikit_learn(path, result):
    *X, y = path.columns()
    ridge, lasso = Ridge(result["ridge"]["lambda"]), Lasso(result["lambda"] / 2 / len(y), tol=1e-12)
    for method, model in [("ridge", ridge), ("lasso", lasso)]:
        assert result[method]["coef"] == pytest.approx(
            model.fit(np.transpose(X), y).coef_, abs=1e-6
        )


def test_clicks_give_the_least_squares_line(driver, site):
    driver.get(site.page("<fitscope-fit></fitscope-fit>"))
    assert_clicks_give_the_least_squares_line(driver)


def test_lambda_can_be_scrubbed_and_typed(driver, site):
    driver.get(site.page('<fitscope-path example="sparse"></fitscope-path>'))
    path = Widget(driver, "fitscope-path")
    start = path.wait_until("widget.result")["lambda"]
    slider = path.part(".lambda [type=range]")
    ActionChains(driver, 0).click_and_hold(slider).move_by_offset(-150, 0).release().perform()
    assert_matches_scikit_learn(path, path.wait_until(f"widget.result.lambda !== {start}"))

    box = path.part("[aria-label='Type a λ']")
    keys = ActionChains(driver, 0).click(box).key_down(Keys.CONTROL).send_keys("a")
    keys.key_up(Keys.CONTROL).send_keys("13.7", Keys.ENTER).perform()
    typed = path.wait_until("widget.result.lambda === 13.7 && widget.status === 'live'")
    assert_matches_scikit_learn(path, typed)


@pytest.mark.parametrize(
    "embed",
    [
        '<script type="module" src="HOST/fitscope.js"></script><fitscope-fit></fitscope-fit>',
        '<iframe src="HOST/embed.html#widget=fit" width="900" height="700"></iframe>',
        '<iframe src="HOST/embed.html#widget=fit" width=900 height=700 sandbox="allow-scripts">',
    ],
    ids=["element", "iframe", "sandboxed iframe"],
)
def test_an_embed_works_from_another_origin(driver, site, tmp_path, embed):
    (tmp_path / "index.html").write_text(f"<!doctype html>{embed.replace('HOST', site.url)}")
    with Site(tmp_path) as blog:
        driver.get(blog.url)
        if "iframe" in embed:
            driver.switch_to.frame(0)
        assert_clicks_give_the_least_squares_line(driver)


def test_every_figure_goes_live_and_a_file_is_read(driver, site):
    site.files["/houses.csv"] = "área;price\n1,5;4\n2,5;6\n4;9\n".encode("cp1252")
    sources = {"fitscope-fit": 'src="houses.csv"'}
    widgets = (f'<{tag} load="eager" {sources.get(tag, "")}></{tag}>' for tag in FIGURES)
    driver.get(site.page("".join(widgets)))
    for tag in FIGURES:
        Widget(driver, tag).wait_until("widget.status === 'live'")
    assert Widget(driver, "fitscope-fit").wait_until("widget.result")["slope"] == pytest.approx(2)


def test_the_exercise_starts_its_own_python(driver, site):
    driver.get(site.page("<fitscope-exercise load=eager></fitscope-exercise>"))
    exercise = Widget(driver, "fitscope-exercise")
    exercise.wait_until("widget.status === 'live'")
    exercise.part(".cm-content").send_keys(Keys.CONTROL, Keys.ENTER)
    assert exercise.wait_until("widget.result")["outcome"] == "graded"


def test_a_cell_draws_on_its_figure_from_a_sealed_worker(driver, site):
    walk = (ROOT / "tests/support/reachable.js").read_bytes()
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", reply.body + walk)
    code = "import js, numpy.random\npredict = numpy.sqrt\njs.console.reachable()"
    figure = '<fitscope-fit id="fit" example="few"></fitscope-fit>'
    driver.get(site.page(f'<fitscope-code for="fit">{code}</fitscope-code>{figure}'))
    cell = Widget(driver, "fitscope-code")
    cell.wait_until("widget.shadowRoot?.querySelector('.cm-content')")
    cell.part(".cm-content").send_keys(Keys.SHIFT, Keys.ENTER)
    result = cell.wait_until("widget.result")
    assert result["curve"], result
    assert result["value"].endswith(" objects: '")


@pytest.mark.parametrize(("ink", "blue"), [("#111", [11, 98, 184]), ("#eee", [111, 183, 255])])
def test_the_colours_suit_a_light_or_a_dark_page(driver, site, ink, blue):
    driver.get(site.page(f'<p style="color: {ink}"><fitscope-fit example="line" load="intent">'))
    fit = Widget(driver, "fitscope-fit")
    fit.wait_until("widget.result")
    colour = driver.execute_script(
        "return getComputedStyle(arguments[0]).color", fit.part(".equation")
    )
    assert colour == "rgb({}, {}, {})".format(*blue)


def test_retry_mends_a_figure_whose_script_was_missing(driver, site):
    site.faults["/figure-"] = lambda reply: setattr(reply, "status", 404)
    driver.get(site.page('<fitscope-path example="sparse"></fitscope-path>'))
    path = Widget(driver, "fitscope-path")
    WebDriverWait(driver, 60, 0.05).until(
        lambda _: path.script("return widget.status === 'failed'")
    )
    site.faults.clear()
    path.part(".notice button").click()
    assert path.wait_until("widget.result")["lambda"] > 0


def test_the_studio_keeps_its_work_over_a_reload(driver, site):
    def shows(words):
        text = "return document.querySelector('main').innerText"
        WebDriverWait(driver, 60, 0.05).until(lambda _: words in driver.execute_script(text))

    site.files["/houses.csv"] = "area,price\n1,3\n2,5\n3,8\n4,9\n5,12\n"
    driver.get(f"{site.url}/studio.html?src=houses.csv")
    shows("Stored in this browser")
    del site.files["/houses.csv"]
    driver.get(f"{site.url}/studio.html")
    shows("5 rows, 2 columns")
