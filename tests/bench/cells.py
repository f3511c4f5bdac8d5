"""A code cell: its first run, a later one, and its curve following a drag."""

import numpy as np

from support.cell_widget import Cell, cell_tag
from support.site import ROOT

CODE = (ROOT / "web" / "pages" / "cells" / "line.py").read_text(encoding="utf-8")

# From an action until the figure has been rasterized with the curve that it leads to.
TIME_RUNS = """async (cell, [action, count]) => {
  const figure = document.getElementById("fit");
  const { y } = figure.data;
  const press = () => cell.shadowRoot.querySelector(".main button").click();
  const move = (step) => {
    const { columns: [across, up], ...rest } = figure.table;
    const values = up.values.with(0, y[0] + step + 1);
    figure.table = { ...rest, example: undefined, columns: [across, { ...up, values }] };
  };
  const times = [];
  for (let step = 0; step < count; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await new Promise((resolve) => {
      cell.addEventListener("fitscope-result", resolve, { once: true });
      ({ press, move })[action](step);
    });
    await figure.updateComplete;
    figure.shadowRoot.querySelector("canvas").getContext("2d").getImageData(0, 0, 1, 1);
    times.push(performance.now() - start);
    if (!cell.result.curve) throw new Error("The cell drew nothing.");
  }
  return times;
}"""


def run(bench):
    html = '<fitscope-fit id="fit" example="line"></fitscope-fit>' + cell_tag(CODE, 'for="fit"')
    cell = Cell(bench.show(html).wait_for("live").page)
    cell.editor.wait_for()

    def row(title, action, count):
        times = cell.element.evaluate(TIME_RUNS, [action, count])
        return [title, *map(float, np.percentile(times, [50, 95]))]

    rows = [row("first Run, with an empty cache", "press", 1), row("later Run", "press", 60)]
    cell.element.get_by_label("Follow the data").check()
    rows.append(row("a point moves, and the curve follows", "move", 120))
    bench.table("A code cell on 100 points", ["until drawn", "median, ms", "95th percentile"], rows)
