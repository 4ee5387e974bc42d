"""Keeps what live paths copy from elsewhere true, inside the transaction that changed it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import CharField, Exists, F, OuterRef, Q, Value
from django.db.models.functions import Concat
from django.utils import timezone

from articles.languages import stored_languages
from articles.models import Alias, Article, Item, LiveArticle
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
    address = Concat("guide__slug", Value("/"), "slug", output_field=CharField())
    known = Alias.objects.filter(kind=ADDRESS, name=OuterRef("address"), item_id=OuterRef("pk"))
    new = renamed.annotate(address=address).filter(~Exists(known))
    for name, path_id in new.values_list("address", "pk"):
        remember(ADDRESS, name, path_id)


def follow_draft_order(guide_id: int) -> None:
    """Orders a guide's live paths like its drafts. One whose draft has left keeps its place."""
    live = LivePath.objects.filter(guide=guide_id)
    orders = dict(live.order_by("order", "pk").values_list("pk", "order"))
    drafts = Path.objects.filter(guide=guide_id).values_list("pk", flat=True)
    in_order = [pk for pk in drafts if pk in orders]
    staying, next_draft = set(in_order), iter(in_order)
    places = (next(next_draft) if pk in staying else pk for pk in orders)
    # A move shifts many paths by the same distance, so it takes few statements.
    by_shift = defaultdict(list)
    for order, pk in enumerate(places):
        if order != orders[pk]:
            by_shift[order - orders[pk]].append(pk)
    for shift, ids in by_shift.items():
        live.filter(pk__in=ids).update(order=F("order") + shift)


def _count_steps(path: LivePath) -> None:
    steps = list(path.steps.values_list("article", "optional"))
    live = LiveArticle.objects.in_bulk([article_id for article_id, _optional in steps])
    visible = [(article_id, optional) for article_id, optional in steps if article_id in live]
    path.article_ids = [article_id for article_id, _optional in visible]
    path.optional_steps = [number for number, (_id, optional) in enumerate(visible, 1) if optional]
    path.minutes = {
        code: [live[article_id].reading(code).minutes for article_id in path.article_ids]
        for code in ("*", *stored_languages())
    }
    path.updated_at = timezone.now()
    path.save(update_fields=["article_ids", "minutes", "optional_steps", "updated_at"])
