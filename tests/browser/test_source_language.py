from playwright.sync_api import expect

from tests.browser.test_outline import press, wait_until_saved
from tests.editing import admin_url
from tests.factories import fresh, make_path


def test_a_source_language_that_would_hide_text_is_saved_only_once_confirmed(admin_page):
    page = admin_page
    path = make_path({"en": "Bread", "id": "Roti"}, intro={"en": "Hi"}, topic={"en": "Food"})
    page.goto(admin_url(path))
    menu, warning = page.get_by_label("Source language"), page.locator("[data-problem]")
    menu.select_option("id")
    expect(warning).to_contain_text("2 texts are not translated into Bahasa Indonesia")
    menu.select_option("en")
    expect(warning).to_have_count(0)
    menu.select_option("id")
    expect(warning).to_be_visible()
    assert fresh(path).source_language == "en"
    press(page, "Change it anyway")
    expect(warning).to_have_count(0)
    wait_until_saved(page)
    assert fresh(path).source_language == "id"
