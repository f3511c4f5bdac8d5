"""Reading a file in the browser, beside native pandas.read_csv."""

import io
import random
import timeit
from datetime import date, timedelta

import pandas as pd

from support.internals import HEAP_BYTES
from support.widgets import Widget

TIME_READING = """
import os, timeit, fitscope
with open("/tmp/table.csv", "rb") as file:
    data = file.read()
os.remove("/tmp/table.csv")
best = min(timeit.repeat(lambda: fitscope.read_table(data, "table.csv"), number=1, repeat={repeat}))
del data
best
"""
HEAP_MB = f"{HEAP_BYTES} / 1e6"
DISTINCT_ROWS = 5_000

rng = random.Random(0)


def short(column):
    return f"{rng.gauss(0, 100):.4f}"


def tiny(column):
    return f"{rng.uniform(0, 99):.1f}"


def messy(column):
    if column == 0:
        return str(date(2020, 1, 1) + timedelta(rng.randrange(2000)))
    if column == 1:
        return f'"Town {rng.randrange(50)}, north"'
    return rng.choice(["", "NA"]) if rng.random() < 0.05 else short(column)


def make_file(cell, rows=100_000, columns=20, sep=",", end="\n"):
    def line(cell):
        return sep.join(map(cell, range(columns))) + end

    distinct = min(rows, DISTINCT_ROWS)
    body = "".join(line(cell) for _ in range(distinct)) * (rows // distinct)
    return (line("x{}".format) + body).encode()


def load_reader(bench):
    """A widget that is given a file makes the worker install the reader."""
    bench.site.files["/first.csv"] = b"dose,y\n1,2\n2,5\n4,6\n"
    widget = Widget(bench.python_page, "fitscope-path").set(src=f"{bench.site.url}/first.csv")
    widget.wait_until("widget => widget.result?.names[0] === 'dose'")


def compare(bench, title, data, repeat=3, **options):
    bench.send("table.csv", data)
    ours = bench.python(TIME_READING.format(repeat=repeat))
    theirs = min(
        timeit.repeat(lambda: pd.read_csv(io.BytesIO(data), **options), number=1, repeat=repeat)
    )
    heap = bench.python_page.workers[-1].evaluate(HEAP_MB)
    speed_up = f"{theirs / ours:.2f}×"
    return [title, len(data) / 1e6, 1000 * ours, 1000 * theirs, speed_up, float(heap)]


def run(bench):
    load_reader(bench)
    german = make_file(lambda column: short(column).replace(".", ","), sep=";", end="\r\n")
    rows = [
        compare(bench, "one decimal", make_file(tiny)),
        compare(bench, "four decimals", make_file(short)),
        compare(bench, "decimal commas, CRLF", german, sep=";", decimal=","),
        compare(bench, "dates, quoted text, gaps", make_file(messy), parse_dates=["x0"]),
        compare(bench, "every cell quoted", make_file(lambda column: f'"{short(column)}"')),
        compare(bench, "17 digits", make_file(lambda column: repr(rng.gauss(0, 100)))),
        compare(bench, "1,000 × 2,000", make_file(short, rows=1000, columns=2000)),
        compare(bench, "1,000,000 × 20, one decimal", make_file(tiny, rows=1_000_000), repeat=1),
    ]
    bench.table(
        f"Reading 100,000 × 20 cells, beside native pandas {pd.__version__}",
        ["file", "MB", "Fitscope, ms", "pandas, ms", "speed-up", "largest heap so far, MB"],
        rows,
    )
