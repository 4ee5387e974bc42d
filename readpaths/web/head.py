"""What a page's `<head>` tells machines: Open Graph and JSON-LD, from the page's own context."""

import re
from typing import Any

import orjson
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from articles.images import WIDTHS, Picture
from articles.languages import language_tag
from readpaths import live
from readpaths.web.filters import plain

Data = dict[str, Any]
# Inside a script element, these could end it or start a comment.
ENDS_SCRIPT = re.compile("[<>&]")


def describe(context: Data) -> Data:
    site, url = context["site"], context["original"].canonical
    item = context.get("article") or context.get("path") or context.get("guide")
    author = context.get("author")
    title = item.title.value if item else author.name if author else context.get("heading", "")
    summary = plain(item.summary if item else author.bio if author else site.tagline).value
    cover = _cover(context)
    logo = site.logo if _can_be_shared(site.logo) else None
    open_graph = {
        "type": "article" if isinstance(item, live.Article) else "website",
        "title": title or site.name.value,
        "description": summary,
        "url": url,
        "site_name": site.name.value,
        "image": _large(cover) if cover else logo and live.absolute(logo.thumbnail_url),
    }
    common = {"name": title, "description": summary, "url": url, "image": cover and _large(cover)}
    graph = [*_subject(item, common), _breadcrumbs(item, site)] if item else []
    return {
        "open_graph": _filled(open_graph).items(),
        # A large card would crop a logo.
        "social_card": "summary_large_image" if cover else logo and "summary",
        "json_ld": graph and _script_text(graph),
    }


def _cover(context: Data) -> Picture | None:
    """An article's own, else that of the path that it is read in, else of any that has it."""
    article, path = context.get("article"), context.get("path")
    owners = [article, path, *context.get("paths", ())] if article else [path]
    return next((each.cover for each in owners if each and _can_be_shared(each.cover)), None)


def _can_be_shared(picture: Picture | None) -> bool:
    """Social networks show no SVG."""
    return picture is not None and picture.extension != "svg"


def _large(picture: Picture) -> str:
    """Not the whole of a large photograph: they refuse files of more than a few megabytes."""
    fitting = [width for width in picture.files if width <= max(WIDTHS)]
    return live.absolute(picture.url_at(max(fitting, default=picture.width)))


def _subject(item: live.Article | live.Path | live.Guide, common: Data) -> list[Data]:
    if isinstance(item, live.Article):
        return [_filled(common | _credits(item) | _article(item))] if item.is_hosted else []
    page = common | {"@type": "CollectionPage", "inLanguage": language_tag(item.title.language)}
    return [_filled(page | _credits(item) | _path(item) if isinstance(item, live.Path) else page)]


def _article(article: live.Article) -> Data:
    return {
        "@type": "Article",
        "headline": article.title.value,
        "inLanguage": language_tag(article.reading_language),
        "datePublished": (article.date or article.published_at).isoformat(),
        "articleSection": article.category and article.category.name.value,
        "keywords": [tag.name.value for tag in article.tags],
        **({"dateModified": article.updated_on.isoformat()} if article.updated_on else {}),
    }


def _path(path: live.Path) -> Data:
    steps = [(step.article.title.value, step.article.reading_url) for step in path.steps]
    items = _numbered(steps, "url")
    for number in path.optional_steps:
        items[number - 1]["description"] = _("Optional")
    return {
        "lastReviewed": path.reviewed_on and path.reviewed_on.isoformat(),
        "mainEntity": {
            "@type": "ItemList",
            "itemListOrder": "https://schema.org/ItemListOrderAscending",
            "numberOfItems": len(steps),
            "itemListElement": items,
        },
    }


def _credits(item: live.Article | live.Path) -> Data:
    by = item.author
    return {
        "author": by and {"@type": "Person", "name": by.name, "url": live.absolute(by.url)},
        "dateModified": item.updated_at.isoformat(timespec="seconds"),
    }


def _breadcrumbs(item: live.Article | live.Path | live.Guide, site: live.Site) -> Data:
    trail = [(site.name.value, live.location(item.language))]
    if isinstance(item, live.Article):
        trail.append((_("Articles"), live.location(item.language, "blog")))
    elif isinstance(item, live.Path):
        trail.append((item.guide.title.value, item.guide.url))
    trail.append((item.title.value, item.url))
    return {"@type": "BreadcrumbList", "itemListElement": _numbered(trail, "item")}


def _numbered(links: list[tuple[str, str]], key: str) -> list[Data]:
    return [
        {"@type": "ListItem", "position": position, "name": name, key: live.absolute(url)}
        for position, (name, url) in enumerate(links, 1)
    ]


def _filled(data: Data) -> Data:
    return {key: value for key, value in data.items() if value}


def _script_text(graph: list[Data]) -> SafeString:
    text = orjson.dumps({"@context": "https://schema.org", "@graph": graph}).decode()
    return SafeString(ENDS_SCRIPT.sub(lambda char: f"\\u{ord(char[0]):04x}", text))
