import numpy as np
import pytest
from playwright.sync_api import expect

from support.accessibility import violations

FIVE_FEATURES = [4.063922, 2.974965, -1.466447, 0.006478, 2.027007, 0.020785]


def parameters(answer):
    return [answer["intercept"], *answer["coef"]]


def test_the_slider_teaches_three_lessons_with_no_python(show):
    widget = show('<fitscope-solvers load="intent"></fitscope-solvers>')
    sentence, slider = widget.element.locator(".sentence"), widget.element.get_by_role("slider")
    apart = widget.result
    least = apart["ols"]["rss"]
    assert parameters(apart["inverse"]) == pytest.approx(parameters(apart["ols"]))
    assert (apart["gap"], apart["rank"], apart["names"][-1]) == (1, 7, "x6")

    expect(widget.element.locator("canvas, table")).to_have_count(1)

    slider.fill("8")
    near = widget.result
    assert near["gap"] == 1e-4
    for solver in "inverse", "pseudoinverse", "ols":
        assert abs(near[solver]["coef"][0]) > 100
        assert near[solver]["rss"] == pytest.approx(least)
    assert max(map(abs, near["ridge"]["coef"])) < 3
    expect(sentence).to_contain_text("exploded")
    expect(sentence).to_contain_text("Only ridge tames them")

    slider.fill("18")
    nearer = widget.result
    assert nearer["inverse"]["rss"] > 1.01 * least
    assert nearer["pseudoinverse"]["rss"] == pytest.approx(least)
    expect(sentence).to_contain_text("Only the explicit inverse has lost the minimum RSS")

    widget.press("End")
    expect(sentence).to_contain_text("XᵀX is singular")
    for panel, shows in [("Coefficients", "singular"), ("XᵀX", "Rank 6 of 7")]:
        widget.button(panel).click()
        expect(widget.element.locator(".fold").first).to_contain_text(shows)
    widget.button("RSS").click()
    widget.drag((0.9, 0.5), (0.02, 0.5), plot=1)
    assert widget.result["gap"] == 1
    assert widget.page.workers == []


@pytest.mark.parametrize(("scheme", "width"), [("light", 1000), ("dark", 336)])
def test_an_exact_twin_has_two_answers(show, scheme, width):
    widget = show(
        '<fitscope-solvers example="collinear" load="intent"></fitscope-solvers>',
        "<style>:root { color-scheme: light dark; background: Canvas }</style>",
        color_scheme=scheme,
        viewport={"width": width, "height": 900},
    )
    result = widget.result
    assert (result["gap"], result["rank"]) == (0, 6)
    assert result["condition"] > 1e16
    assert result["inverse"] == {"intercept": None, "coef": None, "rss": None}
    shared = [*FIVE_FEATURES, 1.189986]
    shared[1] = 0.594993
    assert parameters(result["pseudoinverse"]) == pytest.approx(shared, abs=1e-6)
    assert result["ols"]["coef"][::5] == pytest.approx([2.974965 / 2, 2.974965 / 4], abs=1e-6)
    *columns, _ = widget.data.values()
    fitted = [np.array(result[solver]["coef"]) @ columns for solver in ("pseudoinverse", "ols")]
    assert fitted[0] == pytest.approx(fitted[1])
    assert widget.element.bounding_box()["height"] == (520 if width > 600 else 620)

    widget.button("Why two answers?").click()
    expect(widget.element.locator(".fold")).to_contain_text("0.595 and 1.19")
    widget.set(open="errors weights matrix why")
    expect(widget.element.locator(".fold")).to_have_count(4)
    assert violations(widget.page, "fitscope-solvers") == []


def test_a_page_can_give_any_data(show):
    widget = show('<fitscope-solvers load="eager"></fitscope-solvers>').wait_for("live")
    widget.set(data={"t": [1.7e12 + 1000 * k for k in range(6)], "y": [1, 3, 2, 5, 4, None]})
    widget.element.get_by_label("Add a twin feature").uncheck()
    assert parameters(widget.result["ols"]) == pytest.approx([-1359999998.6, 0.0008])
    expect(widget.element.locator(".sentence")).to_contain_text("1 row is left out")
    expect(widget.element.locator(".stage table")).to_contain_text("intercept")

    widget.set(twin=None, data={"x": [1, 1], "y": [2, 8]}).wait_for("failed")
    expect(widget.element.get_by_role("alert")).to_contain_text("Every feature is constant")

    widget.element.evaluate(
        """widget => {
          const x = Float64Array.from({ length: 100_000 }, (_, i) => Math.sin(i));
          widget.data = { x, y: x.map((value, i) => 3 * value + Math.cos(i * i)) };
        }"""
    )
    widget.wait_for("live").element.get_by_role("slider").press("End")
    slope = np.polyfit(*widget.data.values(), 1)[0]
    assert widget.result["pseudoinverse"]["coef"] == pytest.approx([slope / 5, 2 * slope / 5])
