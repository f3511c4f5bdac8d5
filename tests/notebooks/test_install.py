"""The wheel's front end, however the wheel is come by."""

import sys
import tarfile

import pytest

from support.installed import attempt, git_url, run
from support.site import ROOT

USE = """
import fitscope
print(fitscope.__file__, fitscope.widget("fit", {"x": [0, 1], "y": [1, 4]}).result["slope"])
"""
WHEELS = [(ROOT / ".cache" / name).as_uri() for name in ["host-wheels", "runtime"]]
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": " ".join(WHEELS)}


def install(folder, source, **environment):
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-cache-dir", "--no-compile"]
    run(folder, *pip, "--target", "installed", source, **OFFLINE, **environment)


def assert_installs_with_a_widget(folder, source, **environment):
    install(folder, source, **environment)
    file, slope = run(folder, sys.executable, "-c", USE, PYTHONPATH="installed").split()
    assert "installed" in file
    assert float(slope) == pytest.approx(3)


def test_pip_builds_the_front_end_from_a_git_url(tmp_path):
    assert_installs_with_a_widget(tmp_path, "@".join(git_url()), npm_config_prefer_offline="true")


def test_the_library_installs_where_npm_has_no_network(tmp_path):
    no_network = {"npm_config_offline": "true", "npm_config_cache": str(tmp_path / "empty")}
    install(tmp_path, "@".join(git_url()), **no_network)
    use = "import fitscope; print(fitscope.ols([0, 1], [1, 4]).coef[0]); fitscope.widget('fit')"
    finished = attempt(tmp_path, sys.executable, "-c", use, PYTHONPATH="installed")
    assert float(finished.stdout) == pytest.approx(3)
    assert "Its build failed when it was installed (Failed: npm ci" in finished.stderr


def test_an_sdist_carries_it_to_where_there_is_no_node(tmp_path):
    hatchling = [ROOT / ".venv" / "bin" / "python", "-m", "hatchling", "build", "--target=sdist"]
    run(ROOT, *hatchling, "--directory", tmp_path, FITSCOPE_BUILT="1")
    (sdist,) = tmp_path.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if "/web/" in name]
    assert_installs_with_a_widget(tmp_path, sdist, PATH=str(tmp_path))
