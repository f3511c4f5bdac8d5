"""Predicting in the studio, through the screen."""

import pytest
from playwright.sync_api import expect

from support.accessibility import violations
from support.data import STANDARDS
from support.studio import Studio
from support.studio_views import as_text


def test_a_weighted_calibration_is_read_both_ways_as_in_r(page, site):
    """R's figures are derived in tests/py/views/test_studio_predictions.py."""
    studio = Studio(page, site).pick("standards.csv", as_text(**STANDARDS) + "\n30,")
    studio.choose("Weights", "1 / x²")
    predict = studio.section("predict")
    predict.get_by_label("Value of conc").fill("3")
    expect(predict).to_contain_text("5.9789 to 7.0995")

    predict.get_by_label("Readings of area").fill("7,5\n60")
    found = predict.get_by_role("table", name="conc from area")
    expect(found.locator("tbody tr")).to_contain_text(["3.1554 to 3.8057", "26.893 to 32.583"])
    predict.get_by_label("Replicates").fill("3")
    expect(found).to_contain_text("27.908 to 31.568")
    expect(predict.get_by_role("table", name="Rows that have no area")).to_contain_text(
        "54.784 to 66.263"
    )

    predict.get_by_label("Rows to predict for").fill("size\n3")
    expect(predict.get_by_role("alert")).to_contain_text("no column for conc")
    predict.get_by_label("Rows to predict for").fill("Conc\n3\n80")
    expect(predict.get_by_role("table", name="new rows")).to_contain_text(
        "outside the data in conc"
    )
    assert violations(page, "#predict") == []

    file = {"name": "new.csv", "mimeType": "", "buffer": b"id;conc\n<b>a;3,0\nb;30\nc;\n"}
    predict.get_by_label("Predict for a file").set_input_files(file)
    heading, first, _, last = studio.table("Download 3 rows")
    assert first[heading.index("id")] == "<b>a"
    assert float(first[heading.index("case_upper_95")]) == pytest.approx(7.09945130661)
    assert last[-1] == "conc is missing"
    assert studio.script()["coef"] == pytest.approx([studio.coefficients()["conc"]])

    studio.settle().reload()
    expect(found).to_contain_text("27.908 to 31.568")
