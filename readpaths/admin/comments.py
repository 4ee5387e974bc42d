"""The comments beside an outline or an article: what their panel reads, and what it sends."""

from collections import Counter
from typing import Any, cast

from django import forms, urls
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Max, Q, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from articles.actors import Actor
from articles.models import Article, Publishable
from readpaths.actions import comments as actions
from readpaths.actions.outline import steps_of
from readpaths.admin.addresses import editing_url
from readpaths.admin.replies import find, parse, refusals_as_json
from readpaths.admin.screens import item_routes
from readpaths.models import Path, Thread
from readpaths.models.comments import ThreadQuerySet, no_such_comment
from readpaths.upkeep.comments import (
    PlacedThread,
    find_thread,
    passage_in,
    placed,
    recent_open_threads,
    visible_threads,
)

_PLACE = ("part", "language", "quote", "before", "after")


def panel_context(actor: Actor, item: Publishable) -> dict[str, Any]:
    return {"counts": _counts(actor, item), "may_comment": actions.may_comment(actor, item)}


def waiting_threads(actor: Actor, shown: int) -> dict[str, Any]:
    """For the dashboard: the latest open threads, and how many more each item has."""
    latest = recent_open_threads(actor, shown)
    lines = [(each, _address(each)) for each in latest]
    if len(latest) < shown:
        return {"latest": lines}
    rest = visible_threads(actor).open().exclude(pk__in=[each.thread.pk for each in latest])
    more = []
    for model in (Path, Article):
        own = rest.exclude(**{model.kind(): None}).order_by().values_list(model.kind())
        groups = list(own.annotate(count=Count("pk"), last=Max("pk")))
        items = model.for_lists().in_bulk([pk for pk, _count, _last in groups])
        threads = Thread.objects.in_bulk([last for _pk, _count, last in groups])
        more += [
            (items[pk], editing_url(items[pk]) + threads[last].link_suffix, count)
            for pk, count, last in groups
            if pk in items and last in threads
        ]
    return {"latest": lines, "more": more, "count": sum(count for *_item, count in more)}


@require_safe
@refusals_as_json
def _list_threads(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    """The newest first. A closed panel asks for the `counts` alone."""
    actor = Actor(request.user)
    actor.require_view(model)
    item = find(model, item_id)
    reply: dict[str, Any] = {"counts": _counts(actor, item)}
    if "counts" not in request.GET:
        # Or who may resolve each thread would cost a translator a query.
        prefetch_related_objects([cast(User, request.user)], "assignments")
        threads = _beside(actor, item).order_by("-pk").prefetch_related("comments")
        reply["threads"] = [_card(actor, each, item) for each in placed(threads)]
    return JsonResponse(reply)


@require_POST
@refusals_as_json
def start_thread(request: HttpRequest, model: type[Publishable], item_id: int) -> HttpResponse:
    actor = Actor(request.user)
    actor.require_view(model)
    place = {name: request.POST.get(name, "") for name in _PLACE}
    text = request.POST.get("text", "")
    return JsonResponse({"id": actions.start_thread(actor, find(model, item_id), text, **place).pk})


@require_POST
@refusals_as_json
def answer(request: HttpRequest, thread_id: int) -> HttpResponse:
    """Replies, resolves, or both. If either is refused, neither is done."""
    actor, thread = _asked_for(request, thread_id)
    resolves = forms.BooleanField(required=False)
    asked = parse(request.POST, resolve=resolves, seen=_id_field())
    text = request.POST.get("text", "")
    with transaction.atomic():
        if text.strip() or not asked["resolve"]:
            actions.reply(actor, thread, text)
        if asked["resolve"]:
            actions.resolve(actor, thread, seen=asked["seen"])
    return JsonResponse({})


@require_POST
@refusals_as_json
def reopen(request: HttpRequest, thread_id: int) -> HttpResponse:
    actions.reopen(*_asked_for(request, thread_id))
    return JsonResponse({})


@require_POST
@refusals_as_json
def delete_comment(request: HttpRequest, thread_id: int) -> HttpResponse:
    actor, thread = _asked_for(request, thread_id)
    comment = thread.comments.filter(pk=parse(request.POST, id=_id_field())["id"]).first()
    if not comment:
        raise no_such_comment()
    actions.delete_comment(actor, comment)
    return JsonResponse({})


@require_POST
@refusals_as_json
def _find_passage(request: HttpRequest, thread_id: int) -> HttpResponse:
    """In the text that the editor holds, which may not be saved yet. It changes nothing."""
    _actor, thread = _asked_for(request, thread_id)
    return JsonResponse({"span": passage_in(request.POST.get("text", ""), thread)})


def _address(shown: PlacedThread) -> str:
    return editing_url(shown.item) + shown.thread.link_suffix


def _id_field() -> forms.Field:
    return forms.IntegerField(min_value=0, max_value=2**63 - 1)


def _asked_for(request: HttpRequest, thread_id: int) -> tuple[Actor, Thread]:
    actor = Actor(request.user)
    if not actor.may_see(Article):
        actor.require_view(Path)
    return actor, find_thread(actor, thread_id)


def _beside(actor: Actor, item: Publishable) -> ThreadQuerySet:
    """A path's include those of its articles, where its reviewers write too."""
    if isinstance(item, Path) and actor.may_see(Article):
        articles = steps_of(item).order_by().values("article")
        return Thread.objects.filter(Q(path=item.pk) | Q(article__in=articles))
    return Thread.objects.of(item)


def _row(part: str, article_id: int | None) -> str:
    """Which rows of an outline a thread marks: a stage, a step, or each step with its article."""
    return str(article_id or part)


def _counts(actor: Actor, item: Publishable) -> Counter[str]:
    return Counter(
        _row(*each) for each in _beside(actor, item).open().values_list("part", "article")
    )


def _card(actor: Actor, shown: PlacedThread, item: Publishable) -> dict[str, Any]:
    thread = shown.thread
    context = {
        "shown": shown,
        "thread": thread,
        "address": _address(shown),
        "is_elsewhere": shown.item != item,
        "comments": [(each, actions.may_delete(actor, each)) for each in shown.comments],
        "may_comment": actions.may_comment(actor, shown.item),
        "may_resolve": actions.may_resolve(actor, thread),
    }
    return {
        "id": thread.pk,
        "row": _row(thread.part, thread.article_id),
        "isOpen": not thread.resolved_at,
        "html": render_to_string("admin/comments/thread.html", context),
    }


_THREAD = "comments/<int:thread_id>/"

urlpatterns = [
    *item_routes(
        ("<int:item_id>/comments/", _list_threads, "comments"),
        ("<int:item_id>/comments/start/", start_thread, "comment"),
    ),
    urls.path(_THREAD, answer, name="thread_answer"),
    urls.path(f"{_THREAD}reopen/", reopen, name="thread_reopen"),
    urls.path(f"{_THREAD}delete/", delete_comment, name="thread_delete_comment"),
    urls.path(f"{_THREAD}passage/", _find_passage, name="thread_passage"),
]
