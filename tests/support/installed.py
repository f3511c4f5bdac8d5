"""The package as a user has it: installed in a folder outside the checkout."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest

from support.site import ROOT, Site
from support.widgets import Widget

PACKED = ROOT / ".cache" / "packed"
POST = """<!doctype html><title>A post</title><link rel="icon" href="data:,">
<script type="module" src="/fitscope/fitscope.js"></script><fitscope-fit></fitscope-fit>"""


def users_environment(**added):
    """Without what `npm test` or the checkout would pass down."""
    inherited = r"npm_(package_|lifecycle_|config_(local_)?prefix)|PYTHONPATH"
    return {k: v for k, v in os.environ.items() if not re.match(inherited, k)} | added


def attempt(folder, *command, **environment):
    env = users_environment(**environment)
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=400)


def run(folder, *command, **environment):
    finished = attempt(folder, *command, **environment)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


def git_url():
    """The checkout's last commit. Work that is not committed is not in it."""
    return f"git+{ROOT.as_uri()}", run(ROOT, "git", "rev-parse", "HEAD").strip()


def npm_install(folder, source, **environment):
    (folder / "package.json").write_text('{"type": "module"}')
    run(folder, "npm", "install", "--prefer-offline", "--no-audit", source, **environment)


@contextmanager
def serving(folder, *arguments, **environment):
    """The address that `npx fitscope serve` prints."""
    command = ["npx", "--no", "fitscope", "serve", *arguments]
    env = users_environment(**environment)
    with subprocess.Popen(
        command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            os.killpg(server.pid, signal.SIGTERM)


def assert_a_blog_can_fit_a_line(folder, page):
    run(folder, "npx", "--no", "fitscope", "copy", "blog/fitscope")
    (folder / "blog" / "index.html").write_text(POST)
    with Site(folder / "blog") as blog:
        page.goto(blog.url)
        fit = Widget(page, "fitscope-fit").wait_for("live")
        for place in [(0.2, 0.7), (0.5, 0.6), (0.8, 0.3)]:
            fit.click(*place)
        result, data = fit.result, fit.data
    assert result["n"] == 3
    line = np.polyfit(data["x"], data["y"], 1)
    assert [result["slope"], result["intercept"]] == pytest.approx(line)
