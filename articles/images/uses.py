"""Finds what refers to an upload: by its address in any text, or by a field such as the logo."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import models
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _

from articles.actors import SYSTEM, Actor
from articles.images import FILE_NAME, media_addresses
from articles.models import Article, Image, Item, Publishable, Revision, Schedule, Snapshot
from articles.models.base import Translated
from articles.models.schedule import Companion
from articles.publishing.snapshots import nodes


class Version(models.TextChoices):
    DRAFT = "draft", _("Draft")
    LIVE = "live", _("Live")
    SCHEDULED = "scheduled", _("Scheduled")


def uses_of(images: Sequence[Image]) -> dict[Image, dict[Item, list[Version]]]:
    """For each image, the items that use it, and in which of their versions."""
    uses: dict[Image, dict[Item, list[Version]]] = {image: {} for image in images}
    for item, version, model, content in _candidates(images) if images else ():
        tokens = {name["token"] for name in FILE_NAME.finditer(json.dumps(content))}
        ids = {content.get(name) for name in _image_fields(model)}
        for image in (each for each in images if each.token in tokens or each.pk in ids):
            if version not in (versions := uses[image].setdefault(item, [])):
                versions.append(version)
    return uses


def revisions_with(image: Image, actor: Actor = SYSTEM) -> QuerySet[Revision]:
    """Those of paths and articles, deleted ones too, that have it and that the actor may see."""
    tests = [
        Q(kind=model.kind()) & _in_snapshot("content", model, [image])
        for model in _models(Publishable)
        if actor.may_see(model)
    ]
    found = Revision.objects.filter(Q(*tests, _connector=Q.OR) if tests else Q(pk=None))
    return found.order_by("kind", "item_id", "number")


def lost_files(content: Snapshot) -> list[str]:
    """The addresses in a snapshot's texts whose files have been deleted."""
    fields = (texts for node in nodes(content) for texts in node["text"].values())
    urls = (url for texts in fields for text in texts.values() for url in media_addresses(text))
    addresses = {url["token"]: url[0] for url in urls}
    kept = set(Image.objects.filter(token__in=addresses).values_list("token", flat=True))
    return [address for token, address in addresses.items() if token not in kept]


def _candidates(
    images: Sequence[Image],
) -> Iterator[tuple[Item, Version, type[Translated], Snapshot]]:
    """Snapshots that may have one of the images. The database reads all text once to find them."""
    for model in _models(Translated):
        for row in model._default_manager.filter(_in_row(model, images)).iterator(50):
            item = _item_of(row)
            # Guides, authors and the site have no drafts.
            is_draft = isinstance(item, Publishable) or not item.is_live
            yield item, Version.DRAFT if is_draft else Version.LIVE, model, Translated.snapshot(row)
    for model in _models(Publishable):
        live = model.for_lists().filter(_in_snapshot("live__revision__content", model, images))
        for item in live.annotate(shown=models.F("live__revision__content")).iterator(50):
            yield item, Version.LIVE, model, vars(item).pop("shown")
        for each in Schedule.objects.filter(
            _in_snapshot("draft", model, images), kind=model.kind()
        ):
            yield each.item, Version.SCHEDULED, model, each.draft
    for companion in Companion.objects.filter(_in_snapshot("draft", Article, images)):
        yield companion.article, Version.SCHEDULED, Article, companion.draft


def _in_row(model: type[Translated], images: Sequence[Image]) -> Q:
    columns = (f for f in model._meta.fields if isinstance(f, models.CharField | models.TextField))
    # A translated field's bare column is only a copy.
    names = (each.name for each in columns if each.name not in model.translated_fields)
    texts = ((f"{name}__contains", _shared_address(images)) for name in names)
    keys = ((f"{name}__in", images) for name in _image_fields(model))
    return Q(*texts, *keys, _connector=Q.OR)


def _in_snapshot(field: str, model: type[Translated], images: Sequence[Image]) -> Q:
    ids = [image.pk for image in images]
    keys = ((f"{field}__{name}__in", ids) for name in _image_fields(model))
    # On JSON, only `icontains` looks in the text.
    return Q((f"{field}__icontains", _shared_address(images)), *keys, _connector=Q.OR)


def _shared_address(images: Sequence[Image]) -> str:
    return settings.MEDIA_URL + (images[0].token if len(images) == 1 else "")


def _image_fields(model: type[Translated]) -> list[str]:
    return [name for name, field in model.content_fields.items() if field.related_model is Image]


def _models(base: type) -> list[Any]:
    return [model for model in apps.get_models() if issubclass(model, base)]


def _item_of(row: Translated) -> Item:
    """A part, such as a step, belongs to what it would be deleted along with."""
    if isinstance(row, Item):
        return row
    keys = (field for field in row._meta.fields if isinstance(field, models.ForeignKey))
    parent = next(key for key in keys if key.remote_field.on_delete is models.CASCADE)
    return _item_of(getattr(row, parent.name))
