"""Keeps what live paths copy from elsewhere true, inside the transaction that changed it."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import CharField, Exists, F, OuterRef, Q, Value
from django.db.models.functions import Concat
from django.utils import timezone

from articles.languages import stored_languages
from articles.models import Alias, Article, Item, LiveArticle
from articles.publishing.slugs import remember
from readpaths.actions.bulk import update_each
from readpaths.models import Guide, LivePath, LiveStep, Path
from readpaths.models.live import ADDRESS
from readpaths.search import index

# By an article's id, its minutes in each of `_codes`. They are empty if it is not live.
_Times = dict[int, tuple[int | None, ...]]


def refresh_live_paths(items: Sequence[Item]) -> None:
    ids = defaultdict(list)
    for item in items:
        ids[type(item)].append(item.pk)
    changed = _times_of(ids[Article])
    reshaped = _follow_articles(changed) - set(ids[Path])
    for path in LivePath.objects.filter(pk__in=[*ids[Path], *reshaped]):
        _count_steps(path, changed if path.pk in reshaped else None)
    index.follow_paths(reshaped)
    if not (ids[Path] or ids[Guide]):
        return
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


def _codes() -> tuple[str, ...]:
    return ("*", *stored_languages())


def _times_of(article_ids: Sequence[int]) -> _Times:
    codes, live = _codes(), LiveArticle.objects.in_bulk(article_ids)
    return {
        pk: tuple(live[pk].reading(code).minutes for code in codes if pk in live)
        for pk in article_ids
    }


def _follow_articles(changed: _Times) -> set[int]:
    """Corrects the reading times in their paths. Returns the paths that need counting anew.

    Those are the ones in which a step has come or gone for readers, or that lack a language.
    """
    steps = LiveStep.objects.filter(article__in=changed).order_by()
    held = defaultdict(set)
    for path_id, article_id in steps.values_list("path", "article"):
        held[path_id].add(article_id)
    if not held:
        return set()
    codes, live = _codes(), {pk for pk, times in changed.items() if times}
    paths = LivePath.objects.filter(pk__in=steps.values("path"))
    reshaped, retimed = set(), {}
    for pk, visible, minutes in paths.values_list("pk", "article_ids", "minutes"):
        if held[pk].intersection(visible) != held[pk] & live or minutes.keys() != {*codes}:
            reshaped.add(pk)
            continue
        for place in [place for place, article_id in enumerate(visible) if article_id in live]:
            for code, count in zip(codes, changed[visible[place]], strict=True):
                if minutes[code][place] != count:
                    minutes[code][place] = count
                    retimed[pk] = minutes
    update_each(LivePath, "minutes", retimed)
    paths.update(updated_at=timezone.now())
    return reshaped


def _count_steps(path: LivePath, changed: _Times | None) -> None:
    """If only the `changed` articles can differ, the others keep the times that the path has."""
    codes, steps = _codes(), list(path.steps.values_list("article", "optional"))
    if changed is not None and path.minutes.keys() == {*codes}:
        times = zip(*(path.minutes[code] for code in codes), strict=True)
        live = dict(zip(path.article_ids, times, strict=True)) | changed
    else:
        live = _times_of([article_id for article_id, _optional in steps])
    visible = [(article_id, optional) for article_id, optional in steps if live.get(article_id)]
    path.article_ids = [article_id for article_id, _optional in visible]
    path.optional_steps = [number for number, (_id, optional) in enumerate(visible, 1) if optional]
    path.minutes = {code: [live[pk][n] for pk in path.article_ids] for n, code in enumerate(codes)}
    path.updated_at = timezone.now()
    path.save(update_fields=["article_ids", "minutes", "optional_steps", "updated_at"])
