"""Writes skip the work that they can, and leave just what doing all of it would."""

import copy
import random
from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from articles.actions.items import record, update
from articles.actions.publish import publish_articles, unpublish_article
from articles.actors import SYSTEM
from articles.languages import Text, site_languages
from articles.models import Article, Basis, Status, Todo
from articles.publishing.pointer import status_of
from articles.publishing.revisions import last_draft_revision, live_content
from articles.publishing.snapshots import merge
from readpaths.actions import mentions, outline
from readpaths.actions.derived import refresh_live_paths
from readpaths.actions.publish import publish_path
from readpaths.actions.webhooks import add_webhook
from readpaths.models import Delivery, LivePath, Mention, Path, SearchEntry
from readpaths.models.paths import every_step
from readpaths.search import index, words
from tests.factories import fresh, make_article, make_guide, make_path

pytestmark = pytest.mark.django_db

NOTES = ["", "Plain", "Other", "[A](https://example.org/a)", "[B](../b/) [C](/c/)"]
STAGES = (("A", "B", "C"), ("D", "E"), ("F",))


def add_step(path, article, position=None):
    outline.add_step(SYSTEM, path, path.stages.first().uuid, {"article": article}, position)


def queries_of(action, *arguments):
    with CaptureQueriesContext(connection) as queries:
        action(*arguments)
    return [query["sql"] for query in queries]


def live_rows():
    paths = LivePath.objects.values_list("pk", "article_ids", "minutes", "optional_steps")
    entries = SearchEntry.objects.exclude(path=None).values_list("path", "language", "passages")
    return sorted(paths), sorted(entries)


def draft_rows():
    return (
        sorted(Todo.objects.values_list("kind", "item_id", "language", "missing", "outdated")),
        Basis.objects.count(),
        sorted(Mention.objects.exclude(path=None).values_list("is_live", *mentions.Place._fields)),
    )


def test_live_paths_follow_their_articles_as_if_counted_and_indexed_anew():
    chance, guide = random.Random(1), make_guide()
    paths = [make_path(title, STAGES[n:], guide=guide) for n, title in enumerate(["One", "Two"])]
    articles = list(Article.objects.all())
    for path in paths:
        for article in chance.choices(articles, k=4):
            add_step(path, article, 1)
        publish_path(SYSTEM, path)
    for turn in range(16):
        chosen, started = chance.sample(articles, 2), LivePath.objects.latest("updated_at")
        if turn % 4 == 3:
            unpublish_article(SYSTEM, chosen[0])
        else:
            for article in chosen:
                body = {chance.choice(["en", "id"]): f"{turn} " * chance.choice([1, 900])}
                update(SYSTEM, article, {"body": body, "minutes": chance.choice([None, None, 7])})
            publish_articles(SYSTEM, chosen)
            touched = LivePath.objects.filter(steps__article__in=chosen)
            assert all(row.updated_at > started.updated_at for row in touched)
        kept = live_rows()
        refresh_live_paths(paths)
        index.follow_changes(paths)
        assert kept == live_rows(), turn


def test_republishing_asks_as_much_for_many_paths_as_for_one_and_once_for_webhooks():
    guide, articles = make_guide(), [make_article(title, live=True) for title in "XYZ"]
    add_webhook(SYSTEM, "http://127.0.0.1:9/", ["article.published"])
    counts = []
    for number in range(1, 4):
        path = make_path(f"Path {number}", guide=guide)
        for article in articles:
            add_step(path, article)
            update(SYSTEM, article, {"minutes": number})
        publish_path(SYSTEM, path, articles=list(Article.objects.filter(status=Status.DRAFT)))
        Delivery.objects.all().delete()
        entries = set(SearchEntry.objects.exclude(path=None).values_list("pk"))
        queries = queries_of(publish_articles, SYSTEM, articles)
        counts.append(len(queries))
        assert entries == set(SearchEntry.objects.exclude(path=None).values_list("pk"))
        for table in ("readpaths_webhook", "articles_schedule", "articles_companion"):
            assert sum(f'FROM "{table}"' in sql for sql in queries) == 1
        assert Delivery.objects.count() == 3
    assert len(set(counts)) == 1


def test_outline_edits_leave_the_rows_and_the_screen_as_a_full_pass_would(admin_client):
    chance, path = random.Random(2), make_path(stages=STAGES)
    articles = list(Article.objects.all())
    add_step(path, articles[4])
    update(SYSTEM, articles[4], {"title": {"en": "Outdated now"}})
    update(SYSTEM, articles[0], {"title": {"id": ""}})
    publish_path(SYSTEM, path)
    address = reverse("admin:path_outline", args=[path.pk])
    marks, partial = admin_client.get(f"{address}state/").json()["marks"], 0
    for turn in range(30):
        step, stage = chance.choice(outline.steps_of(path)), chance.choice(path.stages.all())
        verb, data = chance.choice(
            [
                *[(f"steps/{step.uuid}/text", {"field": "note", "text": t}) for t in NOTES],
                *[("steps/move", {"steps": step.uuid, "stage": stage.uuid})] * 2,
                (f"steps/{step.uuid}/move", {"stage": stage.uuid}),
                (f"stages/{stage.uuid}/text", {"field": "summary", "text": chance.choice(NOTES)}),
                (f"stages/{stage.uuid}/move", {}),
            ]
        )
        if turn == 20:
            verb, data = f"steps/{step.uuid}/remove", {}
        language = chance.choice(["en", "id"])
        reply = admin_client.post(f"{address}{verb}/?language={language}", data).json()
        whole = admin_client.get(f"{address}state/").json()
        partial += reply["judged"] is not None
        unjudged = marks.keys() - set(reply["judged"] or marks)
        marks = {row: marks[row] for row in unjudged} | reply["marks"]
        assert (marks, reply["languages"]) == (whole["marks"], whole["languages"]), turn
        kept, path = draft_rows(), fresh(path)
        assert path.status == status_of(path.snapshot(), live_content(path)), turn
        assert last_draft_revision(path).content == path.snapshot(), turn
        record(SYSTEM, path)
        mentions.follow_draft(path, path.snapshot(), is_new=False)
        assert kept == draft_rows(), turn
        for pk in path.stages.values_list("pk", flat=True):
            orders = list(outline.steps_of(path).filter(stage=pk).values_list("order", flat=True))
            assert orders == list(range(len(orders)))
    assert partial > 12


