"""No action loses a reader's work without Undo, and no stored copy hides an author's."""

import json

from playwright.sync_api import expect

from support.widgets import EDITORS, ELEMENTS, Widget

OWN = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 1, 5, 4, 8, 7]}
WITH_DATA = [tag for tag in ELEMENTS if tag not in EDITORS]
SETTINGS = "({state: {table, ...settings}}) => settings"


def figure(tag, data=OWN, attributes=""):
    inline = f'<script type="application/json">{json.dumps(data)}</script>'
    return f"<{tag} {attributes}>{inline}</{tag}>"


def has_rows(widget, count):
    widget.wait_until(f"w => w.table?.columns[0].values.length === {count} && !!w.figure")
    return widget


def test_work_in_every_widget_outlasts_an_example_clear_a_removal_and_a_reload(show):
    # Not every widget edits points, so each is linked to one that does.
    page = show(
        "".join(
            figure("fitscope-fit", attributes=f"id=pen{i} link=g{i} load=eager")
            + f"<{tag} id=w{i} link=g{i} load=eager></{tag}>"
            for i, tag in enumerate(WITH_DATA)
        )
    ).page
    left = []
    for i, tag in enumerate(WITH_DATA):
        pen, widget = (has_rows(Widget(page, f"#{name}{i}"), 6) for name in ["pen", "w"])
        pen.click(0.2, 0.2)
        away = has_rows(widget, 7).element.evaluate_handle("w => (w.remove(), w)")
        pen.click(0.3, 0.2)
        pen.element.evaluate("(pen, w) => pen.after(w)", away)
        work = has_rows(widget, 8).data
        assert pen.data == work, tag

        if widget.button("Clear").count():
            widget.button("Clear").click()
            has_rows(widget, 0).button("Undo").click()
            assert widget.data == work, tag
        widget.button("Show the Python").click()
        widget.element.get_by_label("Example").select_option(index=2)
        widget.wait_until("w => !!w.table.example")
        left.append((widget, work, widget.data, widget.element.evaluate(SETTINGS)))

    page.reload()
    for widget, work, example, settings in left:
        expect(widget.button("Start afresh")).to_be_visible()
        assert (widget.data, widget.element.evaluate(SETTINGS)) == (example, settings)
        widget.button("Undo").click()
        assert widget.data == work
        widget.button("Start afresh").click()
        assert (widget.data, widget.element.evaluate(SETTINGS)) == (OWN, {})
        widget.button("Undo").click()
        assert widget.data == work


def test_the_tour_keeps_clicked_points_through_back_and_a_reload(site, page):
    page.goto(site.url)
    fit = Widget(page, "#fit").wait_for("live")
    for place in [(0.2, 0.2), (0.5, 0.8), (0.7, 0.7)]:
        fit.click(*place)
    fit.element.get_by_label("Squares").check()
    left = fit.data, fit.element.evaluate(SETTINGS), fit.result
    page.get_by_label("Site").get_by_role("link", name="Practice").click()
    page.wait_for_url("**/practice.html")
    for come_back in [page.go_back, page.reload]:
        come_back()
        assert (has_rows(fit, 10).data, fit.element.evaluate(SETTINGS), fit.result) == left

    fit.button("Undo").click()
    assert fit.result["n"] == 9
    fit.button("Start afresh").click()
    page.reload()
    assert fit.wait_for("live").result["n"] == 7
    expect(fit.button("Start afresh")).to_have_count(0)


def test_a_stored_copy_never_hides_what_the_author_has_changed(site, show):
    changes = [(OWN | {"y": [2, 1, 5, 4, 8, 9]}, ""), (OWN, "bands"), (OWN, 'remember="false"')]
    fit = show(figure("fitscope-fit")).wait_for("live")
    fit.click(0.2, 0.2)
    post = fit.page.url.removeprefix(site.url)
    first = site.files[post]
    for data, attributes in changes:
        site.files[post] = first.replace(
            figure("fitscope-fit"), figure("fitscope-fit", data, attributes)
        )
        fit.page.reload()
        assert fit.wait_for("live").data == data
        expect(fit.button("Start afresh")).to_have_count(0)

    site.files[post] = first
    fit.page.reload()
    # Data that a script gives wins too, even if it is the very data that was edited.
    assert has_rows(fit, 7).set(data=OWN).result["n"] == 6
    fit.page.reload()
    assert fit.wait_for("live").result["n"] == 6


