from django.urls import reverse
from playwright.sync_api import expect

from articles.actions.images import add_image
from articles.actors import SYSTEM
from tests.factories import make_article, make_path
from tests.pictures import upload


def bread():
    body = {"en": f"Sift it.\n\n![Flour]({add_image(SYSTEM, upload()).url})", "id": "Ayak dulu."}
    flour = make_article({"en": "Flour", "id": "Tepung"}, body=body)
    return make_path({"en": "Bread", "id": "Roti"}, [[flour, "Water"]])


def test_an_editor_previews_what_they_just_typed_in_each_language_and_width(admin_page):
    page = admin_page
    page.goto(reverse("admin:path_outline", args=[bread().pk]))
    page.locator("textarea", has_text="Why flour").fill("It all starts here")
    page.get_by_role("link", name="Preview").click()
    frame = page.frame_locator("iframe")
    expect(frame.get_by_text("It all starts here")).to_be_visible()

    frame.get_by_role("link", name="Flour").click()
    expect(frame.get_by_alt_text("Flour")).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("radio", name="Phone").check()
    expect(page.locator("iframe")).to_have_css("width", "390px")
    page.get_by_role("radio", name="Bahasa Indonesia").check()
    expect(frame.get_by_text("Ayak dulu.")).to_be_visible()


def test_a_reviewer_reads_a_shared_draft_until_it_is_revoked(open_page, admin_client, page):
    editor = open_page(admin_client, permissions=["clipboard-read", "clipboard-write"])
    editor.goto(reverse("admin:path_preview", args=[bread().pk]))
    editor.get_by_role("button", name="Share").click()
    editor.get_by_role("button", name="Make a new link").click()
    editor.get_by_role("button", name="Copy").click()
    expect(editor.get_by_text("Copied.")).to_be_visible()

    page.goto(editor.evaluate("navigator.clipboard.readText()"))
    expect(page.get_by_text("This is a preview of a draft.")).to_be_visible()
    page.get_by_role("link", name="Flour").click()
    page.get_by_role("link", name="Bahasa Indonesia").click()
    expect(page.get_by_text("Ayak dulu.")).to_be_visible()

    editor.get_by_role("button", name="Revoke").click()
    expect(editor.get_by_text("The link no longer works.")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Tautan pratinjau ini tidak berlaku")).to_be_visible()


def test_an_articles_preview_waits_for_its_autosave(admin_page):
    article = make_article(body={"en": "Old words"})
    admin_page.goto(reverse("admin:articles_article_change", args=[article.pk]))
    admin_page.locator("textarea", has_text="Old words").fill("New words")
    admin_page.get_by_role("link", name="Preview", exact=True).click()
    expect(admin_page.frame_locator("iframe").get_by_text("New words")).to_be_visible()
