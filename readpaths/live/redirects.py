"""Where a redirect sends readers. The site's own pages come first, and no draft is named."""

from http import HTTPStatus

from django.urls import is_valid_path
from django.utils.encoding import iri_to_uri

from articles.languages import default_language, retired_languages, site_languages
from articles.models import LiveArticle
from articles.relink import with_fragment
from readpaths.live.addresses import location
from readpaths.live.answers import own_answer
from readpaths.models import LivePath, Redirect

_MOST_HOPS = 20


def destination(url: str) -> str | None:
    """Where the redirect at `url` ends. None if there is none, or a reader is not to get it."""
    redirect = _answering(url)
    end = end_of(redirect) if redirect else None
    query = url.partition("#")[0].partition("?")[2]
    if redirect and end and query and "?" not in redirect.address + end:
        page, mark, fragment = end.partition("#")
        return f"{page}?{query}{mark}{fragment}"
    return end


def end_of(redirect: Redirect) -> str | None:
    """Past further redirects and former slugs. None if nothing is live there."""
    if not redirect.url:
        return _item_url(redirect)
    url, lasting = iri_to_uri(redirect.url), ""
    for _hop in range(_MOST_HOPS):
        if not url.startswith("/"):
            return lasting or url
        if further := _answering(url):
            if not (onward := iri_to_uri(further.url) or _item_url(further)):
                return None
        else:
            response = own_answer(url)
            if response.status_code == HTTPStatus.NOT_FOUND:
                return None
            if not (onward := response.get("Location")):
                return lasting or url
            if response.status_code != HTTPStatus.MOVED_PERMANENTLY:
                # Such as the front door, which chooses for each reader.
                lasting = lasting or url
        url = with_fragment(onward, url)
    # Saving refuses loops, but unpublishing a page can uncover one.
    return None


def makes_loop(redirect: Redirect) -> bool:
    """Much quicker than `end_of`, as it does not ask for the page at the end."""
    url = redirect.url
    for _hop in range(_MOST_HOPS):
        if not url.startswith("/") or (further := _answering(url)) is None:
            return False
        url = further.url
    return True


def has_page(url: str) -> bool:
    """Whether the address is the site's own, as a live page's or a former one of that."""
    path = url.partition("#")[0].partition("?")[0]
    if path == "/":
        # The front door only passes readers on, and WordPress has its posts at "/?p=12".
        return Redirect.key_of(url) == Redirect.key_of(path)
    if path.split("/")[1] in retired_languages():
        return False
    if not is_valid_path(path) and is_valid_path(f"{path}/"):
        path += "/"
    return own_answer(path).status_code != HTTPStatus.NOT_FOUND


def _language_for(redirect: Redirect, source_language: str) -> str:
    choices = (redirect.language, redirect.address.split("/")[1], source_language)
    return next((code for code in choices if code in site_languages()), default_language())


def _answering(url: str) -> Redirect | None:
    redirect = Redirect.objects.at(url)
    return redirect if redirect and not has_page(url) else None


def _item_url(redirect: Redirect) -> str | None:
    if redirect.article_id:
        articles = LiveArticle.objects.filter(pk=redirect.article_id)
        for language, slug in articles.values_list("source_language", "slug"):
            return location(_language_for(redirect, language), "blog", slug)
    paths = LivePath.objects.filter(pk__in=[redirect.path_id])
    for language, guide, slug in paths.values_list("source_language", "guide__slug", "slug"):
        return location(_language_for(redirect, language), guide, slug)
    return None
