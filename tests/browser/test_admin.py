import pytest
from playwright.sync_api import expect

from articles.admin import fields
from articles.models import Article
from tests.editing import admin_url
from tests.factories import fresh, make_article, make_author, make_path

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_editor_logs_in_then_writes_and_publishes_in_two_languages(page, admin_user):
    page.goto("/admin/")
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill("password")
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("link", name="Add article").click()
    page.get_by_label("Title (English)").fill("Rye")
    page.get_by_label("Body (English)").fill("Dark.\n\nDense.")
    page.get_by_role("tab", name="English").press("ArrowRight")
    page.get_by_label("Title (Bahasa Indonesia)").fill("Gandum hitam")
    page.get_by_role("button", name="Publish").click()
    page.get_by_role("dialog").locator(".button.primary:visible").click()
    expect(page.locator("[data-status]")).to_have_text("Live")
    assert Article.objects.get().live.text["title"] == {"en": "Rye", "id": "Gandum hitam"}


def test_enter_saves_a_draft_and_an_error_opens_its_tab(admin_page):
    article = make_article(live=True)
    admin_page.goto(admin_url(article))
    admin_page.get_by_role("tab", name="Bahasa Indonesia").click()
    link = admin_page.get_by_label("Link (Bahasa Indonesia)")
    link.fill("nowhere")
    link.press("Enter")
    expect(admin_page.get_by_text("Enter a full address")).to_be_visible()
    link.fill("https://example.org/id")
    link.press("Enter")
    expect(admin_page.locator("[data-status]")).to_have_text("Live, with changes")


def test_without_scripts_every_language_is_on_the_page(open_page, admin_client):
    page = open_page(admin_client, java_script_enabled=False)
    page.goto(admin_url(make_article()))
    expect(page.get_by_label("Title (English)")).to_be_visible()
    expect(page.get_by_label("Title (Bahasa Indonesia)")).to_be_visible()


def test_leaving_unsaved_text_asks_first(admin_page):
    admin_page.goto(admin_url(make_author()))
    admin_page.get_by_label("Name").click()
    admin_page.keyboard.type("Fine")
    admin_page.on("dialog", lambda dialog: dialog.dismiss())
    with admin_page.expect_event("dialog"):
        admin_page.get_by_role("link", name="Dashboard").click(no_wait_after=True)
    expect(admin_page.get_by_label("Name")).to_have_value("The EditorsFine")


def test_an_author_is_found_by_search_among_many(admin_page, monkeypatch):
    monkeypatch.setattr(fields, "LONGEST_MENU", 1)
    article, bakers, _millers = (
        make_article(live=True),
        make_author("Bakers"),
        make_author("Millers"),
    )
    admin_page.goto(admin_url(article))
    admin_page.locator(".select2-selection").click()
    admin_page.get_by_role("searchbox").fill("bak")
    admin_page.get_by_role("option", name="Bakers").click()
    expect(admin_page.locator("[data-status]")).to_have_text("Live, with changes")
    assert fresh(article).author == bakers


def test_all_rows_are_published_from_the_list(admin_page):
    make_article("Flour")
    make_article("Water")
    admin_page.goto(admin_url(Article, "changelist"))
    publish = admin_page.get_by_role("button", name="Publish", exact=True)
    expect(publish).to_be_disabled()
    admin_page.locator("#action-toggle").check()
    publish.click()
    expect(admin_page.locator(".badge.live")).to_have_count(2)


def test_on_a_phone_the_menu_opens_and_no_screen_scrolls_sideways(open_page, admin_client):
    path = make_path("A-very-long-title-" * 6, live=True)
    page = open_page(admin_client, viewport={"width": 320, "height": 700})
    for url in ["/admin/", admin_url(path), admin_url(type(path), "changelist")]:
        page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, url
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Articles").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Articles")


def test_text_that_was_typed_before_the_scripts_arrived_is_saved(admin_page):
    held = []
    admin_page.route("**/write/autosave.js", lambda route: held.append(route))
    admin_page.goto("/admin/articles/article/add/", wait_until="commit")
    admin_page.get_by_label("Title (English)").fill("Rye")
    admin_page.get_by_label("Body (English)").fill("Dark.")
    admin_page.get_by_label("Body (English)").blur()
    while not held:
        admin_page.wait_for_timeout(50)
    held[0].continue_()
    expect(admin_page.get_by_role("button", name="Publish")).to_be_visible()
    assert Article.objects.get().texts("body") == {"en": "Dark."}
