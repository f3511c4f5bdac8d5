"""A scroll changes nothing, and a finger can still do everything."""

import pytest

from support.finger import NEXT_FRAME, PHONE, Finger
from support.studio import Studio
from support.widgets import ELEMENTS, Widget

ROOM = '<div style="height: 1500px"></div>'
SLANTS = [(0, -60), (22, -60), (-22, 60), (-15, -60), (30, 60)]

# A grid, more places on whatever a grid could miss, and some near points but none plainly on one.
PLACES = """(whole, rowHeight) => {
  const within = (root) => [...root.querySelectorAll("*")]
    .flatMap((it) => [it, ...(it.shadowRoot ? within(it.shadowRoot) : [])]);
  const parts = within(whole.shadowRoot ?? whole).filter((it) => it.clientHeight > 9);
  const at = (element, x, y) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [left + x * width, scrollY + top + y * height];
  };
  const rows = Math.ceil(whole.offsetHeight / rowHeight);
  const scrolls = (it) => it.scrollHeight > it.clientHeight + 1
    && getComputedStyle(it).overflowY !== "visible";
  const places = [
    ...Array.from({ length: rows }, (_, i) =>
      at(whole, [0.15, 0.5, 0.85][i % 3], (i + 0.5) / rows)),
    ...parts.filter((it) => it.matches("canvas, [type=range]") || scrolls(it))
      .flatMap((it) => [at(it, 0.3, 0.5), at(it, 0.8, 0.45)]),
  ];
  const plot = whole.figure?.plots?.find((it) => it.element.matches(".editable") && it.width);
  const { columns, y: ys = [] } = (plot && whole.answers.sample) ?? {};
  const points = Array.from(ys, (y, row) =>
    at(plot.canvas, plot.x(columns[0][row]) / plot.width, plot.y(y) / plot.height));
  const near = points.slice(0, 4).map(([x, y]) => [x + 11, y + 11]);
  const isOn = ([x, y]) => points.some(([px, py]) => Math.hypot(px - x, py - y) <= 13);
  return [...places, ...near].filter((place) => !isOn(place));
}"""
SCROLLED = """(from) => new Promise((resolve) => {
  const check = (frames) => scrollY !== from || !frames
    ? resolve(scrollY !== from) : requestAnimationFrame(() => check(frames - 1));
  check(60);
})"""
WATCH = """(widgets) => {
  window.changes = [];
  for (const { store } of widgets) store.watch(() => changes.push(Object.keys(store.value)));
}"""


def swipe_all_over(page, places):
    finger = Finger(page)
    for i, (x, y) in enumerate(places):
        dx, dy = SLANTS[i % len(SLANTS)]
        top = page.evaluate("y => (scrollTo(0, y - 350), scrollY)", y)
        finger.swipe((x, y - top), (x + dx, y - top + dy), steps=2)
        assert page.evaluate(SCROLLED, top), f"No scroll from {x, y}"
        assert page.evaluate("changes") == [], f"A change from {x, y}"


def test_a_swipe_anywhere_on_any_widget_scrolls_and_changes_nothing(show):
    page = show(ROOM.join(["", *(f"<{tag}></{tag}>" for tag in ELEMENTS), ""]), **PHONE).page
    for tag in ELEMENTS:
        widget = Widget(page, tag)
        widget.element.scroll_into_view_if_needed()
        if tag == "fitscope-fit":
            widget.set(example="anscombe-1")
        widget.set(embed=True).wait_until("w => !!w.figure")
        widget.element.evaluate(
            """async (w) => {
              await w.updateComplete;
              const closed = w.shadowRoot.querySelectorAll(".footer [aria-expanded=false]");
              for (const opener of closed) opener.click();
            }"""
        )
        widget.wait_until(
            "w => (w.answers ? w.answers.previews : w.shadowRoot.querySelector('.cm-content'))"
            " && !/Loading…|Fetching/.test(w.shadowRoot.textContent)"
        )
        page.locator(tag).evaluate_all(WATCH)
        swipe_all_over(page, widget.element.evaluate(PLACES, 250))
        widget.element.evaluate("w => w.remove()")


def test_a_swipe_on_the_studio_changes_nothing_and_a_term_stays_beside_its_p_value(site, new_page):
    studio = Studio(new_page(**PHONE), site)
    rows = [f"{i % 7},{i * i % 11},{i % 5},{3 * (i % 7) + i % 4}" for i in range(12)]
    studio.pick("shops.csv", "\n".join(["advertising budget,staff,floors,sales", *rows]))
    page = studio.page

    table = page.locator(".estimates .sideways")
    table.scroll_into_view_if_needed()
    assert table.evaluate("it => (it.scrollLeft = 1000, it.scrollLeft)") > 50
    term = table.get_by_role("rowheader", name="staff").bounding_box()
    last = table.locator("tbody td").last.bounding_box()
    assert 0 <= term["x"] < term["x"] + term["width"] <= last["x"] + 1

    Finger(page).tap(page.locator("#sheet-handle"))
    studio.check("Lasso")
    Finger(page).tap(page.locator("#sheet-handle"))
    widgets = page.locator(", ".join(ELEMENTS))
    for widget in widgets.all():
        widget.scroll_into_view_if_needed()
        Widget(page, widget.evaluate("w => w.localName")).wait_for("live")
    page.evaluate("room => document.body.insertAdjacentHTML('afterbegin', room)", ROOM)
    page.evaluate("room => document.body.insertAdjacentHTML('beforeend', room)", ROOM)
    widgets.evaluate_all(WATCH)
    work = studio.element.evaluate_handle("it => it.editor.work")
    swipe_all_over(page, studio.element.evaluate(PLACES, 500))
    assert studio.element.evaluate("(it, work) => it.editor.work === work", work)


