import json
import shutil
import sys

from support.installed import assert_a_blog_can_fit_a_line, git_url, npm_install, run
from support.site import ROOT


def test_npm_builds_a_git_url_into_a_package_that_fits_a_line(tmp_path, page):
    record = ROOT / "node_modules" / ".package-lock.json"
    before = record.stat()
    # The whole build runs in npm's own clone. Only the downloads are spared.
    wheels = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": (ROOT / ".cache" / "runtime").as_uri()}
    npm_install(tmp_path, "#".join(git_url()), **wheels)
    assert (record.stat().st_ino, record.stat().st_mtime) == (before.st_ino, before.st_mtime)
    for file in ["types/fitscope.d.ts", "custom-elements.json", "dist/NOTICES.txt"]:
        assert (tmp_path / "node_modules" / "fitscope" / file).is_file()
    assert_a_blog_can_fit_a_line(tmp_path, page)


def test_npms_scripts_find_python_where_python3_is_only_a_stub_as_on_windows(tmp_path):
    (tmp_path / "python3").symlink_to(shutil.which("false"))
    (tmp_path / "python").symlink_to(sys.executable)
    (tmp_path / "node").symlink_to(shutil.which("node"))
    for script in json.loads((ROOT / "package.json").read_text())["scripts"].values():
        assert "usage: build.py" in run(ROOT, *script.split()[:3], "--help", PATH=str(tmp_path))
