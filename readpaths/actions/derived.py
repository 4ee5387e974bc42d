"""Keeps what live paths copy from elsewhere true, inside the transaction that changed it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q
from django.utils import timezone

from articles.languages import stored_languages
from articles.models import Article, Item, LiveArticle
from articles.publishing.slugs import remember
from readpaths.models import Guide, LivePath, LiveStep, Path
from readpaths.models.live import ADDRESS


def refresh_live_paths(items: Sequence[Item]) -> None:
    ids = defaultdict(list)
    for item in items:
        ids[type(item)].append(item.pk)
    using = LiveStep.objects.filter(article__in=ids[Article]).values("path")
    for path in LivePath.objects.filter(Q(pk__in=ids[Path]) | Q(pk__in=using)):
        _count_steps(path)
    renamed = LivePath.objects.filter(Q(pk__in=ids[Path]) | Q(guide__in=ids[Guide]))
    for guide_slug, slug, path_id in renamed.values_list("guide__slug", "slug", "pk"):
        remember(ADDRESS, f"{guide_slug}/{slug}", path_id)


def follow_draft_order(guide_id: int) -> None:
    """Orders a guide's live paths like its drafts. One whose draft has left keeps its place."""
    live = list(LivePath.objects.filter(guide=guide_id).order_by("order", "pk").only("order"))
    drafts = Path.objects.filter(guide=guide_id, live__guide=guide_id)
    staying = list(drafts.values_list("pk", flat=True))
    by_id, in_order = {path.pk: path for path in live}, iter(staying)
    places = [by_id[next(in_order)] if path.pk in staying else path for path in live]
    moved = []
    for order, path in enumerate(places):
        if path.order != order:
            path.order = order
            moved.append(path)
    LivePath.objects.bulk_update(moved, ["order"])


def _count_steps(path: LivePath) -> None:
    steps = list(path.steps.values_list("article", flat=True))
    live = LiveArticle.objects.in_bulk(steps)
    path.article_ids = [article_id for article_id in steps if article_id in live]
    path.minutes = {
        code: [live[article_id].reading(code).minutes for article_id in path.article_ids]
        for code in ("*", *stored_languages())
    }
    path.updated_at = timezone.now()
    path.save(update_fields=["article_ids", "minutes", "updated_at"])
