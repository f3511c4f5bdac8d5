"""Damaged files, formulas and links, each of which must give a result or a clear error."""

import html
import random
import re
import subprocess
from urllib.parse import parse_qsl, urlencode

from support.awkward_tables import check_analysis
from support.capped import run_capped
from support.damage import check_file, check_formula
from support.names import AWKWARD
from support.saved_work import FIXTURES, fragment_of
from support.site import ROOT
from support.snippets import snippet_of
from support.stress import PAGE, TAGS, release_monkey
from support.studio import Studio
from support.widgets import Widget

FILES, FORMULAS, TABLES, LINKS = 3000, 5000, 300, 200
OPENED, GESTURES = 6, 3

VALUES = ["", "0", "1", "-1", "0.5", "3", "30", "1e-320", "1e308", "true", "a", "y", "a,b", "who"]
VALUES += ["0,0", "1,0", "-1e308,1e308", "0,0,0,0", "1,2,1,9", '["a" "b"]', "{}", *AWKWARD[:4]]

SURVIVORS = """async ([sound, seeds]) => {
  const [texts, seconds] = [[], []];
  for (const seed of seeds) {
    const start = performance.now();
    texts.push(await damage.survivor(sound, seed));
    seconds.push((performance.now() - start) / 1000);
  }
  return [texts.filter(Boolean), Math.max(...seconds)];
}"""

GO_TO = """(fragment) => new Promise((resolve) => {
  if (location.hash === fragment) return resolve();
  addEventListener("hashchange", () => setTimeout(resolve), { once: true });
  location.hash = fragment;
})"""


def run(bench):
    rows = [
        in_python("files, with options", check_file, range(FILES)),
        in_python("formulas", check_formula, range(FORMULAS)),
        in_python("awkward tables, fitted and exported", check_analysis, range(TABLES)),
        *in_the_browser(bench, range(LINKS)),
    ]
    bench.table(
        "Damaged input: each case gave a result or a clear error",
        ["input", "cases", "accepted", "slowest, s"],
        rows,
    )


def in_python(title, check, seeds):
    campaign = run_capped(check, seeds)
    assert campaign.faults == {}, (check.__name__, campaign.faults)
    return [title, len(seeds), campaign.outcomes["accepted"], campaign.slowest[0]]


def in_the_browser(bench, seeds):
    """A few of the links that are accepted are then opened, and worked with random gestures."""
    post = bench.show(PAGE.replace(" load", " embed load")).page
    addresses = {tag: sound_address(Widget(post, f"fitscope-{tag}"), bench.site) for tag in TAGS}
    links = {
        "studio links, version 1": fragment_of((FIXTURES / "studio-1.fitscope").read_bytes()),
        "studio links, version 2": fragment_of((FIXTURES / "studio-2.fitscope").read_bytes()),
        "links from a figure": link_to_points(bench),
    }
    post.goto(bench.site.page(""))
    post.add_script_tag(content=bundled("tests/support/damaged-links.ts", name="damage"))

    studio = Studio(bench.new_page(), bench.site).page
    open_work = opener(studio, seeds[0])
    for title, sound in links.items():
        survivors, slowest = post.evaluate(SURVIVORS, [sound, list(seeds)])
        for fragment in survivors[:OPENED]:
            open_work(fragment)
        yield [title, len(seeds), len(survivors), slowest]
    studio.close()

    frame = bench.new_page()
    frame.goto(f"{bench.site.url}/embed.html")
    open_figure, rng = opener(frame, seeds[0]), random.Random(seeds[0])
    for tag, address in addresses.items():
        survivors, slowest = post.evaluate(SURVIVORS, [address["stored"], list(seeds)])
        for word in survivors[:OPENED]:
            open_figure("#" + urlencode(address | {"stored": word}))
        names = post.evaluate(
            "tag => customElements.get(tag).observedAttributes", f"fitscope-{tag}"
        )
        names = [name for name in names if name not in {"src", "example", "load"}]
        for _ in range(OPENED):
            changes = {name: rng.choice(VALUES) for name in rng.sample(names, rng.choice([1, 2]))}
            open_figure("#" + urlencode(address | changes))
        yield [f"snippets of {tag}", len(seeds), len(survivors), slowest]


def opener(page, seed):
    play = release_monkey(page, seed)

    def open_and_play(fragment):
        try:
            page.evaluate(GO_TO, fragment)
            play(0)
            play(GESTURES)
        except Exception as error:
            error.add_note(f"At {page.url.split('#')[0]}{fragment}")
            raise

    return open_and_play


def sound_address(widget, site):
    """The parameters of an iframe that holds the widget with a table of its own."""
    a = list(range(20))
    data = {"who": [f"row {k}" for k in a], "a": a, "b": [k * k % 7 for k in a]}
    widget.set(data=data | {"y": [k + k * k % 5 for k in a]}).wait_for("live")
    snippet = snippet_of(widget, site.url, "iframe")
    address = html.unescape(re.search(r'embed\.html#([^"]*)', snippet)[1])
    return dict(parse_qsl(address)) | {"load": "eager"}


def link_to_points(bench):
    fit = bench.show('<fitscope-fit open="points" weights="w" group="g"></fitscope-fit>')
    a = list(range(1, 13))
    fit.set(data={"x": a, "w": a, "g": ["one", "two"] * 6, "y": [k + k * k % 5 for k in a]})
    link = fit.element.locator("a[href*='#points=']").get_attribute("href")
    fit.page.close()
    return link[link.index("#") :]


def bundled(path, name):
    command = ["npx", "--no", "esbuild", path, "--bundle", f"--global-name={name}"]
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout
