import re

from playwright.sync_api import expect

from support.accessibility import violations
from support.gallery import sections_of, walk
from support.widgets import ELEMENTS

IS_LISTED = """(figure, listing) => {
  const template = document.createElement("template");
  template.innerHTML = listing;
  const { localName, attributes } = template.content.firstElementChild;
  const isSet = ({ name, value }) => {
    const has = figure[name.replace(/-(.)/g, (_, initial) => initial.toUpperCase())];
    if (!figure.constructor.observedAttributes.includes(name) && name !== "id") return false;
    return name === "example" ? figure.table.example === value : String(has) === (value || "true");
  };
  return localName === figure.localName && [...attributes].every(isSet);
}"""


def test_every_element_is_drawn_with_each_option_just_as_its_listing_says(site, page):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{site.url}/gallery.html")
    expect(page.get_by_label("Site").get_by_role("link", name="Gallery")).to_be_visible()
    listings = page.locator(".listing pre").all_text_contents()
    assert set(re.findall(r"<(fitscope-\w+)", "".join(listings))) >= set(ELEMENTS)

    for section in sections_of(page):
        expect(page.locator(f".index a[href='#{section}']")).to_have_count(1)
        listing = page.locator(f"#{section} .listing pre")
        for figure, option in walk(page, section):
            assert figure.element.get_attribute("status") != "failed", option
            assert figure.element.evaluate(IS_LISTED, listing.text_content()), option
            assert all(word in listing.text_content() for word in option.split())
    expect(page.locator("[part=mistake]:visible")).to_have_count(0)

    page.evaluate("() => { navigator.clipboard.writeText = async (text) => (self.copied = text) }")
    page.locator("#poly").get_by_role("button", name="Copy").click()
    expect(page.locator("#poly .listing button")).to_have_text("Copied")
    assert page.evaluate("copied") == '<fitscope-poly degree="15" penalty="lasso"></fitscope-poly>'
    assert violations(page, {"exclude": [["fitscope-scene > div:first-child"]]}) == []
