"""Machine drafts of an item: how much would be sent, starting a run, and how far it has come."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from articles.actors import Actor
from articles.models import Item
from readpaths import machine
from readpaths.api.drafts import etags
from readpaths.api.drafts.item_input import query_in
from readpaths.api.drafts.item_shapes import Shape
from readpaths.api.drafts.strict import Body, Flag
from readpaths.api.drafts.translations import UNIT_PARAMETERS, Units, find_item
from readpaths.exchange.drafting.run import Tally
from readpaths.jobs import machine_drafts
from readpaths.models import KINDS, DraftingRun


class MachineChoices(Body):
    replace = Flag(
        required=False, help_text="Also drafts the outdated texts that people wrote or accepted."
    )
    titles_only = Flag(required=False, help_text="For a path: of its articles, only the titles.")

    example = {"replace": False}


class MachineQuery(serializers.Serializer[Any]):
    replace = serializers.BooleanField(default=False)
    titles_only = serializers.BooleanField(default=False)


class MachineLeftOut(serializers.Serializer[Any]):
    place = serializers.CharField()
    reason = serializers.CharField()


class MachineRun(serializers.Serializer[Any]):
    state = serializers.CharField(help_text="`waiting`, `running`, `done`, `stopped` or `failed`.")
    failure = serializers.CharField(help_text="Why it failed. What was drafted is kept.")
    total = serializers.IntegerField(help_text="Fields and paragraphs.")
    drafted = serializers.IntegerField()
    left = serializers.IntegerField()
    reasons = MachineLeftOut(many=True, help_text="For the first 200 that were left.")


class MachineDrafts(Shape):
    is_set_up = serializers.BooleanField()
    texts = serializers.IntegerField(help_text="How many a run would send now.")
    characters = serializers.IntegerField(help_text="In those texts.")
    reused = serializers.IntegerField(help_text="Drafts that the site knows, and repeats.")
    spared = serializers.IntegerField(help_text="Outdated texts that only `replace` drafts.")
    run = MachineRun(allow_null=True, help_text="The latest.")

    example = {
        "is_set_up": True,
        "texts": 212,
        "characters": 48310,
        "reused": 3,
        "spared": 0,
        "run": None,
    }


@extend_schema(parameters=UNIT_PARAMETERS)
class MachineUnits(Units):
    @extend_schema(
        summary="See how much a machine would be sent, and how the latest run is doing",
        parameters=[MachineQuery],
        responses=MachineDrafts,
    )
    @action(detail=True, url_path="machine")
    def machine_forecast(self, request: Request, kind: str, slug: str, language: str) -> Response:
        choices = dict(query_in(request, MachineQuery))
        return self.answer(self._document(find_item(KINDS[kind], slug), choices))

    @extend_schema(
        summary="Have a machine draft what is missing or outdated, as a job",
        description="A path comes with its articles, and the site with all else without drafts.",
        request=MachineChoices,
        responses={202: MachineDrafts},
    )
    @machine_forecast.mapping.post
    def machine_start(self, request: Request, kind: str, slug: str, language: str) -> Response:
        item, choices = find_item(KINDS[kind], slug), MachineChoices.read(request.data)
        etags.require_conditions(request, item)
        machine_drafts.draft_soon(self.actor, item, language, **choices)
        return Response(self._document(item, choices), 202)

    @extend_schema(summary="Stop the run, and keep what it has drafted", responses={204: None})
    @machine_forecast.mapping.delete
    def machine_stop(self, request: Request, kind: str, slug: str, language: str) -> Response:
        item = find_item(KINDS[kind], slug)
        etags.require_conditions(request, item)
        machine_drafts.stop_drafting(item, language)
        return Response(status=204)

    def _document(self, item: Item, choices: dict[str, bool]) -> dict[str, Any]:
        run = machine_drafts.latest_run(item, self.language)
        load = machine_drafts.workload_of(Actor(self.actor.user), item, self.language, **choices)
        return {
            "is_set_up": machine.is_set_up(),
            "texts": len(load.to_send),
            "characters": load.characters,
            "reused": load.reused,
            "spared": load.spared,
            "run": run and _run(run),
        }


def _run(run: DraftingRun) -> dict[str, Any]:
    tally = Tally(**run.tally)
    if not run.finished_at:
        state = "running" if run.worker else "waiting"
    elif tally.failure:
        state = "failed"
    else:
        state = "done" if run.tally and tally.done == tally.total else "stopped"
    reasons = [{"place": place, "reason": reason} for place, reason in tally.reasons]
    return asdict(tally) | {"state": state, "reasons": reasons}
