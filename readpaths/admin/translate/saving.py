"""Saves one translation or accepts many, and tells the screen where they now stand."""

from collections import defaultdict
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from articles.actions.conflicts import fingerprint_as_stored
from articles.actors import Actor
from articles.errors import Forbidden, invalid
from articles.languages import status
from articles.languages.paragraphs import place_of
from articles.languages.status import State, Unit
from articles.models import Article, Item, Publishable, Translated
from articles.publishing.version import lock_site
from readpaths.actions.translate import Translation, follow_source, translate
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.admin.translate.changes import changes_of
from readpaths.admin.translate.entries import MACHINE, Entry, by_paragraph
from readpaths.history.labels import all_unpublished_changes
from readpaths.models import KINDS, Path, Site, Stage, Step

MODELS = tuple(KINDS.values())


@require_POST
@refusals_as_json
def save(request: HttpRequest) -> HttpResponse:
    actor = _translator(request)
    data = _parsed(
        request.POST,
        path=forms.IntegerField(required=False),
        language=forms.CharField(),
        seen=forms.CharField(required=False, strip=False),
        machine=forms.BooleanField(required=False),
    )
    item, part, field = _item(data["kind"], data["item"]), data["part"], data["field"]
    seen = fingerprint_as_stored(_owner(item, part, field), field, data["seen"])
    translation = Translation(
        part, field, data["text"], data["source"], seen, data["machine"], data["paragraph"]
    )
    # The translator chose the machine's text with their own before their eyes.
    units = translate(actor, item, data["language"], [translation], replace=True)
    unit = next((each for each in units if (each.part, each.field) == (part, field)), None)
    # An article's title may be saved from the screen of a path, whose change it then is too.
    subject = find(Path, data["path"]) if data["path"] and actor.may_see(Path) else item
    standing = _standing(item, unit, data["paragraph"], data["source"])
    return JsonResponse({**standing, "status": status_badge(subject)})


@require_POST
@refusals_as_json
@transaction.atomic
def accept(request: HttpRequest) -> HttpResponse:
    """Of the machine's texts that the screen showed, accepts those that are still as it did."""
    actor = _translator(request)
    data = parse(request.POST, language=forms.CharField(), shown=forms.JSONField())
    language, shown = data["language"], data["shown"]
    if not (isinstance(shown, list) and all(isinstance(each, dict) for each in shown)):
        raise invalid("/shown", _("This page is out of date. Reload it."))
    by_item = defaultdict(list)
    for each in map(_parsed, shown):
        texts = each["part"], each["field"], each["text"], each["source"]
        by_item[each["kind"], each["item"]].append(Translation(*texts, paragraph=each["paragraph"]))
    lock_site()
    changed = 0
    for (kind, pk), translations in by_item.items():
        actor.require_language(language, KINDS[kind])
        item = _item(kind, pk)
        entries = [_entry(item, unit) for unit in status.units(item, [language])]
        if any(each.paragraph for each in translations):
            entries = [each for entry in entries for each in by_paragraph(entry)]
        standing = {_as_translation(entry): entry.state for entry in entries}
        changed += sum(each not in standing for each in translations)
        if unchecked := [each for each in translations if standing.get(each) == MACHINE]:
            translate(actor, item, language, unchecked)
    message = ngettext(
        "%(count)s text has changed meanwhile, and was not accepted.",
        "%(count)s texts have changed meanwhile, and were not accepted.",
        changed,
    )
    return JsonResponse({"message": message % {"count": changed} if changed else ""})


@require_POST
@refusals_as_json
def follow(request: HttpRequest) -> HttpResponse:
    actor = _translator(request)
    data = parse(request.POST, item=forms.IntegerField(), language=forms.CharField())
    follow_source(actor, find(Article, data["item"]), data["language"])
    return JsonResponse({})


def status_badge(item: Item | None) -> str:
    if not isinstance(item, Publishable):
        return ""
    item.refresh_from_db()
    if not isinstance(item, Path):
        return render_to_string("admin/status.html", {"item": item})
    context = {"path": item, "changes": all_unpublished_changes(item)}
    return render_to_string("admin/path/status.html", context)


def _translator(request: HttpRequest) -> Actor:
    actor = Actor(request.user)
    if not any(actor.languages(model) for model in MODELS):
        raise Forbidden(_("You do not have permission to translate."))
    return actor


def _parsed(data: Any, **more: forms.Field) -> dict[str, Any]:
    """Which text it is, its translation and its source."""
    text = forms.CharField(required=False, strip=False)
    texts = dict.fromkeys(("part", "paragraph", "text", "source"), text)
    kind = forms.ChoiceField(choices=[(each, each) for each in KINDS])
    item = forms.IntegerField(required=False)
    return parse(data, kind=kind, item=item, field=forms.CharField(), **texts, **more)


def _item(kind: str, pk: int) -> Item:
    return Site.load() if KINDS[kind] is Site else find(KINDS[kind], pk)


def _owner(item: Item, part: str, field: str) -> type[Translated]:
    return (Step if field in Step.translated_fields else Stage) if part else type(item)


def _entry(item: Item, unit: Unit) -> Entry:
    return Entry(item, _owner(item, unit.part, unit.field), unit)


def _as_translation(entry: Entry) -> Translation:
    key = entry.paragraph.key if entry.paragraph else ""
    return Translation(entry.unit.part, entry.unit.field, entry.text, entry.source, paragraph=key)


def _standing(item: Item, unit: Unit | None, key: str, source: str) -> dict[str, Any]:
    # A link's translation that has been cleared is no longer asked for.
    if unit is None:
        return {"state": State.CURRENT, "label": State.CURRENT.label}
    entry = _entry(item, unit)
    if key:
        # If its source has been edited meanwhile, it has another key by now.
        entries = by_paragraph(entry)
        place = place_of([each.paragraph for each in entries if each.paragraph], key, source)
        if place is None:
            return {"is_regrouped": True}
        entry = entries[place]
    context = {"entry": entry, "change": changes_of([entry])[0]}
    return {
        "state": entry.state,
        "label": entry.state_label,
        "source": render_to_string("admin/translate/source.html", context),
        "stored": entry.text,
        "id": entry.id,
        "paragraph": _as_translation(entry).paragraph,
    }
