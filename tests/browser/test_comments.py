"""Comments in the admin: on the outline, in the article editor and on the dashboard."""

import pytest
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM, Actor
from readpaths.actions.comments import Guest, delete_thread, reply, resolve, start_thread
from readpaths.actions.sharing import share
from readpaths.models import Comment, Thread
from tests.browser.accessibility import scrolls_sideways, violations
from tests.browser.outlines import (
    choose,
    expect_titles,
    press,
    row,
    stage,
    step,
    visit,
    wait_until_saved,
)
from tests.editing import admin_url, client_of
from tests.factories import fresh, make_article, make_member, make_path, make_translator

pytestmark = pytest.mark.django_db(transaction=True)

MARKUP = '<img src=x onerror="alert(1)"> **bold**'
PASSAGE = "Let the dough rest for an hour"
BODY = (
    "🍞 Mix it.\n\n" + "".join(f"Filler number {n}.\n\n" for n in range(60)) + f"{PASSAGE} or so."
)
SELECTED = "area => area.value.slice(area.selectionStart, area.selectionEnd)"


def panel(page):
    return page.get_by_role("complementary", name="Comments")


def cards(page):
    return page.locator("[data-open-threads] .thread:visible")


def marker(item):
    return item.locator(".comment-marker").first


def comment(page, text):
    page.get_by_label("New comment").fill(text)
    press(panel(page), "Comment")
    expect(cards(page).first).to_contain_text(text)


def colleague():
    return Actor(make_member("Editor", first_name="Ana"))


def body_of(page, article):
    page.goto(admin_url(article))
    return page.locator("[name=body-en]")


def test_a_reviewer_with_no_account_hears_back_from_the_editor_who_moved_the_step(admin_page, page):
    path = make_path(stages=[["Flour", "Water"], ["Oven"]])
    page.goto(share(SYSTEM, path, allows_comments=True).address)
    page.get_by_role("button", name="Comment: Step 2").click()
    page.get_by_label("Your name").fill("<i>A reviewer</i>")
    page.get_by_label("Your comment").fill(MARKUP)
    page.get_by_role("button", name="Send").first.click()
    expect(page.locator(".thread")).to_contain_text(MARKUP)

    editor, water = admin_page, row(admin_page, path, "water")
    editor.goto("/admin/")
    expect(editor.locator("#open-comments")).to_contain_text(MARKUP)
    editor.get_by_role("link", name="Bread · Step 2").click()
    expect(cards(editor)).to_contain_text("Guest <i>A reviewer</i>")
    choose(water, "Move down")
    expect(marker(stage(editor, 2))).to_have_text("1")
    wait_until_saved(editor)
    choose(water, "Move down")
    expect(cards(editor)).to_contain_text("Step 3 · Water")
    panel(editor).get_by_role("textbox", name="Reply").fill("<b>Moved</b> to the end.")
    press(cards(editor), "Reply")
    expect(cards(editor).locator(".comment-text")).to_have_text(
        [MARKUP, "<b>Moved</b> to the end."]
    )
    press(cards(editor), "Resolve")
    expect(marker(water)).to_have_count(0)

    page.reload()
    page.get_by_role("button", name="Comments").click()
    expect(page.locator(".thread h4")).to_have_text("Step 3 · Water Resolved")
    expect(page.locator(".thread")).to_contain_text("<b>Moved</b> to the end.")


