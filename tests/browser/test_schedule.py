import datetime

from playwright.sync_api import expect

from articles.models import Schedule
from tests.factories import fresh, make_article, make_path
from tests.scheduling import reach


def test_an_editor_schedules_a_path_in_their_own_time_zone(open_page, admin_client):
    path, page = make_path(), open_page(admin_client, timezone_id="Asia/Jakarta")
    page.goto(f"/admin/readpaths/path/{path.pk}/outline/")
    page.get_by_role("button", name="Publish", exact=True).click()
    page.get_by_label("At a set time").check()
    expect(page.get_by_text("Asia/Jakarta")).to_be_visible()
    page.get_by_label("Date and time").fill("2090-01-05T09:30")
    page.get_by_role("button", name="Schedule publish").click()
    expect(page.locator("header .schedule")).to_contain_text("9:30 a.m. WIB")
    assert not fresh(path).is_live
    reach(datetime.datetime(2090, 1, 5, 2, 30, tzinfo=datetime.UTC))
    assert fresh(path).is_live


def test_an_articles_unpublish_is_warned_of_scheduled_and_cancelled(admin_page):
    flour, page = make_article(live=True), admin_page
    make_path("Bread", stages=[[flour]], live=True)
    page.goto(f"/admin/articles/article/{flour.pk}/change/")
    page.locator("publish-dialog [data-open]").click()
    page.get_by_label("At a set time").check()
    page.get_by_label("Date and time").fill("2090-01-05T09:30")
    page.get_by_role("button", name="Schedule unpublish").click()
    expect(page.get_by_role("dialog").get_by_role("link", name="Bread")).to_be_visible()
    page.get_by_role("button", name="Schedule anyway").click()
    expect(page.locator("header .schedule")).to_contain_text("Unpublish on")
    page.locator("publish-dialog [data-open]").click()
    page.get_by_role("button", name="Cancel schedule").click()
    expect(page.get_by_text("Cancelled for")).to_be_visible()
    assert not Schedule.objects.exists()
