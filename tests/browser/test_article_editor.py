import datetime
import io

import pytest
from django.conf.locale import LANG_INFO
from django.urls import reverse
from PIL import Image as Pillow
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import Actor
from articles.models import Article, Image
from tests.editing import admin_url
from tests.factories import fresh, make_article, make_author, make_path, make_user

pytestmark = pytest.mark.django_db(transaction=True)

HAND_OVER = """(area, [how, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([new Uint8Array(bytes)], "loaf.png", { type: "image/png" }));
  const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
  area.dispatchEvent(new (how === "paste" ? ClipboardEvent : DragEvent)(how, options));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_saved(page):
    expect(page.get_by_text("Draft saved")).to_be_visible()


def log_in_elsewhere(page):
    with page.context.new_page() as tab:
        tab.goto("/admin/login/")
        tab.get_by_label("Username").fill("admin")
        tab.get_by_label("Password").fill("password")
        press(tab, "Log in")
        tab.wait_for_url("**/admin/")


def test_a_new_article_is_created_while_it_is_written(admin_page):
    admin_page.goto(admin_url(Article, "add"))
    admin_page.get_by_label("Title (English)").fill("Dark rye")
    body = admin_page.get_by_label("Body (English)")
    body.fill("## Crumb\n\n")
    expect(admin_page.get_by_role("heading", level=1)).to_have_text("Dark rye")
    admin_page.keyboard.type("Dense")
    expect(admin_page.locator("[data-preview] h2")).to_be_visible()
    expect_saved(admin_page)
    expect(admin_page.get_by_label("Slug")).to_have_value("dark-rye")
    assert Article.objects.get().texts("body") == {"en": "## Crumb\n\nDense"}
    assert admin_page.url.endswith(admin_url(Article.objects.get()))


def test_the_toolbar_formats_and_undo_takes_it_back(admin_page):
    admin_page.goto(admin_url(make_article()))
    body = admin_page.get_by_label("Body (English)")
    for name, result in {
        "Italic": "*Rye*",
        "Heading": "## Rye",
        "Link": "[Rye](https://)",
        "Quote": "> Rye",
        "Code": "`Rye`",
        "Bulleted list": "- Rye",
        "Numbered list": "1. Rye",
        "Footnote": "Rye[^1]\n\n[^1]: ",
        "Table": "Rye\n\n| Column 1 | Column 2 |\n| --- | --- |\n|  |  |\n\n",
    }.items():
        body.fill("Rye")
        body.select_text()
        press(admin_page, name)
        expect(body).to_have_value(result)
    body.press("Control+z")
    body.select_text()
    body.press("Control+b")
    expect(body).to_have_value("**Rye**")
    body.press("Control+b")
    expect(body).to_have_value("Rye")


def test_a_phone_switches_to_the_preview(open_page, admin_client):
    page = open_page(admin_client, viewport={"width": 320, "height": 700})
    page.goto(admin_url(make_article(body={"en": "**Rye**"})))
    press(page, "Show result")
    expect(page.locator("[data-preview] strong")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_an_image_is_refused_pasted_and_picked_again(admin_page):
    Pillow.new("RGB", (40, 30), "tan").save(png := io.BytesIO(), "PNG")
    admin_page.goto(admin_url(make_article()))
    body = admin_page.get_by_label("Body (English)")
    body.fill("")
    body.evaluate(HAND_OVER, ["drop", list(b"words")])
    press(admin_page, "Insert")
    expect(admin_page.get_by_role("dialog").get_by_role("alert")).to_contain_text("image")
    press(admin_page, "Cancel")
    body.evaluate(HAND_OVER, ["paste", list(png.getvalue())])
    admin_page.get_by_label("Alt text").fill("A loaf")
    press(admin_page, "Insert")
    expect(admin_page.locator("[data-preview] img")).to_have_attribute("alt", "A loaf")
    for name in ("Image", "A loaf", "Insert"):
        press(admin_page, name)
    expect(body).to_have_value(f"![A loaf]({Image.objects.get().url})\n\n" * 2)


@pytest.mark.parametrize(("choice", "title"), [("Keep mine", "Mine"), ("Use theirs", "Hers")])
def test_two_editors_settle_a_clash(admin_page, choice, title):
    path, ana = make_path(), Actor(make_user("change_path", username="ana"))
    admin_page.goto(admin_url(path))
    update(ana, path, {"title": {"en": "Hers"}, "topic": {"en": "Ovens"}})
    admin_page.locator("[name=title-en]").fill("Mine")
    expect(admin_page.get_by_label("ana", exact=True)).to_have_value("Hers")
    expect(admin_page.get_by_label("Topic (English)")).to_have_value("Ovens")
    press(admin_page, choice)
    expect_saved(admin_page)
    expect(admin_page.locator("[name=title-en]")).to_have_value(title)
    assert str(fresh(path)) == title


@pytest.mark.parametrize(("make", "field"), [(make_article, "title-en"), (make_author, "name")])
def test_typed_text_outlasts_an_expired_login(admin_page, make, field):
    admin_page.goto(admin_url(item := make()))
    admin_page.context.clear_cookies(name="sessionid")
    admin_page.locator(f"[name={field}]").fill("Typed")
    admin_page.keyboard.press("Enter")
    expect(admin_page.get_by_role("link", name="Log in in a new tab")).to_be_visible()
    log_in_elsewhere(admin_page)
    # Not a click, because returning to the window may have tried again already.
    admin_page.locator("[data-retry]").dispatch_event("click")
    expect(admin_page.get_by_role("heading", level=1)).to_have_text("Typed")
    assert str(fresh(item)) == "Typed"


@pytest.mark.parametrize("how", ["paste", "drop", "toolbar"])
def test_an_image_and_the_next_typing_land_at_the_cursor_also_after_cancel(admin_page, how):
    Pillow.new("RGB", (40, 30), "tan").save(png := io.BytesIO(), "PNG")
    page = admin_page
    page.goto(admin_url(make_article(body={"en": "One\n\nTwo"})))
    body = page.get_by_label("Body (English)")
    body.press("Control+Home")
    body.press("End")

    def offer_image_and(answer):
        if how == "toolbar":
            press(page, "Image")
            file = {"name": "loaf.png", "mimeType": "image/png", "buffer": png.getvalue()}
            page.get_by_label("Upload a file").set_input_files(file)
        else:
            body.evaluate(HAND_OVER, [how, list(png.getvalue())])
        close_dialog(page, answer)

    offer_image_and("Cancel")
    page.keyboard.type("!")
    expect(body).to_have_value("One!\n\nTwo")
    offer_image_and("Insert")
    page.keyboard.type("?")
    expect(body).to_have_value(f"One!\n\n![]({Image.objects.get().url})?\n\nTwo")


def close_dialog(page, button):
    closed = "d => ({ done: new Promise((done) => d.addEventListener('close', done)) })"
    waiting = page.get_by_role("dialog").evaluate_handle(closed)
    press(page, button)
    waiting.evaluate("({ done }) => done.then(() => {})")


@pytest.mark.parametrize(("make", "name"), [(make_article, "date"), (make_path, "reviewed_on")])
def test_half_a_date_keeps_the_stored_one_and_an_empty_one_erases_it(admin_page, make, name):
    page, item = admin_page, make(**{name: (day := datetime.date(2026, 3, 14))})
    page.goto(admin_url(item))
    field = page.locator(f"[name={name}]")
    field.press("Backspace")
    page.locator("[name=title-en]").fill("Typed")
    expect(page.get_by_role("heading", level=1)).to_have_text("Typed")
    assert getattr(fresh(item), name) == day
    expect(page.get_by_text("Enter a valid date.")).to_be_visible()
    expect(page.get_by_text("Draft saved")).to_be_hidden()

    field.focus()
    for key in ("Backspace", "Tab", "Backspace", "Tab", "Backspace"):
        page.keyboard.press(key)
    expect_saved(page)
    assert getattr(fresh(item), name) is None


def test_half_a_date_is_not_sent_by_a_form_without_scripts(open_page, admin_client):
    page = open_page(admin_client, java_script_enabled=False)
    page.goto(admin_url(article := make_article(date=datetime.date(2026, 3, 14))))
    page.locator("[name=date]").press("Backspace")
    press(page, "Save draft")
    expect(page.locator("[name=date]:invalid")).to_be_focused()
    assert fresh(article).date == article.date


@pytest.mark.parametrize("screen", ["articles_article_change", "article_translate"])
def test_code_runs_left_to_right_in_a_right_to_left_body(admin_page, monkeypatch, screen):
    monkeypatch.setitem(LANG_INFO["id"], "bidi", True)
    page, article = admin_page, make_article(body={"en": "Run it.", "id": "run();"})
    page.goto(reverse(f"admin:{screen}", args=[article.pk]))
    if screen == "articles_article_change":
        page.get_by_role("tab", name="Bahasa Indonesia").click()
    body = page.locator("[name=body-id], [data-field=body]")
    for text, leftmost in (("run();", 0), ("شغّل البرنامج.", 14)):
        body.fill(text)
        body.click(position={"x": 4, "y": 20})
        assert body.evaluate("area => area.selectionStart") == leftmost
