"""What axe-core finds wrong."""

from support.site import ROOT


def violations(page, selector="html"):
    """Each broken rule within the selector, with the first place that breaks it."""
    if page.evaluate("window.axe === undefined"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    return page.evaluate(
        "async (within) => (await axe.run(within)).violations.map(v => [v.id, v.nodes[0]])",
        selector,
    )
