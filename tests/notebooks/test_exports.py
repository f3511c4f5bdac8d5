"""What a real nbconvert and a real marimo export hold of a frame."""

import base64
import re
import subprocess
import sys
from contextlib import suppress

import nbformat
import numpy as np

from support.notebooks import environment_in

SALARY, AREA = 918273.5, 61.125
CELL = f"""
import fitscope, numpy as np, pandas as pd
frame = pd.DataFrame(np.random.default_rng(0).normal(90, 20, (30, 3)))
frame.columns = ["area", "age", "price"]
frame.loc[0, "area"] = {AREA}
frame["mail" + "box"] = [f"can{{'ary'}}{{row}}@example.org" for row in range(30)]
frame["pay"] = {SALARY} + np.arange(30)
w = fitscope.widget("path", frame, y="price")
w.x = ["area", "age"]
w
"""


def run(folder, *arguments):
    command = [sys.executable, "-m", *arguments]
    subprocess.run(command, cwd=folder, env=environment_in(folder), check=True)


def assert_only_what_is_shown(file):
    contents = file.read_bytes()
    for word in re.findall(rb"[\w+/]{40,}=*", contents):
        with suppress(ValueError):
            contents += base64.b64decode(word)
    assert np.float64(AREA).tobytes() in contents
    for secret in [b"canary", b"mailbox", np.float64(SALARY).tobytes()]:
        assert secret not in contents


def test_nbconvert_saves_only_the_columns_last_on_show(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CELL)])
    nbformat.write(notebook, tmp_path / "houses.ipynb")
    run(tmp_path, "nbconvert", "--execute", "--to=notebook", "--inplace", "houses.ipynb")
    assert_only_what_is_shown(tmp_path / "houses.ipynb")


def test_marimo_exports_only_the_columns_last_on_show(tmp_path):
    cell = CELL.replace("\n", "\n    ")
    source = f"import marimo\napp = marimo.App()\n@app.cell\ndef _():{cell}return\n"
    (tmp_path / "houses.py").write_text(source)
    run(tmp_path, "marimo", "export", "html", "--no-sandbox", "houses.py", "-o", "houses.html")
    assert_only_what_is_shown(tmp_path / "houses.html")
