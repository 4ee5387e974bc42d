from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM
from readpaths.actions import outline as edit
from tests.factories import fresh, make_article, make_path, outline


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def test_an_editor_reads_what_changed_previews_and_restores(admin_page):
    page, path = admin_page, make_path(stages=[["Flour", "Water"], ["Salt"]], live=True)
    step = edit.steps_of(path).get(article__slug="water").uuid
    edit.move_step(SYSTEM, path, step, path.stages.last().uuid, 1)
    edit.update_step(SYSTEM, path, step, {"note": {"en": "Why warm milk"}})
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    page.get_by_role("link", name="History").click()
    newest, live = page.get_by_role("article").first, page.get_by_role("article", name="Live")
    expect(newest).to_contain_text("Moved “Water” from stage 1 to stage 2")
    expect(newest.locator("del")).to_have_text("water")
    expect(newest.locator("ins")).to_have_text("warm milk")
    assert_accessible(page)

    live.get_by_role("link", name="Preview").click()
    expect(page.frame_locator("iframe").get_by_text("Why water")).to_be_visible()
    page.go_back()
    live.get_by_role("button", name="Restore into the draft").click()
    expect(newest).to_contain_text("Moved “Water” from stage 2 to stage 1")
    assert outline(path) == [["flour", "water"], ["salt"]]


def test_an_editor_reviews_changes_and_discards_them(admin_page):
    page, article = admin_page, make_article(body={"en": "Sift it once."}, live=True)
    update(SYSTEM, article, {"body": {"en": "Sift it twice."}})
    page.goto(reverse("admin:article_history", args=[article.pk]))
    page.get_by_role("link", name="Review or discard changes").click()
    expect(page.locator("ins")).to_have_text("twice")
    assert_accessible(page)
    page.get_by_role("button", name="Discard changes").click()
    expect(page.get_by_text("Discarded the changes.")).to_be_visible()
    assert fresh(article).texts("body") == {"en": "Sift it once."}


def test_an_editor_brings_back_a_deleted_path_with_its_articles(admin_page):
    page, path = admin_page, make_path()
    page.goto(reverse("admin:readpaths_path_delete", args=[path.pk]))
    page.get_by_label("Also delete").check()
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("link", name="Recently deleted").click()
    expect(page.get_by_text("2 articles come back with it.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Bring back").click()
    expect(page.get_by_text("“Bread” is back, as a draft.")).to_be_visible()
    assert outline(path) == [["flour", "water"]]
