import numpy as np
from playwright.sync_api import expect

from support.notebooks import marimo, nth_widget, picture, stay_on

NOTEBOOK = """
import marimo

app = marimo.App()


@app.cell
def _():
    import fitscope
    import marimo as mo
    import polars as pl
    return fitscope, mo, pl


@app.cell(hide_code=True)
def _(fitscope, mo, pl):
    frame = pl.DataFrame({"x": [1, 2, 3, 4, None], "y": [2, 4, 7, 7, 1]})
    line = mo.ui.anywidget(fitscope.widget("fit", frame, residuals=True))
    line
    return (line,)


@app.cell(hide_code=True)
def _(line, mo):
    mo.md(f"Rows: {len(line.data['x'])}; slope {line.value['result']['slope']:.6f}")
    return


@app.cell(hide_code=True)
def _(fitscope):
    path = fitscope.widget("path", example="diabetes")
    path
    return (path,)


@app.cell(hide_code=True)
def _(mo, path):
    button = mo.ui.button(label="Set the penalty", on_click=lambda _: path.update(lambda_=250))
    button
    return
"""


def test_cells_follow_the_reader_and_figures_follow_cells(page, tmp_path):
    with marimo(tmp_path, NOTEBOOK) as (address, token):
        requests = stay_on(page, address)
        page.goto(f"{address}/?access_token={token}")
        fit = nth_widget(page, "fitscope-fit").wait_for("live")
        path = nth_widget(page, "fitscope-path").wait_for("live")
        expect(page.get_by_text("Rows: 5; slope 1.800000")).to_be_visible()
        requests.clear()

        fit.click(0.3, 0.2)
        fit.canvas.focus()
        fit.press("Escape", "ArrowDown", "ArrowDown", "Enter")
        fit.wait_until("w => w.result.n === 6")
        x, y = (np.delete(values, 4).astype(float) for values in fit.data.values())
        sentence = f"Rows: 7; slope {np.polyfit(x, y, 1)[0]:.6f}"
        expect(page.get_by_text(sentence)).to_be_visible()
        picture(page, "marimo-light")

        page.get_by_role("button", name="Set the penalty").click()
        path.wait_until("w => w.result.lambda === 250")
        path.button("Show the Python").click()
        expect(path.element.locator(".excerpt").first).to_be_visible()
        output = page.locator(".output-area", has=page.locator("fitscope-path")).first
        expect(output).to_have_css("max-height", "none")
        assert [url for url in requests if not url.startswith(address)] == []
        assert [url for url in requests if "fitscope" in url or url.endswith(".bin")] == []

        with (tmp_path / ".marimo.toml").open("a") as settings:
            settings.write('[display]\ntheme = "dark"\n')
        page.reload()
        fit.wait_for("live").wait_until("w => w.result.n === 6")
        expect(fit.element.locator(".frame")).to_have_attribute("data-scheme", "dark")
        fit.click(0.8, 0.8)
        expect(page.get_by_text("Rows: 8;")).to_be_visible()
        picture(page, "marimo-dark")
