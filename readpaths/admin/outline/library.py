"""The library beside the outline: articles that match a search, or that would suit the path."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from articles.languages import pick
from articles.models import Article, Category, Status, Tag
from articles.models.content import without_bodies
from readpaths.admin.outline.picker import path_to_add_to, query_field
from readpaths.admin.outline.rows import editing_language, minutes_of
from readpaths.admin.replies import parse, refusals_as_json
from readpaths.formats.web_page import links_in
from readpaths.library import finding
from readpaths.library.suggestions import suggest
from readpaths.models import Path, Step

_PAGE = 30
_LARGEST_NUMBER = 2**31 - 1


@require_safe
@refusals_as_json
def results(request: HttpRequest, path_id: int) -> HttpResponse:
    """Without a query or a filter: the suggestions for `stage` or the path, else the latest."""
    path = path_to_add_to(request, path_id)
    language = editing_language(request, path)
    asked = parse(
        request.GET,
        q=query_field(),
        tag=_number(),
        category=_number(),
        status=forms.ChoiceField(choices=Status.choices, required=False),
        in_no_path=forms.BooleanField(required=False),
        offset=_number(),
        stage=forms.UUIDField(required=False),
    )
    query, stage_id = asked.pop("q"), asked.pop("stage")
    given = {name: value for name, value in asked.items() if value}
    # A colleague may have removed the stage.
    stage_id = stage_id if path.stages.filter(uuid=stage_id).exists() else None
    suggested = [] if query or given else suggest(path, stage_id, language=language)
    reasons = {each.article.pk: each.reason for each in suggested}
    found = [each.article for each in suggested] or finding.find(
        query, language=language, limit=_PAGE + 1, **given
    )
    rows = _rows(found[:_PAGE], reasons, path, language)
    return JsonResponse(
        {
            "html": render_to_string("admin/library/results.html", {"rows": rows}),
            "kind": "suggested" if suggested else "found" if query else "newest",
            "has_links": bool(links_in(query)),
            "next": given.get("offset", 0) + _PAGE if len(found) > _PAGE else None,
        }
    )


def filter_choices() -> dict[str, Any]:
    tags, categories = (
        sorted(model.for_lists(), key=lambda item: str(item).casefold())
        for model in (Tag, Category)
    )
    return {"tags": tags, "categories": categories, "statuses": Status.choices}


def _number() -> forms.Field:
    return forms.IntegerField(required=False, min_value=0, max_value=_LARGEST_NUMBER)


def _rows(
    found: Sequence[Article], reasons: Mapping[int, str], path: Path, language: str
) -> list[dict[str, Any]]:
    ids = [article.pk for article in found]
    asked = Article.objects.select_related("live", "category")
    # Only a text that is not live as it stands has to be read to tell its length.
    articles = without_bodies(asked.filter(status=Status.LIVE)).in_bulk(ids)
    articles |= asked.exclude(status=Status.LIVE).in_bulk(ids)
    others = _other_paths(ids, path)
    return [
        {
            "article": article,
            "title": pick(article.texts("title"), language, article.source_language),
            "date": article.date or article.first_published_at or article.updated_at,
            "minutes": minutes_of(article, language),
            "paths": others[article.pk],
            "reason": reasons.get(article.pk),
        }
        for article in (articles[pk] for pk in ids if pk in articles)
    ]


def _other_paths(article_ids: Sequence[int], path: Path) -> dict[int, list[Path]]:
    """By article. The screen itself knows which are in `path`, also after each change."""
    steps = Step.objects.filter(article__in=article_ids).exclude(stage__path=path)
    pairs = sorted(steps.order_by().values_list("article", "stage__path").distinct())
    paths = Path.for_lists().in_bulk({path_id for _article, path_id in pairs})
    others = defaultdict(list)
    for article_id, path_id in pairs:
        if path_id in paths:
            others[article_id].append(paths[path_id])
    return others
