"""Keeps a reader in a path when its text links to another of the path's articles."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote

from django.conf import settings
from markupsafe import Markup, escape

from articles.images.html import TAG
from articles.languages import site_languages
from readpaths import live
from readpaths.live.navigation import known_slugs

# Its query is left out, as it means nothing to an article and a preview has one of its own.
_PAGE_LINK = re.compile(
    r' href="(?P<origin>(?:https?:)?//[^/"]+)?/(?P<language>[^/"]+)/(?P<page>[^"?#]+)'
    r'(?:\?[^"#]*)?(?P<section>#[^"]*)?"',
    re.IGNORECASE,
)


@dataclass(frozen=True)
class PathLinks:
    path: live.Path
    # The address of an article's page in the path, given a language.
    page_url: Callable[[str, live.Article], str]

    def kept(self, html: str) -> Markup:
        """`html` is sanitised. A link keeps its language, since its section is named in it."""
        return Markup(TAG.sub(lambda tag: _PAGE_LINK.sub(self._moved, tag[0]), html))

    def _moved(self, link: re.Match[str]) -> str:
        *folder, slug = unquote(link["page"]).removesuffix("/").split("/")
        if (
            (not link["origin"] or _host(link["origin"]) == _host(settings.BASE_URL))
            and link["language"] in site_languages()
            and tuple(folder) in {("blog",), self.path.segments}
            and (article := self._articles.get(slug))
        ):
            url = escape(self.page_url(link["language"], article))
            return f' href="{url}{link["section"] or ""}"'
        return link[0]

    @cached_property
    def _articles(self) -> dict[str, live.Article]:
        by_id = {step.article.id: step.article for step in self.path.steps}
        published = {slug: by_id[pk] for slug, pk in known_slugs(self.path).items()}
        # In a preview, an article may have a slug that is not published yet.
        return published | {article.slug: article for article in by_id.values()}


def _host(origin: str) -> str:
    return origin.partition("//")[2].lower()
