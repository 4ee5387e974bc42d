"""Takes one language of a live path or article away from readers. The draft keeps its text."""

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock_for
from articles.actors import Actor
from articles.errors import Refused, invalid
from articles.languages import language_name
from articles.models import Publishable, Reason
from articles.publishing.pointer import chosen_languages, go_live
from articles.publishing.revisions import live_content
from articles.publishing.schedules import supersede
from articles.publishing.snapshots import languages_of, without
from articles.publishing.version import announce


@transaction.atomic
def withdraw_language(actor: Actor, item: Publishable, language: str) -> Publishable:
    """A path's articles are shared and have pages of their own, so they stay as they are."""
    item = lock_for(actor, "publish", item)
    codes = chosen_languages([language])
    live = live_content(item)
    if live is None or language not in languages_of(live):
        message = _("“%(title)s” is not live in %(language)s.")
        raise Refused(message % {"title": item, "language": language_name(language)})
    if language in (live["source_language"], item.source_language):
        raise invalid(
            "/languages", _("The source language cannot be withdrawn. Unpublish instead.")
        )
    supersede(actor, item, codes)
    row = item.live  # type: ignore[attr-defined]
    go_live(actor, item, row, without(live, language), codes, reason=Reason.WITHDRAWN)
    announce([item])
    return item
