from playwright.sync_api import expect

from readpaths.exchange import preview
from readpaths.models import Stage
from tests.browser.accessibility import scrolls_sideways, violations
from tests.readpaths.admin.test_imports import OUTLINE, work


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
