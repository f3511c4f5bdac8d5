import numpy as np
import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.finger import Finger

PREVIEW = '<fitscope-descent load="intent"></fitscope-descent>'
LIVE = '<fitscope-descent load="eager"></fitscope-descent>'

# How many frames the page asks for, and results it draws, while 12 frames go by.
ACTIVITY = """async (widget) => {
  const request = requestAnimationFrame.bind(window);
  const wait = async (frames) => { while (frames--) await new Promise(request); };
  await wait(4);
  let count = 0;
  window.requestAnimationFrame = (callback) => (count++, request(callback));
  widget.addEventListener("fitscope-result", () => count++);
  await wait(12);
  window.requestAnimationFrame = request;
  return count;
}"""


def assert_is_plain_descent(widget, start=(0, 0)):
    result, (x, y) = widget.result, widget.data.values()
    A, theta = np.column_stack([np.ones(len(x)), x]), np.array(start, dtype=float)
    for _ in range(result["step"]):
        theta -= result["rate"] * 2 / len(y) * A.T @ (A @ theta - y)
    assert [result["intercept"], *result["coef"]] == pytest.approx(theta)
    assert result["loss"] == pytest.approx(np.mean((A @ theta - y) ** 2))
    assert result["gradient"] == pytest.approx(2 / len(y) * A.T @ (A @ theta - y))
    assert result["maxStableRate"] == pytest.approx(len(y) / np.linalg.eigvalsh(A.T @ A)[-1])


def test_step_scrub_drag_and_diverge(show):
    widget = show(LIVE).wait_for("live")
    widget.button("Show the working").click()
    sentence, working = widget.element.locator(".sentence"), widget.element.locator(".working")
    rate, scrubber = widget.element.get_by_role("slider").all()
    expect(sentence).to_contain_text("zigzags")
    expect(working).to_contain_text("99.7322")
    signs = []
    for _ in range(4):
        widget.button("Step").click()
        signs.append(np.sign(widget.result["gradient"][1]))
    assert signs == [1, -1, 1, -1]
    assert_is_plain_descent(widget)

    scrubber.press("End")
    assert widget.result["status"] == "converged"
    assert widget.result["parameters"] == pytest.approx([7.172077, 2.816091], abs=1e-5)
    widget.drag((0.9, 0.5), (0.55, 0.5), plot=2)
    assert 3 < widget.result["step"] < 30

    widget.drag((0.24, 0.8), (0.3, 0.2))
    dragged = widget.element.evaluate("widget => widget.start.split(',').map(Number)")
    assert dragged[1] > 6
    assert_is_plain_descent(widget, dragged)
    widget.button("Reset").click()
    widget.canvas.press("ArrowRight")
    assert widget.result["parameters"][0] > dragged[0]
    widget.button("Start at 0").click()
    assert widget.result["parameters"] == [0, 0]

    rate.press("End")
    assert widget.result["status"] == "diverged"
    scrubber.press("End")
    assert_is_plain_descent(widget)
    expect(sentence).to_contain_text("largest stable rate, 0.4842")
    expect(widget.element.locator(".limit")).to_contain_text("stable below 0.4842")
    widget.set(rate=1e308)
    expect(sentence).to_contain_text("too large to store")
    expect(widget.element.locator(".stage")).not_to_contain_text("NaN")


def test_raw_against_standardized_and_other_data(show):
    widget = show(LIVE).wait_for("live")
    widget.element.get_by_label("Example").select_option("mixed-scales")
    expect(widget.element.locator(".sentence")).to_contain_text("38.1911")
    raw, standardized = widget.result["comparison"].values()
    assert (raw["rate"], raw["steps"], raw["status"]) == (1e-5, 2000, "running")
    assert raw["maxStableRate"] == pytest.approx(9.95225e-5)
    assert (standardized["rate"], standardized["steps"]) == (0.1, 200)
    assert standardized["finalLoss"] == pytest.approx(0.252171, abs=1e-6)
    assert standardized["finalLoss"] == pytest.approx(widget.result["minimumLoss"])

    widget.element.get_by_label("Length of the run").select_option("20")
    expect(widget.element.locator(".sentence")).to_contain_text("20 steps at 0.1 reach 0.288563")
    last = widget.set(step=20, open="working").result
    shown = widget.element.get_by_role("group", name="The final coefficients").locator("b")
    coefficients = [float(text.replace("−", "-")) for text in shown.all_inner_texts()]
    assert coefficients == pytest.approx([last["intercept"], *last["coef"]], rel=1e-3)

    widget.set(step=0).element.get_by_label("Standardize", exact=True).uncheck()
    widget.element.get_by_label("Length of the run").select_option("2000")
    assert widget.result["finalLoss"] == pytest.approx(38.1911, abs=1e-4)
    widget.element.get_by_label("Parameter across").select_option("x5")
    assert widget.result["parameters"] == [0] * 6
    widget.click(0.5, 0.3)
    assert np.flatnonzero(widget.result["parameters"]).tolist() == [2, 5]

    # The reader's start and plane do not suit new columns, and must not block them.
    timestamps = {"t": [1.7e12 + 1000 * k for k in range(6)], "y": [1, 3, 2, 5, 4, None]}
    result = widget.set(data=timestamps, standardize=None, step=2000).result
    assert [result["intercept"], *result["coef"]] == pytest.approx([-1359999998.6, 0.0008])
    assert result["notes"] == ["1 row is left out for a missing value."]
    widget.set(start="1,two").wait_for("failed")
    expect(widget.element.get_by_role("alert")).to_contain_text('"1,two"')


def test_it_works_only_while_playing_in_sight(show):
    widget = show(f'{PREVIEW}<p style="height: 4000px">')
    assert widget.result["step"] == 0
    assert widget.element.evaluate(ACTIVITY) == 0
    # A real pointer would also start Python, which none of this needs.
    widget.button("Play").dispatch_event("click")
    widget.wait_until("widget => widget.result.step > 0")
    widget.page.evaluate("scrollTo(0, 3000)")
    assert widget.element.evaluate(ACTIVITY) == 0
    widget.page.evaluate("scrollTo(0, 0)")
    assert widget.element.evaluate(ACTIVITY) > 0
    widget.button("Pause").dispatch_event("click")
    assert widget.element.evaluate(ACTIVITY) == 0
    assert_is_plain_descent(widget)

    widget.set(step=98).button("Play").dispatch_event("click")
    widget.wait_until("widget => widget.result.step === 100")
    assert widget.element.evaluate(ACTIVITY) == 0
    assert violations(widget.page, "fitscope-descent") == []


def test_a_phone_with_reduced_motion(show):
    widget = show(
        LIVE,
        "<style>:root { color-scheme: dark; background: Canvas }</style>",
        viewport={"width": 320, "height": 700},
        has_touch=True,
        reduced_motion="reduce",
    ).wait_for("live")
    widget.swipe((0.19, 0.75), (0.6, 0.3))
    assert min(widget.result["parameters"]) > 3
    Finger(widget.page).tap(widget.button("Play"))
    assert widget.result["step"] == 100
    assert widget.element.bounding_box()["height"] == 1120
    mark = widget.element.get_by_text("diverges", exact=True).bounding_box()
    assert mark["x"] + mark["width"] <= 320 - 8
    widget.button("Show the working").click()
    expect(widget.element.locator(".working")).to_be_visible()
    assert violations(widget.page, "fitscope-descent") == []