def test_a_figure_works_when_storage_is_refused_damaged_or_newer(show):
    faults = [
        "Object.defineProperty(window, 'sessionStorage', { get() { throw new Error('No') } })",
        'Storage.prototype.getItem = () => \'{"version": 1, "steps": [{"settings": 3}\'',
        "Storage.prototype.getItem = () => JSON.stringify("
        "{version: 2, steps: [{settings: {}, table: 'line'}]})",
    ]
    for fault in faults:
        fit = has_rows(show(figure("fitscope-fit"), f"<script>{fault}</script>"), 6)
        fit.click(0.2, 0.2)
        fit.page.reload()
        assert fit.wait_for("live").result["n"] == 6


def test_linked_figures_bring_back_each_step_once(show):
    post = figure("fitscope-fit", attributes="link=a") + "<fitscope-poly link=a></fitscope-poly>"
    fit = has_rows(show(post), 6).wait_for("live")
    fit.click(0.2, 0.2)
    fit.click(0.3, 0.2)
    fit.page.reload()
    expect(fit.page.get_by_role("button", name="Start afresh")).to_have_count(2)
    for rows in [7, 6]:
        fit.button("Undo").click()
        assert len(fit.data["y"]) == rows
    expect(fit.button("Undo")).to_be_disabled()


def test_a_linked_figure_brings_back_its_columns_in_the_same_step_as_their_table(show):
    first = figure("fitscope-fit", {"a": [6, 5, 4, 3, 2, 1], **OWN}, "link=a")
    page = show(first + "<fitscope-fit id=second link=a x=x></fitscope-fit>").page
    second = has_rows(Widget(page, "#second"), 6)
    second.element.get_by_label("Example").select_option(index=2)
    second.wait_until("w => !!w.table.example && !w.state.x")
    page.reload()
    expect(page.get_by_role("button", name="Start afresh")).to_have_count(2)
    second.button("Undo").click()
    expect(second.button("Undo")).to_be_disabled()
    second.wait_until("w => w.state.x === 'x' && w.result?.n === 6")


def test_a_scripts_data_wins_over_a_copy_made_when_the_tab_was_hidden(show):
    fit = has_rows(show(figure("fitscope-fit")), 6).wait_for("live")
    fit.click(0.2, 0.2)
    fit.wait_until("() => (dispatchEvent(new Event('visibilitychange')), sessionStorage.length)")
    assert fit.set(data=OWN).result["n"] == 6
    assert fit.page.evaluate("sessionStorage.length") == 0


def test_work_outlasts_failed_downloads_before_it_is_stored_and_when_it_is_read(site, show):
    def lose(*parts):
        site.faults = dict.fromkeys(parts, lambda reply: setattr(reply, "status", 404))

    lose("/worker-", "/tab-copy-")
    fit = has_rows(show(figure("fitscope-fit")), 6).wait_for("failed")
    fit.click(0.2, 0.2)
    lose()
    fit.button("Retry").click()
    fit.wait_for("live").element.get_by_label("Example").select_option(index=2)
    fit.wait_until("w => !!w.table.example")

    fit.page.route("**/*.json", lambda route: route.abort())
    with fit.page.expect_event("requestfailed", lambda request: request.url.endswith(".json")):
        fit.page.reload()
    fit.wait_for("live").page.unroute_all()
    fit.page.reload()
    expect(fit.button("Start afresh")).to_be_visible()
    fit.button("Undo").click()
    assert len(fit.data["y"]) == 7
