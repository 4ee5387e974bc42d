import pytest
from playwright.sync_api import expect

from articles.actions.images import add_image
from articles.actors import SYSTEM
from readpaths.actions.site import update_site
from readpaths.web.pages import Address
from tests.browser.accessibility import scrolls_sideways, violations
from tests.factories import make_guide, make_path
from tests.pictures import upload

LANGUAGES = ("en", "id", "ar", "de", "es", "fr", "ja", "pt", "ko", "hi")


@pytest.mark.parametrize(("width", "lines"), [(320, 2), (768, 1), (1280, 1)])
def test_ten_guides_and_ten_languages_fit(live_server, open_page, monkeypatch, width, lines):
    monkeypatch.setattr(Address, "switcher", [(code, f"/{code}/") for code in LANGUAGES])
    update_site(SYSTEM, {"name": {"id": "Catatan Lapangan"}})
    for number in range(10):
        guide = make_guide({"id": f"Menulis dan mengurasi bacaan {number}"})
        make_path(f"Jalur {number}", [[f"Artikel {number}"]], guide=guide, live=True)
    page = open_page(viewport={"width": width, "height": 640}, java_script_enabled=False)
    page.goto("/id/")
    header = page.locator(".site-header")
    assert header.bounding_box()["height"] < 30 + 40 * lines

    header.locator(".languages summary").click()
    expect(header.get_by_role("link", name="Deutsch")).to_be_in_viewport(ratio=1)
    page.mouse.click(2, 600)
    expect(header.get_by_role("link", name="Deutsch")).to_be_hidden()
    header.locator(".menu summary").click()
    assert not scrolls_sideways(page)
    header.get_by_role("link", name="bacaan 9").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("bacaan 9")


def test_on_a_phone_the_search_box_opens_across_the_header(live_server, open_page):
    make_path("Bread", live=True)
    page = open_page(viewport={"width": 320, "height": 640})
    page.goto("/en/")
    box = page.get_by_role("searchbox")
    box.click()
    assert box.bounding_box()["width"] == 288
    assert violations(page) == []
    page.keyboard.type("bread\n")
    expect(page.locator(".hits")).to_contain_text("Bread")


def test_the_logo_keeps_its_light_background_in_the_dark(live_server, page):
    update_site(SYSTEM, {"logo": add_image(SYSTEM, upload())})
    page.goto("/en/")
    paper = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".site-logo")).to_have_css("background-color", paper)
