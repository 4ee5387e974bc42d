"""The API's operations as its OpenAPI document lists them, and real things to aim them at."""

import datetime
import re
import uuid

from django.test import Client
from django.utils import timezone

from articles.actions.images import add_image
from articles.actions.items import delete, update
from articles.actions.schedule import schedule_unpublish
from articles.actors import SYSTEM
from readpaths.actions.comments import start_thread
from readpaths.actions.publish import publish_path
from readpaths.actions.redirects import add_redirect
from readpaths.actions.sharing import share
from readpaths.models import Import
from tests.factories import (
    fresh,
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_user,
)
from tests.links import found
from tests.pictures import upload

MOVED_TO = "https://example.org/baking/flour"
SLUGS = {
    "articles": "flour",
    "authors": "the-editors",
    "categories": "basics",
    "glossaries": "id",
    "guides": "baking",
    "paths": "bread",
    "tags": "yeast",
    "reviews": "bread",
}


def document():
    return Client().get("/openapi.json").json()


def operations():
    for route, by_method in document()["paths"].items():
        for method, described in by_method.items():
            yield method.upper(), route, described


def parameters(route):
    """(the segment before it, its name) for each parameter of a route."""
    return re.findall(r"([\w-]*)/\{(\w+)\}", route)


def furnish(user=None):
    """Fills the site. Returns what gives a route's parameters, for things that exist."""
    author, both = make_author(), {"en": "Text.", "id": "Teks."}
    flour = make_article(
        {"en": "Flour", "id": "Tepung"},
        body=both,
        category=make_category(),
        tags=["Yeast"],
        author=author,
    )
    water = make_article("Water")
    stages = [[flour, water], ["Salt"]]
    path = make_path({"en": "Bread", "id": "Roti"}, stages, guide=make_guide(), author=author)
    path = publish_path(SYSTEM, path)
    path, flour = (update(SYSTEM, item, {"summary": {"en": "New."}}) for item in (path, flour))
    later = timezone.now() + datetime.timedelta(days=1)
    stage = path.stages.first()
    known = SLUGS | {
        "stages": stage.uuid,
        "steps": stage.steps.first().uuid,
        "revisions": 1,
        "images": add_image(SYSTEM, upload()).token,
        "links": found(water.texts("url")["en"], "moved", moved_to=MOVED_TO).key,
        "imports": Import.objects.create(user=user or make_user(), is_unattended=True).pk,
        "redirects": add_redirect(SYSTEM, "/flour.html", flour).pk,
        "deleted-paths": deleted(make_path("Cake")),
        "deleted-articles": deleted(make_article("Sugar")),
    }
    for item in (path, flour):
        schedule_unpublish(SYSTEM, item, later)
    schedules = {"paths": fresh(path).schedules[0].pk, "articles": fresh(flour).schedules[0].pk}
    links = {"paths": share(SYSTEM, path).pk, "articles": share(SYSTEM, flour).pk}
    thread = start_thread(SYSTEM, path, "Why?")

    def real(route):
        if "/comments/{id}" in route:
            ids = {"id": thread.pk, "comment": thread.comments.first().pk}
            return {name: str(ids[name]) for _kind, name in parameters(route)}
        if "{kind}" in route:
            return {"kind": "path", "slug": "bread", "language": "id"}
        under = "articles" if "/articles/" in route else "paths"
        values = known | {"schedule": schedules[under], "share-links": links[under]}
        return {name: str(values[kind]) for kind, name in parameters(route)}

    return real


def deleted(item):
    """The id by which it can be brought back."""
    number = item.pk
    delete(SYSTEM, item)
    return number


def nowhere(route):
    """A route's parameters, for things that do not exist."""
    unknown = {"stages": uuid.uuid4(), "steps": uuid.uuid4(), "translations": "path"}
    return {name: unknown.get(kind, 404) for kind, name in parameters(route)}
