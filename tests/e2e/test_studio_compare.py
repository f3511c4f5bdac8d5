"""Comparing models through the screen, on data with published results."""

from playwright.sync_api import expect

from support.accessibility import violations
from support.reference import reference_file
from support.studio import Studio


def row_of(studio, table, text):
    rows = studio.page.get_by_role("table", name=table).get_by_role("row")
    return rows.filter(has_text=text)


def test_pins_subsets_and_held_out_rows(page, site):
    studio = Studio(page, site).pick(reference_file("sets/auto.csv"))
    studio.formula("mpg ~ horsepower").click("Pin this model").formula("mpg ~ poly(horsepower, 2)")
    expect(row_of(studio, "Nested F tests", "What B adds to A")).to_contain_text("101.61")
    expect(row_of(studio, "Pinned models", "poly")).to_contain_text("2,274.4")
    studio.shows("Model B predicts best").click("Pin this model").click("Use A")
    expect(studio.formula_box).to_have_value("mpg ~ horsepower")
    studio.click("Unpin B").shows("Now change the model").click("Undo").shows("101.61")
    page.goto("about:blank")
    page.go_back()
    studio.settle().shows("101.61")

    studio.pick(reference_file("sets/hitters.csv"))
    page.get_by_role("link", name="Compare").click()
    studio.shows(
        "BIC picks 6 of the 19 columns: AtBat, Hits, Walks, CRBI, Division = W and PutOuts"
    )
    studio.choose("Test on", "a random half of the rows").shows("held-out rows, from fits to the")
    lasso = row_of(studio, "Held-out error", "Lasso")
    before = lasso.inner_text()
    studio.click("Draw again")
    expect(lasso).not_to_have_text(before, use_inner_text=True)
    studio.click("Pin this model").click("Use the subset of 6")
    six = "Salary ~ AtBat + Hits + Walks + CRBI + Division + PutOuts"
    expect(studio.formula_box).to_have_value(six)
    expect(row_of(studio, "Pinned models", six)).to_contain_text("3,817.8")
    assert violations(page) == []

    studio.pick(reference_file("sets/prostate.csv"))
    studio.choose("Test on", "the rows where train is F")
    expect(row_of(studio, "Held-out error", "Least squares")).to_contain_text("0.5213")
    studio.shows("on 30 held-out rows, from fits to the other 67")
