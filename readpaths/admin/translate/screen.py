"""Shows what there is to translate of a path, of an article, or of all that has no draft."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from articles.actors import Actor
from articles.languages import language_name, site_languages
from articles.models import Article, Item
from readpaths import machine
from readpaths.admin.comments import panel_context
from readpaths.admin.replies import find
from readpaths.admin.translate.aids import aids_for
from readpaths.admin.translate.entries import (
    Section,
    by_paragraph,
    entries_of,
    item_sections,
    path_sections,
)
from readpaths.admin.translate.saving import status_badge
from readpaths.exchange.catalogues.units import WITHOUT_DRAFTS
from readpaths.models import Path, Site


@require_safe
@ensure_csrf_cookie
def of_path(request: HttpRequest, item_id: int) -> HttpResponse:
    languages = _languages(request, [Path])
    path = find(Path, item_id)
    context = {"base": "admin/path/base.html", "path": path, "item": path}
    context["titles_are_locked"] = not Actor(request.user).languages(Article)
    return _screen(request, languages, path_sections(path, languages), context)


@require_safe
@ensure_csrf_cookie
def of_article(request: HttpRequest, item_id: int) -> HttpResponse:
    languages = _languages(request, [Article])
    article = find(Article, item_id)
    context = {"base": "admin/article/base.html", "item": article, "opts": Article._meta}
    return _screen(request, languages, item_sections([article], languages), context)


@require_safe
@ensure_csrf_cookie
def of_site(request: HttpRequest) -> HttpResponse:
    languages, actor = _languages(request, WITHOUT_DRAFTS), Actor(request.user)
    sections = [
        section
        for model in WITHOUT_DRAFTS
        for section in item_sections(every(model), actor.languages(model))
    ]
    context = {"base": "admin/translate/site.html", "title": _("Translate the site")}
    return _screen(request, languages, sections, context)


def every(model: type[Item]) -> list[Item]:
    """The site is there to be translated even before its row has been stored."""
    return [Site.load()] if model is Site else list(model._default_manager.all())


def _languages(request: HttpRequest, models: Sequence[type[Item]]) -> list[str]:
    actor = Actor(request.user)
    allowed = {code for model in models for code in actor.languages(model)}
    if not allowed:
        raise PermissionDenied
    return [code for code in site_languages() if code in allowed]


def _screen(
    request: HttpRequest, languages: list[str], sections: list[Section], context: dict[str, Any]
) -> HttpResponse:
    entries = entries_of(sections)
    wanted = {entry.unit.language for entry in entries}
    left = Counter(entry.unit.language for entry in entries if entry.needs_work)
    offered = [code for code in languages if code in wanted]
    language = _chosen(request, languages, offered)
    shown = _shown(sections, language, is_whole=request.GET.get("whole") == "1")
    context |= {
        "language": language,
        "language_name": language_name(language),
        "languages": [(code, language_name(code), left[code]) for code in offered],
        "left": sum(e.needs_work + e.heads_lagging_body for _s, pairs in shown for e, _a in pairs),
        "has_machine": machine.is_set_up(),
        "may_exchange": language in Actor(request.user).languages(Path),
        "only_left": request.GET.get("left") == "1",
        "sections": shown,
    }
    # The open screen asks for its entries again when they have changed behind it.
    if "entries" in request.GET:
        html = render_to_string("admin/translate/sections.html", context, request)
        return JsonResponse({"entries": html, "status": status_badge(context.get("item"))})
    if item := context.get("item"):
        context["comments"] = panel_context(Actor(request.user), item)
    return render(request, "admin/translate/page.html", admin.site.each_context(request) | context)


def _chosen(request: HttpRequest, allowed: list[str], offered: list[str]) -> str:
    code = request.GET.get("language") or (offered or allowed)[0]
    if code not in site_languages():
        raise Http404
    if code not in allowed:
        raise PermissionDenied
    return code


def _shown(
    sections: list[Section], language: str, *, is_whole: bool
) -> list[tuple[Section, list[Any]]]:
    """The sections that have entries in `language`, each entry with its aids."""
    kept = [[each for each in s.entries if each.unit.language == language] for s in sections]
    if not is_whole:
        kept = [[each for entry in entries for each in by_paragraph(entry)] for entries in kept]
    aids = iter(aids_for([entry for entries in kept for entry in entries], language))
    return [
        (section, [(entry, next(aids)) for entry in entries])
        for section, entries in zip(sections, kept, strict=True)
        if entries
    ]
