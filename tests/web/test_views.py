"""Each view opens on an answer, its examples work, and it suits a phone and a screen reader."""

import pytest
from playwright.sync_api import expect

from cardodds._web.app import STATIC

VIEWS = sorted(view.parent.name for view in STATIC.glob("views/*/view.js"))


# Their examples solve for as long as they may. `test_double_dummy_views.py` tries them on first figures.
@pytest.mark.parametrize("view", [view for view in VIEWS if view not in ("contract", "lead")])
def test_a_view_and_its_examples(view, visit, settled, accessible, screenshot):
    page = visit(view)
    expect(page.locator("#answer[data-state=current] .headline").first).to_be_visible()
    accessible()
    screenshot(view)
    visit(view, phone=True, dark=True)
    accessible()
    screenshot(f"{view}-phone")
    examples = page.get_by_role("group", name="Examples").get_by_role("button").all()
    assert len(examples) > 1
    for example in examples[1:]:
        example.click()
        settled()
        assert page.locator("#answer[data-state=current] .headline").count(), example.inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], (
            example.inner_text()
        )
    accessible()
