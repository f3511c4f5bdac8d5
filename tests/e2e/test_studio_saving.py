"""Links, files and storage: nothing is lost without a word, and nothing is trusted."""

import base64
import copy
import json
import random
import subprocess
from functools import partial

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from support.saved_work import (
    FIXTURES,
    SIGNATURE,
    body_of,
    contents,
    file_of,
    fragment_of,
    saved,
    split,
)
from support.site import ROOT
from support.studio import Studio
from support.studio_views import method_of

LINK = (FIXTURES / "studio-1.link").read_text().strip()
FILE = (FIXTURES / "studio-1.fitscope").read_bytes()
SECOND = (FIXTURES / "studio-2.fitscope").read_bytes()
OTHER = saved("other", {"a": [1, 2, 4, 3], "b": [0, 1, 0, 1], "y": [1, 3, 2, 5]})


def own(column, form="$1"):
    return {"form": form, "columns": [column]}


def upgraded_harvest():
    """The fixture's contents as version 2 must hold them."""
    work = contents(FILE)
    old = work["choices"]
    forms = ["$1"] * 4 + ["factor($1)", "log($1)", "poly($1, 2)", "$1", "$1"]
    model = {
        "response": own(8, "log($1)"),
        "terms": [[own(at, forms[at])] for at in range(1, 7)],
        "intercept": True,
        "weights": None,
        "baselines": [[3, 1]],
        "method": method_of("ridge", penalty=0.25),
    }
    settings = [
        {"form": form, "typed": setting["typed"], "reason": setting["reason"]}
        for form, setting in zip(forms, old["settings"], strict=True)
    ]
    kept = {name: old[name] for name in ["label", "excluded", "plotted"]}
    return {"table": work["table"], "choices": {"model": model, "settings": settings, **kept}}


HARVEST = upgraded_harvest()

DENY = """Object.defineProperty(window, "indexedDB", {
  get() { throw new DOMException("Denied", "SecurityError") },
})"""

FILL = """() => {
  const { put } = IDBObjectStore.prototype;
  window.makeRoom = () => { IDBObjectStore.prototype.put = put };
  IDBObjectStore.prototype.put = () => { throw new DOMException("Full", "QuotaExceededError") };
}"""

EDIT_CARDS = """(change) => new Promise((resolve) => {
  indexedDB.open("fitscope-studio").onsuccess = ({ target: { result: database } }) => {
    const transaction = database.transaction("work", "readwrite");
    transaction.objectStore("work").openCursor().onsuccess = ({ target: { result: cursor } }) => {
      if (cursor?.key.startsWith("card")) cursor.update({ ...cursor.value, ...change });
      cursor?.continue();
    };
    transaction.oncomplete = () => resolve();
  };
})"""

PUT_RECORDS = """(json) => new Promise((resolve) => {
  const records = JSON.parse(json, (_, item) => {
    if (item?.$int32) return Int32Array.from(item.$int32);
    if (item?.$blob) return new Blob([Uint8Array.from(atob(item.$blob), (c) => c.charCodeAt(0))]);
    return item;
  });
  const opening = indexedDB.open("fitscope-studio");
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("work");
    for (const [key, value] of Object.entries(records)) store.put(value, key);
  };
  opening.onsuccess = () => resolve(opening.result.close());
})"""

DECODE_ALL = """async (fragments) => {
  const { fromFragment, toFragment } = await import("/portable.js");
  const outcomes = [];
  for (const fragment of fragments) {
    const outcome = fromFragment(fragment).then(
      // Whatever is accepted must itself be fit to save and to open again.
      async (work) => (await fromFragment(await toFragment(work))) && "opened",
      (error) => `${error.constructor.name}: ${error.message}`,
    );
    outcomes.push(await outcome);
  }
  return outcomes;
}"""


def without_python(site):
    site.faults["pyodide"] = lambda reply: setattr(reply, "status", 404)


@pytest.fixture
def no_python(site):
    """Saving needs no results, so most of these pages are spared starting Python."""
    without_python(site)


