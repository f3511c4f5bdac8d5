"""Show the Python."""

from playwright.sync_api import expect

from support.accessibility import violations


def code_in(widget):
    return widget.element.locator("pre.code")


def test_it_opens_on_the_line_and_the_bands_bring_their_code(show, site):
    fit = show('<h1>A post</h1><fitscope-fit example="line" open="source"></fitscope-fit>')
    expect(code_in(fit)).to_contain_text(
        ["def best_line(", "def goodness_of_fit(", "def correlation("]
    )
    expect(code_in(fit)).to_have_count(3)
    fit.set(bands=True)
    expect(code_in(fit).last).to_contain_text("def standard_errors(")

    assert not any("machinery" in path for path in site.requests)
    fit.button("PlainSums").click()
    expect(code_in(fit).nth(1)).to_contain_text("class PlainSums")
    assert violations(fit.page) == []


def test_the_path_lists_its_methods_with_no_python_and_the_zeros_panel_adds_its_own(show, site):
    path = show('<fitscope-path open="source"></fitscope-path>')
    expect(code_in(path)).to_contain_text(["def ridge_coefs("])
    assert path.element.locator(".fold").bounding_box()["height"] < 768
    path.button("The lasso").click()
    expect(code_in(path)).to_contain_text(["def ridge_coefs(", "def follow_path("])
    assert not any("worker" in path for path in site.requests)
    path.set(open="zeros source")
    expect(code_in(path).nth(1)).to_contain_text("def penalty_region(")
    path.set(mix=0.5)
    path.button("The elastic net, at many λ at once").click()
    expect(code_in(path)).to_contain_text(["def swap_signs("])
