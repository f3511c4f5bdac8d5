"""A figure, with its controls and its sentence, fits a laptop's screen."""

import pytest

LAPTOP = {"width": 1366, "height": 768}
EXAMPLES = {
    "descent": ["line", "mixed-scales", "diabetes"],
    "diagnostics": ["well-specified", "misspecified", "anscombe-3", "anscombe-4"],
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_it_fits_in_a_wide_or_a_narrow_column_with_room_for_its_plots(show, name):
    widget = show(f'<fitscope-{name} load="intent" embed></fitscope-{name}>', viewport=LAPTOP)
    for example in EXAMPLES[name]:
        widget.set(example=example).wait_until(f"w => w.table?.example === '{example}'")
        assert widget.result
        for width in [900, 640]:
            widget.set(style=f"width: {width}px")
            assert widget.element.bounding_box()["height"] <= LAPTOP["height"] - 16
            for canvas in widget.element.locator("canvas").all():
                assert canvas.bounding_box()["height"] >= 160
