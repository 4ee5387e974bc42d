"""Which articles link to which."""

import re
from collections import defaultdict
from collections.abc import Collection
from urllib.parse import unquote

from django.db.models import Q

from articles.languages import site_languages
from articles.link_keys import link_key
from articles.models import Alias, Article, ArticleLink
from readpaths.live import location
from readpaths.models import Link, Mention

# An article's own page, or its page as a step of a path.
_PAGE = re.compile(r"/[\w-]+/(?:blog|(?!blog/)[^/]+/[^/]+)/(?P<slug>[^/?#]+)/?(?:[?#].*)?")


def links_from(versions: Q, limit: int | None = None) -> list[tuple[int, int]]:
    """From an article's id to another's, for the `Mention` rows that `versions` chooses.

    A link leads to an article by its page here, under any slug it has had, or by its own link.
    """
    mentions = Mention.objects.on_site().filter(versions).exclude(field="url")
    by_slug, by_key = defaultdict(set), defaultdict(set)
    for source, url in mentions.values_list("article", "url")[:limit]:
        if page := _PAGE.fullmatch(url):
            by_slug[unquote(page["slug"])].add(source)
        elif not url.startswith("/"):
            by_key[link_key(url)].add(source)
    drafted = Article.objects.filter(slug__in=list(by_slug)).values_list("slug", "pk")
    known = Alias.objects.filter(kind=Article.kind(), name__in=list(by_slug))
    slugs = dict(drafted) | dict(known.values_list("name", "item_id"))
    linked = ArticleLink.objects.filter(key__in=list(by_key)).values_list("key", "article")
    pairs = {(source, pk) for slug, pk in slugs.items() for source in by_slug[slug]}
    pairs |= {(source, pk) for key, pk in linked for source in by_key[key]}
    return sorted((source, target) for source, target in pairs if source != target)


def links_to(article_ids: Collection[int], limit: int) -> list[tuple[int, int]]:
    """Likewise, for drafts that link to just the address of one of these. Only that is indexed."""
    articles = Article.objects.filter(pk__in=article_ids)
    targets: dict[str, int] = {}
    for pk, slug, *urls in articles.values_list("pk", "slug", *Article.columns_of("url")):
        pages = (location(code, "blog", slug) for code in site_languages())
        targets |= {Link.key_of(url): pk for url in (*pages, *urls) if url}
    mentions = Mention.objects.on_site().filter(link__in=list(targets), is_live=False)
    rows = mentions.exclude(field="url").values_list("article", "link")[:limit]
    return sorted({(source, targets[key]) for source, key in rows if source})
