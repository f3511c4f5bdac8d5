import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.notebooks import Lab, jupyterlab, nth_widget, picture

SET_UP = """
import fitscope, numpy as np, pandas as pd
rng = np.random.default_rng(0)
houses = pd.DataFrame({"area": rng.normal(90, 20, 60), "age": rng.normal(30, 9, 60)})
houses["town"] = rng.choice(["Ayr", "Bath", "Cork"], 60)
houses["price"] = 3 * houses.area - houses.age + rng.normal(0, 20, 60)
"""
POINTS = 'w = fitscope.widget("fit", {"x": [1, 2, 3, 4], "y": [2, 4, 7, 7]})\nw'
PRIVATE = """
private = pd.DataFrame({"x": [1, 2, 3, 4, 918273.5], "y": [2, 4, 7, 7, np.nan]})
private["email"] = [f"canary{row}" for row in range(5)]
private["salary"] = [5.0, 9, 6, 8, 7]
secrets = [b"canary", b"salary", np.float64(918273.5).tobytes()]
import pickle
"""
IS_PRIVATE = "not any(secret in pickle.dumps(w.get_state()) for secret in secrets)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def server(folder):
    with jupyterlab(folder) as address:
        yield address


@pytest.fixture
def lab(page, server, folder):
    notebook = Lab(page, server, folder)
    notebook.run(SET_UP)
    return notebook


def test_points_travel_both_ways_and_outlast_a_reload(lab, page):
    lab.run(POINTS)
    first = nth_widget(page, "fitscope-fit").wait_for("live")
    first.click(0.3, 0.2)
    lab.await_true('len(w.data["x"]) == 5')
    x, y = lab.value('[w.data["x"].tolist(), w.data["y"].tolist()]')
    assert {"x": x, "y": y} == first.data
    assert lab.value('w.result["slope"]') == pytest.approx(np.polyfit(x, y, 1)[0])

    lab.run("w.squares = True\nw")
    second = nth_widget(page, "fitscope-fit", 1).wait_for("live")
    second.wait_until("w => w.squares && w.result.n === 5")
    second.drag((0.3, 0.2), (0.4, 0.3))
    lab.await_true(f'w.data["x"][4] != {x[4]}')
    first.canvas.scroll_into_view_if_needed()
    first.wait_until(f"w => w.squares && w.data.x[4] === {second.data['x'][4]}")

    lab.command("docmanager:save")
    page.reload()
    lab.await_kernel()
    again = nth_widget(page, "fitscope-fit").wait_for("live")
    assert again.data["x"] == lab.value('w.data["x"].tolist()')
    again.click(0.8, 0.8)
    lab.await_true('w.result["n"] == 6')
    lab.run('w.data = {"u": [0, 1, 2], "v": [1, 3, 5]}')
    again.wait_until("w => w.result.n === 3 && w.result.slope === 2")


def test_a_path_works_with_no_download_and_in_the_dark(lab, page):
    lab.run('w = fitscope.widget("path", houses, y="price", embed=True)\nw')
    path = nth_widget(page, "fitscope-path").wait_for("live")
    assert path.result == lab.value("w.result")
    picture(page, "jupyterlab-light")
    lab.requests.clear()

    path.element.locator("input[type=range]").first.focus()
    path.press("ArrowRight", "ArrowRight")
    lab.await_true(f"w.lambda_ == w.result['lambda'] == {path.result['lambda']}")
    lab.run("w.lambda_ = 12.5")
    path.wait_until("w => w.result.lambda === 12.5")
    path.button("Why lasso gives zeros").click()
    expect(path.element.locator(".fold canvas").first).to_be_visible()
    path.button("Show the Python").click()
    path.element.locator(".helpers button").first.click()
    expect(path.element.locator(".excerpt.helper").first).to_be_visible()
    path.element.get_by_label("Example").select_option("diabetes")
    lab.await_true("w.example == 'diabetes' and 'bmi' in w.data and 'bmi' in w.result['names']")
    path.button("Embed").click()
    expect(path.element.get_by_label("Snippet", exact=True)).to_have_value(
        re.compile("<fitscope-path")
    )
    assert [url for url in lab.requests if not re.search(r"/(api|static)/", url)] == []
    assert page.workers == []

    lab.run("w.open_ = None")
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(path.element.locator(".frame")).to_have_attribute("data-scheme", "dark")
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    path.canvas.scroll_into_view_if_needed()
    picture(page, "jupyterlab-dark")
    lab.command("apputils:change-theme", theme="JupyterLab Light")


