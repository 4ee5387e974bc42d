"""Brings what is derived for each language in step with the setting, at start-up."""

from collections.abc import Iterator
from uuid import uuid4

from django.db import transaction
from django.db.models import Q

from articles.errors import Refused
from articles.languages import on_site, retired_languages, site_languages, status
from articles.markdown import plugin_names
from articles.models import (
    Article,
    Companion,
    ContentVersion,
    Item,
    Publishable,
    Schedule,
)
from articles.publishing.pointer import status_of
from articles.publishing.revisions import live_content
from articles.publishing.version import lock_site
from readpaths.actions import mentions
from readpaths.models import KINDS, Path
from readpaths.search import index

TRANSLATED = tuple(KINDS.values())
NAMED_IN_A_REFUSAL = 5


def follow_languages() -> None:
    """Follows the Markdown plugins too, which decide what words and links a text has."""
    languages = ",".join([*site_languages(), *plugin_names])
    if ContentVersion.objects.filter(languages=languages).exists():
        return
    with transaction.atomic():
        lock_site()
        for code in retired_languages():
            _require_no_source(code)
        for model in TRANSLATED:
            for item in model._default_manager.iterator(200):
                _follow(item)
        index.rebuild()
        ContentVersion.objects.update(languages=languages, token=uuid4().hex)


def _follow(item: Item) -> None:
    draft = item.snapshot()
    status.track(item, draft)
    # An upgrade comes through here too, and may know more kinds of link.
    mentions.follow_draft(item, draft, is_new=False)
    # Changes in a retired language cannot be published, so they count only once it is back.
    if isinstance(item, Path | Article) and item.is_live:
        mentions.follow_live(item.live, item.live.revision)
        now = status_of(draft, live_content(item))
        type(item)._default_manager.filter(pk=item.pk).exclude(status=now).update(status=now)


def _require_no_source(code: str) -> None:
    if not (names := list(dict.fromkeys(_written_in(code)))):
        return
    shown, more = names[:NAMED_IN_A_REFUSAL], len(names) - NAMED_IN_A_REFUSAL
    raise Refused(
        f"“{code}” cannot be retired, as it is the source language of: {', '.join(shown)}"
        f"{f' and {more} more' if more > 0 else ''}. Put it back in READPATHS_LANGUAGES. Then give "
        "each a title in another language, and make that the source language of paths and "
        "articles. Publish again those that are live or scheduled."
    )


def _written_in(code: str) -> Iterator[str]:
    """What would have no language left to fall back to."""
    waiting = Schedule.objects.waiting()
    scheduled = waiting.filter(draft__source_language=code).values("item_id")
    along = Companion.objects.filter(schedule__in=waiting, draft__source_language=code)
    source = Q(source_language=code) | Q(live__source_language=code)
    for model, also in ((Path, Q()), (Article, Q(pk__in=along.values("article")))):
        rows = model.objects.filter(source | also | Q(pk__in=scheduled.filter(kind=model.kind())))
        yield from (f"{model.kind()} “{slug}”" for slug in rows.values_list("slug", flat=True))
    without_drafts = (model for model in TRANSLATED if not issubclass(model, Publishable))
    named = (model for model in without_drafts if model.name_field in model.translated_fields)
    for item in (item for model in named for item in model._default_manager.all()):
        if code in (names := item.texts(item.name_field)) and not on_site(names):
            yield f"{item.kind()} “{names[code]}”"
