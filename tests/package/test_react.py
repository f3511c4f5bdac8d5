"""The recipe in docs/hosts.md, run as it is printed."""

import re

import pytest
from playwright.sync_api import expect

from support.installed import run
from support.site import ROOT, Site
from support.widgets import Widget

SERVER = """import { renderToString } from "react-dom/server";
import { Figure } from "./figure.tsx";
process.stdout.write(renderToString(<Figure />));"""
CLIENT = """import { createRoot, hydrateRoot } from "react-dom/client";
import { Figure } from "./figure.tsx";
const root = document.querySelector("#root");
if (root.firstChild) hydrateRoot(root, <Figure />);
else createRoot(root).render(<Figure />);"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """The HTML that a server renders, and the browser's script."""
    folder = tmp_path_factory.mktemp("app")
    (folder / "node_modules").symlink_to(ROOT / "requirements" / "react" / "node_modules")
    recipe = re.search(r"```tsx\n(.*?)```", (ROOT / "docs" / "hosts.md").read_text(), re.DOTALL)[1]
    for name, source in {"figure": recipe, "server": SERVER, "client": CLIENT}.items():
        (folder / f"{name}.tsx").write_text(source)
    bundle = [ROOT / "node_modules" / ".bin" / "esbuild", "--bundle", "--jsx=automatic"]
    run(folder, *bundle, "server.tsx", "--platform=node", "--outfile=server.cjs")
    return run(folder, "node", "server.cjs"), run(folder, *bundle, "client.tsx")


@pytest.mark.parametrize("order", ["hydrates late", "hydrates first", "renders in the browser"])
def test_the_figure_gets_its_data_and_gives_its_result(app, package, page, order):
    html, script = app
    complaints = []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    with Site(package / "dist") as site:
        site.files["/app.js"] = script
        root = f'<div id="root">{html if "hydrates" in order else ""}</div>'
        # React has done its work when it has set the property, with or without the element.
        first = """<script src="/app.js"></script><script type="module">
          const fit = document.querySelector("fitscope-fit");
          while (!fit.data) await new Promise(requestAnimationFrame);
          import("/fitscope.js");
        </script>"""
        if order == "hydrates first":
            site.files["/first.html"] = f'<link rel="icon" href="data:,">{root}{first}'
            page.goto(f"{site.url}/first.html")
        else:
            page.goto(site.page(root))
            if order == "hydrates late":
                Widget(page, "fitscope-fit").wait_for("live")
            page.add_script_tag(url="/app.js")
        expect(page.locator("#root > output")).to_have_text(re.compile(r"^1\.(9|8999)"))
    assert complaints == []