def assert_is_the_harvest(studio):
    """The model that the fixtures hold, worked out from the file that they were made from."""
    frame = pd.read_csv(FIXTURES / "studio-1.csv", skiprows=2, na_values="cloudy").drop([2, 4])
    X = pd.DataFrame(
        {
            "sown": (pd.to_datetime(frame.sown) - pd.Timestamp(0)).dt.days,
            "watered at": pd.to_timedelta(frame["watered at"] + ":00").dt.seconds / 3600,
            **{f"soil = {soil}": frame.soil == soil for soil in ["clay", "sandy é"]},
            **{f"beds = {beds}": frame.beds == beds for beds in [2, 4]},
            "log(compost kg)": np.log(frame["compost kg"]),
            "sun hours": frame["sun hours"],
            "sun hours²": frame["sun hours"] ** 2,
        }
    )
    scaler = StandardScaler().fit(X)
    ridge = Ridge(0.25).fit(scaler.transform(X), np.log(frame["yield kg"]))
    coef = ridge.coef_ / scaler.scale_
    # Clay and 12.5 kg of compost were typed. The rest are medians, or the baseline.
    day, hour, sun = (X[name].median() for name in ["sown", "watered at", "sun hours"])
    case = pd.DataFrame([[day // 1, hour, 1, 0, 0, 0, np.log(12.5), sun, sun**2]], columns=list(X))
    predicted = np.exp(ridge.predict(scaler.transform(case))[0])
    found = studio.coefficients()
    assert list(found)[1:] == list(X)
    assert list(found.values())[1:] == pytest.approx(coef)
    for text in (
        "harvest.csv",
        "“cloudy” on line 8",
        "2 lines left out",
        "Plot 12",
        "slugs",
        f"{predicted:.5g}",
    ):
        studio.shows(text)


def store_version_1(site, page):
    """As that release left the browser."""
    records = json.loads((FIXTURES / "studio-1-storage.json").read_text())
    site.files["/blank.html"] = "<!doctype html>"
    page.goto(f"{site.url}/blank.html")
    page.evaluate(PUT_RECORDS, json.dumps(records))


def saved_again(studio):
    return contents(studio.download("Save a file").read_bytes())


def test_work_that_version_1_stored_has_its_fit_its_file_and_how_that_was_read(site, page):
    store_version_1(site, page)
    studio = Studio(page, site)
    assert_is_the_harvest(studio)
    # Reading the stored file again, with one option changed, keeps the others and the model.
    page.get_by_text("How the file was read").click()
    studio.choose("Type of compost kg", "Number")
    expect(page.get_by_label("Separator", exact=True)).to_have_value(",")
    assert saved_again(studio)["choices"] == HARVEST["choices"]


def test_version_1_opens_whole_from_storage_a_file_and_a_link_and_after_being_saved_again(
    site, page, no_python
):
    store_version_1(site, page)
    studio = Studio(page, site)
    assert saved_again(studio) == HARVEST
    # A change of choices writes version 2 on the card, which must then be true of the data too.
    assert saved_again(studio.check("Intercept", False).click("Undo").reload()) == HARVEST

    studio.pick("other.fitscope", OTHER).pick("harvest.fitscope", FILE)
    assert saved_again(studio) == HARVEST
    renewed = studio.link()
    studio.shows("Whoever has this link has your data")
    for link in f"{site.url}/studio.html{LINK}", renewed:
        studio.pick("other.fitscope", OTHER)
        page.goto(link)
        assert saved_again(studio.shows("24 rows, 9 columns").settle()) == HARVEST
        assert page.url == f"{site.url}/studio.html"


def test_new_work_a_link_or_another_tab_never_destroys_stored_work(site, page, no_python):
    first = Studio(page, site).pick("other.fitscope", OTHER).check("a", False)
    second = Studio(page.context.new_page(), site)
    expect(second.page.get_by_label("a", exact=True)).not_to_be_checked()
    first.check("a")
    second.check("b", False).shows("Both versions are kept")
    for studio, on in (first, True), (second, False):
        studio.reload()
        for name in "ab":
            expect(studio.page.get_by_label(name, exact=True)).to_be_checked(checked=on)

    page.goto(page.url + LINK)
    first.shows("24 rows").settle()
    expect(first.section("stored").get_by_role("listitem")).to_have_count(2)
    first.click("Forget all of these")
    second.shows("it was forgotten in another tab").check("b")
    expect(first.section("stored")).to_have_count(0)

    first.click("Forget").shows("harvest.csv is no longer stored").reload().shows("Drop a file")
    expect(first.section("stored")).to_have_count(0)
    second.click("Store it again").shows("Stored in this browser")
    first.click("Open", first.section("stored")).shows("4 rows, 3 columns")


def test_forgetting_can_be_undone_and_a_new_visit_opens_the_work_last_open(site, page, no_python):
    studio = Studio(page, site, LINK).pick("other.fitscope", OTHER).check("a", False)
    studio.pick("third.fitscope", saved("third", {"x": [1, 2, 3], "y": [2, 4, 7]}))
    stored = studio.section("stored")
    names = stored.locator("li > span:first-child")
    studio.click("Forget all of these").shows("2 pieces of work are no longer stored")
    studio.click("Undo", page.locator(".dock"))
    expect(names).to_have_text(["other", "harvest.csv"])

    # A second click falls on the row that has moved up. One Undo covers both, and the open work.
    studio.click("Forget", stored).shows("other is no longer stored").click("Forget", stored)
    studio.shows("the last 2").click("Forget").shows("brings back the last 3").shows("Drop a file")
    studio.click("Undo", page.locator(".dock")).shows("3 rows, 2 columns").settle().reload()
    expect(names).to_have_text(["other", "harvest.csv"])

    studio.click("Open", stored.get_by_role("listitem").last).shows("24 rows")
    visit = Studio(page.context.new_page(), site).shows("24 rows")
    assert saved_again(visit) == HARVEST


def test_the_undo_of_forget_outlasts_other_work_and_other_messages(site, page, no_python):
    studio = Studio(page, site, LINK).click("Forget").pick("other.fitscope", OTHER)
    studio.pick("broken.fitscope", b"FITSCOPE 1\nbroken").shows("damaged")
    studio.click("Forget").shows("brings back the last 2")
    studio.click("Undo", page.locator(".dock")).shows("Also stored").settle().reload()
    expect(studio.section("stored").locator("li > span:first-child")).to_have_text(["harvest.csv"])
    studio.click("Open", studio.section("stored")).shows("24 rows")


def test_storage_that_is_denied_says_so_and_keeps_the_way_back(site, page, no_python):
    page.add_init_script(DENY)
    studio = Studio(page, site, LINK).shows("this browser does not allow the page to store it")
    assert page.url.endswith(LINK)
    assert contents(studio.download("Save it as a file").read_bytes()) == HARVEST
    studio.pick("other.fitscope", OTHER).shows("harvest.csv was not stored")
    studio.click("Go back to it").shows("24 rows, 9 columns")


def test_storage_that_is_full_damaged_or_newer_says_so_and_is_left_alone(site, page, no_python):
    studio = Studio(page, site).pick("other.fitscope", OTHER)
    page.evaluate(FILL)
    studio.check("a", False).shows("storage is full")
    page.evaluate("makeRoom()")
    studio.click("Store it again").shows("Stored in this browser")

    page.evaluate(EDIT_CARDS, {"version": 3})
    studio.reload().shows("The stored work was made by a newer Fitscope").pick("h", FILE)
    page.evaluate(EDIT_CARDS, {"version": 2})
    studio.click("Open", studio.section("stored")).shows("4 rows")
    expect(page.get_by_label("a", exact=True)).not_to_be_checked()

    page.evaluate(EDIT_CARDS, {"choices": {"response": -1}, "name": 7})
    studio.reload().shows("The stored work is damaged").shows("Unreadable work")
    studio.click("Forget all of these")
    expect(studio.section("stored")).to_have_count(0)


def test_a_bad_link_or_file_is_explained_and_the_work_stays(site, page, no_python):
    studio = Studio(page, site).pick("other.fitscope", OTHER)
    huge = {"table": {"$": "float64", "length": 10**9}}
    for fragment, message in [
        (LINK[:-9], "The link is damaged or cut short."),
        (fragment_of(FILE.replace(b" 1\n", b" 3\n", 1)), "The link was made by a newer Fitscope"),
        (fragment_of(file_of(body_of(huge))), "The link holds more than the limit of 400 MB"),
        (LINK + "A" * 64_000, "The link is longer than the limit of 64,000 characters."),
    ]:
        page.evaluate("fragment => { location.hash = fragment }", fragment)
        studio.shows(message).shows("4 rows, 3 columns")
    too_wide = saved("wide", {f"x{j}": [1] for j in range(2001)})
    studio.pick("wide.fitscope", too_wide).shows(
        "wide.fitscope holds a table that is past the limits"
    )
    bomb = file_of(body_of(*split(FILE)) + bytes(50_000_000))
    studio.pick("bomb.fitscope", bomb).shows("bomb.fitscope is damaged").shows("4 rows, 3 columns")


def test_src_opens_only_this_sites_files_and_outlasts_a_broken_download(site, page):
    site.files["/my data.csv"] = "x,y\n0,1\n1,3\n2,5\n"
    site.faults["readers"] = lambda reply: setattr(reply, "sent_bytes", len(reply.body) // 2)
    studio = Studio(page, site, "?src=my%20data.csv").shows("my data.csv was not opened")
    site.faults.clear()
    studio.click("Retry")
    assert studio.coefficients() == pytest.approx({"(intercept)": 1, "x": 2})
    # The same server under another name is another origin.
    site.files["/foreign.csv"] = site.files["/my data.csv"]
    without_python(site)
    elsewhere = site.url.replace("127.0.0.1", "localhost")
    Studio(page, site, f"?src={elsewhere}/foreign.csv").shows("only addresses on its own site")
    assert "/foreign.csv" not in site.requests


def mutants(file, count):
    """A fixture with a value of its JSON replaced, or with bytes changed at any level."""
    chance, (header, arrays) = random.Random(0), split(file)
    packed = partial(file_of, signature=file[: len(SIGNATURE)])
    odd = [None, True, -1, 0.5, 3, 10**9, 1e308, "", "text", "log", "__proto__", [], [[]], {}]
    odd += [
        {"$": kind, "length": n} for kind in ["int32", "constructor"] for n in [-1, 0, 24, 2**40]
    ]

    def scrambled(data):
        at = chance.randrange(len(data))
        return data[:at] + chance.randbytes(chance.randrange(9)) + data[at + chance.randrange(9) :]

    def with_odd_value():
        root = node = copy.deepcopy(header)
        while True:
            key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], dict | list)) or chance.random() < 0.1:
                node[key] = chance.choice(odd)
                return root
            node = node[key]

    def with_odd_number():
        at = chance.randrange(len(arrays) - 8)
        number = chance.choice([np.float64("inf"), np.int64(-2), np.int64(10**6)]).tobytes()
        return arrays[:at] + number + arrays[at + 8 :]

    makers = [
        lambda: packed(body_of(with_odd_value(), arrays)),
        lambda: packed(body_of(header, with_odd_number())),
        lambda: packed(scrambled(body_of(header, arrays))),
        lambda: scrambled(file),
    ]
    yield from (fragment_of(chance.choice(makers)()) for _ in range(count))
    yield fragment_of(file_of(b"\x40\x0d\x03\x00" + b"[" * 100_000 + b"]" * 100_000))
    yield from ["#work=", "#work=A", "#work=%00é", fragment_of(SIGNATURE)]
    yield "#work=" + base64.b64encode(file).decode()


def test_the_decoder_gives_sound_work_or_a_clear_refusal_whatever_it_is_fed(site, page):
    source = ROOT / "web/studio/storage/portable.ts"
    bundle = [
        ROOT / "node_modules/.bin/esbuild",
        source,
        "--bundle",
        "--format=esm",
        "--keep-names",
    ]
    site.files["/portable.js"] = subprocess.run(bundle, capture_output=True, check=True).stdout
    site.files["/blank.html"] = "<!doctype html>"
    page.goto(f"{site.url}/blank.html")
    assert set(page.evaluate(DECODE_ALL, [*mutants(FILE, 200), *mutants(SECOND, 200)])) == {
        "opened",
        "Unreadable: is damaged or cut short.",
        "Unreadable: holds more than the limit of 400 MB once unpacked.",
    }


@pytest.mark.parametrize(
    ("granted", "words"), [("true", "until you choose"), ("false", "may clear")]
)
def test_it_asks_for_lasting_storage_and_says_what_it_got(site, page, no_python, granted, words):
    page.add_init_script(
        f"navigator.storage.persist = async () => {{ window.asked = true; return {granted} }}"
    )
    studio = Studio(page, site)
    assert not page.evaluate("window.asked")
    studio.pick("other.fitscope", OTHER).shows(words)
    page.wait_for_function("window.asked")


def test_work_is_stored_where_blobs_are_refused_as_in_safaris_private_windows(site, page):
    page.add_init_script("""const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value, key) {
        if ([value.table, value.source?.file].some((part) => part instanceof Blob)) {
          throw new DOMException("Error preparing Blob/File data", "UnknownError");
        }
        return put.call(this, value, key);
      }""")
    studio = Studio(page, site).pick("a.csv", b"x,y\n1,2\n2,4\n3,7\n")
    studio.shows("Stored in this browser")
    without_python(site)
    studio.reload().shows("3 rows, 2 columns")
    source = studio.element.evaluate("studio => studio.editor.work.source.file.text()")
    assert source == "x,y\n1,2\n2,4\n3,7\n"


def test_unstored_work_is_marked_in_the_toolbar_and_tried_again_on_leaving(site, page, no_python):
    studio = Studio(page, site).pick("other.fitscope", OTHER)
    page.evaluate(FILL)
    studio.check("a", False)
    expect(page.locator(".toolbar")).to_contain_text("Not stored")
    page.evaluate("""makeRoom();
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"))""")
    studio.shows("Stored in this browser")


def test_a_link_is_copied_by_a_write_that_begins_within_the_click(site, new_page, no_python):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script("""for (const name of ["write", "writeText"]) {
      const real = Clipboard.prototype[name];
      Clipboard.prototype[name] = async function (content) {
        if (window.event?.type !== "click") throw new DOMException("", "NotAllowedError");
        return real.call(this, content);
      };
    }""")
    Studio(page, site).pick("other.fitscope", OTHER).click("Copy a link").shows("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{site.url}/studio.html#")
