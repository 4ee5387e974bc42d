import datetime

import pytest
from django.contrib.auth.models import Group, User
from django.urls import reverse
from django.utils import timezone

from articles.actions.handover import mark_ready
from articles.actions.items import delete, update
from articles.actions.publish import publish_articles
from articles.actions.schedule import schedule_unpublish
from articles.actors import SYSTEM
from articles.models import Article
from readpaths.models import Path, Site
from tests.browser.accessibility import scrolls_sideways, violations
from tests.browser.outlines import choose
from tests.editing import admin_url
from tests.factories import make_article, make_author, make_category, make_path
from tests.links import found

LOOKS = {
    "wide and light": {},
    "narrow and dark": {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"},
}


def screens(admin_user):
    """One of each layout, with something in each of its parts."""
    article = make_article(body={"en": "Sift it."}, author=make_author(), category=make_category())
    gone = found("https://example.com/a-long-address-that-has-to-wrap-on-a-narrow-screen", code=404)
    moved = found("https://example.com/old", "moved", moved_to="https://example.com/new")
    water = make_article("Water", url={"en": gone.url}, summary={"en": f"<{moved.url}>"})
    path = make_path(stages=[[article, water], [article]], live=True)
    mark_ready(SYSTEM, update(SYSTEM, path, {"title": {"en": "Good bread"}}))
    schedule_unpublish(SYSTEM, path, timezone.now() + datetime.timedelta(days=1))
    delete(SYSTEM, make_article("Gone"))
    publish_articles(SYSTEM, [update(SYSTEM, article, {"body": {"en": "Sift it twice."}})])
    return [
        *(
            reverse(f"admin:{name}")
            for name in ("index", "translations", "guide_order", "article_deleted")
        ),
        *(admin_url(model, "changelist") for model in (Article, Site, User)),
        *(admin_url(row) for row in (article, path, path.guide, admin_user, Group.objects.first())),
        admin_url(Path, "add"),
        reverse("admin:review_queue"),
        reverse("admin:links"),
        reverse("admin:site_translate"),
        *(reverse(f"admin:{row.kind()}_translate", args=[row.pk]) for row in (article, path)),
        admin_url(article, "delete"),
        *(
            reverse(f"admin:path_{n}", args=[path.pk])
            for n in ("history", "preview", "review", "outline")
        ),
    ]


@pytest.mark.parametrize("look", LOOKS)
def test_no_admin_screen_has_a_wcag_violation(open_page, admin_client, admin_user, look):
    page, seen = open_page(admin_client, **LOOKS[look]), {}
    for url in screens(admin_user):
        assert page.goto(url).ok
        seen[url] = violations(page) + ["scrolls sideways"] * scrolls_sideways(page)
    page.locator("article-picker input").first.fill("Wat")
    page.locator("[role=option]").first.wait_for()
    seen["the picker"] = violations(page)
    page.keyboard.press("Escape")
    choose(page.locator("[data-step]").first, "Replace article…")
    seen["the Replace dialog"] = violations(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Publish", exact=True).click()
    page.get_by_role("button", name="Publish now").wait_for()
    seen["the Publish dialog"] = violations(page)
    page.context.clear_cookies()
    page.goto("/admin/login/")
    seen["the login"] = violations(page)
    assert {screen: problems for screen, problems in seen.items() if problems} == {}
