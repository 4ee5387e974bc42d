"""Reorders the guides, and the paths in a guide."""

from typing import Any

from django import forms, urls
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from articles.actors import Actor
from articles.errors import Missing
from readpaths.actions.order import move_guide, move_path
from readpaths.admin.replies import find, parse, position_after, refusals_as_json
from readpaths.admin.screens import admin_page
from readpaths.history.labels import path_standing
from readpaths.models import Guide, Path


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest, guide_id: int | None = None) -> HttpResponse:
    return admin_page(request, "admin/ordering/page.html", **_listing(request, guide_id))


@require_safe
@refusals_as_json
def rows(request: HttpRequest, guide_id: int | None = None) -> HttpResponse:
    html = render_to_string("admin/ordering/rows.html", _listing(request, guide_id))
    return JsonResponse({"html": html})


@require_POST
@refusals_as_json
def place_guide(request: HttpRequest, guide_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("change", Guide)
    siblings = Guide.objects.all()
    move_guide(actor, find(Guide, guide_id), _position(request, siblings, guide_id))
    return JsonResponse({"order": _ids(siblings)})


@require_POST
@refusals_as_json
def place_path(request: HttpRequest, guide_id: int, path_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require("change", Guide)
    path, siblings = find(Path, path_id), Path.objects.filter(guide=find(Guide, guide_id))
    if path.guide_id != guide_id:
        raise Missing(_("That path is not in this guide. Someone may have just moved it."))
    move_path(actor, path, _position(request, siblings, path_id))
    return JsonResponse({"order": _ids(siblings)})


def _listing(request: HttpRequest, guide_id: int | None) -> dict[str, Any]:
    actor = Actor(request.user)
    actor.require_view(Guide)
    context = {"may_edit": actor.may("change", Guide)}
    if guide_id is None:
        return {**context, "title": _("Order of guides"), "items": Guide.objects.all()}
    guide = find(Guide, guide_id)
    paths = guide.paths.annotate(standing=path_standing())
    return {**context, "title": _("Order of paths"), "items": paths, "guide": guide}


def _position(request: HttpRequest, siblings: QuerySet[Any], moved: int) -> int:
    after = parse(request.POST, after=forms.IntegerField(required=False))["after"]
    return position_after(_ids(siblings), moved, after)


def _ids(rows: QuerySet[Any]) -> list[int]:
    return list(rows.values_list("pk", flat=True))


_guides = "readpaths/guide/order/"
_paths = "readpaths/guide/<int:guide_id>/order/"

urlpatterns = [
    urls.path(_guides, page, name="guide_order"),
    urls.path(f"{_guides}rows/", rows, name="guide_order_rows"),
    urls.path(f"{_guides}<int:guide_id>/", place_guide, name="guide_move"),
    urls.path(_paths, page, name="guide_path_order"),
    urls.path(f"{_paths}rows/", rows, name="guide_path_order_rows"),
    urls.path(f"{_paths}<int:path_id>/", place_path, name="guide_path_move"),
]
