import numpy as np
import pytest
from playwright.sync_api import expect

import fitscope
from support.accessibility import violations
from support.finger import PHONE

PICTURE = "w => w.shadowRoot.querySelector('canvas').toDataURL()"


def is_turned_to(widget, turn, tilt):
    widget.wait_until(f"w => w.turn === {turn} && w.tilt === {tilt} && !w.isUpdatePending")


def test_a_mouse_the_keys_and_a_finger_turn_it_with_no_python(site, show):
    site.faults["/worker-"] = lambda reply: setattr(reply, "status", 404)
    room = '<div style="height: 1500px"></div>'
    plane = show(
        f'<fitscope-plane turn="0" tilt="20" load="intent"></fitscope-plane>{room}', **PHONE
    )
    result, opening = plane.result, plane.element.evaluate(PICTURE)
    assert plane.element.bounding_box()["height"] == 740

    # The notice that Python has failed will cover the middle of the plot.
    x, y = plane.at(0.5, 0.15)
    plane.page.mouse.move(x, y)
    plane.page.mouse.down()
    plane.page.mouse.move(x + 60, y + 20)
    plane.page.mouse.up()
    is_turned_to(plane, 30, 30)
    assert plane.element.evaluate(PICTURE) != opening
    plane.canvas.focus()
    plane.press("Shift+ArrowLeft", "ArrowUp")
    is_turned_to(plane, 10, 26)
    expect(plane.element.get_by_role("status")).to_contain_text("turned by 10°")

    plane.swipe((0.3, 0.15), (0.7, 0.15))
    plane.wait_until("w => w.turn > 60")
    plane.canvas.press("Home")
    plane.wait_until("w => !('turn' in w.state)")

    plane.button("New sample").click()
    plane.wait_until("w => w.result.sample === 2")
    assert plane.result["coef"] != result["coef"]
    plane.wait_for("failed")

    # This comes last, since a finger that lands on a gliding page only catches it.
    plane.swipe((0.5, 0.2), (0.52, 0.02))
    plane.wait_until("() => scrollY > 0")
    assert plane.element.evaluate("w => w.turn") is None


def test_correlation_makes_it_wobble_and_ridge_steadies_it_at_a_price(show):
    plane = show('<fitscope-plane open="slopes columns"></fitscope-plane>').wait_for("live")
    sentence = plane.element.locator(".sentence")
    calm = 1.5 / np.sqrt(50)
    assert plane.result["wobble"] == pytest.approx([calm, calm])
    expect(sentence).to_contain_text("wobble by ±0.21")
    assert violations(plane.page, "fitscope-plane") == []

    plane.element.get_by_role("slider", name="Correlation").press("End")
    expect(sentence).to_contain_text("±1.5, which is 7.1 times")
    plane.set(**{"lambda": 3})
    expect(sentence).to_contain_text("A good trade")
    steadied = plane.result
    assert steadied["wobble"][0] < steadied["leastSquares"]["wobble"][0] / 4
    assert steadied["truth"]["bias"][0] < -0.4
    plane.set(correlation=0).element.get_by_role("slider", name="Ridge").press("End")
    expect(sentence).to_contain_text("A bad trade")
    plane.button("Play").click()
    plane.wait_until("w => w.result.sample > 1")

    # The reader's own data has its own correlation, and any two of its columns can be chosen.
    a, c = np.arange(9.0), np.cos(np.arange(9))
    data = {"a": a, "twice": 2 * a, "c": c, "y": a + 3 * c + np.sin(7 * a)}
    plane.set(data={name: values.tolist() for name, values in data.items()}, **{"lambda": 0})
    expect(plane.element.get_by_role("alert")).to_contain_text("a and twice are collinear")
    plane.element.get_by_role("combobox", name="Second predictor").select_option("c")
    expect(sentence).to_contain_text("would wobble")
    own = plane.result
    fit = fitscope.ols(np.column_stack([a, c]), data["y"])
    assert [own["intercept"], *own["coef"]] == pytest.approx(fit.parameters)
    assert own["correlation"] == pytest.approx(np.corrcoef(a, c)[0, 1])
    assert (own["truth"], own["sample"]) == (None, 1)
    expect(plane.element.get_by_role("slider")).to_have_count(1)

    # A crowd is drawn in another way, residuals included.
    plane.element.get_by_label("Example").select_option("penguins")
    expect(sentence).to_contain_text("At a correlation of 0.66")
    with_sticks = plane.element.evaluate(PICTURE)
    plane.element.get_by_label("Residuals").uncheck()
    plane.wait_until(f"w => ({PICTURE})(w) !== '{with_sticks}'")
