"""Saves one translation, and tells the screen where it now stands."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from articles.actions.conflicts import fingerprint_as_stored
from articles.actors import Actor
from articles.errors import Forbidden
from articles.languages.status import State, Unit
from articles.models import Item, Publishable, Translated
from readpaths.actions.translate import Translation, translate
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.admin.translate.changes import changes_in
from readpaths.admin.translate.entries import Entry
from readpaths.models import KINDS, Path, Site, Stage, Step

MODELS = tuple(KINDS.values())


@require_POST
@refusals_as_json
def save(request: HttpRequest) -> HttpResponse:
    actor = Actor(request.user)
    if not any(actor.languages(model) for model in MODELS):
        raise Forbidden(_("You do not have permission to translate."))
    data = _posted(request)
    model, part, field = KINDS[data["kind"]], data["part"], data["field"]
    item = Site.load() if model is Site else find(model, data["item"])
    owner = (Step if field in Step.translated_fields else Stage) if part else model
    seen = fingerprint_as_stored(owner, field, data["seen"])
    translation = Translation(part, field, data["text"], data["source"], seen)
    units = translate(actor, item, data["language"], [translation])
    unit = next((each for each in units if (each.part, each.field) == (part, field)), None)
    # An article's title may be saved from the screen of a path, whose change it then is too.
    subject = find(Path, data["path"]) if data["path"] and actor.may_see(Path) else item
    return JsonResponse({**_standing(item, owner, unit), "status": _status(subject)})


def _posted(request: HttpRequest) -> dict[str, Any]:
    text, name = forms.CharField(required=False, strip=False), forms.CharField()
    kind = forms.ChoiceField(choices=[(each, each) for each in KINDS])
    texts = dict.fromkeys(("part", "text", "source", "seen"), text)
    item = forms.IntegerField(required=False)
    return parse(request.POST, kind=kind, item=item, path=item, language=name, field=name, **texts)


def _standing(item: Item, owner: type[Translated], unit: Unit | None) -> dict[str, str]:
    # A link's translation that has been cleared is no longer asked for.
    if unit is None:
        return {"state": State.CURRENT}
    context = {"entry": Entry(item, owner, unit), "change": changes_in([unit])[0]}
    return {"state": unit.state, "source": render_to_string("admin/translate/source.html", context)}


def _status(item: Item) -> str:
    if not isinstance(item, Publishable):
        return ""
    item.refresh_from_db(fields=["status"])
    templates = [f"admin/{item.kind()}/status.html", "admin/status.html"]
    return render_to_string(templates, {"item": item, item.kind(): item})
