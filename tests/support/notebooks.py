"""A real JupyterLab and a real marimo on loopback, with settings of their own."""

import json
import os
import secrets
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

from support.site import ROOT
from support.widgets import Widget

NOTEBOOKS_PYTHON = ROOT / ".cache" / "notebooks" / "bin" / "python"
FOLDERS = ["HOME", "XDG_CONFIG_HOME", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]

KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"

ADD_CELL = """async (code) => {
  const { commands, shell } = jupyterapp;
  await shell.currentWidget.sessionContext.ready;
  const { content } = shell.currentWidget;
  content.activeCellIndex = content.widgets.length - 1;
  await commands.execute("notebook:insert-cell-below");
  content.activeCell.model.sharedModel.setSource(code);
  window.running = commands.execute("notebook:run-cell");
}"""

EVALUATE = """async (expression) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const code = `print(__import__("json").dumps(${expression}), end="")`;
  const future = kernel.requestExecute({ code, store_history: false });
  let printed = "";
  future.onIOPub = ({ content }) => { printed += content.text ?? "" };
  const { content } = await future.done;
  if (content.status !== "ok") throw new Error(`${content.ename}: ${content.evalue}`);
  return JSON.parse(printed);
}"""


def environment_in(folder):
    environment = os.environ | dict.fromkeys(FOLDERS, str(folder / ".home"))
    environment |= {"PYTHONPATH": str(ROOT / "py"), "MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return environment


@contextmanager
def _serving(folder, arguments):
    """`arguments` is a function of a port and a token. This gives the address, and the token."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    token, address = secrets.token_hex(), f"http://127.0.0.1:{port}"
    command, log = [NOTEBOOKS_PYTHON, "-m", *arguments(port, token)], folder / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            command, cwd=folder, env=environment_in(folder), stdout=output, stderr=output
        ) as server,
    ):
        try:
            while not _answers(address):
                assert server.poll() is None, log.read_text()
                time.sleep(0.1)
            yield address, token
        finally:
            server.terminate()


def _answers(address):
    with suppress(OSError), urllib.request.urlopen(f"{address}/favicon.ico"):
        return True
    return False


def jupyterlab(folder):
    settings = folder / ".home/lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    return _serving(
        folder,
        lambda port, token: [
            *["jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"],
            *[f"--IdentityProvider.token={token}", "--expose-app-in-browser"],
            "--ServerApp.port_retries=0",
            # It would otherwise ask other hosts for news, updates and extensions.
            *["--LabApp.news_url=None", "--LabApp.extension_manager=readonly"],
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ],
    )


def marimo(folder, source):
    (folder / "notebook.py").write_text(source)
    (folder / ".marimo.toml").write_text("[runtime]\nauto_instantiate = true\n")
    return _serving(
        folder,
        lambda port, token: [
            *["marimo", "edit", "notebook.py", "--headless", "--no-sandbox"],
            *["--host=127.0.0.1", f"--port={port}", f"--token-password={token}"],
        ],
    )


def stay_on(page, address):
    """Refuse every request for another host, and give the list of all that are made."""
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.route(lambda url: not url.startswith(address), lambda route: route.abort())
    return requests


def nth_widget(page, tag, place=0):
    return Widget(page, f"{tag} >> nth={place}")


class Lab:
    """A new notebook, open in JupyterLab."""

    def __init__(self, page, server, folder):
        (address, token), name = server, f"{secrets.token_hex(4)}.ipynb"
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        empty = {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": []}
        (folder / name).write_text(json.dumps(empty))
        self.page, self.requests = page, stay_on(page, address)
        page.goto(f"{address}/lab/workspaces/{name[:-6]}/tree/{name}?token={token}")
        self.await_kernel()
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def await_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'", timeout=90_000)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }",
            [name, arguments],
        )

    def start(self, code):
        """Run a new cell, and do not wait for it."""
        self.page.evaluate(ADD_CELL, code)

    def finish(self):
        self.page.evaluate("async () => { await running }")
        expect(self.page.locator(".jp-OutputArea-output[data-mime-type$='stderr']")).to_have_count(
            0
        )

    def run(self, code):
        self.start(code)
        self.finish()

    def value(self, expression):
        return self.page.evaluate(EVALUATE, expression)

    def await_true(self, expression):
        """A browser tells the kernel of a gesture once that has paused."""
        deadline = time.monotonic() + 45
        while not self.value(f"bool({expression})"):
            assert time.monotonic() < deadline, f"Never true: {expression}"


def picture(page, name):
    """For a person to look at, in .cache/pictures."""
    page.screenshot(path=ROOT / ".cache" / "pictures" / f"{name}.png")
