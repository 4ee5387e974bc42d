"""The dialog that has a machine draft a whole screen, and the request for a single draft."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from articles.actors import Actor
from articles.errors import Forbidden, Missing
from articles.models import Item
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.exchange.catalogues.units import WITHOUT_DRAFTS, by_paragraph, placed_units
from readpaths.exchange.drafting.run import Tally, require_machine, suggest
from readpaths.jobs import heartbeat, machine_drafts
from readpaths.models import KINDS, Site
from readpaths.upkeep import todo


@require_http_methods(["GET", "POST"])
@refusals_as_json
def dialog(request: HttpRequest) -> HttpResponse:
    """Its content: a run's progress while there is one, else what the next would send."""
    actor = Actor(request.user)
    item, data = _asked(request, replace=_tick(), titles_only=_tick(), do=_text(), seen=_text())
    language, is_sent = data["language"], request.method == "POST"
    choices = {"replace": data["replace"], "titles_only": data["titles_only"]}
    if is_sent and data["do"] == "stop":
        machine_drafts.stop_drafting(item, language)
    run = machine_drafts.latest_run(item, language)
    context = {**data, "item": item}
    if (run is None or run.finished_at) and data["do"] != "peek":
        workload = machine_drafts.workload_of(actor, item, language, **choices)
        context["workload"] = workload
        if is_sent and data["do"] == "start":
            context["has_changed"] = data["seen"] != workload.fingerprint
            if not context["has_changed"]:
                machine_drafts.draft_soon(actor, item, language, **choices)
                run = machine_drafts.latest_run(item, language)
    is_running = bool(run and not run.finished_at)
    context |= {
        "is_running": is_running,
        "tally": run and Tally(**run.tally),
        "has_worker": not is_running or heartbeat.has_worker(),
    }
    html = render_to_string("admin/translate/machine_dialog.html", context)
    return JsonResponse({"html": html, "running": is_running})


@require_POST
@refusals_as_json
def suggestion(request: HttpRequest) -> HttpResponse:
    item, data = _asked(request, part=_text(), field=forms.CharField(), paragraph=_text())
    Actor(request.user).require_language(data["language"], type(item))
    require_machine()
    wanted = data["part"], data["field"], data["paragraph"]
    units = list(placed_units([item], data["language"]))
    for placed in [*units, *(each for whole in units for each in by_paragraph(whole))]:
        if (placed.unit.part, placed.unit.field, placed.key) == wanted:
            text, reason = suggest(placed)
            return JsonResponse({"text": text, "reason": reason})
    raise Missing(_("There is no such text to translate. It may have just been removed."))


def _asked(request: HttpRequest, **fields: forms.Field) -> tuple[Item, dict[str, Any]]:
    actor = Actor(request.user)
    if not todo.work_of(actor):
        raise Forbidden(_("You do not have permission to translate."))
    data = parse(
        request.POST if request.method == "POST" else request.GET,
        kind=forms.ChoiceField(choices=[(each, each) for each in KINDS]),
        item=forms.IntegerField(required=False),
        language=forms.CharField(),
        **fields,
    )
    model = KINDS[data["kind"]]
    # The site's screen is open to whoever may translate any of the kinds on it.
    if not (model is Site and any(data["language"] in actor.languages(m) for m in WITHOUT_DRAFTS)):
        actor.require_language(data["language"], model)
    return Site.load() if model is Site else find(model, data["item"]), data


def _tick() -> forms.Field:
    return forms.BooleanField(required=False)


def _text() -> forms.Field:
    return forms.CharField(required=False)
