"""Puts an earlier snapshot into a draft. What cannot come back is reported, and the rest does."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from articles.actions.items import lock_for, record
from articles.actions.values import image_at
from articles.actors import Actor
from articles.errors import Refused
from articles.images.uses import lost_files
from articles.languages import column, default_language, on_site, retired_languages, site_languages
from articles.models import Article, Item, Publishable, Reason, Snapshot
from articles.models.base import ids_in, target_of
from articles.models.traits import traits_of
from articles.publishing.revisions import find_revision, live_content
from articles.publishing.shown import ANY_VERSION, Shown
from articles.publishing.slugs import claim_slug, free_slug, slug_problem
from articles.publishing.snapshots import merge
from readpaths.actions.structure import write_structure
from readpaths.history.names import Ref, names_of
from readpaths.models import Path
from readpaths.models.paths import article_ids_in


class Restored(NamedTuple):
    item: Publishable
    warnings: list[str]


@transaction.atomic
def restore(actor: Actor, item: Publishable, number: int, shown: Shown = ANY_VERSION) -> Restored:
    """In all languages. What is live stays, and the draft that this replaces stays in history."""
    item = lock_for(actor, "change", item)
    shown.require([item])
    content = _with_retired_text(find_revision(item, number).content, item)
    return put_back(actor, item, content, Reason.RESTORED)


@transaction.atomic
def discard_changes(actor: Actor, item: Publishable, shown: Shown = ANY_VERSION) -> Restored:
    item = lock_for(actor, "change", item)
    shown.require([item])
    if (live := live_content(item)) is None:
        message = _("“%(title)s” is not live, so there is nothing to go back to.")
        raise Refused(message % {"title": item})
    return put_back(actor, item, _with_retired_text(live, item), Reason.DISCARDED)


def _with_retired_text(content: Snapshot, item: Publishable) -> Snapshot:
    """No one can see the draft's text in a retired language, so no one means to replace it."""
    text_only = {**item.snapshot(), "source_language": None}
    return merge(content, text_only, retired_languages())


def put_back(actor: Actor, item: Publishable, content: Snapshot, reason: Reason) -> Restored:
    """The caller holds the site's lock, so nothing is deleted or renamed meanwhile."""
    item.set_texts(content["text"])
    warnings = [*put_fields(item, content), *_put_language(item), *_put_slug(item, content)]
    item.save()
    if isinstance(item, Path):
        warnings += _put_structure(item, content)
    message = _("The file %(address)s has been deleted, but the text still refers to it.")
    warnings += [message % {"address": address} for address in lost_files(content)]
    record(actor, item, reason)
    return Restored(item, warnings)


def put_fields(item: Publishable, content: Snapshot) -> Iterator[str]:
    """Sets all plain fields but the slug, without saving. Yields a warning for what is gone."""
    for name in (name for name in item.plain_fields if name != "slug"):
        field, value = item.content_fields[name], item.value_in(content, name)
        message = _("The %(thing)s “%(name)s” has been deleted, so it was not restored.")
        if value and traits_of(field).picture and not image_at(value):
            yield message % {"thing": field.verbose_name, "name": value}
            continue
        if (model := target_of(field)) and (gone := _deleted(model, ids_in(value))):
            for each in gone.values():
                yield message % {"thing": model._meta.verbose_name, "name": each}
            if not isinstance(value, list):
                continue
            value = [pk for pk in value if pk not in gone]
        setattr(item, field.attname, value)


def _put_language(item: Publishable) -> Iterator[str]:
    if item.source_language not in site_languages():
        titles, former = item.texts("title"), item.source_language
        item.source_language = code = next(iter(on_site(titles)), default_language())
        setattr(item, column("title", code), titles.get(code) or titles.get(former) or "…")
        message = _("The site no longer has its source language, “%(old)s”. It is now “%(new)s”.")
        yield message % {"old": former, "new": code}


def _put_slug(item: Publishable, content: Snapshot) -> Iterator[str]:
    if content["slug"] == item.slug:
        return
    if problem := slug_problem(item, content["slug"]):
        item.slug = item.slug or free_slug(item, content["slug"])
        message = _("“%(title)s” has the slug “%(slug)s” instead.")
        yield f"{problem} {message % {'title': item, 'slug': item.slug}}"
    else:
        item.slug = content["slug"]
    claim_slug(item, item.slug)


def _put_structure(path: Path, content: Snapshot) -> list[str]:
    stages, warnings = stages_that_remain(content)
    write_structure(path, stages)
    return warnings


def stages_that_remain(content: Snapshot) -> tuple[list[Snapshot], list[str]]:
    """Without the steps whose article has been deleted, and a warning for each such article."""
    gone = _deleted(Article, article_ids_in(content))
    stages = [
        {**stage, "steps": [step for step in stage["steps"] if step["article"] not in gone]}
        for stage in content["stages"]
    ]
    message = _("The article “%(name)s” has been deleted, so its step was left out.")
    return stages, [message % {"name": name} for name in gone.values()]


def _deleted(model: type[Item], ids: list[int]) -> dict[int, str]:
    """The names of those that no longer exist."""
    existing = set(model._default_manager.filter(pk__in=ids).values_list("pk", flat=True))
    names = names_of(Ref(model, pk) for pk in ids if pk not in existing)
    return {ref.pk: name for ref, name in names.items()}
