"""A path's Readers tab: its steps as a funnel, the days on which readers came, and a CSV file."""

import datetime
from collections.abc import Iterator
from typing import Any, NamedTuple

from django import urls
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from articles.actors import Actor
from articles.languages import pick, site_languages
from articles.models import Article
from readpaths.admin.replies import find
from readpaths.admin.screens import admin_page
from readpaths.formats.sheets import write_csv
from readpaths.models import Path, Site
from readpaths.models.counts import PATH_FACTS, STEP_FACTS
from readpaths.upkeep import funnel
from readpaths.upkeep.funnel import CountedStep, Funnel

_PERIODS = ("7", "30", "90", "365")
# A shorter chart would be a few huge blocks.
_FEWEST_DAYS = 30


class _NamedStep(NamedTuple):
    step: CountedStep
    title: str
    stage_id: str
    stage_title: str


def has_readers_tab(path: Path) -> bool:
    is_counting = Site.objects.filter(count_readers=True).exists()
    return is_counting or funnel.counts_of(path).exists()


@require_safe
def _screen(request: HttpRequest, path_id: int) -> HttpResponse:
    Actor(request.user).require_view(Path)
    path = find(Path, path_id)
    days = asked if (asked := request.GET.get("days")) in _PERIODS else ""
    language = asked if (asked := request.GET.get("language")) in site_languages() else ""
    since = funnel.first_of_last(int(days)) if days else None
    counted = funnel.funnel_of(path, since, language)
    rows = _named(path, counted)
    if request.GET.get("format") == "csv":
        name = content_disposition_header(True, f"{path.slug}-readers.csv")
        table = write_csv(_table(path, counted, rows))
        return HttpResponse(table, "text/csv; charset=utf-8", headers={"Content-Disposition": name})
    widest = max([counted.started, counted.finished, *(each.at_most for each in counted.steps)])
    context = {
        "path": path,
        "is_counting": Site.load().count_readers,
        "periods": {each: int(each) for each in _PERIODS},
        "days": days,
        "language": language,
        "funnel": counted,
        "rows": rows,
        "widest": widest,
        "drop": next(iter(counted.drops), None),
        "chart": _chart(path, since, language),
    }
    return admin_page(request, "admin/readers.html", **context)


def _named(path: Path, counted: Funnel) -> list[_NamedStep]:
    content = path.live.revision.content if path.is_live else path.snapshot()
    stages = {
        step["id"]: (stage["id"], pick(stage["text"].get("title", {}), path.source_language).value)
        for stage in content["stages"]
        for step in stage["steps"]
    }
    articles = Article.for_lists().in_bulk([step.article_id for step in counted.steps])
    return [
        _NamedStep(step, str(articles[step.article_id]), *stages[step.id])
        for step in counted.steps
        # Unless a colleague has removed it between the two reads.
        if step.id in stages and step.article_id in articles
    ]


def _chart(path: Path, since: datetime.date | None, language: str) -> dict[str, Any]:
    """Each day stands at `x`, its distance from the first."""
    started, today = funnel.started_by_day(path, since, language), funnel.site_day()
    first = since or min([funnel.first_of_last(_FEWEST_DAYS), *started])
    republished = sorted(day for day in funnel.republished_on(path) if day >= first)
    return {
        "first": first,
        "last": today,
        "width": (today - first).days + 1,
        "height": max(started.values(), default=0),
        "bars": [((day - first).days, day, started[day]) for day in sorted(started)],
        "republished": [((day - first).days, day) for day in republished],
    }


def _table(path: Path, counted: Funnel, rows: list[_NamedStep]) -> Iterator[list[str]]:
    """The path's own row comes first."""
    yield ["step", "id", "stage", "title", "optional", *STEP_FACTS, *PATH_FACTS]
    yield ["", "", "", str(path), "", "", "", "", str(counted.started), str(counted.finished)]
    for step, title, _stage_id, stage in rows:
        facts = (str(getattr(step, fact)) for fact in STEP_FACTS)
        optional = "yes" if step.optional else "no"
        yield [str(step.number), step.id, stage, title, optional, *facts, "", ""]


urlpatterns = [urls.path("readpaths/path/<int:path_id>/readers/", _screen, name="path_readers")]
