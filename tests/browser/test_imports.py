from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.exchange import preview
from readpaths.models import Path, Stage
from tests.browser.accessibility import scrolls_sideways, violations
from tests.readpaths.admin.test_imports import OUTLINE, bread, work


def test_an_editor_watches_a_big_import_finish(admin_page, monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(preview, "BIG_COUNT", 1)
    page = admin_page
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto("/admin/import/")
    page.get_by_label("Or paste text").fill(OUTLINE)
    page.get_by_role("button", name="Show what will change").click()
    page.get_by_role("checkbox", name="Part").last.uncheck()
    assert (violations(page), scrolls_sideways(page)) == ([], False)

    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("No job worker is running.")).to_be_visible()
    work()
    expect(page.get_by_text("The result is a draft")).to_be_visible()
    assert Stage.objects.count() == 1


def test_a_translated_outline_goes_into_the_path_that_is_chosen_for_it(admin_page):
    page, path = admin_page, bread()
    page.goto("/admin/import/")
    page.get_by_label("Or paste text").fill(OUTLINE.replace("Bread", "Roti"))
    page.get_by_role("button", name="Show what will change").click()
    expect(page.get_by_text("a second path with steps that “Bread” has")).to_be_visible()

    page.get_by_label("Existing path").select_option("bread")
    page.get_by_label("Language", exact=True).select_option("id")
    page.get_by_role("button", name="Refresh the preview").click()
    expect(page.get_by_text("Changes to the path")).to_be_visible()
    update(SYSTEM, path, {"title": {"id": "Roti tawar"}})
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Nothing was imported")
    expect(page.get_by_role("list").filter(has_text="title (id) Roti tawar")).to_be_visible()
    assert violations(page) == []

    page.get_by_label("Let the files win conflicts").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Refresh the preview").click()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("The result is a draft")).to_be_visible()
    assert Path.objects.get().texts("title") == {"en": "Bread", "id": "Roti"}
