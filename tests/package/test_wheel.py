import json
import shutil
import sys
import venv

import numpy as np
import pytest

from support.installed import PACKED, attempt, git_url, run
from support.site import ROOT, Site
from support.stock import stock_page
from support.widgets import run_python

X, Y = [1, 2, 4, 7], [2, 3, 7, 11]
MAIN_JOB = f"""
import json, fitscope
from fitscope.examples import all_examples
line = fitscope.ols({X}, {Y})
has_examples = "diabetes" in all_examples()
found = json.dumps([[line.coef[0], line.intercept], has_examples, fitscope.__file__])
"""
READ_A_FILE = (
    """print(fitscope.read_table(b"a;b\\n1,5;2\\n2,5;3\\n", "t.csv").columns["a"].sum())"""
)

INSTALL = """async ([installer, wheel]) => {
  await pyodide.loadPackage(installer);
  await pyodide.pyimport("micropip").install(wheel);
}"""


def assert_did_the_job(found):
    line, has_examples, file = json.loads(found)
    assert line == pytest.approx(np.polyfit(X, Y, 1))
    assert has_examples
    assert "site-packages" in file


def built_wheel():
    (wheel,) = PACKED.glob("*.whl")
    return wheel


@pytest.mark.parametrize("source", ["file", "git"])
def test_pip_installs_it_in_a_new_environment(tmp_path, source):
    venv.create(tmp_path / "env")
    python = tmp_path / "env" / "bin" / "python"
    # The second goes without the file readers, to show that NumPy is enough.
    wanted = f"{built_wheel()}[files]" if source == "file" else "@".join(git_url())
    offline = ["--no-index", "--find-links", ROOT / ".cache" / "host-wheels", "--no-compile"]
    # Nor is there Node. tests/notebooks installs from git with it.
    (tmp_path / "git").symlink_to(shutil.which("git"))
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--no-cache-dir"]
    run(tmp_path, *pip, *offline, wanted, PATH=str(tmp_path))
    assert_did_the_job(run(tmp_path, python, "-c", f"{MAIN_JOB}print(found)"))
    if source == "file":
        assert float(run(tmp_path, python, "-c", f"import fitscope; {READ_A_FILE}")) == 4
    refusal = attempt(tmp_path, python, "-c", "import fitscope; fitscope.widget('fit')").stderr
    assert "needs anywidget and quickjs-ng" in refusal
    if source == "git":
        assert "no front end for notebooks. Node was not found" in refusal
    else:
        assert "no front end" not in refusal


def test_micropip_installs_it_in_stock_pyodide(page):
    wheels = [*(ROOT / ".cache" / "runtime-test").glob("micropip-*.whl"), built_wheel()]
    with Site() as site:
        site.files |= {f"/{wheel.name}": wheel.read_bytes() for wheel in wheels}
        page.goto(stock_page(site))
        page.evaluate("firstFit")
        page.workers[0].evaluate(INSTALL, [f"{site.url}/{wheel.name}" for wheel in wheels])
        assert_did_the_job(run_python(page, f"{MAIN_JOB}found"))
