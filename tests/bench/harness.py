"""What every benchmark gets: the built site, Chromium, the shipped Python, and a report."""

import os
import platform
import re
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from support.site import CHROMIUM
from support.widgets import Widget, run_python

FRAME_MS = 1000 / 60

# One gesture a frame. Each is timed from its event until its result has been rasterized.
TIME_GESTURES = """async (widget, [source, count]) => {
  const act = (0, eval)(source);
  const root = widget.shadowRoot;
  const tools = {
    slide(share, index = 0) {
      const slider = root.querySelectorAll("input[type=range]")[index];
      const stop = Math.round(share * slider.max);
      slider.value = stop !== slider.valueAsNumber ? stop : stop ? stop - 1 : 1;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    },
    point(type, x, y, index = 0) {
      const canvas = root.querySelectorAll("canvas")[index];
      const { left, top, width, height } = canvas.getBoundingClientRect();
      const at = { clientX: left + x * width, clientY: top + y * height };
      canvas.dispatchEvent(new PointerEvent(type, { ...at, isPrimary: true, bubbles: true }));
    },
  };
  const times = [];
  let blocked = 0;
  const tasks = new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) blocked = Math.max(blocked, duration);
  });
  tasks.observe({ type: "longtask" });
  for (let step = 0; step < count; step++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    await new Promise((resolve, reject) => {
      const limit = setTimeout(() => reject(new Error(`No result at step ${step}`)), 30000);
      const done = () => {
        clearTimeout(limit);
        if (widget.stale) reject(new Error(`An earlier state's result at step ${step}`));
        resolve();
      };
      widget.addEventListener("fitscope-result", done, { once: true });
      act(step, tools, widget);
    });
    for (const canvas of root.querySelectorAll("canvas")) {
      if (canvas.width) canvas.getContext("2d").getImageData(0, 0, 1, 1);
    }
    times.push(performance.now() - start);
  }
  tasks.disconnect();
  return { times, blocked };
}"""

SHARP = {"device_scale_factor": 2}
"""A page's options for timing gestures: the target is a frame at twice the pixel ratio."""

GESTURE_HEADINGS = [
    "gesture",
    "median, ms",
    "95th percentile",
    "slowest",
    "longest block",
    "in a frame",
]


class Bench:
    def __init__(self, browser, site):
        self.browser, self.site, self.lines = browser, site, []
        self._python_page = None

    def machine(self):
        info = Path("/proc/cpuinfo")
        model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
        processor = model[1] if model else platform.processor()
        return f"{processor}, {os.cpu_count()} cores; Chromium {self.browser.version}\n"

    def new_page(self, **options):
        """A page with an empty cache."""
        options.setdefault("viewport", {"width": 1280, "height": 900})
        return self.browser.new_context(**options).new_page()

    @contextmanager
    def persistent_profile(self):
        """A browser with a cache on disk. The usual pages' cache is too small for the runtime."""
        launch = self.browser.browser_type.launch_persistent_context
        with TemporaryDirectory() as folder, launch(folder, **CHROMIUM) as context:
            yield context

    def show(self, html, **options):
        """The first widget of a new post that holds this HTML."""
        page = self.new_page(**options)
        page.goto(self.site.page(html))
        return Widget(page, re.search(r"<(fitscope-\w+)", html)[1])

    def close_pages(self):
        self._python_page = None
        for context in self.browser.contexts:
            context.close()

    @property
    def python_page(self):
        """A page whose worker holds the shipped runtime, as `pyodide`."""
        if self._python_page is None:
            widget = self.show('<fitscope-path load="eager"></fitscope-path>').wait_for("live")
            self._python_page = widget.page
        return self._python_page

    def python(self, code):
        """The value of Python code, run in the shipped runtime in Chromium."""
        return run_python(self.python_page, code)

    def send(self, name, content):
        """Put bytes in that runtime's file system, at /tmp/NAME."""
        self.site.files[f"/{name}"] = content
        self.python_page.workers[-1].evaluate(
            """async ([url, path]) =>
              pyodide.FS.writeFile(path, new Uint8Array(await (await fetch(url)).arrayBuffer()))""",
            [f"{self.site.url}/{name}", f"/tmp/{name}"],
        )
        del self.site.files[f"/{name}"]

    def gesture(self, title, widget, act, count=240):
        """A row under GESTURE_HEADINGS.

        `act` is JavaScript, `(step, {slide, point}, widget) => …`, that leads to one new result.
        """
        timing = widget.element.evaluate(TIME_GESTURES, [act, count])
        median, slow = np.percentile(timing["times"], [50, 95])
        blocked = f"{timing['blocked']:.0f} ms" if timing["blocked"] else "under 50 ms"
        return [
            title,
            median,
            slow,
            max(timing["times"]),
            blocked,
            "yes" if slow <= FRAME_MS else "no",
        ]

    def say(self, text):
        print(text, flush=True)
        self.lines.append(text)

    def table(self, title, headings, rows):
        def cell(value):
            if not isinstance(value, float):
                return str(value)
            return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"

        lines = [headings, ["---"] * len(headings), *([cell(v) for v in row] for row in rows)]
        self.say(f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines))
