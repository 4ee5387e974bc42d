"""What lies behind a path's reasons for a review."""

from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from articles.actors import Actor
from articles.languages import language_name, site_languages
from articles.models import Article, LiveArticle, Publishable, Reason, Revision, Todo
from readpaths.history import Change, changes
from readpaths.models import LivePath, LiveStep, Path
from readpaths.upkeep.review import Review, steps_since_review


class Republished(NamedTuple):
    article: Article
    # None if readers could not see it at the time of the review.
    changes: list[Change] | None


class Outdated(NamedTuple):
    item: Publishable
    code: str
    language: str
    fields: int
    may_translate: bool


def withdrawn(review: Review) -> list[Article]:
    return list(Article.for_lists().filter(pk__in=review.withdrawn).order_by("slug"))


def republished(review: Review) -> list[Republished]:
    """Each compared with what was live when the path was reviewed."""
    then = _revisions_seen(review)
    seen = Revision.objects.exclude(reason=Reason.UNPUBLISHED).in_bulk(filter(None, then.values()))
    now = LiveArticle.objects.select_related("item", "revision").in_bulk(then)
    found = []
    for pk, revision_id in then.items():
        old, live = seen.get(revision_id), now[pk]
        edits = changes(Article.kind(), old.content, live.revision.content) if old else None
        found.append(Republished(live.item, edits))
    return found


def outdated(actor: Actor, path: Path) -> list[Outdated]:
    """The path's own first."""
    shown = LiveStep.objects.filter(path=path.pk).exclude(article__live=None).values("article")
    concerned = Q(kind=Path.kind(), item_id=path.pk) | Q(kind=Article.kind(), item_id__in=shown)
    todos = Todo.objects.filter(concerned, outdated__gt=0, language__in=site_languages())
    ids = todos.filter(kind=Article.kind()).values("item_id")
    articles = Article.for_lists().filter(pk__in=ids).in_bulk()
    allowed = {model.kind(): actor.languages(model) for model in (Path, Article)}
    return [
        Outdated(
            path if todo.kind == Path.kind() else articles[todo.item_id],
            todo.language,
            language_name(todo.language),
            todo.outdated,
            todo.language in allowed[todo.kind],
        )
        for todo in todos.order_by("-kind", "item_id", "language")
    ]


def _revisions_seen(review: Review) -> dict[int, int]:
    """By article, the last revision before the review that changed what is live, if any did."""
    earlier = Revision.objects.filter(
        kind=Article.kind(),
        item_id=OuterRef("article"),
        reason__in=[Reason.PUBLISHED, Reason.WITHDRAWN, Reason.UNPUBLISHED],
        created_at__lte=OuterRef("seen_at"),
    )
    steps = steps_since_review(LivePath.objects.filter(pk=review.path_id))
    steps = steps.annotate(seen=Subquery(earlier.order_by("-number").values("pk")[:1]))
    # Of an article that stands twice, the older sighting is written last.
    rows = steps.filter(article__in=review.republished).order_by("-seen_at", "order")
    return dict(rows.values_list("article", "seen"))
