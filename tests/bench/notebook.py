"""Figures in a real JupyterLab: the first picture, and a gesture's trip to the kernel and back."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.harness import GESTURE_HEADINGS
from bench.poly_and_diagnostics import DRAG, RELEASE, SLIDE
from support.notebooks import NOTEBOOKS_PYTHON, Lab, jupyterlab
from support.widgets import Widget

SET_UP = """
import comm, time, fitscope, numpy as np
comm.get_comm_manager().register_target("echo", lambda c, _: c.on_msg(lambda _: c.send({})))
def frame(rows, columns):
    X = np.random.default_rng(0).normal(size=(rows, columns + 1))
    return {f"x{j}": X[:, j] for j in range(columns)} | {"y": X[:, 0] + X[:, -1]}
"""
SHOW = 'start = time.time(); w = fitscope.widget("{name}", data); made = time.time()\nw'
NOTE_THE_PICTURE = """() => {
  window.drawn = new Promise((resolve) => {
    const painted = () => requestAnimationFrame(() => resolve(Date.now() / 1000));
    addEventListener("fitscope-result", painted, { once: true });
  });
}"""
TIME_ECHOES = """async () => {
  const echo = jupyterapp.shell.currentWidget.sessionContext.session.kernel.createComm("echo");
  await echo.open({}).done;
  const times = [];
  while (times.length < 60) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await new Promise((answered) => Object.assign(echo, { onMsg: answered }).send({}));
    times.push(performance.now() - start);
  }
  return times;
}"""
SLIDER = SLIDE.format(index=0)
CASES = [
    ("fit", 100, 1, None),  # The kernel's first, which also imports anywidget.
    ("fit", 100, 1, DRAG),
    ("fit", 100_000, 1, DRAG),
    ("poly", 100, 1, SLIDER),
    ("path", 400, 10, SLIDER),
    ("path", 100_000, 20, SLIDER),
]


def measure(bench, lab):
    pictures, gestures = [], []
    lab.run(SET_UP)
    for name, rows, columns, act in CASES:
        title = f"{name}, {rows:,} × {columns}" + ("" if act else ", the kernel's first")
        lab.run(f"data = frame({rows}, {columns})")
        lab.page.evaluate(NOTE_THE_PICTURE)
        lab.run(SHOW.format(name=name))
        widget = Widget(lab.page, f"fitscope-{name}").wait_for("live")
        start, made = lab.value("[start, made]")
        drawn = lab.page.evaluate("drawn")
        pictures.append([title, 1000 * (made - start), 1000 * (drawn - start)])
        if act:
            widget.canvas.scroll_into_view_if_needed()
            kind = "drag" if act == DRAG else "slider"
            gestures.append(bench.gesture(f"{title}: {kind}", widget, act, 60))
            widget.element.evaluate(RELEASE)
        lab.run("w.close()")
        widget.element.wait_for(state="detached")
    bench.table("In JupyterLab", ["figure", "`result`, ms", "first picture, ms"], pictures)
    bench.table("Gestures in JupyterLab", GESTURE_HEADINGS, gestures)
    echo = median(lab.page.evaluate(TIME_ECHOES))
    bench.say(f"An empty message to the kernel and back, with no Fitscope, takes {echo:.0f} ms.\n")


def run(bench):
    if not NOTEBOOKS_PYTHON.exists():
        bench.say("Notebooks are skipped: `build.py test --only notebooks` installs JupyterLab.\n")
        return
    with TemporaryDirectory() as name, jupyterlab(Path(name)) as server:
        measure(bench, Lab(bench.new_page(), server, Path(name)))
        bench.close_pages()