def test_keys_go_to_the_figure_and_not_to_the_notebook(lab, page):
    lab.run(POINTS)
    fit = nth_widget(page, "fitscope-fit").wait_for("live")
    cells = page.locator(".jp-Cell").count()
    fit.canvas.focus()
    fit.press("ArrowUp", "ArrowUp", "Enter", "Escape", "ArrowDown", "Enter")
    fit.wait_until("w => w.result.n === 6")
    fit.press("Control+z")
    fit.wait_until("w => w.result.n === 5")
    fit.button("Options").click()
    title = fit.element.get_by_label(re.compile("title", re.I)).first
    title.click()
    page.keyboard.type("wrong")
    fit.press("Control+a")
    page.keyboard.type("bad max")
    fit.press("Enter")
    lab.await_true('w.x_title == "bad max"')
    expect(page.locator(".jp-Cell")).to_have_count(cells)


def test_a_busy_kernel_draws_at_once_and_loses_no_click(lab, page, folder):
    go = folder / "go"
    wait = f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.05)"
    lab.start(f"{POINTS[:-1]}display(w)\nw.uncertainty = True\n{wait}\nw.bands = True")
    fit = nth_widget(page, "fitscope-fit").wait_for("live")
    fit.wait_until("w => w.result.uncertainty")
    fit.click(0.3, 0.2)
    expect(page.get_by_text("Waiting for the kernel")).to_be_visible()
    go.touch()
    lab.finish()
    lab.await_true('w.result["n"] == 5 and w.bands')
    fit.wait_until("w => w.result.n === 5 && w.bands")
    expect(page.get_by_text("Waiting for the kernel")).to_have_count(0)


def test_edits_keep_the_columns_that_are_not_synced(lab, page, folder):
    go = folder / "go on"
    lab.run(PRIVATE)
    lab.start(
        'w = fitscope.widget("fit", private, x="x", y="y", open="points")\ndisplay(w)\n'
        f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.05)"
    )
    fit = nth_widget(page, "fitscope-fit").wait_for("live")
    assert list(fit.data) == ["x", "y"]
    fit.element.evaluate("w => { w.selected = 1 }")
    fit.canvas.focus()
    fit.press("Delete")
    fit.click(0.3, 0.2)
    fit.wait_until("w => w.data.x.length === 5 && w.data.x[1] === 3")
    go.touch()
    lab.finish()
    lab.await_true('w.data["email"].tolist() == ["canary0", "canary2", "canary3", "canary4", None]')
    assert lab.value('w.data["x"][:4].tolist()') == [1, 3, 4, 918273.5]
    assert lab.value(IS_PRIVATE)

    fit.button("Undo").click()
    fit.button("Undo").click()
    lab.await_true("pd.DataFrame(w.data).equals(private)")

    lab.run("w")
    second = nth_widget(page, "fitscope-fit", 1).wait_for("live")
    second.wait_until("w => w.data?.salary")
    second.click(0.3, 0.2)
    lab.await_true('len(w.data["salary"]) == 6')
    fit.canvas.scroll_into_view_if_needed()
    fit.wait_until("w => w.data.salary?.length === 6")
    added = fit.data["x"][5]
    fit.drag((0.3, 0.2), (0.4, 0.3))
    lab.await_true(f'w.data["x"][5] != {added} and w.data["salary"][0] == 5')
    assert lab.value(IS_PRIVATE)

    lab.command("docmanager:save")
    page.reload()
    lab.await_kernel()
    again = nth_widget(page, "fitscope-fit").wait_for("live")
    again.wait_until("w => w.data?.salary?.length === 6")
    again.button("Options").click()
    again.element.get_by_label("x", exact=True).select_option("salary")
    lab.await_true('w.x == "salary" and w.result["n"] == 4')
    lab.run('w.x = "x"')
    again.wait_until("w => w.result.n === 5")
    assert lab.value(IS_PRIVATE)


def test_an_edit_larger_than_jupyters_largest_message_arrives(lab, page):
    lab.run("x, y = rng.random((2, 800_000))\ny[0] = 5")
    lab.run('w = fitscope.widget("fit", {"x": x, "y": y})\nw')
    fit = nth_widget(page, "fitscope-fit").wait_for("live")
    fit.click(0.5, 0.45)
    fit.wait_until("w => w.result.n === 800_001")
    lab.await_true('len(w.data["x"]) == w.result["n"] == 800_001')
