"""The dialog's concerns, each with links to the first few places concerned."""

from collections.abc import Collection
from typing import Any

from django.contrib.admin.utils import label_for_field
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from articles.languages import language_name
from articles.models import Article, Publishable
from readpaths.admin.addresses import editing_url
from readpaths.models import Path
from readpaths.upkeep.concerns import Code, Concern, Place, concerns, diagram_places

ROWS_SHOWN = 6
URLS_SHOWN = 3


def listed_concerns(item: Publishable, along: Collection[Article]) -> list[dict[str, Any]]:
    listed = [_listed(item, concern) for concern in concerns(item, along)]
    # The dialog asks Mermaid about each, and shows only those that it refuses.
    if diagrams := [_row(item, place) for place in diagram_places(item, along)]:
        detail = _("Readers will see the source of a diagram that has a fault.")
        listed.append({"code": "diagrams", "detail": detail, "places": diagrams})
    return listed


def _listed(item: Publishable, concern: Concern) -> dict[str, Any]:
    is_long = concern.places[0].field or concern.places[0].later_step
    places = concern.places
    if concern.code == Code.MACHINE_TEXT:
        # An article's title and its body go by one name, and are checked on one screen.
        places = list({_name(item, place): place for place in places}.values())
    elif concern.code == Code.OPEN_COMMENTS:
        # Those on the whole item are on the screen behind the dialog.
        places = list({place.pointer: place for place in places if place.id}.values())
    shown = places[: URLS_SHOWN if is_long else ROWS_SHOWN]
    rows = [_row(item, place) for place in shown]
    if concern.code == Code.MACHINE_TEXT:
        rows = [row | {"href": _translating(item, p)} for row, p in zip(rows, shown, strict=True)]
    return {
        "code": concern.code,
        "detail": concern.detail,
        "places": rows,
        "more": len(places) - len(shown),
    }


def _row(item: Publishable, place: Place) -> dict[str, str | None]:
    quote = place.url or place.source
    return {"name": _name(item, place), "href": _href(item, place), "quote": quote}


def _name(item: Publishable, place: Place) -> str:
    if place.later_step:
        numbers = {"number": place.step, "later": place.later_step}
        name = _("Step %(number)s links to step %(later)s") % numbers
    elif place.step and place.in_article:
        name = _("Article of step %(number)s") % {"number": place.step}
    elif place.step:
        name = _("Step %(number)s") % {"number": place.step}
    elif place.stage:
        name = _("Stage %(number)s") % {"number": place.stage}
    else:
        name = capfirst(str(label_for_field(str(place.field), type(item))))
    if place.language in {None, item.source_language}:
        return name
    return f"{name} ({language_name(str(place.language))})"


def _translating(item: Publishable, place: Place) -> str:
    """The Translate screen on which that text can be checked."""
    owner = Article.for_lists().get(slug=place.article) if place.in_article else item
    screen = reverse(f"admin:{owner.kind()}_translate", args=[owner.pk])
    return f"{screen}?language={place.language}"


def _href(item: Publishable, place: Place) -> str:
    """Empty for an article's own text, which is on the screen behind the dialog."""
    if not isinstance(item, Path):
        return ""
    if place.thread and place.in_article:
        return f"{editing_url(Article.for_lists().get(slug=place.article))}#comment-{place.thread}"
    if not place.id:
        return reverse("admin:readpaths_path_change", args=[item.pk])
    is_translation = not place.in_article and place.language not in {None, item.source_language}
    query = f"?language={place.language}" if is_translation else ""
    return f"{editing_url(item)}{query}#{'step' if place.step else 'stage'}-{place.id}"
