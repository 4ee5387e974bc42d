"""Walks every admin route as every role. A route that routes.py does not list fails the walk."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, User
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, reverse

from articles.actions.images import add_image
from articles.actions.items import delete
from articles.actors import SYSTEM
from readpaths.actions.comments import start_thread
from readpaths.actions.outline import steps_of
from readpaths.actions.redirects import add_redirect
from readpaths.actions.sharing import share
from readpaths.actions.tokens import create_token
from readpaths.actions.webhooks import add_webhook
from readpaths.models import Import
from tests.editing import admin_url, client_as, client_of, client_with, soup
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_tag,
    make_translator,
    make_user,
)
from tests.guarantees.routes import (
    LADDER,
    OPEN_TO,
    READ_ONLY_TO,
    TRANSLATOR_READS,
    TRANSLATOR_USES,
    ranks,
)
from tests.links import found
from tests.pictures import upload
from tests.translators import KEY

pytestmark = pytest.mark.django_db

# In every title: it shows both a leak and a failure to escape.
SECRET = "hush<script>alert(1)</script>"
QUERY = {"app_label": "articles", "model_name": "article", "field_name": "category"}
FORM = {"title-en": "New", "name-en": "New", "name": "New", "post": "yes", "languages": "en"}


def admin_routes(patterns=None):
    """Each route's name, with the names of its arguments."""
    for each in patterns or admin.site.get_urls():
        if isinstance(each, URLResolver):
            yield from admin_routes(each.url_patterns)
        elif each.callback.__name__ != "catch_all_view":
            yield each.name, list(each.pattern.regex.groupindex)


class World:
    """A path with all that belongs to it, and the URL of any route for it."""

    def __init__(self):
        article = make_article(SECRET, author=make_author(SECRET), category=make_category(SECRET))
        path = make_path(SECRET, [[article]], guide=make_guide(SECRET))
        items = [path, article, article.author, article.category, path.guide, make_tag(SECRET)]
        self.ids = {item.kind(): item.pk for item in items}
        self.ids |= {"user": make_user(first_name=SECRET).pk, "token": 1}
        self.ids |= {"group": Group.objects.create(name=f"{SECRET} {path.pk}").pk}
        self.ids |= {"stage": path.stages.get().uuid, "step": steps_of(path).get().uuid}
        webhook = add_webhook(SYSTEM, f"http://127.0.0.1/{SECRET}", ["path.published"])
        delivery = webhook.deliveries.create(payload={"data": {"slug": SECRET}})
        delivery.attempts.create(status=500, text=SECRET)
        self.ids |= {"webhook": webhook.pk, "delivery": delivery.pk}
        self.ids["import"] = Import.objects.create(user=make_user(), name=SECRET).pk
        self.ids["file"] = add_image(SYSTEM, upload(), SECRET).pk
        self.ids["redirect"] = add_redirect(SYSTEM, f"/{SECRET}/{path.pk}/", article).pk
        self.ids["thread"] = start_thread(SYSTEM, path, SECRET, language="id").pk
        self.links = {item.kind(): share(SYSTEM, item).pk for item in (path, article)}
        self.link = found(
            article.texts("url")["en"], "moved", moved_to=f"http://127.0.0.1/{SECRET}"
        )
        self.deleted = {}
        for item in (make_path(SECRET, []), make_article(SECRET)):
            self.deleted[item.kind()] = item.pk
            delete(SYSTEM, item)

    def arguments(self, name, wanted):
        kind = next((word for word in name.split("_") if word in self.ids), None)
        own = (self.deleted if name.endswith("bring_back") else self.ids).get(kind)
        known = {f"{key}_id": value for key, value in self.ids.items()}
        known |= {"item_id": own, "object_id": own, "id": own, "link_id": self.links.get(kind)}
        known |= {"number": 1, "language": "id", "uidb64": "MQ", "token": "x"}
        known["key"] = self.link.key
        return {argument: known[argument] for argument in wanted}


