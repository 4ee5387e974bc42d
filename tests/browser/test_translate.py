from django.urls import reverse
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.actions.outline import steps_of, update_step
from tests.factories import fresh, make_category, make_path


def saved(page):
    expect(page.locator("[data-save-state]")).to_have_attribute("data-save-state", "saved")


def test_a_translator_works_through_what_is_left_by_keyboard(admin_page):
    page, path = admin_page, make_path(stages=[["Flour"]], intro={"en": "One.\n\nTwo."})
    step = steps_of(path).get()
    update_step(SYSTEM, path, step.uuid, {"note": {"en": "Why good flour"}})
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    expect(page.locator("[data-step] [data-marks] > *")).to_have_text(["ID outdated", "ID missing"])
    page.get_by_role("tab", name="Status").click()
    page.locator("[data-languages] a").click()
    page.wait_for_url("**/translate/**")
    expect(page.locator("[data-left]")).to_have_text("4")

    for text in ("Roti", "Satu.\n\nDua.", "Tepung"):
        page.keyboard.press("Control+Enter")
        page.keyboard.type(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator("[data-left]")).to_have_text("1")
    expect(page.locator(".entry:visible")).to_have_count(4)
    expect(page.locator(".words ins")).to_contain_text("good")
    assert fresh(path).texts("intro")["id"] == "Satu.\n\nDua."
    assert fresh(step.article).texts("title")["id"] == "Tepung"

    # Typing and taking it back confirms nothing.
    page.keyboard.type("x")
    expect(page.locator("[data-left]")).to_have_text("0")
    page.keyboard.press("Backspace")
    expect(page.locator("[data-left]")).to_have_text("1")
    page.get_by_role("button", name="Still right").click()
    expect(page.get_by_text("Nothing is left")).to_be_visible()
    page.reload()
    expect(page.locator(".entry:visible")).to_have_count(0)


def test_what_others_change_meanwhile_is_shown_and_not_overwritten(admin_page):
    page, path = admin_page, make_path(stages=[])
    page.goto(reverse("admin:path_translate", args=[path.pk]))
    update(SYSTEM, path, {"title": {"en": "Rye bread", "id": "Roti hitam"}})
    page.get_by_label("Title", exact=True).fill("Roti")
    page.get_by_role("button", name="Keep mine").click()
    expect(page.locator("[data-source]")).to_have_text("Rye bread")
    page.keyboard.type(" tawar")
    saved(page)
    expect(page.locator("[data-badge]")).to_have_text("Outdated")
    assert fresh(path).texts("title")["id"] == "Roti tawar"


def test_copying_the_source_saves_it_with_its_markdown_and_line_breaks(admin_page):
    intro = "One & <two>.\n\n- *Three*"
    page, path = admin_page, make_path(stages=[], intro={"en": intro})
    page.goto(reverse("admin:path_translate", args=[path.pk]))
    entry = page.locator(".entry", has=page.get_by_label("Intro", exact=True))
    entry.get_by_role("button", name="Copy the source").click()
    expect(entry).to_have_attribute("data-state", "current")
    assert fresh(path).texts("intro")["id"] == intro


def test_text_without_a_draft_is_kept_in_the_browser_until_it_is_saved(admin_page):
    page, category = admin_page, make_category({"id": "Tradisi"})
    page.goto(reverse("admin:site_translate") + "?language=en")
    page.on("dialog", lambda dialog: dialog.accept())
    name = page.get_by_label("Name", exact=True)
    name.press_sequentially("Tradi")
    name.blur()
    page.reload()
    expect(name).to_have_value("Tradi")
    expect(page.locator("[data-save-state]")).to_have_text("Not saved yet")
    assert fresh(category).texts("name") == {"id": "Tradisi"}
    page.get_by_role("button", name="Save", exact=True).dblclick()
    saved(page)
    assert fresh(category).texts("name") == {"en": "Tradi", "id": "Tradisi"}

    # What a colleague saves while the text lies in the browser is not overwritten unasked.
    name.fill("Tradition")
    update(SYSTEM, category, {"name": {"en": "Custom"}})
    page.reload()
    name.press("Enter")
    page.get_by_role("button", name="Keep mine").click()
    saved(page)
    assert fresh(category).texts("name") == {"en": "Tradition", "id": "Tradisi"}
    assert page.evaluate("localStorage.length") == 0
