"""Double clicks, reloads and replies that get lost on their way back."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from articles.models import Article, Category, Revision
from readpaths.models import Token
from tests.browser.outlines import choose, press, row, step, visit, wait_until_saved
from tests.codes import code_for
from tests.editing import admin_url
from tests.factories import fresh, make_article, make_path, outline

pytestmark = pytest.mark.django_db(transaction=True)


def lose_next_reply(page, pattern="**/admin/**"):
    """The server gets the request, and the browser no answer."""
    lost = []

    def lose(route):
        if lost or route.request.method != "POST":
            return route.fallback()
        lost.append(route.fetch(max_redirects=0))
        return route.abort()

    page.route(pattern, lose)


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def test_a_double_click_on_the_outline_does_one_thing(admin_page):
    path = make_path(stages=[["Flour", "Water", "Salt"]])
    page = visit(admin_page, path)
    press(row(page, path, "flour"), "Actions")
    page.get_by_role("menuitem", name="Remove step").dblclick()
    button(page, "Add stage").dblclick()
    wait_until_saved(page)
    assert outline(path) == [["water", "salt"], []]


def test_a_form_that_is_submitted_twice_makes_one_category(admin_page):
    admin_page.goto(admin_url(Category, "add"))
    admin_page.get_by_label("Name").first.fill("Ovens")
    # The first answer never shows, as when Enter is pressed again while it is on its way.
    admin_page.route(
        "**/add/", lambda route: route.fetch(max_redirects=0) and route.fallback(), times=1
    )
    button(admin_page, "Save").dblclick()
    expect(admin_page.get_by_text("Saved “Ovens”.")).to_be_visible()
    assert Category.objects.count() == 1


def test_recovery_codes_outlast_a_lost_reply_and_a_reload(admin_page):
    page = admin_page
    page.goto(reverse("admin:two_factor"))
    page.get_by_label("The code that the app shows").fill(code_for(page.inner_text("#key")))
    before = page.context.cookies()
    button(page, "Turn on").dblclick()
    expect(page.locator("#codes li")).to_have_count(10)
    codes = page.inner_text("#codes")
    page.reload()
    assert page.inner_text("#codes") == codes
    # Turning it on replaced the session, which a browser that got no answer does not know.
    page.context.add_cookies(before)
    page.reload()
    assert page.inner_text("#codes") == codes
    page.goto("/admin/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dashboard")


def test_reloading_a_new_token_makes_no_second_one(admin_page):
    admin_page.goto(reverse("admin:tokens"))
    admin_page.get_by_label("Name").fill("CI")
    with admin_page.expect_navigation():
        admin_page.keyboard.press("Enter")
    admin_page.reload()
    assert Token.objects.count() == 1


def test_trying_again_on_the_outline_blames_no_one(admin_page):
    path = make_path(stages=[["Flour", "Water"]])
    page = visit(admin_page, path)
    note = row(page, path, "water").get_by_label("Why this step")
    lose_next_reply(page)
    note.fill("Warm")
    expect(button(page, "Try again")).to_be_visible()
    note.fill("Warm, not hot")
    page.keyboard.press("Enter")
    wait_until_saved(page)
    assert step(path, "water").texts("note")["en"] == "Warm, not hot"

    lose_next_reply(page)
    choose(row(page, path, "flour"), "Remove step")
    press(page, "Try again")
    wait_until_saved(page)
    expect(page.locator("[data-notice]")).to_be_hidden()
    press(page, "Undo")
    expect(page.locator("[data-step]")).to_have_count(2)


def test_an_article_is_made_once_and_never_conflicts_with_itself(admin_page):
    page = admin_page
    page.goto(admin_url(Article, "add"))
    lose_next_reply(page, "**/add/")
    page.locator("[name=title-en]").fill("Rye")
    page.locator("[name=summary-en]").focus()
    press(page, "Try again")
    page.wait_for_url("**/change/")
    wait_until_saved(page)

    lose_next_reply(page, "**/change/")
    page.locator("[name=summary-en]").fill("Dark")
    expect(button(page, "Try again")).to_be_visible()
    page.locator("[name=summary-en]").fill("Dark and sour")
    wait_until_saved(page)
    assert Article.objects.get().texts("summary") == {"en": "Dark and sour"}


def test_publishing_again_after_a_lost_reply_says_that_it_was_published(admin_page):
    article = make_article()
    admin_page.goto(admin_url(article))
    press(admin_page, "Publish")
    lose_next_reply(admin_page, "**/publish/")
    press(admin_page, "Publish now")
    expect(admin_page.locator("publish-dialog [role=alert]")).not_to_be_empty()
    press(admin_page, "Publish now")
    expect(admin_page.locator(".message.success")).to_contain_text("Published")
    assert fresh(article).is_live
    assert Revision.objects.filter(reason="published").count() == 1


def test_undo_can_be_pressed_several_times_in_a_row(admin_page):
    path = make_path(stages=[])
    page = visit(admin_page, path)
    for _stage in range(3):
        press(page, "Add stage")
    expect(page.locator("[data-stage]")).to_have_count(3)
    button(page, "Undo").hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(300)
    expect(page.locator("[data-stage]")).to_have_count(1)
