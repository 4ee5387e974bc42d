"""Keeps the list of an item's links true, inside the transaction that changed its text."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from django.conf import settings

from articles import markdown
from articles.models import Article, Item, LiveItem, Reason, Revision, Snapshot
from articles.models.traits import traits_of
from articles.publishing.snapshots import part_ids, unlike
from readpaths.live import location
from readpaths.models import Guide, Link, Mention, Path
from readpaths.models.paths import Located, walk


class Place(NamedTuple):
    part: str
    field: str
    language: str
    href: str
    url: str


def follow_draft(item: Item, content: Snapshot, is_new: bool) -> None:
    if isinstance(item, Path | Article):
        _store(item.kind(), item.pk, set(places_in(content)), is_live=False, is_new=is_new)


def follow_edit(
    item: Item, content: Snapshot, is_new: bool, before: Snapshot | None = None, **_signal: object
) -> None:
    """As `follow_draft`, but for the parts alone that differ from `before`, if that is given."""
    if before is None:
        follow_draft(item, content, is_new)
    else:
        old, new = unlike(before, content)
        _store(item.kind(), item.pk, set(places_in(new)), is_live=False, parts=part_ids(old, new))


def follow_live(row: LiveItem, revision: Revision) -> None:
    is_down = revision.reason == Reason.UNPUBLISHED
    places = set() if is_down else set(places_in(revision.content))
    _store(revision.kind, revision.item_id, places, is_live=True)


def places_in(content: Snapshot) -> Iterator[Place]:
    for part in walk(content):
        for field, texts in part.node["text"].items():
            for language, text in texts.items():
                for href in _hrefs(part, field, language, text):
                    if url := _target(href, content, language):
                        yield Place(part.id, field, language, href, url)


def _hrefs(part: Located, field: str, language: str, text: str) -> list[str]:
    if field == "url":
        # Readers never get the link of a language that has a body.
        return [] if language in part.node["text"].get("body", {}) else [text]
    is_markdown = traits_of(part.model.content_fields[field]).markdown
    hrefs = [each.url for each in markdown.references(text)] if is_markdown else []
    if not any(href.startswith("#") for href in hrefs):
        return hrefs
    # A link to a section of the same text needs no check while that is there.
    ids = markdown.ids_in(markdown.render(text))
    own = {"#top", *(f"#{name.removeprefix('text-')}" for name in ids)}
    return [href for href in hrefs if unquote(href) not in own]


def _target(href: str, content: Snapshot, language: str) -> str:
    """Empty for what cannot be asked for, such as an email address. Only ours keep a section."""
    try:
        url, section = urldefrag(href)
        if (url or section) and not urlsplit(url).scheme:
            page = "/" if url.startswith("/") else _page_of(content, language)
            url = urljoin(settings.BASE_URL + page, url)
        if urlsplit(url).scheme not in {"http", "https"}:
            return ""
    except ValueError:
        return href
    is_ours = f"{url}/".startswith(f"{settings.BASE_URL}/")
    if not is_ours:
        return url
    return (url.removeprefix(settings.BASE_URL) or "/") + (section and f"#{section}")


def _page_of(content: Snapshot, language: str) -> str:
    if "stages" not in content:
        return location(language, "blog", content["slug"])
    guide = Guide.objects.filter(pk=content["guide"]).values_list("slug", flat=True).first()
    return location(language, guide or "-", content["slug"])


def _store(
    kind: str,
    item_id: int,
    places: set[Place],
    *,
    is_live: bool,
    is_new: bool = False,
    parts: set[str] | None = None,
) -> None:
    owner = {f"{kind}_id": item_id, "is_live": is_live}
    rows = Mention.objects.filter(**owner).values_list("pk", *Place._fields)
    if parts is not None:
        rows = rows.filter(part__in=parts)
    stored = {} if is_new else {Place(*place): pk for pk, *place in rows}
    if stale := [pk for place, pk in stored.items() if place not in places]:
        Mention.objects.filter(pk__in=stale).delete()
    Mention.objects.bulk_create(
        Mention(**owner, **place._asdict(), link_id=Link.key_of(place.url))
        for place in sorted(places - stored.keys())
    )