def test_steps_of_many_stages_move_and_go_in_a_revision_that_is_older_than_a_field():
    path = make_path(stages=STAGES)
    old, steps = last_draft_revision(path), [step.uuid for step in outline.steps_of(path)]
    for step in every_step(old.content["stages"]):
        del step["optional"]
    old.save()
    for write, *arguments in (
        (outline.update_step, steps[0].hex.upper(), {"optional": True}),
        (outline.move_steps, [steps[1], steps[5]], path.stages.all()[1].uuid, 1),
        (outline.remove_steps, [steps[0], steps[3]]),
    ):
        write(SYSTEM, path, *arguments)
        assert last_draft_revision(path).content == fresh(path).snapshot()


def test_cutting_each_run_once_gives_the_terms_and_spellings_of_cutting_all():
    line = "Pods, pods. v1.37 C++ kube-proxy — café ... 東京都 می\u200cروم `Pods` pods."
    texts = [Text(line, "en"), Text(line, "id"), Text(f"More {line}", "en")]
    cut = [(word, text.language) for text in texts for word in words.words_in(text.value)]
    assert words.terms_in(texts) == words.terms_of(cut)
    spelled = [(w.text, line[w.start : w.end], w.unspaced) for w in words.words_in(line)]
    assert words.spellings_in(line) == Counter(spelled)


def test_a_path_is_live_again_only_once_every_stage_is_as_it_was():
    path = make_path(stages=[["A"], ["B"]], live=True)
    steps = {step.uuid: step.texts("note")["en"] for step in outline.steps_of(path)}
    statuses = []
    for step, note in (*dict.fromkeys(steps, "Other").items(), *steps.items()):
        outline.update_step(SYSTEM, path, step, {"note": {"en": note}})
        statuses.append(fresh(path).status)
    assert statuses == ["changed", "changed", "changed", "live"]


def test_the_first_and_the_last_text_in_a_language_mark_every_row_anew(admin_client):
    path = make_path()
    for item in (path, *Article.objects.all()):
        item.set_texts({f: {"en": t["en"]} for f, t in item.snapshot()["text"].items()})
        item.save()
        record(SYSTEM, item)
    outline.update_stage(SYSTEM, path, path.stages.get().uuid, {"title": {"id": ""}})
    for step in outline.steps_of(path):
        outline.update_step(SYSTEM, path, step.uuid, {"note": {"id": ""}})
    url = reverse("admin:outline_write_step", args=[path.pk, step.uuid]) + "?language=id"
    for text, is_marked in (("Pertama", True), ("", False)):
        reply = admin_client.post(url, {"field": "note", "text": text}).json()
        assert (reply["judged"], len(reply["marks"]) > 1) == (None, is_marked)


def test_a_status_from_the_unlike_parts_is_that_of_the_whole():
    chance, live = random.Random(3), live_content(make_path(stages=STAGES, live=True))
    found = set()
    for _turn in range(400):
        draft = copy.deepcopy(live)
        for _edit in range(chance.randint(1, 2)):
            one, other = (chance.choice(draft["stages"])["steps"] for _ in range(2))
            if one and chance.random() < 0.6:
                step = one.pop(chance.randrange(len(one)))
                other.insert(chance.randint(0, len(other)), step)
            elif one:
                chance.choice(one)["text"]["note"][chance.choice(["en", "retired"])] = "New"
        is_live = merge(live, draft, site_languages()) == live
        found.add(is_live)
        assert status_of(draft, live) == (Status.LIVE if is_live else Status.CHANGED)
    assert found == {True, False}


def test_an_edit_asks_as_much_of_a_long_path_as_of_a_short_one(admin_client):
    counts = []
    for title, length in (("Short", 3), ("Long", 12)):
        path = make_path(title, [[f"{title} {n}" for n in range(length)]], live=True)
        step, address = outline.steps_of(path).last(), reverse("admin:path_outline", args=[path.pk])
        edits = {"text": {"field": "note", "text": title}, "move": {"stage": step.stage.uuid}}
        counts.append(
            [
                len(queries_of(admin_client.post, f"{address}steps/{step.uuid}/{verb}/", data))
                for verb, data in edits.items()
            ]
        )
        assert outline.steps_of(Path.objects.get(pk=path.pk))[0] == step
    assert counts[0] == counts[1]
