from django.urls import reverse
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actors import SYSTEM, Actor
from articles.models import Schedule
from readpaths.actions import outline as edit
from readpaths.actions.schedule import schedule_path
from tests.browser.test_history import assert_accessible
from tests.factories import fresh, make_article, make_member, make_path
from tests.scheduling import day


def colleague():
    return Actor(make_member("Editor", username="colleague"))


def open_dialog(page):
    page.locator("publish-dialog [data-open]").click()
    expect(page.get_by_role("button", name="Publish now")).to_be_visible()
    return page.get_by_role("dialog")


def test_the_dialog_shows_a_colleagues_edit_and_asks_again_with_the_same_choices(admin_page):
    page, path = admin_page, make_path(stages=[["Flour", "Water", "Salt"]])
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    dialog = open_dialog(page)
    dialog.get_by_label("Water").uncheck()
    dialog.get_by_label("At a set time").check()
    dialog.get_by_label("Date and time").fill("2090-01-05T09:30")
    actor, (flour, _water, salt) = colleague(), edit.steps_of(path)
    edit.update_step(actor, path, flour.uuid, {"note": {"en": "TODO"}})
    edit.remove_step(actor, path, salt.uuid)
    dialog.get_by_role("button", name="Schedule publish").click()
    expect(dialog.get_by_role("alert")).to_contain_text("nothing was done")
    expect(dialog.locator("ins")).to_have_text("TODO")
    expect(dialog).to_contain_text("Removed “Salt” from stage 1")
    assert not Schedule.objects.exists()
    assert_accessible(page)
    dialog.get_by_role("button", name="Schedule publish").click()
    expect(page.locator("header .schedule")).to_contain_text("2090, 9:30")
    assert [each.slug for each in Schedule.objects.get().companions.all()] == ["flour"]

    update(actor, path, {"title": {"en": "Loaf"}})
    expect(page.get_by_text("Without later edits")).to_be_visible()
    expect(open_dialog(page)).to_contain_text("Edited since it was scheduled: “Loaf”.")


def test_an_articles_dialog_shows_what_the_form_behind_it_has_missed(admin_page):
    page, article = admin_page, make_article(body={"en": "Sift it once."})
    page.goto(reverse("admin:articles_article_change", args=[article.pk]))
    update(colleague(), article, {"body": {"en": "Sift it twice."}})
    expect(open_dialog(page).locator("ins")).to_have_text("twice")


def test_a_title_typed_on_the_outline_is_the_paths_change_and_goes_live(admin_page):
    page, flour = admin_page, make_article(body={"en": "Sift it."}, live=True)
    path = make_path(stages=[[flour]], live=True)
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    page.locator("[id^=step-] [data-field=title]").fill("Rye")
    expect(page.locator(".page-heading [data-status]")).to_have_text(
        "Live, with 1 unpublished change"
    )
    dialog = open_dialog(page)
    dialog.get_by_text("1 unpublished change").click()
    expect(dialog.locator("ins")).to_have_text("Rye")
    expect(dialog.get_by_label("Rye")).to_be_checked()
    dialog.get_by_role("button", name="Publish now").click()
    expect(page.get_by_text("Now live: “Rye”.")).to_be_visible()
    assert fresh(flour).live.text["title"] == {"en": "Rye"}
    open_dialog(page).get_by_role("button", name="Publish now").click()
    expect(page.get_by_text("Nothing was published")).to_be_visible()


def test_a_title_typed_on_the_translate_tab_goes_live_with_the_path(admin_page):
    page, flour = admin_page, make_article(body={"en": "Sift it."}, live=True)
    path = make_path(stages=[[flour]], live=True)
    page.goto(reverse("admin:path_translate", args=[path.pk]))
    page.locator("[data-kind=article] [data-field=title]").fill("Tepung")
    dialog = open_dialog(page)
    expect(dialog).to_contain_text("1 unpublished change")
    dialog.get_by_role("button", name="Publish now").click()
    expect(page.get_by_text("Now live: “Flour”.")).to_be_visible()
    assert fresh(flour).live.text["title"]["id"] == "Tepung"


def test_a_list_asks_before_it_publishes_what_is_scheduled_or_was_edited_meanwhile(admin_page):
    page, scheduled, edited = admin_page, make_path("Bread"), make_path("Cake")
    schedule_path(SYSTEM, scheduled, day(1))
    page.goto(reverse("admin:readpaths_path_changelist"))
    expect(page.get_by_role("row", name="Bread")).to_contain_text("Scheduled")
    update(colleague(), edited, {"summary": {"en": "TODO"}})
    page.locator("#action-toggle").check()
    page.get_by_role("button", name="Publish", exact=True).click()
    expect(page.get_by_text("releases it early")).to_be_visible()
    expect(page.locator("ins")).to_have_text("TODO")
    assert_accessible(page)
    page.get_by_label("Bread").uncheck()
    page.get_by_role("button", name="Publish now").click()
    expect(page.get_by_text("Published 1 item.")).to_be_visible()
    assert (fresh(scheduled).is_live, fresh(edited).is_live) == (False, True)


def test_restoring_shows_a_colleagues_edit_and_asks_again(admin_page):
    page, article = admin_page, make_article()
    page.goto(reverse("admin:article_history", args=[article.pk]))
    update(colleague(), article, {"title": {"en": "Rye"}})
    page.get_by_role("button", name="Restore into the draft").click()
    expect(page.locator(".meanwhile ins")).to_have_text("Rye")
    assert_accessible(page)
    page.get_by_role("button", name="Restore into the draft").click()
    expect(page.get_by_text("Revision 1 is now the draft.")).to_be_visible()
    assert str(fresh(article)) == "Flour"


def test_the_live_page_opens_in_the_language_that_an_article_is_written_in(admin_page):
    page, article = admin_page, make_article({"id": "Garam"}, body={"id": "Asin."})
    page.goto(reverse("admin:articles_article_change", args=[article.pk]))
    open_dialog(page).get_by_role("button", name="Publish now").click()
    page.locator(".message.success").get_by_role("link", name="View the live page").click()
    expect(page).to_have_url("/id/blog/garam/")


def test_a_phone_shows_the_edits_of_an_article_that_goes_along_unasked(open_page, admin_client):
    article = make_article("Opening a page", live=True)
    path = make_path(stages=[[article]], live=True)
    update(colleague(), article, {"summary": {"en": "TODO"}})
    page = open_page(admin_client, viewport={"width": 320, "height": 700})
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    dialog = open_dialog(page)
    expect(dialog.locator("fieldset ins")).to_have_text("TODO")
    assert dialog.locator(".choice bdi").last.bounding_box()["height"] < 30
    dialog.locator("fieldset ins").scroll_into_view_if_needed()
