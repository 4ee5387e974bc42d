"""What is done to a path as a whole, beyond creating, changing and publishing it."""

from uuid import uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext as _

from articles.actions.items import create, delete, lock, record
from articles.actors import Actor
from articles.languages import site_languages, status
from articles.models import Article, Hold, Reason, Revision, Schedule
from articles.models.base import TITLE_LENGTH
from articles.publishing.revisions import revisions_of
from articles.publishing.snapshots import nodes
from articles.publishing.version import lock_site
from readpaths.actions.structure import write_structure
from readpaths.models import Path, Step


def articles_only_in(path: Path) -> QuerySet[Article]:
    """The never-published articles that nothing else uses."""
    own = Step.objects.filter(stage__path=path).values("article")
    elsewhere = Step.objects.filter(article__in=own).exclude(stage__path=path).values("article")
    unpublished = Article.objects.filter(pk__in=own, first_published_at=None, live_steps=None)
    held = Hold.objects.filter(kind=Article.kind()).values("item_id")
    scheduled = Schedule.objects.filter(kind=Article.kind()).values("item_id")
    return unpublished.exclude(Q(pk__in=elsewhere) | Q(pk__in=held) | Q(pk__in=scheduled))


@transaction.atomic
def delete_path(actor: Actor, path: Path, *, with_articles: bool = False) -> None:
    actor.require("delete", Path)
    lock_site()
    articles = list(articles_only_in(path)) if with_articles else []
    deletion = delete(actor, path)
    companions = [delete(actor, article).pk for article in articles]
    Revision.objects.filter(pk__in=companions).update(along_with=deletion)


@transaction.atomic
def duplicate_path(actor: Actor, path: Path) -> Path:
    """A draft with the same articles and text in every language, but with ids of its own."""
    actor.require("add", Path)
    lock_site()
    path = lock(path)
    content = path.snapshot()
    titles = {code: _title_of_copy(title, code) for code, title in path.texts("title").items()}
    # A copy needs a slug of its own, and nobody has reviewed it.
    shared = {name: getattr(path, name) for name in {*Path.plain_fields} - {"slug", "reviewed_on"}}
    copy = create(actor, Path, {**content["text"], **shared, "title": titles})
    new_ids = {"": ""}
    for node in list(nodes(content))[1:]:
        node["id"] = new_ids.setdefault(node["id"], str(uuid4()))
    status.inherit(copy, path, new_ids)
    status.keep_states(copy, status.title_units([path], site_languages())[path.pk])
    write_structure(copy, content["stages"])
    # Its history begins here, where it has its steps.
    revisions_of(copy).delete()
    record(actor, copy, Reason.CREATED)
    return copy


def _title_of_copy(title: str, language: str) -> str:
    with translation.override(language):
        pattern = _("%(title)s (copy)")
    return pattern % {"title": title[: TITLE_LENGTH - len(pattern % {"title": ""})]}
