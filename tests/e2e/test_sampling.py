import pytest
from playwright.sync_api import expect

from fitscope import bootstrap, inference, ols, permutation_test
from support.accessibility import violations

X, Y = [1, 2, 3, 4, 5, 6, 7, 8, 9], [4, 1, 5, 3, 9, 2, 6, 8, 7]


def test_a_thousand_samples_are_drawn_before_python_has_come(site, show):
    site.faults["/worker-"] = lambda reply: setattr(reply, "body", b"")
    widget = show('<fitscope-sampling samples="1"></fitscope-sampling>')
    first = widget.result
    expect(widget.element.locator(".sentence")).to_contain_text("holds the true slope of 0.5")
    widget.button("Draw 1,000").click()
    widget.wait_until("w => w.result.samples === 1000")
    assert widget.result["slopes"][0] == pytest.approx(first["latest"]["slope"])


def test_drawing_from_a_known_line_and_breaking_the_promise(show):
    widget = show('<fitscope-sampling load="eager"></fitscope-sampling>').wait_for("live")
    sentence, hundred = widget.element.locator(".sentence"), widget.result
    assert (hundred["mode"], hundred["verdict"], hundred["p"]) == ("simulate", "few", None)
    assert widget.element.bounding_box()["height"] <= 640
    widget.button("Draw one").press("Enter")
    widget.wait_until("w => w.result.samples === 101")
    assert widget.result["slopes"][:100] == pytest.approx(hundred["slopes"])

    widget.button("Draw 1,000").click()
    expect(sentence).to_contain_text("of 1,000 intervals miss the true slope, in line with 95%")
    widget.element.get_by_label("Kind of noise").select_option("unequal")
    expect(sentence).to_contain_text("they cover 86.8%, not 95%")
    widget.element.get_by_role("checkbox", name="HC3 errors").check()
    widget.element.get_by_role("slider", name="Points").press("End")
    widget.wait_until("w => w.result.n === 200")
    expect(sentence).to_contain_text("in line with 95%")

    thousand = widget.result
    widget.button("Start again").click()
    expect(sentence).to_contain_text("This sample's slope is")
    widget.button("Undo").click()
    widget.wait_until("w => w.result.samples === 1000")
    assert widget.result == thousand
    assert violations(widget.page, "fitscope-sampling") == []

    widget.set(data={"dose": X, "effect": Y})
    expect(sentence).to_contain_text("Shuffling effect breaks any link with dose")
    fit, shuffled = ols(X, Y), widget.result
    assert shuffled["p"] == permutation_test(fit, 1000).p
    assert shuffled["formulaP"] == pytest.approx(inference(fit).p[1])
    widget.element.get_by_label("Method").select_option("bootstrap")
    expect(sentence).to_contain_text("With only 9 rows")
    interval = widget.result["interval"]
    assert [interval["lower"], interval["upper"]] == pytest.approx(
        bootstrap(fit, 1000).intervals[1]
    )
