"""The preview screen, the pages inside its frame, and its share links."""

from django import urls
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from articles.actors import Actor
from articles.languages import language_name, site_languages
from articles.models import Article, Revision
from articles.publishing.revisions import revisions_of
from readpaths import drafts, live
from readpaths.actions import sharing
from readpaths.admin.replies import find
from readpaths.admin.screens import admin_page, item_routes
from readpaths.models import Path, ShareLink
from readpaths.models.paths import article_ids_in
from readpaths.web.preview import Preview

Model = type[Path] | type[Article]


@require_safe
def screen(request: HttpRequest, model: Model, item_id: int) -> HttpResponse:
    item = _viewable(request, model, item_id)
    revision = _revision(request, item)
    preview, language = _preview(item, revision), _language(request, item)
    may_share = not revision and Actor(request.user).may("change", model)
    context = {
        item.kind(): item,
        "item": item,
        "opts": item._meta,
        "base": f"admin/{item.kind()}/base.html",
        "revision": revision,
        "language": language,
        "frame_url": preview.url(language),
        "languages": [(code, language_name(code), preview.url(code)) for code in site_languages()],
        "left_out": _steps_left_out(preview, language),
        "may_share": may_share,
        "links": _links(item) if may_share else [],
    }
    return admin_page(request, "admin/preview/screen.html", **context)


@require_safe
def page(
    request: HttpRequest, model: Model, item_id: int, language: str, article_id: int | None = None
) -> HttpResponse:
    item = _viewable(request, model, item_id)
    if language not in site_languages():
        raise Http404
    return _preview(item, _revision(request, item)).page(language, article_id)


@require_POST
def share(request: HttpRequest, model: Model, item_id: int) -> HttpResponse:
    item = _viewable(request, model, item_id)
    sharing.share(Actor(request.user), item, allows_comments="comments" in request.POST)
    return redirect(_screen_url(item) + "#share")


@require_POST
def revoke(request: HttpRequest, model: Model, item_id: int, link_id: int) -> HttpResponse:
    item = _viewable(request, model, item_id)
    sharing.revoke(Actor(request.user), item, link_id)
    messages.success(request, _("The link no longer works."))
    return redirect(_screen_url(item))


def _viewable(request: HttpRequest, model: Model, item_id: int) -> Path | Article:
    """A path's preview shows its articles' drafts too."""
    actor = Actor(request.user)
    actor.require_view(Article)
    if model is Article:
        return find(Article, item_id)
    actor.require_view(Path)
    return find(Path, item_id)


def _revision(request: HttpRequest, item: Path | Article) -> Revision | None:
    if "revision" not in request.GET:
        return None
    try:
        return get_object_or_404(revisions_of(item), number=int(request.GET["revision"]))
    except ValueError:
        raise Http404 from None


def _language(request: HttpRequest, item: Path | Article) -> str:
    choices = (request.GET.get("language", ""), item.source_language, *site_languages())
    return next(code for code in choices if code in site_languages())


def _preview(item: Path | Article, revision: Revision | None) -> Preview:
    if revision:
        return Preview(item, revision.content, _screen_url(item), f"?revision={revision.number}")
    return Preview(item, item.snapshot(), _screen_url(item))


def _steps_left_out(preview: Preview, language: str) -> int:
    if isinstance(preview.item, Article):
        return 0
    shown = drafts.path(preview.item, preview.content, language).article_count
    return len(article_ids_in(preview.content)) - shown


def _links(item: Path | Article) -> list[tuple[ShareLink, str]]:
    return [(link, live.absolute(link.address)) for link in ShareLink.of(item)]


def _screen_url(item: Path | Article) -> str:
    return urls.reverse(f"admin:{item.kind()}_preview", args=[item.pk])


_STEP = "readpaths/path/<int:item_id>/preview/<str:language>/<int:article_id>/"

urlpatterns = item_routes(
    ("<int:item_id>/preview/", screen, "preview"),
    ("<int:item_id>/preview/<str:language>/", page, "preview_page"),
    ("<int:item_id>/share/", share, "share"),
    ("<int:item_id>/share/<int:link_id>/revoke/", revoke, "revoke_share"),
)
urlpatterns.append(urls.path(_STEP, page, {"model": Path}, "path_preview_step"))
