import pytest
from playwright.sync_api import expect

from articles.actors import SYSTEM
from readpaths.actions.site import update_site
from tests.factories import make_article, make_path

LONG_WORD = "Unbroken" * 12
WIDE_BODY = f"```python\n{LONG_WORD}\n```\n\n| a | b |\n|--|--:|\n| {LONG_WORD} | 2 |"


@pytest.fixture(autouse=True)
def _bread(live_server):
    flour = make_article(LONG_WORD, slug="flour", body={"en": WIDE_BODY})
    stages = [[flour, "Water"], *([f"Step {number}"] for number in range(6))]
    make_path({"en": "Bread", "id": "Roti"}, stages, intro={"en": WIDE_BODY}, live=True)


def test_a_reader_goes_from_the_front_door_to_a_step_and_changes_language(open_page):
    page = open_page(locale="id-ID")
    page.goto("/")
    page.get_by_role("link", name="Roti").click()
    page.get_by_role("link", name=LONG_WORD).click()
    expect(page.get_by_text("Langkah 1 dari 8")).to_be_visible()
    page.get_by_role("link", name="English").click()
    expect(page.get_by_text("Step 1 of 8")).to_be_visible()
    assert page.context.cookies() == []


def test_the_stage_list_stays_in_view_and_marks_the_stage_being_read(page):
    page.goto("/en/baking/bread/")
    page.get_by_role("link", name="Part 2").click()
    expect(page.locator("stage-list [aria-current]")).to_contain_text("Part 2")
    expect(page.get_by_role("heading", name="Bread")).not_to_be_in_viewport()
    expect(page.get_by_role("link", name="Part 1")).to_be_in_viewport()


def test_no_page_scrolls_sideways_on_a_narrow_phone(open_page):
    page = open_page(viewport={"width": 320, "height": 640})
    for place in ("", "baking/", "baking/bread/", "baking/bread/flour/", "blog/", "about/"):
        page.goto(f"/id/{place}")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, place


def test_the_accent_is_kept_on_a_light_page_and_lightened_on_a_dark_one(page):
    update_site(SYSTEM, {"accent": "#800000"})
    page.goto("/en/")
    eyebrow = page.locator(".eyebrow").first
    expect(eyebrow).to_have_css("color", "rgb(128, 0, 0)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 23, 28)")
    expect(eyebrow).not_to_have_css("color", "rgb(128, 0, 0)")