def attempt(client, method, url):
    """The response, and whether it wrote anything. What it wrote is undone."""
    cookies = client.cookies.output(header="", sep=";")
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        response = (
            client.get(url, QUERY if "autocomplete" in url else {})
            if method == "GET"
            else client.post(url, FORM)
        )
        response.getvalue()  # A download is closed once it has been read.
        wrote = any(re.match("INSERT|UPDATE|DELETE", query["sql"]) for query in queries)
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    return response, wrote


def is_refusal(response):
    to_login = response.status_code == 302 and response.url.startswith("/admin/login/")
    return to_login or response.status_code in {403, 405}


def faults_of(client, url, may_get, may_post):
    (got, got_wrote), (posted, posted_wrote) = (attempt(client, m, url) for m in ("GET", "POST"))
    answers = [(got, may_get), (posted, may_post)]
    usable = [r for r, may in answers if may and not is_refusal(r) and r.status_code != 404]
    pages = [soup(r) for r, _may in answers if "html" in r.get("Content-Type", "")]
    checks = {
        "a GET wrote": got_wrote,
        "a refused POST wrote": posted_wrote and not may_post,
        "let in": any(not may and not is_refusal(r) for r, may in answers),
        "kept out": may_get and not usable,
        "leaked": not may_get and any(b"hush" in r.content for r, _may in answers),
        "showed the key": any(KEY.encode() in r.getvalue() for r, _may in answers),
        "unescaped": any(
            page.select("script:not([src], [type*=json]), style, [style]") for page in pages
        ),
    }
    return [fault for fault, holds in checks.items() if holds]


def test_every_route_is_listed():
    assert sorted(name or "" for name, _arguments in admin_routes()) == sorted(ranks(OPEN_TO))


def routes_of(role):
    """Those that it may get, and those that it may post to."""
    if role == "Translator":
        to_post = routes_of("staff")[1] | set(TRANSLATOR_USES)
        return to_post | set(TRANSLATOR_READS), to_post
    tables = ranks(OPEN_TO) | ranks(READ_ONLY_TO), ranks(OPEN_TO)
    return [{name for name in table if table[name] <= LADDER.index(role)} for table in tables]


def client_for(role):
    if role == "Translator":
        return client_of(make_translator("id"))
    return {"visitor": Client, "staff": client_with}.get(role, lambda: client_as(role))()


@pytest.mark.slow
@pytest.mark.parametrize("role", [*LADDER, "Translator"])
def test_a_role_can_use_its_routes_and_no_others(role, settings, translator):
    settings.EMAIL_HOST = "localhost"
    world, client, faults = World(), client_for(role), {}
    for user in User.objects.filter(pk=client.session.get("_auth_user_id")):
        create_token(SYSTEM, user, "read", "Own")
        world.ids["token"] = user.tokens.get().pk
        Import.objects.update(user=user)
    to_get, to_post = routes_of(role)
    for name, wanted in admin_routes():
        url = reverse(f"admin:{name}", kwargs=world.arguments(name, wanted))
        if wrong := faults_of(client, url, name in to_get, name in to_post):
            faults[name] = wrong
    assert faults == {}


def test_a_translator_publishes_nothing_from_a_list():
    client = client_for("Translator")
    for item in (make_path(live=True), make_article()):
        for action in ("publish_selected", "unpublish_selected"):
            data = {"action": action, "_selected_action": item.pk, "index": 0, "confirmed": "yes"}
            client.post(admin_url(type(item), "changelist"), data)
            assert fresh(item).status == item.status


def test_an_id_that_belongs_to_another_item_is_not_found(admin_client):
    own, other, tried = World(), World(), []
    for name, wanted in admin_routes():
        ids = [argument for argument in wanted if argument.endswith("_id")]
        if len(ids) > 1:
            mixed = own.arguments(name, wanted) | other.arguments(name, ids[1:])
            url = reverse(f"admin:{name}", kwargs=mixed)
            data = {"field": "title", "text": "New", "stage": own.ids["stage"]}
            data |= {"article": own.ids["article"]}
            statuses = {admin_client.get(url).status_code, admin_client.post(url, data).status_code}
            assert (name, statuses - {405}) == (name, {404})
            tried.append(name)
    assert {"outline_move_step", "path_preview_step", "path_revoke_share"} <= set(tried)
