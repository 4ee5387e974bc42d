import pytest
from playwright.sync_api import expect

from readpaths.models import Path
from tests.browser.accessibility import scrolls_sideways, violations
from tests.factories import fresh, make_article, make_path, make_tag, outline

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def by_keyboard(control):
    """Tabs to it, so that a control which the keyboard cannot reach fails."""
    keyboard = control.page.keyboard
    expect(control).to_be_enabled()
    for _press in range(150):
        if control.evaluate("control => control === document.activeElement"):
            return keyboard.press("Space" if control.get_attribute("type") else "Enter")
        keyboard.press("Tab")
    return pytest.fail(f"Tab does not reach {control}")


def test_25_articles_with_one_tag_become_a_path_in_five_clicks(open_page, admin_client):
    tag = make_tag("Yeast")
    slugs = [make_article(f"Loaf {n}", tags=[tag]).slug for n in range(25)]
    make_article("Pizza", tags=[make_tag("Ovens")])
    ways = {
        "mouse": ({}, lambda control: control.click()),
        "keyboard": ({}, by_keyboard),
        "touch": (PHONE, lambda control: control.tap()),
    }
    for way, (device, press) in ways.items():
        page = open_page(admin_client, **device)
        page.goto("/admin/articles/article/")
        press(page.locator("summary", has_text="Tag"))
        with page.expect_navigation():
            press(page.get_by_role("link", name="Yeast"))
        press(page.locator("#action-toggle"))
        if way != "keyboard":
            assert (violations(page), scrolls_sideways(page)) == ([], False)
        expect(page.get_by_role("link", name="Date", exact=True)).to_have_count(1)
        with page.expect_navigation():
            press(page.get_by_role("button", name="Start a path"))
        expect(page.get_by_label("Title")).to_be_focused()
        page.keyboard.type(way)
        if way != "keyboard":
            assert (violations(page), scrolls_sideways(page)) == ([], False)
        press(page.get_by_role("button", name="Create path"))
        page.wait_for_url("**/outline/")
        assert outline(Path.objects.get(slug=way)) == [slugs]


def test_the_other_pages_for_ticked_articles_pass_axe(admin_page):
    article = make_article("Rye", tags=["Old"])
    make_path()
    for action in ("Add to a path", "Delete", "Category, author, tags"):
        admin_page.goto("/admin/articles/article/")
        admin_page.locator("#action-toggle").click()
        with admin_page.expect_navigation():
            admin_page.get_by_role("button", name=action).click()
        assert (action, violations(admin_page)) == (action, [])
    admin_page.get_by_label("Add tags").press_sequentially("New, Newer")
    admin_page.get_by_label("Old").check()
    admin_page.get_by_role("button", name="Save").click()
    expect(admin_page.get_by_text("Saved 3 drafts.")).to_be_visible()
    assert [str(tag) for tag in fresh(article).listed("tags")] == ["New", "Newer"]
