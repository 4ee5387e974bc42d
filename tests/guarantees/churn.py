"""Random writes of every sort that readers can see, and a crowd of processes that makes them."""

import contextlib
import multiprocessing
import random

from django.core.exceptions import ObjectDoesNotExist
from django.db import connections
from django.test import Client

from articles.actions.items import delete, update
from articles.actions.withdraw import withdraw_language
from articles.actors import SYSTEM
from articles.errors import Refused
from readpaths.actions import outline
from readpaths.actions.order import move_guide, move_path
from readpaths.actions.publish import mark_reviewed, publish, unpublish
from readpaths.actions.site import update_site
from readpaths.models import Article, Author, Category, Guide, Path, Tag
from tests.factories import (
    make_article,
    make_author,
    make_category,
    make_guide,
    make_path,
    make_tag,
)
from tests.mirror import Mirror

# Few, so that items take the slugs that others have left.
SLUGS = "abcdefgh"


def furnish():
    guides = [make_guide(title) for title in ("One", "Two")]
    for name in ("One", "Two"):
        make_category(name), make_tag(name), make_author(name)
    articles = [make_article(f"Article {n}", body={"en": "Text."}) for n in range(5)]
    for n in range(4):
        make_path(f"Path {n}", [articles[n : n + 2]], guide=guides[n % 2], live=True)


def write_something(chance):
    """Returns the name of what it tried. Each alters one thing, so no other can cover for it."""

    def any_of(*models):
        return chance.choice(list(chance.choice(models).objects.order_by("pk")))

    def words(most=1):
        return {chance.choice(["en", "id"]): f"w{chance.random()} " * chance.choice([1, most])}

    def release(item, **values):
        languages = chance.choice([None, None, ["en"], ["id"]])
        publish(SYSTEM, update(SYSTEM, item, values), languages, [])

    def maybe(model):
        return chance.choice([None, any_of(model)])

    def replace_article():
        unpublish(SYSTEM, article)
        delete(SYSTEM, article)
        make_article(article.slug, live=True)

    def replace_path():
        unpublish(SYSTEM, path)
        delete(SYSTEM, path)
        make_path(path.slug, [[article]], guide=any_of(Guide), live=True)

    def add_step():
        outline.add_step(SYSTEM, path, path.stages.get().uuid, {"article": article})
        release(path)

    def remove_step():
        for step in outline.steps_of(path)[1:2]:
            outline.remove_step(SYSTEM, path, step.uuid)
        release(path)

    article, path, item = any_of(Article), any_of(Path), any_of(Article, Path)
    shared, slug = any_of(Guide, Category, Tag, Author), chance.choice(SLUGS)
    name = f"Name {chance.random()}" if isinstance(shared, Author) else words()
    writes = {
        "publish": lambda: release(item),
        "retitle": lambda: release(item, title=words()),
        "summarise": lambda: release(item, summary=words()),
        "rename": lambda: release(item, slug=slug),
        "credit": lambda: release(item, author=maybe(Author)),
        "unpublish": lambda: unpublish(SYSTEM, item),
        "withdraw": lambda: withdraw_language(SYSTEM, item, "id"),
        "rewrite": lambda: release(article, body=words(900)),
        "file": lambda: release(article, category=maybe(Category)),
        "tag": lambda: release(article, tags=[any_of(Tag)][: chance.randrange(2)]),
        "rehome": lambda: release(path, guide=any_of(Guide)),
        "rehome the draft": lambda: update(SYSTEM, path, {"guide": any_of(Guide)}),
        "add a step": add_step,
        "remove a step": remove_step,
        "review": lambda: mark_reviewed(SYSTEM, path),
        "move a path": lambda: move_path(SYSTEM, path, 0),
        "move a guide": lambda: move_guide(SYSTEM, any_of(Guide), 0),
        "rename what is shared": lambda: update(SYSTEM, shared, {"slug": slug}),
        "reword what is shared": lambda: update(SYSTEM, shared, {shared.name_field: name}),
        "edit the site": lambda: update_site(SYSTEM, {"tagline": words()}),
        "replace an article": replace_article,
        "replace a path": replace_path,
    }
    chosen = chance.choice(list(writes))
    with contextlib.suppress(Refused):
        writes[chosen]()
    return chosen


def _write_many(seed):
    chance = random.Random(seed)
    for _turn in range(25):
        # Another process may delete what this one has just chosen.
        with contextlib.suppress(ObjectDoesNotExist):
            write_something(chance)


def follow_a_crowd():
    """Run inside an installation. Prints where a mirror that read all along ends up wrong."""
    furnish()
    connections.close_all()
    with multiprocessing.get_context("fork").Pool(4) as pool:
        writing = pool.map_async(_write_many, range(4), 1)
        mirror = Mirror(Client(headers={"host": "localhost"}))
        while not writing.ready():
            mirror.read_page(7)
        writing.get()
    mirror.catch_up()
    print(mirror.differences())