@pytest.mark.parametrize("target", ["canvas", "[type=range]"])
def test_a_tap_and_a_sideways_drag_still_set_lambda(show, target):
    path = show(f'<fitscope-path example="diabetes"></fitscope-path>{ROOM}', **PHONE)
    opening = path.result["lambda"]
    element = path.element.locator(target).first
    element.scroll_into_view_if_needed()
    box, finger = element.bounding_box(), Finger(path.page)
    left, right = (box["x"] + share * box["width"] for share in (0.5, 0.9))
    y = box["y"] + box["height"] / 2
    path.page.touchscreen.tap(right, y)
    path.wait_until(f"w => w.result.lambda > {opening}")
    tapped = path.result["lambda"]

    # It follows before the finger lifts.
    finger.send("touchStart", (right, y))
    finger.send("touchMove", (right - 30, y + 8))
    finger.send("touchMove", (left, y + 12))
    path.wait_until(f"w => w.result.lambda < {tapped / 10}")
    finger.send("touchEnd")


def test_in_a_crowd_a_swipe_scrolls_until_a_tap_has_selected_a_point(show):
    fit = show(f"<fitscope-fit></fitscope-fit>{ROOM}", **PHONE)
    crowd = {"x": [i % 70 for i in range(4900)], "y": [i // 70 for i in range(4900)]}
    fit.set(data=crowd).wait_for("live")
    fit.swipe((0.5, 0.5), (0.5, 0.3))
    assert fit.page.evaluate(SCROLLED, 0)
    assert fit.data == crowd

    fit.page.evaluate("scrollTo(0, 0)")
    Finger(fit.page).tap(fit.at(0.5, 0.5))
    row = fit.element.evaluate("w => w.selected")
    fit.swipe((0.51, 0.5), (0.51, 0.3))
    assert fit.data["y"][row] > crowd["y"][row] + 10


def test_scrolling_past_is_no_intent_and_a_tapped_list_scrolls_itself(site, show):
    element = "<fitscope-path example=diabetes lambda=7.7 load=intent></fitscope-path>"
    path = show(f"<h1>A post</h1>{element}{ROOM}", **PHONE)
    path.wait_until("w => !!w.figure")
    path.swipe((0.5, 0.8), (0.5, 0.2))
    assert path.page.evaluate(SCROLLED, 0)
    assert not [request for request in site.requests if "worker" in request]

    bars = path.element.get_by_role("listbox")
    Finger(path.page).tap(path.canvas)
    path.set(plot="bars", data={f"x{j}": [j % 3, 1, j] for j in range(40)})
    assert len(path.result["names"]) == 39
    Finger(path.page).tap(bars)
    box = bars.bounding_box()
    Finger(path.page).swipe((180, box["y"] + 120), (180, box["y"] + 20))
    path.wait_until("w => w.shadowRoot.querySelector('[role=listbox]').scrollTop > 0")


def test_the_hint_to_tap_does_not_lie_across_a_table_that_has_been_scrolled(show):
    fit = show('<fitscope-fit example="few" open="points"></fitscope-fit>', **PHONE)
    sheet = fit.element.locator(".sheet").element_handle()
    hint = "box => getComputedStyle(box, '::after').visibility"
    fit.page.wait_for_function(f"box => ({hint})(box) === 'visible'", arg=sheet)
    sheet.evaluate("box => { box.scrollTop = 20 }")
    fit.page.evaluate(NEXT_FRAME)
    assert sheet.evaluate(hint) == "hidden"


def test_a_finger_that_catches_a_gliding_page_leaves_a_slider_alone(show):
    poly = show('<fitscope-poly example="sine" load="intent"></fitscope-poly>', **PHONE)
    # Browsers mark such a touch by making it one that cannot be cancelled.
    touch = """(slider, cancelable) => {
      const changedTouches = [new Touch({ identifier: 1, target: slider })];
      slider.dispatchEvent(new TouchEvent("touchstart", { changedTouches, cancelable }));
      slider.value = 9;
      for (const type of ["input", "pointerup", "touchend"]) slider.dispatchEvent(new Event(type));
      return slider.getRootNode().host.degree;
    }"""
    slider = poly.element.get_by_role("slider").first
    assert slider.evaluate(touch, False) != 9
    assert slider.evaluate(touch, True) == 9
