"""Finds articles to add as steps."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from articles.actors import Actor
from articles.languages import pick
from articles.models import Article
from readpaths.actions.outline import steps_of
from readpaths.admin.outline.rows import editing_language
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.formats.web_page import links_in
from readpaths.library import finding
from readpaths.models import Path

OPTIONS_SHOWN = 10
QUERY_LENGTH = 200


@require_safe
@refusals_as_json
def search(request: HttpRequest, path_id: int) -> HttpResponse:
    path = path_to_add_to(request, path_id)
    query, language = parse(request.GET, q=query_field())["q"], editing_language(request, path)
    found = finding.find(query, language=language, limit=OPTIONS_SHOWN + 1)
    context = {
        "options": [
            (article, pick(article.texts("title"), language, article.source_language))
            for article in found[:OPTIONS_SHOWN]
        ],
        "query": query,
        "has_links": bool(links_in(query)),
        "may_create": Actor(request.user).may("add", Article),
        "has_more": len(found) > OPTIONS_SHOWN,
        "in_path": set(steps_of(path).values_list("article", flat=True)),
    }
    return JsonResponse({"html": render_to_string("admin/outline/options.html", context)})


def path_to_add_to(request: HttpRequest, path_id: int) -> Path:
    actor = Actor(request.user)
    actor.require("change", Path)
    actor.require_view(Article)
    return find(Path, path_id)


def query_field() -> forms.Field:
    return forms.CharField(required=False, max_length=QUERY_LENGTH)
