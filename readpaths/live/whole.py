"""What books and feeds read beyond a page's content."""

import datetime
import uuid

from django.conf import settings

from articles.languages import Text
from articles.models import Revision
from readpaths.live import types
from readpaths.live.articles import articles
from readpaths.live.paths import paths
from readpaths.models import LiveStep


def lasting_id(*names: object) -> str:
    """An identifier that is this site's own, and the same for as long as `names` are."""
    return uuid.uuid5(uuid.NAMESPACE_URL, "/".join(map(str, (settings.BASE_URL, *names)))).urn


def path_bodies(path: types.Path) -> dict[int, Text]:
    """The Markdown of each hosted article, by the article's id."""
    hosted = [step.article for step in path.steps if step.article.is_hosted]
    revisions = Revision.objects.filter(pk__in=[article.revision_id for article in hosted])
    bodies = dict(revisions.values_list("pk", "content__text__body"))
    return {
        each.id: Text(bodies[each.revision_id][each.reading_language], each.reading_language)
        for each in hosted
    }


def newest_steps(path: types.Path, limit: int) -> list[tuple[datetime.datetime, types.Step]]:
    """Each with the time it appeared, for which both it and its article had to be published."""
    rows = LiveStep.objects.filter(path=path.id).values_list("uuid", "added_at")
    added = {str(key): at for key, at in rows}
    dated = [
        (max(added[step.id], step.article.published_at), step)
        for step in path.steps
        if step.id in added
    ]
    # Ties go by id: by position, a reorder would bring old steps back within the limit.
    kept = sorted(dated, key=lambda pair: (pair[0], pair[1].id), reverse=True)[:limit]
    return sorted(kept, key=lambda pair: (pair[0], -pair[1].number), reverse=True)


def newest(language: str, limit: int) -> list[types.PathCard | types.Article]:
    """The paths and articles that exist in `language`, the last to be first published on top."""
    items: list[types.PathCard | types.Article] = []
    for listing in (paths(language), articles(language)):
        rows = listing.rows.filter(languages__contains=f",{language},")
        items += listing.narrowed(rows.order_by("-published_at", "-pk"))[:limit]
    return sorted(items, key=lambda item: item.published_at, reverse=True)[:limit]
