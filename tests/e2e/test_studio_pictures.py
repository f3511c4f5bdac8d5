"""The studio's picture of a model, and the figures and report that are taken away."""

import base64
import re
import struct
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from support.studio import Studio
from support.studio_views import as_text
from support.widgets import Widget

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = "</style><img src=x onerror=alert(1)>&amp;"

PIXEL_OF = """(picture, row) => {
  const { plot, scene } = picture;
  return { x: plot.x(scene.xs[row]), y: plot.y(scene.ys[row]) };
}"""

# The corner's colour, and how many others there are.
SURVEY = """async (data) => {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const { data: pixels } = context.getImageData(0, 0, image.width, image.height);
  return [[...pixels.slice(0, 4)], new Set(new Uint32Array(pixels.buffer)).size];
}"""


def paradox(rows):
    """Within each group y rises with x, and over them all it falls."""
    random, group = np.random.default_rng(0), np.arange(rows) % 3
    x, z = 10 + 6 * group + random.normal(size=rows), random.normal(size=rows)
    y = 40 + x / 2 - 8 * group + z + random.normal(size=rows) / 2
    return as_text(x=x, z=z, kind=np.array(["ash", "elm\x01", HOSTILE])[group], y=y)


def words_of(file):
    return [text.text for text in ElementTree.parse(file).iter(f"{SVG}text")]


def test_the_picture_is_the_model_and_can_be_saved(site, page):
    page.emulate_media(color_scheme="dark")
    studio = Studio(page, site).pick("paradox.csv", paradox(90)).formula("y ~ x + kind")
    section, slope = studio.section("picture"), studio.coefficients()["x"]
    assert slope == pytest.approx(0.5, abs=0.3)
    expect(section).to_contain_text(f"The slope of x is {slope:.5f} for each value of kind")

    picture = section.locator("studio-picture")
    picture.locator("canvas").click(position=picture.evaluate(PIXEL_OF, 7))
    expect(page.get_by_role("group", name="Selected row")).to_contain_text("Row 8")
    studio.click("Exclude").shows("The model uses 89 rows")
    picture.locator("canvas").press("Home")
    leftmost = picture.evaluate("({ scene: { xs } }) => xs.indexOf(Math.min(...xs.filter(x => x)))")
    expect(picture.get_by_role("status")).to_have_text(f"Row {leftmost + 1} is selected.")

    file = studio.download("Save as SVG", section)
    words, drawing = words_of(file), ElementTree.parse(file).getroot()
    assert {"y against x", "x →", "↑ y", "ash"} <= set(words)
    assert words[1].startswith("y = ")
    assert any(word.startswith("</style><img") for word in words)
    assert len(list(drawing.iter(f"{SVG}path"))) > 89
    assert {element.tag.removeprefix(SVG) for element in drawing.iter()} == {
        *("svg", "title", "rect", "g", "text", "path", "clipPath")
    }
    assert drawing.find(f"{SVG}rect").get("fill") == "#15181e"

    section.get_by_label("on white").check()
    png = studio.download("Save as PNG", section).read_bytes()
    corner, colours = page.evaluate(SURVEY, base64.b64encode(png).decode())
    assert (struct.unpack(">I", png[16:20]), corner) == ((2304,), [255] * 4)
    assert colours > 50
    assert picture.evaluate("({ palette }) => palette.colours.ink") == "rgb(230, 233, 238)"

    studio.section("diagnostics").scroll_into_view_if_needed()
    Widget(page, "fitscope-diagnostics").wait_for("live")
    assert "Normal Q-Q" in words_of(studio.download("Save as SVG", studio.section("diagnostics")))

    studio.check("Added-variable plot").reload()
    expect(section).to_contain_text("the coefficient of x")


def test_a_report_holds_even_what_is_out_of_sight(site, page, tmp_path):
    page.emulate_media(color_scheme="dark")
    studio = Studio(page, site).pick(f"{HOSTILE[8:]}.csv", paradox(20_001))
    studio.formula("y ~ x + z + kind").click("Pin this model").check("Lasso")
    file = tmp_path / "report.html"
    file.write_bytes(studio.download("Download the report").read_bytes())
    table = studio.section("coefficients").get_by_role("table").text_content()

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]
    expect(page.locator("script, img, button, input, select, link, canvas")).to_have_count(0)
    expect(page.get_by_role("heading", level=2)).to_have_text(
        ["The fit", "Coefficients", "Paths", "Diagnostics", "Compare"]
    )
    assert page.get_by_role("table", name="Coefficients").text_content() == table
    expect(page.get_by_role("table", name="Pinned models")).to_contain_text(re.compile(r"Lasso"))
    expect(page.locator("body")).to_contain_text(HOSTILE)
    expect(page.locator("body")).not_to_contain_text("Computing…")
    names = page.locator("figure > svg").evaluate_all("(all) => all.map((svg) => svg.ariaLabel)")
    assert sorted(names) == [
        *("The cross-validation", "The paths", "The residual plots"),
        *("y against kind", "y against x", "y against z"),
    ]
    expect(page.locator("figure text").first).to_have_attribute("fill", re.compile("#1[bc]2"))
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
