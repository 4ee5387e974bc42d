"""The writes that `bench.writes` compares. Each takes CPU time, in a process with an empty site."""

import itertools
import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from uuid import uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from articles.actions.items import lock_all, update
from articles.actions.publish import publish_articles, withdraw_article
from articles.actors import SYSTEM
from articles.models import Article
from articles.publishing.version import announce
from bench.content import Drafts, add_twin_paths
from bench.report import medians
from readpaths.actions import outline
from readpaths.actions.publish import unpublish_path
from readpaths.management.database import prepare_database
from readpaths.models import Path, Step

ROUNDS = 11
Trial = Callable[[], float]
# What is measured, in large and in small surroundings, and the most that their ratio may be.
Comparison = tuple[str, Sequence[Trial], int | None]

_edits = itertools.count(1)


def report(comparisons: Callable[[], Iterator[Comparison]]) -> None:
    prepare_database()
    rows = []
    for measure, trials, limit in comparisons():
        medians(trials, 1)
        rows.append((measure, *medians(trials, ROUNDS if limit else 1), limit))
    print(json.dumps(rows))


def shared_article() -> Iterator[Comparison]:
    drafts = Drafts()
    shared = _articles(add_twin_paths(drafts, 200, 10, 5)[0], 1)
    [spare] = add_twin_paths(drafts, 1, 1, 1)
    alone = _articles(spare, 1)
    unpublish_path(SYSTEM, spare)
    # The same text in both, so that only their paths differ.
    text = {
        "title": {code: writer.title() for code, writer in drafts.writers.items()},
        "summary": {code: writer.sentence() for code, writer in drafts.writers.items()},
        "body": {code: writer.paragraph() for code, writer in drafts.writers.items()},
    }
    for article in shared + alone:
        update(SYSTEM, article, text)
    measure = "Publishing an article in 200 paths, against none"
    yield measure, [partial(_republish, each) for each in (shared, alone)], 4
    yield "The same, with a new reading time", [partial(_retime, e) for e in (shared, alone)], 4


def long_path() -> Iterator[Comparison]:
    drafts = Drafts()
    long, medium, short = (add_twin_paths(drafts, 1, n, min(n, 50))[0] for n in (2000, 200, 20))
    batches = [_articles(long, 20), _articles(short, 20)]
    for one, other in zip(*batches, strict=True):
        other.set_texts(one.snapshot()["text"])
        other.save()
    measure = "Publishing 20 articles of 2,000 steps, against 20"
    yield measure, [partial(_retime, each) for each in batches], 3
    yield "The same, when they were not live", [partial(_bring_back, e) for e in batches], 3
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create_superuser("bench"))
    for name, write in (("Saving a note", _save_note), ("Moving a step", _move_step)):
        for door, sender in (("action", None), ("outline's request", client)):
            trials = [partial(write, path, sender) for path in (long, medium)]
            yield f"{name} at 2,000 steps, against 200: the {door}", trials, 4


def _articles(path: Path, count: int) -> list[Article]:
    return [step.article for step in outline.steps_of(path)[:count]]


def _republish(articles: list[Article], **values: int) -> float:
    for article in articles:
        update(SYSTEM, article, {"summary": {"en": f"Edit {next(_edits)}."}, **values})
    return _cpu(publish_articles, SYSTEM, articles)


def _retime(articles: list[Article]) -> float:
    return _republish(articles, minutes=next(_edits) % 997 + 1)


def _bring_back(articles: list[Article]) -> float:
    with transaction.atomic():
        for article in lock_all(Article, (each.pk for each in articles)):
            withdraw_article(SYSTEM, article)
        announce(articles)
    return _cpu(publish_articles, SYSTEM, articles)


def _save_note(path: Path, client: Client | None) -> float:
    """Another note each time, whose translation thereby goes out of date."""
    step = _some_step(path)
    old = step.texts("note")["en"]
    new = f"{old} And more."
    if client:
        data = {"field": "note", "text": new, "seen": old}
        return _cpu(_post, client, path, f"steps/{step.uuid}/text/", data)
    return _cpu(outline.update_step, SYSTEM, path, step.uuid, {"note": {"en": new}})


def _move_step(path: Path, client: Client | None) -> float:
    """To the top of another stage."""
    step = _some_step(path)
    stage = path.stages.exclude(pk=step.stage_id)[next(_edits) % 3].uuid
    if client:
        data = {"steps": step.uuid, "stage": stage, "after": ""}
        return _cpu(_post, client, path, "steps/move/", data)
    return _cpu(outline.move_step, SYSTEM, path, step.uuid, stage, 0)


def _some_step(path: Path) -> Step:
    return outline.steps_of(path)[next(_edits) * 7 % 199]


def _post(client: Client, path: Path, address: str, data: dict[str, object]) -> None:
    url = f"/admin/readpaths/path/{path.pk}/outline/{address}"
    response = client.post(f"{url}?language=en", data, headers={"Idempotency-Key": str(uuid4())})
    if response.status_code != 200:
        sys.exit(f"{url} answered {response.status_code}: {response.content[:300]!r}")


def _cpu(write: Callable[..., object], *arguments: object) -> float:
    start = time.process_time()
    write(*arguments)
    return time.process_time() - start
