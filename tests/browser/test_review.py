import threading

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from articles.actions.items import update
from articles.actions.publish import unpublish_article
from articles.actors import SYSTEM
from readpaths.actions.outline import steps_of, update_step
from readpaths.jobs.link_checks import check_next_path
from tests.browser.outlines import choose
from tests.browser.test_outline import expect_titles, press, wait_until_saved
from tests.browser.test_outline_workbench import PASTE
from tests.editing import admin_url
from tests.factories import fresh, make_article, make_path
from tests.links import found
from tests.readpaths.upkeep.test_review import DEAD, days_ago


def test_a_dead_link_queues_a_path_until_it_is_replaced_and_published(admin_page, website):
    page, link = admin_page, website.page("/flour")
    flour = make_article("Flour", url={"en": link})
    water = make_article("Water", url={"en": website.page("/water")})
    make_path("Soup", [[water]], live=True, reviewed_on=days_ago(400))
    path = make_path("Bread", [[flour, water]], live=True, reviewed_on=days_ago(200))
    queue = page.locator("#review-queue li")
    page.goto("/admin/")
    expect(queue.get_by_role("link")).to_have_text(["Soup", "Bread"])

    website.page("/flour", status=404)
    with pytest.raises(CommandError, match="1 link is gone"):
        call_command("check_links")
    page.reload()
    expect(queue.get_by_role("link")).to_have_text(["Bread", "Soup"])
    expect(queue.first).to_contain_text("1 link gone")

    queue.first.get_by_role("link").click()
    expect(page.locator("#links")).to_contain_text(link)
    page.get_by_role("link", name="Outline").click()
    step, card = page.locator("[data-step]").first, page.locator("[data-review]")
    expect(step.get_by_role("link", name="Link gone")).to_be_visible()
    choose(step, "Replace article…")
    box = page.get_by_role("dialog").get_by_role("combobox")
    box.evaluate(PASTE, website.page("/rye", "<title>Rye</title>"))
    expect_titles(page, "Rye", "Water")
    expect(step.get_by_role("link", name="Link gone")).to_be_hidden()
    opens = admin_url(steps_of(path).first().article)
    press(step, "Actions")
    assert page.get_by_role("menuitem", name="Open article").get_attribute("href").endswith(opens)
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="Status").click()
    press(card, "Mark as reviewed")
    expect(card).to_contain_text("Reviewed ")
    expect(page.locator("[data-notice]")).to_contain_text("Readers still get 1 dead link")
    live = fresh(path).live
    assert (live.reviewed_on, live.article_ids) == (timezone.localdate(), [flour.pk, water.pk])
    other_tab = page.context.new_page()
    other_tab.goto("/admin/")
    expect(other_tab.locator("#review-queue li a")).to_have_text(["Bread", "Soup"])
    expect(other_tab.locator("#review-queue")).to_contain_text("mended only in a draft")

    press(page, "Undo")
    expect_titles(page, "Flour", "Water")
    expect(step.get_by_role("link", name="Link gone")).to_be_visible()
    wait_until_saved(page)


def test_publishing_the_mend_leads_to_unpublishing_the_dead_article(admin_page):
    page, dead = admin_page, make_article("Flour", url={"en": DEAD})
    path = make_path("Bread", [[dead, "Water"]], live=True)
    found(DEAD)
    update_step(SYSTEM, path, steps_of(path).first().uuid, {"article": make_article("Rye")})
    page.goto(reverse("admin:path_outline", args=[path.pk]))
    press(page, "Publish")
    press(page.get_by_role("dialog"), "Publish now")
    page.locator("[data-review]").get_by_role("link", name="Unpublish…").click()
    queue = page.context.new_page()
    queue.goto(reverse("admin:review_queue"))
    expect(queue.locator("#dead-articles")).to_contain_text("Flour")
    expect(queue.get_by_text("Nothing needs a review.")).to_have_count(0)

    press(page, "Unpublish Flour")
    expect(page.get_by_text("Unpublished “Flour”.")).to_be_visible()
    assert "Flour" not in page.request.get("/en/").text()
    queue.reload()
    expect(queue.get_by_text("Nothing needs a review.")).to_be_visible()


def test_check_now_shows_its_findings_but_closes_no_dialog(open_page, admin_client, website):
    link = website.page("/flour", status=410)
    path = make_path("Bread", [[make_article(url={"en": link})]], live=True)
    update(SYSTEM, path, {"title": {"en": "Rye bread"}})
    page = open_page(admin_client, viewport={"width": 390, "height": 800})
    page.goto(reverse("admin:path_review", args=[path.pk]))
    assert page.locator(".page-heading").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.get_by_role("button", name="Check now").click()
    expect(page.get_by_role("button", name="Check now")).to_be_disabled()
    page.get_by_role("button", name="Publish", exact=True).click()
    expect(page.get_by_role("dialog")).to_be_visible()

    assert check_next_path(threading.Event())
    # The first of these may have been answered before the check ended.
    for _poll in range(3):
        page.wait_for_event("response", lambda response: response.url == page.url)
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(page.locator("#links")).to_contain_text(link)


def test_a_withdrawn_step_is_not_also_called_a_draft(admin_page):
    withdrawn = make_article("Flour")
    path = make_path("Bread", [[withdrawn, make_article("Water")]], live=True)
    unpublish_article(SYSTEM, fresh(withdrawn))
    admin_page.goto(reverse("admin:path_outline", args=[path.pk]))
    badges = admin_page.locator("[data-step]").first.locator(".badge:visible")
    expect(badges.filter(has_text="Withdrawn")).to_be_visible()
    expect(badges.filter(has_text="Draft article")).to_have_count(0)

    admin_page.get_by_role("tab", name="Status").click()
    press(admin_page, "Mark as reviewed")
    expect(badges.filter(has_text="Draft article")).to_be_visible()
