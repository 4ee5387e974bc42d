"""Which slugs are free. A live item keeps every slug that readers have known it by."""

import itertools
import re
import unicodedata
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from articles.errors import invalid
from articles.models import Alias, Article, Companion, Item, Schedule
from articles.models.base import SLUG_LENGTH
from articles.models.slug import slug_characters

# Leaves room for a number, and keeps URLs made from long titles readable.
DERIVED_LENGTH = SLUG_LENGTH // 2


def remember(kind: str, name: str, item_id: int) -> None:
    Alias.objects.bulk_create(
        [Alias(kind=kind, name=name, item_id=item_id)],
        update_conflicts=True,
        unique_fields=["kind", "name"],
        update_fields=["item_id"],
    )


def known_as(kind: str, name: str) -> int | None:
    """The id of the item that readers know, or knew, by `name`."""
    return Alias.objects.filter(kind=kind, name=name).values_list("item_id", flat=True).first()


def slug_problem(item: Item, slug: str) -> str | None:
    """Why `item` cannot have `slug`, if it cannot."""
    if slug in item.reserved_slugs:
        return _("The slug “%(slug)s” is the address of one of the site's own pages.") % {
            "slug": slug
        }
    if _is_unheard_of(item, slug):
        return None
    others = _others(item)
    if holder := others.filter(slug=slug).first():
        return _("The slug “%(slug)s” belongs to “%(holder)s”.") % {"slug": slug, "holder": holder}
    former_id = known_as(item.kind(), slug)
    if former_id and (holder := others.filter(pk=former_id).first()) and holder.is_live:
        return _("The slug “%(slug)s” still leads readers to “%(holder)s”.") % {
            "slug": slug,
            "holder": holder,
        }
    if holder := others.filter(pk__in=_scheduled_as(item, slug)).first():
        message = _("The slug “%(slug)s” is kept for a scheduled publish of “%(holder)s”.")
        return message % {"slug": slug, "holder": holder}
    return None


def claim_slug(item: Item, slug: str) -> None:
    """Refuses a slug that is taken, and frees one that an item no longer live had."""
    if slug not in item.reserved_slugs and _is_unheard_of(item, slug):
        return
    if problem := slug_problem(item, slug):
        raise invalid("/slug", problem)
    Alias.objects.filter(kind=item.kind(), name=slug).exclude(item_id=item.pk or 0).delete()


def slug_from(text: str) -> str:
    # Without the Turkish rule, "İ" would become an "i" with a second dot.
    lowered = unicodedata.normalize("NFKC", text).replace("İ", "i").lower()
    # Dots and slashes separate: "1.37" and "13.7" should not both become "137".
    words = filter(None, map(slug_characters, re.split(r"[\s./-]+", lowered)))
    return unicodedata.normalize("NFC", "-".join(words))[:DERIVED_LENGTH].strip("-_")


def free_slug(item: Item, text: str) -> str:
    """A slug made from `text`, with a number if it is taken."""
    stem = slug_from(text) or item.kind()
    if slug_problem(item, stem) is None:
        return stem
    numbered = _others(item).filter(slug__startswith=f"{stem}-")
    taken = set(numbered.values_list("slug", flat=True))
    candidates = (f"{stem}-{number}" for number in itertools.count(2))
    return next(slug for slug in candidates if slug not in taken and not slug_problem(item, slug))


def _scheduled_as(item: Item, slug: str) -> list[int]:
    """The ids of the items of this kind that are to go live under `slug`."""
    ids = Schedule.objects.filter(kind=item.kind(), slug=slug).values_list("item_id", flat=True)
    along = Companion.objects.filter(slug=slug).values_list("article", flat=True)
    return [*ids, *along] if isinstance(item, Article) else list(ids)


def _is_unheard_of(item: Item, slug: str) -> bool:
    """Plain SQL: an import asks this for every article, and building four querysets costs more."""
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT 1 FROM {item._meta.db_table} WHERE slug = %(slug)s
            UNION ALL SELECT 1 FROM articles_alias WHERE kind = %(kind)s AND name = %(slug)s
            UNION ALL SELECT 1 FROM articles_schedule WHERE slug = %(slug)s
            UNION ALL SELECT 1 FROM articles_companion WHERE slug = %(slug)s""",
            {"slug": slug, "kind": item.kind()},
        )
        return cursor.fetchone() is None


def _others(item: Item) -> QuerySet[Any]:
    return type(item)._default_manager.exclude(pk=item.pk)
