import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import scrolls_sideways, violations
from tests.factories import make_article, make_path

FLOUR = "/en/baking/bread/flour/"
LONG = "Sift it well.\n\n" * 40
BODY = f"[Water](/en/blog/water/#text-boil)\n## One\n{LONG}## Two\n{LONG}## Three\n## Four"


@pytest.fixture(autouse=True)
def _bread(live_server):
    flour = make_article("Flour", body={"en": BODY})
    water = make_article("Water", body={"en": f"{LONG}## Boil"})
    make_path("Bread", [[flour, water], [f"Loaf {n}" for n in range(20)], [flour]], live=True)


def test_the_outline_stays_in_view_and_shows_the_readers_progress(page):
    page.goto(FLOUR)
    outline = page.get_by_role("navigation", name="Steps in this path")
    expect(outline).to_contain_text("at least 5 min left")
    page.get_by_role("checkbox").check()
    expect(outline.get_by_text("2 of 23 read")).to_be_in_viewport()
    expect(outline).to_contain_text("at least 1 min left")
    expect(outline.get_by_role("link", name="1 Flour Read", exact=True)).to_be_visible()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []


def test_the_outline_opens_at_the_readers_place_without_moving_the_page(open_page):
    page = open_page(viewport={"width": 1280, "height": 500})
    page.goto(FLOUR)
    page.locator(".path-outline").get_by_role("link", name="23 Flour").click()
    current = page.locator(".path-outline [aria-current]:visible")
    expect(current).to_contain_text("23")
    expect(current).to_be_in_viewport()
    page.goto("/en/baking/bread/loaf-15/")
    expect(current).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0


def test_the_contents_follow_the_scroll_and_a_choice_among_the_last_sections(page):
    page.goto("/en/blog/flour/")
    current = page.locator(".page-contents [aria-current]")
    expect(current).to_have_text("One")
    page.get_by_role("heading", name="Two").evaluate("heading => heading.scrollIntoView()")
    expect(current).to_have_text("Two")
    page.keyboard.press("End")
    expect(current).to_have_text("Four")
    page.get_by_role("link", name="Three").click()
    expect(current).to_have_text("Three")


def test_without_scripts_both_lists_show_and_a_link_in_the_text_stays_in_the_path(open_page):
    page = open_page(java_script_enabled=False)
    page.goto(FLOUR)
    expect(page.get_by_role("navigation", name="On this page")).to_be_in_viewport()
    page.locator(".body").get_by_role("link", name="Water").click()
    expect(page.get_by_role("heading", name="Boil")).to_be_in_viewport()
    expect(page.locator(".path-outline [aria-current]")).to_contain_text("Water")


def test_each_list_is_there_once_at_any_width_and_neither_is_printed(page):
    page.goto(FLOUR)
    titles = [page.get_by_text(each) for each in ("On this page", "The whole path")]
    page.set_viewport_size({"width": 320, "height": 700})
    page.locator("summary:visible", has_text="Steps in this path").click()
    for width in (320, 959, 960, 1215, 1216, 1920):
        page.set_viewport_size({"width": width, "height": 700})
        assert [title.filter(visible=True).count() for title in titles] == [1, 1], width
        assert not scrolls_sideways(page), width
    page.emulate_media(media="print")
    assert [title.filter(visible=True).count() for title in titles] == [0, 0]
