"""What is done to a path as a whole, beyond creating, changing and publishing it."""

from django.db import transaction
from django.db.models import Q, QuerySet

from articles.actions.items import delete
from articles.actors import Actor
from articles.models import Article, Hold, Revision, Schedule
from articles.publishing.version import lock_site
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
