import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from articles.actions.items import update
from articles.actors import SYSTEM
from articles.publishing.revisions import revisions_of
from readpaths.actions.publish import publish_path
from readpaths.actions.sharing import share
from readpaths.models import ShareLink
from tests.factories import make_article, make_path, make_user

pytestmark = pytest.mark.django_db


def screen(item):
    return reverse(f"admin:{item.kind()}_preview", args=[item.pk])


def reading_order(html):
    """Less what serves progress, which a preview does not keep."""
    order = re.search(r'<section class="path-order">.*</main>', html, re.DOTALL)[0]
    progress = r' data-page="[^"]*"|<label class="tick.*?</label>|<template id="step-.*?</template>'
    return re.sub(progress, "", order, flags=re.DOTALL).split()


def test_a_preview_is_what_readers_get_after_publishing(admin_client):
    path = make_path({"en": "Bread", "id": "Roti"}, [["Flour"], ["Water", "Salt"]])
    preview = admin_client.get(screen(path) + "id/").text
    publish_path(SYSTEM, path)
    assert reading_order(preview) == reading_order(admin_client.get("/id/baking/bread/").text)
    assert "canonical" not in preview
    assert "index.md" not in preview


def test_a_path_with_no_guide_and_no_steps_previews(admin_client):
    path = make_path("<b>Bread</b>", [], guide=None)
    assert admin_client.get(screen(path)).status_code == 200
    assert "<h1>&lt;b&gt;Bread&lt;/b&gt;</h1>" in admin_client.get(screen(path) + "en/").text


def test_a_placeholder_previews_alone_but_is_left_out_of_a_path(admin_client):
    empty = make_article("Someday", url=None)
    path = make_path(stages=[["Flour", empty]])
    assert admin_client.get(screen(empty)).status_code == 200
    assert "Someday" in admin_client.get(screen(empty) + "id/").text
    assert "Someday" not in admin_client.get(screen(path) + "en/").text
    assert "1 step is not shown" in admin_client.get(screen(path)).text


def test_a_step_shows_its_articles_draft_and_keeps_the_revision(admin_client):
    article = make_article(body={"en": "Old words"}, live=True)
    update(SYSTEM, article, {"body": {"en": "New words"}})
    path = make_path(stages=[[article]])
    query = f"?revision={revisions_of(path).first().number}"
    step = f"{screen(path)}en/{article.pk}/{query}"
    assert step in admin_client.get(f"{screen(path)}en/{query}").text
    html = admin_client.get(step).text
    assert "New words" in html
    assert f'href="{screen(path)}en/{query}"' in html


def test_a_revision_shows_the_text_of_its_time(admin_client):
    article = update(SYSTEM, make_article(body={"en": "Old words"}), {"body": {"en": "New"}})
    assert "en/?revision=1" in admin_client.get(screen(article) + "?revision=1").text
    assert "Old words" in admin_client.get(screen(article) + "en/?revision=1").text


@pytest.mark.parametrize(
    "rest", ["?revision=99", "?revision=x", "?revision=" + "9" * 30, "fr/", "en/0/", "en/{other}/"]
)
def test_what_is_not_this_paths_is_not_found(admin_client, rest):
    url = screen(make_path()) + rest.format(other=make_article("Other").pk)
    assert admin_client.get(url).status_code == 404


@pytest.mark.parametrize(
    ("permissions", "status"),
    [("view_path", 403), ("view_article", 403), ("view_path view_article", 200)],
)
def test_a_paths_preview_needs_the_right_to_see_articles_too(client, permissions, status):
    client.force_login(make_user(*permissions.split()))
    url = screen(make_path())
    assert [client.get(url).status_code, client.get(url + "en/").status_code] == [status] * 2


def test_who_only_views_cannot_see_make_or_revoke_links(client):
    path = make_path()
    link = share(SYSTEM, path)
    client.force_login(make_user("view_path", "view_article"))
    assert link.token not in client.get(screen(path)).text
    revoke = reverse("admin:path_revoke_share", args=[path.pk, link.pk])
    for url in (reverse("admin:path_share", args=[path.pk]), revoke):
        assert client.post(url).status_code == 403
    assert list(ShareLink.objects.all()) == [link]


def test_a_link_is_made_only_by_post_and_revoked_only_through_its_item(admin_client):
    path, other = make_path(), make_path("Cake")
    link = share(SYSTEM, path)
    assert admin_client.get(reverse("admin:path_share", args=[path.pk])).status_code == 405
    admin_client.post(reverse("admin:path_revoke_share", args=[other.pk, link.pk]))
    assert list(ShareLink.objects.all()) == [link]


def test_more_steps_take_no_more_queries(admin_client):
    counts = []
    for path in (make_path(stages=[["A"]]), make_path("Long", ["BCD", "EFG"])):
        with CaptureQueriesContext(connection) as queries:
            admin_client.get(screen(path) + "en/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
