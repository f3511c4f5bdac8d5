"""Random gestures on the widgets and the studio, with the checks that go with them."""

from pathlib import Path

from playwright.sync_api import expect

from support.internals import COUNT_PROXIES, HEAP_BYTES, LIVE_PROXIES, LIVE_REFERENCES
from support.names import AWKWARD
from support.widgets import EDITORS, ELEMENTS, only_worker

TAGS = [tag.removeprefix("fitscope-") for tag in ELEMENTS if tag not in EDITORS]
PAGE = "".join(f'<fitscope-{tag} load="eager"></fitscope-{tag}>' for tag in TAGS)

# Python collects first, since its garbage may still refer to the page's objects.
IN_THE_WORKER = f"""({{
  objects: pyodide.runPython("import gc; gc.collect(); len(gc.get_objects())"),
  proxies: {LIVE_PROXIES},
  references: {LIVE_REFERENCES},
  wasm: {HEAP_BYTES},
}})"""


def release_monkey(page, seed):
    """A function that makes that many gestures and asserts that nothing went wrong."""
    errors = []
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.add_script_tag(path=Path(__file__).with_name("monkey.js"))
    monkey = page.evaluate_handle("given => monkey(...given)", [seed, AWKWARD])

    def play(gestures):
        errors.extend(monkey.evaluate("(monkey, count) => monkey.run(count)", gestures))
        seen = errors.copy()
        errors.clear()
        assert seen == [], seen
        return monkey

    return play


def with_every_widget(show):
    page = show(PAGE).page
    expect(page.locator("[status=live]")).to_have_count(len(TAGS), timeout=90_000)
    return page


def stress(page, seed, rounds, gestures):
    """Asserts that nothing went wrong, and gives the memory in use after each round."""
    worker = only_worker(page)
    worker.evaluate(IN_THE_WORKER)  # The first runPython makes a proxy of its own.
    worker.evaluate(COUNT_PROXIES)
    play = release_monkey(page, seed)
    session = page.context.new_cdp_session(page)
    memory = []
    for _ in range(rounds):
        monkey = play(gestures)
        session.send("HeapProfiler.collectGarbage")
        script = session.send("Runtime.getHeapUsage")["usedSize"]
        memory.append({"script": script, **worker.evaluate(IN_THE_WORKER)})
        assert memory[-1]["proxies"] == 0
        assert memory[-1]["references"] == memory[0]["references"]
        for used, fresh in monkey.evaluate("monkey => monkey.besideFresh()"):
            assert used == fresh, (used, fresh)
    return memory
