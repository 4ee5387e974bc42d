"""The pages behind a share link. They are outside every language's prefix, and so every cache."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone, translation
from django.views.decorators.cache import never_cache

from articles.actions.values import UNSTORABLE
from articles.actors import Actor
from articles.languages import site_languages
from articles.languages.accept import preferred_language
from articles.models import Article
from readpaths.models import Path, ShareLink
from readpaths.web.pages import Address, frame, public
from readpaths.web.preview import Preview
from readpaths.web.rendering import render

# The address is the secret, so the sites that the draft links to must not learn it.
PRIVATE = {"X-Robots-Tag": "noindex, nofollow", "Referrer-Policy": "no-referrer"}


@public
@never_cache
def shared(
    request: HttpRequest, token: str, language: str = "", article_id: int | None = None
) -> HttpResponse:
    preferred = preferred_language(request.headers.get("Accept-Language", ""))
    try:
        response = _page(working_link(token), language, preferred, article_id)
    except Http404:
        response = _gone(language or preferred)
    for name, value in PRIVATE.items():
        response[name] = value
    return response


def working_link(token: str) -> ShareLink:
    link = None if UNSTORABLE.search(token) else ShareLink.valid().filter(token=token).first()
    # Its maker may have lost their role since.
    if link and (not link.maker or Actor(link.maker).may_see(Path if link.path_id else Article)):
        return link
    raise Http404


def _page(link: ShareLink, language: str, preferred: str, article_id: int | None) -> HttpResponse:
    item = link.item
    preview = Preview(item, item.snapshot(), link.address)
    if language:
        until, commenting = timezone.localdate(link.expires_at), link.allows_comments and link.pk
        return preview.page(language, article_id, shared_until=until, commenting_link=commenting)
    # A reviewer starts in their own language, if the draft has been written in it.
    choices = (code for code in (preferred, item.source_language) if code in item.texts("title"))
    first = next((code for code in choices if code in site_languages()), preferred)
    return HttpResponseRedirect(preview.url(first))


def _gone(language: str) -> HttpResponse:
    with translation.override(language):
        html = render("site/link_gone.html", frame(Address(language)))
    return HttpResponse(html, status=404)