def test_markers_follow_their_rows_through_moves_removal_and_undo(admin_page):
    path = make_path()
    page, flour = visit(admin_page, path), row(admin_page, path, "flour")
    expect(page.locator("path-outline .comment-marker")).to_have_count(0)
    choose(flour, "Comment…")
    expect(page.get_by_label("New comment")).to_be_focused()
    comment(page, MARKUP)
    expect(cards(page).locator("img")).to_have_count(0)
    choose(stage(page, 1), "Comment…")
    expect(cards(page)).to_have_count(0)
    comment(page, "Too short")
    press(panel(page), "Show all")
    comment(page, "Good path")
    expect(page.get_by_role("button", name="Comments (3)")).to_be_visible()
    assert violations(page) == []

    choose(flour, "Move down")
    expect(cards(page).last).to_contain_text("Step 2 · Flour")
    choose(flour, "Remove step")
    expect(cards(page).last).to_contain_text("Removed step Flour")
    press(page, "Undo")
    expect_titles(page, "Water", "Flour")
    expect(marker(stage(page, 1))).to_have_text("1")
    marker(flour).click()
    expect(cards(page)).to_contain_text([MARKUP])
    press(cards(page), "Resolve")
    expect(marker(flour)).to_have_count(0)
    expect(page.get_by_text(MARKUP)).to_be_hidden()
    page.get_by_text("Resolved (1)").click()
    press(panel(page), "Reopen")
    expect(marker(flour)).to_have_text("1")
    page.keyboard.press("Escape")
    expect(panel(page)).to_be_hidden()


def test_a_comment_is_sent_once_and_holds_up_no_save(admin_page):
    path = make_path()
    page = visit(admin_page, path)
    choose(row(page, path, "water"), "Comment…")
    page.keyboard.type("Warm or cold?")
    page.reload()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/start/", lose_the_answer, times=1)
    press(panel(page), "Comment")
    expect(panel(page).get_by_role("alert")).to_contain_text("still here")
    choose(row(page, path, "water"), "Move up")
    wait_until_saved(page)
    panel(page).get_by_role("button", name="Comment", exact=True).dblclick()
    expect(page.get_by_label("New comment")).to_have_value("")
    assert Comment.objects.get().thread.part == str(step(path, "water").uuid)


