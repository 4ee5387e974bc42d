"""Builds content the way users do, through actions."""

import itertools

from django.contrib.auth.models import Group, Permission, User

from articles.actions.items import create
from articles.actions.publish import publish_articles
from articles.actors import SYSTEM
from articles.models import Article, Author, Category, Tag
from readpaths.actions.outline import add_stage, add_step
from readpaths.actions.publish import publish_path
from readpaths.models import Guide, Path

_numbers = itertools.count(1)


def texts(text):
    """A bare string is English."""
    return {"en": text} if isinstance(text, str) else text


def make_user(*permissions, username=None, **fields):
    """A staff user with just these permissions, named like "change_path"."""
    fields.setdefault("is_staff", True)
    user = User.objects.create_user(username or f"editor{next(_numbers)}", **fields)
    user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    return user


def make_member(role, **fields):
    """A staff user in one of the ready-made groups, such as "Writer"."""
    user = make_user(**fields)
    user.groups.add(Group.objects.get(name=role))
    return user


def make_translator(*languages, **fields):
    user = make_member("Translator", **fields)
    for code in languages:
        user.assignments.create(language=code)
    return user


def make_guide(title="Baking", **values):
    return create(SYSTEM, Guide, {"title": texts(title), **values})


def make_category(name="Basics", **values):
    return create(SYSTEM, Category, {"name": texts(name), **values})


def make_tag(name="Yeast", **values):
    return create(SYSTEM, Tag, {"name": texts(name), **values})


def make_author(name="The Editors", **values):
    return create(SYSTEM, Author, {"name": name, **values})


def make_article(title="Flour", *, live=False, **values):
    """Linked, unless it is given a body or a url."""
    if "body" not in values and "url" not in values:
        values["url"] = {next(iter(texts(title))): f"https://example.org/{next(_numbers)}"}
    article = create(SYSTEM, Article, {"title": texts(title), **values})
    return publish_articles(SYSTEM, [article])[0] if live else article


def make_path(title="Bread", stages=(("Flour", "Water"),), *, live=False, **values):
    """`stages` lists each stage's articles or their titles. Steps get notes in both languages."""
    if "guide" not in values:
        values["guide"] = Guide.objects.first() or make_guide()
    path = create(SYSTEM, Path, {"title": texts(title), **values})
    for number, entries in enumerate(stages, 1):
        stage = add_stage(SYSTEM, path, {"title": {"en": f"Part {number}", "id": f"Bab {number}"}})
        for entry in entries:
            article = entry if isinstance(entry, Article) else make_article(entry)
            note = {"en": f"Why {article.slug}", "id": f"Mengapa {article.slug}"}
            add_step(SYSTEM, path, stage.uuid, {"article": article, "note": note})
    return publish_path(SYSTEM, path) if live else fresh(path)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def outline(path):
    """The draft as lists of article slugs, one for each stage."""
    return [[step.article.slug for step in stage.steps.all()] for stage in path.stages.all()]
