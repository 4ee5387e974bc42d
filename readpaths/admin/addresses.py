"""Where an item is edited, and where readers see it."""

from typing import cast

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import get_language, gettext_lazy

from articles.admin.base import ItemAdmin
from articles.languages import pick
from articles.models import Article, Author, Item, LiveItem, Tag
from readpaths.live.addresses import location
from readpaths.models import Guide, Path, Site
from readpaths.upkeep.findings import Place


def editing_url(item: Item) -> str:
    return cast("ItemAdmin[Item]", admin.site.get_model_admin(type(item))).home(item)


def place_url(place: Place) -> str:
    """Where the text that holds a link is edited."""
    if isinstance(place.item, Article):
        return editing_url(place.item)
    if not place.part_id:
        return reverse("admin:readpaths_path_change", args=[place.item.pk])
    row = f"#{place.part.model._meta.model_name}-{place.part_id}" if place.part else ""
    return f"{editing_url(place.item)}?language={place.language}{row}"


def public_url(item: Item) -> str:
    """Its live address, whatever the draft's slug or guide has become. Empty if it has none."""
    if item.pk is None or not item.is_live:
        return ""
    language = get_language()
    match item:
        case Path():
            language, segments = _language_of(item.live), [item.live.guide.slug, item.live.slug]
        case Article():
            language, segments = _language_of(item.live), ["blog", item.live.slug]
        case Author():
            segments = ["about", item.slug]
        case Tag():
            segments = ["blog", "tag", item.slug]
        case Guide():
            language, segments = pick(item.texts("title"), language).language, [item.slug]
        case Site():
            segments = []
        case _:
            return ""
    return location(language, *segments)


def _language_of(row: LiveItem) -> str:
    """The editor's own if the item exists in it, or else its source language."""
    return pick(row.text["title"], get_language(), row.source_language).language


@admin.display(description=gettext_lazy("Page"))
def public_link(item: Item) -> str:
    """A column for lists."""
    url = public_url(item)
    return format_html('<a href="{}">{}</a>', url, gettext_lazy("View on site")) if url else ""
