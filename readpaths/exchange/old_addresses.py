"""The addresses that imported articles had on their former site, and links to that site.

An import of entries calls `follow_old_site` before it reads their bodies, and `keep_old_addresses`
once it has written their articles.
"""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from articles import markdown
from articles.actors import Actor
from articles.errors import Refused
from articles.languages import default_language, site_languages
from articles.link_keys import normalise_url
from articles.models import Article
from articles.models.content import validate_web_url
from articles.relink import relink, with_fragment
from readpaths.actions.documents.identity import by_slug
from readpaths.actions.documents.shape import Document, located_steps
from readpaths.actions.documents.shared import listing
from readpaths.actions.redirects import keep_addresses
from readpaths.exchange.entry_groups import Groups
from readpaths.formats.entries import Entry, entry_link
from readpaths.live import absolute, location
from readpaths.models import Mention, Redirect


def keep_old_addresses(
    actor: Actor, groups: Groups, articles: Mapping[str, Article], old_site: str = ""
) -> list[str]:
    """Gives each address of each entry a redirect to its article. Returns warnings."""
    claims = []
    for key in (key for key in groups if key in articles):
        group, article = groups[key], articles[key]
        # A draft's addresses would answer as soon as another language of its article is live.
        ready = [entry for entry in group if not entry.is_draft]
        for entry in ready if ready or article.is_live else group:
            claims += [(address, article, entry.language) for address in _addresses(entry, article)]
    # Of several languages that claim one address, the source language gets it.
    claims.sort(key=lambda claim: claim[2] != claim[1].source_language)
    imported = {article.pk for article in articles.values()}
    warnings = keep_addresses(actor, claims, imported) if claims else []
    return warnings + OldSite(old_site).stale_links()


def follow_old_site(groups: Groups, old_site: str) -> list[str]:
    """Makes the entries' links to the former site lead to articles here. Returns warnings."""
    if not old_site:
        return []
    site = OldSite(old_site)
    entries = [(key, entry) for key, group in groups.items() for entry in group]
    for key, entry in entries:
        based = [site.base + each for each in entry.addresses if not site.is_under_base(each)]
        entry.addresses = list(dict.fromkeys([*based, *entry.addresses]))
        for address in entry.addresses:
            site.coming.setdefault(_loose_key(address), key)
    for _key, entry in entries:
        entry.body = site.relinked(entry.body, entry.language)
    return site.warnings()


def follow_in_steps(document: Document, old_site: str) -> list[str]:
    """Likewise for the links and notes of a path document's steps."""
    site = OldSite(old_site)
    for _pointer, step in located_steps(document):
        urls, notes = step.get("article", {}).get("url", {}), step.get("note", {})
        urls |= {code: site.here(url, code) for code, url in urls.items() if url}
        notes |= {code: site.relinked(text, code) for code, text in notes.items() if text}
    return site.warnings()


class OldSite:
    """What `--old-site` names: a host, and perhaps a folder on it. An empty one has no pages."""

    def __init__(self, url: str) -> None:
        try:
            if url:
                validate_web_url(url)
        except ValidationError as error:
            raise Refused(f"--old-site: {error.messages[0]}") from error
        self.host, self.base = _host(url), urlsplit(url).path.rstrip("/")
        # The keys of the entries that are being imported, by their addresses.
        self.coming: dict[str, str] = {}
        self.unknown: dict[str, None] = {}

    def is_under_base(self, path: str) -> bool:
        return f"{unquote(path)}/".startswith(f"{unquote(self.base)}/")

    def here(self, url: str, language: str) -> str:
        """The whole URL on this site of what `url` led to, or else `url`."""
        found = self._find(url, language)
        return with_fragment(absolute(found), url) if found else url

    def relinked(self, text: str, language: str) -> str:
        if not self.host or self.host not in text.lower():
            return text
        hrefs = dict.fromkeys(each.url for each in markdown.references(text))
        targets = {href: new for href in hrefs if (new := self._find(href, language))}
        return relink(text, targets, settings.BASE_URL)

    def stale_links(self) -> list[str]:
        """A warning about the drafts that link to pages of the old site that are here by now.

        They are not rewritten: to their own import, that would look like an editor's change.
        """
        mentions = Mention.objects.filter(is_live=False, url__icontains=self.host)
        rows = mentions.order_by("pk").values_list("url", "article__slug", "path__slug")
        slugs = {
            article or path: None
            for url, article, path in (rows if self.host else ())
            if self._find(url, default_language())
        }
        message = _(
            "These link to pages of the old site that are here now. "
            "Import them again with --old-site, or change the links: %(names)s."
        )
        return [message % {"names": listing(list(slugs))}] if slugs else []

    def warnings(self) -> list[str]:
        message = _(
            "These links still lead to the old site, as no article here had their address. "
            "If that is yet to come, import this again afterwards: %(names)s."
        )
        return [message % {"names": listing(list(self.unknown))}] if self.unknown else []

    def _find(self, url: str, language: str) -> str | None:
        if not self.host or _host(url) != self.host:
            return None
        parts = urlsplit(url)
        if not self.is_under_base(parts.path):
            return None
        query = parts.query and f"?{parts.query}"
        below = "/" + "/".join(parts.path.split("/")[self.base.count("/") + 1 :])
        for path in dict.fromkeys([parts.path or "/", below]):
            # The front page with a query is another page: "/?p=12".
            for address in [path + query] if path == "/" else [path + query, path]:
                if key := self.coming.get(_loose_key(address)):
                    return entry_link(key)
            if found := _known(path + query, language):
                return found
        self.unknown[url.partition("#")[0]] = None
        return None


def _known(address: str, language: str) -> str | None:
    """Where an address from an earlier import, or one shaped like our own, leads in the drafts."""
    redirect = Redirect.objects.at(address)
    item = redirect.item if redirect else None
    if isinstance(item, Article):
        return _page(item, language)
    if item and item.guide:
        return location(language, item.guide.slug, item.slug)
    if redirect and redirect.url:
        return redirect.url
    match unquote(urlsplit(address).path).strip("/").split("/"):
        case [code, "blog", slug] if code in site_languages() and (own := by_slug(Article, slug)):
            return _page(own, language)
    return None


def _addresses(entry: Entry, article: Article) -> Iterator[str]:
    yield from entry.addresses
    if entry.slug not in ("", article.slug) and entry.language != article.source_language:
        yield location(entry.language, "blog", entry.slug.strip("/"))


def _page(article: Article, language: str) -> str:
    return location(language, "blog", article.slug)


def _loose_key(address: str) -> str:
    return Redirect.key_of(re.sub(r"(?<!/index)\.html(?=\?|$)", "", address))


def _host(url: str) -> str:
    """Without "www.", and whatever the scheme."""
    host = re.match(r"(?i)(?:https?:)?(//[^/?#]*)", url)
    return normalise_url(host[1]) if host else ""