def test_a_reply_that_is_being_typed_outlasts_what_colleagues_do(admin_page):
    path, ana = make_path(), colleague()
    thread = start_thread(ana, path, "Is it done?")
    page = visit(admin_page, path)
    press(page, "Comments (1)")
    box = panel(page).get_by_role("textbox", name="Reply")
    box.fill("Yes")
    reply(ana, thread, "And the salt?")
    press(cards(page), "Reply and resolve")
    expect(panel(page).get_by_role("alert")).to_contain_text("just replied")
    expect(cards(page)).to_contain_text("And the salt?")
    assert Comment.objects.count() == 2

    box.focus()
    resolve(ana, thread)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_text("Resolved by Ana")).to_be_visible()
    page.keyboard.type(", both")
    expect(box).to_have_value("Yes, both")
    delete_thread(ana, thread)
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("New comment")).to_have_value("Yes, both")

    press(panel(page), "Comment")
    press(cards(page), "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect(cards(page)).to_have_count(0)
    assert not Thread.objects.exists()


def test_a_thread_leads_to_its_passage_as_it_now_is_and_keeps_its_quote(admin_page):
    page, article = admin_page, make_article(body={"en": "Mix."})
    body = body_of(page, article)
    body.fill(BODY)
    body.evaluate(
        "(area, at) => area.setSelectionRange(area.value.indexOf(at), area.value.length - 7)",
        PASSAGE,
    )
    press(page, "Comment on the selected passage")
    comment(page, "Two hours")
    expect(cards(page).get_by_role("button", name=PASSAGE)).to_be_visible()
    assert fresh(article).texts("body")["en"] == body.input_value() == BODY

    body.fill("🥖 First.\n\n" + BODY.replace("the dough", "the sticky dough"))
    body.evaluate("area => { area.setSelectionRange(0, 0); area.scrollTop = 0 }")
    page.get_by_role("tab", name="Bahasa Indonesia").click()
    press(cards(page), PASSAGE)
    expect(body).to_be_focused()
    assert body.evaluate(SELECTED) == "Let the sticky dough rest for an hour"
    assert body.evaluate("area => area.scrollHeight - area.scrollTop < area.clientHeight + 50")

    body.fill("Buy bread.")
    expect(cards(page)).to_contain_text("Removed passage")
    expect(cards(page)).to_contain_text(PASSAGE)


def test_a_translator_comments_on_a_passage_of_the_preview(open_page):
    page = open_page(client_of(make_translator("id")))
    body = body_of(page, make_article(body={"en": "Mix it.\n\nKnead **very** well now"}))
    page.locator("[data-preview] p").last.click(click_count=3)
    press(page, "Comment on the selected passage")
    comment(page, "How long?")
    cards(page).get_by_role("button", name="Knead very well now").click()
    expect(body).to_be_focused()
    assert body.evaluate(SELECTED) == "Knead **very** well now"


def test_a_translator_asks_and_reads_answers_on_the_translate_tab(open_page):
    path, page = make_path(), open_page(client_of(make_translator("id")))
    start_thread(SYSTEM, path, "Say loaf", part=path.stages.first().uuid)
    page.goto(f"/admin/readpaths/path/{path.pk}/translate/")
    press(page, "Comments (1)")
    page.get_by_label("New comment").fill("Which word?")
    page.keyboard.press("Control+Enter")
    expect(cards(page)).to_have_count(2)
    expect(cards(page).first).to_be_focused()
    assert Thread.objects.last().language == "id"
    cards(page).get_by_role("button", name="Stage 1").click()
    expect(page.locator("path-outline")).to_be_visible()
    expect(page.locator(".thread.is-current")).to_contain_text("Say loaf")


def test_a_new_article_takes_comments_once_it_is_stored(admin_page):
    admin_page.goto("/admin/articles/article/add/")
    admin_page.locator("[name=title-en]").fill("Salt")
    admin_page.locator("[name=body-en]").fill("A pinch.")
    press(admin_page, "Comment on the selected passage")
    comment(admin_page, "Which kind?")


def test_the_dashboard_leads_a_phone_to_the_step_and_to_the_passage(open_page, admin_client):
    article = make_article("Rest", body={"en": "Wait."})
    update(SYSTEM, article, {"body": {"en": BODY}})
    path = make_path(stages=[[*(f"Step {n}" for n in range(12)), article]])
    guest = Guest(share(SYSTEM, path, allows_comments=True), "admin")
    start_thread(guest, path, "x" * 300, part=step(path, "rest").uuid)
    start_thread(guest, article, "Two hours", quote=PASSAGE)
    page = open_page(admin_client, viewport={"width": 360, "height": 700}, has_touch=True)
    page.goto("/admin/")
    expect(page.locator("#open-comments li").first).to_contain_text("Guest admin")
    assert not scrolls_sideways(page)

    page.get_by_role("link", name="Bread · Step 13").tap()
    expect(page.locator(".thread.is-current")).to_contain_text("Guest admin")
    expect(marker(row(page, path, "rest"))).to_be_in_viewport()
    expect(marker(row(page, path, "rest"))).to_have_text("2")
    marker(row(page, path, "rest")).tap()
    assert (violations(page, "#comments"), scrolls_sideways(page)) == ([], False)
    page.get_by_role("link", name="Article · Rest").tap()
    expect(page.locator("[name=body-en]")).to_be_focused()
    assert page.locator("[name=body-en]").evaluate(SELECTED) == PASSAGE


def test_a_slow_search_for_a_passage_does_not_take_the_cursor_from_a_reply(admin_page):
    page, article, held = admin_page, make_article(body={"en": BODY}), []
    start_thread(SYSTEM, article, "Two hours", quote=PASSAGE)
    body = body_of(page, article)
    press(page, "Comments (1)")
    page.route("**/passage/", lambda route: held.append(route))
    with page.expect_request("**/passage/"):
        press(cards(page), PASSAGE)
    panel(page).get_by_role("textbox", name="Reply").click()
    with page.expect_request_finished(lambda request: "passage" in request.url):
        held[0].continue_()
    page.keyboard.type("Agreed", delay=50)
    page.keyboard.press("Control+Enter")
    expect(cards(page).locator(".comment-text")).to_have_text(["Two hours", "Agreed"])
    assert body.input_value() == BODY
